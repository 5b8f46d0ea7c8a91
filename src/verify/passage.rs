//! Finds the first passage in which two texts differ.

use super::outcome::Difference;
use super::stored::EMBEDDED_RESULTS;

/// Bytes shown on either side of the first that differs.
const CONTEXT: usize = 60;

/// How each section, figure and table of the page starts. Its id follows the first quote.
const PART_STARTS: [&str; 4] = [
    "<section id=\"",
    "<figure id=\"",
    " id=\"figure-",
    " id=\"table-",
];

pub fn first_difference(file: &str, found: &str, expected: &str) -> Option<Difference> {
    let found = comparable(found);
    let expected = comparable(expected);
    if found == expected {
        return None;
    }
    let pairs = found.bytes().zip(expected.bytes());
    let same_bytes = pairs.take_while(|(a, b)| a == b).count();
    let at = found.floor_char_boundary(same_bytes);
    let before = &found[..at];
    Some(Difference::Passage {
        file: file.to_owned(),
        line: before.matches('\n').count() + 1,
        part: last_part(before).map(str::to_owned),
        found: around(&found, at),
        expected: around(&expected, at),
    })
}

/// Line ends may have been changed by a checkout, and the embedded results are compared as figures.
fn comparable(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
    match text.split_once(EMBEDDED_RESULTS) {
        Some((before, rest)) => before.to_owned() + rest.trim_start_matches(is_base64),
        None => text,
    }
}

/// The id of the last section, figure or table that starts in `text`.
fn last_part(text: &str) -> Option<&str> {
    let starts = PART_STARTS.iter().filter_map(|start| text.rfind(start));
    text[starts.max()?..].split('"').nth(1)
}

fn around(text: &str, at: usize) -> String {
    let from = text.floor_char_boundary(at.saturating_sub(CONTEXT));
    let to = text.ceil_char_boundary(at + CONTEXT);
    text[from..to].replace('\n', " ")
}
