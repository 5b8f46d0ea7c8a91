//! What periods have beyond other groups: a shift in scores, and a latest one.

use rayon::prelude::*;

use super::parts::Part;
use super::scope::Scope;
use crate::measure::auc_groups::GroupArea;
use crate::measure::interval::Estimate;
use crate::measure::psi::{Baseline, Shift};
use crate::measure::{depth, ks};
use crate::results::{Group, LatestPeriod};
use crate::spec::Ties;

/// Each period against the reference sample or, within that sample, against its first full period.
pub fn shifts(scope: &Scope, periods: &[Part]) -> Vec<Shift> {
    let against = |baseline: &Baseline| -> Vec<Shift> {
        periods
            .par_iter()
            .map(|period| baseline.shift(period.population(), scope.settings.confidence))
            .collect()
    };
    if let Some(baseline) = scope.baseline {
        return against(baseline);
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

/// `first` is the index that the first of `groups` has among all of the evaluation's. A lone period is no latest one.
pub fn latest(
    scope: &Scope,
    periods: &[Part],
    groups: &[Group],
    first: usize,
) -> Option<LatestPeriod> {
    let measured = groups.iter().filter(|group| group.rows > 0);
    if measured.count() < 2 {
        return None;
    }
    let index = groups
        .iter()
        .rposition(|group| group.judged && group.is_dated_period())?;
    let ranking = &periods[index].ranking;
    let settings = scope.settings;
    let area = GroupArea {
        auc: groups[index].auc,
        positives: ranking.total().positives,
    };
    let auc = match area.auc.variance {
        Some(_) => area.auc.estimate(),
        None => Estimate::normal(area.auc.value?, Some(area.variance()), settings.z),
    };
    let depths = settings
        .spec
        .depths
        .iter()
        .map(|depth| depth::at(ranking, depth.0, Ties::Share, settings.z));
    Some(LatestPeriod {
        group: first + index,
        auc,
        ks: ks::estimate(ranking, settings.z),
        depths: depths.collect(),
    })
}
