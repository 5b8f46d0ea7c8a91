//! A loaded column that can still point to its cells in the file.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Error, Place, Result};
use crate::read::columns::{Column, Labels, MarkFault, NO_ROW, Numbers, gather};
use crate::read::file::input_table::Origin;
use crate::read::{ENCODING_REMEDY, limits};

pub struct Field<'a> {
    pub column: Column,
    pub trace: Trace<'a>,
}

/// The way back from a column's rows to their cells.
#[derive(Clone)]
pub struct Trace<'a> {
    origin: &'a Origin<'a>,
    index: usize,
    /// The row in the file of each row, where they differ.
    rows: Option<Arc<Vec<u32>>>,
}

impl<'a> Field<'a> {
    /// Fails if a column of numbers holds anything else.
    pub fn new(mut column: Column, origin: &'a Origin<'a>, index: usize) -> Result<Self> {
        let trace = Trace {
            origin,
            index,
            rows: None,
        };
        if let Column::Numbers(numbers) = &mut column {
            trace.check_numbers(numbers)?;
        }
        Ok(Self { column, trace })
    }

    pub fn gather(&self, rows: &Arc<Vec<u32>>) -> Self {
        let in_file = self
            .trace
            .rows
            .as_ref()
            .map_or_else(|| rows.clone(), |own| Arc::new(gather(own, rows, NO_ROW)));
        Self {
            column: self.column.gather(rows),
            trace: Trace {
                rows: Some(in_file),
                ..self.trace
            },
        }
    }

    /// The labels and the text of each code. Fails if they were not decoded rightly.
    pub fn into_labels(self) -> Result<(Labels, Vec<String>, Trace<'a>)> {
        let (labels, trace) = (self.column.into_labels(), self.trace);
        let texts = labels.texts();
        if labels.overflowed {
            let observation = format!(
                "column \"{}\" is past the limit of {} different values",
                trace.name(),
                limits::LABELS
            );
            return Err(trace
                .fault(observation)
                .remedy("name a column of a few classes or groups")
                .into());
        }
        let garbled: Vec<bool> = texts.iter().map(|text| text.contains('\u{fffd}')).collect();
        if garbled.contains(&true) {
            let rows = labels.rows_where(|code| garbled[code]).take(1);
            trace.refuse(rows, "is not text in the file's encoding", ENCODING_REMEDY)?;
        }
        Ok((labels, texts, trace))
    }
}

impl Trace<'_> {
    pub fn name(&self) -> &str {
        &self.origin.header.names[self.index]
    }

    pub fn file(&self) -> &str {
        self.origin.file()
    }

    /// A fault of the column as a whole.
    pub fn fault(&self, observation: String) -> Diagnostic {
        Diagnostic::new(observation).at(Place::file(self.file()))
    }

    /// Fails if there are any `rows`, saying of the first few that their value has the `flaw`.
    pub fn refuse(
        &self,
        mut rows: impl Iterator<Item = usize>,
        flaw: &str,
        remedy: &str,
    ) -> Result<()> {
        let shown: Vec<usize> = rows.by_ref().take(limits::FAULTS_SHOWN).collect();
        let more = if shown.len() == limits::FAULTS_SHOWN {
            rows.count()
        } else {
            0
        };
        Error::check(self.faults(&shown, more, |_| (flaw, remedy)))
    }

    fn faults<'t>(
        &self,
        rows: &[usize],
        more: usize,
        explain: impl Fn(&str) -> (&'t str, &'t str),
    ) -> Vec<Diagnostic> {
        let in_file = |&row: &usize| self.rows.as_ref().map_or(row, |rows| rows[row] as usize);
        let mut wanted: Vec<usize> = rows.iter().map(in_file).collect();
        wanted.sort_unstable();
        wanted.dedup();
        let mut spots = self.origin.look_up(self.index, &wanted);
        // A row without a partner has no cell in a joined file.
        spots.resize(wanted.len(), (Place::file(self.file()), String::new()));
        let describe = |(place, text): (Place, String)| {
            let (flaw, remedy) = explain(&text);
            let value = if text.is_empty() {
                "a blank".to_owned()
            } else {
                format!("\"{text:.80}\"")
            };
            Diagnostic::new(format!("{value} in column \"{}\" {flaw}", self.name()))
                .at(place)
                .remedy(remedy)
        };
        let mut faults: Vec<Diagnostic> = spots.into_iter().map(describe).collect();
        if let Some(last) = faults.last_mut().filter(|_| more > 0) {
            last.observation += &format!(" (and {more} more like it)");
        }
        faults
    }

    fn check_numbers(&self, numbers: &mut Numbers) -> Result<()> {
        let more = numbers.unreadable_count - numbers.unreadable.len();
        Error::check(self.faults(&numbers.unreadable, more, |text| {
            if text.trim().eq_ignore_ascii_case(self.name()) {
                (
                    "repeats the header",
                    "delete the line; in a workbook, `range` can choose one table, as in A4:C200",
                )
            } else if text.parse::<f64>().is_ok_and(f64::is_infinite) {
                (
                    "is not a finite number",
                    "write a finite number, or leave the cell empty",
                )
            } else if crate::read::file::header::is_number(text) {
                (
                    "does not have the `decimal` mark that the spec gives",
                    "correct the value, or `decimal`",
                )
            } else {
                (
                    "is not a number",
                    "write a number, or leave the cell empty to leave the row out",
                )
            }
        }))?;
        match numbers.settle(self.origin.first_grid().suggests_decimal_comma()) {
            Ok(()) => Ok(()),
            Err(MarkFault::Ambiguous { row }) => self.refuse(
                [row].into_iter(),
                "can be read two ways, as its mark may be decimal or may group thousands",
                "say which mark is decimal: add `decimal: \",\"` or `decimal: \".\"` to the source",
            ),
            Err(MarkFault::Mixed {
                point_row,
                comma_row,
            }) => self.refuse(
                [point_row, comma_row].into_iter(),
                "has another decimal mark than other values there",
                "write all values with a decimal point, or all with a decimal comma",
            ),
        }
    }
}
