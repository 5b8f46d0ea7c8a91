//! What the columns of one file tell each other about its decimal mark.

use crate::read::columns::{Column, Numbers};
use crate::spec::Decimal;

/// Beside a score of `0,45`, an amount of `12.500` is above twelve thousand.
///
/// A point is not passed on in the same way: programs write scores with one whatever the language of the rest.
pub fn share_decimal_comma(columns: &mut [Column]) {
    let mut numbers: Vec<&mut Numbers> = columns
        .iter_mut()
        .filter_map(|column| match column {
            Column::Numbers(numbers) => Some(numbers),
            _ => None,
        })
        .collect();
    let is_proved = |mark| {
        numbers
            .iter()
            .any(|column| column.proved_mark() == Some(mark))
    };
    if is_proved(Decimal::Comma) && !is_proved(Decimal::Point) {
        for column in &mut numbers {
            column.presume(Decimal::Comma);
        }
    }
}

pub fn has_decimal_comma(columns: &[Column]) -> bool {
    columns.iter().any(|column| {
        matches!(column, Column::Numbers(numbers) if numbers.proved_mark() == Some(Decimal::Comma))
    })
}
