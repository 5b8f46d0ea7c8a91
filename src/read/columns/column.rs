//! A column of any kind, as it is filled.

use super::days::{TimeDropper, days_of};
use super::gather::gather;
use super::keys::{BLANK_KEY, key, loose_key};
use super::labels::Labels;
use super::numbers::Numbers;
use super::value::RawValue;
use crate::spec::Decimal;

/// What a column is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColumnKind {
    Numbers,
    /// Numbers that are each one element, counted from 1, of a list in the cell.
    Element(u16),
    Labels,
    /// Labels without any time of day.
    Dates,
    Keys,
    /// Keys that case and leading zeros do not tell apart.
    LooseKeys,
}

#[derive(Debug, Clone)]
pub enum Column {
    Numbers(Numbers),
    Labels(Labels),
    Dates(Labels),
    Keys(Vec<u64>),
    LooseKeys(Vec<u64>),
}

impl Column {
    pub fn new(kind: ColumnKind, decimal: Option<Decimal>) -> Self {
        match kind {
            ColumnKind::Numbers => Self::Numbers(Numbers::new(decimal)),
            ColumnKind::Element(position) => Self::Numbers(Numbers::of_element(position)),
            ColumnKind::Labels => Self::Labels(Labels::default()),
            ColumnKind::Dates => Self::Dates(Labels::default()),
            ColumnKind::Keys => Self::Keys(Vec::new()),
            ColumnKind::LooseKeys => Self::LooseKeys(Vec::new()),
        }
    }

    /// Takes many cells at once, so that the kind is looked at once and not for each row.
    pub fn extend<'a>(&mut self, cells: impl Iterator<Item = RawValue<'a>>) {
        match self {
            Self::Numbers(numbers) => numbers.extend(cells),
            Self::Labels(labels) => labels.extend(cells),
            Self::Dates(labels) => {
                let mut dropper = TimeDropper::default();
                labels.extend(cells.map(|cell| match cell {
                    RawValue::Text(text) => RawValue::Text(dropper.kept(text)),
                    _ => cell,
                }));
            }
            Self::Keys(keys) => keys.extend(cells.map(key)),
            Self::LooseKeys(keys) => keys.extend(cells.map(loose_key)),
        }
    }

    pub fn extend_numbers(&mut self, values: &[f64]) {
        match self {
            Self::Numbers(numbers) => numbers.extend_numbers(values),
            _ => self.extend(values.iter().map(|&value| RawValue::Number(value))),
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
            (Self::Keys(keys), Self::Keys(other))
            | (Self::LooseKeys(keys), Self::LooseKeys(other)) => keys.extend_from_slice(other),
            _ => unreachable!("the pieces of a column are made from one request"),
        }
    }

    /// Empties the column, and keeps its memory for the next piece.
    pub fn clear(&mut self) {
        match self {
            Self::Numbers(numbers) => numbers.clear(),
            Self::Labels(labels) | Self::Dates(labels) => labels.clear(),
            Self::Keys(keys) | Self::LooseKeys(keys) => keys.clear(),
        }
    }

    /// Makes room for an estimated number of rows. A wild estimate is harmless.
    pub fn reserve(&mut self, rows: usize) {
        let _ = match self {
            Self::Numbers(numbers) => numbers.values.try_reserve_exact(rows),
            Self::Labels(labels) | Self::Dates(labels) => labels.codes.try_reserve_exact(rows),
            Self::Keys(keys) | Self::LooseKeys(keys) => keys.try_reserve_exact(rows),
        };
    }

    /// The given rows, with a blank for each `NO_ROW`.
    pub fn gather(&self, rows: &[u32]) -> Self {
        match self {
            Self::Numbers(numbers) => {
                Self::Numbers(Numbers::from(gather(&numbers.values, rows, f64::NAN)))
            }
            Self::Labels(labels) => Self::Labels(labels.gather(rows)),
            Self::Dates(labels) => Self::Dates(labels.gather(rows)),
            Self::Keys(keys) => Self::Keys(gather(keys, rows, BLANK_KEY)),
            Self::LooseKeys(keys) => Self::LooseKeys(gather(keys, rows, BLANK_KEY)),
        }
    }

    pub fn numbers(&self) -> &[f64] {
        let Self::Numbers(numbers) = self else {
            unreachable!("the column was requested as numbers")
        };
        &numbers.values
    }

    pub fn numbers_mut(&mut self) -> &mut [f64] {
        let Self::Numbers(numbers) = self else {
            unreachable!("the column was requested as numbers")
        };
        &mut numbers.values
    }

    pub fn into_numbers(self) -> Vec<f64> {
        let Self::Numbers(numbers) = self else {
            unreachable!("the column was requested as numbers")
        };
        numbers.values
    }

    pub fn into_labels(self) -> Labels {
        match self {
            Self::Labels(labels) => labels,
            Self::Dates(labels) => labels.respelled(days_of),
            _ => unreachable!("the column was requested as labels"),
        }
    }

    pub fn into_keys(self) -> Vec<u64> {
        let (Self::Keys(keys) | Self::LooseKeys(keys)) = self else {
            unreachable!("the column was requested as keys")
        };
        keys
    }
}
