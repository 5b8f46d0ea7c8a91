//! Observed against expected in each bin, and the Hosmer-Lemeshow (1980) test over the bins.

use serde::Serialize;

use crate::measure::arithmetic::ratio;
use crate::measure::distributions::chi_squared_tail;
use crate::measure::interval::effective_size;
use crate::ranking::{Cut, Edge, Ranking};

/// A bin joins the next until its count has this variance, below which it is far from normal.
const LEAST_VARIANCE: f64 = 8.0;

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Expected {
    pub mean_score: f64,
    pub observed: f64,
    pub expected: f64,
    pub observed_expected: Option<f64>,
}

impl Expected {
    pub(super) fn gap(&self) -> f64 {
        (self.observed - self.expected).abs()
    }
}

/// The weighted mean of all scores.
pub fn mean_score(ranking: &Ranking) -> f64 {
    score_sum(ranking, Cut::default(), ranking.end()) / ranking.total().all().weight
}

/// The weighted sum of the scores between two cuts.
fn score_sum(ranking: &Ranking, from: Cut, to: Cut) -> f64 {
    let positives = ranking.positives.ties(from.positives..to.positives);
    let negatives = ranking.negatives.ties(from.negatives..to.negatives);
    positives
        .chain(negatives)
        .map(|(key, rows)| rows.weight * ranking.score(key))
        .sum()
}

pub fn bins(ranking: &Ranking, edges: &[Edge]) -> Vec<Expected> {
    edges
        .windows(2)
        .map(|pair| expected_between(ranking, pair[0], pair[1]))
        .collect()
}

fn expected_between(ranking: &Ranking, from: Edge, to: Edge) -> Expected {
    let in_tie = |edge: Edge| {
        let score = ranking
            .key_above(edge.after)
            .map_or(0.0, |key| ranking.score(key));
        score * (ranking.select(edge).all().weight - ranking.above(edge.before).all().weight)
    };
    let rows = ranking.between(from, to);
    let expected =
        (score_sum(ranking, from.before, to.before) + in_tie(to) - in_tie(from)).max(0.0);
    Expected {
        mean_score: expected / rows.all().weight,
        observed: rows.positives.weight,
        expected,
        observed_expected: ratio(rows.positives.weight, expected),
    }
}

/// The index of the bin whose gap is least likely by chance. `per_row` is the weight of one effective row.
pub fn worst_bin(bins: &[Expected], per_row: f64) -> Option<usize> {
    let surprise =
        |bin: &Expected| bin.gap() / (bin.expected * (1.0 - bin.mean_score) + per_row).sqrt();
    (0..bins.len()).max_by(|&a, &b| surprise(&bins[a]).total_cmp(&surprise(&bins[b])))
}

/// The scores were not fitted on these rows, so there are as many degrees of freedom as groups.
pub fn hosmer_lemeshow_p(ranking: &Ranking, edges: &[Edge], bins: &[Expected]) -> Option<f64> {
    let mut statistic = 0.0;
    let mut groups = 0;
    let mut start = Edge::start();
    let mut expected = 0.0;
    for (bin, &end) in bins.iter().zip(&edges[1..]) {
        let rows = ranking.between(start, end);
        expected += bin.expected;
        let predicted = expected / rows.all().weight;
        let size = effective_size(rows, predicted, ranking);
        if size * predicted * (1.0 - predicted) >= LEAST_VARIANCE {
            statistic += size * (rows.rate() - predicted).powi(2) / (predicted * (1.0 - predicted));
            groups += 1;
            start = end;
            expected = 0.0;
        }
    }
    (groups > 1).then(|| chi_squared_tail(statistic, groups))
}
