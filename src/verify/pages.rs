//! Compares a report's files with those that this release makes from the recomputed results.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use super::outcome::Difference;
use super::passage;
use super::stored::{PAGE_FILE, RESULTS_FILE, Stored};
use crate::diagnostic::Result;
use crate::output::{Content, Entry, Stream};
use crate::pipeline::Report;

#[derive(Default)]
pub struct PageDifferences {
    /// A changed spec is named as such, since it moves too many figures to be recognised by them.
    pub spec: Option<Difference>,
    pub files: Vec<Difference>,
}

pub fn compare(stored: &Stored, report: &Report) -> Result<PageDifferences> {
    match &stored.folder {
        Some(folder) => compare_folder(folder, stored.html.as_deref(), report),
        None => compare_page(stored.html.as_deref().unwrap_or_default(), report),
    }
}

fn compare_page(html: &str, report: &Report) -> Result<PageDifferences> {
    let expected = report.html()?;
    Ok(PageDifferences {
        spec: compare_spec(html, &expected),
        files: Vec::from_iter(passage::first_difference(PAGE_FILE, html, &expected)),
    })
}

fn compare_folder(folder: &Path, html: Option<&str>, report: &Report) -> Result<PageDifferences> {
    let entries = report.files()?;
    let mut differences = PageDifferences::default();
    if let Some(html) = html {
        differences.spec = match page_among(&entries) {
            Some(expected) => compare_spec(html, expected),
            // The folder has a page that its spec does not ask for.
            None => compare_spec(html, &report.html()?),
        };
    }
    for entry in entries {
        // The results are compared as figures.
        if entry.path != RESULTS_FILE {
            differences.files.extend(compare_file(folder, entry));
        }
    }
    Ok(differences)
}

fn page_among<'a>(entries: &'a [Entry]) -> Option<&'a str> {
    let page = entries.iter().find(|entry| entry.path == PAGE_FILE)?;
    match &page.content {
        Content::Bytes(bytes) => str::from_utf8(bytes).ok(),
        Content::Stream(_) => None,
    }
}

fn compare_spec(found: &str, expected: &str) -> Option<Difference> {
    spec_lines(found)
        .zip(spec_lines(expected))
        .find(|(shown, stored)| shown != stored)
        .map(|(shown, stored)| Difference::Spec { shown, stored })
}

/// The spec is the page's last block of code. A blank line is added, so that a spec that ends early differs too.
fn spec_lines(page: &str) -> impl Iterator<Item = String> {
    let block = page
        .rsplit_once("<pre")
        .and_then(|(_, rest)| rest.split("</pre>").next())
        .unwrap_or_default();
    block
        .lines()
        .map(|line| html_escape::decode_html_entities(line.trim()).into_owned())
        .chain([String::new()])
}

fn compare_file(folder: &Path, expected: Entry) -> Option<Difference> {
    let file = expected.path;
    let path = folder.join(&file);
    if !path.symlink_metadata().is_ok_and(|found| found.is_file()) {
        return Some(Difference::Missing { file });
    }
    let is_same = match expected.content {
        Content::Bytes(expected) => {
            let found = fs::read(path).unwrap_or_default();
            if let Ok(text) = str::from_utf8(&expected) {
                return passage::first_difference(&file, &String::from_utf8_lossy(&found), text);
            }
            found == expected
        }
        Content::Stream(write) => holds_stream(&path, write).unwrap_or(false),
    };
    if is_same {
        None
    } else {
        Some(Difference::File { file })
    }
}

/// Whether the file holds what `write` writes, and no more. A byte that differs is an error.
fn holds_stream(path: &Path, write: Stream) -> io::Result<bool> {
    let mut found = BufReader::new(File::open(path)?);
    write(&mut SameAs(&mut found))?;
    Ok(found.fill_buf()?.is_empty())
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
