//! Small pieces of arithmetic that many measures need.

/// Digits kept of a value that is only drawn.
const DRAWN_DIGITS: usize = 5;
/// Digits that a product of two short decimals has right; the rest is the rounding of floats.
const CLEAN_DIGITS: usize = 14;

/// `numerator / denominator`, unless that is no number.
pub fn ratio(numerator: f64, denominator: f64) -> Option<f64> {
    let ratio = numerator / denominator;
    ratio.is_finite().then_some(ratio)
}

/// The middle one, or the higher of the middle two; 0 if there are none.
pub fn usual_size(sizes: impl Iterator<Item = u64>) -> u64 {
    let mut sizes: Vec<u64> = sizes.collect();
    sizes.sort_unstable();
    sizes.get(sizes.len() / 2).copied().unwrap_or_default()
}

/// `value` rounded to this many significant digits.
pub fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// `value` with no more digits than a chart can show.
pub fn drawn(value: f64) -> f64 {
    significant(value, DRAWN_DIGITS)
}

/// `steps` times `width`: three widths of 0.1 make 0.3, not the float just above it.
pub fn multiple(steps: f64, width: f64) -> f64 {
    significant(steps * width, CLEAN_DIGITS)
}
