//! A loaded column that can still point to its cells in the file.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::needs::Purpose;
use crate::diagnostic::{Diagnostic, Error, Place, Result};
use crate::read::columns::notation::is_number;
use crate::read::columns::{
    Column, ColumnKind, Labels, MarkFault, NO_ROW, Numbers, gather, vector,
};
use crate::read::file::{ColumnRequest, ENCODING_REMEDY, FoundCell, InputTable};
use crate::read::limits;

/// Characters of a value that a message quotes: about a line's worth.
const LONGEST_QUOTE: usize = 80;

/// A source's columns, by what each is for.
pub type SourceColumns<'a> = BTreeMap<Purpose, TracedColumn<'a>>;

pub struct TracedColumn<'a> {
    pub column: Column,
    pub trace: Trace<'a>,
}

pub struct TracedLabels<'a> {
    pub labels: Labels,
    /// The text of each code.
    pub texts: Vec<String>,
    pub trace: Trace<'a>,
}

/// The way back from a column's rows to their cells.
#[derive(Clone)]
pub struct Trace<'a> {
    table: &'a InputTable<'a>,
    /// In the table's header.
    position: usize,
    /// The row in the file of each row, where they differ.
    file_rows: Option<Arc<Vec<u32>>>,
}

/// What is wrong with a value, and what to do about it.
#[derive(Clone, Copy)]
struct Complaint<'a> {
    flaw: &'a str,
    remedy: &'a str,
}

impl<'a> TracedColumn<'a> {
    /// Fails if a column of numbers holds anything else.
    pub fn new(mut column: Column, table: &'a InputTable<'a>, position: usize) -> Result<Self> {
        let trace = Trace {
            table,
            position,
            file_rows: None,
        };
        if let Column::Numbers(numbers) = &mut column {
            trace.refuse_unreadable(numbers)?;
            trace.refuse(numbers.stray_truth(), "is true or false among numbers", "write a number, or leave the cell empty; in a formula, give IF a value for both cases")?;
            trace.settle_decimal_mark(numbers)?;
            trace.refuse_mixed_scales(numbers)?;
        }
        Ok(Self { column, trace })
    }

    /// A column that was loaded as numbers is read again as labels if it holds any text.
    pub fn of_numbers_or_labels(
        mut column: Column,
        table: &'a InputTable<'a>,
        position: usize,
    ) -> Result<Self> {
        if matches!(&column, Column::Numbers(numbers) if numbers.unreadable_count > 0) {
            column = table.reload(ColumnRequest {
                position,
                kind: ColumnKind::Labels,
            })?;
        }
        Self::new(column, table, position)
    }

    pub fn gather(&self, rows: &Arc<Vec<u32>>) -> Self {
        let file_rows = match &self.trace.file_rows {
            Some(file_rows) => Arc::new(gather(file_rows, rows, NO_ROW)),
            None => Arc::clone(rows),
        };
        Self {
            column: self.column.gather(rows),
            trace: Trace {
                file_rows: Some(file_rows),
                ..self.trace
            },
        }
    }

    /// Fails if there are too many labels, or if they were not decoded rightly.
    pub fn into_labels(self) -> Result<TracedLabels<'a>> {
        let labels = self.column.into_labels();
        let trace = self.trace;
        if labels.overflowed {
            let observation = format!(
                "column \"{}\" is past the limit of {} different values",
                trace.name(),
                limits::LABELS
            );
            return Err(trace.fault(observation, "name a column of a few classes or groups"));
        }
        let texts = labels.texts();
        let garbled: Vec<bool> = texts
            .iter()
            .map(|text| text.contains(char::REPLACEMENT_CHARACTER))
            .collect();
        if garbled.contains(&true) {
            let first = labels.rows_where(|code| garbled[code]).take(1);
            return Err(trace.fault_in_rows(
                first,
                "is not text in the file's encoding",
                ENCODING_REMEDY,
            ));
        }
        Ok(TracedLabels {
            labels,
            texts,
            trace,
        })
    }
}

impl Trace<'_> {
    pub fn name(&self) -> &str {
        &self.table.header.names[self.position]
    }

    pub fn file(&self) -> &str {
        self.table.file()
    }

    /// The column's rows read once more from the file, as another kind.
    pub fn reload(&self, kind: ColumnKind) -> Result<Column> {
        let column = self.table.reload(ColumnRequest {
            position: self.position,
            kind,
        })?;
        Ok(match &self.file_rows {
            Some(file_rows) => column.gather(file_rows),
            None => column,
        })
    }

    /// The text of a row's cell, cut to the length of a quote.
    pub fn quote(&self, row: usize) -> String {
        format!("\"{:.LONGEST_QUOTE$}\"", self.cells(&[row])[0].text)
    }

    /// A fault of the column as a whole.
    pub fn fault(&self, observation: String, remedy: &str) -> Error {
        Diagnostic::new(observation)
            .at(Place::file(self.file()))
            .remedy(remedy)
            .into()
    }

    /// Fails if there are any `rows`, saying of the first few that their value has the `flaw`.
    pub fn refuse(
        &self,
        rows: impl IntoIterator<Item = usize>,
        flaw: &str,
        remedy: &str,
    ) -> Result<()> {
        Error::check(self.fault_in_rows(rows, flaw, remedy).diagnostics)
    }

    /// The error of [`Self::refuse`], for a caller that knows there are such rows.
    pub fn fault_in_rows(
        &self,
        rows: impl IntoIterator<Item = usize>,
        flaw: &str,
        remedy: &str,
    ) -> Error {
        let mut rows = rows.into_iter().fuse();
        let shown: Vec<usize> = rows.by_ref().take(limits::FAULTS_SHOWN).collect();
        let diagnostics = self.describe(&shown, rows.count(), |_| Complaint { flaw, remedy });
        Error { diagnostics }
    }

    /// One fault for the cell of each row. The last says that there are `more`.
    fn describe<'c>(
        &self,
        rows: &[usize],
        more: usize,
        complain: impl Fn(&str) -> Complaint<'c>,
    ) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        for FoundCell { place, text } in self.cells(rows) {
            let Complaint { flaw, remedy } = complain(&text);
            let value = if text.is_empty() {
                "a blank".to_owned()
            } else {
                format!("\"{text:.LONGEST_QUOTE$}\"")
            };
            let observation = format!("{value} in column \"{}\" {flaw}", self.name());
            faults.push(Diagnostic::new(observation).at(place).remedy(remedy));
        }
        if more > 0
            && let Some(last) = faults.last_mut()
        {
            last.observation += &format!(" (and {more} more like it)");
        }
        faults
    }

    /// Each cell once, in the order of the file.
    fn cells(&self, rows: &[usize]) -> Vec<FoundCell> {
        let mut file_rows = match &self.file_rows {
            Some(file_rows) => rows.iter().map(|&row| file_rows[row] as usize).collect(),
            None => rows.to_vec(),
        };
        file_rows.sort_unstable();
        file_rows.dedup();
        let mut cells = self.table.look_up(self.position, &file_rows);
        // A row without a partner has no cell in a joined file.
        cells.resize(file_rows.len(), FoundCell::missing(self.file()));
        cells
    }

    fn refuse_unreadable(&self, numbers: &Numbers) -> Result<()> {
        let more = numbers.unreadable_count - numbers.unreadable.len();
        if numbers.element.is_some() {
            return Error::check(self.describe(&numbers.unreadable, more, |_| Complaint {
                flaw: "is not a list with a number at that `element`",
                remedy: "`element: 2` takes the 0.27 of [0.73,0.27]; remove it for a column of plain numbers",
            }));
        }
        Error::check(self.describe(&numbers.unreadable, more, |text| self.why_unreadable(text)))
    }

    fn why_unreadable(&self, text: &str) -> Complaint<'static> {
        if text.trim().eq_ignore_ascii_case(self.name()) {
            Complaint {
                flaw: "repeats the header",
                remedy: "delete the line; in a workbook, `range` can choose one table, as in A4:C200",
            }
        } else if text.parse::<f64>().is_ok_and(f64::is_infinite) {
            Complaint {
                flaw: "is not a finite number",
                remedy: "write a finite number, or leave the cell empty",
            }
        } else if vector::elements(text).is_some_and(|mut all| all.all(is_number)) {
            Complaint {
                flaw: "is a list of numbers",
                remedy: "for a score, add `element` to the model: 2 takes the 0.27 of [0.73,0.27]",
            }
        } else if is_number(text) {
            Complaint {
                flaw: "does not have the `decimal` mark that the spec gives",
                remedy: "correct the value, or `decimal`",
            }
        } else {
            Complaint {
                flaw: "is not a number",
                remedy: "write a number, or leave the cell empty to leave the row out",
            }
        }
    }

    fn refuse_mixed_scales(&self, numbers: &Numbers) -> Result<()> {
        let rows = numbers
            .mixed_scales()
            .map(|mixed| [mixed.percent_row, mixed.plain_row]);
        self.refuse(
            rows.into_iter().flatten(),
            "is on another scale than other values there, as only some have a % sign",
            "write all values with %, or none",
        )
    }

    fn settle_decimal_mark(&self, numbers: &mut Numbers) -> Result<()> {
        let doubt_point = self.table.first_reader().suggests_decimal_comma();
        numbers.settle(doubt_point).map_err(|fault| match fault {
            MarkFault::Ambiguous { row } => self.fault_in_rows(
                [row],
                "can be read two ways, as its mark may be decimal or may group thousands",
                "say which mark is decimal: add `decimal: \",\"` or `decimal: \".\"` to the source",
            ),
            MarkFault::Mixed {
                point_row,
                comma_row,
            } => self.fault_in_rows(
                [point_row, comma_row],
                "has another decimal mark than other values there",
                "write all values with a decimal point, or all with a decimal comma",
            ),
        })
    }
}
