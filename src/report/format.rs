//! The one formatter. Each kind of figure has one style, so that it reads the same everywhere.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::at::At;
use super::digits::{MINUS, group_thousands};
use super::document::{Cell, CitedNumber, NumberScale, NumberStyle, Value};
use crate::measure::significant;
use crate::spec;

/// A number this near to a whole one is whole, but for the rounding of its sums.
const WHOLE_WITHIN: f64 = 1e-9;
/// From here a count is shown without its fraction.
const LARGE_COUNT: f64 = 1000.0;
/// Below this a p-value is shown as a bound.
const SMALLEST_P: f64 = 0.001;
/// Sizes outside these would be mostly zeros, and get an exponent.
const WITHOUT_EXPONENT: Range<f64> = 1e-6..1e15;
/// The most decimals of a percentage from the spec.
const MOST_PERCENT_DECIMALS: u8 = 10;
/// A difference of rates that is smaller still reads as none.
const MOST_POINT_DECIMALS: u8 = 3;
/// What a float holds.
const MOST_DIGITS: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style<'a> {
    /// Rows or positives; with a decimal where a shared tie or a weight makes a small one fractional.
    Count,
    /// The same, with a decimal however large it is, for a column in which some are fractional.
    FractionalCount,
    /// A count in a sentence: whole, unless it is below ten.
    RoundedCount,
    /// An estimate, to three significant digits.
    Approximate,
    /// A fraction as a percentage.
    Percent,
    /// The same, with this many decimals.
    PercentDecimals(u8),
    /// The same, in whole percent from 10%.
    RoughPercent,
    /// A fraction from the spec, as a percentage with all its digits.
    ExactPercent,
    /// A difference of fractions, in percentage points.
    PercentPoints,
    /// Lift and other ratios, to two decimals.
    Ratio,
    /// AUC, Gini, KS and the like, to three decimals.
    Statistic,
    Decimals(u8),
    PValue,
    /// A p-value to follow "p" in a sentence: "= 0.027" or "< 0.001".
    PValueClause,
    /// With every digit.
    Exact,
    /// A score, to this many significant digits.
    SignificantDigits(usize),
    /// Another style, with this currency.
    Money(&'a Style<'a>, &'a str),
}

/// A number of the results.
pub trait Number {
    fn number(&self) -> Option<f64>;
}

impl Number for f64 {
    fn number(&self) -> Option<f64> {
        Some(*self).filter(|number| number.is_finite())
    }
}

impl Number for u32 {
    fn number(&self) -> Option<f64> {
        Some(f64::from(*self))
    }
}

impl Number for u64 {
    fn number(&self) -> Option<f64> {
        Some(*self as f64)
    }
}

impl Number for usize {
    fn number(&self) -> Option<f64> {
        Some(*self as f64)
    }
}

impl Number for spec::Share {
    fn number(&self) -> Option<f64> {
        Some(self.0)
    }
}

impl<T: Number> Number for Option<T> {
    fn number(&self) -> Option<f64> {
        self.as_ref()?.number()
    }
}

/// `show!(bin.rate, Percent)` is that field as a cell, formatted, and citing its place.
macro_rules! show {
    ($parent:ident $(. $field:tt)+, $style:expr) => {
        $crate::report::format::cite(&$crate::report::at::at!($parent$(.$field)+), $style)
    };
}
pub(crate) use show;

pub fn cite(figure: &At<impl Number>, style: Style) -> Cell {
    let Some(number) = figure.value.number() else {
        return Cell::missing();
    };
    let shown = styled(number, style);
    let scale = if style == Style::PercentPoints {
        NumberScale::Points
    } else if shown.style == NumberStyle::Decimals(0) && number.abs() < 1.0 && !is_whole(number) {
        NumberScale::WholeUnits
    } else {
        NumberScale::AsWritten
    };
    let value = match scale {
        NumberScale::Points => number * 100.0,
        NumberScale::AsWritten | NumberScale::WholeUnits => number,
    };
    let cited = CitedNumber {
        pointer: figure.pointer.clone(),
        shown: shown.text,
        scale,
    };
    Cell {
        text: cited.into(),
        value: Value::Number(value, shown.style),
        ..Cell::default()
    }
}

/// A number that cites nothing, because it is only drawn.
pub fn plain(number: f64, style: Style) -> String {
    styled(number, style).text
}

pub fn rounding_of(number: f64, style: Style) -> NumberStyle {
    styled(number, style).style
}

/// A number as text, and how it was rounded.
struct Shown {
    text: String,
    style: NumberStyle,
}

fn styled(number: f64, style: Style) -> Shown {
    let size = number.abs();
    match style {
        // A bound such as 9.95 is where a number starts to round to the next power of ten.
        Style::RoundedCount if size < 9.95 => with_fraction(number),
        Style::Count if size < LARGE_COUNT => with_fraction(number),
        Style::Count | Style::RoundedCount => with_decimals(number, 0),
        Style::FractionalCount => with_fraction(number),
        Style::Approximate if size < 100.0 => styled(number, Style::RoundedCount),
        Style::Approximate => with_decimals(significant(number, 3), 0),
        Style::RoughPercent if reads_well_in_whole_percent(size) => as_percent(number, 0),
        Style::Percent | Style::RoughPercent => as_percent(number, percent_decimals(size)),
        Style::PercentDecimals(count) => as_percent(number, count),
        Style::ExactPercent => as_percent(number, exact_percent_decimals(size)),
        Style::PercentPoints => with_decimals(
            number * 100.0,
            decimals_to_show(size * 100.0).min(MOST_POINT_DECIMALS),
        ),
        Style::Ratio if size < 99.995 => with_decimals(number, 2),
        Style::Ratio => with_decimals(number, 0),
        Style::Statistic => with_decimals(number, 3),
        Style::Decimals(count) => with_decimals(number, count),
        Style::PValue if number < SMALLEST_P => p_value("<", SMALLEST_P),
        Style::PValue => p_value("", number),
        Style::PValueClause if number < SMALLEST_P => p_value("<\u{a0}", SMALLEST_P),
        Style::PValueClause => p_value("=\u{a0}", number),
        Style::Exact => exact(number),
        Style::SignificantDigits(digits) => with_digits(number, digits),
        Style::Money(style, currency) => as_money(number, *style, currency),
    }
}

fn with_decimals(number: f64, decimals: u8) -> Shown {
    Shown {
        text: fixed(number, decimals),
        style: NumberStyle::Decimals(decimals),
    }
}

/// A count with its fraction, unless that would read ".0".
fn with_fraction(count: f64) -> Shown {
    let shown = with_decimals(count, decimals_to_show(count.abs()));
    if is_whole(count) || shown.text.ends_with(".0") {
        with_decimals(count, 0)
    } else {
        shown
    }
}

fn as_percent(fraction: f64, decimals: u8) -> Shown {
    Shown {
        text: fixed(fraction * 100.0, decimals) + "%",
        style: NumberStyle::Percent(decimals),
    }
}

fn p_value(relation: &str, p: f64) -> Shown {
    let mut shown = with_decimals(p, 3);
    shown.text.insert_str(0, relation);
    shown
}

fn exact(number: f64) -> Shown {
    let text = if number == 0.0 {
        "0".to_owned()
    } else if WITHOUT_EXPONENT.contains(&number.abs()) {
        group_thousands(&number.to_string())
    } else {
        format!("{number:e}").replace('-', MINUS)
    };
    Shown {
        text,
        style: NumberStyle::Exact,
    }
}

fn with_digits(number: f64, digits: usize) -> Shown {
    if is_whole(number) && number.round() != 0.0 {
        return exact(number);
    }
    if !WITHOUT_EXPONENT.contains(&number.abs()) {
        return exact(significant(number, digits));
    }
    Shown {
        text: fixed(number, decimals_for_digits(number.abs(), digits)),
        style: NumberStyle::Exact,
    }
}

fn as_money(amount: f64, style: Style, currency: &str) -> Shown {
    let size = amount.abs();
    let would_lose_digits = style == Style::Exact && !fits_decimals(size, 2);
    let mut shown = if !is_whole(amount) && size < 100.0 && !would_lose_digits {
        with_decimals(amount, 2)
    } else {
        styled(amount, style)
    };
    let sign = if shown.text.starts_with(MINUS) {
        MINUS
    } else {
        ""
    };
    let digits = shown.text.trim_start_matches(MINUS);
    shown.text = match currency.chars().last() {
        // Units such as 円 follow the number, and codes such as CHF stand apart from it.
        Some(last) if last.is_alphabetic() && last.width() == Some(2) => {
            format!("{sign}{digits}{currency}")
        }
        Some(last) if last.is_alphabetic() => format!("{sign}{currency}\u{a0}{digits}"),
        _ => format!("{sign}{currency}{digits}"),
    };
    shown
}

fn is_whole(number: f64) -> bool {
    (number - number.round()).abs() < WHOLE_WITHIN
}

/// Whether `size` has no more than this many decimals, but for the error of its binary form.
fn fits_decimals(size: f64, decimals: u8) -> bool {
    const ERROR: f64 = 1e-7;
    let shifted = size * libm::exp10(f64::from(decimals));
    (shifted - shifted.round()).abs() < ERROR
}

/// True from 10%, but not where a share would round up to 100%.
fn reads_well_in_whole_percent(size: f64) -> bool {
    (0.0995..0.995).contains(&size) || size > 1.0 || fits_decimals(size, 2)
}

/// Enough that a rare rate keeps two digits, and that a nearly full one does not round to 100%.
fn percent_decimals(size: f64) -> u8 {
    // From 0.995%, one decimal gives two digits.
    const RARE: Range<f64> = 1e-12..0.00995;
    if RARE.contains(&size) {
        return decimals_for_digits(significant(size * 100.0, 2), 2);
    }
    let from_all = decimals_to_show((1.0 - size).abs() * 100.0) - 1;
    from_all.max(1)
}

fn exact_percent_decimals(size: f64) -> u8 {
    (0..MOST_PERCENT_DECIMALS)
        .find(|&decimals| fits_decimals(size, decimals + 2))
        .unwrap_or(MOST_PERCENT_DECIMALS)
}

/// One, or enough for two digits of a number that one decimal would hide.
fn decimals_to_show(size: f64) -> u8 {
    // Anything smaller is a zero with the rounding of its sums.
    const HIDDEN: Range<f64> = 1e-10..0.095;
    if HIDDEN.contains(&size) {
        decimals_for_digits(size, 2)
    } else {
        1
    }
}

fn decimals_for_digits(size: f64, digits: usize) -> u8 {
    let decimals = digits as f64 - 1.0 - libm::floor(libm::log10(size));
    decimals.max(0.0) as u8
}

fn fixed(number: f64, decimals: u8) -> String {
    // Readers round a half away from zero; Rust rounds it to even.
    let nudged = number * (1.0 + 4.0 * f64::EPSILON);
    let text = format!("{nudged:.*}", usize::from(decimals));
    let rounds_to_zero = !text.contains(|digit| matches!(digit, '1'..='9'));
    if rounds_to_zero {
        group_thousands(text.trim_start_matches('-'))
    } else {
        group_thousands(&text)
    }
}

/// The fewest digits, from three, that keep distinct `scores` apart from their neighbours.
pub fn digits_apart(scores: &[f64]) -> Style<'static> {
    let keeps_apart = |&digits: &usize| {
        scores.windows(2).all(|pair| {
            pair[0] == pair[1] || significant(pair[0], digits) != significant(pair[1], digits)
        })
    };
    Style::SignificantDigits((3..MOST_DIGITS).find(keeps_apart).unwrap_or(MOST_DIGITS))
}

/// The style for a column of counts, so that its fractions add up.
pub fn counts(values: impl IntoIterator<Item = f64>) -> Style<'static> {
    let has_fraction = |count: f64| {
        // A fraction counts if it shows in the first decimal, or is a hundredth of the count.
        let noticeable = (count / 100.0).clamp(WHOLE_WITHIN, 0.05);
        count < LARGE_COUNT && (count - count.round()).abs() >= noticeable
    };
    if values.into_iter().any(has_fraction) {
        Style::FractionalCount
    } else {
        Style::Count
    }
}

#[cfg(test)]
mod tests {
    use super::Style::*;
    use super::*;
    use crate::report::document::Span;

    #[test]
    fn a_number_has_a_scale_only_where_its_text_does_not_tell_it() {
        for (number, style, expected) in [
            (0.046, PercentPoints, NumberScale::Points),
            (0.4, Decimals(0), NumberScale::WholeUnits),
            (40.4, Decimals(0), NumberScale::AsWritten),
            (0.0, Count, NumberScale::AsWritten),
            (0.4, RoughPercent, NumberScale::AsWritten),
        ] {
            let cell = cite(&At::root(&number), style);
            let [Span::Number(cited)] = cell.text.spans() else {
                panic!("{cell:?} is not one number");
            };
            assert_eq!(cited.scale, expected, "{number} as {style:?}");
        }
    }

    #[test]
    fn figures_read_as_a_person_would_round_them() {
        for (number, style, expected) in [
            (1667.0, Count, "1,667"),
            (1e10, Count, "10,000,000,000"),
            (23.1, Count, "23.1"),
            (23.1, RoundedCount, "23"),
            (1724.0, FractionalCount, "1,724"),
            (1724.5, FractionalCount, "1,724.5"),
            (0.0, FractionalCount, "0"),
            (22.98, Count, "23"),
            (3.02, RoundedCount, "3"),
            (0.031, Count, "0.031"),
            (0.5, RoundedCount, "0.5"),
            (93_127.4, Approximate, "93,100"),
            (0.0625, Percent, "6.3%"),
            (0.00034, Percent, "0.034%"),
            (0.99996, Percent, "99.996%"),
            (1.0, Percent, "100.0%"),
            (0.342, RoughPercent, "34%"),
            (0.125, ExactPercent, "12.5%"),
            (0.001, ExactPercent, "0.1%"),
            (0.29, ExactPercent, "29%"),
            (-0.0001, Statistic, "0.000"),
            (-0.0463, PercentPoints, "\u{2212}4.6"),
            (0.0004, PValue, "<0.001"),
            (4e-14, Exact, "4e\u{2212}14"),
            (0.07, SignificantDigits(3), "0.0700"),
            (520.0, SignificantDigits(4), "520"),
            (-5000.0, Money(&Approximate, "€"), "\u{2212}€5,000"),
            (0.5, Money(&Exact, "CHF"), "CHF\u{a0}0.50"),
            (5000.0, Money(&Approximate, "円"), "5,000円"),
            (0.004, Money(&Exact, "$"), "$0.004"),
        ] {
            assert_eq!(plain(number, style), expected, "{number} as {style:?}");
        }
    }
}
