//! Observed against expected in each bin.

use serde::Serialize;

use crate::measure::arithmetic::ratio;
use crate::measure::design::Design;
use crate::ranking::{Cut, Edge, Ranking};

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

/// Each distinct score of each class between two cuts, with its weight.
pub fn weighted_scores(ranking: &Ranking, from: Cut, to: Cut) -> impl Iterator<Item = (f64, f64)> {
    let positives = ranking.positives.ties(from.positives..to.positives);
    let negatives = ranking.negatives.ties(from.negatives..to.negatives);
    positives
        .chain(negatives)
        .map(|(key, rows)| (ranking.score(key), rows.weight))
}

fn score_sum(ranking: &Ranking, from: Cut, to: Cut) -> f64 {
    weighted_scores(ranking, from, to)
        .map(|(score, weight)| weight * score)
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

/// The index of the bin whose gap is least likely by chance.
pub fn worst_bin(ranking: &Ranking, edges: &[Edge], bins: &[Expected]) -> Option<usize> {
    let design = Design::of(ranking);
    let surprise = |index: usize| {
        let bin = bins[index];
        let rows = ranking.between(edges[index], edges[index + 1]);
        let per_row = rows.all().weight / design.effective_size(rows, bin.mean_score);
        // One row more keeps a bin that expects almost nothing from always winning.
        let variance = per_row * (bin.expected * (1.0 - bin.mean_score) + per_row);
        bin.gap() / variance.sqrt()
    };
    (0..bins.len()).max_by(|&a, &b| surprise(a).total_cmp(&surprise(b)))
}
