//! Findings on how one model ranks one sample.

use super::log::Log;
use crate::results::{Code, Evaluation, Evidence, FEW, Standing};

/// Few honest models pass this; most that do have seen the outcome.
const NEAR_PERFECT_AUC: f64 = 0.99;
/// Ties are heavy if their order can move the AUC by this much, either way.
const HEAVY_TIE_MARGIN: f64 = 0.05;

pub fn raise(log: &mut Log, index: usize, evaluation: &Evaluation) {
    let here = Evidence::Evaluation(index);
    match evaluation.standing {
        Standing::OneClass => return log.warn(Code::OneClass, here),
        Standing::Constant => log.warn(Code::ConstantScore, here),
        Standing::Reversed if evaluation.uplift.is_none() => log.warn(Code::Reversed, here),
        _ => {}
    }
    if evaluation.judged
        && evaluation
            .auc
            .value
            .is_some_and(|area| area >= NEAR_PERFECT_AUC)
    {
        log.warn(Code::NearPerfect, here);
    }
    if evaluation.positives < FEW {
        log.warn(Code::FewPositives, here);
    } else if evaluation.negatives < FEW {
        log.warn(Code::FewNegatives, here);
    }
    if evaluation.has_grades_off_score() {
        log.warn(Code::GradesOffScore, here);
    }
    let break_p = evaluation.rank_break.map(|rank_break| rank_break.p);
    if evaluation.orders_responses() && log.level(|_| 1).is_passed(break_p) {
        log.warn(Code::RankBreak, here);
    }
    // Nobody needs telling that a decile holds equal scores.
    if has_heavy_ties(evaluation) && evaluation.steps.is_none() {
        log.note(Code::HeavyTies, here);
    }
}

/// Grades are meant to tie, and a constant score has a finding of its own.
fn has_heavy_ties(evaluation: &Evaluation) -> bool {
    evaluation.standing != Standing::Constant
        && evaluation.grades.is_empty()
        && evaluation
            .auc
            .tie_margin
            .is_some_and(|margin| margin >= HEAVY_TIE_MARGIN)
}
