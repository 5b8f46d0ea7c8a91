//! The area under the ROC curve: the chance that a positive outranks a negative, a tie counting half.
//!
//! The variance is that of DeLong, DeLong and Clarke-Pearson (1988), with Kish's sizes under weights.

use serde::Serialize;

use super::interval::Estimate;
use crate::ranking::{Mass, Ranking, Selection};

/// The AUC and what is known about it. Each is None without both classes.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Auc {
    /// The area.
    pub value: Option<f64>,
    /// The lower end of DeLong's interval; None if its variance is 0.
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
        self.estimate().map(|area| 2.0 * area - 1.0)
    }
}

/// For a positive and for a negative in `step`: the share of the other class that it is rightly ordered against.
#[inline]
pub fn placements(above: Selection, step: Selection, total: Selection) -> (f64, f64) {
    (
        1.0 - (above.negatives.weight + step.negatives.weight / 2.0) / total.negatives.weight,
        (above.positives.weight + step.positives.weight / 2.0) / total.positives.weight,
    )
}

/// One class's part of DeLong's variance, from its sum of squared weights times squared deviations.
pub fn class_variance(squared_deviations: f64, class: Mass) -> Option<f64> {
    let size = class.effective();
    // Unequal weights make the estimate itself unsteady in a small class. This is 1 for equal ones, and is set by the
    // coverage simulation.
    let unsteadiness = 1.0 + 28.0 * (1.0 / size - 1.0 / class.count).max(0.0);
    (size > 1.0 + 1e-9).then(|| {
        squared_deviations / (class.weight * class.weight) * size / (size - 1.0) * unsteadiness
    })
}

/// The area, and the share of pairs that tie.
pub fn area(ranking: &Ranking) -> Option<(f64, f64)> {
    let total = ranking.total();
    let (mut ordered, mut tied) = (0.0, 0.0);
    for (above, step) in ranking.steps() {
        ordered += step.negatives.weight * above.positives.weight;
        tied += step.negatives.weight * step.positives.weight;
    }
    let pairs = total.positives.weight * total.negatives.weight;
    ranking.has_both_classes().then(|| {
        (
            ((ordered + tied / 2.0) / pairs).clamp(0.0, 1.0),
            tied / pairs,
        )
    })
}

pub fn auc(ranking: &Ranking, z: f64) -> Auc {
    let Some((area, tied)) = area(ranking) else {
        return Auc::default();
    };
    let total = ranking.total();
    let (mut of_positives, mut of_negatives) = (0.0, 0.0);
    for (above, step) in ranking.steps() {
        let (positive, negative) = placements(above, step, total);
        of_positives += step.positives.square * (positive - area).powi(2);
        of_negatives += step.negatives.square * (negative - area).powi(2);
    }
    let variance = class_variance(of_positives, total.positives)
        .zip(class_variance(of_negatives, total.negatives))
        .map(|(positives, negatives)| positives + negatives)
        .filter(|&variance| variance > NO_VARIANCE);
    let Estimate { value, low, high } =
        Estimate::normal(area, variance, z).map(|end| end.clamp(0.0, 1.0));
    let moved = |by: f64| Some((area + by).clamp(0.0, 1.0));
    Auc {
        value,
        low,
        high,
        variance,
        worst: moved(-tied / 2.0),
        best: moved(tied / 2.0),
        tie_margin: Some(tied / 2.0),
    }
}

/// A variance below this is the rounding of a true zero.
pub const NO_VARIANCE: f64 = 1e-27;

/// The z of `a - b` for areas from different rows.
pub fn unpaired_z(a: Auc, b: Auc) -> Option<f64> {
    Some((a.value? - b.value?) / (a.variance? + b.variance?).sqrt())
}

/// The mean of the areas within groups, each weighted by its positives.
pub fn within(groups: &[(Auc, Mass)], z: f64) -> Auc {
    let known = || {
        groups
            .iter()
            .filter_map(|&(auc, positives)| Some((auc.value?, auc.variance, positives)))
    };
    let weight: f64 = known().map(|group| group.2.weight).sum();
    if weight == 0.0 {
        return Auc::default();
    }
    let mean = known()
        .map(|(area, _, positives)| area * positives.weight)
        .sum::<f64>()
        / weight;
    // A group too small for DeLong's variance counts with the most that an area can have.
    let sum: f64 = known()
        .map(|(_, variance, positives)| {
            variance.unwrap_or(0.25 / positives.effective()) * positives.weight.powi(2)
        })
        .sum();
    let variance = Some(sum / (weight * weight));
    let Estimate { value, low, high } =
        Estimate::normal(mean, variance, z).map(|end| end.clamp(0.0, 1.0));
    Auc {
        value,
        low,
        high,
        variance,
        ..Auc::default()
    }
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
    fn perfect_separation_has_no_interval_and_one_class_no_area() {
        let perfect = auc(&ranking(&[4.0, 3.0, 2.0, 1.0], &[1, 1, 0, 0]), Z);
        assert_eq!(
            (perfect.value, perfect.low, perfect.high),
            (Some(1.0), None, None)
        );
        assert_eq!(auc(&ranking(&[2.0, 1.0], &[1, 1]), Z).value, None);
    }
}
