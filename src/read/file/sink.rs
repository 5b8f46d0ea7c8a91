//! Where a column's decoded values go.

use crate::read::columns::Column;
use crate::read::columns::value::RawValue;

/// Takes a column's values, a batch at a time.
pub trait Sink {
    fn cells<'a>(&mut self, cells: impl Iterator<Item = RawValue<'a>>);

    fn numbers(&mut self, numbers: &[f64]) {
        self.cells(numbers.iter().map(|&number| RawValue::Number(number)));
    }
}

impl Sink for Column {
    fn cells<'a>(&mut self, cells: impl Iterator<Item = RawValue<'a>>) {
        self.extend(cells);
    }

    fn numbers(&mut self, numbers: &[f64]) {
        self.extend_numbers(numbers);
    }
}

/// Keeps the text of one row.
pub struct RowPicker {
    wanted_row: usize,
    next_row: usize,
    pub text: Option<String>,
}

impl RowPicker {
    pub fn new(wanted_row: usize) -> Self {
        Self {
            wanted_row,
            next_row: 0,
            text: None,
        }
    }
}

impl Sink for RowPicker {
    fn cells<'a>(&mut self, cells: impl Iterator<Item = RawValue<'a>>) {
        for cell in cells {
            if self.next_row == self.wanted_row {
                self.text = Some(cell.text().into_owned());
            }
            self.next_row += 1;
        }
    }
}
