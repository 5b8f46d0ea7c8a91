//! From p-values to verdicts, with allowance for the number of tests.

use serde::Serialize;

use super::distributions::upper_tail;
use super::interval::Estimate;
use crate::ranking::Selection;

/// With fewer rows than this in a class, a figure that needs outcomes is not judged.
pub const FEW: u64 = 20;

/// A selection with fewer positives than this may well not recur.
pub const HANDFUL: f64 = 10.0;

/// Whether both classes have rows enough for a verdict.
pub fn enough_of_each_class(rows: Selection) -> bool {
    rows.positives.count.min(rows.negatives.count) >= FEW as f64
}

/// Whether a test shows something at the `confidence` level. No test shows nothing.
pub fn is_significant(p: impl Into<Option<f64>>, confidence: f64) -> bool {
    p.into().is_some_and(|p| p < 1.0 - confidence)
}

/// How the first of two things stands against the second.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Better,
    Worse,
    #[default]
    Unclear,
}

impl Verdict {
    /// The verdict on a `difference`, first less second, whose test gave `p`.
    pub fn of(difference: Option<f64>, p: Option<f64>, confidence: f64) -> Self {
        if !is_significant(p, confidence) {
            Self::Unclear
        } else if difference.is_some_and(|difference| difference > 0.0) {
            Self::Better
        } else {
            Self::Worse
        }
    }

    /// How the second stands against the first.
    pub fn reversed(self) -> Self {
        match self {
            Self::Better => Self::Worse,
            Self::Worse => Self::Better,
            Self::Unclear => Self::Unclear,
        }
    }
}

/// Where a whole interval lies against a yardstick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Above,
    Below,
    /// The interval holds the yardstick, or there is none.
    #[default]
    Unclear,
}

impl Side {
    pub fn of(estimate: Estimate, yardstick: f64) -> Self {
        if estimate.low.is_some_and(|low| low > yardstick) {
            Self::Above
        } else if estimate.high.is_some_and(|high| high < yardstick) {
            Self::Below
        } else {
            Self::Unclear
        }
    }
}

/// The chance of a figure as far from `yardstick` as this one, on its side, read from its interval at `z`.
///
/// A figure with no interval does not vary, so chance explains nothing of it.
pub fn p_against(estimate: Estimate, yardstick: f64, z: f64) -> Option<f64> {
    let value = estimate.value?;
    let nearer_end = if value < yardstick {
        estimate.high
    } else {
        estimate.low
    };
    let error = (nearer_end.unwrap_or(value) - value).abs() / z;
    let distance = (value - yardstick).abs();
    Some(if error > 0.0 {
        upper_tail(distance / error)
    } else {
        0.0
    })
}

/// A two-sided p, for the side on which the figure fell.
pub fn one_sided(p: f64) -> f64 {
    p / 2.0
}

/// Bonferroni's adjustment of the least of several p-values.
pub fn bonferroni(p: f64, tests: usize) -> f64 {
    (p * tests as f64).min(1.0)
}

/// Holm's adjustment of p-values that were computed together (Holm 1979). A missing one is not a test.
pub fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut rising: Vec<(usize, f64)> = p_values
        .iter()
        .enumerate()
        .filter_map(|(index, p)| p.map(|p| (index, p)))
        .collect();
    rising.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    let mut adjusted = vec![None; p_values.len()];
    let mut floor = 0.0f64;
    for (rank, &(index, p)) in rising.iter().enumerate() {
        floor = floor.max(bonferroni(p, rising.len() - rank));
        adjusted[index] = Some(floor);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holm_is_that_of_statsmodels() {
        let adjusted = holm(&[Some(0.01), Some(0.04), None, Some(0.03), Some(0.5)]);
        assert_eq!(
            adjusted,
            [Some(0.04), Some(0.09), None, Some(0.09), Some(0.5)]
        );
    }
}
