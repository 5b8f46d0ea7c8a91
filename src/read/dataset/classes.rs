//! Which of a column's labels is the positive one, and what the others are.

use std::collections::BTreeMap;

use super::traced::{Field, Trace};
use crate::dataset::Status;
use crate::diagnostic::{Diagnostic, Result, nearest, quoted_list};
use crate::read::columns::Labels;
use crate::read::columns::notation as number;
use crate::read::columns::value::{composed, is_blank, trimmed};
use crate::read::parallel;
use crate::spec::{Others, Outcome, Treatment};

/// Positive and negative labels that need no explaining, as [`class_key`] gives them.
const PAIRS: [(&str, &str); 4] = [("1", "0"), ("1", "-1"), ("yes", "no"), ("y", "n")];

pub struct Classes {
    pub status: Vec<Status>,
    pub positive: String,
    /// One spelling of each value, in order.
    pub seen: Vec<String>,
}

/// What the spec says about the labels, and the words for asking about them.
struct Rule<'a> {
    positive: Option<&'a str>,
    negative: Option<&'a str>,
    others: Option<Others>,
    /// The spec's key, and the key under it that names the positive label.
    keys: (&'a str, &'a str),
    third_value_remedy: &'a str,
}

pub fn outcomes(field: Field, outcome: &Outcome) -> Result<Classes> {
    if let Some(threshold) = outcome.at_least {
        return Ok(by_threshold(&field.column.into_numbers(), threshold));
    }
    let rule = Rule {
        positive: outcome.positive.as_deref(),
        negative: outcome.negative.as_deref(),
        others: outcome.others,
        keys: ("outcome", "positive"),
        third_value_remedy: "correct it, or say under `outcome` what other values are: `others: negative`, or \
                             `others: exclude` with the `negative` label; for a number, use `at_least`",
    };
    rule.apply(field)
}

/// Treated rows are `Positive`, and the control group is `Negative`.
pub fn arms(field: Field, treatment: &Treatment) -> Result<Vec<Status>> {
    let rule = Rule {
        positive: treatment.treated.as_deref(),
        negative: None,
        others: None,
        keys: ("treatment", "treated"),
        third_value_remedy: "keep the rows of one treatment and of its control group",
    };
    let trace = field.trace.clone();
    let classes = rule.apply(field)?;
    if classes.status.contains(&Status::Positive) && classes.status.contains(&Status::Negative) {
        return Ok(classes.status);
    }
    let seen = quoted_list(classes.seen.iter().map(String::as_str));
    let observation = format!(
        "column \"{}\" does not hold both treated and control rows; it holds {seen}",
        trace.name()
    );
    Err(trace
        .fault(observation)
        .remedy("check `treated`, and include both groups in the data")
        .into())
}

fn by_threshold(values: &[f64], threshold: f64) -> Classes {
    let status = parallel::map(values, |&value| match value {
        _ if value.is_nan() => Status::BlankOutcome,
        _ if value >= threshold => Status::Positive,
        _ => Status::Negative,
    });
    let (low, high) = values
        .iter()
        .fold((f64::NAN, f64::NAN), |(low, high), &value| {
            (low.min(value), high.max(value))
        });
    let seen = if low.is_nan() {
        Vec::new()
    } else {
        vec![format!("{} to {}", low + 0.0, high + 0.0)]
    };
    Classes {
        status,
        positive: format!("{threshold} or more"),
        seen,
    }
}

/// The same for all spellings of one label: `Yes` and `YES `; `1`, `1.0` and `TRUE`.
pub fn class_key(label: &str) -> String {
    let label = composed(trimmed(label)).to_lowercase();
    match (label.as_str(), number::parse(&label, &mut String::new())) {
        ("true", _) => "1".to_owned(),
        ("false", _) => "0".to_owned(),
        // Long codes would lose digits as numbers.
        (_, Some((value, _))) if value.abs() < 1e15 => (value + 0.0).to_string(),
        _ => label,
    }
}

/// The positive and negative key, if `keys` are or include a pair that needs no explaining.
fn evident_pair(keys: &[&str]) -> Option<(&'static str, &'static str)> {
    let whole = PAIRS
        .iter()
        .find(|(positive, negative)| keys.contains(positive) && keys.contains(negative));
    let half = || {
        PAIRS
            .iter()
            .find(|(positive, negative)| keys == [*positive] || keys == [*negative])
    };
    whole.or_else(half).copied()
}

/// The key of the positive label, if `labels` need no explaining.
pub fn evident_positive(labels: &[String]) -> Option<&'static str> {
    let keys: Vec<String> = labels.iter().map(|label| class_key(label)).collect();
    evident_pair(&keys.iter().map(String::as_str).collect::<Vec<_>>()).map(|(positive, _)| positive)
}

/// Each label's key, with the first of its spellings in alphabetical order, which no order of rows can change.
pub fn spellings<'t>(texts: impl Iterator<Item = &'t str>) -> BTreeMap<String, &'t str> {
    let mut seen = BTreeMap::new();
    for text in texts.map(trimmed) {
        seen.entry(class_key(text))
            .and_modify(|known: &mut &str| *known = text.min(known))
            .or_insert(text);
    }
    seen
}

impl Rule<'_> {
    fn apply(&self, field: Field) -> Result<Classes> {
        let (labels, texts, trace) = field.into_labels()?;
        let keys: Vec<String> = texts.iter().map(|text| class_key(text)).collect();
        let (positive, negative) = (self.positive.map(class_key), self.negative.map(class_key));
        let is_value =
            |key: &String| !is_blank(key) || [&positive, &negative].contains(&&Some(key.clone()));
        let seen = spellings(
            texts
                .iter()
                .zip(&keys)
                .filter(|(_, key)| is_value(key))
                .map(|(text, _)| text.as_str()),
        );
        let values: Vec<&str> = seen.keys().map(String::as_str).collect();
        let listed = quoted_list(seen.values().copied());

        let positive = positive
            .clone()
            .or_else(|| infer_positive(&values, negative.as_deref()));
        let positive = positive.ok_or_else(|| self.ask_for_positive(&trace, &seen))?;
        let rest: Vec<&str> = values
            .iter()
            .copied()
            .filter(|&key| key != positive)
            .collect();
        let partner = PAIRS
            .iter()
            .flat_map(|&(a, b)| [(a, b), (b, a)])
            .find(|(a, b)| *a == positive && rest.contains(b));
        let negative = match (&negative, partner, &rest[..], self.others) {
            (Some(negative), ..) => negative.as_str(),
            (_, Some((_, partner)), ..) => partner,
            (_, _, [only], _) => only,
            (_, _, [], _) | (.., Some(Others::Negative)) => "",
            _ if !values.contains(&positive.as_str()) => {
                return Err(self.absent_positive(&trace, &seen).into());
            }
            (.., Some(Others::Exclude)) => {
                let observation = format!(
                    "column \"{}\" holds {listed}, and it is not clear which to exclude",
                    trace.name()
                );
                return Err(trace
                    .fault(observation)
                    .remedy("name the `negative` value under `outcome`")
                    .into());
            }
            (.., None) => commonest(&labels, &keys, &rest),
        };

        let status_of = |key: &String| match self.others {
            _ if !seen.contains_key(key) => Some(Status::BlankOutcome),
            _ if *key == positive => Some(Status::Positive),
            _ if key == negative => Some(Status::Negative),
            Some(Others::Negative) => Some(Status::Negative),
            Some(Others::Exclude) => Some(Status::OtherOutcome),
            None => None,
        };
        let by_code: Vec<Option<Status>> = keys.iter().map(status_of).collect();
        if by_code.contains(&None) {
            let flaw = format!("is a third value; the column holds {listed}");
            trace.refuse(
                labels.rows_where(|code| by_code[code].is_none()),
                &flaw,
                self.third_value_remedy,
            )?;
        }
        Ok(Classes {
            status: labels.decode(&by_code.into_iter().flatten().collect::<Vec<_>>()),
            positive: self
                .positive
                .or(seen.get(&positive).copied())
                .unwrap_or(&positive)
                .to_owned(),
            seen: seen.values().map(|&spelling| spelling.to_owned()).collect(),
        })
    }

    fn ask_for_positive(&self, trace: &Trace, seen: &BTreeMap<String, &str>) -> Diagnostic {
        let (name, (key, subkey)) = (trace.name(), self.keys);
        let listed = quoted_list(seen.values().copied());
        let mut remedy = format!("write `{key}: {{column: {name}, {subkey}: VALUE}}`");
        if seen.len() > 2 && key == "outcome" {
            remedy += ", with `others` for the rest; for a number, use `at_least`";
        }
        trace
            .fault(format!(
                "column \"{name}\" holds {listed}, and it is not clear which is {subkey}"
            ))
            .remedy(remedy)
    }

    fn absent_positive(&self, trace: &Trace, seen: &BTreeMap<String, &str>) -> Diagnostic {
        let (label, listed) = (
            self.positive.unwrap_or_default(),
            quoted_list(seen.values().copied()),
        );
        let remedy = match nearest(label, seen.values().copied()) {
            Some(value) => format!("did you mean \"{value}\"?"),
            None => format!("set `{}` to one of them", self.keys.1),
        };
        trace
            .fault(format!(
                "\"{label}\" never occurs in column \"{}\", which holds {listed}",
                trace.name()
            ))
            .remedy(remedy)
    }
}

fn infer_positive(values: &[&str], negative: Option<&str>) -> Option<String> {
    let rest: Vec<&str> = values
        .iter()
        .copied()
        .filter(|&key| Some(key) != negative)
        .collect();
    let evident = evident_pair(values)
        .map(|(positive, _)| positive)
        .filter(|&key| Some(key) != negative);
    let by_elimination = match rest[..] {
        [] => Some(""),
        [only] if negative.is_some() => Some(only),
        _ => None,
    };
    evident.or(by_elimination).map(str::to_owned)
}

/// With three labels, the rarer ones are the likely slips.
fn commonest<'k>(labels: &Labels, keys: &[String], candidates: &[&'k str]) -> &'k str {
    let mut by_code = vec![0usize; keys.len()];
    labels
        .codes
        .iter()
        .for_each(|&code| by_code[usize::from(code)] += 1);
    let mut by_key = BTreeMap::new();
    keys.iter()
        .zip(by_code)
        .for_each(|(key, rows)| *by_key.entry(key.as_str()).or_insert(0) += rows);
    candidates
        .iter()
        .copied()
        .max_by_key(|key| by_key[key])
        .unwrap_or_default()
}
