//! The mean ROC curve of cross-validation folds, by vertical averaging (Fawcett 2006).

use serde::Serialize;

use super::arithmetic::drawn;
use super::auc;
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
    let areas = Spread::of(
        folds
            .iter()
            .filter_map(|fold| auc::pairs(fold))
            .map(|pairs| pairs.area),
    );
    Some(Folds {
        count: folds.len(),
        mean_auc: areas.mean,
        auc_deviation: areas.deviation,
        curve: mean_roc(&folds),
    })
}

fn mean_roc(folds: &[&Ranking]) -> MeanRoc {
    // Every second percent, and finer at the start, where the curve is steep.
    let thousandths = [0, 5, 10].into_iter().chain((20..=1000).step_by(20));
    let as_gain = |gain: f64| drawn(gain.clamp(0.0, 1.0));
    let mut curve = MeanRoc::default();
    for rate in thousandths.map(|rate| f64::from(rate) / 1000.0) {
        let Spread { mean, deviation } = Spread::of(folds.iter().map(|fold| gain_at(fold, rate)));
        curve.false_positive_rate.push(rate);
        curve.gain.push(as_gain(mean));
        curve.gain_low.push(as_gain(mean - deviation));
        curve.gain_high.push(as_gain(mean + deviation));
    }
    curve
}

/// The height of the ROC curve; where it rises straight up, the top.
fn gain_at(ranking: &Ranking, false_positive_rate: f64) -> f64 {
    let total = ranking.total();
    let corners = ranking.corners();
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

struct Spread {
    mean: f64,
    deviation: f64,
}

impl Spread {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Self {
            mean,
            deviation: (squares / (count - 1.0)).sqrt(),
        }
    }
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
