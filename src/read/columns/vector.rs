//! A list of numbers in one cell, as Spark, numpy, R and PostgreSQL write it.

use super::value::{RawValue, is_blank, trimmed};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
/// A column of numbers refuses this, and names its row.
const UNREADABLE: RawValue = RawValue::Number(f64::INFINITY);

/// The elements of `[0.73,0.27]`, `[0.73 0.27]`, `{0.73,0.27}`, `c(0.73, 0.27)` or `DenseVector([0.73, 0.27])`.
///
/// None for any other text. That includes Spark's sparse `(2,[1],[1.0])`, whose elements are not in their places.
pub fn elements(text: &str) -> Option<impl Iterator<Item = &str>> {
    let bracketed = trimmed(text).trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let inner = bracketed.strip_prefix(OPENING)?.strip_suffix(CLOSING)?;
    let inner = inner.trim_start_matches(OPENING).trim_end_matches(CLOSING);
    if inner.contains(OPENING) || inner.contains(CLOSING) {
        return None;
    }
    // Between commas an empty element keeps its place, while spaces may come in runs.
    let has_commas = inner.contains(',');
    let separator = if has_commas { ',' } else { ' ' };
    let parts = inner.split(separator).map(str::trim);
    Some(parts.filter(move |part| has_commas || !part.is_empty()))
}

/// The element at `position`, counted from 1, as a cell of its own.
pub fn element(cell: RawValue, position: u16) -> RawValue {
    let text = match cell {
        RawValue::Blank => return cell,
        RawValue::Text(bytes) => str::from_utf8(bytes).unwrap_or("\u{fffd}"),
        _ => return UNREADABLE,
    };
    let found = elements(text).and_then(|mut all| all.nth(usize::from(position) - 1));
    match found {
        Some(element) => RawValue::Text(element.as_bytes()),
        None if is_blank(trimmed(text)) => RawValue::Blank,
        None => UNREADABLE,
    }
}
