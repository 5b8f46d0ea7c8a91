//! The depth to advise, and what it can be expected to earn on new rows.

use serde::Serialize;

use super::ledger::{Ledger, Mailing, ROUNDING};
use super::returns::Returns;
use super::soft_peak::{self, Knot, SoftPeak};
use crate::measure::cutoffs::Rule;
use crate::measure::interval::Estimate;
use crate::measure::ratio;
use crate::measure::significance::HANDFUL;
use crate::ranking::{Cut, Edge, Key};

/// The curve is read at this many even steps, and more finely near the top and the highest point.
const STEPS: u32 = 100;
/// Away from those two places, each distance is this many times the one before.
const WIDENING: f64 = 1.3;
/// A cell can hold too few rows for a variance, so it takes its share of that of so many steps on either side.
const POOLED_STEPS: f64 = 3.0;
/// The corrections leave at least this share of a profit, or a depth would be advised for a profit that reads as 0.
const LEAST_LEFT: f64 = 0.01;

/// The mailing that page one advises. What it brings is an estimate for new rows, not what these rows brought.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Advised {
    pub share: f64,
    /// The worst score selected.
    pub cutoff: f64,
    pub rule: Option<Rule>,
    pub contacts: f64,
    pub responses: f64,
    /// With the fixed cost.
    pub cost: f64,
    pub revenue: f64,
    pub profit: f64,
    /// The interval of the depth's true profit.
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub roi: Option<f64>,
    /// What the curve reads at this depth.
    pub observed_profit: f64,
    /// Whether it goes as deep as the budget and the known outcomes allow.
    pub at_limit: bool,
    /// Whether it rests on too few positives for the result to be likely to recur.
    pub few: bool,
    /// The test that the rest of the list loses money. None where there is no rest, or its outcomes are not known.
    pub gain_p: Option<f64>,
    #[serde(skip)]
    pub(super) edge: Edge,
}

impl Advised {
    /// Contacting down to `edge`, for a revenue that is expected to be `kept` times what was observed.
    pub(super) fn at<R: Returns>(ledger: &Ledger<R>, edge: Edge, kept: f64) -> Option<Self> {
        let observed = ledger.mailing(edge)?;
        let revenue = observed.revenue * kept;
        let profit = revenue - observed.cost;
        Some(Self {
            share: observed.share,
            cutoff: observed.rule?.cutoff,
            rule: observed.rule,
            contacts: observed.contacts,
            responses: observed.responses * ledger.responses_kept(kept),
            cost: observed.cost,
            revenue,
            profit,
            low: None,
            high: None,
            roi: ratio(profit, observed.cost),
            observed_profit: observed.profit,
            at_limit: edge == ledger.deepest(),
            few: rests_on_few(ledger, edge),
            gain_p: gain_p(ledger, edge),
            edge,
        })
    }

    /// The same mailing, expected to earn no more than `most`.
    pub(super) fn capped<R: Returns>(self, ledger: &Ledger<R>, most: f64) -> Option<Self> {
        if self.profit <= most {
            return Some(self);
        }
        let kept = kept_for(most, ledger.mailing(self.edge)?)?;
        Some(Self {
            low: self.low.map(|low| low.min(most)),
            high: self.high,
            ..Self::at(ledger, self.edge, kept)?
        })
    }

    /// The share of the observed revenue that is expected again.
    pub(super) fn kept(&self) -> f64 {
        self.revenue / (self.observed_profit + self.cost)
    }
}

/// `peak` is the highest point within the ledger's limits. None where contacting nobody is best.
pub fn advise<R: Returns>(
    ledger: &Ledger<R>,
    peak: Edge,
    bin_edges: &[Edge],
    z: f64,
) -> Option<Advised> {
    if peak == Edge::start() {
        return None;
    }
    let soft = soft_peak::of(&knots(ledger, peak));
    if soft.profit <= 0.0 {
        return None;
    }
    let at_limit = ledger.profit(ledger.deepest()).unwrap_or(f64::NEG_INFINITY);
    let edge = if at_limit >= soft.profit {
        ledger.deepest()
    } else {
        let edge = short_of_a_losing_bin(ledger, middle(ledger, soft, peak), bin_edges);
        with_the_last_few(ledger, edge)
    };
    let observed = ledger.mailing(edge)?;

    let is_few = rests_on_few(ledger, edge);
    let mut variance = ledger.variance(edge);
    if is_few {
        // A few rows that all respond show no variance of their own.
        variance = variance.max(ledger.roughness_at_break_even(Edge::start(), edge));
    }
    let error = variance.sqrt();
    let unbiased = soft.profit - soft.optimism;
    // Most lists have a few lucky rows at their top.
    if is_few && unbiased < error {
        return None;
    }

    // This takes off the optimism where that is small beside the profit, and never more than there is.
    let corrected = soft.profit * libm::exp(-soft.optimism / soft.profit);
    let believed = corrected * credence(soft.profit, error) - ledger.choice_optimism;
    // Of several offers that all lose money, one mostly shows a profit.
    if believed < 0.0 {
        return None;
    }
    let mut profit = believed.max(LEAST_LEFT * soft.profit);
    if edge == ledger.ranking().end().into() {
        // The report gives the profit of contacting everyone elsewhere too.
        profit = profit.min(observed.profit);
    }
    let margin = (error > 0.0).then_some(z * error);
    let margin_below = margin.map(|margin| libm::hypot(margin, z * soft.optimism));
    let possible = |end: f64| ledger.nearest_possible(edge, end);
    Some(Advised {
        low: margin_below.map(|margin| possible(profit.min(unbiased) - margin)),
        high: margin.map(|margin| possible(profit.max(observed.profit) + margin)),
        ..Advised::at(ledger, edge, kept_for(profit, observed)?)?
    })
}

/// The mailing down to a cut-off that was not chosen for its profit, and so needs no correction.
pub fn at_cutoff<R: Returns>(ledger: &Ledger<R>, cutoff: Key, z: f64) -> Option<Advised> {
    let flagged = ledger.ranking().cut_through(cutoff);
    let paid_for = ledger.paid_for();
    let edge = if paid_for.after <= flagged {
        paid_for
    } else {
        flagged.into()
    };
    let mailing = Advised::at(ledger, edge, 1.0)?;
    let interval = Estimate::normal(mailing.profit, Some(ledger.variance(edge)), z);
    let possible = |end: f64| ledger.nearest_possible(edge, end);
    Some(Advised {
        low: interval.low.map(possible),
        high: interval.high.map(possible),
        gain_p: None,
        ..mailing
    })
}

/// A part of a tie is known as well as the whole of it.
fn rests_on_few<R: Returns>(ledger: &Ledger<R>, edge: Edge) -> bool {
    ledger.sample_positives(edge.after.into()) < HANDFUL
}

fn kept_for(profit: f64, observed: Mailing) -> Option<f64> {
    ratio(profit + observed.cost, observed.revenue)
}

/// The share of a profit to believe, given that a loss would not have been advised.
///
/// Going only on a profit overstates it by error x phi(true profit / error). Summed over all true profits, this takes
/// off just as much.
fn credence(profit: f64, error: f64) -> f64 {
    -libm::expm1(-(profit / error).powi(2) / 2.0)
}

/// The curve from nobody down to the limit. Its first knot bears the fixed cost, as any mailing does.
fn knots<R: Returns>(ledger: &Ledger<R>, peak: Edge) -> Vec<Knot> {
    let mut edges = grid(ledger, peak);
    edges.retain(|&edge| ledger.profit(edge).is_some());
    let rows: Vec<f64> = edges.iter().map(|&edge| ledger.rows(edge)).collect();
    let pooled = POOLED_STEPS * ledger.rows(ledger.deepest()) / f64::from(STEPS);
    let knot = |index: usize| {
        let start = rows[index.saturating_sub(1)];
        let from = rows.partition_point(|&depth| depth < start - pooled);
        let to = rows.partition_point(|&depth| depth <= rows[index] + pooled) - 1;
        let share = ratio(rows[index] - start, rows[to] - rows[from]).unwrap_or(0.0);
        Knot {
            rows: rows[index],
            profit: match index {
                0 => -ledger.fixed_cost(),
                _ => ledger.profit(edges[index]).unwrap_or_default(),
            },
            variance: ledger.roughness(edges[from], edges[to]) * share,
        }
    };
    (0..edges.len()).map(knot).collect()
}

/// Cuts between scores, and the limit, which may fall inside a tie.
fn grid<R: Returns>(ledger: &Ledger<R>, peak: Edge) -> Vec<Edge> {
    let ranking = ledger.ranking();
    let deepest = ledger.deepest();
    let step = ledger.rows(deepest) / f64::from(STEPS);
    let all = ranking.total().all();
    let one_row = all.weight / all.count;
    let distances = std::iter::successors(Some(one_row), |distance| Some(distance * WIDENING))
        .take_while(|distance| distance * (WIDENING - 1.0) < step);
    let at_peak = ledger.rows(peak);
    let depths = (0..STEPS)
        .map(|index| step * f64::from(index))
        .chain(distances.flat_map(|distance| [distance, at_peak - distance, at_peak + distance]));
    let cuts = depths.map(|rows| ranking.edge_at(rows).after);
    let within = cuts.filter(|&cut| cut <= deepest.before).map(Edge::from);
    Edge::in_order(within.chain([peak, deepest]).collect())
}

/// The cut nearest to the soft peak. Where that lies in a true valley between two peaks, it is the higher of them.
fn middle<R: Returns>(ledger: &Ledger<R>, soft: SoftPeak, peak: Edge) -> Edge {
    let deepest = ledger.deepest();
    let Edge { before, after, .. } = ledger.ranking().edge_at(soft.rows);
    let distance = |edge: &Edge| (ledger.rows(*edge) - soft.rows).abs();
    let nearest = [before, after]
        .into_iter()
        .filter(|&cut| cut != Cut::default() && cut <= deepest.before)
        .map(Edge::from)
        .chain([deepest])
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let least = (soft.profit - soft.optimism).max(0.0);
    nearest
        .filter(|&edge| ledger.profit(edge).is_some_and(|profit| profit > least))
        .unwrap_or(peak)
}

/// The start of the bin that `edge` ends in, if that bin does not pay and going into it has gained nothing.
fn short_of_a_losing_bin<R: Returns>(ledger: &Ledger<R>, edge: Edge, bin_edges: &[Edge]) -> Edge {
    let ends_in = |bin: &&[Edge]| ledger.rows(bin[1]) >= ledger.rows(edge);
    let Some(&[from, to]) = bin_edges.windows(2).find(ends_in) else {
        return edge;
    };
    let start = Edge::from(from.before);
    let bin = ledger.bin(from, to);
    let rounding = bin.cost * ROUNDING;
    let pays = bin.profit.is_none_or(|profit| profit > rounding);
    let without_it = ledger.profit(start).map(|profit| profit + rounding);
    if !pays && without_it >= ledger.profit(edge) {
        start
    } else {
        edge
    }
}

/// The end of the list, if `edge` leaves out less than a step and chance explains what that loses.
fn with_the_last_few<R: Returns>(ledger: &Ledger<R>, edge: Edge) -> Edge {
    let end = Edge::from(ledger.ranking().end());
    let step = ledger.rows(end) / f64::from(STEPS);
    if ledger.deepest() != end || ledger.rows(end) - ledger.rows(edge) >= step {
        return edge;
    }
    let error = ledger.roughness_at_break_even(edge, end).sqrt();
    let least = ledger.profit(edge).map(|profit| (profit - error).max(0.0));
    if ledger.profit(end) > least {
        end
    } else {
        edge
    }
}

/// The chance of the rest of the list losing so much, if it breaks even.
///
/// Seen from the end of the list, the curve is then a random walk. Its highest point, in standard deviations of the
/// walk so far, has Rayleigh's distribution and not the normal one, which allows for the depth being chosen.
fn gain_p<R: Returns>(ledger: &Ledger<R>, edge: Edge) -> Option<f64> {
    let end = ledger.ranking().end().into();
    let loss = -ledger.bin(edge, end).profit?;
    let score = ratio(loss, ledger.roughness_at_break_even(edge, end).sqrt())?;
    Some(libm::exp(-score.max(0.0).powi(2) / 2.0))
}
