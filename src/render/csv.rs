//! tables/*.csv: every table, with all the digits of its numbers.

use super::escape;
use super::file::OutputFile;
use super::flat_table::{Content, FlatCell, FlatTable};
use crate::report::document::{Document, Section, Table};

/// Without it, Excel reads a file in the machine's own code page.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
pub const LINE_END: &[u8] = b"\r\n";

/// One file for each table, numbered as in the report.
pub fn tables(document: &Document) -> Vec<OutputFile> {
    let tables = document.sections.iter().flat_map(Section::tables);
    tables
        .zip(1..)
        .map(|(table, number)| file(table, number))
        .collect()
}

fn file(table: &Table, number: usize) -> OutputFile {
    let flat = FlatTable::of(table);
    let mut bytes = BYTE_ORDER_MARK.to_vec();
    push_row(&mut bytes, &flat.headings);
    for row in &flat.rows {
        push_row(&mut bytes, row);
    }
    OutputFile::new(format!("tables/{number:02}-{}.csv", table.kind), bytes)
}

fn push_row(out: &mut Vec<u8>, row: &[FlatCell]) {
    for (index, cell) in row.iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        match &cell.content {
            Content::Empty => {}
            Content::Text(text) => push_text(out, text),
            Content::Number(value, _) => push_number(out, *value),
        }
    }
    out.extend_from_slice(LINE_END);
}

pub(super) fn push_text(out: &mut Vec<u8>, text: &str) {
    // In much of Europe Excel splits at semicolons, so what follows one must be harmless too.
    let parts: Vec<String> = text.split(';').map(escape::csv_text).collect();
    let text = parts.join(";");
    let field = if text.contains([',', '"']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    };
    out.extend_from_slice(field.as_bytes());
}

#[inline]
pub fn push_number(out: &mut Vec<u8>, value: f64) {
    out.extend_from_slice(Digits::default().of(value).as_bytes());
}

/// Room for the text of one number.
#[derive(Default)]
pub(super) struct Digits {
    whole: itoa::Buffer,
    fractional: zmij::Buffer,
}

impl Digits {
    /// The shortest that read back as `value`; none if it is not finite.
    #[inline]
    pub fn of(&mut self, value: f64) -> &str {
        /// From here on, a whole number is written with an exponent.
        const LONG: f64 = 1e16;
        let whole = value as i64;
        if value == whole as f64 && value.abs() < LONG {
            self.whole.format(whole)
        } else if value.is_finite() {
            self.fractional.format_finite(value)
        } else {
            ""
        }
    }
}
