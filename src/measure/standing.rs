//! Whether a ranking does better than a random order.
//!
//! DeLong's interval is too narrow in a handful of rows and absent at perfect separation. There the test of Mann and
//! Whitney (1947) decides.

use serde::Serialize;

use super::auc::{Auc, RANDOM};
use super::significance::{FEW, Side};
use crate::ranking::Ranking;

/// What the data shows of a ranking, against a random order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    AboveChance,
    Unclear,
    Reversed,
    Constant,
    #[default]
    OneClass,
}

pub fn standing(ranking: &Ranking, auc: Auc, z: f64) -> Standing {
    let Some(area) = auc.value else {
        return Standing::OneClass;
    };
    if ranking.cuts().nth(1).is_none() {
        return Standing::Constant;
    }
    let positives = ranking.total().positives.effective();
    let negatives = ranking.total().negatives.effective();
    let variance_by_chance = (positives + negatives + 1.0) / (12.0 * positives * negatives);
    let by_ranks = (area - RANDOM) / variance_by_chance.sqrt();
    let has_interval = auc.low.is_some();
    let enough = positives.min(negatives) >= FEW as f64;
    match Side::of(auc.estimate(), RANDOM) {
        Side::Above if enough || by_ranks > z => Standing::AboveChance,
        Side::Below => Standing::Reversed,
        Side::Unclear if !has_interval && by_ranks > z => Standing::AboveChance,
        Side::Unclear if !has_interval && by_ranks < -z => Standing::Reversed,
        _ => Standing::Unclear,
    }
}
