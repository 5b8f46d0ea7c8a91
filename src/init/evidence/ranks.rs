//! Whole numbers that count rows or equal bands of them.

use crate::init::column::Column;

/// Quartiles are the coarsest bands in use.
const FEWEST_BANDS: usize = 4;
/// Ties make bands uneven, but the largest is no more than this many times the smallest.
const MOST_UNEVEN: f64 = 1.25;

/// Whether every row has its own whole number, and there are no gaps.
pub fn numbers_the_rows(column: &Column) -> bool {
    let rows = column.keys.len() as f64;
    let is_sampled = column.numbers.len() < column.keys.len();
    let span = column.high - column.low + 1.0;
    column.unique && column.is_whole && (span == rows || (is_sampled && span < rows))
}

/// Whether it is like a decile: 1, 2, 3 and so on, each about equally often.
pub fn is_equal_bands(column: &Column) -> bool {
    let bands = column.classes.len();
    let sizes = || column.class_rows.iter().map(|&rows| rows as f64);
    let is_even =
        sizes().fold(0.0, f64::max) <= MOST_UNEVEN * sizes().fold(f64::INFINITY, f64::min);
    let is_counted =
        (0.0..=1.0).contains(&column.low) && column.high - column.low + 1.0 == bands as f64;
    column.is_whole && bands >= FEWEST_BANDS && is_counted && is_even
}
