//! Whether predicted probabilities match observed rates.
//!
//! The level, the slope and Spiegelhalter's z each test one way to be wrong; the test of the bins catches a curve that
//! bends, which those three miss. With few rows in a class the first three are far from normal, and an exact test of the
//! level takes their place. Weights may depend on the outcome and on the score.

mod by_bin;
mod hosmer_lemeshow;
mod level;
mod logistic;
mod sandwich;
mod sums;

use serde::Serialize;

pub use by_bin::{Expected, mean_score};
pub use level::Level;
use logistic::{Logits, Scored};
use sandwich::{Figure, Sandwich};
use sums::Sums;

use super::arithmetic::ratio;
use super::interval::Estimate;
use super::significance::{bonferroni, enough_of_each_class};
use crate::ranking::{Edge, Key, Ranking, Selection};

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
    /// The two-sided exact binomial test of the level; None unless a class has few rows.
    pub exact_p: Option<f64>,
    /// The least p of the tests of the intercept, the slope, Spiegelhalter's z and the bins, times their number. Where
    /// there is an exact test, it stands for the first three.
    pub p: Option<f64>,
    /// Rows scored exactly 0 or 1, which the intercept and slope leave out.
    pub certain: f64,
    /// Those of them that were wrong.
    pub certain_and_wrong: f64,
    /// One for each bin of the decile table.
    pub bins: Vec<Expected>,
}

impl Calibration {
    pub fn slope_estimate(&self) -> Estimate {
        Estimate {
            value: self.slope,
            low: self.slope_low,
            high: self.slope_high,
        }
    }
}

/// The ranking must not be empty, and its scores must lie in 0..1.
pub fn calibration(ranking: &Ranking, edges: &[Edge], z: f64) -> Calibration {
    let sandwich = Sandwich::of(ranking);
    let ((sums, bins), (logits, hosmer_lemeshow_p)) = rayon::join(
        || (Sums::of(ranking), by_bin::bins(ranking, edges)),
        || {
            rayon::join(
                || Logits::of(ranking, sandwich),
                || hosmer_lemeshow::p(ranking, edges),
            )
        },
    );
    let certain = Certain::of(ranking);
    let cells: Vec<Scored> = logits.cells().chain(certain.cells()).collect();
    let fitted_intercept = logits.intercept();
    let fitted_slope = logits.slope();
    let spiegelhalter = sums.spiegelhalter(&cells, sandwich);
    let spiegelhalter_p = spiegelhalter.p(0.0);

    let total = ranking.total();
    let weight = total.all().weight;
    let few = (!enough_of_each_class(total)).then(|| Level::of(ranking, ranking));
    let exact_p = few.map(|level| level.tails().two_sided_p());
    let observed_expected = match few {
        Some(level) => level.exact_ratio(z),
        None => sums.observed_expected(&cells, sandwich, z),
    };
    let p = match exact_p {
        Some(_) => least_adjusted(&[exact_p, hosmer_lemeshow_p]),
        None => least_adjusted(&[
            fitted_intercept.and_then(|fit| fit.p(0.0)),
            fitted_slope.and_then(|fit| fit.p(1.0)),
            spiegelhalter_p,
            hosmer_lemeshow_p,
        ]),
    };

    let intercept = estimate(fitted_intercept, z);
    let slope = estimate(fitted_slope, z);
    Calibration {
        observed: total.positives.weight,
        expected: sums.expected(),
        mean_score: sums.expected() / weight,
        observed_expected,
        brier: sums.brier(),
        brier_of_base_rate: total.rate() * (1.0 - total.rate()),
        // Adding zero turns the -0 of an empty sum into 0.
        log_loss: (certain.wrong() == 0.0).then(|| logits.log_loss() / weight + 0.0),
        intercept: intercept.value,
        intercept_low: intercept.low,
        intercept_high: intercept.high,
        slope: slope.value,
        slope_low: slope.low,
        slope_high: slope.high,
        spiegelhalter_z: spiegelhalter.z(0.0),
        spiegelhalter_p,
        hosmer_lemeshow_p,
        bin_gap: ratio(bins.iter().map(Expected::gap).sum(), sums.expected()),
        worst_bin: by_bin::worst_bin(ranking, edges, &bins),
        exact_p,
        p,
        certain: certain.rows(),
        certain_and_wrong: certain.wrong(),
        bins,
    }
}

fn estimate(fit: Option<Figure>, z: f64) -> Estimate {
    fit.map_or_else(Estimate::default, |fit| fit.estimate(z))
}

fn least_adjusted(tests: &[Option<f64>]) -> Option<f64> {
    let made = tests.iter().flatten().copied();
    let least = made.clone().reduce(f64::min)?;
    Some(bonferroni(least, made.count()))
}

/// The rows scored exactly 0 or 1.
struct Certain {
    at_one: Selection,
    at_zero: Selection,
}

impl Certain {
    fn of(ranking: &Ranking) -> Self {
        let through = |key: Key| ranking.above(ranking.cut_through(key));
        let at_one = through(Key::of(1.0, ranking.direction));
        let above_zero = through(Key::of(0.0, ranking.direction).just_better());
        let at_zero = ranking.total().without(above_zero);
        Self { at_one, at_zero }
    }

    fn rows(&self) -> f64 {
        self.at_one.all().count + self.at_zero.all().count
    }

    fn wrong(&self) -> f64 {
        self.at_one.negatives.count + self.at_zero.positives.count
    }

    fn cells(&self) -> impl Iterator<Item = Scored> {
        let cell = |score, positive, rows| Scored {
            score,
            rows,
            positive,
        };
        let cells = [
            cell(1.0, true, self.at_one.positives),
            cell(1.0, false, self.at_one.negatives),
            cell(0.0, true, self.at_zero.positives),
            cell(0.0, false, self.at_zero.negatives),
        ];
        cells.into_iter().filter(|cell| cell.rows.weight > 0.0)
    }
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
        let plain = of(&ten_rows());
        let weighted = of(&ten_weighted_rows());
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
    fn few_positives_are_tested_exactly_in_both_directions() {
        // Twice the lesser of SciPy's binomial tails.
        let too_many = of(&counted(&[(0.001, 3000, 15)]));
        let none = of(&counted(&[(0.003, 3000, 0)]));
        close(too_many.p.unwrap() * 1e6, 1.3109929619493017);
        close(none.p, 0.0002435033445211361);
        assert!(too_many.observed_expected.low.unwrap() > 1.0);
        assert!(none.observed_expected.high.unwrap() < 1.0);
    }

    #[test]
    fn a_sample_of_the_negatives_has_the_variance_of_a_case_control_study() {
        // Woolf's variance of the log odds is 1/400 + 1/600, whatever the negatives weigh.
        let found = of(&weighted(&[(0.01, 1, 1.0, 400), (0.01, 0, 50.0, 600)]));
        let margin = found.intercept_high.unwrap() - found.intercept.unwrap();
        let woolf = Z * (1.0 / 400.0 + 1.0 / 600.0_f64).sqrt();
        assert!((margin / woolf - 1.0).abs() < 0.005, "{margin} for {woolf}");
        assert!(found.p.unwrap() < 1e-3);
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
