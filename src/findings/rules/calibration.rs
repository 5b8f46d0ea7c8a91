//! Findings on predicted against observed rates.

use super::log::Log;
use crate::measure::calibration::Calibration;
use crate::results::{Code, Evaluation, Evidence};

/// How far from 1 the ratio of observed to expected, or the slope, must be to act on; and how large the bins' gaps.
const LEAST_GAP: f64 = 0.05;

pub fn raise(log: &mut Log, index: usize, evaluation: &Evaluation) {
    let Some(calibration) = &evaluation.calibration else {
        return;
    };
    if is_miscalibrated(log, calibration) {
        log.warn(Code::Miscalibration, Evidence::Evaluation(index));
    }
    let level = log.level(|other| other.grades.len());
    for (grade, figures) in evaluation.grades.iter().enumerate() {
        let is_excess = figures
            .rate
            .value
            .is_some_and(|rate| rate > figures.mean_score * (1.0 + LEAST_GAP));
        if is_excess && level.is_passed(figures.exact_p) {
            log.warn(
                Code::GradeUnderstated,
                Evidence::Grade {
                    evaluation: index,
                    grade,
                },
            );
        }
    }
}

fn is_miscalibrated(log: &Log, calibration: &Calibration) -> bool {
    let level = log.level(|other| usize::from(other.calibration.is_some()));
    let is_off = |ratio: Option<f64>| ratio.is_some_and(|ratio| (ratio - 1.0).abs() >= LEAST_GAP);
    let bends = level.is_passed(calibration.hosmer_lemeshow_p)
        && calibration.bin_gap.is_some_and(|gap| gap >= LEAST_GAP);
    let matters = is_off(calibration.observed_expected.value)
        || is_off(calibration.slope)
        || bends
        || calibration.certain_and_wrong > 0.0;
    level.is_passed(calibration.p) && matters
}
