//! Which of a column's labels is the positive one, and what the others are.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::spelling::{
    Spellings, class_key, evident_opposite, evident_positive_key, is_slip_for, key_of_named,
    spellings,
};
use crate::dataset::Status;
use crate::diagnostic::{Error, Result, did_you_mean, quoted_list};
use crate::read::columns::Labels;
use crate::read::columns::value::is_blank;
use crate::read::dataset::traced::{Trace, TracedColumn, TracedLabels};
use crate::read::parallel;
use crate::spec::{Others, Outcome, Treatment};

pub struct Classes {
    pub status: Vec<Status>,
    /// Empty if the column holds nothing that could be positive.
    pub positive: String,
    /// One spelling of each value, in order.
    pub seen: Vec<String>,
    /// Those that are negative only through `others: negative`, the commonest first.
    pub others: Vec<String>,
}

/// A slip is rare: it has under one row for so many of the positive label.
const ROWS_PER_SLIP: usize = 5;

pub fn outcomes(traced: TracedColumn, outcome: &Outcome) -> Result<Classes> {
    if let Some(threshold) = outcome.at_least {
        return Ok(by_threshold(&traced.column.into_numbers(), threshold));
    }
    let rule = LabelRule {
        positive: outcome.positive.as_deref(),
        negative: outcome.negative.as_deref(),
        others: outcome.others,
        spec_key: "outcome",
        positive_key: "positive",
        third_value_remedy: "correct it, or delete the row if it holds totals; or say under `outcome` what other \
                             values are: `others: negative`, or `others: exclude` with the `negative` label; \
                             for a number, use `at_least`",
    };
    rule.apply(traced)
}

/// Treated rows are `Positive`, and the control group is `Negative`.
pub fn arms(traced: TracedColumn, treatment: &Treatment) -> Result<Vec<Status>> {
    let rule = LabelRule {
        positive: treatment.treated.as_deref(),
        negative: treatment.control.as_deref(),
        others: None,
        spec_key: "treatment",
        positive_key: "treated",
        third_value_remedy: "correct it; for several offers, name only the `control` value under `treatment`",
    };
    let trace = traced.trace.clone();
    let classes = rule.apply(traced)?;
    if classes.status.contains(&Status::Positive) && classes.status.contains(&Status::Negative) {
        return Ok(classes.status);
    }
    let seen = quoted_list(classes.seen.iter().map(String::as_str));
    let observation = format!(
        "column \"{}\" does not hold both treated and control rows; it holds {seen}",
        trace.name()
    );
    Err(trace.fault(
        observation,
        "check `treated`, and include both groups in the data",
    ))
}

fn by_threshold(values: &[f64], threshold: f64) -> Classes {
    let status = parallel::map(values, |&value| {
        if value.is_nan() {
            Status::BlankOutcome
        } else if value >= threshold {
            Status::Positive
        } else {
            Status::Negative
        }
    });
    // `min` and `max` pass over NaN, so these stay NaN only if every value is blank.
    let mut low = f64::NAN;
    let mut high = f64::NAN;
    for &value in values {
        low = low.min(value);
        high = high.max(value);
    }
    let mut seen = Vec::new();
    if !low.is_nan() {
        // Adding 0 turns -0 into 0.
        seen.push(format!("{} to {}", low + 0.0, high + 0.0));
    }
    Classes {
        status,
        positive: format!("{threshold} or more"),
        seen,
        others: Vec::new(),
    }
}

/// What the spec says about the labels, and the words for asking about them.
struct LabelRule<'a> {
    positive: Option<&'a str>,
    negative: Option<&'a str>,
    others: Option<Others>,
    spec_key: &'a str,
    /// The key under `spec_key` that names the positive label.
    positive_key: &'a str,
    third_value_remedy: &'a str,
}

/// A column's labels, with all spellings of one label under one key.
struct KeyedLabels<'a> {
    labels: &'a Labels,
    trace: &'a Trace<'a>,
    key_of_code: Vec<String>,
    /// Those that are not blanks.
    seen: Spellings<'a>,
}

impl LabelRule<'_> {
    fn apply(&self, traced: TracedColumn) -> Result<Classes> {
        let traced = traced.into_labels()?;
        let column = self.keyed(&traced);
        let positive = self.positive_label(&column)?;
        let negative = self.negative_label(&column, &positive)?;
        let status_of_code: Vec<Option<Status>> = column
            .key_of_code
            .iter()
            .map(|key| {
                if !column.seen.contains_key(key) {
                    Some(Status::BlankOutcome)
                } else if *key == positive {
                    Some(Status::Positive)
                } else if negative.as_ref() == Some(key) {
                    Some(Status::Negative)
                } else {
                    self.status_of_others()
                }
            })
            .collect();
        let Some(statuses) = status_of_code.iter().copied().collect::<Option<Vec<_>>>() else {
            let rows = column
                .labels
                .rows_where(|code| status_of_code[code].is_none());
            let flaw = format!("is a third value; the column holds {}", column.listed());
            return Err(column
                .trace
                .fault_in_rows(rows, &flaw, self.third_value_remedy));
        };
        let others = self.other_negatives(&column, &positive, negative.as_deref())?;
        let in_data = column.seen.get(&positive).copied();
        Ok(Classes {
            status: column.labels.decode(&statuses),
            positive: self.positive.or(in_data).unwrap_or(&positive).to_owned(),
            seen: column.shown().map(str::to_owned).collect(),
            others,
        })
    }

    /// The labels that `others: negative` takes. Fails if one looks like a slip for the positive label.
    fn other_negatives(
        &self,
        column: &KeyedLabels,
        positive: &str,
        negative: Option<&str>,
    ) -> Result<Vec<String>> {
        let mut keys = column.keys();
        keys.retain(|&key| key != positive && Some(key) != negative);
        if self.others != Some(Others::Negative) || keys.is_empty() {
            return Ok(Vec::new());
        }
        let rows = column.rows_by_key();
        let positive_rows = rows.get(positive).copied().unwrap_or(0);
        let is_slip =
            |key: &&str| rows[key] * ROWS_PER_SLIP < positive_rows && is_slip_for(key, positive);
        if let Some(slip) = keys.iter().copied().find(is_slip) {
            let slips = column
                .labels
                .rows_where(|code| column.key_of_code[code] == slip);
            let flaw = format!(
                "looks like the positive \"{}\", but `others: negative` would make it a negative",
                column.seen[positive]
            );
            let remedy = "correct it, or name it as `negative` under `outcome` if it is one";
            return Err(column.trace.fault_in_rows(slips, &flaw, remedy));
        }
        keys.sort_by_key(|key| Reverse(rows[key]));
        Ok(keys
            .iter()
            .map(|&key| column.seen[key].to_owned())
            .collect())
    }

    /// A label such as `NA` is a blank unless the spec names it.
    fn keyed<'a>(&self, traced: &'a TracedLabels) -> KeyedLabels<'a> {
        let named: Vec<String> = self
            .positive
            .into_iter()
            .chain(self.negative)
            .map(class_key)
            .collect();
        let key_of_code: Vec<String> = traced.texts.iter().map(|text| class_key(text)).collect();
        let values = traced
            .texts
            .iter()
            .zip(&key_of_code)
            .filter(|(_, key)| !is_blank(key) || named.contains(key))
            .map(|(text, _)| text.as_str());
        let seen = spellings(values);
        KeyedLabels {
            labels: &traced.labels,
            trace: &traced.trace,
            key_of_code,
            seen,
        }
    }

    /// The key of the positive label: the one named, else the evident one, else the one that is not negative.
    fn positive_label(&self, column: &KeyedLabels) -> Result<String> {
        if let Some(named) = self.positive {
            return Ok(key_of_named(named, &column.key_of_code));
        }
        let negative = self
            .negative
            .map(|named| key_of_named(named, &column.key_of_code));
        let is_negative = |key: &str| negative.as_deref() == Some(key);
        let mut keys = column.keys();
        if let Some(evident) = evident_positive_key(&keys)
            && !is_negative(evident)
        {
            return Ok(evident.to_owned());
        }
        keys.retain(|key| !is_negative(key));
        match keys[..] {
            [] => Ok(String::new()),
            [only] if negative.is_some() => Ok(only.to_owned()),
            _ => Err(self.ask_for_positive(column)),
        }
    }

    /// The key of the negative label. None if no one label has to be chosen.
    fn negative_label(&self, column: &KeyedLabels, positive: &str) -> Result<Option<String>> {
        if let Some(named) = self.negative {
            return Ok(Some(key_of_named(named, &column.key_of_code)));
        }
        let mut rest = column.keys();
        rest.retain(|&key| key != positive);
        if let Some(opposite) = evident_opposite(positive, &rest) {
            return Ok(Some(opposite.to_owned()));
        }
        if let [only] = rest[..] {
            return Ok(Some(only.to_owned()));
        }
        if rest.is_empty() || self.others == Some(Others::Negative) {
            return Ok(None);
        }
        if !column.seen.contains_key(positive) {
            return Err(self.absent_positive(column));
        }
        if self.others == Some(Others::Exclude) {
            let observation = format!(
                "column \"{}\" holds {}, and it is not clear which to exclude",
                column.trace.name(),
                column.listed()
            );
            return Err(column
                .trace
                .fault(observation, "name the `negative` value under `outcome`"));
        }
        // With three labels, the rarer ones are the likely slips.
        Ok(column.commonest(&rest).map(str::to_owned))
    }

    /// None if the spec allows no third value.
    fn status_of_others(&self) -> Option<Status> {
        self.others.map(|others| match others {
            Others::Negative => Status::Negative,
            Others::Exclude => Status::OtherOutcome,
        })
    }

    fn ask_for_positive(&self, column: &KeyedLabels) -> Error {
        let Self {
            spec_key,
            positive_key,
            ..
        } = *self;
        let name = column.trace.name();
        let listed = column.listed();
        let observation = format!(
            "column \"{name}\" holds {listed}, and it is not clear which is {positive_key}"
        );
        let mut remedy = format!("write `{spec_key}: {{column: {name}, {positive_key}: VALUE}}`");
        if column.seen.len() > 2 && spec_key == "outcome" {
            remedy += ", with `others` for the rest; for a number, use `at_least`";
        } else if column.seen.len() > 2 {
            remedy = format!(
                "for several offers, write `treatment: {{column: {name}, control: VALUE}}`"
            );
        }
        column.trace.fault(observation, &remedy)
    }

    fn absent_positive(&self, column: &KeyedLabels) -> Error {
        let label = self.positive.unwrap_or_default();
        let observation = format!(
            "\"{label}\" never occurs in column \"{}\", which holds {}",
            column.trace.name(),
            column.listed()
        );
        let remedy = did_you_mean(label, column.shown())
            .unwrap_or_else(|| format!("set `{}` to one of them", self.positive_key));
        column.trace.fault(observation, &remedy)
    }
}

impl KeyedLabels<'_> {
    fn keys(&self) -> Vec<&str> {
        self.seen.keys().map(String::as_str).collect()
    }

    fn shown(&self) -> impl Iterator<Item = &str> {
        self.seen.values().copied()
    }

    fn listed(&self) -> String {
        quoted_list(self.shown())
    }

    /// The one of `candidates` that most rows have.
    fn commonest<'k>(&self, candidates: &[&'k str]) -> Option<&'k str> {
        let rows = self.rows_by_key();
        candidates.iter().copied().max_by_key(|key| rows[key])
    }

    fn rows_by_key(&self) -> BTreeMap<&str, usize> {
        let mut rows_by_code = vec![0usize; self.key_of_code.len()];
        for &code in &self.labels.codes {
            rows_by_code[usize::from(code)] += 1;
        }
        let mut rows_by_key = BTreeMap::new();
        for (key, rows) in self.key_of_code.iter().zip(rows_by_code) {
            *rows_by_key.entry(key.as_str()).or_insert(0) += rows;
        }
        rows_by_key
    }
}
