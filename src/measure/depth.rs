//! Gain and lift at a depth.
//!
//! The cut-off is itself estimated: rows that another sample would move across it have the rate at the edge, and
//! the interval allows for that, by the delta method.

use serde::Serialize;

use super::cutoffs::Rule;
use super::interval::{rate_at, rate_between, variance_at, wilson_with_variance};
use crate::ranking::{Cut, Edge, Ranking};
use crate::spec::Ties;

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
pub fn figures(ranking: &Ranking, depth: f64, edge: Edge, z: f64) -> Depth {
    let (total, selected) = (ranking.total(), ranking.select(edge));
    let share = selected.all().weight / total.all().weight;
    let influence = GainInfluence::at(ranking, edge);
    let gain = influence.gain;
    // Taking everything, or a random part of everything, finds that same part of the positives.
    let certain =
        edge.after == ranking.end() && (!edge.splits_tie() || edge.before == Cut::default());
    let (gain_low, gain_high) = if certain {
        (gain, gain)
    } else {
        let variance = variance_at(ranking, [edge], |outcome, [selected]| {
            influence.of(outcome, selected)
        });
        let (low, high) = wilson_with_variance(gain, variance, total.positives, z);
        // A selection that is nearly all positive shows too little variance; its rate's own interval knows better.
        let is_nearly_pure = selected.rate() > 0.8 && selected.negatives.count < 10.0;
        let by_rate = is_nearly_pure
            .then(|| rate_between(ranking, Edge::start(), edge, z).low)
            .flatten();
        (
            by_rate.map_or(low, |rate| low.min(rate * share / total.rate())),
            high,
        )
    };
    Depth {
        depth,
        share,
        rows: selected.all().weight,
        positives: selected.positives.weight,
        rate: selected.rate(),
        gain,
        gain_low,
        gain_high,
        lift: gain / share,
        lift_low: gain_low / share,
        lift_high: gain_high / share,
        shared_gain: gain,
        shared_lift: gain / share,
        rule: None,
        amount_gain: None,
        cluster_gain: None,
    }
}

pub fn at(ranking: &Ranking, depth: f64, ties: Ties, z: f64) -> Depth {
    let edge = ranking.edge_at_depth(depth);
    let Depth {
        shared_gain,
        shared_lift,
        ..
    } = figures(ranking, depth, edge, z);
    let edge = edge.settle(ties);
    Depth {
        rule: Rule::at(ranking, edge),
        shared_gain,
        shared_lift,
        ..figures(ranking, depth, edge, z)
    }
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
