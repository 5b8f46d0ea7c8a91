//! One value as a file holds it, whatever the format.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// A float holds every whole number of up to 15 digits. A longer code may have lost some.
pub const EXACT_BELOW: f64 = 1e15;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RawValue<'a> {
    Blank,
    Integer(i64),
    Number(f64),
    Boolean(bool),
    /// Meant to be UTF-8, which is checked only where the text is kept.
    Text(&'a [u8]),
}

impl<'a> RawValue<'a> {
    /// The value as a person would write it.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Blank => "".into(),
            Self::Number(number) if number.is_nan() => "".into(),
            Self::Integer(integer) => integer.to_string().into(),
            // Adding 0 turns -0 into 0.
            Self::Number(number) => (number + 0.0).to_string().into(),
            Self::Boolean(true) => "true".into(),
            Self::Boolean(false) => "false".into(),
            Self::Text(bytes) => String::from_utf8_lossy(bytes),
        }
    }
}

/// Without outer spaces, including the kinds that cannot be seen.
pub fn trimmed(text: &str) -> &str {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    const BYTE_ORDER_MARK: char = '\u{feff}';
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, ZERO_WIDTH_SPACE | BYTE_ORDER_MARK)
    })
}

/// With `ü` as one character, though some systems write it as `u` and two dots.
pub fn composed(text: &str) -> String {
    if text.is_ascii() {
        text.to_owned()
    } else {
        text.nfc().collect()
    }
}

/// Whether trimmed text is one of the ways in which tools write "no value".
pub fn is_blank(text: &str) -> bool {
    const WORDS: [&str; 9] = ["", "NA", "N/A", "NaN", "-NaN", "NULL", ".", "<NA>", "\\N"];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(text)) || is_excel_error(text)
}

pub fn is_excel_error(text: &str) -> bool {
    const ERRORS: [&str; 9] = [
        "N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!", "SPILL!", "CALC!",
    ];
    text.strip_prefix('#')
        .is_some_and(|error| ERRORS.iter().any(|known| known.eq_ignore_ascii_case(error)))
}

/// `7` for `7.0`: a whole number that passed through a column of floats.
pub fn without_zero_fraction(text: &str) -> &str {
    let Some(whole) = text.strip_suffix(".0") else {
        return text;
    };
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { whole } else { text }
}

/// `2024-03-31` for `2024-03-31T09:30:00`, and the same for other spellings and for SAS's `31MAR2024:09:30`.
pub fn without_time(text: &[u8]) -> &[u8] {
    const SHORTEST_DATE: usize = "1/1/24".len();
    let Some(colon) = text.iter().position(|&byte| byte == b':') else {
        return text;
    };
    let before_colon = &text[..colon];
    let hour_digits = before_colon
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    if let [date @ .., b' ' | b'T'] = &before_colon[..colon - hour_digits]
        && (1..=2).contains(&hour_digits)
        && date.len() >= SHORTEST_DATE
    {
        return date.strip_suffix(b",").unwrap_or(date);
    }
    if is_sas_date(before_colon) {
        before_colon
    } else {
        text
    }
}

/// As in `31MAR2024`.
fn is_sas_date(text: &[u8]) -> bool {
    match text {
        [_, _, month @ .., _, _, _, _] => {
            month.len() == 3 && month.iter().all(u8::is_ascii_alphabetic)
        }
        _ => false,
    }
}

/// Whether a row that starts with this text sums up the rows above it.
pub fn is_totals_label(text: &str) -> bool {
    const LABELS: [&str; 16] = [
        "total",
        "totals",
        "grand total",
        "sum",
        "summe",
        "gesamt",
        "gesamtergebnis",
        "totale",
        "totaal",
        "total général",
        "total general",
        "итого",
        "合計",
        "総計",
        "合计",
        "总计",
    ];
    let label = trimmed(text).trim_end_matches([':', ' ']).to_lowercase();
    LABELS.contains(&label.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_the_time_of_day() {
        for (text, date) in [
            ("2024-03-31T09:30:00Z", "2024-03-31"),
            ("3/31/2024 9:30 PM", "3/31/2024"),
            ("31MAR2024:09:30:00", "31MAR2024"),
            ("2024:Q1", "2024:Q1"),
        ] {
            assert_eq!(without_time(text.as_bytes()), date.as_bytes());
        }
    }
}
