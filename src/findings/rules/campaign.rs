//! Findings on what a campaign's figures rest on: outcomes for a part of the list only, or one amount.

use super::log::{Log, warning_if};
use crate::results::{Code, Evaluation, Evidence};

pub fn raise(log: &mut Log, index: usize, evaluation: &Evaluation) {
    let here = Evidence::Evaluation(index);
    if let Some(selective) = &evaluation.selective {
        // Blanks are left out of the other figures, but outcomes that were made up count in all of them.
        let serious = log.results.spec.campaign.is_some() || selective.empty_tail.is_some();
        log.raise(Code::SelectiveOutcomes, warning_if(serious), here);
    }
    let profit = evaluation.profit.as_ref();
    if profit.is_some_and(|profit| profit.dominant_amount.is_some()) {
        log.warn(Code::DominantAmount, here);
    }
}
