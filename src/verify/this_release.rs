//! Checks a report of this release, by making each of its files again.

use std::collections::HashSet;
use std::path::Path;

use super::compare::file;
use super::outcome::{Difference, Gap, Verification};
use super::stored::Stored;
use crate::diagnostic::Result;
use crate::output::{Content, Entry};
use crate::pipeline::Report;
use crate::render;
use crate::spec::Format;

/// A PDF is only made again if `may_typeset`, since an author's typst template is a program that nothing meters.
pub fn compare(
    stored: &Stored,
    report: &Report,
    may_typeset: bool,
    found: &mut Verification,
) -> Result<()> {
    let mut formats = match stored.alone {
        Some(format) => vec![format],
        None => stored.spec.spec.formats.clone(),
    };
    if !may_typeset && formats.contains(&Format::Pdf) {
        formats.retain(|&format| format != Format::Pdf);
        found.gaps.push(Gap::PdfTemplate);
    }
    let mut entries = report.files(&formats)?;
    if let Some(format) = stored.alone {
        entries.retain(|entry| entry.path == format.file_name());
    }
    for entry in entries {
        let path = stored.path_of(&entry.path);
        if stored.is_folder() && !stays_inside(&path, &stored.path) {
            found
                .differences
                .push(Difference::Missing { file: entry.path });
            continue;
        }
        if has_other_fonts(&path, &entry) {
            found.gaps.push(Gap::PdfFonts);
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

/// Whether `expected` is a PDF that needs installed fonts, and the one at `path` says that it was set in others.
fn has_other_fonts(path: &Path, expected: &Entry) -> bool {
    let Content::Bytes(bytes) = &expected.content else {
        return false;
    };
    let Some(ours) =
        render::borrowed_fonts(bytes).filter(|_| expected.path == Format::Pdf.file_name())
    else {
        return false;
    };
    let theirs = file::read_up_to_twice(path, bytes.len()).unwrap_or_default();
    render::borrowed_fonts(&theirs).is_some_and(|theirs| theirs != ours)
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
