//! What the amount, the weight and a rounded probability on a line of counts mean for each of its rows.

use super::counts::Expansion;
use super::needs::Purpose;
use super::traced::{SourceColumns, TracedColumn};
use crate::dataset::Status;
use crate::diagnostic::Result;
use crate::spec::{Counts, LineValue, Model};

/// Fewer lines than this can be in proportion to their counts by chance.
const FEWEST_TELLING_LINES: usize = 3;
/// Values look like totals if dividing them by their counts leaves under this share of their variance.
const SPREAD_LEFT_BY_TOTALS: f64 = 0.25;
/// Calibration cannot be judged if rounding may have moved the expected count of a class by this share.
const MOST_ROUNDING: f64 = 0.05;

/// Turns each total into the value of one row. `columns` hold one value for each line.
pub fn share_out(
    columns: &mut SourceColumns,
    counts: &Counts,
    expansion: &Expansion,
    line_count: usize,
) -> Result<()> {
    if let Some(amounts) = columns.get_mut(&Purpose::Amount) {
        let positives = expansion.rows_by_line(line_count, |status| status == Status::Positive);
        to_each(amounts, &positives, counts.amount, "amount")?;
    }
    if let Some(weights) = columns.get_mut(&Purpose::Weight) {
        let rows = expansion.rows_by_line(line_count, |_| true);
        to_each(weights, &rows, counts.weight, "weight")?;
    }
    Ok(())
}

/// `stated` is what the spec says under `key`. Without it, values are each row's, unless they look like totals.
fn to_each(
    traced: &mut TracedColumn,
    rows: &[u64],
    stated: Option<LineValue>,
    key: &str,
) -> Result<()> {
    let values = traced.column.numbers_mut();
    if stated == Some(LineValue::Total) {
        for (value, &rows) in values.iter_mut().zip(rows) {
            *value /= rows.max(1) as f64;
        }
    } else if stated.is_none() && grow_with_counts(values, rows) {
        let observation = format!(
            "column \"{}\" grows with the counts, so it may hold each line's total",
            traced.trace.name()
        );
        let remedy = format!("say which: add `{key}: total` or `{key}: each` under `counts`");
        return Err(traced.trace.fault(observation, &remedy));
    }
    Ok(())
}

fn grow_with_counts(values: &[f64], rows: &[u64]) -> bool {
    let mut logs = Vec::new();
    let mut logs_per_row = Vec::new();
    for (&value, &rows) in values.iter().zip(rows) {
        if value > 0.0 && rows > 0 {
            logs.push(libm::log(value));
            logs_per_row.push(libm::log(value / rows as f64));
        }
    }
    logs.len() >= FEWEST_TELLING_LINES
        && sum_of_squares(&logs_per_row) < SPREAD_LEFT_BY_TOTALS * sum_of_squares(&logs)
}

/// Around the mean. It is exactly 0 for equal values.
fn sum_of_squares(values: &[f64]) -> f64 {
    let offsets = values.iter().map(|value| value - values[0]);
    let mean = offsets.clone().sum::<f64>() / values.len() as f64;
    offsets.map(|offset| (offset - mean).powi(2)).sum()
}

/// Fails if a model's probabilities were rounded so far that its calibration would be that of the rounding.
///
/// `scores` has one value for each line.
pub fn check_rounding(
    scores: &TracedColumn,
    model: &Model,
    counts: &Counts,
    expansion: &Expansion,
) -> Result<()> {
    let Some(decimals) = counts.rounded else {
        return Ok(());
    };
    if !model.is_probability() || counts.digits.is_some() {
        return Ok(());
    }
    let mut rows = 0.0;
    let mut expected = 0.0;
    let mut is_certain_and_wrong = false;
    for (row, &line) in expansion.lines.iter().enumerate() {
        let score = scores.column.numbers()[line as usize];
        let ruled_out = match expansion.status[row] {
            _ if score.is_nan() => continue,
            Status::Positive => 0.0,
            Status::Negative => 1.0,
            _ => continue,
        };
        is_certain_and_wrong |= score == ruled_out;
        rows += expansion.repeats[row] as f64;
        expected += expansion.repeats[row] as f64 * score;
    }
    let most_moved = rows * libm::exp10(-f64::from(decimals)) / 2.0;
    if !is_certain_and_wrong && most_moved <= MOST_ROUNDING * expected.min(rows - expected) {
        return Ok(());
    }
    let observation = format!(
        "with `rounded: {decimals}`, the probabilities of \"{}\" are too coarse to judge their calibration",
        model.name()
    );
    let remedy = "count again with `liftreport sql`, which keeps their significant digits, \
                  or remove `probability` from the model";
    Err(scores.trace.fault(observation, remedy))
}
