//! A number that is never under one half, beside a predicted class, is the confidence in that class.

use super::association::Association;
use crate::init::column::Column;
use crate::read::probability_of_positive;

/// Fewer rows all lie above one half by chance too often.
const FEWEST_ROWS: usize = 8;

pub fn may_be_confidence(number: &Column) -> bool {
    let is_upper_half = number
        .certainty()
        .is_some_and(|certainty| number.low >= certainty / 2.0);
    is_upper_half && number.low < number.high && number.values().count() >= FEWEST_ROWS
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
