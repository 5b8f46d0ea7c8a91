//! Columns of names: samples, segments, folds, grades and periods.

use std::collections::{BTreeMap, BTreeSet};

use super::order::natural;
use super::slots::slots;
use super::timeline::{Disorder, timeline};
use crate::dataset::{Categories, Table};
use crate::diagnostic::{Error, Result};
use crate::read::columns::Column;
use crate::read::columns::notation::is_number;
use crate::read::columns::value::{is_blank, is_excel_error, trimmed, without_zero_fraction};
use crate::read::dataset::traced::{TracedColumn, TracedLabels};
use crate::spec::{Per, limits};

/// More different numbers than this are a quantity, and no codes such as 1, 2 and "3+".
const MOST_NUMBERED_GROUPS: usize = 50;

/// Whether `north` and `North` are two groups.
#[derive(Clone, Copy, PartialEq)]
pub enum LetterCase {
    Matters,
    Ignored,
}

/// Groups in their order. `NA` is a name here, as it may be North America.
pub fn groups(column: TracedColumn, limit: usize, case: LetterCase) -> Result<Categories> {
    let column = column.into_labels()?;
    let mut names = tidied(&column.texts, is_excel_error);
    if case == LetterCase::Ignored {
        names = one_spelling(&names);
    }
    categories(&column, &names, in_order(&column, &names), limit)
}

/// The values of an input that holds text. One with many, most of them numbers, is refused for its text.
pub fn input_values(column: TracedColumn) -> Result<Categories> {
    if let Column::Labels(labels) = &column.column {
        let texts = labels.texts();
        let is_text: Vec<bool> = texts
            .iter()
            .map(|text| !is_number(text) && !is_blank(trimmed(text)))
            .collect();
        let numbers = is_text.iter().filter(|&&is_text| !is_text).count();
        if numbers > MOST_NUMBERED_GROUPS && 2 * numbers > texts.len() {
            let remedy = "leave the cell blank if its value is not known";
            column.trace.refuse(
                labels.rows_where(|code| is_text[code]),
                "is text among numbers",
                remedy,
            )?;
        }
    }
    groups(column, limits::GROUPS, LetterCase::Ignored)
}

/// What a column of dates gives.
pub struct Dated {
    /// In time order.
    pub periods: Categories,
    pub slots: Option<Vec<u32>>,
}

/// `per` asks for the slots.
pub fn periods(column: TracedColumn, per: Option<Per>) -> Result<Dated> {
    let column = column.into_labels()?;
    let written = one_spelling(&tidied(&column.texts, is_blank));
    let values = in_order(&column, &written);
    let timeline =
        timeline(&values).map_err(|disorder| disorder_fault(&column, &written, disorder))?;
    let period_of: BTreeMap<&str, &str> = timeline
        .iter()
        .map(|dated| (dated.value, dated.period.as_str()))
        .collect();
    let names: Vec<&str> = written
        .iter()
        .map(|value| period_of.get(value).copied().unwrap_or(""))
        .collect();
    let mut order: Vec<&str> = timeline.iter().map(|dated| dated.period.as_str()).collect();
    order.dedup();
    let slots = per.map(|per| slots(&column, &written, &values, per));
    Ok(Dated {
        periods: categories(&column, &names, order, limits::GROUPS)?,
        slots: slots.transpose()?,
    })
}

/// The periods of all `tables` in time order or, where that is in doubt, in the order of the tables.
pub fn common_timeline(tables: &[Table]) -> Vec<String> {
    let mut seen = BTreeSet::from([""]);
    let all = tables
        .iter()
        .flat_map(|table| &table.period)
        .flat_map(|periods| &periods.names);
    let mut names: Vec<&str> = all
        .map(String::as_str)
        .filter(|name| seen.insert(name))
        .collect();
    if let Ok(dated) = timeline(&names) {
        names = dated.into_iter().map(|dated| dated.value).collect();
    }
    names.into_iter().map(str::to_owned).collect()
}

/// `written` has the value of each of the column's codes.
fn disorder_fault(column: &TracedLabels, written: &[&str], disorder: Disorder) -> Error {
    let (Disorder::TwoReadings(value) | Disorder::NoYear(value) | Disorder::NotADate(value)) =
        disorder;
    let flaw = match disorder {
        Disorder::TwoReadings(_) => "can be read as more than one date, which changes the periods",
        Disorder::NoYear(_) => "has no year, and the days there may run across a new year",
        Disorder::NotADate(_) => "is not a date like the other values there",
    };
    let first = column
        .labels
        .rows_where(|code| written[code] == value)
        .take(1);
    column
        .trace
        .fault_in_rows(first, flaw, "write the dates year first, as in 2024-03-31")
}

/// Each text as a name, which is empty if it `means_blank`.
fn tidied(texts: &[String], means_blank: fn(&str) -> bool) -> Vec<&str> {
    texts
        .iter()
        .map(|text| without_zero_fraction(trimmed(text)))
        .map(|name| if means_blank(name) { "" } else { name })
        .collect()
}

/// Gives names that differ only in case one spelling, whatever the order of the rows: Mixed, else lower, else UPPER.
fn one_spelling<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let mut spellings = distinct(names);
    spellings.sort_by_key(|name| {
        let has_lower = name.contains(char::is_lowercase);
        let has_upper = name.contains(char::is_uppercase);
        (has_lower, has_upper)
    });
    // A later spelling replaces an earlier one.
    let preferred: BTreeMap<String, &str> = spellings
        .into_iter()
        .map(|name| (name.to_lowercase(), name))
        .collect();
    names
        .iter()
        .map(|&name| preferred.get(&name.to_lowercase()).copied().unwrap_or(name))
        .collect()
}

/// Each name but the blank once.
fn distinct<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let mut distinct = names.to_vec();
    distinct.retain(|name| !name.is_empty());
    distinct.sort_unstable();
    distinct.dedup();
    distinct
}

/// Each name but the blank once: as a frame declares, or else in natural order. `names` has that of each code.
fn in_order<'a>(column: &TracedLabels, names: &[&'a str]) -> Vec<&'a str> {
    let mut places = BTreeMap::new();
    for (place, code) in column.labels.codes_as_declared().enumerate() {
        places.entry(names[code]).or_insert(place);
    }
    let mut order = distinct(names);
    order.sort_by(|a, b| {
        places
            .get(a)
            .cmp(&places.get(b))
            .then_with(|| natural(a, b))
    });
    order
}

/// `names` has the name of each of the column's codes, and `order` has each name but the blank once.
fn categories<'a>(
    column: &TracedLabels,
    names: &[&'a str],
    mut order: Vec<&'a str>,
    limit: usize,
) -> Result<Categories> {
    if names.contains(&"") {
        order.push("");
    }
    if order.len() > limit {
        let observation = format!(
            "column \"{}\" has {} different values, past the limit of {limit}",
            column.trace.name(),
            order.len()
        );
        let remedy = "name a column of a few groups, or put its values into bands";
        return Err(column.trace.fault(observation, remedy));
    }
    let code_of_name: BTreeMap<&str, u16> = order.iter().copied().zip(0..).collect();
    let recoded: Vec<u16> = names.iter().map(|name| code_of_name[name]).collect();
    Ok(Categories {
        codes: column.labels.decode(&recoded),
        names: order.into_iter().map(str::to_owned).collect(),
        has_declared_order: !column.labels.declared_order.is_empty(),
    })
}
