//! Recomputes a stored report from its data, and says what differs.

mod changed_inputs;
mod corrections;
mod figures;
mod inputs;
mod outcome;
mod pages;
mod passage;
mod records;
mod stored;
mod visible;

use std::path::Path;

use serde_json::Value;

use inputs::DataFolder;
pub use outcome::{Difference, Verification};
use stored::Stored;

use crate::dataset::Input;
use crate::diagnostic::{Result, printable};
use crate::pipeline::{Analysis, Report, ThemeFiles};
use crate::report::Texts;

/// Checks that `report`, an HTML file or an output folder, follows from the files under the folder `data`.
///
/// Nothing outside `data` is read as an input, and nothing is written.
///
/// # Errors
/// If `report` is not one, or an input cannot be found. A report that differs is no error: see the result.
pub fn verify(report: impl AsRef<Path>, data: impl AsRef<Path>) -> Result<Verification> {
    let stored = Stored::open(report.as_ref())?;
    let folder = DataFolder::open(data.as_ref())?;
    let reported = &stored.header.inputs;
    let theme_files = ThemeFiles::attached(&stored.header.attachments);
    let locations = folder.locate(&stored.spec.spec, reported)?;
    match Analysis::new(&stored.spec, &locations, &theme_files, &|_| {}) {
        Ok(analysis) => compare(&stored, analysis, &folder, &theme_files),
        Err(error) => {
            let found = changed_inputs::hash(&locations, &theme_files);
            let mut differences = changed_inputs::compare(reported, &found, |_| false);
            differences.push(Difference::Unreadable {
                reason: error.to_string(),
            });
            Ok(Verification {
                differences,
                ..nothing_compared(&stored)
            })
        }
    }
}

/// Compares the inputs, the figures, the numbers on the page and, within one release, the files themselves.
fn compare(
    stored: &Stored,
    mut analysis: Analysis,
    folder: &DataFolder,
    theme_files: &ThemeFiles,
) -> Result<Verification> {
    // Pages are compared as if the inputs were the reported ones, so that a file saved again is the only difference.
    let found = std::mem::replace(&mut analysis.results.inputs, stored.header.inputs.clone());
    let recomputed = serde_json::to_value(&analysis.results).unwrap_or_default();
    let checks = &analysis.results.checks;
    let failed_checks = checks.iter().filter(|check| !check.passes()).count();

    let case = corrections::Case {
        results: &recomputed,
    };
    let mut figures = Vec::new();
    let mut corrected = Vec::new();
    for figure in compare_figures(stored, &recomputed) {
        match correction_of(&figure, stored, &case) {
            Some(correction) => corrected.push(format!("{figure}: {}", correction.reason)),
            None => figures.push(figure),
        }
    }
    let mut differences = compare_inputs(stored, found, folder, figures.is_empty());
    differences.extend(figures);

    let mut numbers = 0;
    if let Some(html) = &stored.html {
        // Another release cites its own records, which were compared above.
        let cited = if stored.header.is_of_this_release() {
            &recomputed
        } else {
            &stored.copies[0].results
        };
        let (checked, differing) = visible::compare(html, &stored.header.version, cited);
        numbers = checked;
        differences.extend(differing);
        if checked == 0 {
            differences.push(Difference::Untied);
        }
    }
    if stored.header.is_of_this_release() {
        let overrides = theme_files.overrides(&stored.spec)?;
        let theme = theme_files.theme(&stored.spec, &overrides)?;
        let texts = Texts::load(&stored.spec.spec.language, &overrides)?;
        let report = Report::new(analysis, texts, theme, Vec::new())?;
        let pages = pages::compare(stored, &report)?;
        if let Some(spec) = pages.spec {
            differences.insert(0, spec);
        }
        differences.extend(pages.files);
    }
    Ok(Verification {
        differences,
        corrected,
        failed_checks,
        numbers,
        ..nothing_compared(stored)
    })
}

fn correction_of(
    figure: &Difference,
    stored: &Stored,
    case: &corrections::Case,
) -> Option<&'static corrections::Correction> {
    let Difference::Figure { pointer, .. } = figure else {
        return None;
    };
    let steps = pointer.split('/').map(|step| {
        if step.parse::<usize>().is_ok() {
            "*"
        } else {
            step
        }
    });
    corrections::explain(
        &stored.header.version,
        &steps.collect::<Vec<_>>().join("/"),
        case,
    )
}

/// What is known from the report alone.
fn nothing_compared(stored: &Stored) -> Verification {
    let header = &stored.header;
    let other_release = if header.is_of_this_release() {
        None
    } else {
        Some(printable(&header.version))
    };
    Verification {
        differences: Vec::new(),
        corrected: Vec::new(),
        inputs: header.inputs.len(),
        attached: header.attachments.len(),
        failed_checks: 0,
        numbers: 0,
        other_release,
    }
}

fn compare_figures(stored: &Stored, recomputed: &Value) -> Vec<Difference> {
    let same_release = stored.header.is_of_this_release();
    let mut differences = Vec::new();
    for copy in &stored.copies {
        differences.extend(figures::compare(
            copy.file,
            &copy.results,
            recomputed,
            same_release,
        ));
    }
    differences
}

fn compare_inputs(
    stored: &Stored,
    mut found: Vec<Input>,
    folder: &DataFolder,
    figures_agree: bool,
) -> Vec<Difference> {
    let header = &stored.header;
    // Templates and the logo were read from the report itself, but their originals may have changed.
    for input in &mut found {
        if header.is_attached(&input.path)
            && let Some(sha256) = folder.changed_attachment(input)
        {
            input.sha256 = sha256;
        }
    }
    let same_figures = |path: &str| figures_agree && !header.is_attached(path);
    changed_inputs::compare(&header.inputs, &found, same_figures)
}
