//! What the sources must hold between them, though each alone need not.

use super::source::SourceData;
use crate::dataset::{Status, Table};
use crate::diagnostic::{Diagnostic, Error, Result, quoted_list};
use crate::spec::SpecFile;

/// Fails unless the labelled data holds both classes, and every model has a score.
pub fn can_be_ranked(file: &SpecFile, sources: &[SourceData]) -> Result<()> {
    let mut faults = Vec::new();
    if file.spec.classes().is_none() && !has_labelled_row(sources, Status::Positive) {
        faults.push(missing_class("positive", file, sources));
    } else if !has_labelled_row(sources, Status::Negative) {
        faults.push(missing_class("negative", file, sources));
    }
    for model in file.spec.model_names() {
        if !has_score(sources, model) {
            let fault = Diagnostic::new(format!("the model \"{model}\" has no score in any row"))
                .at(file.place("models"))
                .remedy("name the column that holds its scores, or remove the model");
            faults.push(fault);
        }
    }
    Error::check(faults)
}

fn tables(sources: &[SourceData]) -> impl Iterator<Item = &Table> {
    sources.iter().flat_map(|source| &source.tables)
}

fn has_labelled_row(sources: &[SourceData], status: Status) -> bool {
    tables(sources).any(|table| table.labelled && table.status.contains(&status))
}

fn has_score(sources: &[SourceData], model: &str) -> bool {
    tables(sources)
        .flat_map(|table| &table.models)
        .filter(|scores| scores.model.name() == model)
        .any(|scores| scores.values.iter().any(|value| !value.is_nan()))
}

fn missing_class(class: &str, file: &SpecFile, sources: &[SourceData]) -> Diagnostic {
    let mut observation = format!("no row that can be used is {class}");
    if has_labelled_row(sources, Status::ZeroWeight) {
        observation += " (rows with a weight of 0 are not used)";
    }
    if let Some(outcomes) = describe_outcomes(sources) {
        observation += &format!(": {outcomes}");
    }
    Diagnostic::new(observation)
        .at(file.place("outcome"))
        .remedy("a ranking needs both classes: check the outcome's column and its `positive` value")
}

/// None if no source has an outcome column.
fn describe_outcomes(sources: &[SourceData]) -> Option<String> {
    let positive = sources
        .iter()
        .find_map(|source| source.reading.positive.as_deref())?;
    let mut seen: Vec<&str> = sources
        .iter()
        .flat_map(|source| &source.outcomes_seen)
        .map(String::as_str)
        .collect();
    seen.sort_unstable();
    seen.dedup();
    Some(if seen.is_empty() {
        "the outcome is blank throughout".to_owned()
    } else if positive.is_empty() {
        format!("the outcome holds only {}", quoted_list(seen))
    } else {
        format!(
            "positive is \"{positive}\", and the outcome holds {}",
            quoted_list(seen)
        )
    })
}
