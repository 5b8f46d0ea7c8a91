//! The stages, joined up: spec, read, evaluate, findings, report, render, output.

mod job;
mod report;
mod theme_files;

pub use job::Job;
pub use report::Report;
pub use theme_files::{ThemeFiles, write_templates};

use crate::diagnostic::Result;
use crate::ranking::Ranking;
use crate::read::{self, Locations};
use crate::results::Results;
use crate::spec::{Format, Spec, SpecFile};
use crate::{evaluate, findings};

/// Everything that is computed from the data.
#[derive(Debug)]
pub struct Analysis {
    pub results: Results,
    /// One for each evaluation, if the full cut-off table is to be written.
    rankings: Vec<Ranking>,
}

impl Analysis {
    pub fn new(
        file: &SpecFile,
        locations: &Locations,
        custom: &ThemeFiles,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self> {
        let data = read::read(file, locations, progress)?;
        let (mut results, mut rankings) = evaluate::evaluate(file, data)?;
        findings::conclude(&mut results);
        strip_local_paths(&mut results.spec);
        spell_out_labels(&mut results);
        results.inputs.extend(custom.inputs());
        results.attachments = custom.attachments();
        if !file.spec.formats.contains(&Format::Csv) {
            rankings.clear();
        }
        Ok(Self { results, rankings })
    }
}

/// Writes each positive label that was inferred into the spec, where all its sources agree on it.
fn spell_out_labels(
    Results {
        spec,
        sources: readings,
        ..
    }: &mut Results,
) {
    let mut general = Vec::new();
    for (source, reading) in spec
        .sources
        .iter_mut()
        .zip(readings.iter())
        .filter(|(source, _)| !source.unlabelled)
    {
        match &mut source.outcome {
            Some(own) if own.at_least.is_none() && own.positive.is_none() => {
                own.positive.clone_from(&reading.positive)
            }
            Some(_) => {}
            None => general.push(&reading.positive),
        }
    }
    general.dedup();
    // A source's own outcome inherits the general label, so that must not gain one while an own one has none.
    let none_inherits = spec
        .sources
        .iter()
        .filter_map(|source| source.outcome.as_ref())
        .all(|own| own.positive.is_some() || own.at_least.is_some());
    if let (Some(outcome), [label], true) = (&mut spec.outcome, general.as_slice(), none_inherits) {
        outcome.positive = outcome
            .positive
            .take()
            .or((*label).clone().filter(|_| outcome.at_least.is_none()));
    }
}

/// Replaces each path with the name that the report's list of inputs has for it.
fn strip_local_paths(spec: &mut Spec) {
    let shown = read::shown_paths(spec);
    for source in &mut spec.sources {
        for path in source
            .join
            .iter_mut()
            .map(|join| &mut join.path)
            .chain([&mut source.path])
        {
            *path = shown.get(path).unwrap_or(path).clone();
        }
    }
    for path in [&mut spec.templates, &mut spec.logo].into_iter().flatten() {
        *path = theme_files::shown_name(path);
    }
}
