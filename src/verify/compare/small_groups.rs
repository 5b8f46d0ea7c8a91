//! Tells the figures that no document may show. A record of verification is printed and filed like any other.

use serde_json::Value;

use crate::report::withheld::FEWEST_ROWS;

/// Stands for such a figure, as in a report's tables.
pub const WITHHELD: &str = "†";

/// Whether `record`, which lies in `results`, is about a segment, period, fold or grade of too few rows.
pub fn is_about_one(record: &Value, results: &Value) -> bool {
    if record["group"].is_null() && record["grade"].is_null() {
        return false;
    }
    let rows = record["rows"]
        .as_u64()
        .or_else(|| group_named_by(record, results)?["rows"].as_u64());
    rows.is_some_and(|rows| rows < FEWEST_ROWS)
}

/// A check, or a gap between groups, names its group but does not count its rows.
fn group_named_by<'a>(record: &Value, results: &'a Value) -> Option<&'a Value> {
    let shares =
        |other: &Value, fields: [&str; 2]| fields.iter().all(|field| other[field] == record[field]);
    let mut evaluations = results["evaluations"].as_array()?.iter();
    let evaluation = evaluations.find(|evaluation| shares(evaluation, ["model", "sample"]))?;
    let mut groups = evaluation["groups"].as_array()?.iter();
    groups.find(|group| shares(group, ["by", "group"]))
}
