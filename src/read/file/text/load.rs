//! Reads the rows of a text file in parallel chunks.
//!
//! A chunk is cut at any line end and parsed as if a record started there. If the chunk before it turns out to
//! end inside quotes, it is parsed again behind that open record. So the rows are those that one thread would find.

use std::io;
use std::ops::ControlFlow;

use super::parse::{ChunkEnding, ChunkParser, ParsedChunk};
use super::records::Records;
use super::review;
use super::stream::{Chunk, TextStream};
use super::table::TextTable;
use super::trimmings::Footer;
use crate::diagnostic::Result;
use crate::read::columns::ColumnKind;
use crate::read::columns::key_index::first_repeat;
use crate::read::file::budget::Overdrawn;
use crate::read::file::errors::{failed, file_fault, too_large};
use crate::read::file::reader::{ColumnRequest, LoadRequest, Loaded};
use crate::read::{limits, parallel};

/// Columns get a tenth more room than the first chunk suggests, so that they seldom have to move.
const ROOM_TO_SPARE: f64 = 1.1;

pub fn load(table: &TextTable, mut stream: TextStream, request: &LoadRequest) -> Result<Loaded> {
    let fields = requested_fields(table, request);
    let request = &LoadRequest {
        columns: &fields,
        ..*request
    };
    let parser = ChunkParser {
        layout: &table.layout,
        request,
        needed_fields: needed_fields(request),
    };
    let mut assembly = Assembly::new(table, &parser);
    let streamed = assembly.read(&mut stream);
    let mut loaded = assembly.finish(streamed)?;
    if table.layout.row_names {
        let row_names = loaded.columns.pop().expect("row names were requested last");
        if let Some(row) = first_repeat(&row_names.into_keys()) {
            return Err(review::repeated_row_name(table, row).into());
        }
    }
    loaded.inputs.push(stream.digest.finish(&table.input.shown));
    Ok(loaded)
}

/// The field of each requested column, and then that of any row names.
fn requested_fields(table: &TextTable, request: &LoadRequest) -> Vec<ColumnRequest> {
    let mut fields = request.columns.to_vec();
    for field in &mut fields {
        field.position = table.field_of(field.position);
    }
    if table.layout.row_names {
        fields.push(ColumnRequest {
            position: 0,
            kind: ColumnKind::Keys,
        });
    }
    fields
}

/// How many fields a row must have.
fn needed_fields(request: &LoadRequest) -> usize {
    if request.is_preview() {
        return 0;
    }
    request
        .columns
        .iter()
        .map(|field| field.position + 1)
        .max()
        .unwrap_or(0)
}

#[derive(Default)]
struct ChunkTask {
    chunk: Chunk,
    /// Bytes of the file for each byte of text, so far. Under 1 if the file is packed.
    packing_ratio: f64,
    parsed: ParsedChunk,
}

/// Puts the parsed chunks together in order.
struct Assembly<'a> {
    table: &'a TextTable,
    parser: &'a ChunkParser<'a>,
    loaded: Loaded,
    /// The record that the last chunk left open.
    held: Vec<u8>,
    ending: ChunkEnding,
    overdrawn: Option<Overdrawn>,
}

impl<'a> Assembly<'a> {
    fn new(table: &'a TextTable, parser: &'a ChunkParser<'a>) -> Self {
        Self {
            table,
            parser,
            loaded: Loaded::new(parser.request),
            held: Vec::new(),
            ending: ChunkEnding::Clean,
            overdrawn: None,
        }
    }

    /// Takes chunks until the stream ends or fails, a chunk is faulty, or there are enough rows.
    fn read(&mut self, stream: &mut TextStream) -> io::Result<()> {
        let parser = self.parser;
        let chunk_bytes = self.table.chunk_bytes;
        let threads = if stream.ended() {
            1
        } else {
            parser.request.threads
        };
        let mut outcome = Ok(());
        let mut reported = 0;
        parallel::pipeline(
            threads,
            |task: &mut ChunkTask| {
                let filled = stream.next(&mut task.chunk, chunk_bytes);
                let consumed = stream.digest.bytes();
                (parser.request.progress)(consumed - reported);
                reported = consumed;
                task.packing_ratio = consumed as f64 / stream.unpacked as f64;
                filled.unwrap_or_else(|error| {
                    outcome = Err(error);
                    false
                })
            },
            |task| parser.parse(task.chunk.text(), &mut task.parsed),
            |task| self.add(task),
        );
        outcome
    }

    fn add(&mut self, task: &mut ChunkTask) -> ControlFlow<()> {
        let mut text = task.chunk.text();
        if !self.held.is_empty() {
            self.held.extend_from_slice(text);
            text = &self.held;
            self.parser.parse(text, &mut task.parsed);
        }
        let piece = &task.parsed.loaded;
        if let Err(overdrawn) = self
            .table
            .input
            .budget
            .keep(piece.rows, piece.columns.len())
        {
            self.overdrawn = Some(overdrawn);
            return ControlFlow::Break(());
        }
        if self.loaded.rows == 0 {
            let chunks = self.table.size as f64 / (text.len() as f64 * task.packing_ratio);
            let expected_rows = (piece.rows as f64 * chunks * ROOM_TO_SPARE) as usize;
            self.loaded
                .reserve(expected_rows.min(self.parser.request.enough_rows));
        }
        self.loaded.append(piece);
        self.ending = task.parsed.ending;
        self.held = self.open_record(text).to_vec();
        if self.held.len() > limits::LINE_BYTES {
            self.ending = ChunkEnding::Faulty;
        }
        parallel::break_if(self.ending == ChunkEnding::Faulty || self.has_enough_rows())
    }

    /// The end of `text` that has to be parsed again with the next chunk.
    fn open_record<'t>(&self, text: &'t [u8]) -> &'t [u8] {
        match self.ending {
            ChunkEnding::InQuotes { start } => &text[start..],
            // The empty lines under a totals row are not kept, or they could pile up.
            ChunkEnding::Closing { start, .. } => {
                let mut records = Records::new(&text[start..], self.table.layout.delimiter);
                records.next(&mut Vec::new());
                &text[start..start + records.position]
            }
            ChunkEnding::Clean | ChunkEnding::Faulty => &[],
        }
    }

    fn has_enough_rows(&self) -> bool {
        self.loaded.rows >= self.parser.request.enough_rows
    }

    /// `streamed` says whether the file could be read to its end.
    fn finish(mut self, streamed: io::Result<()>) -> Result<Loaded> {
        if let Some(overdrawn) = &self.overdrawn {
            return Err(too_large(&self.table.input, overdrawn).into());
        }
        let line_faults = || review::faults(self.table, self.parser.needed_fields);
        if self.ending == ChunkEnding::Faulty {
            return Err(line_faults());
        }
        if self.has_enough_rows() {
            return Ok(self.loaded);
        }
        // A file that is cut short may well end inside quotes, so this is told first.
        streamed.map_err(|error| failed(&self.table.input, &error))?;
        match self.ending {
            ChunkEnding::InQuotes { .. } | ChunkEnding::Faulty => return Err(line_faults()),
            ChunkEnding::Closing { footer: None, .. } => self.loaded.totals_rows = 1,
            ChunkEnding::Closing {
                footer: Some(Footer::RowCount(stated)),
                ..
            } if stated != self.loaded.rows => {
                let observation = format!(
                    "the last line speaks of {stated} rows, and the table has {}",
                    self.loaded.rows
                );
                let remedy =
                    "export the data again, or delete that line if rows were changed on purpose";
                return Err(file_fault(&self.table.input.shown, &observation, remedy).into());
            }
            ChunkEnding::Closing { .. } | ChunkEnding::Clean => {}
        }
        Ok(self.loaded)
    }
}
