//! A column of any kind, as it is filled.

use super::days::{TimeDropper, days_of};
use super::gather::gather;
use super::keys::{BLANK_KEY, key, loose_key};
use super::labels::Labels;
use super::numbers::Numbers;
use super::value::RawValue;
use crate::dataset::Verbatim;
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
    Verbatim,
}

#[derive(Debug, Clone)]
pub enum Column {
    Numbers(Numbers),
    Labels(Labels),
    Dates(Labels),
    Keys(Vec<u64>),
    LooseKeys(Vec<u64>),
    Verbatim(Verbatim),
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
            ColumnKind::Verbatim => Self::Verbatim(Verbatim::default()),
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
            Self::Verbatim(texts) => cells.for_each(|cell| match cell {
                RawValue::Text(text) => texts.push(text),
                _ => texts.push(cell.text().as_bytes()),
            }),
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
            (Self::Verbatim(texts), Self::Verbatim(other)) => texts.append(other),
            _ => unreachable!("the pieces of a column are made from one request"),
        }
    }

    /// Empties the column, and keeps its memory for the next piece.
    pub fn clear(&mut self) {
        match self {
            Self::Numbers(numbers) => numbers.clear(),
            Self::Labels(labels) | Self::Dates(labels) => labels.clear(),
            Self::Keys(keys) | Self::LooseKeys(keys) => keys.clear(),
            Self::Verbatim(texts) => texts.clear(),
        }
    }

    /// Makes room for an estimated number of rows. A wild estimate is harmless.
    pub fn reserve(&mut self, rows: usize) {
        let _ = match self {
            Self::Numbers(numbers) => numbers.values.try_reserve_exact(rows),
            Self::Labels(labels) | Self::Dates(labels) => labels.codes.try_reserve_exact(rows),
            Self::Keys(keys) | Self::LooseKeys(keys) => keys.try_reserve_exact(rows),
            Self::Verbatim(_) => Ok(()),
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
            Self::Verbatim(texts) => Self::Verbatim(texts.gather(rows)),
        }
    }

    /// Turns CSV's doubled quotes into single ones.
    pub fn unescape_quotes(&mut self) {
        match self {
            Self::Labels(labels) => labels.unescape_quotes(),
            Self::Verbatim(texts) if texts.bytes().contains(&b'"') => {
                let unescaped = |text| String::from_utf8_lossy(text).replace("\"\"", "\"");
                *texts = texts.iter().map(unescaped).collect();
            }
            _ => {}
        }
    }

    /// Whether two rows hold the same value.
    pub fn agrees(&self, a: usize, b: usize) -> bool {
        match self {
            Self::Numbers(numbers) => numbers.values[a].total_cmp(&numbers.values[b]).is_eq(),
            Self::Labels(labels) | Self::Dates(labels) => labels.codes[a] == labels.codes[b],
            Self::Keys(keys) | Self::LooseKeys(keys) => keys[a] == keys[b],
            Self::Verbatim(texts) => texts.get(a) == texts.get(b),
        }
    }

    pub fn into_verbatim(self) -> Verbatim {
        let Self::Verbatim(texts) = self else {
            unreachable!("the column was requested as it is typed")
        };
        texts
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
