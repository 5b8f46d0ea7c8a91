//! Data that a program already holds.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Grid, Loaded, Request, Spot};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::read::columns::value::{Cell, trimmed};
use crate::read::file::header::Header;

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
    columns: Vec<(String, Arc<Values>)>,
}

#[derive(Debug)]
enum Values {
    Numbers(Vec<f64>),
    Booleans(Vec<bool>),
    /// All texts in a row, and the offset of each boundary.
    Texts(String, Vec<usize>),
}

impl Columns {
    /// No columns yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a column of numbers, in which NaN is a blank.
    #[must_use]
    pub fn numbers(self, name: &str, values: impl IntoIterator<Item = f64>) -> Self {
        self.with(name, Values::Numbers(values.into_iter().collect()))
    }

    /// Adds a column of true and false, such as an outcome.
    #[must_use]
    pub fn booleans(self, name: &str, values: impl IntoIterator<Item = bool>) -> Self {
        self.with(name, Values::Booleans(values.into_iter().collect()))
    }

    /// Adds a column of labels, names, ids or dates, in which the empty text is a blank.
    #[must_use]
    pub fn texts(self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let (mut joined, mut bounds) = (String::new(), vec![0]);
        for value in values {
            joined.push_str(value.as_ref());
            bounds.push(joined.len());
        }
        self.with(name, Values::Texts(joined, bounds))
    }

    fn with(mut self, name: &str, values: Values) -> Self {
        self.columns
            .push((trimmed(name).to_owned(), Arc::new(values)));
        self
    }

    /// The columns as a table that messages call `name`.
    pub(in crate::read) fn open(&self, name: &str) -> Result<Box<dyn Grid>> {
        let place = Place::file(name);
        let rows = self.columns.first().map_or(0, |(_, values)| values.len());
        if let Some((odd, values)) = self.columns.iter().find(|(_, values)| values.len() != rows) {
            let observation = format!(
                "column \"{odd}\" has {} values, and \"{}\" has {rows}",
                values.len(),
                self.columns[0].0
            );
            return Err(Diagnostic::new(observation)
                .at(place)
                .remedy("give every column one value per row")
                .into());
        }
        let names = self.columns.iter().map(|(name, _)| name.clone()).collect();
        Ok(Box::new(MemoryGrid {
            data: self.clone(),
            rows,
            header: Header {
                names,
                place,
                hint: None,
            },
        }))
    }
}

impl Values {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Booleans(booleans) => booleans.len(),
            Self::Texts(_, bounds) => bounds.len() - 1,
        }
    }

    fn cell(&self, row: usize) -> Cell<'_> {
        match self {
            Self::Numbers(numbers) => Cell::Number(numbers[row]),
            Self::Booleans(booleans) => Cell::Boolean(booleans[row]),
            Self::Texts(joined, bounds) => {
                Cell::Text(&joined.as_bytes()[bounds[row]..bounds[row + 1]])
            }
        }
    }
}

struct MemoryGrid {
    data: Columns,
    rows: usize,
    header: Header,
}

impl Grid for MemoryGrid {
    fn header(&self) -> &Header {
        &self.header
    }

    fn load(&mut self, request: &Request) -> Result<Loaded> {
        let mut loaded = Loaded {
            rows: self.rows,
            ..Loaded::new(request)
        };
        loaded.reserve(self.rows);
        loaded
            .columns
            .par_iter_mut()
            .zip(request.columns)
            .for_each(|(column, &(index, _))| match &*self.data.columns[index].1 {
                Values::Numbers(numbers) => column.extend_numbers(numbers),
                values => column.extend((0..self.rows).map(|row| values.cell(row))),
            });
        Ok(loaded)
    }

    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<Spot> {
        let place = |row| Place::part(&self.header.place.file, format!("index {row}"));
        rows.iter()
            .map(|&row| {
                (
                    place(row),
                    self.data.columns[column].1.cell(row).text().into_owned(),
                )
            })
            .collect()
    }
}
