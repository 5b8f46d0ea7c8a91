//! Compares stored results with recomputed ones.

use serde_json::{Map, Value};

use super::records;
use super::small_groups::{self, WITHHELD};
use crate::measure::significant;
use crate::results::IDENTITY;
use crate::verify::outcome::Difference;
use crate::verify::spot::{FigureName, NameStep, label};

/// Another release may add up in another order.
const TOLERANCE: f64 = 1e-9;
/// The tolerance is relative, but a figure nearer to zero than this is allowed as much as one of this size.
const NEAR_ZERO: f64 = 1e-3;
/// A value is quoted to this many significant digits, or as many more as tell it from the other.
const FEWEST_DIGITS: usize = 4;
/// These tell any two doubles apart.
const MOST_DIGITS: usize = 17;
/// How many figures of a record stand for it in a message.
const QUOTED_FIELDS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// Every value must be equal, and none may be missing.
    SameRelease,
    /// The report may have fewer fields, and sums in another order.
    OtherRelease,
}

/// A place where two results differ. A value that one of them lacks is null.
pub struct Mismatch<'a> {
    steps: Vec<Step<'a>>,
    pub reported: &'a Value,
    pub recomputed: &'a Value,
    /// All that was recomputed.
    results: &'a Value,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Field(&'a str),
    /// The index is the report's, and the record is the recomputed one, unless only the other has it.
    Item {
        index: usize,
        record: &'a Value,
    },
}

pub fn compare<'a>(
    reported: &'a Value,
    recomputed: &'a Value,
    strictness: Strictness,
) -> Vec<Mismatch<'a>> {
    let mut comparison = Comparison {
        strictness,
        results: recomputed,
        steps: Vec::new(),
        found: Vec::new(),
    };
    comparison.walk(reported, recomputed);
    comparison.found
}

struct Comparison<'a> {
    strictness: Strictness,
    results: &'a Value,
    steps: Vec<Step<'a>>,
    found: Vec<Mismatch<'a>>,
}

impl<'a> Comparison<'a> {
    fn walk(&mut self, reported: &'a Value, recomputed: &'a Value) {
        match (reported, recomputed) {
            (Value::Object(theirs), Value::Object(ours)) => {
                for key in self.keys_to_compare(theirs, ours) {
                    self.step(Step::Field(key), &reported[key], &recomputed[key]);
                }
            }
            (Value::Array(theirs), Value::Array(ours)) => {
                for pair in records::pair(theirs, ours) {
                    let reported = pair.reported.map_or(&Value::Null, |index| &theirs[index]);
                    let recomputed = pair.recomputed.map(|index| &ours[index]);
                    let item = Step::Item {
                        index: pair.reported.or(pair.recomputed).unwrap_or_default(),
                        record: recomputed.unwrap_or(reported),
                    };
                    self.step(item, reported, recomputed.unwrap_or(&Value::Null));
                }
            }
            _ if self.agree(reported, recomputed) => {}
            _ => self.found.push(Mismatch {
                steps: self.steps.clone(),
                reported,
                recomputed,
                results: self.results,
            }),
        }
    }

    fn step(&mut self, step: Step<'a>, reported: &'a Value, recomputed: &'a Value) {
        self.steps.push(step);
        self.walk(reported, recomputed);
        self.steps.pop();
    }

    fn keys_to_compare(
        &self,
        reported: &'a Map<String, Value>,
        recomputed: &'a Map<String, Value>,
    ) -> Vec<&'a String> {
        let mut keys: Vec<&String> = reported.keys().collect();
        if self.strictness == Strictness::SameRelease {
            keys.extend(recomputed.keys().filter(|key| !reported.contains_key(*key)));
        }
        keys
    }

    fn agree(&self, reported: &Value, recomputed: &Value) -> bool {
        let tolerance = match self.strictness {
            Strictness::SameRelease => 0.0,
            Strictness::OtherRelease => TOLERANCE,
        };
        match reported.as_f64().zip(recomputed.as_f64()) {
            Some((a, b)) => (a - b).abs() <= tolerance * a.abs().max(b.abs()).max(NEAR_ZERO),
            None => reported == recomputed,
        }
    }
}

impl<'a> Mismatch<'a> {
    /// A JSON Pointer into the report's results.
    pub fn pointer(&self) -> String {
        let step = |step: &Step| match step {
            Step::Field(field) => format!("/{field}"),
            Step::Item { index, .. } => format!("/{index}"),
        };
        self.steps.iter().map(step).collect()
    }

    /// The evaluation, check or other record of a top-level list in which it lies.
    pub fn record(&self) -> &'a Value {
        match self.steps.get(1) {
            Some(Step::Item { record, .. }) => record,
            _ => &Value::Null,
        }
    }

    /// The bin, group or other record of a list that is nearest around it.
    pub fn innermost_record(&self) -> &'a Value {
        let record = |step: &Step<'a>| match step {
            Step::Item { record, .. } => Some(*record),
            Step::Field(_) => None,
        };
        self.steps
            .iter()
            .rev()
            .find_map(record)
            .unwrap_or(&Value::Null)
    }

    pub fn name(&self) -> FigureName {
        let mut steps: Vec<NameStep> = Vec::new();
        for step in &self.steps {
            match step {
                Step::Field(field) => steps.push(name_step(field, None)),
                Step::Item { index, record } => {
                    let subjects = subjects(record);
                    if let Some(list) = steps.last_mut().filter(|_| subjects.is_empty()) {
                        list.number = Some(index + 1);
                    }
                    steps.extend(subjects);
                }
            }
        }
        FigureName { steps }
    }

    fn is_of_a_small_group(&self) -> bool {
        self.steps.iter().any(|step| match step {
            Step::Item { record, .. } => small_groups::is_about_one(record, self.results),
            Step::Field(_) => false,
        })
    }

    /// The reported and the recomputed value, with enough digits to tell them apart.
    pub fn quoted(&self) -> (String, String) {
        if self.is_of_a_small_group() {
            return (WITHHELD.to_owned(), WITHHELD.to_owned());
        }
        let quote = |digits| {
            (
                in_brief(self.reported, digits),
                in_brief(self.recomputed, digits),
            )
        };
        let mut quotes = (FEWEST_DIGITS..MOST_DIGITS).map(quote);
        quotes
            .find(|(a, b)| a != b)
            .unwrap_or_else(|| quote(MOST_DIGITS))
    }

    pub fn into_difference(self, file: &str) -> Difference {
        let (reported, recomputed) = self.quoted();
        Difference::Figure {
            file: file.to_owned(),
            pointer: self.pointer(),
            name: self.name(),
            reported,
            recomputed,
        }
    }
}

fn name_step(field: &str, name: Option<String>) -> NameStep {
    NameStep {
        field: label(field),
        number: None,
        name,
    }
}

/// What `record` is about.
fn subjects(record: &Value) -> Vec<NameStep> {
    let given = IDENTITY.iter().filter(|field| !record[**field].is_null());
    given
        .map(|field| name_step(field, Some(quote(&record[*field]))))
        .collect()
}

/// Empty for a value that is missing.
pub fn quote(value: &Value) -> String {
    in_brief(value, FEWEST_DIGITS)
}

fn in_brief(value: &Value, digits: usize) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(value) => value.to_string(),
        Value::String(text) => label(text),
        Value::Number(number) => rounded(number.as_f64().unwrap_or_default(), digits),
        Value::Array(items) => {
            let first = items
                .iter()
                .take(QUOTED_FIELDS)
                .map(|item| in_brief(item, digits));
            label(&first.collect::<Vec<_>>().join(", "))
        }
        Value::Object(fields) => {
            let figures = fields.iter().filter(|(field, value)| {
                !IDENTITY.contains(&field.as_str()) && (value.is_number() || value.is_string())
            });
            let quote = |(field, value): (&String, _)| {
                format!("{} {}", field.replace('_', " "), in_brief(value, digits))
            };
            let first: Vec<String> = figures.take(QUOTED_FIELDS).map(quote).collect();
            format!("({})", label(&first.join(", ")))
        }
    }
}

/// A large number keeps all its whole digits.
fn rounded(number: f64, digits: usize) -> String {
    let whole_digits = format!("{:.0}", number.abs()).len();
    let number = significant(number, digits.max(whole_digits).min(MOST_DIGITS));
    // Only `Debug` takes to exponents for very small numbers.
    let text = format!("{number:?}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}
