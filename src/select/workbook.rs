//! A mailing list as a workbook. Every text is a text cell, so none runs as a formula and no id loses a zero.

use rust_xlsxwriter::{Format, Worksheet, XlsxError};

use super::lines::{Cells, Lines};
use crate::diagnostic::Diagnostic;
use crate::render::workbook_bytes;

/// Excel's limit, less the row of headings.
const MOST_LINES: usize = 1_048_575;
/// A longer number is a code, whose last digits Excel would drop.
const MOST_DIGITS: usize = 15;
const COLUMN_WIDTH: f64 = 14.0;

pub fn bytes(lines: &Lines) -> Result<Vec<u8>, Diagnostic> {
    if lines.len() > MOST_LINES {
        let observation = format!(
            "the list has {} rows, and a sheet holds {MOST_LINES}",
            lines.len()
        );
        return Err(Diagnostic::new(observation).remedy("name a .csv file, or add --only-selected"));
    }
    assemble(lines).map_err(|error| {
        Diagnostic::new(format!("the workbook cannot be made: {error}")).remedy("name a .csv file")
    })
}

fn assemble(lines: &Lines) -> Result<Vec<u8>, XlsxError> {
    let headings = lines.headings();
    let last_column = headings.len() as u16 - 1;
    let mut sheet = Worksheet::new();
    sheet.write_row_with_format(0, 0, headings, &Format::new().set_bold())?;
    sheet.set_freeze_panes(1, 0)?;
    sheet.set_column_range_width(0, last_column, COLUMN_WIDTH)?;
    let mut filling = Filling {
        sheet,
        row: 1,
        column: 0,
        outcome: Ok(()),
    };
    lines.write(0..lines.chosen.entries.len(), &mut filling);
    filling.outcome?;
    workbook_bytes([filling.sheet], "")
}

struct Filling {
    sheet: Worksheet,
    row: u32,
    column: u16,
    outcome: Result<(), XlsxError>,
}

impl Filling {
    fn put(&mut self, value: impl rust_xlsxwriter::IntoExcelData) {
        if let Err(error) = self.sheet.write(self.row, self.column, value) {
            self.outcome = Err(error);
        }
        self.blank();
    }
}

impl Cells for Filling {
    fn name(&mut self, text: &[u8]) {
        self.put(String::from_utf8_lossy(text).into_owned());
    }

    /// A number, if it would be written back the same.
    fn copied(&mut self, text: &[u8]) {
        let typed = String::from_utf8_lossy(text);
        match typed.parse::<f64>() {
            Ok(number)
                if number.is_finite()
                    && typed.len() <= MOST_DIGITS
                    && number.to_string() == typed =>
            {
                self.put(number)
            }
            _ => self.name(text),
        }
    }

    fn number(&mut self, number: f64) {
        self.put(number);
    }

    fn count(&mut self, count: usize) {
        self.put(count as f64);
    }

    fn blank(&mut self) {
        self.column += 1;
    }

    fn end_line(&mut self) {
        self.row += 1;
        self.column = 0;
    }
}
