//! The positives in a stretch of the ranking against the sum of its scores, as binomial trials.

use std::ops::Add;

use super::by_bin::weighted_scores;
use crate::measure::arithmetic::ratio;
use crate::measure::binomial::{self, Tails};
use crate::measure::design::Design;
use crate::measure::interval::Estimate;
use crate::measure::trials::Trials;
use crate::ranking::{Cut, Ranking, Selection};

/// Some rows, with weighted sums over their scores s.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stretch {
    rows: Selection,
    /// Of s.
    expected: f64,
    /// Of s(1 - s).
    variance: f64,
    /// Of s²(1 - s), the part of that variance which negatives make.
    of_negatives: f64,
}

impl Stretch {
    pub fn between(ranking: &Ranking, from: Cut, to: Cut) -> Self {
        let mut stretch = Self {
            rows: ranking.above(to).without(ranking.above(from)),
            ..Self::default()
        };
        for (score, weight) in weighted_scores(ranking, from, to) {
            let variance = weight * score * (1.0 - score);
            stretch.expected += weight * score;
            stretch.variance += variance;
            stretch.of_negatives += variance * score;
        }
        stretch
    }

    pub fn level(self, design: Design) -> Level {
        let predicted = (self.expected / self.rows.all().weight).clamp(0.0, 1.0);
        // Where one class is thinly sampled, its uneven scores make the expected count noisy too.
        let leaning = ratio(self.of_negatives, self.variance).unwrap_or(predicted);
        let precision =
            design.effective_size(self.rows, leaning) / design.effective_size(self.rows, predicted);
        Level {
            trials: Trials::of(self.rows, design).times(precision.min(1.0)),
            rate: self.rows.rate(),
            predicted,
        }
    }
}

impl Add for Stretch {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            rows: Selection {
                positives: self.rows.positives + other.rows.positives,
                negatives: self.rows.negatives + other.rows.negatives,
            },
            expected: self.expected + other.expected,
            variance: self.variance + other.variance,
            of_negatives: self.of_negatives + other.of_negatives,
        }
    }
}

/// A rate against its prediction.
#[derive(Debug, Clone, Copy)]
pub struct Level {
    trials: Trials,
    rate: f64,
    predicted: f64,
}

impl Level {
    /// Of all rows of `part`, which is `whole` or a group of it, and not empty.
    pub fn of(part: &Ranking, whole: &Ranking) -> Self {
        Stretch::between(part, Cut::default(), part.end()).level(Design::of(whole))
    }

    pub fn tails(self) -> Tails {
        self.tails_at(self.predicted)
    }

    /// Had the scores been scaled to predict this `rate`.
    pub fn tails_at(self, rate: f64) -> Tails {
        Tails::of(self.trials, rate)
    }

    /// Observed over expected, with the interval that agrees with the exact test.
    pub(super) fn exact_ratio(self, z: f64) -> Estimate {
        if ratio(1.0, self.predicted).is_none() {
            return Estimate::default();
        }
        let rate = Estimate::within(self.rate, binomial::interval(self.trials, z));
        rate.map(|rate| rate / self.predicted)
    }

    /// What the count of positive trials would vary by, if the prediction were right.
    pub(super) fn null_variance(self) -> f64 {
        let chance = self.trials.chance_at(self.predicted);
        self.trials.size * chance * (1.0 - chance)
    }

    pub(super) fn chi_squared(self) -> f64 {
        let expected = self.trials.size * self.trials.chance_at(self.predicted);
        (self.trials.positives() - expected).powi(2) / self.null_variance()
    }
}
