//! Recomputes a stored report from its data, and says what differs.

mod figures;
mod inputs;
mod outcome;
mod pages;
mod stored;
mod visible;

use std::fs::File;
use std::path::Path;

use inputs::DataFolder;
pub use outcome::{Difference, Verification};
use stored::Stored;

use crate::dataset::Input;
use crate::diagnostic::Result;
use crate::pipeline::{Analysis, Report, ThemeFiles};
use crate::read::{Location, Locations};

/// Checks that `report`, an HTML file or an output folder, follows from the files under the folder `data`.
///
/// Nothing outside `data` is read as an input, and nothing is written.
///
/// # Errors
/// If `report` is not one, or an input cannot be found. A report that differs is no error: see the result.
pub fn verify(report: impl AsRef<Path>, data: impl AsRef<Path>) -> Result<Verification> {
    let (stored, folder) = (
        Stored::open(report.as_ref())?,
        DataFolder::open(data.as_ref())?,
    );
    let (reported, custom) = (
        &stored.header.inputs,
        ThemeFiles::attached(&stored.header.attachments),
    );
    let locations = folder.locate(&stored.spec.spec, reported)?;
    let same_release = !names_another_release(&stored.header.version);
    let mut verification = Verification {
        differences: Vec::new(),
        inputs: reported.len(),
        attached: stored.header.attachments.len(),
        failed_checks: 0,
        numbers: 0,
        other_release: (!same_release)
            .then(|| crate::diagnostic::printable(&stored.header.version)),
    };
    let mut analysis = match Analysis::new(&stored.spec, &locations, &custom, &|_| {}) {
        Ok(analysis) => analysis,
        Err(error) => {
            verification.differences =
                changed_inputs(reported, &hashes(&locations, &custom), |_| false);
            verification.differences.push(Difference::Unreadable {
                reason: error.to_string(),
            });
            return Ok(verification);
        }
    };

    // Pages are compared as if the inputs were the reported ones, so that a file saved again is the only difference.
    let mut found = std::mem::replace(&mut analysis.results.inputs, reported.clone());
    let is_attached = |path: &str| {
        stored
            .header
            .attachments
            .iter()
            .any(|attached| attached.path == path)
    };
    for input in found.iter_mut().filter(|input| is_attached(&input.path)) {
        input.sha256 = folder
            .changed_attachment(input)
            .unwrap_or(input.sha256.clone());
    }
    verification.failed_checks = analysis
        .results
        .checks
        .iter()
        .filter(|check| !check.passes())
        .count();
    let recomputed = serde_json::to_value(&analysis.results).unwrap_or_default();
    let mut figures = Vec::new();
    for (index, (file, results)) in stored.copies.iter().enumerate() {
        if index == 0 || *results != stored.copies[0].1 {
            figures.extend(figures::compare(file, results, &recomputed, same_release));
        }
    }
    let same_figures = |path: &str| figures.is_empty() && !is_attached(path);
    verification.differences = changed_inputs(reported, &found, same_figures);
    verification.differences.extend(figures);

    if let Some(html) = &stored.html {
        let (numbers, differing) = visible::compare(html, &recomputed);
        verification.numbers = numbers;
        verification.differences.extend(
            differing
                .into_iter()
                .chain((numbers == 0).then_some(Difference::Untied)),
        );
    }
    if same_release {
        let overrides = custom.overrides(&stored.spec)?;
        let report = Report::new(
            analysis,
            &overrides,
            custom.theme(&stored.spec, &overrides)?,
            Vec::new(),
        )?;
        if let Some(html) = &stored.html {
            verification
                .differences
                .splice(..0, pages::compare_spec(html, &report.html()?));
        }
        verification
            .differences
            .extend(pages::compare(&stored, &report)?);
    }
    Ok(verification)
}

/// Anything but a well-formed version is a damaged one of this release, so that every page is still compared.
fn names_another_release(version: &str) -> bool {
    let numbers: Vec<&str> = version.split('.').collect();
    let is_plain = |number: &&str| {
        number
            .parse::<u32>()
            .is_ok_and(|parsed| parsed.to_string() == *number)
    };
    version != env!("CARGO_PKG_VERSION") && numbers.len() == 3 && numbers.iter().all(is_plain)
}

/// `same_figures` says of an input's path whether no figure shows its change.
fn changed_inputs(
    reported: &[Input],
    found: &[Input],
    same_figures: impl Fn(&str) -> bool,
) -> Vec<Difference> {
    let changed = |input: &Input| {
        let found = found.iter().find(|found| found.path == input.path);
        let hash = found.map_or("none", |found| &found.sha256);
        let same_bytes = hash == input.sha256;
        (found != Some(input)).then(|| match found.filter(|_| same_bytes) {
            Some(found) => Difference::Figure {
                file: "the list of inputs".to_owned(),
                pointer: format!("bytes of {}", input.path),
                reported: input.bytes.to_string(),
                recomputed: found.bytes.to_string(),
            },
            None => Difference::Input {
                path: input.path.clone(),
                reported: input.sha256.clone(),
                found: hash.to_owned(),
                same_figures: same_figures(&input.path) && found.is_some(),
            },
        })
    };
    reported.iter().filter_map(changed).collect()
}

/// The inputs as they are, for when reading them failed.
fn hashes(locations: &Locations, custom: &ThemeFiles) -> Vec<Input> {
    let files = locations.values().flat_map(Location::files);
    let hashed = files.filter_map(|file| Input::of(&file.shown, File::open(&file.path).ok()?).ok());
    hashed.chain(custom.inputs()).collect()
}
