//! Findings on segments and periods.

use super::log::{Level, Log};
use crate::measure::auc_groups::pooling_p;
use crate::results::{Code, Evaluation, Evidence, GroupKind, Grouping, Standing};

/// A group's AUC must fall short of the others' by this much to act on.
const LEAST_SHORTFALL: f64 = 0.05;
/// Pooling matters when groups keep less than this share of the pooled Gini.
const POOLED_GINI_KEPT: f64 = 2.0 / 3.0;

pub fn raise(log: &mut Log, index: usize, evaluation: &Evaluation) {
    if !evaluation.orders_responses() {
        return;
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
        if has_weak_group(evaluation, grouping, level) {
            log.note(Code::WeakGroup, here);
        }
    }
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
    let Some(weakest) = grouping.weakest else {
        return false;
    };
    let area = evaluation.groups[weakest.group].auc.value;
    level.is_passed(weakest.p) && area.is_some_and(|area| area <= weakest.others - LEAST_SHORTFALL)
}
