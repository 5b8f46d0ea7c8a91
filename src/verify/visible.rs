//! Checks each number that a page shows against its place in the recomputed results.
//!
//! This reads the number back and needs no formatter, so it works on the reports of any release.

use serde_json::Value;

use super::Difference;
use super::figures::in_brief;
use crate::measure::significant;

/// How many numbers are tied, and those that differ.
pub fn compare(html: &str, recomputed: &Value) -> (usize, Vec<Difference>) {
    let ties: Vec<(&str, &str)> = (html.split("<data value=\"").skip(1))
        .filter_map(|rest| rest.split("</data>").next()?.split_once("\">"))
        .collect();
    let differing = ties.iter().filter_map(|&(pointer, shown)| {
        let (shown, value) = (
            html_escape::decode_html_entities(shown),
            recomputed.pointer(pointer).unwrap_or(&Value::Null),
        );
        let in_points = ["/uplift/", "/gain_difference/"]
            .iter()
            .any(|part| pointer.contains(part));
        // Only money and the marketers' index are ever rounded from a fraction to a whole number.
        let may_be_whole = ["/profit/", "/index"]
            .iter()
            .any(|part| pointer.contains(part))
            || shown.contains(['.', '%', 'e']);
        let agrees = value
            .as_f64()
            .filter(|value| may_be_whole || !(1e-9..0.95).contains(&value.abs()))
            .is_some_and(|value| {
                is_rounding_of(&shown, value) || in_points && is_rounding_of(&shown, 100.0 * value)
            });
        (!agrees).then(|| Difference::Shown {
            pointer: pointer.to_owned(),
            shown: shown.chars().take(100).collect(),
            recomputed: in_brief(value),
        })
    });
    (ties.len(), differing.collect())
}

/// Whether `shown` is `value` to the decimals that it has, or to three significant digits, or a true bound on it.
fn is_rounding_of(shown: &str, value: f64) -> bool {
    let text = shown.replace('\u{2212}', "-").replace(',', "");
    let Some((first, last)) = text
        .find(|c: char| c.is_ascii_digit())
        .zip(text.rfind(|c: char| c.is_ascii_digit()))
    else {
        return false;
    };
    let (before, digits, after) = (&text[..first], &text[first..=last], &text[last + 1..]);
    let Ok(size) = digits.parse::<f64>() else {
        return false;
    };
    let number = if before.contains('-') { -size } else { size };
    let value = match after {
        "%" => value * 100.0,
        // Nothing, or a currency such as 円.
        unit if !unit.contains(|c: char| c.is_ascii()) => value,
        _ => return false,
    };
    let (mantissa, exponent) = digits
        .split_once('e')
        .map_or((digits, 0.0), |(mantissa, exponent)| {
            (mantissa, exponent.parse().unwrap_or(0.0))
        });
    let decimals = mantissa
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    let half_step = 0.5 * libm::exp10(exponent - decimals as f64);
    if before.contains('<') {
        return value < number;
    }
    (value - number).abs() <= half_step + value.abs() * 1e-9 || significant(value, 3) == number
}

#[cfg(test)]
mod tests {
    use super::is_rounding_of;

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
