//! The area under the ROC curve: the chance that a positive outranks a negative, a tie counting half.
//!
//! The variance is that of DeLong, DeLong and Clarke-Pearson (1988), with Kish's sizes under weights.

use serde::Serialize;

use super::interval::{Estimate, NO_VARIANCE};
use crate::ranking::{Mass, PerClass, Ranking, Selection, Step};

/// The area of a random order.
pub const RANDOM: f64 = 0.5;
/// Unequal weights make the variance itself unsteady in a small class. Set by the coverage simulation.
const UNSTEADINESS: f64 = 28.0;
/// A class needs more than one effective row to have a spread; the rest allows for rounding.
const ONE_ROW: f64 = 1.0 + 1e-9;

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
    let variance = delong_variance(deviations, total);
    let margin = tied / 2.0;
    Auc {
        worst: Some((area - margin).clamp(0.0, 1.0)),
        best: Some((area + margin).clamp(0.0, 1.0)),
        tie_margin: Some(margin),
        ..with_interval(area, variance, z)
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

/// For a row of each class in `step`: the share of the other class that it is rightly ordered against.
#[inline]
pub fn placements(Step { above, own }: Step, total: Selection) -> PerClass<f64> {
    PerClass {
        positives: 1.0
            - (above.negatives.weight + own.negatives.weight / 2.0) / total.negatives.weight,
        negatives: (above.positives.weight + own.positives.weight / 2.0) / total.positives.weight,
    }
}

/// DeLong's variance, from each class's sum of squared weights times squared deviations. None if it is 0.
pub fn delong_variance(deviations: PerClass<f64>, total: Selection) -> Option<f64> {
    let of_positives = class_variance(deviations.positives, total.positives)?;
    let of_negatives = class_variance(deviations.negatives, total.negatives)?;
    let variance = of_positives + of_negatives;
    (variance > NO_VARIANCE).then_some(variance)
}

fn class_variance(deviations: f64, class: Mass) -> Option<f64> {
    let size = class.effective();
    if size <= ONE_ROW {
        return None;
    }
    let allowance = 1.0 + UNSTEADINESS * (1.0 / size - 1.0 / class.count).max(0.0);
    Some(deviations / (class.weight * class.weight) * size / (size - 1.0) * allowance)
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
