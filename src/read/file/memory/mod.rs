//! Data that a program already holds.
//!
//! `held` keeps a column's values and hands them to a `Sink`, as the Parquet reader does. `arrow` does so for the
//! columns of Python's frames. A column that is read is listed among the inputs, with its `fingerprint`.

#[cfg(feature = "python")]
mod arrow;
mod fingerprint;
mod held;

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::errors::file_fault;
use super::header::Header;
use super::reader::{FoundCell, LoadRequest, Loaded, TableReader};
use super::sink::RowPicker;
use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::read::columns::value::{RawValue, trimmed};
use crate::read::columns::{Column, ColumnKind};
use held::TimesAs;
pub use held::{Cells, HeldValues};

/// Named columns in memory, which stand in for a data file.
///
/// They are read by the same rules as a file: the spec names them, NaN and texts such as `NA` are blanks, and
/// labels match in any case. Cloning does not copy the data.
///
/// ```
/// let columns = liftreport::Columns::new()
///     .numbers("score", vec![0.9, 0.4, 0.2])
///     .booleans("churn", [true, false, false])
///     .texts("region", ["north", "south", "north"]);
/// ```
#[derive(Debug, Clone, Default)]
pub struct Columns {
    columns: Vec<NamedValues>,
}

#[derive(Debug, Clone)]
struct NamedValues {
    name: String,
    rows: usize,
    values: Arc<LazyLock<Fetched, Box<dyn FnOnce() -> Fetched + Send>>>,
}

/// A column's values, or why they cannot be had.
pub type Fetched = Result<HeldValues, String>;

impl Columns {
    /// No columns yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a column of numbers, in which NaN is a blank.
    #[must_use]
    pub fn numbers(self, name: &str, values: impl IntoIterator<Item = f64>) -> Self {
        self.with(name, HeldValues::Numbers(values.into_iter().collect()))
    }

    /// Adds a column of true and false, such as an outcome.
    #[must_use]
    pub fn booleans(self, name: &str, values: impl IntoIterator<Item = bool>) -> Self {
        self.with(name, HeldValues::Booleans(values.into_iter().collect()))
    }

    /// Adds a column of labels, names, ids or dates, in which the empty text is a blank.
    #[must_use]
    pub fn texts(self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut cells = Cells::default();
        for value in values {
            cells.push(RawValue::Text(value.as_ref().as_bytes()));
        }
        self.with(name, HeldValues::Cells(cells))
    }

    fn with(self, name: &str, values: HeldValues) -> Self {
        self.deferred(name, values.len(), || Ok(values))
    }

    /// Adds a column that is fetched only if it is read, since a frame may have hundreds that are not.
    pub(crate) fn deferred(
        mut self,
        name: &str,
        rows: usize,
        fetch: impl FnOnce() -> Fetched + Send + 'static,
    ) -> Self {
        self.columns.push(NamedValues {
            name: trimmed(name).to_owned(),
            rows,
            values: Arc::new(LazyLock::new(Box::new(fetch))),
        });
        self
    }

    /// The columns as a table that the report calls `name`.
    pub(super) fn open(&self, name: &str) -> Result<Box<dyn TableReader>> {
        let rows = self.columns.first().map_or(0, |first| first.rows);
        if let Some(odd) = self.columns.iter().find(|column| column.rows != rows) {
            let observation = format!(
                "column \"{}\" has {} values, and \"{}\" has {rows}",
                odd.name, odd.rows, self.columns[0].name
            );
            return Err(
                file_fault(name, &observation, "give every column one value per row").into(),
            );
        }
        let names = self
            .columns
            .iter()
            .map(|column| column.name.clone())
            .collect();
        Ok(Box::new(MemoryReader {
            columns: self.columns.clone(),
            rows,
            header: Header::new(names, Place::file(name)),
        }))
    }
}

impl Input {
    /// Whether this is one of the columns in memory that stood in for `path`.
    pub fn is_column_of(&self, path: &str) -> bool {
        self.path.starts_with(&input_name(path, ""))
    }
}

/// The brackets tell it from a file's name.
fn input_name(table: &str, column: &str) -> String {
    format!("<{table}>.{column}")
}

struct MemoryReader {
    columns: Vec<NamedValues>,
    rows: usize,
    header: Header,
}

impl MemoryReader {
    fn values(&self, position: usize) -> Result<&HeldValues, Diagnostic> {
        let column = &self.columns[position];
        let cause = match &**column.values {
            Ok(values) if values.len() == self.rows => return Ok(values),
            Ok(_) => "its length has changed",
            Err(cause) => cause,
        };
        Err(file_fault(
            &self.header.place.file,
            &format!("cannot read column \"{}\": {cause}", column.name),
            "give it as one plain number or text per row",
        ))
    }

    fn input(&self, position: usize, values: &HeldValues) -> Input {
        let name = input_name(&self.header.place.file, &self.columns[position].name);
        fingerprint::of(values).finish(&name)
    }
}

impl TableReader for MemoryReader {
    fn header(&self) -> &Header {
        &self.header
    }

    fn load(&mut self, request: &LoadRequest) -> Result<Loaded> {
        let positions = request.positions();
        let held = positions.iter().map(|&position| self.values(position));
        let held: Vec<&HeldValues> = held.collect::<Result<_, _>>()?;
        let mut loaded = Loaded::new(request);
        loaded.rows = self.rows;
        loaded.reserve(self.rows);
        let fill = || {
            let columns = (&mut loaded.columns, request.columns, &held).into_par_iter();
            columns.for_each(|(column, wanted, values)| {
                let times = match wanted.kind {
                    ColumnKind::Dates => TimesAs::Days,
                    _ => TimesAs::Texts,
                };
                values.send(0..self.rows, times, column);
                if let Column::Labels(labels) | Column::Dates(labels) = column {
                    labels.declared_order = values.declared_order();
                }
            });
        };
        let list = || {
            let columns = (&positions, &held).into_par_iter();
            let inputs = columns.map(|(&position, values)| self.input(position, values));
            inputs.collect()
        };
        ((), loaded.inputs) = rayon::join(fill, list);
        Ok(loaded)
    }

    fn may_lack_header(&self) -> bool {
        false
    }

    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<FoundCell> {
        let found = |&row: &usize| {
            let mut picker = RowPicker::new(0);
            if let Ok(values) = self.values(column) {
                values.send(row..row + 1, TimesAs::Texts, &mut picker);
            }
            FoundCell {
                place: Place::part(&self.header.place.file, format!("index {row}")),
                text: picker.text.unwrap_or_default(),
            }
        };
        rows.iter().map(found).collect()
    }
}
