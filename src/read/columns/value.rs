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

/// Without outer spaces, including the kinds that cannot be seen and the NULs that pad a field of fixed width.
pub fn trimmed(text: &str) -> &str {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    const BYTE_ORDER_MARK: char = '\u{feff}';
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, ZERO_WIDTH_SPACE | BYTE_ORDER_MARK | '\0')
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
    const WORDS: [&str; 11] = [
        "", "NA", "N/A", "NaN", "-NaN", "NaT", "NULL", ".", "?", "<NA>", "\\N",
    ];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
        || is_special_missing(text)
        || is_excel_error(text)
}

/// SAS's and Stata's `.A` to `.Z` and `._`.
fn is_special_missing(text: &str) -> bool {
    matches!(text.as_bytes(), [b'.', b'A'..=b'Z' | b'a'..=b'z' | b'_'])
}

/// A spreadsheet's error, in any language.
pub fn is_excel_error(text: &str) -> bool {
    /// The other errors are told by the `!` or `?` at their end.
    const NOT_AVAILABLE: [&str; 12] = [
        "N/A",
        "NV",
        "N/V",
        "N/D",
        "N/B",
        "I/T",
        "YOK",
        "SAKNAS",
        "HIÁNYZIK",
        "NENÍ_K_DISPOZICI",
        "Н/Д",
        "Δ/Υ",
    ];
    if let Some(code) = text.strip_prefix("Err:") {
        return code.parse::<u16>().is_ok();
    }
    let Some(name) = text.strip_prefix('#') else {
        return false;
    };
    let is_exclaimed = name.ends_with(['!', '?']) && name.contains(char::is_alphabetic);
    is_exclaimed || NOT_AVAILABLE.contains(&name.to_uppercase().as_str())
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
    fn tells_a_mark_for_no_value_from_a_name() {
        for text in [
            "#NV",
            "#WERT!",
            "#¡DIV/0!",
            "#NOM?",
            "#Н/Д",
            "Err:502",
            ".A",
            "._",
            "?",
        ] {
            assert!(is_blank(text), "{text}");
        }
        for text in ["#1", "#SALE", "#12!", ".5", ".NET", "Err:", "-"] {
            assert!(!is_blank(text), "{text}");
        }
    }
}
