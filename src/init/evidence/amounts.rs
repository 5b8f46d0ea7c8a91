//! A number that is there only for one class follows from the outcome, as revenue does. It is no score.

use crate::init::column::Column;

/// How seldom chance may put every such number into the one class.
const CHANCE: f64 = 1e-4;

/// Whether `number` is 0 or blank in every row that is not marked.
pub fn is_amount(number: &Column, marks: &[Option<bool>]) -> bool {
    // A tree gives many negatives a probability of 0.
    if number.is_share() {
        return false;
    }
    let mut amounts = 0;
    for (value, mark) in number.numbers.iter().zip(marks) {
        match mark {
            Some(false) if value.abs() > 0.0 => return false,
            Some(true) if value.abs() > 0.0 => amounts += 1,
            _ => {}
        }
    }
    let marked = marks.iter().filter(|&&mark| mark == Some(true)).count();
    let share = marked as f64 / marks.iter().flatten().count() as f64;
    (0..amounts).map(|_| share).product::<f64>() < CHANCE
}

/// Whether `number` is an amount for either class of a flag.
pub fn is_amount_of(number: &Column, flag: &Column) -> bool {
    flag.is_flag()
        && flag
            .class_codes()
            .any(|class| is_amount(number, &flag.marks(class)))
}
