//! Compares stored results with recomputed ones.

use serde_json::Value;

use super::Difference;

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
                let only_ours = ours
                    .keys()
                    .filter(|key| self.same_release && !theirs.contains_key(*key));
                for key in theirs.keys().chain(only_ours).collect::<Vec<_>>() {
                    if self.same_release || !CHOICES.contains(&key.as_str()) {
                        self.walk(
                            &format!("{pointer}/{key}"),
                            &reported[key],
                            &recomputed[key],
                        );
                    }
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

    fn agree(&self, reported: &Value, recomputed: &Value) -> bool {
        let tolerance = if self.same_release { 0.0 } else { TOLERANCE };
        match reported.as_f64().zip(recomputed.as_f64()) {
            Some((a, b)) => (a - b).abs() <= tolerance * a.abs().max(b.abs()).max(1e-3),
            None => reported == recomputed,
        }
    }
}

pub fn in_brief(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "a record".to_owned(),
        Value::Null => "nothing".to_owned(),
        other => other.to_string().chars().take(100).collect(),
    }
}
