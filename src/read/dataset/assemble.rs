//! Reads every source, and makes one dataset of them.

use std::collections::BTreeMap;

use super::faults::Faults;
use super::meaning::groups::common_timeline;
use super::source::{self, SourceData};
use super::{bands, checks, many_classes, samples};
use crate::dataset::{Dataset, Input};
use crate::diagnostic::Result;
use crate::read::file::{Locations, changed, with_one_budget};
use crate::spec::SpecFile;

/// Reads every source. `progress` is told each further number of input bytes that were consumed.
pub fn read(
    file: &SpecFile,
    locations: &Locations,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Dataset> {
    let locations = &with_one_budget(locations);
    let indices = 0..file.spec.sources.len();
    let sources =
        Faults::collect(indices.map(|index| source::read(file, index, locations, progress)))?;
    checks::can_be_ranked(file, &sources)?;
    let inputs = distinct_inputs(&sources)?;
    let (readings, tables) = sources
        .into_iter()
        .map(|source| (source.reading, source.tables))
        .unzip();
    let mut tables = samples::combine(file, tables)?;
    bands::align(&mut tables);
    if file.spec.classes().is_some() {
        tables = tables
            .into_iter()
            .flat_map(many_classes::each_against_the_rest)
            .collect();
    }
    Ok(Dataset {
        timeline: common_timeline(&tables),
        tables,
        inputs,
        readings,
    })
}

/// Each file once. Fails if two sources found different bytes in the same file.
fn distinct_inputs(sources: &[SourceData]) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    let mut hashes = BTreeMap::new();
    for input in sources.iter().flat_map(|source| &source.inputs) {
        match hashes.insert(&input.path, &input.sha256) {
            None => inputs.push(input.clone()),
            Some(known) if *known == input.sha256 => {}
            Some(_) => return Err(changed(&input.path).into()),
        }
    }
    Ok(inputs)
}
