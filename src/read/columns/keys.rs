//! Identifiers, reduced to 64 bits that are the same in every file, format and run.

use std::borrow::Cow;

use twox_hash::XxHash3_64;

use super::value::{EXACT_BELOW, RawValue, is_blank, trimmed, without_zero_fraction};

pub const BLANK_KEY: u64 = 0;
/// The loose key of any long number that a spreadsheet has cut to a few digits and an exponent.
pub const SHORTENED_KEY: u64 = u64::MAX;
/// Any number of this many digits fits into 64 bits.
const MOST_DIGITS: usize = 19;

/// Whole numbers never share a key. `7`, `7.0` and the text "7" are one id, and "007" is another.
#[inline]
pub fn key(cell: RawValue) -> u64 {
    match cell {
        RawValue::Integer(integer) if integer >= 0 => scramble(integer as u64),
        RawValue::Number(number)
            if (0.0..EXACT_BELOW).contains(&number) && number.fract() == 0.0 =>
        {
            scramble(number as u64)
        }
        RawValue::Text(bytes) => match whole_number(bytes) {
            Some(number) => scramble(number),
            None => key_of_bytes(bytes),
        },
        _ => key_of_text(&cell.text()),
    }
}

/// The key that an id keeps when a spreadsheet drops its leading zeros, or someone changes its case.
pub fn loose_key(cell: RawValue) -> u64 {
    let RawValue::Text(bytes) = cell else {
        return key(cell);
    };
    if let Some(number) = whole_number(bytes) {
        return scramble(number);
    }
    let text = String::from_utf8_lossy(bytes);
    let text = trimmed(&text).trim_start_matches('\'').to_lowercase();
    if is_shortened_number(&text) {
        return SHORTENED_KEY;
    }
    let zeros = text.len() - text.trim_start_matches('0').len();
    let is_all_zeros = zeros > 0 && without_zero_fraction(&text).len() == zeros;
    key_of_text(if is_all_zeros { "0" } else { &text[zeros..] })
}

/// As in `1.23457e+11`.
fn is_shortened_number(text: &str) -> bool {
    text.contains("e+") && text.replace(',', ".").parse::<f64>().is_ok()
}

fn key_of_bytes(bytes: &[u8]) -> u64 {
    match str::from_utf8(bytes) {
        Ok(text) => key_of_text(text),
        Err(_) => hash(bytes.trim_ascii()),
    }
}

/// An apostrophe before a sign only keeps a spreadsheet from running the text, and is no part of an id.
fn without_guards(text: &str) -> Cow<'_, str> {
    if !text.contains('\'') {
        return text.into();
    }
    let is_guarded = |rest: &&str| !rest.trim_start().starts_with(char::is_alphanumeric);
    let parts = text
        .split(';')
        .map(|part| part.strip_prefix('\'').filter(is_guarded).unwrap_or(part));
    parts.collect::<Vec<_>>().join(";").into()
}

fn key_of_text(text: &str) -> u64 {
    let text = without_guards(text);
    let text = without_zero_fraction(trimmed(&text));
    if is_blank(text) {
        return BLANK_KEY;
    }
    match whole_number(text.as_bytes()) {
        Some(number) => scramble(number),
        None => hash(text.as_bytes()),
    }
}

/// Never [`BLANK_KEY`].
fn hash(bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot(bytes).max(BLANK_KEY + 1)
}

#[inline]
fn whole_number(text: &[u8]) -> Option<u64> {
    let has_leading_zero = matches!(text, [b'0', _, ..]);
    if text.is_empty() || text.len() > MOST_DIGITS || has_leading_zero {
        return None;
    }
    let mut number = 0;
    for byte in text {
        if !byte.is_ascii_digit() {
            return None;
        }
        number = number * 10 + u64::from(byte - b'0');
    }
    Some(number)
}

/// SplitMix64's finaliser, which is one-to-one and gives 0 only for 0.
#[inline]
fn scramble(number: u64) -> u64 {
    let mut bits = number + 1;
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_id_has_one_key_in_every_format() {
        let seven = [
            RawValue::Number(7.0),
            RawValue::Text(b"7"),
            RawValue::Text(b" 7.0 "),
        ]
        .map(key);
        assert_eq!(seven, [key(RawValue::Integer(7)); 3]);
        assert_eq!(key(RawValue::Integer(-7)), key(RawValue::Text(b"-7")));
        assert_ne!(key(RawValue::Text(b"007")), seven[0]);
        assert_ne!(key(RawValue::Integer(0)), BLANK_KEY);
        assert_eq!(
            [
                RawValue::Blank,
                RawValue::Text(b" "),
                RawValue::Text(b"NULL")
            ]
            .map(key),
            [BLANK_KEY; 3]
        );
    }
}
