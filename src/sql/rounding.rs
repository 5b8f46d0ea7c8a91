//! How `--round` rounds a score.
//!
//! To two decimals, a probability of 0.004 is 0, and its calibration would be that of the rounding. So a probability
//! keeps significant digits, counted from the nearer of 0 and 1.

use crate::spec::Model;

/// With these, no probability moves by over 0.5% of itself, and so no expected count does.
const FEWEST_DIGITS: u8 = 3;

#[derive(Debug, Clone, Copy)]
pub enum Rounding {
    Decimals(u8),
    Digits(u8),
}

impl Rounding {
    /// Never coarser than the `decimals` that were asked for.
    pub fn of(model: &Model, decimals: u8) -> Self {
        if model.is_probability() {
            Self::Digits(digits_of_probabilities(decimals))
        } else {
            Self::Decimals(decimals)
        }
    }
}

pub fn digits_of_probabilities(decimals: u8) -> u8 {
    decimals.max(FEWEST_DIGITS)
}
