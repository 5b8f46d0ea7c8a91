//! Segments, periods and folds.

use rayon::prelude::*;

use super::scope::Scope;
use crate::dataset::Categories;
use crate::measure::auc_groups::{self, GroupArea};
use crate::measure::folds::{self, Folds};
use crate::measure::interval::{self, Estimate};
use crate::measure::psi::{Baseline, Shift};
use crate::measure::significance::{enough_of_each_class, is_significant};
use crate::measure::{auc, calibration, depth, ks};
use crate::ranking::{Ranking, Weighing};
use crate::results::{Group, GroupKind, Grouping, Weakest};

#[derive(Default)]
pub struct Grouped {
    pub groups: Vec<Group>,
    pub groupings: Vec<Grouping>,
    pub folds: Option<Folds>,
}

/// A column that divides the rows.
#[derive(Clone, Copy)]
struct Divider<'a> {
    kind: GroupKind,
    by: &'a str,
    column: &'a Categories,
}

/// The rows of one group.
struct Part<'a> {
    name: &'a str,
    /// Those that are measured: with an outcome and, in a trial, treated.
    ranking: Ranking,
    /// All that have a score, for a period in which those may be more.
    population: Option<Ranking>,
}

impl Part<'_> {
    fn population(&self) -> &Ranking {
        self.population.as_ref().unwrap_or(&self.ranking)
    }
}

pub fn all(scope: &Scope) -> Grouped {
    let mut grouped = Grouped::default();
    for divider in dividers(scope) {
        let parts = parts(scope, divider);
        let groups = groups(scope, divider, &parts);
        grouped.groupings.push(grouping(
            scope,
            divider,
            &parts,
            &groups,
            grouped.groups.len(),
        ));
        grouped.groups.extend(groups);
        if divider.kind == GroupKind::Fold {
            let named = parts.iter().filter(|part| !part.name.is_empty());
            grouped.folds = folds::folds(named.map(|part| &part.ranking));
        }
    }
    grouped
}

/// Without outcomes, only periods have anything to show.
fn dividers<'a>(scope: &Scope<'a>) -> Vec<Divider<'a>> {
    let spec = scope.settings.spec;
    let table = scope.table;
    let divider =
        |kind| move |(by, column): (&'a String, &'a Categories)| Divider { kind, by, column };
    let segments = spec
        .segments
        .iter()
        .zip(&table.segments)
        .map(divider(GroupKind::Segment));
    let period = spec
        .period
        .iter()
        .zip(&table.period)
        .map(divider(GroupKind::Period));
    let fold = spec
        .fold
        .iter()
        .zip(&table.fold)
        .map(divider(GroupKind::Fold));
    if table.labelled {
        segments.chain(period).chain(fold).collect()
    } else {
        period.collect()
    }
}

/// The groups that have rows.
fn parts<'a>(scope: &Scope, divider: Divider<'a>) -> Vec<Part<'a>> {
    let column = divider.column;
    let split = |ranking: &Ranking, weighing: &Weighing| {
        ranking.split(column.names.len(), weighing, |row| Some(column.codes[row]))
    };
    let ranked = scope.ranked;
    let populations = match (&ranked.scored, &ranked.trial) {
        _ if divider.kind != GroupKind::Period => Vec::new(),
        (Some(scored), _) => split(&scored.ranking, &scored.weighing(scope.weighing)),
        (None, Some(trial)) => split(&trial.both_arms, scope.weighing),
        (None, None) => Vec::new(),
    };
    let mut populations = populations.into_iter();
    let rankings = split(&ranked.ranking, scope.weighing);
    let parts = column
        .names
        .iter()
        .zip(rankings)
        .map(|(name, ranking)| Part {
            name,
            ranking,
            population: populations.next(),
        });
    parts.filter(|part| !part.population().is_empty()).collect()
}

fn groups(scope: &Scope, divider: Divider, parts: &[Part]) -> Vec<Group> {
    let shifts = match divider.kind {
        GroupKind::Period => period_shifts(scope, parts),
        GroupKind::Segment | GroupKind::Fold => vec![Shift::default(); parts.len()],
    };
    parts
        .par_iter()
        .zip(shifts)
        .map(|(part, shift)| group(scope, divider, part, &shift))
        .collect()
}

/// Each period against the reference sample or, within that sample, against its first full period.
fn period_shifts(scope: &Scope, periods: &[Part]) -> Vec<Shift> {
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

fn group(
    scope: &Scope,
    divider: Divider,
    Part { name, ranking, .. }: &Part,
    shift: &Shift,
) -> Group {
    let settings = scope.settings;
    let rows = ranking.total();
    let auc = auc::auc(ranking, settings.z);
    let rate = if scope.table.labelled {
        interval::rate(rows, &scope.ranked.ranking, settings.z)
    } else {
        Estimate::default()
    };
    Group {
        by: divider.by.to_owned(),
        role: divider.kind,
        group: (*name).to_owned(),
        rows: rows.all().count as u64,
        positives: rows.positives.count as u64,
        judged: enough_of_each_class(rows),
        rate,
        mean_score: scope
            .ranked
            .model
            .is_probability()
            .then(|| calibration::mean_score(ranking)),
        auc,
        gini: auc.gini(),
        ks: ks::ks(ranking).value,
        top_decile_lift: depth::lift_at(ranking, depth::TOP_DECILE, settings.spec.ties),
        psi: shift.psi,
        psi_critical: shift.critical,
        shifted: shift.is_beyond_chance(),
    }
}

/// `first` is the index that the first of `groups` has among all of the evaluation's.
fn grouping(
    scope: &Scope,
    divider: Divider,
    parts: &[Part],
    groups: &[Group],
    first: usize,
) -> Grouping {
    let settings = scope.settings;
    let area = |index: usize| GroupArea {
        auc: groups[index].auc,
        positives: parts[index].ranking.total().positives,
    };
    let areas: Vec<GroupArea> = (0..groups.len()).map(area).collect();
    let judged: Vec<usize> = (0..groups.len())
        .filter(|&index| groups[index].judged)
        .collect();
    let judged_areas: Vec<GroupArea> = judged.iter().map(|&index| areas[index]).collect();
    let weakest = auc_groups::weakest(&judged_areas).map(|shortfall| Weakest {
        group: first + judged[shortfall.group],
        others: shortfall.others,
        p: shortfall.p,
        clear: is_significant(shortfall.p, settings.confidence),
    });
    Grouping {
        by: divider.by.to_owned(),
        role: divider.kind,
        within: auc_groups::within(&areas, settings.z),
        weakest,
    }
}
