//! From a spec and its data to the results.

use super::theme_files::{ThemeFiles, shown_name};
use super::{own_lines, previous, scale, shared_score};
use crate::dataset::Dataset;
use crate::diagnostic::Result;
use crate::ranking::Ranking;
use crate::read::{self, Locations};
use crate::results::Results;
use crate::spec::{Outcome, Spec, SpecFile};
use crate::{evaluate, findings};

/// Everything that is computed from the data.
#[derive(Debug)]
pub struct Analysis {
    pub results: Results,
    /// One for each evaluation, from which the table of every cut-off is made on demand.
    pub(super) rankings: Vec<Ranking>,
}

impl Analysis {
    pub fn new(
        file: &SpecFile,
        locations: &Locations,
        theme_files: &ThemeFiles,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self> {
        let mut data = read::read(file, locations, progress)?;
        let file = shared_score::for_each_offer(file, &mut data)?;
        Self::of(&file, locations, theme_files, data)
    }

    pub fn of(
        file: &SpecFile,
        locations: &Locations,
        theme_files: &ThemeFiles,
        data: Dataset,
    ) -> Result<Self> {
        let earlier = previous::read(file, locations)?;
        let file = &own_lines::as_bins(file, &data);
        scale::check(file, &data)?;
        let (mut results, rankings) = evaluate::evaluate(file, data)?;
        findings::conclude(&mut results);
        if let Some((earlier, input)) = earlier {
            results.previous = Some(earlier.beside(&results));
            results.inputs.push(input);
        }
        strip_local_paths(&mut results.spec);
        spell_out_labels(&mut results);
        results.inputs.extend(theme_files.inputs());
        results.attachments = theme_files.attachments();
        Ok(Self { results, rankings })
    }
}

/// Writes each positive label that was inferred into the spec, where all its sources agree on it.
fn spell_out_labels(results: &mut Results) {
    let spec = &mut results.spec;
    let mut general_labels = Vec::new();
    for (source, reading) in spec.sources.iter_mut().zip(&results.sources) {
        if source.unlabelled {
            continue;
        }
        match &mut source.outcome {
            Some(own) => spell_out(own, &reading.positive),
            None => general_labels.push(&reading.positive),
        }
    }
    general_labels.dedup();
    // A source's own outcome inherits the general label, so that must not gain one while an own one has none.
    let mut own_outcomes = spec
        .sources
        .iter()
        .filter_map(|source| source.outcome.as_ref());
    if own_outcomes.all(Outcome::defines_positive)
        && let [label] = general_labels.as_slice()
        && let Some(general) = &mut spec.outcome
    {
        spell_out(general, label);
    }
}

fn spell_out(outcome: &mut Outcome, inferred: &Option<String>) {
    if !outcome.defines_positive() {
        outcome.positive.clone_from(inferred);
    }
}

/// Replaces each path with the name that the report's list of inputs has for it.
fn strip_local_paths(spec: &mut Spec) {
    let shown = read::shown_paths(spec);
    for source in &mut spec.sources {
        let joined = source.join.iter_mut().map(|join| &mut join.path);
        for path in joined.chain([&mut source.path]) {
            if let Some(name) = shown.get(path) {
                path.clone_from(name);
            }
        }
    }
    spec.previous = spec
        .previous
        .as_ref()
        .and_then(|path| shown.get(path).cloned());
    spec.templates = spec.templates.as_deref().map(shown_name);
    spec.logo = spec.logo.as_deref().map(shown_name);
}
