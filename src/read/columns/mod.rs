//! Columns as they are filled, cell by cell. A fault is only noted here, by its row; it is put into words later.

pub mod key_index;
mod keys;
mod labels;
pub mod notation;
mod numbers;
pub mod value;

pub use keys::{BLANK_KEY, key};
pub use labels::Labels;
pub use numbers::{MarkFault, Numbers};

use super::columns::value::Cell;
use super::dataset::timeline as period;
use crate::spec::Decimal;

/// In a list of rows to gather, a row that is not there.
pub const NO_ROW: u32 = u32::MAX;

/// What a column is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Numbers,
    Labels,
    /// Labels without any time of day.
    Dates,
    Keys,
}

#[derive(Debug, Clone)]
pub enum Column {
    Numbers(Numbers),
    Labels(Labels),
    Dates(Labels),
    Keys(Vec<u64>),
}

impl Column {
    pub fn new(kind: Kind, decimal: Option<Decimal>) -> Self {
        match kind {
            Kind::Numbers => Self::Numbers(Numbers::new(decimal)),
            Kind::Labels => Self::Labels(Labels::default()),
            Kind::Dates => Self::Dates(Labels::default()),
            Kind::Keys => Self::Keys(Vec::new()),
        }
    }

    /// Takes many cells at once, so that the kind is looked at once and not for each row.
    pub fn extend<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) {
        match self {
            Self::Numbers(numbers) => numbers.extend(cells),
            Self::Labels(labels) => labels.extend(cells),
            Self::Dates(labels) => labels.extend(cells.map(|cell| match cell {
                Cell::Text(text) => Cell::Text(period::without_time(text)),
                _ => cell,
            })),
            Self::Keys(keys) => keys.extend(cells.map(key)),
        }
    }

    pub fn extend_numbers(&mut self, values: &[f64]) {
        match self {
            Self::Numbers(numbers) => numbers.extend_numbers(values),
            _ => self.extend(values.iter().map(|&value| Cell::Number(value))),
        }
    }

    /// Adds the rows of a column of the same kind.
    pub fn append(&mut self, other: &Self) {
        match (self, other) {
            (Self::Numbers(numbers), Self::Numbers(other)) => numbers.append(other),
            (Self::Labels(labels), Self::Labels(other))
            | (Self::Dates(labels), Self::Dates(other)) => {
                labels.append(other);
            }
            (Self::Keys(keys), Self::Keys(other)) => keys.extend_from_slice(other),
            _ => unreachable!("the pieces of a column are made from one request"),
        }
    }

    /// Empties the column, and keeps its memory for the next piece.
    pub fn clear(&mut self) {
        match self {
            Self::Numbers(numbers) => numbers.clear(),
            Self::Labels(labels) | Self::Dates(labels) => labels.clear(),
            Self::Keys(keys) => keys.clear(),
        }
    }

    /// Makes room for an estimated number of rows. A wild estimate is harmless.
    pub fn reserve(&mut self, rows: usize) {
        let _ = match self {
            Self::Numbers(numbers) => numbers.values.try_reserve_exact(rows),
            Self::Labels(labels) | Self::Dates(labels) => labels.codes.try_reserve_exact(rows),
            Self::Keys(keys) => keys.try_reserve_exact(rows),
        };
    }

    /// The given rows, with a blank for each [`NO_ROW`].
    pub fn gather(&self, rows: &[u32]) -> Self {
        match self {
            Self::Numbers(numbers) => {
                Self::Numbers(Numbers::from(gather(&numbers.values, rows, f64::NAN)))
            }
            Self::Labels(labels) => Self::Labels(labels.gather(rows)),
            Self::Dates(labels) => Self::Dates(labels.gather(rows)),
            Self::Keys(keys) => Self::Keys(gather(keys, rows, BLANK_KEY)),
        }
    }

    pub fn into_numbers(self) -> Vec<f64> {
        let Self::Numbers(numbers) = self else {
            unreachable!("the column was requested as numbers")
        };
        numbers.values
    }

    pub fn into_labels(self) -> Labels {
        let (Self::Labels(labels) | Self::Dates(labels)) = self else {
            unreachable!("the column was requested as labels")
        };
        labels
    }

    pub fn into_keys(self) -> Vec<u64> {
        let Self::Keys(keys) = self else {
            unreachable!("the column was requested as keys")
        };
        keys
    }
}

/// The values at `rows`, with `missing` for each [`NO_ROW`].
pub fn gather<T: Copy + Send + Sync>(values: &[T], rows: &[u32], missing: T) -> Vec<T> {
    crate::read::parallel::map(rows, |&row| {
        values.get(row as usize).copied().unwrap_or(missing)
    })
}
