//! How a text file's table is laid out, and which records are its rows.

use super::records::{FieldSpan, content};
use crate::read::columns::value::is_totals_label;

#[derive(Debug, Clone)]
pub struct TextLayout {
    pub delimiter: u8,
    /// Fields in a row, with any row name.
    pub width: usize,
    /// Whether each row starts with R's row name, which has no header.
    pub row_names: bool,
    /// The offset of the first row.
    pub start: usize,
}

/// What a record is to the table.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RecordShape {
    Row,
    Empty,
    Misshapen,
}

impl TextLayout {
    /// A row may lack fields at its end, as some programs write it, but none of the first `needed`.
    #[inline(always)]
    pub fn shape(&self, text: &[u8], fields: &[FieldSpan], needed: usize) -> RecordShape {
        if fields
            .iter()
            .all(|field| content(field.of(text)).is_empty())
        {
            return RecordShape::Empty;
        }
        // With runs of spaces or row names, nothing tells which field a short row lacks.
        let least = if self.delimiter == b' ' || self.row_names {
            self.width
        } else {
            needed
        };
        let lacks_row_name = self.row_names && !fields[0].of(text).starts_with(b"\"");
        if lacks_row_name || !(least..=self.width).contains(&fields.len()) {
            RecordShape::Misshapen
        } else {
            RecordShape::Row
        }
    }
}

/// Whether a record is labelled as the sum of the rows above it.
pub fn is_totals(text: &[u8], fields: &[FieldSpan]) -> bool {
    let label = fields
        .iter()
        .map(|field| content(field.of(text)))
        .find(|cell| !cell.is_empty());
    label.is_some_and(|label| is_totals_label(&String::from_utf8_lossy(label)))
}
