//! Profit by depth: (value x responses - cost x contacts) x population / rows - fixed cost.
//!
//! The best depth is the shallowest maximum within the budget. Contacting nobody earns 0.

mod returns;

use serde::Serialize;

pub use returns::{Caused, Observed, Returns};

use super::curve::{self, DRAWN_DIGITS};
use super::cutoffs::Rule;
use super::interval::{Estimate, window};
use super::{ratio, significant};
use crate::ranking::{Edge, Ranking};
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
    pub best: Plan,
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
pub struct Plan {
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
    pub best: Plan,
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
    pub cumulative: Option<Plan>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct ProfitCurve {
    pub share: Vec<f64>,
    pub profit: Vec<f64>,
    pub roi: Vec<Option<f64>>,
}

/// A campaign's terms, applied to one ranking.
struct Ledger<'a, R> {
    returns: &'a R,
    ranking: &'a Ranking,
    campaign: &'a Campaign,
    ties: Ties,
    /// People in the population for each row.
    scale: f64,
    /// What one unit of `Returns::worth` brings in.
    value: f64,
    cost: f64,
}

impl<R: Returns> Ledger<'_, R> {
    #[inline]
    fn plan(&self, edge: Edge) -> Option<Plan> {
        if edge == Edge::start() {
            return Some(Plan::default());
        }
        let got = self.returns.between(Edge::start(), edge)?;
        let (contacts, revenue) = (got.rows * self.scale, got.worth * self.value * self.scale);
        let cost = contacts * self.cost + self.campaign.fixed_cost;
        Some(Plan {
            contacts,
            responses: got.responses * self.scale,
            cost,
            revenue,
            profit: revenue - cost,
            ..Plan::default()
        })
    }

    fn full_plan(&self, edge: Edge) -> Option<Plan> {
        self.plan(edge).map(|plan| Plan {
            share: self.ranking.select(edge).all().weight / self.ranking.total().all().weight,
            roi: ratio(plan.profit, plan.cost),
            rule: Rule::at(self.ranking, edge).map(|rule| rule.scaled(self.scale)),
            ..plan
        })
    }

    /// The deepest edge that the budget pays for, in whole contacts.
    fn budget_edge(&self) -> Edge {
        let Some(budget) = self.campaign.budget else { return self.ranking.end().into() };
        let left = budget - self.campaign.fixed_cost;
        let contacts =
            if self.cost > 0.0 || left < 0.0 { (left / self.cost * (1.0 + 1e-12)).floor() } else { f64::MAX };
        let edge = self.ranking.edge_at((contacts / self.scale).min(self.ranking.total().all().weight));
        if self.ties == Ties::Together { edge.before.into() } else { edge }
    }

    /// Every edge at which profit can peak, down to `deepest`, with its profit.
    fn peaks(&self, deepest: Edge) -> impl Iterator<Item = (Edge, Plan)> {
        let cuts = self.returns.turning_points().take_while(move |&cut| cut <= deepest.before);
        cuts.map(Edge::from).chain([deepest]).filter_map(|edge| Some((edge, self.plan(edge)?)))
    }

    fn best(&self, deepest: Edge) -> (Edge, f64) {
        let better = |best: (Edge, f64), (edge, plan): (Edge, Plan)| {
            if plan.profit > best.1 + plan.cost * 1e-12 { (edge, plan.profit) } else { best }
        };
        self.peaks(deepest).fold((Edge::start(), 0.0), better)
    }

    /// How far chance may have lifted a peak at `edge`: the noise of the curve among the cut-offs that compete with it.
    ///
    /// Both shrink with the cube root of the sample's size. The factor is set by the coverage simulation.
    fn optimism(&self, edge: Edge) -> f64 {
        const FACTOR: f64 = 0.6;
        let (from, to) = window(self.ranking, edge);

        FACTOR * self.returns.roughness(from, to).sqrt() * self.value * self.scale
    }

    /// Where profit falls below 0 for the last time.
    fn break_even_share(&self) -> Option<f64> {
        let (mut last_gain, mut first_loss) = (None, None);
        for (_, plan) in self.peaks(self.ranking.end().into()) {
            if plan.profit >= 0.0 && plan.contacts > 0.0 {
                (last_gain, first_loss) = (Some(plan), None);
            } else {
                first_loss = first_loss.or(Some(plan));
            }
        }
        let (gain, loss): (Plan, Plan) = last_gain.zip(first_loss)?;
        let contacts = gain.contacts + (loss.contacts - gain.contacts) * gain.profit / (gain.profit - loss.profit);
        Some(contacts / self.scale / self.ranking.total().all().weight)
    }

    fn bin(&self, from: Edge, to: Edge) -> BinProfit {
        let contacts = (self.ranking.select(to).all().weight - self.ranking.select(from).all().weight) * self.scale;
        let got = self.returns.between(from, to);
        let revenue = got.map(|got| got.worth * self.value * self.scale);
        BinProfit {
            contacts,
            cost: contacts * self.cost,
            responses: got.map(|got| got.responses * self.scale),
            revenue,
            profit: revenue.map(|revenue| revenue - contacts * self.cost),
            cumulative: self.full_plan(to),
        }
    }

    fn what_if(&self, advised: Edge, (value_factor, cost_factor): (f64, f64)) -> WhatIf {
        let other = Self { value: self.value * value_factor, cost: self.cost * cost_factor, ..*self };
        let deepest = other.budget_edge();
        let rows = |edge| self.ranking.select(edge).all().weight;
        let affordable = if rows(advised) > rows(deepest) { deepest } else { advised };
        WhatIf {
            value_factor,
            cost_factor,
            best: other.full_plan(other.best(deepest).0).unwrap_or_default(),
            advised_profit: other.plan(affordable).map_or(0.0, |plan| plan.profit),
        }
    }
}

/// None where the returns of contacting everyone cannot be estimated.
pub fn profit<R: Returns + Sync>(
    returns: &R,
    campaign: &Campaign,
    bin_edges: &[Edge],
    ties: Ties,
    z: f64,
) -> Option<Profit> {
    use rayon::prelude::*;

    let ranking = returns.ranking();
    let (rows, end) = (ranking.total().all().weight, Edge::from(ranking.end()));
    let population = campaign.population.unwrap_or(rows);
    let value = campaign.value.unwrap_or(1.0);
    let ledger = Ledger { returns, ranking, campaign, ties, scale: population / rows, value, cost: campaign.cost };
    let everyone = ledger.plan(end)?.profit;
    let deepest = ledger.budget_edge();
    let ((best_edge, most), break_even_share) = rayon::join(|| ledger.best(deepest), || ledger.break_even_share());
    let best = ledger.full_plan(best_edge)?;
    let variance = (best.contacts > 0.0).then(|| returns.variance(best_edge) * (value * ledger.scale).powi(2));
    let interval = Estimate::normal(most, variance, z);

    let budget_share = (deepest != end).then(|| ranking.select(deepest).all().weight / rows);
    let points: Vec<Plan> =
        curve::grid(ranking, [best_edge, deepest]).into_iter().filter_map(|edge| ledger.full_plan(edge)).collect();
    let near_best =
        |plan: &Plan| plan.profit >= DEEPEST_DIP * most && budget_share.is_none_or(|limit| plan.share <= limit);
    let plateau = (points.chunk_by(|a, b| near_best(a) == near_best(b)))
        .find(|run| most > 0.0 && run.iter().any(|plan| plan.share == best.share))
        .and_then(|run| {
            let shares = run.iter().filter(|plan| plan.profit >= ABOUT_AS_MUCH * most).map(|plan| plan.share);
            shares.clone().next().zip(shares.clone().next_back())
        });
    let drawn = |value: f64| significant(value, DRAWN_DIGITS);
    Some(Profit {
        population,
        best,
        sample_positives: ranking.select(best_edge).positives.count,
        best_low: interval.low.map(|low| if best_edge == deepest { low } else { low - ledger.optimism(best_edge) }),
        best_high: interval.high,
        plateau_from: plateau.map(|plateau| plateau.0),
        plateau_to: plateau.map(|plateau| plateau.1),
        everyone,
        budget_share,
        held_back_by_budget: deepest != end && ledger.best(end).1 > most * (1.0 + 1e-9),
        break_even_rate: ratio(campaign.cost, value * returns.mean_worth()),
        break_even_share,
        what_if: WHAT_IF.par_iter().map(|&factors| ledger.what_if(best_edge, factors)).collect(),
        bins: bin_edges.windows(2).map(|pair| ledger.bin(pair[0], pair[1])).collect(),
        curve: ProfitCurve {
            share: points.iter().map(|plan| drawn(plan.share)).collect(),
            profit: points.iter().map(|plan| drawn(plan.profit)).collect(),
            roi: points.iter().map(|plan| plan.roi.map(drawn)).collect(),
        },
    })
}
