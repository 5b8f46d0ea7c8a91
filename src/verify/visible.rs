//! Checks a number that a page shows against its place in the results.
//!
//! This reads the number back and needs no formatter, so it works on the reports of any release.

use std::ops::Range;

use serde_json::Value;

use super::compare::page::Citation;
use super::corrections::is_first_release;
use crate::measure::significant;
use crate::report::digits::MINUS;
use crate::report::document::NumberScale;

/// A figure of this size loses its meaning without decimals: an AUC of 0.86 is not "1".
const NEEDS_DECIMALS: Range<f64> = 1e-9..0.95;
/// An estimate is shown to this many significant digits, and then zeros.
const ESTIMATE_DIGITS: usize = 3;
/// Relative. Another release may add up in another order.
const TOLERANCE: f64 = 1e-9;

/// Whether `citation`, on a page of the release `version`, shows `value`.
pub fn shows(citation: &Citation, value: &Value, version: &str) -> bool {
    let Some(value) = value.as_f64() else {
        return false;
    };
    let agrees_on = |scale| agrees(&citation.shown, scale, value);
    agrees_on(NumberScale::named(&citation.scale).unwrap_or(NumberScale::AsWritten))
        || unstated_scale(version, &citation.pointer).is_some_and(agrees_on)
}

/// Pages of 0.1 state no scale. This is the other one that a number at `pointer` may have on them.
fn unstated_scale(version: &str, pointer: &str) -> Option<NumberScale> {
    if !is_first_release(version) {
        None
    } else if pointer.contains("/uplift/") || pointer.contains("/gain_difference/") {
        Some(NumberScale::Points)
    } else if pointer.contains("/profit/") || pointer.contains("/index") {
        Some(NumberScale::WholeUnits)
    } else {
        None
    }
}

fn agrees(shown: &str, scale: NumberScale, value: f64) -> bool {
    let lacks_decimals = NEEDS_DECIMALS.contains(&value.abs()) && !shown.contains(['.', '%', 'e']);
    match scale {
        NumberScale::AsWritten => !lacks_decimals && is_rounding_of(shown, value),
        NumberScale::Points => !lacks_decimals && is_rounding_of(shown, 100.0 * value),
        NumberScale::WholeUnits => is_rounding_of(shown, value),
    }
}

/// Whether `shown` is `value` to the decimals that it has, or to three significant digits, or a true bound on it.
fn is_rounding_of(shown: &str, value: f64) -> bool {
    let Some(written) = WrittenNumber::parse(shown) else {
        return false;
    };
    let value = if written.is_percent {
        value * 100.0
    } else {
        value
    };
    if written.is_upper_bound {
        return value < written.number;
    }
    let allowed = written.step / 2.0 + value.abs() * TOLERANCE;
    (value - written.number).abs() <= allowed
        || significant(value, ESTIMATE_DIGITS) == written.number
}

/// What the text of a number says.
struct WrittenNumber {
    number: f64,
    /// What one in its last digit is worth.
    step: f64,
    is_percent: bool,
    is_upper_bound: bool,
}

impl WrittenNumber {
    fn parse(shown: &str) -> Option<Self> {
        let text = shown.replace(MINUS, "-").replace(',', "");
        let first = text.find(|c: char| c.is_ascii_digit())?;
        let last = text.rfind(|c: char| c.is_ascii_digit())?;
        let before = &text[..first];
        let digits = &text[first..=last];
        let unit = &text[last + 1..];
        // Only a currency such as 円 may follow in place of "%", and no words that qualify the number.
        if unit != "%" && unit.contains(|c: char| c.is_ascii()) {
            return None;
        }
        let size: f64 = digits.parse().ok()?;
        let (mantissa, exponent) = digits.split_once('e').unwrap_or((digits, "0"));
        let exponent: f64 = exponent.parse().ok()?;
        let decimals = mantissa
            .split_once('.')
            .map_or(0, |(_, decimals)| decimals.len());
        Some(Self {
            number: if before.contains('-') { -size } else { size },
            step: libm::exp10(exponent - decimals as f64),
            is_percent: unit == "%",
            is_upper_bound: before.contains('<'),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verifies(version: &str, element: &str) -> bool {
        let results = serde_json::json!({"uplift": {"value": 0.046}, "index": 0.4, "auc": 0.86});
        let citation = &crate::verify::compare::page::passages(element)[0].citations[0];
        shows(
            citation,
            results.pointer(&citation.pointer).unwrap(),
            version,
        )
    }

    #[test]
    fn a_number_is_read_on_the_scale_that_it_states() {
        for (element, expected) in [
            (
                r#"<data data-scale="points" value="/uplift/value">4.6</data>"#,
                true,
            ),
            (
                r#"<data data-scale="points" value="/uplift/value">0.046</data>"#,
                false,
            ),
            (r#"<data value="/uplift/value">4.6</data>"#, false),
            (r#"<data data-scale="whole" value="/index">0</data>"#, true),
            (r#"<data value="/index">0</data>"#, false),
        ] {
            assert_eq!(verifies("0.2.0", element), expected, "{element}");
        }
    }

    #[test]
    fn a_page_of_0_1_states_no_scale() {
        for (element, expected) in [
            (r#"<data value="/uplift/value">4.6</data>"#, true),
            (r#"<data value="/index">0</data>"#, true),
            (r#"<data value="/auc">86.0</data>"#, false),
            (r#"<data value="/auc">1</data>"#, false),
        ] {
            assert_eq!(verifies("0.1.0", element), expected, "{element}");
        }
    }

    #[test]
    fn reads_every_style_back() {
        let right = [
            ("1,667", 1667.0),
            ("6.3%", 0.0625),
            ("\u{2212}€93,100", -93_127.0),
            ("<0.001", 2e-5),
            ("=\u{a0}0.027", 0.0272),
            ("4e\u{2212}14", 4e-14),
        ];
        let wrong = [
            ("1,668", 1667.0),
            ("6.3", 0.0625),
            ("€93,100", -93_127.0),
            ("<0.001", 0.002),
            ("1,000", 1206.0),
            ("0.86 or so", 0.86),
            ("", 0.0),
        ];
        for (shown, value) in right {
            assert!(is_rounding_of(shown, value), "{shown}");
        }
        for (shown, value) in wrong {
            assert!(!is_rounding_of(shown, value), "{shown}");
        }
    }
}
