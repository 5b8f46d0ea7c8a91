//! Columns of names: samples, segments, folds, grades and periods.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::timeline::{self as period, Disorder};
use super::traced::{Field, Trace};
use crate::dataset::Categories;
use crate::diagnostic::Result;
use crate::read::columns::Labels;
use crate::read::columns::value::{is_blank, is_excel_error, trimmed, without_zero_fraction};
use crate::spec::limits;

/// Groups in natural order. `NA` is a name here, as it may be North America.
pub fn groups(field: Field, limit: usize, case_matters: bool) -> Result<Categories> {
    let (labels, texts, trace) = field.into_labels()?;
    let names: Vec<&str> = texts
        .iter()
        .map(|text| name(text))
        .map(|name| if is_excel_error(name) { "" } else { name })
        .collect();
    let names = if case_matters {
        names
    } else {
        one_spelling(&names)
    };
    let mut order = distinct(&names);
    order.sort_by(|a, b| natural(a, b));
    categories(&labels, &names, order, limit, &trace)
}

/// Periods in time order.
pub fn periods(field: Field) -> Result<Categories> {
    let (labels, texts, trace) = field.into_labels()?;
    let written: Vec<&str> = texts
        .iter()
        .map(|text| name(text))
        .map(|name| if is_blank(name) { "" } else { name })
        .collect();
    let written = one_spelling(&written);
    let mut values = distinct(&written);
    values.sort_by(|a, b| natural(a, b));
    let timeline = match period::timeline(&values) {
        Ok(timeline) => timeline,
        Err(disorder) => {
            let (value, flaw) = match disorder {
                Disorder::DayOrMonth(value) => (
                    value,
                    "may have its day or its month first, which changes the periods",
                ),
                Disorder::NotADate(value) => (value, "is not a date like the other values there"),
            };
            let rows = labels.rows_where(|code| written[code] == value).take(1);
            return trace
                .refuse(rows, flaw, "write the dates year first, as in 2024-03-31")
                .map(|()| Categories::default());
        }
    };
    let period_of: BTreeMap<&str, &str> = timeline
        .iter()
        .map(|(value, period)| (*value, period.as_str()))
        .collect();
    let names: Vec<&str> = written
        .iter()
        .map(|value| period_of.get(value).copied().unwrap_or(""))
        .collect();
    let mut order: Vec<&str> = timeline.iter().map(|(_, period)| period.as_str()).collect();
    order.dedup();
    categories(&labels, &names, order, limits::GROUPS, &trace)
}

/// Gives names that differ only in case one spelling, whatever the order of the rows: Mixed, else lower, else UPPER.
fn one_spelling<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let mut spellings = distinct(names);
    spellings.sort_by_key(|name| {
        (
            name.contains(char::is_lowercase),
            name.contains(char::is_uppercase),
        )
    });
    let preferred: BTreeMap<String, &str> = spellings
        .into_iter()
        .map(|name| (name.to_lowercase(), name))
        .collect();
    names
        .iter()
        .map(|&name| preferred.get(&name.to_lowercase()).copied().unwrap_or(name))
        .collect()
}

fn name(text: &str) -> &str {
    without_zero_fraction(trimmed(text))
}

fn distinct<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let mut distinct: Vec<&str> = names
        .iter()
        .copied()
        .filter(|name| !name.is_empty())
        .collect();
    distinct.sort_unstable();
    distinct.dedup();
    distinct
}

/// Numbers by value, then other names with `a2` before `a10`.
pub fn natural(a: &str, b: &str) -> Ordering {
    let number = |name: &str| {
        name.parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
            .unwrap_or(f64::INFINITY)
    };
    number(a)
        .total_cmp(&number(b))
        .then_with(|| natord::compare_ignore_case(a, b))
        .then_with(|| a.cmp(b))
}

/// `names` has the name of each of the labels' codes, and `order` has each name but the blank once.
fn categories<'a>(
    labels: &Labels,
    names: &[&'a str],
    mut order: Vec<&'a str>,
    limit: usize,
    trace: &Trace,
) -> Result<Categories> {
    order.extend(names.contains(&"").then_some(""));
    if order.len() > limit {
        let observation = format!(
            "column \"{}\" has {} different values, past the limit of {limit}",
            trace.name(),
            order.len()
        );
        return Err(trace
            .fault(observation)
            .remedy("name a column of a few groups, or put its values into bands")
            .into());
    }
    let code_of: BTreeMap<&str, u16> = order.iter().copied().zip(0..).collect();
    let by_code: Vec<u16> = names.iter().map(|name| code_of[name]).collect();
    Ok(Categories {
        codes: labels.decode(&by_code),
        names: order.into_iter().map(str::to_owned).collect(),
    })
}
