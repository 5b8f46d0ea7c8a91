//! The mean ROC curve of cross-validation folds, by vertical averaging (Fawcett 2006).

use serde::Serialize;

use super::curve::DRAWN_DIGITS;
use super::{auc, significant};
use crate::ranking::Ranking;

#[derive(Debug, Clone, Serialize)]
pub struct Folds {
    /// The folds that have both classes.
    pub count: usize,
    pub mean_auc: f64,
    /// The sample standard deviation of their AUCs.
    pub auc_deviation: f64,
    pub curve: MeanRoc,
}

/// The mean gain at each false-positive rate, and one standard deviation either side.
#[derive(Debug, Clone, Default, Serialize)]
pub struct MeanRoc {
    pub false_positive_rate: Vec<f64>,
    pub gain: Vec<f64>,
    pub gain_low: Vec<f64>,
    pub gain_high: Vec<f64>,
}

/// None with fewer than two folds that have both classes.
pub fn folds<'a>(folds: impl Iterator<Item = &'a Ranking>) -> Option<Folds> {
    let folds: Vec<&Ranking> = folds.filter(|fold| fold.has_both_classes()).collect();
    if folds.len() < 2 {
        return None;
    }
    let mut curve = MeanRoc::default();
    for rate in [0, 5, 10]
        .into_iter()
        .chain((20..=1000).step_by(20))
        .map(|thousandths| f64::from(thousandths) / 1000.0)
    {
        let (mean, deviation) = mean_and_deviation(folds.iter().map(|fold| gain_at(fold, rate)));
        let drawn = |gain: f64| significant(gain.clamp(0.0, 1.0), DRAWN_DIGITS);
        curve.false_positive_rate.push(rate);
        curve.gain.push(drawn(mean));
        curve.gain_low.push(drawn(mean - deviation));
        curve.gain_high.push(drawn(mean + deviation));
    }
    let (mean_auc, auc_deviation) =
        mean_and_deviation(folds.iter().filter_map(|fold| Some(auc::area(fold)?.0)));
    Some(Folds {
        count: folds.len(),
        mean_auc,
        auc_deviation,
        curve,
    })
}

/// The height of the ROC curve; where it rises straight up, the top.
fn gain_at(ranking: &Ranking, false_positive_rate: f64) -> f64 {
    let (total, corners) = (ranking.total(), ranking.corners());
    let negatives = false_positive_rate * total.negatives.weight;
    let reached = corners.partition_point(|&cut| ranking.above(cut).negatives.weight <= negatives);
    let Some(&next) = corners.get(reached) else {
        return 1.0;
    };
    let from = ranking.above(corners[reached - 1]);
    let step = ranking.above(next).without(from);
    (from.positives.weight
        + step.positives.weight * (negatives - from.negatives.weight) / step.negatives.weight)
        / total.positives.weight
}

fn mean_and_deviation(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let values: Vec<f64> = values.collect();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (
        mean,
        (values
            .iter()
            .map(|value| (value - mean).powi(2))
            .sum::<f64>()
            / (values.len() - 1) as f64)
            .sqrt(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn a_perfect_and_a_useless_fold_meet_half_way() {
        let found =
            folds([&ranking(&[2.0, 1.0], &[1, 0]), &counted(&[(1.0, 4, 2)])].into_iter()).unwrap();
        let half = found
            .curve
            .false_positive_rate
            .iter()
            .position(|&rate| rate == 0.2)
            .unwrap();
        assert_eq!((found.mean_auc, found.curve.gain[half]), (0.75, 0.6));
    }
}
