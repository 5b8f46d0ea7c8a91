//! Compares one file of a report with the one that this release makes.
//!
//! The bytes decide. The file is read as its format only to say where it differs, so no slip in that can pass a file.

use std::io::{self, BufReader, Read};
use std::path::Path;

use serde_json::Value;

use super::figures::{self, Strictness};
use super::text::without_carriage_returns;
use super::{office, passages, table, workbook};
use crate::output::{Content, Entry};
use crate::verify::outcome::Difference;
use crate::verify::spot::Part;
use crate::verify::stored::embedded_results;
use crate::{plain_file, render};

/// A file is read to twice the expected size and this much more. What follows cannot make it the same.
const EXTRA_BYTES: u64 = 16 << 20;

/// How the file at `path` differs from `expected`.
pub fn compare(path: &Path, expected: Entry) -> Vec<Difference> {
    let file = expected.path;
    let Ok(found) = plain_file::open(path) else {
        return vec![Difference::Missing { file }];
    };
    let expected = match expected.content {
        Content::Stream(write) => {
            return Vec::from_iter(table::compare(&file, BufReader::new(found), write));
        }
        Content::Bytes(bytes) => bytes,
    };
    let Ok(bytes) = read_up_to_twice(path, expected.len()) else {
        return vec![Difference::Missing { file }];
    };
    if bytes == expected {
        return Vec::new();
    }
    let found = comparable(&file, bytes);
    let expected = comparable(&file, expected);
    if found == expected {
        return Vec::new();
    }
    if expected.starts_with(&found) {
        return vec![Difference::CutShort { file }];
    }
    let mut differences = explain(&file, &found, &expected);
    if differences.is_empty() {
        differences.push(Difference::File { file });
    }
    differences
}

pub fn read_up_to_twice(path: &Path, expected_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let longest = 2 * expected_bytes as u64 + EXTRA_BYTES;
    plain_file::open(path)?
        .take(longest)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn ending(file: &str) -> &str {
    file.rsplit('.').next().unwrap_or_default()
}

/// Without what depends on the system that the file was written on, or passed through.
fn comparable(file: &str, bytes: Vec<u8>) -> Vec<u8> {
    match ending(file) {
        "html" | "md" | "svg" => {
            // Some editors put the mark before any text that they save. No reader sees it.
            without_carriage_returns(
                bytes
                    .strip_prefix(render::BYTE_ORDER_MARK)
                    .unwrap_or(&bytes),
            )
        }
        "json" | "csv" => without_carriage_returns(&bytes),
        "xlsx" | "docx" | "pptx" => render::with_one_host(bytes),
        _ => bytes,
    }
}

fn explain(file: &str, found: &[u8], expected: &[u8]) -> Vec<Difference> {
    let text = String::from_utf8_lossy;
    let json = |bytes| serde_json::from_slice(bytes).unwrap_or_default();
    match ending(file) {
        "html" => explain_page(file, &text(found), &text(expected)),
        "md" => passages::compare_markdown(file, &text(found), &text(expected)),
        "svg" => passages::compare(file, &text(found), &text(expected)),
        "json" => explain_results(file, &json(found), &json(expected)),
        "csv" => Vec::from_iter(table::compare(file, found, |out| out.write_all(expected))),
        "xlsx" => workbook::compare(file, found, expected),
        "docx" | "pptx" => office::compare(file, found, expected),
        _ => Vec::new(),
    }
}

/// A changed spec comes first, since it moves too many figures to be recognised by them.
fn explain_page(file: &str, found: &str, expected: &str) -> Vec<Difference> {
    let mut differences = passages::compare(file, found, expected);
    if let Some(spec) = passages::compare_spec(found, expected) {
        differences.retain(|difference| {
            !matches!(difference, Difference::Passage { spot, .. } if spot.part == Part::Code)
        });
        differences.insert(0, spec);
    }
    differences.extend(explain_results(
        file,
        &embedded_results(found),
        &embedded_results(expected),
    ));
    differences
}

fn explain_results(file: &str, found: &Value, expected: &Value) -> Vec<Difference> {
    if !found.is_object() {
        return Vec::new();
    }
    let mismatches = figures::compare(found, expected, Strictness::SameRelease);
    mismatches
        .into_iter()
        .map(|mismatch| mismatch.into_difference(file))
        .collect()
}
