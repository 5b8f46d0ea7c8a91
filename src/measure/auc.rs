//! The area under the ROC curve: the chance that a positive outranks a negative, a tie counting half.
//!
//! The variance is that of DeLong, DeLong and Clarke-Pearson (1988), with effective sizes under weights. The interval
//! is theirs where the normal distribution can be trusted, and is widened where it cannot.

use serde::Serialize;

use super::design::Design;
use super::distributions::solve;
use super::interval::{Estimate, Interval, NO_VARIANCE};
use crate::ranking::{Mass, PerClass, Ranking, Selection, Step};

/// The area of a random order.
pub const RANDOM: f64 = 0.5;
/// The usual rule for a share, applied to the smaller class: it is near normal once five rows lie on each side.
const LEAST_ON_EACH_SIDE: f64 = 5.0;
/// A class needs more than one effective row to have a spread; the rest allows for rounding.
const ONE_ROW: f64 = 1.0 + 1e-9;

/// The AUC and what is known about it. Each is None without both classes.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Auc {
    /// The area.
    pub value: Option<f64>,
    /// The lower end of its interval; None if the variance is 0.
    ///
    /// This is DeLong's interval, unless the rows of the smaller class times the area, or times 1 less the area, are
    /// under 5. It is then widened to hold the logit interval and Newcombe's score interval too.
    pub low: Option<f64>,
    /// The upper end.
    pub high: Option<f64>,
    /// DeLong's variance; None if it is 0.
    pub variance: Option<f64>,
    /// The area if every tie were broken the wrong way.
    pub worst: Option<f64>,
    /// The area if every tie were broken the right way.
    pub best: Option<f64>,
    /// The most that the order within ties can move the area, either way.
    pub tie_margin: Option<f64>,
}

impl Auc {
    pub(crate) fn estimate(self) -> Estimate {
        Estimate {
            value: self.value,
            low: self.low,
            high: self.high,
        }
    }

    /// Gini, or the accuracy ratio: twice the area, less 1.
    pub fn gini(self) -> Estimate {
        self.estimate().map(gini_of)
    }
}

pub fn gini_of(area: f64) -> f64 {
    2.0 * area - 1.0
}

/// The shares of all pairs of a positive and a negative.
#[derive(Debug, Clone, Copy)]
pub struct Pairs {
    /// Those in the right order, a tie counting half.
    pub area: f64,
    pub tied: f64,
}

/// None without both classes.
pub fn pairs(ranking: &Ranking) -> Option<Pairs> {
    if !ranking.has_both_classes() {
        return None;
    }
    let mut ordered = 0.0;
    let mut tied = 0.0;
    for Step { above, own } in ranking.steps() {
        ordered += own.negatives.weight * above.positives.weight;
        tied += own.negatives.weight * own.positives.weight;
    }
    let total = ranking.total();
    let all = total.positives.weight * total.negatives.weight;
    Some(Pairs {
        area: ((ordered + tied / 2.0) / all).clamp(0.0, 1.0),
        tied: tied / all,
    })
}

pub fn auc(ranking: &Ranking, z: f64) -> Auc {
    let Some(Pairs { area, tied }) = pairs(ranking) else {
        return Auc::default();
    };
    let total = ranking.total();
    let mut deviations = PerClass::<f64>::default();
    for step in ranking.steps() {
        let placed = placements(step, total);
        deviations.positives += step.own.positives.square * (placed.positives - area).powi(2);
        deviations.negatives += step.own.negatives.square * (placed.negatives - area).powi(2);
    }
    let sizes = effective_sizes(ranking);
    let variance = delong_variance(deviations, total, sizes);
    let margin = tied / 2.0;
    let plain = with_interval(area, variance, z);
    Auc {
        worst: Some((area - margin).clamp(0.0, 1.0)),
        best: Some((area + margin).clamp(0.0, 1.0)),
        tie_margin: Some(margin),
        ..widened_if_skewed(plain, sizes, z)
    }
}

pub(super) fn with_interval(area: f64, variance: Option<f64>, z: f64) -> Auc {
    let Estimate { value, low, high } =
        Estimate::normal(area, variance, z).map(|end| end.clamp(0.0, 1.0));
    Auc {
        value,
        low,
        high,
        variance,
        ..Auc::default()
    }
}

/// Whether the normal interval cannot be trusted, given the effective rows of the smaller class.
pub fn is_skewed(area: f64, smaller_class: f64) -> bool {
    smaller_class * area.min(1.0 - area) < LEAST_ON_EACH_SIDE
}

/// With few rows out of order, a sample that has missed the worst of them shows both a high area and a low variance.
fn widened_if_skewed(plain: Auc, sizes: PerClass<f64>, z: f64) -> Auc {
    let (Some(area), Some(variance), Some(normal)) =
        (plain.value, plain.variance, plain.estimate().interval())
    else {
        return plain;
    };
    if !is_skewed(area, sizes.positives.min(sizes.negatives)) {
        return plain;
    }
    let logit = logit_interval(area, variance, z);
    let score = score_interval(area, sizes, z);
    Auc {
        low: Some(normal.low.min(logit.low).min(score.low)),
        high: Some(normal.high.max(logit.high).max(score.high)),
        ..plain
    }
}

/// Normal on the logit scale, which allows for the skew but still rests on the variance that was seen.
fn logit_interval(area: f64, variance: f64, z: f64) -> Interval {
    let factor = libm::exp(z * variance.sqrt() / (area * (1.0 - area)));
    Interval {
        low: area / (area + (1.0 - area) * factor),
        high: area / (area + (1.0 - area) / factor),
    }
}

/// Newcombe's (2006) method 5: the areas within `z` of their own standard errors, which need only the classes' sizes.
fn score_interval(area: f64, sizes: PerClass<f64>, z: f64) -> Interval {
    let others = (sizes.positives + sizes.negatives) / 2.0 - 1.0;
    let is_within = |truth: f64| {
        let shared = (1.0 - truth) / (2.0 - truth) + truth / (1.0 + truth);
        let variance =
            truth * (1.0 - truth) * (1.0 + others * shared) / (sizes.positives * sizes.negatives);
        (area - truth).abs() <= z * variance.sqrt()
    };
    Interval {
        low: solve(0.0, area, is_within),
        high: solve(area, 1.0, |truth| !is_within(truth)),
    }
}

/// For a row of each class in `step`: the share of the other class that it is rightly ordered against.
#[inline]
pub fn placements(Step { above, own }: Step, total: Selection) -> PerClass<f64> {
    PerClass {
        positives: 1.0
            - share_above(
                above.negatives.weight,
                own.negatives.weight,
                total.negatives.weight,
            ),
        negatives: share_above(
            above.positives.weight,
            own.positives.weight,
            total.positives.weight,
        ),
    }
}

/// The share of a class that scores better than a row, a tie counting half.
#[inline]
pub fn share_above(above: f64, tied: f64, total: f64) -> f64 {
    (above + tied / 2.0) / total
}

/// The effective rows of each class, allowing for heavy rows that the sample may have missed.
pub fn effective_sizes(ranking: &Ranking) -> PerClass<f64> {
    let total = ranking.total();
    let weights = Design::of(ranking).row_weights(total);
    let size = |class: Mass, weight: f64| (class.weight / weight).min(class.effective());
    PerClass {
        positives: size(total.positives, weights.positives),
        negatives: size(total.negatives, weights.negatives),
    }
}

/// DeLong's variance, from each class's sum of squared weights times squared deviations. None if it is 0.
pub fn delong_variance(
    deviations: PerClass<f64>,
    total: Selection,
    sizes: PerClass<f64>,
) -> Option<f64> {
    let of_positives = class_variance(deviations.positives, total.positives, sizes.positives)?;
    let of_negatives = class_variance(deviations.negatives, total.negatives, sizes.negatives)?;
    let variance = of_positives + of_negatives;
    (variance > NO_VARIANCE).then_some(variance)
}

/// The sample variance of a class's placements, over its `size`.
fn class_variance(deviations: f64, class: Mass, size: f64) -> Option<f64> {
    let seen = class.effective();
    if seen <= ONE_ROW {
        return None;
    }
    let spread = deviations / class.square * seen / (seen - 1.0);
    Some(spread / size)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn the_area_is_that_of_scikit_learn() {
        close(auc(&ten_rows(), Z).value, 0.86);
        close(auc(&ten_weighted_rows(), Z).value, 0.8734567901234568);
    }

    #[test]
    fn one_tied_pair_in_25_bounds_the_area() {
        let found = auc(&ten_rows(), Z);
        close(found.worst, 21.0 / 25.0);
        close(found.best, 22.0 / 25.0);
    }

    #[test]
    fn the_interval_is_that_of_proc() {
        let found = auc(&counted(&[(1.0, 50_000, 30_000), (0.0, 50_000, 20_000)]), Z);
        assert!(
            (found.low.unwrap() - 0.59696).abs() < 1e-5
                && (found.high.unwrap() - 0.60304).abs() < 1e-5
        );
    }

    #[test]
    fn few_rows_out_of_order_widen_the_interval() {
        // By hand: logit(0.96) less z times √0.0008 / (0.96 × 0.04).
        let two_rows = auc(&counted(&[(1.0, 25, 24), (0.0, 25, 1)]), Z);
        close(two_rows.low, 0.8499748754033082);
        close(two_rows.high, 1.0);
        // The root of Newcombe's equation for an area of 624/625, by SciPy's brentq.
        let one_pair = counted(&[(4.0, 24, 24), (3.0, 1, 0), (2.0, 1, 1), (1.0, 24, 0)]);
        close(auc(&one_pair, Z).low, 0.9161300024038703);
    }

    #[test]
    fn perfect_separation_has_no_interval_and_one_class_no_area() {
        let perfect = auc(&ranking(&[4.0, 3.0, 2.0, 1.0], &[1, 1, 0, 0]), Z);
        assert_eq!(
            (perfect.value, perfect.low, perfect.high),
            (Some(1.0), None, None)
        );
        assert_eq!(auc(&ranking(&[2.0, 1.0], &[1, 1]), Z).value, None);
    }
}
