//! The two ends of a band of scores, from its name: `500-549`, `(500, 550]`, `<500`, `650+` or `Decile 1`.

use unicode_normalization::UnicodeNormalization;

use crate::read::columns::notation::{self, MarkEvidence, is_number};
use crate::spec::Decimal;

const BETWEEN_ENDS: [&str; 9] = [" to ", " bis ", "-<", "-", "–", "—", "~", "〜", "以上"];
const BEFORE_HIGH_END: [&str; 9] = [
    "<=",
    "≤",
    "<",
    "under",
    "below",
    "less than",
    "up to",
    "~",
    "〜",
];
const AFTER_HIGH_END: [&str; 5] = ["or less", "and below", "and under", "未満", "以下"];
const BEFORE_LOW_END: [&str; 6] = [">=", "≥", ">", "over", "above", "more than"];
const AFTER_LOW_END: [&str; 8] = [
    "+",
    "or more",
    "and above",
    "and over",
    "以上",
    "超",
    "~",
    "〜",
];
const BEFORE_A_NUMBER: [&str; 9] = [
    "decile",
    "dezil",
    "デシル",
    "band",
    "bin",
    "group",
    "rank",
    "d",
    "q",
];

/// An open end is infinite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BandEnds {
    pub low: f64,
    pub high: f64,
}

/// Whether most of these labels name a band, and are no plain numbers.
pub fn are_bands(labels: &[String]) -> bool {
    let is_band = |label: &&String| !is_number(label) && BandEnds::of(label).is_some();
    2 * labels.iter().filter(is_band).count() > labels.len()
}

impl BandEnds {
    pub fn of(label: &str) -> Option<Self> {
        let label = label.nfkc().collect::<String>().to_lowercase();
        let label = without_sort_key(label.trim());
        let ends = bracketed(label)
            .or_else(|| two_ended(label))
            .or_else(|| one_ended(label))
            .or_else(|| numbered(label))?;
        (ends.low.is_finite() || ends.high.is_finite()).then_some(ends)
    }

    fn between(a: f64, b: f64) -> Self {
        Self {
            low: a.min(b),
            high: a.max(b),
        }
    }
}

/// `01: 500-549` and `a. <500` start with what keeps a pivot table in order.
fn without_sort_key(label: &str) -> &str {
    let is_key = |key: &str| key.len() <= 2 && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let splits = [": ", ". ", ") "]
        .into_iter()
        .filter_map(|mark| label.split_once(mark));
    splits
        .into_iter()
        .find(|(key, _)| is_key(key))
        .map_or(label, |(_, rest)| rest)
}

fn bracketed(label: &str) -> Option<BandEnds> {
    let inner = label
        .strip_prefix(['(', '[', ']'])?
        .strip_suffix([')', ']', '['])?;
    let (low, high) = [";", ", ", ","]
        .into_iter()
        .find_map(|mark| inner.split_once(mark))?;
    Some(BandEnds::between(end(low)?, end(high)?))
}

/// A minus sign is a dash too, so each place is tried until both sides are numbers.
fn two_ended(label: &str) -> Option<BandEnds> {
    let label = without_one_of(label, &AFTER_HIGH_END, |text, word| text.strip_suffix(word))
        .unwrap_or(label);
    let mut places = BETWEEN_ENDS
        .into_iter()
        .flat_map(|mark| label.match_indices(mark));
    places.find_map(|(at, mark)| {
        Some(BandEnds::between(
            end(&label[..at])?,
            end(&label[at + mark.len()..])?,
        ))
    })
}

fn one_ended(label: &str) -> Option<BandEnds> {
    let bound = |before: &[&str], after: &[&str]| {
        let rest = without_one_of(label, before, |text, word| text.strip_prefix(word))
            .or_else(|| without_one_of(label, after, |text, word| text.strip_suffix(word)));
        end(rest?)
    };
    let up_to = bound(&BEFORE_HIGH_END, &AFTER_HIGH_END)
        .map(|high| BandEnds::between(f64::NEG_INFINITY, high));
    up_to.or_else(|| {
        bound(&BEFORE_LOW_END, &AFTER_LOW_END).map(|low| BandEnds::between(low, f64::INFINITY))
    })
}

fn numbered(label: &str) -> Option<BandEnds> {
    let bare = without_one_of(label, &BEFORE_A_NUMBER, |text, word| {
        text.strip_prefix(word)
    });
    let number = end(bare.unwrap_or(label))?;
    Some(BandEnds::between(number, number))
}

fn without_one_of<'a>(
    label: &'a str,
    words: &[&str],
    strip: impl Fn(&'a str, &str) -> Option<&'a str>,
) -> Option<&'a str> {
    words.iter().find_map(|word| strip(label, word))
}

fn end(text: &str) -> Option<f64> {
    match text.trim() {
        "-inf" | "-∞" | "low" | "min" => Some(f64::NEG_INFINITY),
        "inf" | "+inf" | "∞" | "high" | "max" => Some(f64::INFINITY),
        digits => {
            let number = notation::parse(digits, &mut String::new())?;
            let groups_thousands = number.mark == MarkEvidence::OrGrouping(Decimal::Comma);
            Some(if groups_thousands {
                (number.value * 1000.0).round()
            } else {
                number.value
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_bands_as_people_and_programs_name_them() {
        const OPEN: f64 = f64::INFINITY;
        for (label, low, high) in [
            ("500-549", 500.0, 549.0),
            ("549 – 500", 500.0, 549.0),
            ("(500, 550]", 500.0, 550.0),
            ("[0,1; 0,2[", 0.1, 0.2),
            ("(-inf, -0.5]", -OPEN, -0.5),
            ("-10--5", -10.0, -5.0),
            ("1,000-1,999", 1000.0, 1999.0),
            ("10% to 20%", 0.1, 0.2),
            ("02: 500-<550", 500.0, 550.0),
            ("LOW-499", -OPEN, 499.0),
            ("<500", -OPEN, 500.0),
            (">= 650", 650.0, OPEN),
            ("650+", 650.0, OPEN),
            ("５００～５４９", 500.0, 549.0),
            ("500以上550未満", 500.0, 550.0),
            ("650以上", 650.0, OPEN),
            ("Decile 10", 10.0, 10.0),
        ] {
            assert_eq!(BandEnds::of(label), Some(BandEnds { low, high }), "{label}");
        }
        for label in ["Total", "no score", "", "low-high", "A1", "2024-01-31"] {
            assert_eq!(BandEnds::of(label), None, "{label}");
        }
    }
}
