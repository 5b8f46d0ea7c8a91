//! Compares a report's files with those that this release makes from the recomputed results.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use super::Difference;
use super::stored::{EMBEDDED_RESULTS, Stored};
use crate::diagnostic::Result;
use crate::output::Content;
use crate::pipeline::Report;

/// Characters shown on either side of the first that differs.
const CONTEXT: usize = 60;

pub fn compare(stored: &Stored, report: &Report) -> Result<Vec<Difference>> {
    let Some(folder) = &stored.folder else {
        return Ok(passage(
            "report.html",
            stored.html.as_deref().unwrap_or_default(),
            &report.html()?,
        )
        .into_iter()
        .collect());
    };
    let files = report
        .files()?
        .into_iter()
        .filter(|entry| entry.path != "results.json");
    Ok(files
        .filter_map(|entry| compare_file(&folder.join(&entry.path), entry.path, entry.content))
        .collect())
}

/// Names a changed spec as such, since it moves too many figures to be recognised by them.
pub fn compare_spec(found: &str, expected: &str) -> Option<Difference> {
    let [found, expected] = [found, expected].map(|page| {
        let block = page
            .rsplit_once("<pre")
            .and_then(|(_, rest)| rest.split("</pre>").next())
            .unwrap_or_default();
        block
            .lines()
            .map(|line| html_escape::decode_html_entities(line.trim()).into_owned())
            .chain([String::new()])
    });
    found
        .zip(expected)
        .find(|(shown, stored)| shown != stored)
        .map(|(shown, stored)| Difference::Spec { shown, stored })
}

fn compare_file(path: &Path, file: String, expected: Content) -> Option<Difference> {
    if !path.symlink_metadata().is_ok_and(|found| found.is_file()) {
        return Some(Difference::Missing { file });
    }
    let same = match expected {
        Content::Bytes(expected) => {
            let found = fs::read(path).unwrap_or_default();
            match str::from_utf8(&expected) {
                Ok(expected) => return passage(&file, &String::from_utf8_lossy(&found), expected),
                Err(_) => found == expected,
            }
        }
        Content::Stream(write) => File::open(path).is_ok_and(|found| {
            let mut same = SameAs(BufReader::new(found));
            write(&mut same).is_ok() && same.0.read(&mut [0]).is_ok_and(|left| left == 0)
        }),
    };
    (!same).then_some(Difference::File { file })
}

/// Fails at the first write that is not what the reader holds next.
struct SameAs<R>(R);

impl<R: Read> Write for SameAs<R> {
    fn write(&mut self, expected: &[u8]) -> io::Result<usize> {
        let mut found = vec![0; expected.len()];
        self.0.read_exact(&mut found)?;
        if found == expected {
            Ok(found.len())
        } else {
            Err(io::ErrorKind::InvalidData.into())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The first passage that differs. Line ends may have been changed by a checkout, and the results are compared as figures.
fn passage(file: &str, found: &str, expected: &str) -> Option<Difference> {
    let [found, expected] = [found, expected].map(|text| {
        let text = text.replace("\r\n", "\n");
        match text.split_once(EMBEDDED_RESULTS) {
            Some((before, rest)) => {
                before.to_owned()
                    + rest.trim_start_matches(|c: char| {
                        c.is_ascii_alphanumeric() || "+/=".contains(c)
                    })
            }
            None => text,
        }
    });
    if found == expected {
        return None;
    }
    let at = found.floor_char_boundary(
        found
            .bytes()
            .zip(expected.bytes())
            .take_while(|(a, b)| a == b)
            .count(),
    );
    let around = |text: &str| {
        let (from, to) = (
            text.floor_char_boundary(at.saturating_sub(CONTEXT)),
            text.ceil_char_boundary(at + CONTEXT),
        );
        text[from..to].replace('\n', " ")
    };
    let before = &found[..at];
    let part = [
        "<section id=\"",
        "<figure id=\"",
        " id=\"figure-",
        " id=\"table-",
    ]
    .into_iter()
    .filter_map(|start| before.rfind(start))
    .max();
    Some(Difference::Passage {
        file: file.to_owned(),
        line: before.matches('\n').count() + 1,
        part: part
            .and_then(|start| before[start..].split('"').nth(1))
            .map(str::to_owned),
        found: around(&found),
        expected: around(&expected),
    })
}
