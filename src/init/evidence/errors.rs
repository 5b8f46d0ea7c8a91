//! A probability's error gives the outcome away, though it lies from 0 to 1 like a score.

use crate::init::column::Column;

/// What rounding to three decimals may take from two numbers.
const ROUNDING: f64 = 0.00101;

/// Whether the two are equal in one class and sum to 1 in the other. Which is the error, this does not tell.
pub fn are_probability_and_error(a: &Column, b: &Column, marks: &[Option<bool>]) -> bool {
    let holds_if_mirrored_in = |class: bool| {
        let mut rows = a.numbers.iter().zip(&b.numbers).zip(marks);
        rows.all(|((a, b), mark)| {
            let gap = if *mark == Some(class) {
                a + b - 1.0
            } else {
                a - b
            };
            mark.is_none() || gap.is_nan() || gap.abs() <= ROUNDING
        })
    };
    a.is_share() && b.is_share() && (holds_if_mirrored_in(true) || holds_if_mirrored_in(false))
}
