//! A column of numbers, whose decimal mark is settled by the column as a whole.

use crate::read::columns::notation::{self as number, Mark};
use crate::read::columns::value::{Cell, is_blank, trimmed};
use crate::read::limits;
use crate::spec::Decimal;

#[derive(Debug, Clone, Default)]
pub struct Numbers {
    /// Finite, or NaN for a blank or unreadable cell.
    pub values: Vec<f64>,
    /// The first few rows that hold neither a number nor a blank.
    pub unreadable: Vec<usize>,
    pub unreadable_count: usize,
    declared: Option<Decimal>,
    /// The first row that only a decimal point explains, and the same for a comma.
    proofs: [Option<usize>; 2],
    /// Rows such as `1,234`, with their mark, that were read before it was proved to be decimal.
    undecided: Vec<(usize, Decimal)>,
    scratch: String,
}

/// Why a column's decimal mark is not known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MarkFault {
    Mixed { point_row: usize, comma_row: usize },
    Ambiguous { row: usize },
}

impl From<Vec<f64>> for Numbers {
    fn from(values: Vec<f64>) -> Self {
        Self {
            values,
            ..Self::default()
        }
    }
}

impl Numbers {
    pub fn new(declared: Option<Decimal>) -> Self {
        Self {
            declared,
            ..Self::default()
        }
    }

    #[inline]
    pub fn extend<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) {
        let mut values = std::mem::take(&mut self.values);
        let start = values.len();
        values.extend(
            cells
                .enumerate()
                .map(|(index, cell)| self.read(cell, start + index)),
        );
        self.values = values;
    }

    pub fn extend_numbers(&mut self, values: &[f64]) {
        // Without an early exit, the test runs on several values at once.
        if values
            .iter()
            .fold(false, |found, value| found | value.is_infinite())
        {
            self.extend(values.iter().map(|&value| Cell::Number(value)));
        } else {
            self.values.extend_from_slice(values);
        }
    }

    #[inline(always)]
    fn read(&mut self, cell: Cell, row: usize) -> f64 {
        match cell {
            Cell::Text(text) => match fast_float2::parse::<f64, _>(text) {
                Ok(value)
                    if value.is_finite()
                        && (self.is_decimal(Decimal::Point) || !text.contains(&b'.')) =>
                {
                    value
                }
                _ => self.read_written(text, row),
            },
            Cell::Number(number) if number.is_infinite() => self.refuse(row),
            Cell::Number(number) => number,
            Cell::Integer(integer) => integer as f64,
            Cell::Boolean(truth) => f64::from(truth),
            Cell::Blank => f64::NAN,
        }
    }

    #[inline]
    fn is_decimal(&self, mark: Decimal) -> bool {
        self.proofs[mark as usize].is_some() || self.declared == Some(mark)
    }

    #[inline(never)]
    fn read_written(&mut self, text: &[u8], row: usize) -> f64 {
        if self.is_decimal(Decimal::Comma)
            && let Some(value) = number::with_decimal_comma(text)
        {
            return value;
        }
        let Ok(text) = str::from_utf8(text).map(trimmed) else {
            return self.refuse(row);
        };
        let Some((value, mark)) = number::parse(text, &mut self.scratch) else {
            return if is_blank(text) {
                f64::NAN
            } else {
                self.refuse(row)
            };
        };
        match mark {
            Mark::Certain(mark) if self.declared.is_some_and(|declared| declared != mark) => {
                return self.refuse(row);
            }
            Mark::Certain(mark) => _ = self.proofs[mark as usize].get_or_insert(row),
            Mark::OrGrouping(mark) if !self.is_decimal(mark) => self.undecided.push((row, mark)),
            Mark::OrGrouping(_) | Mark::Absent => {}
        }
        value
    }

    #[cold]
    fn refuse(&mut self, row: usize) -> f64 {
        if self.unreadable.len() < limits::FAULTS_SHOWN {
            self.unreadable.push(row);
        }
        self.unreadable_count += 1;
        f64::NAN
    }

    pub fn append(&mut self, other: &Self) {
        let offset = self.values.len();
        self.values.extend_from_slice(&other.values);
        self.unreadable
            .extend(other.unreadable.iter().map(|row| row + offset));
        self.unreadable.truncate(limits::FAULTS_SHOWN);
        self.unreadable_count += other.unreadable_count;
        for (proof, other) in self.proofs.iter_mut().zip(other.proofs) {
            *proof = proof.or(other.map(|row| row + offset));
        }
        self.undecided.extend(
            other
                .undecided
                .iter()
                .map(|&(row, mark)| (row + offset, mark)),
        );
    }

    pub fn clear(&mut self) {
        self.values.clear();
        *self = Self {
            values: std::mem::take(&mut self.values),
            ..Self::new(self.declared)
        };
    }

    /// Decides the values such as `1,234`. Unless `doubt_point`, `1.234` needs no proof that it is about one.
    pub fn settle(&mut self, doubt_point: bool) -> Result<(), MarkFault> {
        let decimal = match self.proofs {
            [Some(point_row), Some(comma_row)] => {
                return Err(MarkFault::Mixed {
                    point_row,
                    comma_row,
                });
            }
            [Some(_), None] => Decimal::Point,
            [None, Some(_)] => Decimal::Comma,
            [None, None] => {
                let doubted = self
                    .undecided
                    .iter()
                    .find(|(_, mark)| doubt_point || *mark == Decimal::Comma);
                match (self.declared, doubted) {
                    (None, Some(&(row, _))) => return Err(MarkFault::Ambiguous { row }),
                    (declared, _) => declared.unwrap_or(Decimal::Point),
                }
            }
        };
        for (row, _) in std::mem::take(&mut self.undecided)
            .into_iter()
            .filter(|(_, mark)| *mark != decimal)
        {
            self.values[row] = (self.values[row] * 1000.0).round();
        }
        Ok(())
    }
}
