//! What periods have beyond other groups: a shift in scores, and a latest one.

use rayon::prelude::*;

use super::parts::Part;
use super::scope::Scope;
use crate::measure::psi::{Baseline, Shift};
use crate::measure::usual_size;
use crate::results::{FEW, Group};

/// With so many rows of each class, a collapse is seldom within chance. More would dilute it with earlier periods.
const AMPLE: u64 = 60;

/// Each period against the reference sample or, within that sample, against its first full period.
pub fn shifts(scope: &Scope, periods: &[Part]) -> Vec<Shift> {
    let against = |baseline: &Baseline| -> Vec<Shift> {
        periods
            .par_iter()
            .map(|period| baseline.shift(period.population(), scope.settings.confidence))
            .collect()
    };
    if let Some(reference) = scope.reference {
        return against(&reference.baseline);
    }
    let Some(first) = first_full(periods) else {
        return Vec::new();
    };
    let mut shifts = match scope.settings.baseline(periods[first].population()) {
        Ok(baseline) => against(&baseline),
        Err(_) => vec![Shift::default(); periods.len()],
    };
    shifts[first] = Shift::default();
    shifts
}

/// The first period with at least half the usual rows. A stub of a period would hide any drift in its own noise.
fn first_full(periods: &[Part]) -> Option<usize> {
    let size = |period: &Part| period.population().total().all().count as u64;
    let usual = usual_size(periods.iter().map(size));
    periods.iter().position(|period| 2 * size(period) >= usual)
}

/// The index of the latest period that can be judged. A lone period is no latest one.
pub fn latest(periods: &[Group]) -> Option<usize> {
    if periods.iter().filter(|period| period.rows > 0).count() < 2 {
        return None;
    }
    periods
        .iter()
        .rposition(|period| period.judged && period.is_dated_period())
}

/// The last periods that have outcomes, where it takes several to make rows enough for a verdict and half a usual period.
///
/// Thin days, or a stub of a month, would otherwise hide how the model does now. Empty if they are most of the sample.
pub fn last_stretch(periods: &[Group]) -> Vec<&Group> {
    let measured: Vec<&Group> = periods
        .iter()
        .filter(|period| period.rows > 0 && period.is_dated_period())
        .collect();
    let sizes = measured.iter().map(|period| period.rows);
    let usual = usual_size(sizes.clone());
    let half = sizes.sum::<u64>() / 2;
    let start_for = |least: u64| {
        let mut rows = 0;
        let mut positives = 0;
        let start = measured.iter().rposition(|period| {
            rows += period.rows;
            positives += period.positives;
            positives.min(rows - positives) >= least && 2 * rows >= usual
        });
        start.filter(|_| rows <= half)
    };
    match start_for(FEW) {
        Some(start) if start + 1 < measured.len() => {
            measured[start_for(AMPLE).unwrap_or(start)..].to_vec()
        }
        _ => Vec::new(),
    }
}
