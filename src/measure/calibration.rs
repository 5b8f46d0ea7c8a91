//! Whether predicted probabilities match observed rates.
//!
//! Brier (1950) score, log loss, Spiegelhalter's (1986) z, and the intercept and slope of logistic recalibration.
//! Under weights, tests and intervals use Kish's effective size.

use serde::Serialize;

use super::distributions::two_sided_p;
use super::interval::Estimate;
use super::logistic::{Coefficient, Logits};
use super::ratio;
use crate::ranking::{Cut, Edge, Key, Ranking};

#[derive(Debug, Clone, Serialize)]
pub struct Calibration {
    pub observed: f64,
    pub expected: f64,
    pub mean_score: f64,
    pub observed_expected: Estimate,
    pub brier: f64,
    /// The Brier score of giving every row the base rate.
    pub brier_of_base_rate: f64,
    /// None if a score of exactly 0 or 1 was wrong.
    pub log_loss: Option<f64>,
    pub intercept: Option<f64>,
    pub intercept_low: Option<f64>,
    pub intercept_high: Option<f64>,
    pub slope: Option<f64>,
    pub slope_low: Option<f64>,
    pub slope_high: Option<f64>,
    pub spiegelhalter_z: Option<f64>,
    pub spiegelhalter_p: Option<f64>,
    /// The least p of the tests of the intercept, the slope and Spiegelhalter's z, times their number.
    pub p: Option<f64>,
    /// Rows scored exactly 0 or 1, which the intercept and slope leave out.
    pub certain: f64,
    /// Those of them that were wrong.
    pub certain_and_wrong: f64,
    /// One for each bin of the decile table.
    pub bins: Vec<Expected>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Expected {
    pub mean_score: f64,
    pub expected: f64,
    pub observed_expected: Option<f64>,
}

/// The weighted sum of the scores between two cuts.
pub fn score_sum(ranking: &Ranking, from: Cut, to: Cut) -> f64 {
    let ties = ranking
        .positives
        .ties(from.positives..to.positives)
        .chain(ranking.negatives.ties(from.negatives..to.negatives));
    ties.map(|(key, weight)| weight * ranking.score(key)).sum()
}

/// Weighted sums over all rows, with p the score and y the outcome.
#[derive(Default)]
struct Sums {
    p: f64,
    pp: f64,
    py: f64,
    spiegelhalter: f64,
    spiegelhalter_variance: f64,
}

fn sums(ranking: &Ranking) -> Sums {
    let mut sums = Sums::default();
    for (class, y) in [(&ranking.positives, 1.0), (&ranking.negatives, 0.0)] {
        for (key, weight) in class.ties(0..class.len()) {
            let p = ranking.score(key);
            let lean = 1.0 - 2.0 * p;
            sums.p += weight * p;
            sums.pp += weight * p * p;
            sums.py += weight * p * y;
            sums.spiegelhalter += weight * (y - p) * lean;
            sums.spiegelhalter_variance += weight * lean * lean * p * (1.0 - p);
        }
    }
    sums
}

/// The ranking must not be empty, and its scores must lie in 0..1.
pub fn calibration(ranking: &Ranking, edges: &[Edge], z: f64) -> Calibration {
    let total = ranking.total();
    let (weight, observed) = (total.all().weight, total.positives.weight);
    let per_row = weight / total.all().effective();
    let ((sums, bins), logits) = rayon::join(|| (sums(ranking), by_bin(ranking, edges)), || Logits::of(ranking));

    let at_one = ranking.above(ranking.cut_through(Key::of(1.0, ranking.direction)));
    let at_zero = total.without(ranking.above(ranking.cut_through(Key::of(0.0, ranking.direction).just_better())));
    let certain_and_wrong = at_one.negatives.count + at_zero.positives.count;

    let observed_expected = ratio(observed, sums.p).map_or_else(Estimate::default, |value| {
        let residuals = observed - 2.0 * value * sums.py + value * value * sums.pp;
        let in_logs = Estimate::normal(0.0, ratio(residuals * per_row, observed * observed), z);
        in_logs.map(|log| value * libm::exp(log))
    });
    let (intercept, slope) = (logits.intercept(), logits.slope());
    let estimate = |fit: Option<Coefficient>| {
        fit.map_or_else(Estimate::default, |fit| Estimate::normal(fit.value, Some(fit.variance * per_row), z))
    };
    let wald = |fit: Option<Coefficient>, ideal: f64| {
        fit.and_then(|fit| ratio(fit.value - ideal, (fit.variance * per_row).sqrt()))
    };
    let spiegelhalter_z = ratio(sums.spiegelhalter, (sums.spiegelhalter_variance * per_row).sqrt());
    let tests = [wald(intercept, 0.0), wald(slope, 1.0), spiegelhalter_z].into_iter().flatten().map(two_sided_p);
    let p = tests.clone().reduce(f64::min).map(|least| (least * tests.count() as f64).min(1.0));
    let (intercept, slope) = (estimate(intercept), estimate(slope));
    Calibration {
        observed,
        expected: sums.p,
        mean_score: sums.p / weight,
        observed_expected,
        brier: (observed - 2.0 * sums.py + sums.pp).max(0.0) / weight,
        brier_of_base_rate: total.rate() * (1.0 - total.rate()),
        log_loss: (certain_and_wrong == 0.0).then(|| logits.log_loss() / weight + 0.0),
        intercept: intercept.value,
        intercept_low: intercept.low,
        intercept_high: intercept.high,
        slope: slope.value,
        slope_low: slope.low,
        slope_high: slope.high,
        spiegelhalter_z,
        spiegelhalter_p: spiegelhalter_z.map(two_sided_p),
        p,
        certain: at_one.all().count + at_zero.all().count,
        certain_and_wrong,
        bins,
    }
}

fn by_bin(ranking: &Ranking, edges: &[Edge]) -> Vec<Expected> {
    let in_tie = |edge: Edge| {
        let score = ranking.key_above(edge.after).map_or(0.0, |key| ranking.score(key));
        score * (ranking.select(edge).all().weight - ranking.above(edge.before).all().weight)
    };
    let bin = |pair: &[Edge]| {
        let rows = ranking.select(pair[1]).without(ranking.select(pair[0]));
        let expected =
            (score_sum(ranking, pair[0].before, pair[1].before) + in_tie(pair[1]) - in_tie(pair[0])).max(0.0);
        Expected {
            mean_score: expected / rows.all().weight,
            expected,
            observed_expected: ratio(rows.positives.weight, expected),
        }
    };
    edges.windows(2).map(bin).collect()
}
