//! tables/*.csv: every table, with all the digits of its numbers.

use super::grid::{Content, Grid, GridCell, all_tables};
use super::{OutputFile, escape};
use crate::diagnostic::Result;
use crate::report::document::Document;

/// Without it, Excel reads a file in the machine's own code page.
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
pub(super) const LINE_END: &[u8] = b"\r\n";

/// One file for each table, numbered as in the report.
pub fn tables(document: &Document) -> Result<Vec<OutputFile>> {
    let file = |(index, table)| {
        let grid = Grid::of(table);
        let mut bytes = BYTE_ORDER_MARK.to_vec();
        for row in std::iter::once(&grid.headings).chain(&grid.rows) {
            push_row(&mut bytes, row);
        }
        OutputFile {
            path: format!("tables/{:02}-{}.csv", index + 1, table.kind),
            bytes,
        }
    };
    Ok(all_tables(document).enumerate().map(file).collect())
}

fn push_row(out: &mut Vec<u8>, row: &[GridCell]) {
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
    let text = text
        .split(';')
        .map(escape::csv_text)
        .collect::<Vec<_>>()
        .join(";");
    let field = if text.contains([',', '"']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    };
    out.extend_from_slice(field.as_bytes());
}

/// The shortest digits that read back as `value`; nothing if it is not finite.
pub(super) fn push_number(out: &mut Vec<u8>, value: f64) {
    if value.is_finite() {
        let mut buffer = zmij::Buffer::new();
        // Adding zero turns -0 into 0.
        let digits = buffer.format_finite(value + 0.0);
        out.extend_from_slice(digits.strip_suffix(".0").unwrap_or(digits).as_bytes());
    }
}
