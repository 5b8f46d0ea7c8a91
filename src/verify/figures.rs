//! Compares stored results with recomputed ones.

use serde_json::{Map, Value};

use super::{Difference, records};

/// What a release is free to choose: the points that it draws, and what it draws attention to.
const CHOICES: [&str; 6] = [
    "version",
    "curve",
    "histogram",
    "findings",
    "lead",
    "landmark",
];
/// Another release may add up in another order.
const TOLERANCE: f64 = 1e-9;
/// The tolerance is relative, but a figure nearer to zero than this is allowed as much as one of this size.
const NEAR_ZERO: f64 = 1e-3;
/// The most characters of a value that a message quotes.
const LONGEST_QUOTE: usize = 100;

/// With `same_release`, every value must be equal and none may be missing.
pub fn compare(
    file: &str,
    reported: &Value,
    recomputed: &Value,
    same_release: bool,
) -> Vec<Difference> {
    let mut comparison = Comparison {
        file,
        same_release,
        found: Vec::new(),
    };
    comparison.walk("", reported, recomputed);
    comparison.found
}

struct Comparison<'a> {
    file: &'a str,
    same_release: bool,
    found: Vec<Difference>,
}

impl Comparison<'_> {
    fn walk(&mut self, pointer: &str, reported: &Value, recomputed: &Value) {
        match (reported, recomputed) {
            (Value::Object(theirs), Value::Object(ours)) => {
                for key in self.keys_to_compare(theirs, ours) {
                    self.walk(
                        &format!("{pointer}/{key}"),
                        &reported[key],
                        &recomputed[key],
                    );
                }
            }
            (Value::Array(theirs), Value::Array(ours)) if !self.same_release => {
                for pair in records::pair(theirs, ours) {
                    let index = pair.reported.or(pair.recomputed).unwrap_or_default();
                    self.walk(
                        &format!("{pointer}/{index}"),
                        pair.reported.map_or(&Value::Null, |index| &theirs[index]),
                        pair.recomputed.map_or(&Value::Null, |index| &ours[index]),
                    );
                }
            }
            (Value::Array(theirs), Value::Array(ours)) if theirs.len() == ours.len() => {
                for (index, (theirs, ours)) in theirs.iter().zip(ours).enumerate() {
                    self.walk(&format!("{pointer}/{index}"), theirs, ours);
                }
            }
            _ if self.agree(reported, recomputed) => {}
            _ => self.found.push(Difference::Figure {
                file: self.file.to_owned(),
                pointer: pointer.to_owned(),
                reported: in_brief(reported),
                recomputed: in_brief(recomputed),
            }),
        }
    }

    /// Another release may have fewer fields, and other choices.
    fn keys_to_compare<'v>(
        &self,
        reported: &'v Map<String, Value>,
        recomputed: &'v Map<String, Value>,
    ) -> Vec<&'v String> {
        if self.same_release {
            let missing = recomputed.keys().filter(|key| !reported.contains_key(*key));
            reported.keys().chain(missing).collect()
        } else {
            reported
                .keys()
                .filter(|key| !CHOICES.contains(&key.as_str()))
                .collect()
        }
    }

    fn agree(&self, reported: &Value, recomputed: &Value) -> bool {
        let tolerance = if self.same_release { 0.0 } else { TOLERANCE };
        match reported.as_f64().zip(recomputed.as_f64()) {
            Some((a, b)) => (a - b).abs() <= tolerance * a.abs().max(b.abs()).max(NEAR_ZERO),
            None => reported == recomputed,
        }
    }
}

pub fn in_brief(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "a record".to_owned(),
        Value::Null => "nothing".to_owned(),
        other => shortened(&other.to_string()),
    }
}

pub fn shortened(text: &str) -> String {
    text.chars().take(LONGEST_QUOTE).collect()
}
