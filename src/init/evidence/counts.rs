//! Lines that each stand for many rows.

use std::collections::BTreeSet;

use super::copies::different_values;
use crate::init::column::Column;

/// A rate may be rounded to whole percents.
const RATE_ROUNDING: f64 = 0.00501;

/// Whether every line has a whole number, 0 or more.
pub fn is_count(column: &Column) -> bool {
    column.is_whole && column.low >= 0.0 && column.values().count() == column.numbers.len()
}

/// Whether `part` could count some of the rows that `whole` counts.
pub fn is_within(part: &Column, whole: &Column) -> bool {
    lines(part, whole).all(|(part, whole)| part <= whole)
        && lines(part, whole).any(|(part, whole)| part < whole)
}

/// Whether the lines are as equal as deciles are.
pub fn is_even(rows: &Column) -> bool {
    rows.high - rows.low <= 1.0 && rows.low > 1.0
}

/// Whether `rate` is `part` over `whole`, as a share or a percentage.
pub fn is_rate(rate: &Column, part: &Column, whole: &Column) -> bool {
    let holds_at = |scale: f64| {
        let mut lines = lines(part, whole).zip(&rate.numbers);
        lines.all(|((part, whole), rate)| {
            whole == 0.0 || (part / whole - rate / scale).abs() <= RATE_ROUNDING
        })
    };
    rate.low < rate.high && !rate.is_whole && (holds_at(1.0) || holds_at(100.0))
}

/// Whether `whole` is the sum of the two others.
pub fn is_sum(whole: &Column, a: &Column, b: &Column) -> bool {
    lines(a, b)
        .zip(&whole.numbers)
        .all(|((a, b), whole)| a + b == *whole)
}

/// Whether `total` is the running total of `counts`, from either end.
pub fn is_running_total(total: &Column, counts: &Column) -> bool {
    let lines: Vec<(f64, f64)> = lines(total, counts).collect();
    let steps = || lines.iter().zip(&lines[1..]);
    let runs_down = steps().all(|((before, _), (total, count))| before + count == *total);
    let runs_up = steps().all(|((total, count), (before, _))| before + count == *total);
    !total.is(counts) && (runs_down || runs_up)
}

/// Whether most scores come once with each outcome and none more often, as after `GROUP BY score, outcome`.
pub fn is_grouped_by(score: &Column, outcome: &Column) -> bool {
    let mut seen = BTreeSet::new();
    let mut lines = score.numbers.iter().zip(&outcome.class_of_row);
    let never_repeats = lines.all(|(score, class)| seen.insert((score.to_bits(), class)));
    never_repeats && seen.len() * 2 > different_values(score) * 3
}

fn lines<'a>(a: &'a Column, b: &'a Column) -> impl Iterator<Item = (f64, f64)> + 'a {
    a.numbers.iter().copied().zip(b.numbers.iter().copied())
}
