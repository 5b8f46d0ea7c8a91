//! From sources to samples: splitting, naming and merging tables.

use std::cmp::Ordering;

use super::groups::natural;
use crate::dataset::stage::{STAGES, stage};
use crate::dataset::{Categories, Table};
use crate::diagnostic::{Diagnostic, Result};
use crate::read::columns::key_index::{KeyIndex, first_repeat, matched};
use crate::read::columns::{BLANK_KEY, NO_ROW};
use crate::spec::{SpecFile, limits};

/// The order of the samples that one column makes: by stage, then naturally.
pub fn order(a: &str, b: &str) -> Ordering {
    let place = |name| stage(name).unwrap_or(STAGES.len());
    place(a).cmp(&place(b)).then_with(|| natural(a, b))
}

/// One table for each sample, and the number of rows that belong to none.
pub fn split(table: Table, samples: Option<Categories>, unsplit_name: &str) -> (Vec<Table>, u64) {
    let Some(samples) = samples else {
        return (
            vec![Table {
                sample: unsplit_name.to_owned(),
                ..table
            }],
            0,
        );
    };
    let mut rows = vec![Vec::new(); samples.names.len()];
    samples
        .codes
        .iter()
        .zip(0u32..)
        .for_each(|(&code, row)| rows[usize::from(code)].push(row));
    let mut tables: Vec<Table> = samples
        .names
        .into_iter()
        .zip(rows)
        .map(|(sample, rows)| Table {
            sample,
            ..table.take(&rows)
        })
        .collect();
    let blank = tables.pop_if(|table| table.sample.is_empty());
    (tables, blank.map_or(0, |table| table.row_count()))
}

/// All sources' tables, with those of one sample side by side and, where ids allow it, merged.
pub fn combine(file: &SpecFile, mut by_source: Vec<Vec<Table>>) -> Result<Vec<Table>> {
    for index in clashing(&by_source) {
        let source = &file.spec.sources[index];
        for table in by_source[index]
            .iter_mut()
            .filter(|_| source.split_by.is_some())
        {
            table.sample = format!("{} {}", source.sample_name(), table.sample);
        }
    }
    if let Some(index) = clashing(&by_source).last() {
        return Err(Diagnostic::new(
            "two sources make a sample of the same name for the same model",
        )
        .at(file.place(&format!("sources.{index}")))
        .remedy("give each source its own `name`")
        .into());
    }
    let mut samples: Vec<Vec<Table>> = Vec::new();
    for table in by_source.into_iter().flatten() {
        match samples
            .iter_mut()
            .find(|tables| tables[0].sample == table.sample)
        {
            Some(tables) => {
                let unmerged =
                    merge(&mut tables[0], table).map_err(|fault| fault.at(file.place("id")))?;
                tables.extend(unmerged);
            }
            None => samples.push(vec![table]),
        }
    }
    if samples.len() > limits::SAMPLES {
        let observation = format!(
            "the sources make {} samples, past the limit of {}",
            samples.len(),
            limits::SAMPLES
        );
        return Err(Diagnostic::new(observation)
            .at(file.place("sources"))
            .remedy("use `segments` or `period` for many groups")
            .into());
    }
    Ok(samples.into_iter().flatten().collect())
}

/// The sources that share a sample's name and a model with another source.
fn clashing(by_source: &[Vec<Table>]) -> Vec<usize> {
    let clash = |a: &Table, b: &Table| {
        a.sample == b.sample
            && a.models
                .iter()
                .any(|x| b.models.iter().any(|y| x.model.name() == y.model.name()))
    };
    let clashes = |index: &usize| {
        let others = by_source
            .iter()
            .enumerate()
            .filter(|(other, _)| other != index)
            .flat_map(|(_, tables)| tables);
        others
            .into_iter()
            .any(|other| by_source[*index].iter().any(|table| clash(table, other)))
    };
    (0..by_source.len()).filter(clashes).collect()
}

/// Adds the models of `other` to `table`, row by id. Gives `other` back if their rows cannot be paired.
fn merge(table: &mut Table, other: Table) -> Result<Option<Table>, Diagnostic> {
    let Some(mut partners) = pair(table, &other) else {
        return Ok(Some(other));
    };
    let matched = matched(&partners, other.status.len());
    let only_other: Vec<u32> = (0..matched.len() as u32)
        .filter(|&row| !matched[row as usize])
        .collect();
    if only_other.len() == matched.len()
        || !only_other.is_empty() && !table.group_names().eq(other.group_names())
    {
        return Ok(Some(other));
    }
    let pairs = table
        .status
        .iter()
        .zip(&partners)
        .filter(|(_, row)| **row != NO_ROW);
    let differing = pairs
        .filter(|(status, row)| **status != other.status[**row as usize])
        .count();
    if differing > 0 {
        let observation = format!(
            "the files of sample \"{}\" disagree on the outcome of {differing} ids",
            table.sample
        );
        let remedy = "export the same outcomes to each; if they hold other rows, give each source its own `name`";
        return Err(Diagnostic::new(observation).remedy(remedy));
    }
    if !only_other.is_empty() {
        let padded: Vec<u32> = (0..partners.len() as u32)
            .chain(only_other.iter().map(|_| NO_ROW))
            .collect();
        table
            .models
            .iter_mut()
            .for_each(|scores| *scores = scores.take(&padded));
        table.append_unscored(other.take(&only_other));
        partners.extend(only_other);
    }
    table
        .models
        .extend(other.models.iter().map(|scores| scores.take(&partners)));
    Ok(None)
}

/// Each row's partner in `other`, if every row of both has an id of its own.
fn pair(table: &Table, other: &Table) -> Option<Vec<u32>> {
    let (own, others) = (table.id.as_ref()?, other.id.as_ref()?);
    let alike =
        table.labelled == other.labelled && table.weight.is_some() == other.weight.is_some();
    let single = table.repeats.is_none() && other.repeats.is_none();
    let identified =
        !own.contains(&BLANK_KEY) && !others.contains(&BLANK_KEY) && first_repeat(own).is_none();
    (alike && single && identified).then(|| Some(KeyIndex::new(others).ok()?.rows_of(own)))?
}
