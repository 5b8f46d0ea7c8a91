//! How the advice moves if the value of a response or the cost of a contact is off.

use serde::Serialize;

use super::advice::{self, Advised};
use super::ledger::{Factors, Ledger, Mailing};
use super::returns::Returns;
use crate::ranking::Edge;

/// What value and cost are multiplied by to see how the advice moves.
pub const CASES: [Factors; 4] = [
    Factors {
        value: 0.75,
        cost: 1.0,
    },
    Factors {
        value: 1.25,
        cost: 1.0,
    },
    Factors {
        value: 1.0,
        cost: 0.75,
    },
    Factors {
        value: 1.0,
        cost: 1.25,
    },
];

#[derive(Debug, Clone, Copy, Serialize)]
pub struct WhatIf {
    pub value_factor: f64,
    pub cost_factor: f64,
    pub best: Mailing,
    /// What would be advised then.
    pub advice: Option<Advised>,
    /// What the advised depth would earn then, cut short if the budget no longer pays for it.
    pub advised_profit: f64,
}

impl WhatIf {
    /// `varied` has the `factors` applied and peaks at `peak`. `advised` is the advice on the terms as given.
    pub(super) fn of<R: Returns>(
        factors: Factors,
        varied: &Ledger<R>,
        peak: Edge,
        advised: Option<Advised>,
        bin_edges: &[Edge],
        z: f64,
    ) -> Self {
        let unchanged = advised.and_then(|advised| carried_over(varied, advised));
        let fresh = advice::advise(varied, peak, bin_edges, z);
        let profit = |advice: Option<Advised>| advice.map_or(0.0, |advice| advice.profit);
        // One depth has one estimate, and a change that gains nothing is not advised.
        let is_same = fresh.zip(unchanged).is_some_and(is_same_depth);
        let stays = is_same || profit(unchanged) > profit(fresh);
        let advice = if stays { unchanged } else { fresh };
        Self {
            value_factor: factors.value,
            cost_factor: factors.cost,
            best: varied.mailing(peak).unwrap_or_default(),
            advice: advice.filter(|advice| advice.profit > 0.0),
            advised_profit: profit(unchanged),
        }
    }
}

/// Whether a reader could take one for the other, as depths are shown in whole percents or with two digits.
fn is_same_depth((one, other): (Advised, Advised)) -> bool {
    const ONE_PERCENT: f64 = 0.01;
    const SECOND_DIGIT: f64 = 0.1;
    (one.share - other.share).abs() < ONE_PERCENT.min(SECOND_DIGIT * other.share)
}

/// The advised mailing on other terms, cut short where the budget ends.
fn carried_over<R: Returns>(varied: &Ledger<R>, advised: Advised) -> Option<Advised> {
    let deepest = varied.deepest();
    let reached = if varied.rows(advised.edge) > varied.rows(deepest) {
        deepest
    } else {
        advised.edge
    };
    Advised::at(varied, reached, advised.kept())
}
