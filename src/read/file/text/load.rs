//! Reads the rows of a text file in parallel chunks.
//!
//! A chunk is cut at any line end and parsed as if a record started there. If the chunk before it turns out to
//! end inside quotes, it is parsed again behind that open record. So the rows are those that one thread would find.

use std::ops::ControlFlow;

use super::layout::{Layout, Shape, is_totals};
use super::records::{Records, Span, Step, content};
use super::stream::{Chunk, Stream};
use super::{TextFile, review};
use crate::diagnostic::Result;
use crate::read::columns::key_index::first_repeat;
use crate::read::columns::value::Cell;
use crate::read::columns::{Column, Kind};
use crate::read::file::{Loaded, Request, unreadable};
use crate::read::{limits, parallel};

pub fn load(file: &TextFile, mut stream: Stream, request: &Request) -> Result<Loaded> {
    let mut fields: Vec<(usize, Kind)> = request
        .columns
        .iter()
        .map(|&(column, kind)| (file.field_of(column), kind))
        .collect();
    fields.extend(file.layout.row_names.then_some((0, Kind::Keys)));
    let request = &Request {
        columns: &fields,
        ..*request
    };
    let needed = fields
        .iter()
        .map(|(field, _)| field + 1)
        .max()
        .filter(|_| !request.is_preview())
        .unwrap_or(0);
    let parser = Parser {
        layout: &file.layout,
        request,
        needed,
    };
    let mut assembly = Assembly {
        parser: &parser,
        loaded: Loaded::new(request),
        held: Vec::new(),
        ending: Ending::Clean,
    };
    let (mut failure, mut reported) = (None, 0);
    parallel::pipeline(
        if stream.ended() { 1 } else { request.threads },
        |job: &mut Job| {
            let more = stream
                .next(&mut job.chunk, file.chunk_bytes)
                .map_err(|error| failure = Some(error));
            let consumed = stream.digest.bytes();
            (request.progress)(consumed - std::mem::replace(&mut reported, consumed));
            job.file_bytes_per_byte = consumed as f64 / stream.unpacked as f64;
            more == Ok(true)
        },
        |job| job.ending = parser.parse(job.chunk.text(), &mut job.piece),
        |job| assembly.add(job, file.size),
    );
    let Assembly {
        mut loaded, ending, ..
    } = assembly;
    match (ending, failure) {
        _ if loaded.rows >= request.enough_rows && ending != Ending::Faulty => {}
        (Ending::Faulty, _) | (Ending::InQuotes(_), None) => {
            return Err(review::faults(file, needed));
        }
        (_, Some(error)) => return Err(unreadable(&file.input, &error).into()),
        (Ending::Totals(_), None) => loaded.totals_rows = 1,
        (Ending::Clean, None) => {}
    }
    let row_names = loaded
        .columns
        .pop_if(|_| file.layout.row_names)
        .map(Column::into_keys);
    if let Some(row) = row_names.and_then(|names| first_repeat(&names)) {
        return Err(review::repeated_row_name(file, row).into());
    }
    loaded.inputs.push(stream.digest.finish(&file.input));
    Ok(loaded)
}

#[derive(Default)]
struct Job {
    chunk: Chunk,
    file_bytes_per_byte: f64,
    piece: Piece,
    ending: Ending,
}

#[derive(Default)]
struct Piece {
    loaded: Loaded,
    /// The requested fields of each row.
    spans: Vec<Span>,
}

/// How a chunk ends. An offset is the start of a record that depends on what follows it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Ending {
    #[default]
    Clean,
    InQuotes(usize),
    /// It is a totals row if no row follows.
    Totals(usize),
    Faulty,
}

struct Parser<'a> {
    layout: &'a Layout,
    request: &'a Request<'a>,
    needed: usize,
}

impl Parser<'_> {
    fn parse(&self, text: &[u8], piece: &mut Piece) -> Ending {
        piece.loaded.reset(self.request);
        let (rows, ending) = self.split(text, &mut piece.spans);
        let width = self.request.columns.len();
        for (index, column) in piece.loaded.columns.iter_mut().enumerate() {
            let cells = piece
                .spans
                .chunks_exact(width)
                .take(rows)
                .map(|row| Cell::Text(content(row[index].of(text))));
            column.extend(cells);
            if let Column::Labels(labels) = column {
                labels.unescape_quotes();
            }
        }
        piece.loaded.rows = rows;
        ending
    }

    /// Notes where the requested fields lie, and counts the rows.
    fn split(&self, text: &[u8], spans: &mut Vec<Span>) -> (usize, Ending) {
        spans.clear();
        let (mut records, mut fields) = (Records::new(text, self.layout.delimiter), Vec::new());
        let (mut rows, mut last_start, mut last_shape) = (0, 0, Shape::Empty);
        loop {
            let start = records.position;
            match records.next(&mut fields) {
                Step::Record => {}
                Step::End => break,
                Step::Unclosed(_) if last_shape != Shape::Misshapen => {
                    return (rows, Ending::InQuotes(start));
                }
                Step::Unclosed(_) | Step::Stray(_) => return (0, Ending::Faulty),
            }
            match self.layout.shape(text, &fields, self.needed) {
                Shape::Empty => continue,
                _ if last_shape == Shape::Misshapen => return (0, Ending::Faulty),
                shape => (last_start, last_shape) = (start, shape),
            }
            if last_shape == Shape::Row {
                spans.extend(
                    self.request
                        .columns
                        .iter()
                        .map(|&(field, _)| fields.get(field).copied().unwrap_or_default()),
                );
                rows += 1;
            }
        }
        Records::new(&text[last_start..], self.layout.delimiter).next(&mut fields);
        if is_totals(&text[last_start..], &fields) {
            (
                rows - usize::from(last_shape == Shape::Row),
                Ending::Totals(last_start),
            )
        } else {
            (
                rows,
                if last_shape == Shape::Misshapen {
                    Ending::Faulty
                } else {
                    Ending::Clean
                },
            )
        }
    }
}

/// Puts the pieces together in order.
struct Assembly<'a> {
    parser: &'a Parser<'a>,
    loaded: Loaded,
    /// The record that the last chunk left open.
    held: Vec<u8>,
    ending: Ending,
}

impl Assembly<'_> {
    fn add(&mut self, job: &mut Job, file_size: u64) -> ControlFlow<()> {
        let mut text = job.chunk.text();
        if !self.held.is_empty() {
            self.held.extend_from_slice(text);
            text = &self.held;
            job.ending = self.parser.parse(text, &mut job.piece);
        }
        let piece = &job.piece.loaded;
        if self.loaded.rows == 0 {
            let chunks = file_size as f64 / (text.len() as f64 * job.file_bytes_per_byte);
            self.loaded.reserve(
                ((piece.rows as f64 * chunks * 1.1) as usize).min(self.parser.request.enough_rows),
            );
        }
        self.loaded.append(piece);
        self.ending = job.ending;
        self.held = match job.ending {
            Ending::InQuotes(start) => text[start..].to_vec(),
            // The empty lines under a totals row are not kept, or they could pile up.
            Ending::Totals(start) => {
                let mut records = Records::new(&text[start..], self.parser.layout.delimiter);
                records.next(&mut Vec::new());
                text[start..start + records.position].to_vec()
            }
            Ending::Clean | Ending::Faulty => Vec::new(),
        };
        if self.held.len() > limits::LINE_BYTES {
            self.ending = Ending::Faulty;
        }
        match self.ending == Ending::Faulty || self.loaded.rows >= self.parser.request.enough_rows {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
