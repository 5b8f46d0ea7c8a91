//! What all comparisons of text share.

use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp};

/// Aligning takes quadratic time on texts that share little. Past this, longer stretches are called different.
const TIME_TO_ALIGN: Duration = Duration::from_secs(2);
/// The most characters of a passage that a message quotes.
const LONGEST_EXCERPT: usize = 400;
/// How many of them come before the first that differs, where the passage is longer.
const LEAD_IN: usize = 80;

/// The stretches in which two lists agree and differ.
pub fn align<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let deadline = Instant::now() + TIME_TO_ALIGN;
    similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(deadline))
}

/// With LF for each CRLF, which a checkout may have put in its place.
pub fn without_carriage_returns(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    let mut start = 0;
    for line_end in memchr::memmem::find_iter(text, b"\r\n") {
        plain.extend_from_slice(&text[start..line_end]);
        start = line_end + 1;
    }
    plain.extend_from_slice(&text[start..]);
    plain
}

/// Each of two texts, without the sentences and lines that both start or end with.
pub fn excerpts(found: &str, expected: &str) -> (String, String) {
    let found = sentences(found);
    let expected = sentences(expected);
    let same_first = found
        .iter()
        .zip(&expected)
        .take_while(|(a, b)| a == b)
        .count();
    let found = &found[same_first..];
    let expected = &expected[same_first..];
    let last_pairs = found.iter().rev().zip(expected.iter().rev());
    let same_last = last_pairs.take_while(|(a, b)| a == b).count();
    let found = found[..found.len() - same_last].join(" ");
    let expected = expected[..expected.len() - same_last].join(" ");

    let same_characters = found
        .chars()
        .zip(expected.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let skipped = if same_characters + LEAD_IN > LONGEST_EXCERPT {
        same_characters - LEAD_IN
    } else {
        0
    };
    (clipped(&found, skipped), clipped(&expected, skipped))
}

fn sentences(text: &str) -> Vec<&str> {
    let lines = text.split_inclusive(['\n', '。']);
    let sentences = lines
        .flat_map(|line| line.split_inclusive(". "))
        .map(str::trim);
    sentences.filter(|sentence| !sentence.is_empty()).collect()
}

fn clipped(text: &str, skipped: usize) -> String {
    let mut characters = text.chars().skip(skipped);
    let kept: String = characters.by_ref().take(LONGEST_EXCERPT).collect();
    let before = if skipped > 0 { "…" } else { "" };
    let after = if characters.next().is_some() {
        "…"
    } else {
        ""
    };
    format!("{before}{kept}{after}")
}
