//! A second, slow pass over a text file, which finds the lines that a message shows.

use std::fs::File;
use std::io;
use std::ops::{ControlFlow, Range};

use super::TextFile;
use super::layout::Shape;
use super::records::{Records, Span, Step, line_ends, unescaped};
use super::stream::{Chunk, Stream};
use crate::diagnostic::{Diagnostic, Error, Place};
use crate::read::file::{Spot, changed};
use crate::read::limits;

/// A record that is not empty.
struct Record<'a> {
    file: &'a str,
    step: Step,
    fields: &'a [Span],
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

fn walk(file: &TextFile, mut visit: impl FnMut(&Record) -> ControlFlow<()>) -> io::Result<()> {
    let mut stream = Stream::new(File::open(&file.input.path)?, file.packing);
    let (mut chunk, mut fields, mut line, mut above) =
        (Chunk::default(), Vec::new(), 1, file.layout.start);
    while stream.next(&mut chunk, file.chunk_bytes)? {
        let (passed, text) = chunk.text().split_at(above.min(chunk.text().len()));
        above -= passed.len();
        // The header's line may end between a CR and its LF.
        line += line_ends(passed) - u64::from(passed.ends_with(b"\r") && text.starts_with(b"\n"));
        let mut records = Records::new(text, file.layout.delimiter);
        loop {
            let step = records.next(&mut fields);
            let open = text.len() - records.position;
            match step {
                Step::End => break,
                Step::Unclosed(_) if !stream.ended() && open <= limits::LINE_BYTES => {
                    stream.put_back(&text[records.position..]);
                    break;
                }
                Step::Record if file.layout.shape(text, &fields, 0) == Shape::Empty => continue,
                _ => {}
            }
            let record = Record {
                file: &file.input.shown,
                step,
                fields: &fields,
                text,
                first_line: line,
            };
            if visit(&record).is_break() || step != Step::Record {
                return Ok(());
            }
        }
        line += line_ends(&text[..records.position]);
    }
    Ok(())
}

pub fn look_up(file: &TextFile, field: usize, rows: &[usize]) -> Vec<Spot> {
    let (mut spots, mut row) = (Vec::new(), 0);
    // If the file cannot be read again, the message is still given, without its line.
    let _ = walk(file, |record| {
        if let Some(span) = record
            .fields
            .get(field)
            .filter(|_| rows.get(spots.len()) == Some(&row))
        {
            spots.push((record.place(span.range()), unescaped(span.of(record.text))));
        }
        row += 1;
        if spots.len() < rows.len() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    spots.resize(rows.len(), (Place::file(&file.input.shown), String::new()));
    spots
}

/// The first records whose quotes or number of fields are wrong.
pub fn faults(file: &TextFile, needed: usize) -> Error {
    let mut diagnostics = Vec::new();
    let _ = walk(file, |record| {
        diagnostics.extend(match record.step {
            Step::Unclosed(at) | Step::Stray(at) => Some(
                Diagnostic::new("this quote is not closed where its field ends, so it would swallow what follows")
                    .at(record.place(at..at + 1))
                    .remedy("close the quote or remove it; a quote inside a quoted field is written twice"),
            ),
            _ => (file.layout.shape(record.text, record.fields, needed) == Shape::Misshapen)
                .then(|| misshapen(file, record)),
        });
        if diagnostics.len() < limits::FAULTS_SHOWN {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    if diagnostics.is_empty() {
        changed(&file.input.shown).into()
    } else {
        Error { diagnostics }
    }
}

fn misshapen(file: &TextFile, record: &Record) -> Diagnostic {
    let (found, expected) = (record.fields.len(), file.layout.width);
    let remedy = match (found.cmp(&expected), file.layout.delimiter) {
        (std::cmp::Ordering::Equal, _) => {
            return not_row_names(record.place(record.fields[0].range()));
        }
        (std::cmp::Ordering::Less, _) => {
            "complete the line, or delete it if it is not a row of the table"
        }
        (_, b',') => {
            "put values that hold a comma, such as a decimal comma, in quotes, or export with semicolons; \
             if every line has more fields, add their names to the header"
        }
        _ => {
            "put values that hold the delimiter in quotes; if every line has more fields, add their names to the header"
        }
    };
    let marked = record.fields[if found > expected { expected } else { 0 }]
        .range()
        .start..record.fields[found - 1].range().end;
    let fields = if found == 1 { "field" } else { "fields" };
    Diagnostic::new(format!(
        "this line has {found} {fields}, and the table has {expected} columns"
    ))
    .at(record.place(marked))
    .remedy(remedy)
}

pub fn repeated_row_name(file: &TextFile, row: usize) -> Diagnostic {
    not_row_names(look_up(file, 0, &[row]).remove(0).0)
}

fn not_row_names(place: Place) -> Diagnostic {
    Diagnostic::new("the lines have one field more than the header, and the first is not a quoted, unique row name")
        .at(place)
        .remedy("add the missing name to the header")
}
