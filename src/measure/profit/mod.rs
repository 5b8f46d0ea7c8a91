//! Profit by depth: (value x responses - cost x contacts) x population / rows - fixed cost.
//!
//! The best depth is the shallowest maximum within the budget. Contacting nobody earns 0.

mod ledger;
mod returns;

use serde::Serialize;

use ledger::Ledger;
pub use returns::{Caused, Observed, Returns};

use super::curve::{self, DRAWN_DIGITS};
use super::cutoffs::Rule;
use super::interval::Estimate;
use super::{ratio, significant};
use crate::ranking::Edge;
use crate::spec::{Campaign, Ties};

/// A depth earns about as much as the best if it earns this share of it.
const ABOUT_AS_MUCH: f64 = 0.95;
/// Between two such depths, the noise of the curve may take it down to this share.
const DEEPEST_DIP: f64 = 0.9;
/// What value and cost are multiplied by to see how the advice moves.
const WHAT_IF: [(f64, f64); 4] = [(0.75, 1.0), (1.25, 1.0), (1.0, 0.75), (1.0, 1.25)];

#[derive(Debug, Clone, Serialize)]
pub struct Profit {
    pub population: f64,
    pub best: Mailing,
    /// The interval of the best plan's expected profit. Its lower end allows for the depth being chosen on these rows.
    pub best_low: Option<f64>,
    pub best_high: Option<f64>,
    /// The positives of the sample that the best plan selects, whatever their weights.
    pub sample_positives: f64,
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

/// Contacting the population down to one depth.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Mailing {
    pub share: f64,
    pub contacts: f64,
    pub responses: f64,
    /// With the fixed cost.
    pub cost: f64,
    pub revenue: f64,
    pub profit: f64,
    pub roi: Option<f64>,
    pub rule: Option<Rule>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct WhatIf {
    pub value_factor: f64,
    pub cost_factor: f64,
    pub best: Mailing,
    /// What the advised depth would earn then, cut short if the budget no longer pays for it.
    pub advised_profit: f64,
}

/// One bin without the fixed cost, and the plan down to its end. None where there is no estimate.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct BinProfit {
    pub contacts: f64,
    pub cost: f64,
    pub responses: Option<f64>,
    pub revenue: Option<f64>,
    pub profit: Option<f64>,
    pub cumulative: Option<Mailing>,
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
    let (ranking, ledger) = (returns.ranking(), Ledger::new(returns, campaign, ties));
    let (rows, end, deepest) = (
        ranking.total().all().weight,
        Edge::from(ranking.end()),
        ledger.budget_edge(),
    );
    let (population, value) = (campaign.population.unwrap_or(rows), ledger.value);
    let everyone = ledger.plan(end)?.profit;
    let varied = WHAT_IF.map(|factors| ledger.varied(factors));
    let [a, b, c, d] = varied
        .each_ref()
        .map(|ledger| (ledger, ledger.budget_edge()));
    let ([best_edge, without_budget, best_if @ ..], break_even_share) =
        ledger.search([(&ledger, deepest), (&ledger, end), a, b, c, d]);
    let what_if = WHAT_IF.into_iter().zip(&varied).zip(best_if).map(
        |(((value_factor, cost_factor), ledger), edge)| WhatIf {
            value_factor,
            cost_factor,
            best: ledger.plan(edge).unwrap_or_default(),
            advised_profit: ledger.profit_within_budget(best_edge),
        },
    );
    let best = ledger.plan(best_edge)?;
    let most = best.profit;
    let variance =
        (best.contacts > 0.0).then(|| returns.variance(best_edge) * (value * ledger.scale).powi(2));
    let interval = Estimate::normal(most, variance, z);

    let budget_share = (deepest != end).then(|| ranking.select(deepest).all().weight / rows);
    let points: Vec<Mailing> = curve::grid(ranking, [best_edge, deepest])
        .into_iter()
        .filter_map(|edge| ledger.plan(edge))
        .collect();
    let near_best = |plan: &Mailing| {
        plan.profit >= DEEPEST_DIP * most && budget_share.is_none_or(|limit| plan.share <= limit)
    };
    let plateau = (points.chunk_by(|a, b| near_best(a) == near_best(b)))
        .find(|run| most > 0.0 && run.iter().any(|plan| plan.share == best.share))
        .and_then(|run| {
            let shares = run
                .iter()
                .filter(|plan| plan.profit >= ABOUT_AS_MUCH * most)
                .map(|plan| plan.share);
            shares.clone().next().zip(shares.clone().next_back())
        });
    let drawn = |value: f64| significant(value, DRAWN_DIGITS);
    Some(Profit {
        population,
        best,
        sample_positives: ranking.select(best_edge).positives.count,
        best_low: interval.low.map(|low| {
            if best_edge == deepest {
                low
            } else {
                low - ledger.optimism(best_edge)
            }
        }),
        best_high: interval.high,
        plateau_from: plateau.map(|plateau| plateau.0),
        plateau_to: plateau.map(|plateau| plateau.1),
        everyone,
        budget_share,
        held_back_by_budget: ledger.plan(without_budget)?.profit > most * (1.0 + 1e-9),
        break_even_rate: ratio(campaign.cost, value * returns.mean_worth()),
        break_even_share,
        what_if: what_if.collect(),
        bins: bin_edges
            .windows(2)
            .map(|pair| ledger.bin(pair[0], pair[1]))
            .collect(),
        curve: ProfitCurve {
            share: points.iter().map(|plan| drawn(plan.share)).collect(),
            profit: points.iter().map(|plan| drawn(plan.profit)).collect(),
            roi: points.iter().map(|plan| plan.roi.map(drawn)).collect(),
        },
    })
}
