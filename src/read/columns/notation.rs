//! Numbers as people write them: `0,5`, `1.234,5`, `1 234`, `12%`, `$5`, `(3)`, `1E-4`.

use std::fmt::Write;

use super::value::trimmed;
use crate::spec::Decimal;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ParsedNumber {
    pub value: f64,
    pub mark: MarkEvidence,
}

/// What a number's spelling says about the decimal mark of its column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MarkEvidence {
    Absent,
    Certain(Decimal),
    /// As in `1,234`. The value takes the mark as decimal; if it groups thousands, that is 1000 times too small.
    OrGrouping(Decimal),
}

/// Digits in a group of thousands.
const GROUP_DIGITS: usize = 3;
/// Digits in the middle groups of the Indian `12,34,567`.
const INDIAN_GROUP_DIGITS: usize = 2;
const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '₹', '￥'];
const GROUP_SEPARATORS: [char; 8] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// The finite number in trimmed `text`. `plain` is scratch space, so that nothing is allocated.
pub fn parse(text: &str, plain: &mut String) -> Option<ParsedNumber> {
    if !text.is_ascii() && text.contains(|c| narrowed(c) != c) {
        let narrow: String = text.chars().map(narrowed).collect();
        return parse(&narrow, plain);
    }
    if is_accountants_zero(text) {
        return Some(ParsedNumber {
            value: 0.0,
            mark: MarkEvidence::Absent,
        });
    }
    let (is_negative, unsigned) = split_sign(text);
    let (digits, exponent) = split_exponent(unsigned)?;
    let NumberParts {
        whole,
        fraction,
        mut mark,
    } = split_fraction(digits);
    let is_well_formed = (is_digits(whole) || is_grouped(whole)) && is_digits(fraction);
    if !is_well_formed || (whole.is_empty() && fraction.is_empty()) {
        return None;
    }
    plain.clear();
    plain.extend(whole.chars().filter(char::is_ascii_digit));
    plain.push('.');
    plain.push_str(fraction);
    if let Some(exponent) = exponent {
        write!(plain, "e{exponent}").expect("a String takes any text");
        // Nobody groups the thousands of a percentage or a mantissa.
        if let MarkEvidence::OrGrouping(decimal) = mark {
            mark = MarkEvidence::Certain(decimal);
        }
    }
    let size = finite(plain.as_bytes())?;
    let value = if is_negative { -size } else { size };
    Some(ParsedNumber { value, mark })
}

pub fn is_number(text: &str) -> bool {
    parse(trimmed(text), &mut String::new()).is_some()
}

#[inline]
fn finite(plain: &[u8]) -> Option<f64> {
    fast_float2::parse(plain)
        .ok()
        .filter(|value: &f64| value.is_finite())
}

/// The ASCII form of a full-width character, as typed on a Japanese or Chinese keyboard.
fn narrowed(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '！'..='～' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        _ => character,
    }
}

/// A short way for the usual numbers of a column whose decimal mark is known to be a comma.
pub fn with_decimal_comma(text: &[u8]) -> Option<f64> {
    /// Room for a float written in full. Anything longer takes the long way.
    const LONGEST: usize = 32;
    let mut buffer = [0; LONGEST];
    let plain = buffer.get_mut(..text.len())?;
    let comma = text.iter().position(|&byte| byte == b',')?;
    plain.copy_from_slice(text);
    plain[comma] = b'.';
    finite(plain)
}

/// A dash beside a currency symbol. Without one, a dash may as well be a blank.
fn is_accountants_zero(text: &str) -> bool {
    let bare = text.trim_matches(CURRENCIES);
    bare.len() < text.len() && matches!(bare.trim(), "-" | "–")
}

/// Whether the number is negative, and its text without the sign, an accountant's brackets and a currency symbol.
fn split_sign(text: &str) -> (bool, &str) {
    fn bare(text: &str) -> &str {
        text.trim_matches(CURRENCIES).trim()
    }
    let text = bare(text);
    let bracketed = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    match bracketed.or_else(|| text.strip_prefix(['-', '−'])) {
        Some(rest) => (true, bare(rest)),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// The digits, and the power of ten that an exponent or a percent sign adds. None if the exponent is no number.
fn split_exponent(text: &str) -> Option<(&str, Option<i64>)> {
    /// Moving the exponent is exact where dividing by 100 is not.
    const PERCENT: i64 = -2;
    let mut digits = text;
    let mut exponent = None;
    if let Some(rest) = digits.strip_suffix('%') {
        digits = rest.trim_end();
        exponent = Some(PERCENT);
    }
    if let Some((mantissa, written)) = digits.split_once(['e', 'E']) {
        let written: i32 = written.parse().ok()?;
        digits = mantissa;
        exponent = Some(exponent.unwrap_or(0) + i64::from(written));
    }
    Some((digits, exponent))
}

struct NumberParts<'a> {
    whole: &'a str,
    fraction: &'a str,
    mark: MarkEvidence,
}

fn split_fraction(digits: &str) -> NumberParts<'_> {
    let Some(at) = digits
        .bytes()
        .rposition(|byte| byte == b'.' || byte == b',')
    else {
        return NumberParts {
            whole: digits,
            fraction: "",
            mark: MarkEvidence::Absent,
        };
    };
    let last_mark = digits.as_bytes()[at];
    let whole = &digits[..at];
    let fraction = &digits[at + 1..];
    let is_point = last_mark == b'.';
    // A mark that occurs twice groups thousands, so the other one is decimal.
    if whole.bytes().any(|byte| byte == last_mark) {
        let other = if is_point {
            Decimal::Comma
        } else {
            Decimal::Point
        };
        return NumberParts {
            whole: digits,
            fraction: "",
            mark: MarkEvidence::Certain(other),
        };
    }
    let decimal = if is_point {
        Decimal::Point
    } else {
        Decimal::Comma
    };
    let mark = if fraction.len() == GROUP_DIGITS && is_first_group(whole) {
        MarkEvidence::OrGrouping(decimal)
    } else {
        MarkEvidence::Certain(decimal)
    };
    NumberParts {
        whole,
        fraction,
        mark,
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_first_group(text: &str) -> bool {
    (1..=GROUP_DIGITS).contains(&text.len()) && is_digits(text) && !text.starts_with('0')
}

/// Thousands with one kind of separator, or the Indian `12,34,567`.
fn is_grouped(whole: &str) -> bool {
    let Some(separator) = whole.chars().find(|c| GROUP_SEPARATORS.contains(c)) else {
        return false;
    };
    let mut groups = whole.split(separator);
    let first = groups.next().unwrap_or_default();
    let last = groups.next_back().unwrap_or_default();
    let is_thousands = |group: &str| group.len() == GROUP_DIGITS && is_digits(group);
    let is_indian =
        |group: &str| separator == ',' && group.len() == INDIAN_GROUP_DIGITS && is_digits(group);
    is_first_group(first)
        && is_thousands(last)
        && groups.all(|group| is_thousands(group) || is_indian(group))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Decimal::{Comma, Point};

    #[test]
    fn reads_each_spelling() {
        for (text, value, mark) in [
            ("$-", 0.0, MarkEvidence::Absent),
            ("-   €", 0.0, MarkEvidence::Absent),
            ("12", 12.0, MarkEvidence::Absent),
            ("0,123", 0.123, MarkEvidence::Certain(Comma)),
            ("1,234", 1.234, MarkEvidence::OrGrouping(Comma)),
            ("1.234,5", 1234.5, MarkEvidence::Certain(Comma)),
            ("1,234,567", 1_234_567.0, MarkEvidence::Certain(Point)),
            ("12,34,567.5", 1_234_567.5, MarkEvidence::Certain(Point)),
            ("1\u{202f}234", 1234.0, MarkEvidence::Absent),
            ("1'234.500", 1234.5, MarkEvidence::Certain(Point)),
            ("33,3 %", 0.333, MarkEvidence::Certain(Comma)),
            ("−1,5E-3", -0.0015, MarkEvidence::Certain(Comma)),
            ("($1,200.50)", -1200.5, MarkEvidence::Certain(Point)),
            ("－０．５", -0.5, MarkEvidence::Certain(Point)),
            ("12,50 €", 12.5, MarkEvidence::Certain(Comma)),
        ] {
            assert_eq!(
                parse(text, &mut String::new()),
                Some(ParsedNumber { value, mark }),
                "{text}"
            );
        }
    }

    #[test]
    fn refuses_what_only_looks_like_a_number() {
        for text in [
            "",
            "-",
            "%",
            "31.01.2024",
            "1,2,3",
            "1 2",
            "1e",
            "1e999",
            "inf",
            "0x10",
            "--1",
            "1.2,3",
            "<0.1",
        ] {
            assert_eq!(parse(text, &mut String::new()), None, "{text}");
        }
    }
}
