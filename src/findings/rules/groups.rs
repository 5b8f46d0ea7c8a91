//! Findings on segments and periods.

use super::log::{Level, Log};
use crate::measure::auc_groups::pooling_p;
use crate::measure::significance::bonferroni;
use crate::results::{Code, Evaluation, Evidence, Group, GroupKind, Grouping, Standing};

/// A group's AUC must fall short of the others' by this much to act on.
const LEAST_SHORTFALL: f64 = 0.05;
/// How far from 1 a group's observed over expected must be. Models are rarely closer than this in every group.
const LEAST_LEVEL_GAP: f64 = 0.1;
/// Pooling matters when groups keep less than this share of the pooled Gini.
const POOLED_GINI_KEPT: f64 = 2.0 / 3.0;

pub fn raise(log: &mut Log, index: usize, evaluation: &Evaluation) {
    raise_levels(log, index, evaluation);
    if !evaluation.orders_responses() {
        return;
    }
    let weak_latest = weak_latest_period(log, evaluation);
    if let Some(group) = weak_latest {
        log.warn(
            Code::WeakGroup,
            Evidence::Group {
                evaluation: index,
                group,
            },
        );
    }
    let has_weak_end = evaluation
        .recent
        .as_ref()
        .is_some_and(|recent| falls_short(recent, 1, level_of_latest(log)));
    if weak_latest.is_none() && has_weak_end {
        log.warn(Code::WeakGroup, Evidence::Recent(index));
    }
    let level = log.level(|other| other.groupings.len());
    for (item, grouping) in evaluation.groupings.iter().enumerate() {
        if grouping.role == GroupKind::Fold {
            continue;
        }
        let here = Evidence::Grouping {
            evaluation: index,
            grouping: item,
        };
        if mostly_tells_groups_apart(evaluation, grouping, level) {
            log.warn(Code::PooledAuc, here);
        }
        let is_told = grouping
            .weak
            .iter()
            .all(|&group| Some(group) == weak_latest);
        if !is_told && has_weak_group(evaluation, grouping, level) {
            log.note(Code::WeakGroup, here);
        }
    }
}

/// The groups whose predicted rate is off. Where the whole sample's is, only those that differ from it too.
fn raise_levels(log: &mut Log, index: usize, evaluation: &Evaluation) {
    let level = log.level(|other| {
        other
            .groups
            .iter()
            .filter(|group| group.level.is_some())
            .count()
    });
    let whole_is_off = log.has_warned(Code::Miscalibration, &evaluation.model, &evaluation.sample);
    let is_in_focus = log.results.focus.contains(&index);
    let mut off = Vec::new();
    for (group, figures) in evaluation.groups.iter().enumerate() {
        let Some(own) = figures.level else { continue };
        // The report has a table of segments only for the samples in focus.
        let is_shown = is_in_focus || figures.role == GroupKind::Period;
        let matters = own
            .observed_expected
            .value
            .is_some_and(|ratio| (ratio - 1.0).abs() >= LEAST_LEVEL_GAP);
        let is_own = !whole_is_off || level.is_passed(own.p_beside_whole);
        if is_shown && matters && is_own && level.is_passed(own.p) {
            off.push((group, own.p));
        }
    }
    off.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    for (group, _) in off {
        log.warn(
            Code::GroupMiscalibration,
            Evidence::Group {
                evaluation: index,
                group,
            },
        );
    }
}

/// The latest period was not picked for looking bad, so its test needs no allowance for the number of periods.
fn weak_latest_period(log: &Log, evaluation: &Evaluation) -> Option<usize> {
    let group = evaluation.latest_period?;
    falls_short(&evaluation.groups[group], 1, level_of_latest(log)).then_some(group)
}

fn level_of_latest(log: &Log) -> Level {
    log.level(|other| {
        usize::from(other.latest_period.is_some()) + usize::from(other.recent.is_some())
    })
}

/// Whether `group`, as one of so many `tested`, ranks worse than the others by enough to act on.
fn falls_short(group: &Group, tested: usize, level: Level) -> bool {
    let Some((area, shortfall)) = group.auc.value.zip(group.shortfall) else {
        return false;
    };
    area <= shortfall.others - LEAST_SHORTFALL && level.is_passed(bonferroni(shortfall.p, tested))
}

fn mostly_tells_groups_apart(evaluation: &Evaluation, grouping: &Grouping, level: Level) -> bool {
    let Some((pooled, within)) = evaluation.gini.zip(grouping.within.gini().value) else {
        return false;
    };
    evaluation.standing == Standing::AboveChance
        && within < POOLED_GINI_KEPT * pooled
        && level.is_passed(pooling_p(evaluation.auc, grouping.within))
}

fn has_weak_group(evaluation: &Evaluation, grouping: &Grouping, level: Level) -> bool {
    let is_tested = |group: &&Group| {
        group.by == grouping.by && group.role == grouping.role && group.shortfall.is_some()
    };
    let tested = evaluation.groups.iter().filter(is_tested).count();
    grouping
        .weak
        .iter()
        .any(|&group| falls_short(&evaluation.groups[group], tested, level))
}
