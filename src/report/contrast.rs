//! Styles with digits enough that a difference which a sentence asserts can be seen.

use super::document::NumberStyle;
use super::format::{Style, rounding_of};

/// Past this many decimals, two figures are the same to any reader.
const MOST_DECIMALS: u8 = 12;

/// `usual`, or else the first finer style under which `reads_right` holds of the rounded `number`.
pub fn fine_enough(
    usual: Style<'static>,
    number: f64,
    reads_right: impl Fn(Style<'static>) -> bool,
) -> Style<'static> {
    let (decimals, finer): (u8, fn(u8) -> Style<'static>) = match rounding_of(number, usual) {
        NumberStyle::Percent(decimals) => (decimals, Style::PercentDecimals),
        NumberStyle::Decimals(decimals) => (decimals, Style::Decimals),
        NumberStyle::Exact => return usual,
    };
    let mut styles = [usual]
        .into_iter()
        .chain((decimals + 1..=MOST_DECIMALS).map(finer));
    styles.find(|&style| reads_right(style)).unwrap_or(usual)
}

/// The style for two figures that a sentence sets against each other.
pub fn apart(
    a: impl Into<Option<f64>>,
    b: impl Into<Option<f64>>,
    usual: Style<'static>,
) -> Style<'static> {
    let Some((a, b)) = a.into().zip(b.into()) else {
        return usual;
    };
    fine_enough(usual, a, |style| as_shown(a, style) != as_shown(b, style))
}

/// The number that a reader sees.
pub fn as_shown(number: f64, style: Style) -> f64 {
    let decimals = match rounding_of(number, style) {
        NumberStyle::Percent(decimals) => decimals + 2,
        NumberStyle::Decimals(decimals) => decimals,
        NumberStyle::Exact => return number,
    };
    let scale = libm::exp10(f64::from(decimals));
    (number * scale * (1.0 + 4.0 * f64::EPSILON)).round() / scale
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::format::plain;

    #[test]
    fn figures_that_differ_never_print_alike() {
        for (a, b, usual, expected) in [
            (0.0015, 0.0023, Style::Percent, ["0.15%", "0.23%"]),
            (0.0501, 0.0504, Style::Percent, ["5.01%", "5.04%"]),
            (0.09996, 0.1, Style::Statistic, ["0.09996", "0.10000"]),
            (0.25, 0.25, Style::Percent, ["25.0%", "25.0%"]),
        ] {
            let style = apart(a, b, usual);
            assert_eq!([plain(a, style), plain(b, style)], expected);
        }
    }
}
