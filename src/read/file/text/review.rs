//! A second, slow pass over a text file, which finds the lines that a message shows.

use std::io;
use std::ops::{ControlFlow, Range};

use super::layout::RecordShape;
use super::records::{FieldSpan, Records, Scanned, line_ends, unescaped};
use super::stream::Chunk;
use super::table::TextTable;
use crate::diagnostic::{Diagnostic, Error, Place};
use crate::read::file::errors::changed;
use crate::read::file::reader::FoundCell;
use crate::read::limits;
use crate::read::parallel::break_if;

/// A record that is not empty.
struct Record<'a> {
    file: &'a str,
    step: Scanned,
    fields: &'a [FieldSpan],
    text: &'a [u8],
    /// The number of the first line of `text`.
    first_line: u64,
}

impl Record<'_> {
    /// The line on which `marked` starts.
    fn place(&self, marked: Range<usize>) -> Place {
        let (before, after) = self.text.split_at(marked.start);
        let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
        let end = marked.start + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len());
        let shown = |end: usize| String::from_utf8_lossy(&self.text[start..end]);
        let marked = shown(marked.start).len()..shown(marked.end.min(end)).len();
        Place::line(
            self.file,
            self.first_line + line_ends(before),
            &shown(end),
            marked,
        )
    }
}

/// Visits the records under the header, up to the first whose quotes are wrong.
fn walk(table: &TextTable, mut visit: impl FnMut(&Record) -> ControlFlow<()>) -> io::Result<()> {
    let mut stream = table.reopen()?;
    let mut chunk = Chunk::default();
    let mut fields = Vec::new();
    let mut line = 1;
    let mut bytes_above_rows = table.layout.start;
    while stream.next(&mut chunk, table.chunk_bytes)? {
        let (passed, text) = chunk
            .text()
            .split_at(bytes_above_rows.min(chunk.text().len()));
        bytes_above_rows -= passed.len();
        line += line_ends(passed);
        // The header's line may end between a CR and its LF, which are one line end.
        if passed.ends_with(b"\r") && text.starts_with(b"\n") {
            line -= 1;
        }
        let mut records = Records::of_table(text, table.layout.delimiter, table.layout.width);
        loop {
            let step = records.next(&mut fields);
            let unread = &text[records.position..];
            match step {
                Scanned::End => break,
                Scanned::Unclosed(_) if !stream.ended() && unread.len() <= limits::LINE_BYTES => {
                    stream.put_back(unread);
                    break;
                }
                Scanned::Record if table.layout.shape(text, &fields, 0) == RecordShape::Empty => {
                    continue;
                }
                _ => {}
            }
            let record = Record {
                file: &table.input.shown,
                step,
                fields: &fields,
                text,
                first_line: line,
            };
            if visit(&record).is_break() || step != Scanned::Record {
                return Ok(());
            }
        }
        line += line_ends(&text[..records.position]);
    }
    Ok(())
}

pub fn look_up(table: &TextTable, field: usize, rows: &[usize]) -> Vec<FoundCell> {
    let mut cells = Vec::new();
    let mut row = 0;
    // If the file cannot be read again, the message is still given, without its line.
    let _ = walk(table, |record| {
        let is_wanted = rows.get(cells.len()) == Some(&row);
        if is_wanted && let Some(span) = record.fields.get(field) {
            cells.push(FoundCell {
                place: record.place(span.range()),
                text: unescaped(span.of(record.text)),
            });
        }
        row += 1;
        break_if(cells.len() == rows.len())
    });
    cells.resize(rows.len(), FoundCell::missing(&table.input.shown));
    cells
}

/// The first records whose quotes or number of fields are wrong.
pub fn faults(table: &TextTable, needed_fields: usize) -> Error {
    let mut diagnostics = Vec::new();
    // A file that cannot be read again, or that has no fault now, has changed.
    let _ = walk(table, |record| {
        if let Scanned::Unclosed(at) | Scanned::Stray(at) = record.step {
            diagnostics.push(lost_quote(record.place(at..at + 1)));
        } else if table
            .layout
            .shape(record.text, record.fields, needed_fields)
            == RecordShape::Misshapen
        {
            diagnostics.push(misshapen(table, record));
        }
        break_if(diagnostics.len() == limits::FAULTS_SHOWN)
    });
    if diagnostics.is_empty() {
        return changed(&table.input.shown).into();
    }
    Error { diagnostics }
}

fn lost_quote(place: Place) -> Diagnostic {
    let observation =
        "this quote is not closed where its field ends, so it would swallow what follows";
    let remedy = "close the quote or remove it; a quote inside a quoted field is written twice";
    Diagnostic::new(observation).at(place).remedy(remedy)
}

fn misshapen(table: &TextTable, record: &Record) -> Diagnostic {
    let found = record.fields.len();
    let expected = table.layout.width;
    if found == expected {
        return not_row_names(record.place(record.fields[0].range()));
    }
    let remedy = if found < expected {
        "complete the line, or delete it if it is not a row of the table"
    } else if table.layout.delimiter == b',' {
        "put values that hold a comma, such as a decimal comma, in quotes, or export with semicolons; \
         if every line has more fields, add their names to the header"
    } else {
        "put values that hold the delimiter in quotes; if every line has more fields, add their names to the header"
    };
    // The fields too many are marked, or else the whole line.
    let first_marked = if found > expected { expected } else { 0 };
    let start = record.fields[first_marked].range().start;
    let end = record.fields[found - 1].range().end;
    let fields = if found == 1 { "field" } else { "fields" };
    let observation =
        format!("this line has {found} {fields}, and the table has {expected} columns");
    Diagnostic::new(observation)
        .at(record.place(start..end))
        .remedy(remedy)
}

pub fn repeated_row_name(table: &TextTable, row: usize) -> Diagnostic {
    let row_name = look_up(table, 0, &[row]).remove(0);
    not_row_names(row_name.place)
}

fn not_row_names(place: Place) -> Diagnostic {
    let observation = "the lines have one field more than the header, and the first is not a quoted, unique row name";
    Diagnostic::new(observation)
        .at(place)
        .remedy("add the missing name to the header")
}
