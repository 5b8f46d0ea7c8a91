//! One pure file per measure. Nothing here knows files, words or colours.

pub mod auc;
pub mod bins;
pub mod calibration;
pub mod capture;
pub mod curve;
pub mod cutoffs;
pub mod depth;
pub mod distributions;
pub mod folds;
pub mod grades;
pub mod histogram;
pub mod identity;
pub mod interval;
pub mod ks;
mod logistic;
pub mod paired;
pub mod precision;
pub mod profit;
pub mod psi;
pub mod rank_break;
pub mod reach;
pub mod uplift;

#[cfg(test)]
pub mod fixture;

/// `numerator / denominator`, unless that is no number.
pub fn ratio(numerator: f64, denominator: f64) -> Option<f64> {
    Some(numerator / denominator).filter(|ratio| ratio.is_finite())
}

/// `value` rounded to this many significant digits.
pub fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
