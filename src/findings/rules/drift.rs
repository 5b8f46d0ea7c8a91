//! Findings on a sample against the reference.

use super::log::{Level, Log, warning_if};
use crate::measure::significance::one_sided;
use crate::results::{Code, Evidence, ShiftSize, Stability};

/// The least changes that are worth acting on: in the AUC, the PSI and the share of blank scores.
const LEAST_AUC_DROP: f64 = 0.01;
const LEAST_SHIFT: f64 = 0.01;
const LEAST_BLANK_RISE: f64 = 0.01;
/// The least relative change in the rate that is worth telling.
const LEAST_RATE_CHANGE: f64 = 0.1;

pub fn raise(log: &mut Log, index: usize, line: &Stability) {
    let here = Evidence::Stability(index);
    let level = Level::among(log.results.stability.len());

    let fell = line.judged
        && line
            .auc_change
            .value
            .is_some_and(|change| change <= -LEAST_AUC_DROP);
    let one_sided_p = line.auc_p.map(one_sided);
    if fell && !log.results.is_newly_selective(line) && level.is_passed(one_sided_p) {
        log.warn(Code::PerformanceDrop, here);
    }

    let moved = line.shift != ShiftSize::Chance && line.psi.is_some_and(|psi| psi >= LEAST_SHIFT);
    if moved && level.is_passed(line.psi_p) {
        log.raise(
            Code::PopulationShift,
            warning_if(line.shift == ShiftSize::Marked),
            here,
        );
    }

    if let Some(rates) = line.file_rates {
        let differ = (rates.sample - rates.reference).abs() >= LEAST_RATE_CHANGE * rates.reference;
        if differ && level.is_passed(rates.p) {
            log.warn(Code::SharedTrueRate, here);
        }
    }

    let blanks_rose = line.blank_share - line.reference_blank_share >= LEAST_BLANK_RISE;
    if blanks_rose && level.is_passed(line.blank_p) {
        log.warn(Code::MoreBlanks, here);
    }
}
