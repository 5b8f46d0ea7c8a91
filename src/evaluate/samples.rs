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

/// The names of the reference and of the primary sample. Fails if the spec names a sample that is not there.
pub fn roles(file: &SpecFile, samples: &[Sample]) -> Result<(String, String)> {
    let spec = &file.spec;
    let of_checks = spec
        .checks
        .iter()
        .enumerate()
        .map(|(index, check)| (format!("checks.{index}.sample"), &check.sample));
    let named = [
        ("reference".to_owned(), &spec.reference),
        ("primary".to_owned(), &spec.primary),
    ]
    .into_iter()
    .chain(of_checks);
    let faults = named.filter_map(|(path, name)| {
        let name = name.as_ref()?;
        let fault = match samples.iter().find(|sample| sample.name == *name) {
            None => Diagnostic::new(format!("no sample is named \"{name}\"")).remedy(suggestion(
                name,
                samples.iter().map(|sample| sample.name.as_str()),
            )),
            Some(sample) if path == "primary" && !sample.labelled => {
                Diagnostic::new(format!("the primary sample \"{name}\" is unlabelled"))
                    .remedy("name a sample that has outcomes")
            }
            Some(_) => return None,
        };
        Some(fault.at(file.place(&path)))
    });
    Error::check(faults.collect())?;
    let name =
        |sample: Option<&Sample>| sample.map(|sample| sample.name.clone()).unwrap_or_default();
    Ok((
        spec.reference
            .clone()
            .unwrap_or_else(|| name(samples.first())),
        spec.primary
            .clone()
            .unwrap_or_else(|| name(samples.iter().rfind(|sample| sample.labelled))),
    ))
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
        if let Some(theirs) =
            ids_of(reference).filter(|_| sample.labelled && sample.name != reference)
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
