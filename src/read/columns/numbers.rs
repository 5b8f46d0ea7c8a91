//! A column of numbers, whose decimal mark is settled by the column as a whole.

use super::notation::{self, MarkEvidence};
use super::percents::{MixedScales, PercentRows};
use super::value::{RawValue, is_blank, trimmed};
use super::vector;
use crate::read::limits;
use crate::spec::Decimal;

#[derive(Debug, Clone, Default)]
pub struct Numbers {
    /// Finite, or NaN for a blank or unreadable cell.
    pub values: Vec<f64>,
    /// The first few rows that hold neither a number nor a blank.
    pub unreadable: Vec<usize>,
    pub unreadable_count: usize,
    /// Set if each cell is a list, of which this element is read.
    pub element: Option<u16>,
    declared: Option<Decimal>,
    /// The first row that only a decimal point explains.
    point_proof: Option<usize>,
    /// The first row that only a decimal comma explains.
    comma_proof: Option<usize>,
    /// The first row that holds true or false.
    first_truth: Option<usize>,
    undecided: Vec<UndecidedRow>,
    percents: PercentRows,
    scratch: String,
}

/// A row such as `1,234`, which was read before its mark was proved to be decimal.
#[derive(Debug, Clone, Copy)]
struct UndecidedRow {
    row: usize,
    mark: Decimal,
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

    /// Programs write lists, so their decimal mark is a point.
    pub fn of_element(position: u16) -> Self {
        Self {
            element: Some(position),
            ..Self::new(Some(Decimal::Point))
        }
    }

    #[inline]
    pub fn extend<'a>(&mut self, cells: impl Iterator<Item = RawValue<'a>>) {
        match self.element {
            Some(position) => self.read_all(cells.map(|cell| vector::element(cell, position))),
            None => self.read_all(cells),
        }
    }

    #[inline]
    fn read_all<'a>(&mut self, cells: impl Iterator<Item = RawValue<'a>>) {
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
        let any_infinite = values
            .iter()
            .fold(false, |found, value| found | value.is_infinite());
        if any_infinite || self.element.is_some() {
            self.extend(values.iter().map(|&value| RawValue::Number(value)));
        } else {
            self.values.extend_from_slice(values);
        }
    }

    #[inline(always)]
    fn read(&mut self, cell: RawValue, row: usize) -> f64 {
        match cell {
            RawValue::Text(text) => self.read_text(text, row),
            RawValue::Number(number) if number.is_infinite() => self.refuse(row),
            RawValue::Number(number) => number,
            RawValue::Integer(integer) => integer as f64,
            RawValue::Boolean(truth) => {
                self.first_truth.get_or_insert(row);
                f64::from(truth)
            }
            RawValue::Blank => f64::NAN,
        }
    }

    /// A plain number takes the short way, unless its point has yet to be proved decimal.
    #[inline(always)]
    fn read_text(&mut self, text: &[u8], row: usize) -> f64 {
        if let Ok(value) = fast_float2::parse::<f64, _>(text)
            && value.is_finite()
            && (self.is_decimal(Decimal::Point) || !text.contains(&b'.'))
        {
            return value;
        }
        self.read_any_notation(text, row)
    }

    #[inline]
    fn is_decimal(&self, mark: Decimal) -> bool {
        let proof = match mark {
            Decimal::Point => self.point_proof,
            Decimal::Comma => self.comma_proof,
        };
        proof.is_some() || self.declared == Some(mark)
    }

    fn note_proof(&mut self, mark: Decimal, row: usize) {
        match mark {
            Decimal::Point => self.point_proof.get_or_insert(row),
            Decimal::Comma => self.comma_proof.get_or_insert(row),
        };
    }

    #[inline(never)]
    fn read_any_notation(&mut self, text: &[u8], row: usize) -> f64 {
        if self.is_decimal(Decimal::Comma)
            && let Some(value) = notation::with_decimal_comma(text)
        {
            return value;
        }
        let Ok(text) = str::from_utf8(text).map(trimmed) else {
            return self.refuse(row);
        };
        let Some(number) = notation::parse(text, &mut self.scratch) else {
            return if is_blank(text) {
                f64::NAN
            } else {
                self.refuse(row)
            };
        };
        if text.contains(['%', '％']) {
            self.percents.add(row..row + 1);
        }
        match number.mark {
            MarkEvidence::Certain(mark)
                if self.declared.is_some_and(|declared| declared != mark) =>
            {
                return self.refuse(row);
            }
            MarkEvidence::Certain(mark) => self.note_proof(mark, row),
            MarkEvidence::OrGrouping(mark) if !self.is_decimal(mark) => {
                self.undecided.push(UndecidedRow { row, mark })
            }
            MarkEvidence::OrGrouping(_) | MarkEvidence::Absent => {}
        }
        number.value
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
        self.first_truth = self
            .first_truth
            .or(other.first_truth.map(|row| row + offset));
        self.percents.append(&other.percents, offset);
        if let Some(row) = other.point_proof {
            self.note_proof(Decimal::Point, row + offset);
        }
        if let Some(row) = other.comma_proof {
            self.note_proof(Decimal::Comma, row + offset);
        }
        for &UndecidedRow { row, mark } in &other.undecided {
            self.undecided.push(UndecidedRow {
                row: row + offset,
                mark,
            });
        }
    }

    pub fn clear(&mut self) {
        self.values.clear();
        *self = Self {
            values: std::mem::take(&mut self.values),
            element: self.element,
            ..Self::new(self.declared)
        };
    }

    /// Makes blanks of the unreadable cells, if all of them lie in `rows`.
    pub fn excuse(&mut self, rows: &[usize]) {
        let all_are_listed = self.unreadable.len() == self.unreadable_count;
        if all_are_listed && self.unreadable.iter().all(|row| rows.contains(row)) {
            self.unreadable.clear();
            self.unreadable_count = 0;
        }
    }

    /// The first true or false in a column that holds more than 0 and 1, as a formula leaves where it has no value.
    pub fn stray_truth(&self) -> Option<usize> {
        let is_quantity = |&value: &f64| !value.is_nan() && value != 0.0 && value != 1.0;
        self.first_truth
            .filter(|_| self.values.iter().any(is_quantity))
    }

    pub fn mixed_scales(&self) -> Option<MixedScales> {
        self.percents.mixed_scales(&self.values)
    }

    /// The decimal mark, if some value proves it and none proves the other.
    pub fn proved_mark(&self) -> Option<Decimal> {
        match (self.point_proof, self.comma_proof) {
            (Some(_), None) => Some(Decimal::Point),
            (None, Some(_)) => Some(Decimal::Comma),
            _ => None,
        }
    }

    /// Takes `mark` as decimal, unless the column proves a mark of its own.
    pub fn presume(&mut self, mark: Decimal) {
        self.declared.get_or_insert(mark);
    }

    /// Decides the values such as `1,234`. Unless `doubt_point`, `1.234` needs no proof that it is about one.
    pub fn settle(&mut self, doubt_point: bool) -> Result<(), MarkFault> {
        let decimal = self.decimal_mark(doubt_point)?;
        for UndecidedRow { row, mark } in std::mem::take(&mut self.undecided) {
            if mark != decimal {
                // The mark groups thousands after all.
                self.values[row] = (self.values[row] * 1000.0).round();
            }
        }
        Ok(())
    }

    fn decimal_mark(&self, doubt_point: bool) -> Result<Decimal, MarkFault> {
        match (self.point_proof, self.comma_proof) {
            (Some(point_row), Some(comma_row)) => Err(MarkFault::Mixed {
                point_row,
                comma_row,
            }),
            (Some(_), None) => Ok(Decimal::Point),
            (None, Some(_)) => Ok(Decimal::Comma),
            (None, None) => self.unproved_mark(doubt_point),
        }
    }

    fn unproved_mark(&self, doubt_point: bool) -> Result<Decimal, MarkFault> {
        if let Some(declared) = self.declared {
            return Ok(declared);
        }
        let mut undecided = self.undecided.iter();
        match undecided.find(|undecided| doubt_point || undecided.mark == Decimal::Comma) {
            Some(doubted) => Err(MarkFault::Ambiguous { row: doubted.row }),
            None => Ok(Decimal::Point),
        }
    }
}
