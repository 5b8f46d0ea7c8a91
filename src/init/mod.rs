//! Drafts a spec from data files.
//!
//! Columns are chosen from the first rows. The draft is then read in full, so a spec that is written is one that builds.

mod choose;
mod compose;
mod draft;
mod names;
mod scores;
mod yaml;

use std::path::{Path, PathBuf};

use crate::dataset::Dataset;
use crate::diagnostic::{Diagnostic, Error, Place, Result};
use crate::output;
use crate::read::{self, Location, Locations, Preview};
use crate::spec::{Spec, SpecFile};
use choose::Choice;
use compose::{Composition, Offer};
pub use draft::{ChosenModel, Draft};

/// Looks at data files and writes a commented spec for them to `spec_path`.
///
/// # Errors
///
/// If `spec_path` exists, if the data cannot be read, or if it is not clear which columns hold the outcome and the
/// scores. The error then lists the candidates, and nothing is written.
pub fn init(files: &[PathBuf], spec_path: &Path) -> Result<Draft> {
    let unwritable = |why: &dyn std::fmt::Display| {
        Diagnostic::new(format!("the spec cannot be written: {why}"))
            .at(Place::path(spec_path))
            .remedy("choose another name with --spec")
    };
    if spec_path.symlink_metadata().is_ok() {
        return Err(unwritable(&"the file exists, and `init` never overwrites one").into());
    }
    if files.is_empty() {
        return Err(Diagnostic::new("no data file was named")
            .remedy("name a CSV, workbook or Parquet file")
            .into());
    }
    let folder = spec_path.parent().unwrap_or(Path::new(""));
    let mut locations = Locations::new();
    let mut previews = Vec::new();
    for file in files {
        let name = file.display().to_string();
        let path = read::path_from(folder, file);
        let location = Location::Files(read::files_at(file, &name)?);
        if locations.insert(path.clone(), location.clone()).is_none() {
            previews.push((read::previews(&name, &location)?, name, path));
        }
    }
    let offers: Vec<Offer> = previews
        .iter()
        .flat_map(|(previews, name, path)| offers(previews, name, path))
        .collect();
    let Composition {
        mut spec,
        mut doubts,
    } = compose::compose(&offers)?;
    let dataset = try_out(&spec, &locations)?;
    let models = scores::settle(&mut spec, &offers, &dataset);
    let reversed = models.iter().filter(|model| model.reversed);
    doubts.extend(reversed.map(|model| {
        format!(
            "Positives score lower on \"{}\"; check that this is meant.",
            model.name
        )
    }));

    let text = yaml::commented(&spec, &doubts);
    output::write_whole(&[(spec_path.to_owned(), text)])
        .map_err(|failed| unwritable(&failed.error))?;
    let mut samples: Vec<String> = dataset
        .tables
        .into_iter()
        .map(|table| table.sample)
        .collect();
    samples.dedup();
    Ok(Draft {
        outcome: spec
            .outcome
            .map(|outcome| outcome.column)
            .unwrap_or_default(),
        positive: dataset
            .readings
            .into_iter()
            .find_map(|reading| reading.positive),
        models,
        samples,
        id: spec.id,
        weight: spec.weight,
        doubts,
    })
}

/// Of a workbook's sheets, those that best look like scored data.
fn offers<'a>(previews: &'a [Preview], file: &str, path: &str) -> Vec<Offer<'a>> {
    let merit = |choice: &Choice| {
        (
            choice.is_whole(),
            choice.has_named_score(),
            choice.outcome.is_some(),
        )
    };
    let mut choices: Vec<Choice> = previews.iter().map(Choice::of).collect();
    let best = choices.iter().map(merit).max();
    choices.retain(|choice| Some(merit(choice)) == best);
    let offer = |choice| Offer {
        file: file.to_owned(),
        path: path.to_owned(),
        choice,
    };
    choices.into_iter().map(offer).collect()
}

/// Reads the data as the draft describes it. A fault comes with the draft, so that its remedy can be applied.
fn try_out(spec: &Spec, locations: &Locations) -> Result<Dataset> {
    let text = yaml::keys(spec, false);
    let read = SpecFile::parse("the draft", &text)
        .and_then(|draft| read::read(&draft, locations, &|_| {}));
    read.map_err(|Error { mut diagnostics }| {
        let remedy = format!(
            "correct the data and try again, or save this draft and add to it:\n{}",
            text.trim_end()
        );
        diagnostics.push(
            Diagnostic::new("no spec was written, as the data cannot be read as it is")
                .remedy(remedy),
        );
        Error { diagnostics }
    })
}
