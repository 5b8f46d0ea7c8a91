//! Whether a number is the probability of a class.
//!
//! A score goes with its model's inputs too, often more closely than with the outcome. But only the outcome occurs
//! as often as the score says.

use super::association::{filled, opposite};
use crate::init::column::Column;

const BINS: usize = 8;
/// With fewer rows, much fits by chance.
const FEWEST_ROWS: usize = 60;
/// Up to this misfit, the number is taken for the class's probability.
pub const FITS: f64 = 0.1;
/// Up to this, it may be that of a poorly calibrated model.
pub const MAY_FIT: f64 = 0.35;

/// The squared gap between promised and observed rates, less what chance explains, as a share of the promises' variance.
///
/// It is about 0 for a calibrated score, at least 1 for an unrelated class, and infinite where it cannot be told.
pub fn misfit(score: &Column, marks: &[Option<bool>]) -> f64 {
    let mut rows = probabilities(score, marks);
    if rows.len() < FEWEST_ROWS {
        return f64::INFINITY;
    }
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let overall = mean(&rows, |promised, _| promised);
    let mut gaps = 0.0;
    let mut spread = 0.0;
    for bin in bins(&rows) {
        let size = bin.len() as f64;
        let promised = mean(bin, |promised, _| promised);
        let observed = mean(bin, |_, observed| observed);
        gaps += size * (observed - promised).powi(2) - promised * (1.0 - promised);
        spread += size * (promised - overall).powi(2);
    }
    if spread > 0.0 {
        gaps / spread
    } else {
        f64::INFINITY
    }
}

/// The lesser misfit of the class and of all other rows, since a score may be the probability of either.
pub fn misfit_either_way(score: &Column, marks: &[Option<bool>]) -> f64 {
    misfit(score, marks).min(misfit(score, &opposite(marks)))
}

/// The mean squared error, which tells which of several probabilities is that of the class.
pub fn squared_error(score: &Column, marks: &[Option<bool>]) -> f64 {
    let rows = probabilities(score, marks);
    if rows.is_empty() {
        return f64::INFINITY;
    }
    mean(&rows, |promised, observed| (promised - observed).powi(2))
}

fn probabilities(score: &Column, marks: &[Option<bool>]) -> Vec<(f64, bool)> {
    let Some(certainty) = score.certainty() else {
        return Vec::new();
    };
    let rows = filled(&score.numbers, marks);
    rows.map(|(number, is_marked)| (number / certainty, is_marked))
        .collect()
}

/// Equal scores stay together, as the file may be sorted by outcome.
fn bins(mut sorted: &[(f64, bool)]) -> Vec<&[(f64, bool)]> {
    let size = sorted.len().div_ceil(BINS);
    let mut bins = Vec::new();
    while !sorted.is_empty() {
        let edge = sorted[size.min(sorted.len()) - 1].0;
        let (bin, rest) = sorted.split_at(sorted.partition_point(|row| row.0 <= edge));
        bins.push(bin);
        sorted = rest;
    }
    bins
}

fn mean(rows: &[(f64, bool)], term: impl Fn(f64, f64) -> f64) -> f64 {
    let terms = rows
        .iter()
        .map(|&(promised, is_marked)| term(promised, f64::from(is_marked)));
    terms.sum::<f64>() / rows.len() as f64
}
