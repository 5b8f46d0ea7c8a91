//! What periods have beyond other groups: a shift in scores, and a latest one.

use rayon::prelude::*;

use super::parts::Part;
use super::scope::Scope;
use crate::measure::psi::{Baseline, Shift};
use crate::results::Group;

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
    let mut sizes: Vec<u64> = periods.iter().map(size).collect();
    sizes.sort_unstable();
    let usual = *sizes.get(sizes.len() / 2)?;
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
