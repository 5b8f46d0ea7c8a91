//! Checks a report of this release, by making each of its files again.

use std::collections::HashSet;
use std::path::Path;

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
        let path = stored.path_of(&entry.path);
        if stored.is_folder && !stays_inside(&path, &stored.path) {
            found
                .differences
                .push(Difference::Missing { file: entry.path });
            continue;
        }
        found.compared.push(entry.path.clone());
        found.differences.extend(file::compare(&path, entry));
    }
    drop_repeated_figures(&mut found.differences);
    let page = stored.html.as_deref().unwrap_or_default();
    found.numbers = page.matches("</data>").count();
    Ok(())
}

/// A link in a received folder could have any file of this machine quoted in the record.
fn stays_inside(file: &Path, folder: &Path) -> bool {
    let real = file.canonicalize().ok().zip(folder.canonicalize().ok());
    real.is_some_and(|(file, folder)| file.starts_with(folder))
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
