//! Whether predicted probabilities match observed rates.
//!
//! Brier (1950) score, log loss, Spiegelhalter's (1986) z, and the intercept and slope of logistic recalibration.
//! The Hosmer-Lemeshow (1980) test over the bins catches a curve that bends, which those three miss.
//! Under weights, tests and intervals use Kish's effective size.

use serde::Serialize;

use super::distributions::{chi_squared_tail, two_sided_p};
use super::interval::{Estimate, effective_size, fixed_class_variance};
use super::logistic::{Coefficient, Logits};
use super::ratio;
use crate::ranking::{Class, Cut, Edge, Key, Ranking};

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
    /// None unless at least two bins, or runs of bins, expect enough of each class.
    pub hosmer_lemeshow_p: Option<f64>,
    /// The bins' gaps between observed and expected, added up without their signs, over all expected.
    pub bin_gap: Option<f64>,
    /// The index of the bin whose gap is least likely by chance.
    pub worst_bin: Option<usize>,
    /// The least p of the tests of the intercept, the slope, Spiegelhalter's z and the bins, times their number.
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
    pub observed: f64,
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

/// Weighted sums over one class, with p the score, y the outcome and s Spiegelhalter's term (y - p)(1 - 2p).
#[derive(Default)]
struct Sums {
    p: f64,
    pp: f64,
    s: f64,
    ss: f64,
    /// What s would vary by if the scores were right.
    null_variance: f64,
}

fn sums(ranking: &Ranking, class: &Class, y: f64) -> Sums {
    let mut sums = Sums::default();
    for (key, weight) in class.ties(0..class.len()) {
        let p = ranking.score(key);
        let lean = 1.0 - 2.0 * p;
        sums.p += weight * p;
        sums.pp += weight * p * p;
        sums.s += weight * (y - p) * lean;
        sums.ss += weight * ((y - p) * lean).powi(2);
        sums.null_variance += weight * lean * lean * p * (1.0 - p);
    }
    sums
}

/// The ranking must not be empty, and its scores must lie in 0..1.
pub fn calibration(ranking: &Ranking, edges: &[Edge], z: f64) -> Calibration {
    let total = ranking.total();
    let (weight, observed) = (total.all().weight, total.positives.weight);
    let per_row = weight / total.all().effective();
    let summed = || {
        (
            sums(ranking, &ranking.positives, 1.0),
            sums(ranking, &ranking.negatives, 0.0),
            by_bin(ranking, edges),
        )
    };
    let ((positives, negatives, bins), logits) = rayon::join(summed, || Logits::of(ranking));
    let (expected, squares) = (positives.p + negatives.p, positives.pp + negatives.pp);
    // With `true_rate` the size of each class is fixed, so a sum varies only by the spread within the classes.
    let within_classes = |sum_and_squares: fn(&Sums) -> (f64, f64)| {
        let classes = [
            (sum_and_squares(&positives), total.positives),
            (sum_and_squares(&negatives), total.negatives),
        ];
        ranking.restated.then(|| {
            classes
                .map(|((sum, squares), rows)| fixed_class_variance(sum, squares, rows))
                .iter()
                .sum::<f64>()
        })
    };

    let at_one = ranking.above(ranking.cut_through(Key::of(1.0, ranking.direction)));
    let at_zero = total
        .without(ranking.above(ranking.cut_through(Key::of(0.0, ranking.direction).just_better())));
    let certain_and_wrong = at_one.negatives.count + at_zero.positives.count;

    let observed_expected = ratio(observed, expected).map_or_else(Estimate::default, |value| {
        let residuals = observed - 2.0 * value * positives.p + value * value * squares;
        let variance = within_classes(|sums| (sums.p, sums.pp))
            .map_or(residuals * per_row, |variance| value * value * variance);
        let in_logs = Estimate::normal(0.0, ratio(variance, observed * observed), z);
        in_logs.map(|log| value * libm::exp(log))
    });
    let (intercept, slope) = (logits.intercept(), logits.slope());
    let estimate = |fit: Option<Coefficient>| {
        fit.map_or_else(Estimate::default, |fit| {
            Estimate::normal(fit.value, Some(fit.variance), z)
        })
    };
    let wald = |fit: Option<Coefficient>, ideal: f64| {
        fit.and_then(|fit| ratio(fit.value - ideal, fit.variance.sqrt()))
    };
    let variance = within_classes(|sums| (sums.s, sums.ss))
        .unwrap_or((positives.null_variance + negatives.null_variance) * per_row);
    let spiegelhalter_z = ratio(positives.s + negatives.s, variance.sqrt());
    let hosmer_lemeshow_p = hosmer_lemeshow(ranking, edges, &bins);
    let gaps = bins.iter().map(|bin| (bin.observed - bin.expected).abs());
    let surprise = |&bin: &usize| {
        (bins[bin].observed - bins[bin].expected).abs()
            / (bins[bin].expected * (1.0 - bins[bin].mean_score) + per_row).sqrt()
    };
    let tests = [wald(intercept, 0.0), wald(slope, 1.0), spiegelhalter_z]
        .into_iter()
        .flatten()
        .map(two_sided_p)
        .chain(hosmer_lemeshow_p);
    let p = tests
        .clone()
        .reduce(f64::min)
        .map(|least| (least * tests.count() as f64).min(1.0));
    let (intercept, slope) = (estimate(intercept), estimate(slope));
    Calibration {
        observed,
        expected,
        mean_score: expected / weight,
        observed_expected,
        brier: (observed - 2.0 * positives.p + squares).max(0.0) / weight,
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
        hosmer_lemeshow_p,
        bin_gap: ratio(gaps.sum(), expected),
        worst_bin: (0..bins.len()).max_by(|a, b| surprise(a).total_cmp(&surprise(b))),
        p,
        certain: at_one.all().count + at_zero.all().count,
        certain_and_wrong,
        bins,
    }
}

/// The scores were not fitted on these rows, so there are as many degrees of freedom as groups.
fn hosmer_lemeshow(ranking: &Ranking, edges: &[Edge], bins: &[Expected]) -> Option<f64> {
    /// A bin joins the next until its count has this variance, below which it is far from normal.
    const LEAST_VARIANCE: f64 = 8.0;
    let (mut statistic, mut groups, mut start, mut expected) = (0.0, 0, Edge::start(), 0.0);
    for (bin, &end) in bins.iter().zip(&edges[1..]) {
        let rows = ranking.between(start, end);
        expected += bin.expected;
        let predicted = expected / rows.all().weight;
        let size = effective_size(rows, predicted, ranking);
        if size * predicted * (1.0 - predicted) >= LEAST_VARIANCE {
            statistic += size * (rows.rate() - predicted).powi(2) / (predicted * (1.0 - predicted));
            (groups, start, expected) = (groups + 1, end, 0.0);
        }
    }
    (groups > 1).then(|| chi_squared_tail(statistic, groups))
}

fn by_bin(ranking: &Ranking, edges: &[Edge]) -> Vec<Expected> {
    let in_tie = |edge: Edge| {
        let score = ranking
            .key_above(edge.after)
            .map_or(0.0, |key| ranking.score(key));
        score * (ranking.select(edge).all().weight - ranking.above(edge.before).all().weight)
    };
    let bin = |pair: &[Edge]| {
        let rows = ranking.between(pair[0], pair[1]);
        let expected = (score_sum(ranking, pair[0].before, pair[1].before) + in_tie(pair[1])
            - in_tie(pair[0]))
        .max(0.0);
        Expected {
            mean_score: expected / rows.all().weight,
            observed: rows.positives.weight,
            expected,
            observed_expected: ratio(rows.positives.weight, expected),
        }
    };
    edges.windows(2).map(bin).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    fn of(ranking: &Ranking) -> Calibration {
        calibration(ranking, &equal_bins(ranking, 3), Z)
    }

    #[test]
    fn the_losses_are_those_of_scikit_learn() {
        let (plain, weighted) = (of(&ten_rows()), of(&ten_weighted_rows()));
        close(plain.brier, 0.16825);
        close(plain.log_loss, 0.5045992249185453);
        close(weighted.brier, 0.15791666666666665);
        close(weighted.log_loss, 0.4760919785782429);
    }

    #[test]
    fn the_fits_are_those_of_statsmodels() {
        let found = of(&ten_rows());
        close(found.intercept, -0.63527132);
        close(found.intercept_low, -2.08474313);
        close(found.slope, 1.4739704110134317);
        close(found.slope_high, 3.24182153);
    }

    #[test]
    fn certain_scores_leave_the_fits_and_a_wrong_one_ends_log_loss() {
        let middle = [(0.6, 10, 7), (0.3, 10, 2)];
        let [without, right, wrong] = [(0, 0), (4, 4), (4, 3)]
            .map(|(rows, positives)| of(&counted(&[(1.0, rows, positives), middle[0], middle[1]])));
        assert_eq!(
            (right.slope, right.certain, wrong.log_loss),
            (without.slope, 4.0, None)
        );
        close(right.log_loss, without.log_loss.unwrap() * 20.0 / 24.0);
    }

    #[test]
    fn separated_classes_have_no_slope() {
        assert_eq!(
            of(&ranking(&[0.9, 0.8, 0.2, 0.1], &[1, 1, 0, 0])).slope,
            None
        );
    }

    #[test]
    fn a_curve_that_bends_fails_the_test_of_bins() {
        // By hand: 20²/160 + 40²/250 + 20²/160 = 11.4 on three degrees of freedom, for which tables give 0.00975.
        let found = of(&counted(&[
            (0.8, 1000, 780),
            (0.5, 1000, 540),
            (0.2, 1000, 180),
        ]));
        assert!((found.hosmer_lemeshow_p.unwrap() - 0.00975).abs() < 1e-5);
        assert_eq!(found.worst_bin, Some(1));
    }
}
