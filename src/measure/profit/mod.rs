//! Profit by depth: (value x responses - cost x contacts) x population / rows - fixed cost.
//!
//! The best depth is the shallowest maximum within the budget. Contacting nobody earns 0. Since chance lifts that
//! maximum, the advice is worked out apart from it.

mod advice;
mod covered;
pub mod dominant;
mod ledger;
mod projected;
mod returns;
mod search;
mod soft_peak;
mod what_if;

use serde::Serialize;

pub use advice::Advised;
pub use covered::Covered;
use dominant::DominantAmount;
pub use ledger::{BinProfit, Mailing, affordable};
use ledger::{Ledger, ROUNDING};
pub use projected::{Projected, is_on_another_scale};
pub use returns::{Caused, Observed, Returns};
use search::Peak;
pub use what_if::WhatIf;

use super::arithmetic::{drawn, ratio};
use super::curve;
use super::interval::Estimate;
use super::significance::HANDFUL;
use crate::ranking::{Cut, Edge, Key};
use crate::spec::{Campaign, Ties};

/// A depth earns about as much as the advised one if it earns this share of it.
const ABOUT_AS_MUCH: f64 = 0.95;
/// Between two such depths, the noise of the curve may take it down to this share.
const DEEPEST_DIP: f64 = 0.9;

#[derive(Debug, Clone, Serialize)]
pub struct Profit {
    pub population: f64,
    /// Whether the list holds rows without an outcome, to which the others' returns are extended.
    pub extended: bool,
    /// None where the advice is to contact nobody, or there is none.
    pub advice: Option<Advised>,
    /// What the spec's decision selects within the budget. None where that is nobody, or has no fair estimate.
    pub decided: Option<Advised>,
    pub dominant_amount: Option<DominantAmount>,
    /// The highest point of the curve.
    pub best: Mailing,
    /// The interval of the best mailing's expected profit. Its lower end allows for the depth being chosen on these rows.
    pub best_low: Option<f64>,
    pub best_high: Option<f64>,
    /// The positives of the sample that the best mailing selects, whatever their weights.
    pub sample_positives: f64,
    /// Whether they are too few for the result to be likely to recur.
    pub few: bool,
    /// The depths around the advised one that earn about as much.
    pub plateau_from: Option<f64>,
    pub plateau_to: Option<f64>,
    /// The profit of contacting everyone, whatever the budget. None where the outcomes do not reach the end.
    pub everyone: Option<f64>,
    /// Its interval.
    pub everyone_low: Option<f64>,
    pub everyone_high: Option<f64>,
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

impl Profit {
    /// The figures alone, for a score that is unfit to select by.
    pub fn withhold_advice(&mut self) {
        self.advice = None;
        self.dominant_amount = None;
        self.plateau_from = None;
        self.plateau_to = None;
        for case in &mut self.what_if {
            case.advice = None;
            case.advised_profit = 0.0;
        }
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct ProfitCurve {
    pub share: Vec<f64>,
    pub profit: Vec<f64>,
    pub roi: Vec<Option<f64>>,
}

/// What a ranking's returns are priced by.
#[derive(Debug, Clone, Copy)]
pub struct Terms<'a> {
    pub campaign: &'a Campaign,
    pub bin_edges: &'a [Edge],
    /// Outcomes are known down to here.
    pub reach: Cut,
    /// The worst score that the spec's decision selects.
    pub decided: Option<Key>,
    /// What is taken off the advised profit, where the best of several offers will be advised.
    pub choice_optimism: f64,
    pub ties: Ties,
    pub z: f64,
}

/// None where the returns of the rows with known outcomes cannot be estimated.
pub fn profit<R: Returns>(returns: &R, terms: Terms) -> Option<Profit> {
    let Terms {
        campaign,
        bin_edges,
        reach,
        decided,
        choice_optimism,
        ties,
        z,
    } = terms;
    let ranking = returns.ranking();
    let rows = ranking.total().all().weight;
    let end = Edge::from(ranking.end());
    if reach == Cut::default() || returns.above(reach.into()).is_none() {
        return None;
    }
    let ledger = Ledger::new(returns, campaign, ties, reach, choice_optimism);

    let varied = what_if::CASES.map(|factors| ledger.varied(factors));
    let mut peak = Peak::down_to(ledger.deepest(), &ledger);
    let mut without_budget = Peak::down_to(reach.into(), &ledger);
    let mut peaks_if = varied
        .each_ref()
        .map(|ledger| Peak::down_to(ledger.deepest(), ledger));
    let mut peaks = vec![&mut peak, &mut without_budget];
    peaks.extend(&mut peaks_if);
    let break_even_share = search::climb(returns, &ledger, &mut peaks);
    let best = ledger.mailing(peak.edge)?;
    let unbudgeted = advice::advise(&ledger.without_budget(), without_budget.edge, bin_edges, z);
    // A budget leaves less to choose from and so less to correct for, but it cannot add to the profit.
    let ceiling = unbudgeted.map_or(f64::INFINITY, |advice| advice.profit);
    let advice = advice::advise(&ledger, peak.edge, bin_edges, z)
        .and_then(|advice| advice.capped(&ledger, ceiling));
    let expected = |advice: Option<Advised>| advice.map_or(0.0, |advice| advice.profit);
    let peaks_past_budget = ledger.profit(without_budget.edge)? > best.profit * (1.0 + ROUNDING);
    let what_if = what_if::CASES.iter().zip(&varied).zip(&peaks_if);
    let what_if = what_if.map(|((&factors, varied), peak)| {
        WhatIf::of(factors, varied, peak.edge, advice, bin_edges, z)
    });

    let variance = (best.contacts > 0.0).then(|| ledger.variance(peak.edge));
    let interval = Estimate::normal(best.profit, variance, z);
    let optimism = best.profit - expected(advice);
    let paid_for = ledger.budget_edge();
    let budget_share = (paid_for != end).then(|| ledger.rows(paid_for) / rows);
    let marked = [peak.edge, ledger.deepest(), reach.into()];
    let marked = marked.into_iter().chain(advice.map(|advice| advice.edge));
    let points: Vec<Mailing> = curve::grid(ranking, marked)
        .into_iter()
        .filter_map(|edge| ledger.mailing(edge))
        .collect();
    let plateau = advice.map_or_else(Vec::new, |advice| {
        plateau(&points, advice, budget_share.unwrap_or(f64::INFINITY))
    });
    let sample_positives = ledger.sample_positives(peak.edge);
    let everyone = ledger.profit(end);
    let of_everyone =
        everyone.map(|profit| Estimate::normal(profit, Some(ledger.variance(end)), z));
    let possible = |profit: f64| ledger.nearest_possible(end, profit);
    Some(Profit {
        population: campaign.population.unwrap_or(rows),
        extended: false,
        advice,
        decided: decided.and_then(|cutoff| advice::at_cutoff(&ledger, cutoff, z)),
        dominant_amount: None,
        best,
        sample_positives,
        few: sample_positives < HANDFUL,
        best_low: interval.low.map(|low| low - optimism),
        best_high: interval.high,
        plateau_from: plateau.first().copied(),
        plateau_to: plateau.last().copied(),
        everyone,
        everyone_low: of_everyone.and_then(|estimate| estimate.low.map(possible)),
        everyone_high: of_everyone.and_then(|estimate| estimate.high.map(possible)),
        budget_share,
        held_back_by_budget: peaks_past_budget
            && expected(unbudgeted) > expected(advice) * (1.0 + ROUNDING),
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

/// The shares around the advised one, down to `deepest`, that earn about as much.
fn plateau(points: &[Mailing], advice: Advised, deepest: f64) -> Vec<f64> {
    let earns = |point: &Mailing, share: f64| point.profit >= share * advice.observed_profit;
    let is_near = |point: &Mailing| earns(point, DEEPEST_DIP) && point.share <= deepest;
    let mut runs = points.chunk_by(|a, b| is_near(a) == is_near(b));
    let around_advice = runs
        .find(|run| run.iter().any(|point| point.share == advice.share))
        .unwrap_or_default();
    around_advice
        .iter()
        .filter(|point| earns(point, ABOUT_AS_MUCH))
        .map(|point| point.share)
        .collect()
}
