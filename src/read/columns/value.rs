//! One value as a file holds it, whatever the format.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    Blank,
    Integer(i64),
    Number(f64),
    Boolean(bool),
    /// Meant to be UTF-8, which is checked only where the text is kept.
    Text(&'a [u8]),
}

impl<'a> Cell<'a> {
    /// The value as a person would write it.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Blank => "".into(),
            Self::Number(number) if number.is_nan() => "".into(),
            Self::Integer(integer) => integer.to_string().into(),
            Self::Number(number) => (number + 0.0).to_string().into(),
            Self::Boolean(truth) => if truth { "true" } else { "false" }.into(),
            Self::Text(bytes) => String::from_utf8_lossy(bytes),
        }
    }
}

/// Without outer spaces, including the kinds that cannot be seen.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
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
    let is_whole = |whole: &&str| {
        let digits = whole.strip_prefix('-').unwrap_or(whole);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    text.strip_suffix(".0").filter(is_whole).unwrap_or(text)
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
    LABELS.contains(
        &trimmed(text)
            .trim_end_matches([':', ' '])
            .to_lowercase()
            .as_str(),
    )
}
