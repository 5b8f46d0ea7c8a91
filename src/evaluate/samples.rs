//! The samples: which is the reference and which the primary one, and whether their ids repeat.

use rayon::prelude::*;

use super::spans::Spans;
use crate::dataset::stage::{Stage, is_training, stage};
use crate::dataset::{Status, Table};
use crate::diagnostic::{Diagnostic, Error, Result, suggestion};
use crate::measure::identity::Ids;
use crate::results::{Overlap, Sample};
use crate::spec::{Spec, SpecFile};

/// Each sample once, in order. One that has no outcome in any row becomes unlabelled in `tables`.
pub fn list(tables: &mut [Table], spec: &Spec) -> Vec<Sample> {
    let mut samples = Vec::new();
    let mut rate_origins = Vec::new();
    for tables in tables.chunk_by_mut(|a, b| a.sample == b.sample) {
        let is_primary = spec.primary.as_ref() == Some(&tables[0].sample);
        let awaits_outcomes = !is_primary && tables.iter().all(lacks_every_outcome);
        if awaits_outcomes {
            tables.iter_mut().for_each(make_unlabelled);
        }
        let table = &tables[0];
        samples.push(Sample {
            name: table.sample.clone(),
            labelled: table.labelled,
            awaits_outcomes,
            may_be_latest: table.labelled && table.unordered,
            true_rate: true_rate(table, spec),
            shares_true_rate: false,
            training: is_training(&table.sample),
            repeated_ids: None,
        });
        rate_origins.push(true_rate(table, spec).map(|_| table.own_rate.map(|own| own.source)));
    }
    for (sample, origin) in samples.iter_mut().zip(&rate_origins) {
        let served = rate_origins.iter().filter(|other| *other == origin).count();
        sample.shares_true_rate = origin.is_some() && served > 1;
    }
    samples
}

/// What the table's share of positives is restated to.
pub fn true_rate(table: &Table, spec: &Spec) -> Option<f64> {
    if !table.labelled {
        return None;
    }
    table
        .own_rate
        .map(|own| own.rate)
        .or(spec.true_rate.map(|general| general.0))
}

/// A third label is no missing outcome: a sample that holds only those was labelled in another way.
fn lacks_every_outcome(table: &Table) -> bool {
    table
        .status
        .iter()
        .all(|status| matches!(status, Status::BlankOutcome | Status::Unmatched))
}

fn make_unlabelled(table: &mut Table) {
    table.labelled = false;
    table.treated = None;
    for (row, status) in table.status.iter_mut().enumerate() {
        let is_weightless = table
            .weight
            .as_ref()
            .is_some_and(|weights| weights[row] == 0.0);
        *status = if is_weightless {
            Status::ZeroWeight
        } else {
            Status::Negative
        };
    }
}

/// The names of the two samples that have a part to play.
pub struct Chosen {
    /// The one that the others are compared with.
    pub reference: String,
    /// The one that page one speaks of.
    pub primary: String,
    /// Whether the primary one is only the last of several whose order is unknown.
    pub is_guess: bool,
}

/// Fails if the spec names a sample that is not there.
///
/// Where the primary sample is known, no other is left as `may_be_latest`.
pub fn choose(file: &SpecFile, samples: &mut [Sample], spans: &Spans) -> Result<Chosen> {
    check_names(file, samples)?;
    let spec = &file.spec;
    let in_order = in_order(samples);
    let reference = spec
        .reference
        .clone()
        .unwrap_or_else(|| earliest(&in_order, spans).name.clone());
    let mut labelled: Vec<&Sample> = in_order
        .into_iter()
        .filter(|sample| sample.labelled)
        .collect();
    // A reference whose place is unknown is no likelier to be the latest than the others are.
    labelled.sort_by_key(|sample| !(sample.may_be_latest && sample.name == reference));
    let last = latest(&labelled, spans).map(|sample| sample.name.clone());
    let primary = spec.primary.clone().or(last).unwrap_or_default();
    for sample in samples.iter_mut() {
        sample.may_be_latest &= !spans.follows(&primary, &sample.name);
    }

    let candidates: Vec<&Sample> = samples
        .iter()
        .filter(|sample| sample.may_be_latest)
        .collect();
    let is_guess = spec.primary.is_none()
        && candidates.len() > 1
        && candidates.iter().any(|sample| sample.name == primary);
    for sample in samples {
        sample.may_be_latest &= is_guess;
    }
    Ok(Chosen {
        reference,
        primary,
        is_guess,
    })
}

/// The first that has outcomes, or one whose dates lie before it. Training data is the reference whatever its dates.
fn earliest<'a>(in_order: &[&'a Sample], spans: &Spans) -> &'a Sample {
    let with_outcomes = in_order
        .iter()
        .copied()
        .filter(|sample| !sample.awaits_outcomes);
    let earliest = with_outcomes.reduce(|first, other| {
        if !first.training && spans.follows(&first.name, &other.name) {
            other
        } else {
            first
        }
    });
    earliest.unwrap_or(in_order[0])
}

/// The last, or one whose dates lie after it and that is no training data.
fn latest<'a>(in_order: &[&'a Sample], spans: &Spans) -> Option<&'a Sample> {
    in_order.iter().copied().rev().reduce(|last, other| {
        if !other.training && spans.follows(&other.name, &last.name) {
            other
        } else {
            last
        }
    })
}

/// As they are listed, unless every name says its stage: files that are listed by alphabet have `test` before `train`.
fn in_order(samples: &[Sample]) -> Vec<&Sample> {
    let mut in_order: Vec<&Sample> = samples.iter().collect();
    let stages: Option<Vec<Stage>> = samples.iter().map(|sample| stage(&sample.name)).collect();
    if stages.is_some() {
        in_order.sort_by_key(|sample| stage(&sample.name));
    }
    in_order
}

fn check_names(file: &SpecFile, samples: &[Sample]) -> Result<()> {
    let spec = &file.spec;
    let mut named = vec![
        ("reference".to_owned(), &spec.reference),
        ("primary".to_owned(), &spec.primary),
    ];
    for (index, check) in spec.checks.iter().enumerate() {
        named.push((format!("checks.{index}.sample"), &check.sample));
    }
    let mut faults = Vec::new();
    for (key, name) in named {
        let Some(name) = name else { continue };
        let fault = match samples.iter().find(|sample| sample.name == *name) {
            None => Diagnostic::new(format!("no sample is named \"{name}\"")).remedy(suggestion(
                name,
                samples.iter().map(|sample| sample.name.as_str()),
            )),
            Some(sample) if key == "primary" && !sample.labelled => {
                Diagnostic::new(format!("the primary sample \"{name}\" is unlabelled"))
                    .remedy("name a sample that has outcomes")
            }
            Some(_) => continue,
        };
        faults.push(fault.at(file.place(&key)));
    }
    Error::check(faults)
}

/// Takes the ids out of `tables`, counts the repeats in each sample, and gives those shared with the reference.
pub fn check_ids(tables: &mut [Table], samples: &mut [Sample], reference: &str) -> Vec<Overlap> {
    let ids: Vec<(&String, Ids)> = tables
        .par_iter_mut()
        .filter_map(|table| Some((&table.sample, Ids::new(table.id.take()?))))
        .collect();
    let ids_of = |name: &str| {
        ids.iter()
            .find(|(sample, _)| *sample == name)
            .map(|(_, ids)| ids)
    };
    let mut overlaps = Vec::new();
    for sample in samples {
        let Some(own) = ids_of(&sample.name) else {
            continue;
        };
        sample.repeated_ids = Some(own.repeated);
        if sample.labelled
            && sample.name != reference
            && let Some(theirs) = ids_of(reference)
        {
            overlaps.push(Overlap {
                reference: reference.to_owned(),
                sample: sample.name.clone(),
                shared_ids: own.shared_with(theirs),
            });
        }
    }
    overlaps
}
