//! From the files that a spec names to typed columns.
//!
//! A `format` finds the header and fills the `column`s that the `plan` asks for. `rows` gives those their meaning,
//! and `samples` splits them into tables.

mod columns;
mod dataset;
mod file;
mod limits;
mod parallel;
mod preview;
#[cfg(test)]
mod tests;

pub use dataset::classes::evident_positive;
pub use file::Columns;
pub use file::locate::{InputFile, Location, Locations, files_at, locate, path_from, shown_paths};
pub use preview::{Preview, Profile, previews};

use std::collections::BTreeMap;

use crate::dataset::{Dataset, Status};
use crate::diagnostic::{Diagnostic, Error, Result, quoted_list};
use crate::spec::SpecFile;
use dataset::faults::Faults;
use dataset::samples;
use dataset::source::{self, SourceData};

const ENCODING_REMEDY: &str =
    "name the source's `encoding`, such as windows-1252 or shift_jis, or save it as UTF-8";

/// Reads every source. `progress` is told each further number of input bytes that were consumed.
pub fn read(
    spec: &SpecFile,
    locations: &Locations,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Dataset> {
    let sources = Faults::collect(
        (0..spec.spec.sources.len()).map(|index| source::read(spec, index, locations, progress)),
    )?;
    Error::check(
        one_class(spec, &sources)
            .into_iter()
            .chain(unscored_models(spec, &sources))
            .collect(),
    )?;
    let (mut dataset, mut tables, mut hashes) = (Dataset::default(), Vec::new(), BTreeMap::new());
    for source in sources {
        for input in source.inputs {
            match hashes.insert(input.path.clone(), input.sha256.clone()) {
                Some(known) if known != input.sha256 => {
                    return Err(file::changed(&input.path).into());
                }
                Some(_) => {}
                None => dataset.inputs.push(input),
            }
        }
        dataset.readings.push(source.reading);
        tables.push(source.tables);
    }
    Ok(Dataset {
        tables: samples::combine(spec, tables)?,
        ..dataset
    })
}

/// A fault unless the labelled data, taken together, holds both classes.
fn one_class(spec: &SpecFile, sources: &[SourceData]) -> Option<Diagnostic> {
    let labelled = || {
        sources
            .iter()
            .flat_map(|source| &source.tables)
            .filter(|table| table.labelled)
    };
    let classes = [
        (Status::Positive, "positive"),
        (Status::Negative, "negative"),
    ];
    let (_, class) = classes
        .iter()
        .find(|(status, _)| !labelled().any(|table| table.status.contains(status)))?;
    let mut seen: Vec<&str> = sources
        .iter()
        .flat_map(|source| &source.outcomes_seen)
        .map(String::as_str)
        .collect();
    seen.sort_unstable();
    seen.dedup();
    let mut observation = format!("no row that can be used is {class}");
    if labelled().any(|table| table.status.contains(&Status::ZeroWeight)) {
        observation += " (rows with a weight of 0 are not used)";
    }
    match sources
        .iter()
        .find_map(|source| source.reading.positive.as_deref())
    {
        Some(_) if seen.is_empty() => observation += ": the outcome is blank throughout",
        Some("") => observation += &format!(": the outcome holds only {}", quoted_list(seen)),
        Some(positive) => {
            observation += &format!(
                ": positive is \"{positive}\", and the outcome holds {}",
                quoted_list(seen)
            )
        }
        None => {}
    }
    let remedy =
        "a ranking needs both classes: check the outcome's column and its `positive` value";
    Some(
        Diagnostic::new(observation)
            .at(spec.place("outcome"))
            .remedy(remedy),
    )
}

fn unscored_models<'a>(
    spec: &'a SpecFile,
    sources: &'a [SourceData],
) -> impl Iterator<Item = Diagnostic> {
    let has_score = |name: &str| {
        let columns = sources
            .iter()
            .flat_map(|source| &source.tables)
            .flat_map(|table| &table.models);
        columns
            .filter(|scores| scores.model.name() == name)
            .any(|scores| scores.values.iter().any(|value| !value.is_nan()))
    };
    spec.spec
        .model_names()
        .into_iter()
        .filter(move |name| !has_score(name))
        .map(|name| {
            Diagnostic::new(format!("the model \"{name}\" has no score in any row"))
                .at(spec.place("models"))
                .remedy("name the column that holds its scores, or remove the model")
        })
}
