//! Profit by depth: (value x responses - cost x contacts) x population / rows - fixed cost.
//!
//! The best depth is the shallowest maximum within the budget. Contacting nobody earns 0.

mod ledger;
mod returns;
mod search;

use serde::Serialize;

pub use ledger::{BinProfit, Mailing};
use ledger::{Factors, Ledger};
pub use returns::{Caused, Observed, Returns};
use search::Peak;

use super::arithmetic::{drawn, ratio};
use super::curve;
use super::interval::Estimate;
use super::significance::HANDFUL;
use crate::ranking::Edge;
use crate::spec::{Campaign, Ties};

/// A depth earns about as much as the best if it earns this share of it.
const ABOUT_AS_MUCH: f64 = 0.95;
/// Between two such depths, the noise of the curve may take it down to this share.
const DEEPEST_DIP: f64 = 0.9;
/// What value and cost are multiplied by to see how the advice moves.
const WHAT_IF: [Factors; 4] = [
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
/// Profits that differ by less than this share are the same.
const ROUNDING: f64 = 1e-9;

#[derive(Debug, Clone, Serialize)]
pub struct Profit {
    pub population: f64,
    pub best: Mailing,
    /// The interval of the best mailing's expected profit. Its lower end allows for the depth being chosen on these rows.
    pub best_low: Option<f64>,
    pub best_high: Option<f64>,
    /// The positives of the sample that the best mailing selects, whatever their weights.
    pub sample_positives: f64,
    /// Whether they are too few for the result to be likely to recur.
    pub few: bool,
    /// The depths around the best that earn about as much.
    pub plateau_from: Option<f64>,
    pub plateau_to: Option<f64>,
    /// The profit of contacting everyone, whatever the budget.
    pub everyone: f64,
    /// The deepest share that the budget pays for, if that is not everyone.
    pub budget_share: Option<f64>,
    /// Whether a larger budget would earn more.
    pub held_back_by_budget: bool,
    /// The response rate at which a contact pays for itself.
    pub break_even_rate: Option<f64>,
    /// The depth past which the campaign as a whole loses money; None if it never or always does.
    pub break_even_share: Option<f64>,
    pub what_if: Vec<WhatIf>,
    pub bins: Vec<BinProfit>,
    pub curve: ProfitCurve,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct WhatIf {
    pub value_factor: f64,
    pub cost_factor: f64,
    pub best: Mailing,
    /// What the advised depth would earn then, cut short if the budget no longer pays for it.
    pub advised_profit: f64,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct ProfitCurve {
    pub share: Vec<f64>,
    pub profit: Vec<f64>,
    pub roi: Vec<Option<f64>>,
}

/// None where the returns of contacting everyone cannot be estimated.
pub fn profit<R: Returns>(
    returns: &R,
    campaign: &Campaign,
    bin_edges: &[Edge],
    ties: Ties,
    z: f64,
) -> Option<Profit> {
    let ranking = returns.ranking();
    let rows = ranking.total().all().weight;
    let end = Edge::from(ranking.end());
    let ledger = Ledger::new(returns, campaign, ties);
    let everyone = ledger.mailing(end)?.profit;
    let deepest = ledger.budget_edge();

    let varied = WHAT_IF.map(|factors| ledger.varied(factors));
    let mut peak = Peak::down_to(deepest, &ledger);
    let mut without_budget = Peak::down_to(end, &ledger);
    let mut peaks_if = varied
        .each_ref()
        .map(|ledger| Peak::down_to(ledger.budget_edge(), ledger));
    let mut peaks = vec![&mut peak, &mut without_budget];
    peaks.extend(&mut peaks_if);
    let break_even_share = search::climb(returns, &ledger, &mut peaks);
    let best_edge = peak.edge;
    let best = ledger.mailing(best_edge)?;
    let what_if = (0..WHAT_IF.len()).map(|case| WhatIf {
        value_factor: WHAT_IF[case].value,
        cost_factor: WHAT_IF[case].cost,
        best: varied[case]
            .mailing(peaks_if[case].edge)
            .unwrap_or_default(),
        advised_profit: varied[case].profit_within_budget(best_edge),
    });

    let variance = (best.contacts > 0.0)
        .then(|| returns.variance(best_edge) * (ledger.value * ledger.scale).powi(2));
    let interval = Estimate::normal(best.profit, variance, z);
    let optimism = if best_edge == deepest {
        0.0
    } else {
        ledger.optimism(best_edge)
    };
    let budget_share = (deepest != end).then(|| ranking.select(deepest).all().weight / rows);
    let points: Vec<Mailing> = curve::grid(ranking, [best_edge, deepest])
        .into_iter()
        .filter_map(|edge| ledger.mailing(edge))
        .collect();
    let plateau = plateau(&points, best, budget_share.unwrap_or(f64::INFINITY));
    let sample_positives = ranking.select(best_edge).positives.count;
    Some(Profit {
        population: campaign.population.unwrap_or(rows),
        best,
        sample_positives,
        few: sample_positives < HANDFUL,
        best_low: interval.low.map(|low| low - optimism),
        best_high: interval.high,
        plateau_from: plateau.first().copied(),
        plateau_to: plateau.last().copied(),
        everyone,
        budget_share,
        held_back_by_budget: ledger.mailing(without_budget.edge)?.profit
            > best.profit * (1.0 + ROUNDING),
        break_even_rate: ratio(campaign.cost, ledger.value * returns.mean_worth()),
        break_even_share,
        what_if: what_if.collect(),
        bins: bin_edges
            .windows(2)
            .map(|pair| ledger.bin(pair[0], pair[1]))
            .collect(),
        curve: ProfitCurve {
            share: points.iter().map(|point| drawn(point.share)).collect(),
            profit: points.iter().map(|point| drawn(point.profit)).collect(),
            roi: points.iter().map(|point| point.roi.map(drawn)).collect(),
        },
    })
}

/// The shares around the best, down to `deepest`, that earn about as much.
fn plateau(points: &[Mailing], best: Mailing, deepest: f64) -> Vec<f64> {
    if best.profit <= 0.0 {
        return Vec::new();
    }
    let is_near =
        |point: &Mailing| point.profit >= DEEPEST_DIP * best.profit && point.share <= deepest;
    let mut runs = points.chunk_by(|a, b| is_near(a) == is_near(b));
    let around_best = runs
        .find(|run| run.iter().any(|point| point.share == best.share))
        .unwrap_or_default();
    around_best
        .iter()
        .filter(|point| point.profit >= ABOUT_AS_MUCH * best.profit)
        .map(|point| point.share)
        .collect()
}
