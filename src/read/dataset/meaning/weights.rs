//! Weights and amounts: what each row counts for.

use crate::dataset::{Categories, Status};
use crate::diagnostic::Result;
use crate::read::dataset::traced::{Trace, TracedColumn};
use crate::spec::limits::{LARGEST_WEIGHT, SMALLEST_TOP_WEIGHT};

/// Each row's weight. A weight of 0 leaves its row out.
pub fn weights(
    TracedColumn { column, trace }: TracedColumn,
    status: &mut [Status],
    samples: Option<&Categories>,
) -> Result<Vec<f64>> {
    let mut values = column.into_numbers();
    // A row with no outcome counts only among the scores, so its weight is no reason to refuse a file.
    let mut unchecked = Vec::new();
    for (row, (value, status)) in values.iter_mut().zip(status).enumerate() {
        if !status.is_class() {
            unchecked.push((row, std::mem::take(value)));
        } else if *value == 0.0 {
            *status = Status::ZeroWeight;
        }
    }
    let remedy = "give each row a weight above 0, or 0 to leave it out";
    trace.refuse(blank_or_negative(&values), "is not a weight", remedy)?;
    check_magnitude(&values, samples, &trace)?;
    for (row, weight) in unchecked {
        if (SMALLEST_TOP_WEIGHT..=LARGEST_WEIGHT).contains(&weight) {
            values[row] = weight;
        }
    }
    Ok(values)
}

/// Each positive row's amount, and 0 for all others.
pub fn amounts(
    TracedColumn { column, trace }: TracedColumn,
    status: &[Status],
    samples: Option<&Categories>,
) -> Result<Amounts> {
    let mut values = column.into_numbers();
    let mut blanks = Vec::new();
    for (row, (value, &status)) in values.iter_mut().zip(status).enumerate() {
        if status == Status::Positive && value.is_nan() {
            blanks.push(row);
        }
        if status != Status::Positive || value.is_nan() {
            *value = 0.0;
        }
    }
    let flaw = "is not what a positive row can be worth";
    let positives = status
        .iter()
        .filter(|&&status| status == Status::Positive)
        .count();
    if 2 * blanks.len() > positives {
        let remedy = "most positive rows have no amount: check the column, or give each response one `value`";
        return Err(trace.fault_in_rows(blanks, flaw, remedy));
    }
    let remedy = "give each positive row an amount of 0 or more; in a joined list of orders and refunds, add `repeats: sum`";
    trace.refuse(blank_or_negative(&values), flaw, remedy)?;
    check_magnitude(&values, samples, &trace)?;
    Ok(Amounts {
        values,
        blanks: blanks.len() as u64,
    })
}

pub struct Amounts {
    pub values: Vec<f64>,
    /// The positive rows whose amount is blank, and counts as 0.
    pub blanks: u64,
}

fn blank_or_negative(values: &[f64]) -> impl Iterator<Item = usize> {
    (0..values.len()).filter(|&row| values[row].is_nan() || values[row] < 0.0)
}

/// Fails if a value is too large, or if all of a sample's values are too small. Each sample is summed on its own.
fn check_magnitude(values: &[f64], samples: Option<&Categories>, trace: &Trace) -> Result<()> {
    let too_large = (0..values.len()).filter(|&row| values[row] > LARGEST_WEIGHT);
    let flaw = format!("is past the limit of {LARGEST_WEIGHT:e}");
    let remedy = "correct the value, or rescale the column to smaller numbers";
    trace.refuse(too_large, &flaw, remedy)?;

    let too_small = largest_of_each_sample(values, samples)
        .into_iter()
        .filter(|largest| largest.value > 0.0 && largest.value < SMALLEST_TOP_WEIGHT)
        .map(|largest| largest.row);
    let flaw =
        format!("is the largest in its sample, and under the limit of {SMALLEST_TOP_WEIGHT:e}");
    trace.refuse(too_small, &flaw, "rescale the column to larger numbers")
}

#[derive(Clone, Copy, Default)]
struct LargestValue {
    value: f64,
    row: usize,
}

fn largest_of_each_sample(values: &[f64], samples: Option<&Categories>) -> Vec<LargestValue> {
    let sample_count = samples.map_or(1, |samples| samples.names.len());
    let mut by_sample = vec![LargestValue::default(); sample_count];
    for (row, &value) in values.iter().enumerate() {
        let sample = samples.map_or(0, |samples| usize::from(samples.codes[row]));
        if value > by_sample[sample].value {
            by_sample[sample] = LargestValue { value, row };
        }
    }
    // The blank name comes last, and its rows belong to no sample.
    if samples.is_some_and(|samples| samples.names.last().is_some_and(String::is_empty)) {
        by_sample.pop();
    }
    by_sample
}
