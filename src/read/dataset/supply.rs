//! Which of a source's files supplies each column that it needs.

use std::ops::Range;

use super::needs::{Need, Purpose};
use crate::diagnostic::{Diagnostic, Error, Result, did_you_mean, nearest, quoted_list};
use crate::read::columns::notation::is_number;
use crate::read::file::{ColumnRequest, Header};
use crate::spec::{Join, SpecFile, Unmatched};

/// The needed columns that one file has.
#[derive(Clone, Default)]
pub struct FileSupply {
    pub columns: Vec<SuppliedColumn>,
}

#[derive(Clone, Copy)]
pub struct SuppliedColumn {
    pub purpose: Purpose,
    pub request: ColumnRequest,
}

impl FileSupply {
    pub fn purposes(&self) -> impl Iterator<Item = Purpose> {
        self.columns.iter().map(|column| column.purpose)
    }

    pub fn has(&self, wanted: Purpose) -> bool {
        self.purposes().any(|purpose| purpose == wanted)
    }

    /// Whether being in this file, which `join` brings in, can say that a row is positive.
    pub fn is_responder_list(&self, join: &Join) -> bool {
        join.unmatched == Some(Unmatched::Negative)
            && self
                .purposes()
                .all(|purpose| matches!(purpose, Purpose::JoinedKey(_) | Purpose::Amount))
    }
}

/// What each file supplies. `headers` has that of the source's own file, and then one for each of `joins`.
pub fn assign(
    file: &SpecFile,
    joins: &[Join],
    needs: &[Need],
    headers: &[&Header],
) -> Result<Vec<FileSupply>> {
    let mut supplies = vec![FileSupply::default(); headers.len()];
    let mut missing = Vec::new();
    let mut faults = Vec::new();
    for need in needs {
        let mut searched = searched_files(need, headers.len());
        let Some(supplier) = searched.find(|&index| !headers[index].find(need.name).is_empty())
        else {
            if !need.optional {
                missing.push(need);
            }
            continue;
        };
        match headers[supplier].find(need.name)[..] {
            [position] => supplies[supplier].columns.push(SuppliedColumn {
                purpose: need.purpose,
                request: ColumnRequest {
                    position,
                    kind: need.kind,
                },
            }),
            ref positions => faults.push(repeated(need, headers[supplier], positions)),
        }
    }
    let lists_responders = joins
        .iter()
        .zip(&supplies[1..])
        .any(|(join, supply)| supply.is_responder_list(join));
    for need in missing {
        // A list of responders stands in for the outcome. But a near miss in a joined file is a slip in the name.
        if need.purpose == Purpose::Outcome
            && lists_responders
            && !has_near_miss(need, &headers[1..])
        {
            continue;
        }
        let searched = &headers[searched_files(need, headers.len())];
        let mut fault = absent(need, searched).at(file.place(&need.key));
        if need.purpose == Purpose::Outcome
            && file.spec.sources.len() > 1
            && !has_near_miss(need, searched)
        {
            fault.remedy = fault.remedy.map(|remedy| {
                format!("{remedy}; if it has no outcomes, add `unlabelled: true` to its source")
            });
        }
        faults.push(fault);
    }
    Error::check(faults)?;
    Ok(supplies)
}

/// A key belongs to one file. Any other column comes from the first file that has it.
fn searched_files(need: &Need, files: usize) -> Range<usize> {
    let only = |file: usize| file..file + 1;
    match need.purpose {
        Purpose::Key(_) => only(0),
        Purpose::JoinedKey(join) => only(join + 1),
        _ => 0..files,
    }
}

fn has_near_miss(need: &Need, headers: &[&Header]) -> bool {
    let names = headers.iter().flat_map(|header| &header.names);
    nearest(need.name, names.map(String::as_str)).is_some()
}

fn repeated(need: &Need, header: &Header, positions: &[usize]) -> Diagnostic {
    let numbers: Vec<String> = positions
        .iter()
        .map(|position| (position + 1).to_string())
        .collect();
    let observation = format!(
        "\"{}\" is the name of columns {}",
        need.name,
        numbers.join(" and ")
    );
    Diagnostic::new(observation)
        .at(header.place.clone())
        .remedy("give them different headers; in a workbook, `range` can leave one out")
}

fn absent(need: &Need, headers: &[&Header]) -> Diagnostic {
    let files: Vec<&str> = headers
        .iter()
        .map(|header| header.place.file.as_str())
        .collect();
    let observation = format!(
        "there is no column \"{}\" in {}",
        need.name,
        files.join(" or ")
    );
    Diagnostic::new(observation).remedy(remedy_for_absent(need.name, headers))
}

fn remedy_for_absent(wanted: &str, headers: &[&Header]) -> String {
    let names: Vec<&str> = headers
        .iter()
        .flat_map(|header| &header.names)
        .map(String::as_str)
        .filter(|name| !name.is_empty())
        .collect();
    if let Some(hint) = headers.iter().find_map(|header| header.hint.as_ref()) {
        return format!("{hint}; its columns read as {}", quoted_list(names));
    }
    let width = headers[0].names.len();
    if headers[0].names == Header::numbered(width) {
        return format!("without a header, columns go by number, from 1 to {width}");
    }
    if let Some(question) = did_you_mean(wanted, names.iter().copied()) {
        return question;
    }
    let numbers = names.iter().filter(|name| is_number(name)).count();
    let words = names.len() - numbers;
    if numbers >= words {
        return "if the file has no header, add `header: false` to the source, and name columns by number".to_owned();
    }
    format!("choose from {}", quoted_list(names))
}
