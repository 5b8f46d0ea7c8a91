//! A flag that is a number cut at a threshold. If the number is a score, the flag is a prediction.

use crate::init::column::Column;

/// Rows fall into two clean heaps by chance less than once in this many orders.
const LEAST_ORDERS: f64 = 1e4;
/// A cut at one half is expected, so this many rows show it.
const FEWEST_ROWS_AT_HALF: usize = 12;
/// Rounding puts a few rows of both classes on the threshold, but no more than one in this many.
const ROWS_PER_TIE: usize = 25;

#[derive(Debug, Clone, Copy)]
pub struct Cut {
    /// The class of the higher numbers.
    pub upper_class: u8,
    /// Whether the number could be a probability, and the threshold one half.
    pub at_half: bool,
}

#[derive(Clone, Copy)]
struct Span {
    low: f64,
    high: f64,
    rows: usize,
}

/// None unless the flag's classes lie apart, and not by chance.
pub fn cut(flag: &Column, number: &Column) -> Option<Cut> {
    if !flag.is_flag() {
        return None;
    }
    let [first, second] = spans_apart(flag, number)?;
    let is_second_upper = first.high <= second.low;
    let (lower, upper) = if is_second_upper {
        (first, second)
    } else {
        (second, first)
    };
    let rows = lower.rows + upper.rows;
    if lower.high == upper.low {
        let ties = number.values().filter(|&value| value == upper.low).count();
        if ties * ROWS_PER_TIE > rows {
            return None;
        }
    }
    let half = number.certainty().map(|certainty| certainty / 2.0);
    let at_half = half.is_some_and(|half| (lower.high..=upper.low).contains(&half));
    let is_beyond_chance = orders(rows, lower.rows.min(upper.rows)) > LEAST_ORDERS;
    let is_shown = is_beyond_chance || (at_half && rows >= FEWEST_ROWS_AT_HALF);
    is_shown.then_some(Cut {
        upper_class: u8::from(is_second_upper),
        at_half,
    })
}

/// Each class's numbers. None as soon as they overlap, which for most pairs of columns is within a few rows.
fn spans_apart(flag: &Column, number: &Column) -> Option<[Span; 2]> {
    let mut spans = [Span {
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
        rows: 0,
    }; 2];
    for (&class, &value) in flag.class_of_row.iter().zip(&number.numbers) {
        let Some(class) = class.filter(|_| !value.is_nan()) else {
            continue;
        };
        let span = &mut spans[usize::from(class)];
        span.low = span.low.min(value);
        span.high = span.high.max(value);
        span.rows += 1;
        if spans[0].high > spans[1].low && spans[1].high > spans[0].low {
            return None;
        }
    }
    spans.iter().all(|span| span.rows > 0).then_some(spans)
}

/// The ways to choose `some` of `rows`.
fn orders(rows: usize, some: usize) -> f64 {
    (0..some)
        .map(|taken| (rows - taken) as f64 / (taken + 1) as f64)
        .product()
}
