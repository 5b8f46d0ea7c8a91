//! The one formatter. Each kind of figure has one style, so that it reads the same everywhere.

use unicode_width::UnicodeWidthChar;

use super::at::At;
use super::digits::{MINUS, group_thousands};
use super::document::{Cell, NumberStyle, TIE, Text, Value};
use crate::measure::significant;
use crate::spec;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style<'a> {
    /// Rows or positives; with a decimal where a shared tie or a weight makes a small one fractional.
    Count,
    /// The same, always with one decimal, for a column in which some are fractional.
    FineCount,
    /// A count in a sentence.
    Whole,
    /// An estimate, to three significant digits.
    Rough,
    /// A fraction as a percentage.
    Share,
    /// The same, in whole percent from 10%.
    RoughShare,
    /// A fraction from the spec, as a percentage with all its digits.
    Given,
    /// A difference of fractions, in percentage points.
    Points,
    /// Lift and other ratios.
    Times,
    /// AUC, Gini, KS and the like.
    Index,
    Decimals(u8),
    P,
    /// A p-value to follow "p" in a sentence: "= 0.027" or "< 0.001".
    PClause,
    /// With every digit.
    Exact,
    /// A score, to this many significant digits.
    Digits(usize),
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

/// `show!(bin.rate, Share)` is that field as a cell, formatted and tied to its place.
macro_rules! show {
    ($parent:ident $(. $field:tt)+, $style:expr) => {
        $crate::report::format::tied(&$crate::report::at::at!($parent$(.$field)+), $style)
    };
}
pub(crate) use show;

pub fn tied(figure: &At<impl Number>, style: Style) -> Cell {
    let Some(number) = figure.value.number() else {
        return Cell::missing();
    };
    let (shown, in_sheet) = styled(number, style);
    let number = if style == Style::Points {
        number * 100.0
    } else {
        number
    };
    let text = Text(format!(
        "{}{}{}{shown}{}",
        TIE[0], figure.pointer, TIE[1], TIE[2]
    ));
    Cell {
        text,
        value: Value::Number(number, in_sheet),
        ..Cell::default()
    }
}

/// A number that is only drawn.
pub fn plain(number: f64, style: Style) -> String {
    styled(number, style).0
}

fn styled(number: f64, style: Style) -> (String, NumberStyle) {
    let size = number.abs();
    let decimals =
        |number: f64, decimals: u8| (fixed(number, decimals), NumberStyle::Decimals(decimals));
    let percent = |decimals: u8| {
        (
            fixed(number * 100.0, decimals) + "%",
            NumberStyle::Percent(decimals),
        )
    };
    let is_whole = (number - number.round()).abs() < 1e-9;
    match style {
        Style::Count | Style::Whole if !is_whole && size < 9.95 => {
            decimals(number, to_show(size, 1))
        }
        Style::Count if !is_whole && size < 1000.0 => decimals(number, 1),
        Style::Count | Style::Whole => decimals(number, 0),
        Style::FineCount => decimals(number, to_show(size, 1)),
        Style::Rough if size < 100.0 => styled(number, Style::Whole),
        Style::Rough => decimals(significant(number, 3), 0),
        Style::RoughShare
            if (0.0995..0.995).contains(&size)
                || size > 1.0
                || (size * 100.0 - (size * 100.0).round()).abs() < 1e-7 =>
        {
            percent(0)
        }
        // Neither a rare rate nor a nearly full one may round to the absolute.
        Style::Share | Style::RoughShare => {
            percent(to_show(size * 100.0, 1).max(to_show((1.0 - size).abs() * 100.0, 1) - 1))
        }
        Style::Given => percent(
            (0..10)
                .find(|&digits| (libm::exp10(f64::from(digits) + 2.0) * size + 1e-7).fract() < 2e-7)
                .unwrap_or(10),
        ),
        Style::Points => decimals(number * 100.0, 1),
        Style::Times => decimals(number, if size < 99.995 { 2 } else { 0 }),
        Style::Index => decimals(number, 3),
        Style::Decimals(count) => decimals(number, count),
        Style::P if number < 0.001 => ("<0.001".to_owned(), NumberStyle::Decimals(3)),
        Style::P => decimals(number, 3),
        Style::PClause if number < 0.001 => ("<\u{a0}0.001".to_owned(), NumberStyle::Decimals(3)),
        Style::PClause => (
            format!("=\u{a0}{}", fixed(number, 3)),
            NumberStyle::Decimals(3),
        ),
        Style::Exact if size != 0.0 && !(1e-6..1e15).contains(&size) => (
            format!("{number:e}").replace('-', MINUS),
            NumberStyle::Exact,
        ),
        Style::Exact => (
            group_thousands(&(number + 0.0).to_string()),
            NumberStyle::Exact,
        ),
        Style::Digits(_) if is_whole && size >= 0.5 => styled(number, Style::Exact),
        Style::Digits(digits) if (1e-6..1e15).contains(&size) => {
            let decimals = digits as f64 - 1.0 - libm::floor(libm::log10(size));
            (fixed(number, decimals.max(0.0) as u8), NumberStyle::Exact)
        }
        Style::Digits(digits) => styled(significant(number, digits), Style::Exact),
        Style::Money(style, currency) => {
            let in_cents = !is_whole
                && size < 100.0
                && (*style != Style::Exact || (size * 100.0 + 1e-7).fract() < 2e-7);
            let (shown, in_sheet) = if in_cents {
                decimals(number, 2)
            } else {
                styled(number, *style)
            };

            let (sign, digits) = shown
                .strip_prefix(MINUS)
                .map_or(("", shown.as_str()), |digits| (MINUS, digits));
            let shown = match currency.chars().last() {
                // Units such as 円 follow the number, and codes such as CHF stand apart from it.
                Some(last) if last.is_alphabetic() && last.width() == Some(2) => {
                    format!("{sign}{digits}{currency}")
                }
                Some(last) if last.is_alphabetic() => format!("{sign}{currency}\u{a0}{digits}"),
                _ => format!("{sign}{currency}{digits}"),
            };
            (shown, in_sheet)
        }
    }
}

/// At least `decimals`, and enough for two digits of a number that would show only zeros.
fn to_show(size: f64, decimals: u8) -> u8 {
    if (1e-10..0.095).contains(&size) {
        (1.0 - libm::floor(libm::log10(size))) as u8
    } else {
        decimals
    }
}

fn fixed(number: f64, decimals: u8) -> String {
    // Readers round a half away from zero; Rust rounds it to even.
    let text = format!(
        "{:.*}",
        usize::from(decimals),
        number * (1.0 + 4.0 * f64::EPSILON)
    );
    group_thousands(
        if text.bytes().any(|digit| (b'1'..=b'9').contains(&digit)) {
            &text
        } else {
            text.trim_start_matches('-')
        },
    )
}

/// The fewest digits, from three, that keep distinct `scores` apart from their neighbours.
pub fn digits_apart(scores: &[f64]) -> Style<'static> {
    let apart = |&digits: &usize| {
        scores.windows(2).all(|pair| {
            pair[0] == pair[1] || significant(pair[0], digits) != significant(pair[1], digits)
        })
    };
    Style::Digits((3..16).find(apart).unwrap_or(16))
}

/// The style for a column of counts, so that its decimal points line up.
pub fn counts(values: impl IntoIterator<Item = f64>) -> Style<'static> {
    let fractional = values.into_iter().any(|count| {
        count < 1000.0 && (count - count.round()).abs() >= 0.05_f64.min(count / 100.0).max(1e-9)
    });
    if fractional {
        Style::FineCount
    } else {
        Style::Count
    }
}

#[cfg(test)]
mod tests {
    use super::Style::*;
    use super::*;

    #[test]
    fn figures_read_as_a_person_would_round_them() {
        for (number, style, expected) in [
            (1667.0, Count, "1,667"),
            (1e10, Count, "10,000,000,000"),
            (23.1, Count, "23.1"),
            (23.1, Whole, "23"),
            (0.5, Whole, "0.5"),
            (93_127.4, Rough, "93,100"),
            (0.0625, Share, "6.3%"),
            (0.00034, Share, "0.034%"),
            (0.99996, Share, "99.996%"),
            (1.0, Share, "100.0%"),
            (0.342, RoughShare, "34%"),
            (0.125, Given, "12.5%"),
            (0.001, Given, "0.1%"),
            (0.29, Given, "29%"),
            (-0.0001, Index, "0.000"),
            (-0.0463, Points, "\u{2212}4.6"),
            (0.0004, P, "<0.001"),
            (4e-14, Exact, "4e\u{2212}14"),
            (0.07, Digits(3), "0.0700"),
            (520.0, Digits(4), "520"),
            (-5000.0, Money(&Rough, "€"), "\u{2212}€5,000"),
            (0.5, Money(&Exact, "CHF"), "CHF\u{a0}0.50"),
            (5000.0, Money(&Rough, "円"), "5,000円"),
            (0.004, Money(&Exact, "$"), "$0.004"),
        ] {
            assert_eq!(plain(number, style), expected, "{number} as {style:?}");
        }
    }
}
