//! The samples: which is the reference and which the primary one, and whether their ids repeat.

use rayon::prelude::*;

use crate::dataset::Table;
use crate::dataset::stage::is_training;
use crate::diagnostic::{Diagnostic, Error, Result, suggestion};
use crate::measure::identity::Ids;
use crate::results::{Overlap, Sample};
use crate::spec::SpecFile;

/// Each sample once, in order.
pub fn list(tables: &[Table]) -> Vec<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    for Table {
        sample, labelled, ..
    } in tables
    {
        if samples.iter().all(|known| known.name != *sample) {
            let training = is_training(sample);
            samples.push(Sample {
                name: sample.clone(),
                labelled: *labelled,
                training,
                repeated_ids: None,
            });
        }
    }
    samples
}

/// The names of the two samples that have a part to play.
pub struct Chosen {
    /// The one that the others are compared with.
    pub reference: String,
    /// The one that page one speaks of.
    pub primary: String,
}

/// Fails if the spec names a sample that is not there.
pub fn choose(file: &SpecFile, samples: &[Sample]) -> Result<Chosen> {
    check_names(file, samples)?;
    let name =
        |sample: Option<&Sample>| sample.map(|sample| sample.name.clone()).unwrap_or_default();
    let first = name(samples.first());
    let last_labelled = name(samples.iter().rfind(|sample| sample.labelled));
    Ok(Chosen {
        reference: file.spec.reference.clone().unwrap_or(first),
        primary: file.spec.primary.clone().unwrap_or(last_labelled),
    })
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
