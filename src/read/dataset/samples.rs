//! From sources to samples: splitting, naming and ordering tables.

use std::collections::BTreeMap;

use super::meaning::sample_order::{self, Placed};
use super::merge::merge;
use crate::dataset::{Categories, Table};
use crate::diagnostic::{Diagnostic, Result};
use crate::spec::{SpecFile, limits};

pub struct SplitTable {
    /// One for each sample, in order.
    pub tables: Vec<Table>,
    pub rows_without_sample: u64,
}

pub fn split(mut table: Table, samples: Option<Categories>, unsplit_name: &str) -> SplitTable {
    let Some(samples) = samples else {
        table.sample = unsplit_name.to_owned();
        return SplitTable {
            tables: vec![table],
            rows_without_sample: 0,
        };
    };
    let mut rows_by_sample = vec![Vec::new(); samples.names.len()];
    for (row, &code) in samples.codes.iter().enumerate() {
        rows_by_sample[usize::from(code)].push(row as u32);
    }
    let names: Vec<&str> = samples.names.iter().map(String::as_str).collect();
    let rows_of: BTreeMap<&str, Vec<u32>> = names.iter().copied().zip(rows_by_sample).collect();
    let part = |Placed { name, unordered }| Table {
        sample: name.to_owned(),
        unordered,
        ..table.take(&rows_of[name])
    };
    let tables: Vec<Table> = sample_order::arrange(&names)
        .into_iter()
        .map(part)
        .collect();
    let rows_without_sample = table.row_count() - tables.iter().map(Table::row_count).sum::<u64>();
    SplitTable {
        tables,
        rows_without_sample,
    }
}

/// All sources' tables, with those of one sample side by side and, where ids allow it, merged.
pub fn combine(file: &SpecFile, mut by_source: Vec<Vec<Table>>) -> Result<Vec<Table>> {
    tell_names_apart(file, &mut by_source)?;
    let mut samples: Vec<Vec<Table>> = Vec::new();
    for table in by_source.into_iter().flatten() {
        let Some(tables) = samples
            .iter_mut()
            .find(|tables| tables[0].sample == table.sample)
        else {
            samples.push(vec![table]);
            continue;
        };
        let unmerged = merge(&mut tables[0], table).map_err(|fault| fault.at(file.place("id")))?;
        tables.extend(unmerged);
    }
    if samples.len() > limits::SAMPLES {
        let observation = format!(
            "the sources make {} samples, past the limit of {}",
            samples.len(),
            limits::SAMPLES
        );
        let fault = Diagnostic::new(observation)
            .at(file.place("sources"))
            .remedy("use `segments` or `period` for many groups");
        return Err(fault.into());
    }
    Ok(samples.into_iter().flatten().collect())
}

/// Puts its source's name before the samples of a split source that clashes. Fails if any still clash.
fn tell_names_apart(file: &SpecFile, by_source: &mut [Vec<Table>]) -> Result<(), Diagnostic> {
    for index in clashing_sources(by_source) {
        let source = &file.spec.sources[index];
        if source.split_by.is_some() {
            for table in &mut by_source[index] {
                table.sample = format!("{} {}", source.sample_name(), table.sample);
            }
        }
    }
    match clashing_sources(by_source).last() {
        None => Ok(()),
        Some(index) => Err(Diagnostic::new(
            "two sources make a sample of the same name for the same model",
        )
        .at(file.place(&format!("sources.{index}")))
        .remedy("give each source its own `name`")),
    }
}

/// The sources that share a sample's name and a model with another source.
fn clashing_sources(by_source: &[Vec<Table>]) -> Vec<usize> {
    let sources = 0..by_source.len();
    let clashes = |&index: &usize| {
        sources
            .clone()
            .any(|other| other != index && sources_clash(&by_source[index], &by_source[other]))
    };
    sources.clone().filter(clashes).collect()
}

fn sources_clash(tables: &[Table], others: &[Table]) -> bool {
    tables
        .iter()
        .any(|table| others.iter().any(|other| tables_clash(table, other)))
}

fn tables_clash(table: &Table, other: &Table) -> bool {
    let other_has = |name: &str| {
        other
            .models
            .iter()
            .any(|scores| scores.model.name() == name)
    };
    table.sample == other.sample
        && table
            .models
            .iter()
            .any(|scores| other_has(scores.model.name()))
}
