//! Checks a report of this release, by making each of its files again.

use std::collections::HashSet;

use super::compare::file;
use super::outcome::{Difference, Verification};
use super::stored::{PAGE_FILE, Stored};
use crate::diagnostic::Result;
use crate::output::{Content, Entry};
use crate::pipeline::Report;

pub fn compare(stored: &Stored, report: &Report, found: &mut Verification) -> Result<()> {
    let entries = if stored.is_folder {
        report.files()?
    } else {
        vec![Entry {
            path: PAGE_FILE.to_owned(),
            content: Content::Bytes(report.html()?.into_bytes()),
        }]
    };
    for entry in entries {
        found.compared.push(entry.path.clone());
        found
            .differences
            .extend(file::compare(&stored.path_of(&entry.path), entry));
    }
    drop_repeated_figures(&mut found.differences);
    let page = stored.html.as_deref().unwrap_or_default();
    found.numbers = page.matches("</data>").count();
    Ok(())
}

/// The page holds results too.
fn drop_repeated_figures(differences: &mut Vec<Difference>) {
    let mut seen = HashSet::new();
    differences.retain(|difference| match difference {
        Difference::Figure {
            pointer, reported, ..
        } => seen.insert((pointer.clone(), reported.clone())),
        _ => true,
    });
}
