//! A number that is never under one half, beside a predicted class, is the confidence in that class.

use super::association::Association;
use super::groups::on_each_side;
use crate::init::column::Column;
use crate::read::probability_of_positive;

/// Fewer rows all lie above one half by chance too often.
const FEWEST_ROWS: usize = 8;
/// What 32-bit floats may take from a sum.
const SLACK: f64 = 1e-6;
/// Standard errors. A sound score falls this far below chance on one side about once in 50, and only if it is useless there.
const LEAST_TURN: f64 = 2.0;

pub fn may_be_confidence(number: &Column) -> bool {
    let is_upper_half = number
        .certainty()
        .is_some_and(|certainty| number.low >= certainty / 2.0);
    is_upper_half && number.low < number.high && number.values().count() >= FEWEST_ROWS
}

/// Whether it unfolds to a probability that `predicted` was cut from, as it does at any threshold.
///
/// With a threshold of 0.3, one class is predicted with a confidence of 0.3 or more, and the other with 0.7 or more.
pub fn fits_a_threshold(number: &Column, predicted: &Column) -> bool {
    let Some(certainty) = number.certainty() else {
        return false;
    };
    if !predicted.is_flag() || number.low == 0.0 || number.values().count() < FEWEST_ROWS {
        return false;
    }
    let mut least = [certainty; 2];
    let mut rows = predicted.class_of_row.iter().zip(&number.numbers);
    let stay_apart = rows.all(|(class, &value)| {
        if let Some(class) = class {
            let least = &mut least[usize::from(*class)];
            *least = least.min(value);
        }
        least[0] + least[1] >= certainty * (1.0 - SLACK)
    });
    stay_apart && number.low < number.high
}

/// The probabilities of one of `predicted`'s classes that the confidences come to.
pub fn unfolded(confidence: &Column, predicted: &Column, class: u8) -> Column {
    let certainty = confidence.certainty().unwrap_or(1.0);
    let rows = confidence.numbers.iter().zip(predicted.marks(class));
    let probabilities = rows.map(|(value, mark)| {
        mark.map_or(f64::NAN, |is_class| {
            probability_of_positive(value / certainty, is_class)
        })
    });
    let column = Column {
        name: confidence.name.clone(),
        words: confidence.words.clone(),
        predicted: Some(predicted.name.clone()),
        ..Column::default()
    };
    column.with_numbers(probabilities.collect())
}

/// Whether the number goes with the outcome one way where it is predicted, and the other way where it is not.
///
/// Any measure of being sure does, whatever its scale. A score goes the same way on both sides.
pub fn turns_with(number: &Column, predicted: &Column, outcomes: &[Option<bool>]) -> bool {
    let [first, second] = on_each_side(number, outcomes, predicted);
    first.z() * second.z() < 0.0 && first.z().abs().min(second.z().abs()) > LEAST_TURN
}

/// How the number goes with the prediction being right. A confidence rises with that.
pub fn with_being_right(
    number: &Column,
    predictions: &[Option<bool>],
    outcomes: &[Option<bool>],
) -> Association {
    let rows = predictions.iter().zip(outcomes);
    let is_right: Vec<Option<bool>> = rows
        .map(|(&predicted, &outcome)| Some(predicted? == outcome?))
        .collect();
    Association::of(&number.numbers, &is_right)
}
