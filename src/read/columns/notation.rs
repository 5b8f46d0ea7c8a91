//! Numbers as people write them: `0,5`, `1.234,5`, `1 234`, `12%`, `$5`, `(3)`, `1E-4`.

use crate::spec::Decimal;

/// What a number's spelling says about the decimal mark of its column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mark {
    Absent,
    Certain(Decimal),
    /// As in `1,234`. The value takes the mark as decimal; if it groups thousands, that is 1000 times too small.
    OrGrouping(Decimal),
}

const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '₹', '￥'];
const GROUP_SEPARATORS: [char; 8] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// The finite number in trimmed `text`. `plain` is scratch space, so that nothing is allocated.
pub fn parse(text: &str, plain: &mut String) -> Option<(f64, Mark)> {
    if !text.is_ascii() && text.contains(|c| narrowed(c) != c) {
        return parse(&text.chars().map(narrowed).collect::<String>(), plain);
    }
    let (negative, text) = split_sign(text);
    let (percent, text) = text
        .strip_suffix('%')
        .map_or((false, text), |rest| (true, rest.trim_end()));
    let (digits, exponent) = match text.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, Some(exponent.parse::<i32>().ok()?)),
        None => (text, None),
    };
    let (whole, fraction, mark) = split_fraction(digits);
    if !(is_digits(whole) || is_grouped(whole))
        || !is_digits(fraction)
        || whole.len() + fraction.len() == 0
    {
        return None;
    }
    plain.clear();
    plain.extend(whole.chars().filter(char::is_ascii_digit));
    plain.push('.');
    plain.push_str(fraction);
    let mut mark = mark;
    if percent || exponent.is_some() {
        // Moving the exponent is exact where dividing by 100 is not.
        let exponent = i64::from(exponent.unwrap_or(0)) - if percent { 2 } else { 0 };
        std::fmt::Write::write_fmt(plain, format_args!("e{exponent}")).ok()?;
        if let Mark::OrGrouping(decimal) = mark {
            mark = Mark::Certain(decimal);
        }
    }
    let value: f64 = fast_float2::parse(plain.as_str()).ok()?;
    value
        .is_finite()
        .then_some((if negative { -value } else { value }, mark))
}

/// The ASCII form of a full-width character, as typed on a Japanese or Chinese keyboard.
fn narrowed(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

/// A short way for the usual numbers of a column whose decimal mark is known to be a comma.
pub fn with_decimal_comma(text: &[u8]) -> Option<f64> {
    let mut buffer = [0; 32];
    let plain = buffer.get_mut(..text.len())?;
    plain.copy_from_slice(text);
    plain[text.iter().position(|&byte| byte == b',')?] = b'.';
    fast_float2::parse(&*plain)
        .ok()
        .filter(|value: &f64| value.is_finite())
}

/// Takes off the sign, an accountant's brackets and a currency symbol.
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

fn split_fraction(digits: &str) -> (&str, &str, Mark) {
    let Some(at) = digits
        .bytes()
        .rposition(|byte| byte == b'.' || byte == b',')
    else {
        return (digits, "", Mark::Absent);
    };
    let (whole, last, fraction) = (&digits[..at], digits.as_bytes()[at], &digits[at + 1..]);
    let (this, other) = if last == b'.' {
        (Decimal::Point, Decimal::Comma)
    } else {
        (Decimal::Comma, Decimal::Point)
    };
    if whole.bytes().any(|byte| byte == last) {
        (digits, "", Mark::Certain(other))
    } else if fraction.len() == 3 && is_first_group(whole) {
        (whole, fraction, Mark::OrGrouping(this))
    } else {
        (whole, fraction, Mark::Certain(this))
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_first_group(text: &str) -> bool {
    (1..=3).contains(&text.len()) && is_digits(text) && !text.starts_with('0')
}

/// Thousands with one kind of separator, or the Indian `12,34,567`.
fn is_grouped(whole: &str) -> bool {
    let Some(separator) = whole.chars().find(|c| GROUP_SEPARATORS.contains(c)) else {
        return false;
    };
    let mut groups = whole.split(separator);
    groups.next().is_some_and(is_first_group)
        && groups
            .next_back()
            .is_some_and(|last| last.len() == 3 && is_digits(last))
        && groups.all(|group| {
            is_digits(group) && (group.len() == 3 || group.len() == 2 && separator == ',')
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Decimal::{Comma, Point};

    #[test]
    fn reads_each_spelling() {
        for (text, value, mark) in [
            ("12", 12.0, Mark::Absent),
            ("0,123", 0.123, Mark::Certain(Comma)),
            ("1,234", 1.234, Mark::OrGrouping(Comma)),
            ("1.234,5", 1234.5, Mark::Certain(Comma)),
            ("1,234,567", 1_234_567.0, Mark::Certain(Point)),
            ("12,34,567.5", 1_234_567.5, Mark::Certain(Point)),
            ("1\u{202f}234", 1234.0, Mark::Absent),
            ("1'234.500", 1234.5, Mark::Certain(Point)),
            ("33,3 %", 0.333, Mark::Certain(Comma)),
            ("−1,5E-3", -0.0015, Mark::Certain(Comma)),
            ("($1,200.50)", -1200.5, Mark::Certain(Point)),
            ("－０．５", -0.5, Mark::Certain(Point)),
            ("12,50 €", 12.5, Mark::Certain(Comma)),
        ] {
            assert_eq!(
                parse(text, &mut String::new()),
                Some((value, mark)),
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
