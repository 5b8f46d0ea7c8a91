//! Gain and lift at a depth.
//!
//! The cut-off is itself estimated: rows that another sample would move across it have the rate at the edge, and
//! the interval allows for that, by the delta method.

use serde::Serialize;

use super::cutoffs::Rule;
use super::design::Design;
use super::interval::{Interval, rate_at, rate_between, variance_at, wilson_with_variance};
use crate::ranking::{Cut, Edge, PerClass, Ranking, Selection};
use crate::spec::Ties;

pub const TOP_DECILE: f64 = 0.1;
/// Above this rate, and with fewer negatives than `FEW_NEGATIVES`, a selection is nearly all positive.
const NEARLY_PURE: f64 = 0.8;
const FEW_NEGATIVES: f64 = 10.0;
/// A selection whose share is this close to the depth, relatively, is called by that depth.
const AS_ASKED: f64 = 0.03;

/// What the best rows down to a depth hold.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Depth {
    /// The depth that was asked for.
    pub depth: f64,
    /// The share of rows selected, which whole rows or ties may move from the depth.
    pub share: f64,
    /// The rows selected.
    pub rows: f64,
    /// The positives among them.
    pub positives: f64,
    /// Their share of positives.
    pub rate: f64,
    /// The share of all positives selected.
    pub gain: f64,
    /// The lower end of its interval.
    pub gain_low: f64,
    /// The upper end.
    pub gain_high: f64,
    /// Gain over share.
    pub lift: f64,
    /// The lower end of its interval.
    pub lift_low: f64,
    /// The upper end.
    pub lift_high: f64,
    /// Gain with a tie at the edge shared, whatever the spec's `ties`: the figure that checks judge.
    pub shared_gain: f64,
    /// The same for lift.
    pub shared_lift: f64,
    /// How to select these rows.
    pub rule: Option<Rule>,
    /// The share of the positives' total amount selected.
    pub amount_gain: Option<f64>,
    /// The share of clusters found.
    pub cluster_gain: Option<f64>,
}

impl Depth {
    /// False where whole rows or ties moved the depth noticeably.
    pub(crate) fn is_as_asked(&self) -> bool {
        (self.share / self.depth - 1.0).abs() < AS_ASKED
    }

    /// Whether keeping a tie together changed the selection.
    pub(crate) fn is_moved(&self) -> bool {
        self.lift != self.shared_lift || self.gain != self.shared_gain
    }
}

/// The gains of the worst and of the best ranking, at a share of the rows.
pub fn possible_gains(share: f64, base_rate: f64) -> Interval {
    Interval {
        low: (1.0 - (1.0 - share) / base_rate).max(0.0),
        high: (share / base_rate).min(1.0),
    }
}

/// How one row moves the gain at an edge.
#[derive(Debug, Clone, Copy)]
pub struct GainInfluence {
    pub gain: f64,
    rate_at_edge: f64,
    positives: f64,
}

impl GainInfluence {
    pub fn at(ranking: &Ranking, edge: Edge) -> Self {
        let positives = ranking.total().positives.weight;
        Self {
            gain: ranking.select(edge).positives.weight / positives,
            rate_at_edge: rate_at(ranking, edge),
            positives,
        }
    }

    pub fn of(self, outcome: f64, selected: f64) -> f64 {
        (outcome * (selected - self.gain) - self.rate_at_edge * selected) / self.positives
    }
}

/// The figures at `edge`, which must select something, with no rule for it.
pub fn figures(ranking: &Ranking, edge: Edge, z: f64) -> Depth {
    let selected = ranking.select(edge);
    let share = selected.all().weight / ranking.total().all().weight;
    let gain = selected.positives.weight / ranking.total().positives.weight;
    let interval = gain_interval(ranking, edge, share, z);
    Depth {
        depth: share,
        share,
        rows: selected.all().weight,
        positives: selected.positives.weight,
        rate: selected.rate(),
        gain,
        gain_low: interval.low,
        gain_high: interval.high,
        lift: gain / share,
        lift_low: interval.low / share,
        lift_high: interval.high / share,
        shared_gain: gain,
        shared_lift: gain / share,
        rule: None,
        amount_gain: None,
        cluster_gain: None,
    }
}

fn gain_interval(ranking: &Ranking, edge: Edge, share: f64, z: f64) -> Interval {
    let influence = GainInfluence::at(ranking, edge);
    let gain = influence.gain;
    // Taking everything, or a random part of everything, finds that same part of the positives.
    let is_certain =
        edge.after == ranking.end() && (!edge.splits_tie() || edge.before == Cut::default());
    if is_certain {
        return Interval {
            low: gain,
            high: gain,
        };
    }
    let total = ranking.total();
    let variance = variance_at(ranking, [edge], |outcome, [selected]| {
        influence.of(outcome, selected)
    });
    let selected = ranking.select(edge);
    let mut interval = share_of_positives(ranking, selected, variance, z);
    // A selection that is nearly all positive shows too little variance; its rate's own interval knows better.
    let is_nearly_pure = selected.rate() > NEARLY_PURE && selected.negatives.count < FEW_NEGATIVES;
    if is_nearly_pure && let Some(rate) = rate_between(ranking, Edge::start(), edge, z).low {
        interval.low = interval.low.min(rate * share / total.rate());
    }
    interval
}

/// Gain is a rate among the positives, whose two classes are those selected and those missed.
fn share_of_positives(ranking: &Ranking, selected: Selection, variance: f64, z: f64) -> Interval {
    let design = Design::of(ranking);
    let missed = ranking.total().without(selected);
    let rows = Selection {
        positives: selected.positives,
        negatives: missed.positives,
    };
    let weights = PerClass {
        positives: design.row_weights(selected).positives,
        negatives: design.row_weights(missed).positives,
    };
    wilson_with_variance(rows, weights, variance, z)
}

pub fn at(ranking: &Ranking, depth: f64, ties: Ties, z: f64) -> Depth {
    let asked = ranking.edge_at_depth(depth);
    let shared = figures(ranking, asked, z);
    let edge = asked.settle(ties);
    let settled = if edge == asked {
        shared
    } else {
        figures(ranking, edge, z)
    };
    Depth {
        depth,
        rule: Rule::at(ranking, edge),
        shared_gain: shared.gain,
        shared_lift: shared.lift,
        ..settled
    }
}

/// The lift alone, without the work of its interval. None without both classes.
pub fn lift_at(ranking: &Ranking, depth: f64, ties: Ties) -> Option<f64> {
    if !ranking.has_both_classes() {
        return None;
    }
    let selected = ranking.select(ranking.edge_at_depth(depth).settle(ties));
    Some(selected.rate() / ranking.total().rate())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn a_depth_is_exact_where_floats_are_not() {
        // 100 x 0.29 is 28.999… as a float; the definition gives floor(29) + 1 rows.
        let scores: Vec<f64> = (0..101).map(f64::from).collect();
        let rows = ranking(&scores, &(0..101).map(|row| row % 2).collect::<Vec<u8>>());
        assert_eq!(at(&rows, 0.29, Ties::Share, Z).rows, 30.0);
    }

    #[test]
    fn ten_positives_in_ten_rows_are_no_certainty() {
        // statsmodels' Wilson interval for 10 of 10 starts at 0.7225, and the base rate is 10%.
        let rows = counted(&[(2.0, 10, 10), (1.0, 9990, 990)]);
        assert!((at(&rows, 0.001, Ties::Share, Z).lift_low - 7.225).abs() < 1e-3);
    }

    #[test]
    fn a_depth_inside_a_tie_shares_it_and_says_how_to_pick() {
        let rows = ten_rows();
        let found = at(&rows, 0.3, Ties::Share, Z);
        let rule = found.rule.unwrap();
        assert_eq!(
            (found.gain, rule.cutoff, rule.picked, rule.tied),
            (0.5, 0.8, Some(1.0), Some(2.0))
        );
    }
}
