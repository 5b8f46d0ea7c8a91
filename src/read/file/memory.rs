//! Data that a program already holds.

use std::sync::Arc;

use rayon::prelude::*;

use super::errors::file_fault;
use super::header::Header;
use super::reader::{FoundCell, LoadRequest, Loaded, TableReader};
use crate::diagnostic::{Place, Result};
use crate::read::columns::value::{RawValue, trimmed};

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
    values: Arc<HeldValues>,
}

#[derive(Debug)]
enum HeldValues {
    Numbers(Vec<f64>),
    Booleans(Vec<bool>),
    Texts {
        /// All texts, end to end.
        joined: String,
        /// The offset at which each starts, and then the length of all.
        bounds: Vec<usize>,
    },
}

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
        let mut joined = String::new();
        let mut bounds = vec![0];
        for value in values {
            joined.push_str(value.as_ref());
            bounds.push(joined.len());
        }
        self.with(name, HeldValues::Texts { joined, bounds })
    }

    fn with(mut self, name: &str, values: HeldValues) -> Self {
        self.columns.push(NamedValues {
            name: trimmed(name).to_owned(),
            values: Arc::new(values),
        });
        self
    }

    /// The columns as a table that messages call `name`.
    pub(super) fn open(&self, name: &str) -> Result<Box<dyn TableReader>> {
        let rows = self.columns.first().map_or(0, |first| first.values.len());
        if let Some(odd) = self
            .columns
            .iter()
            .find(|column| column.values.len() != rows)
        {
            let observation = format!(
                "column \"{}\" has {} values, and \"{}\" has {rows}",
                odd.name,
                odd.values.len(),
                self.columns[0].name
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

impl HeldValues {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Booleans(booleans) => booleans.len(),
            Self::Texts { bounds, .. } => bounds.len() - 1,
        }
    }

    fn cell(&self, row: usize) -> RawValue<'_> {
        match self {
            Self::Numbers(numbers) => RawValue::Number(numbers[row]),
            Self::Booleans(booleans) => RawValue::Boolean(booleans[row]),
            Self::Texts { joined, bounds } => {
                RawValue::Text(&joined.as_bytes()[bounds[row]..bounds[row + 1]])
            }
        }
    }
}

struct MemoryReader {
    columns: Vec<NamedValues>,
    rows: usize,
    header: Header,
}

impl TableReader for MemoryReader {
    fn header(&self) -> &Header {
        &self.header
    }

    fn load(&mut self, request: &LoadRequest) -> Result<Loaded> {
        let mut loaded = Loaded::new(request);
        loaded.rows = self.rows;
        loaded.reserve(self.rows);
        let columns = loaded.columns.par_iter_mut().zip(request.columns);
        columns.for_each(
            |(column, wanted)| match &*self.columns[wanted.position].values {
                HeldValues::Numbers(numbers) => column.extend_numbers(numbers),
                values => column.extend((0..self.rows).map(|row| values.cell(row))),
            },
        );
        Ok(loaded)
    }

    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<FoundCell> {
        let values = &self.columns[column].values;
        rows.iter()
            .map(|&row| FoundCell {
                place: Place::part(&self.header.place.file, format!("index {row}")),
                text: values.cell(row).text().into_owned(),
            })
            .collect()
    }
}
