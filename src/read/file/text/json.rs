//! JSON Lines, or a JSON array of records. Each key is a column, and a key that a record lacks is a blank.

use std::ops::Range;

use foldhash::HashSet;
use rayon::prelude::*;
use serde_json::value::RawValue as Json;

use super::json_record::{self, Field};
use super::records::line_ends;
use super::stream::TextStream;
use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::read::columns::value::RawValue;
use crate::read::file::errors::{ENCODING_REMEDY, failed, file_fault, too_large};
use crate::read::file::header::Header;
use crate::read::file::input_file::InputFile;
use crate::read::file::reader::{FileOptions, FoundCell, LoadRequest, Loaded, TableReader};
use crate::read::limits;

/// Records that one thread parses at a time.
const BATCH: usize = 4096;
const RECORDS_REMEDY: &str =
    "write one record for each row, as pandas does with orient=\"records\"";

pub struct JsonFile {
    file: InputFile,
    input: Input,
    text: String,
    /// Where each record lies in the text.
    records: Vec<Range<usize>>,
    header: Header,
    /// For each column.
    is_nested: Vec<bool>,
}

pub fn starts_with_record(start: &[u8]) -> bool {
    let mut marks = start
        .iter()
        .filter(|byte| !byte.is_ascii_whitespace())
        .peekable();
    marks.next_if_eq(&&b'[');
    marks.next() == Some(&b'{') && marks.next() == Some(&b'"')
}

impl JsonFile {
    pub fn open(input: &InputFile, mut stream: TextStream, options: &FileOptions) -> Result<Self> {
        let file = &input.shown;
        let bytes = stream
            .read_to_end()
            .map_err(|error| failed(input, &error))?;
        let text = String::from_utf8(bytes)
            .map_err(|_| file_fault(file, "the file is not UTF-8", ENCODING_REMEDY))?;
        let text = with_null_for_nan(text);
        let records = records(&text).map_err(|error| {
            let remedy = "correct it, or export the data again; a missing value is written as null";
            file_fault(file, &format!("the JSON is not valid: {error}"), remedy)
        })?;
        let mut json = Self {
            file: input.clone(),
            input: stream.digest.finish(file),
            text,
            records,
            header: Header::new(Vec::new(), Place::file(file)),
            is_nested: Vec::new(),
        };
        json.find_columns(options)?;
        Ok(json)
    }

    /// The keys of the first records. Since writers leave out nulls, the search goes on while a wanted key is missing.
    fn find_columns(&mut self, options: &FileOptions) -> Result<(), Diagnostic> {
        let mut names = Vec::new();
        let mut is_nested = Vec::new();
        let mut seen = HashSet::default();
        for records in self.records.chunks(limits::HEADER_SEARCH_ROWS) {
            for record in records {
                for field in self.fields(record)? {
                    if names.len() < limits::JSON_KEYS && seen.insert(field.name.clone()) {
                        names.push(field.name.into_owned());
                        is_nested.push(field.is_nested);
                    }
                }
            }
            let held = options
                .wanted
                .best_row([&names].into_iter())
                .map_or(0, |found| found.names_held);
            if held == options.wanted.len() || names.len() == limits::JSON_KEYS {
                break;
            }
        }
        self.header.names = names;
        self.is_nested = is_nested;
        if self.records.len() == 1 {
            self.header.hint = Some(format!("the JSON holds a single record: {RECORDS_REMEDY}"));
        }
        Ok(())
    }

    fn fields(&self, record: &Range<usize>) -> Result<Vec<Field<'_>>, Diagnostic> {
        json_record::fields(&self.text[record.clone()]).map_err(|_| {
            Diagnostic::new("this is not a valid record")
                .at(self.place(record))
                .remedy(RECORDS_REMEDY)
        })
    }

    fn place(&self, record: &Range<usize>) -> Place {
        let number = self
            .records
            .partition_point(|other| other.start <= record.start);
        let line = line_ends(&self.text.as_bytes()[..record.start]) + 1;
        Place::part(&self.input.path, format!("record {number}, on line {line}"))
    }

    fn cell<'f>(&self, fields: &'f [Field], column: usize) -> RawValue<'f> {
        let name = &self.header.names[column];
        // Most records have every key, in the same order.
        let usual = fields.get(column).filter(|field| field.name == *name);
        let field = usual.or_else(|| fields.iter().find(|field| field.name == *name));
        field.map_or(RawValue::Blank, Field::cell)
    }

    fn load_batch(
        &self,
        records: &[Range<usize>],
        request: &LoadRequest,
    ) -> Result<Loaded, Diagnostic> {
        let rows: Vec<Vec<Field>> = records
            .iter()
            .map(|record| self.fields(record))
            .collect::<Result<_, _>>()?;
        let mut piece = Loaded::new(request);
        piece.rows = rows.len();
        for (column, wanted) in piece.columns.iter_mut().zip(request.columns) {
            column.extend(rows.iter().map(|fields| self.cell(fields, wanted.position)));
        }
        Ok(piece)
    }
}

/// Python writes a missing number as `NaN`, which is not JSON.
fn with_null_for_nan(text: String) -> String {
    const NAN: &str = "NaN";
    if !text.contains(NAN) {
        return text;
    }
    let mut valid = String::with_capacity(text.len());
    let mut is_in_string = false;
    for piece in text.split_inclusive('"') {
        if is_in_string {
            valid.push_str(piece);
        } else {
            valid.push_str(&piece.replace(NAN, "null"));
        }
        let backslashes = piece
            .bytes()
            .rev()
            .skip(1)
            .take_while(|&byte| byte == b'\\');
        let is_escaped = backslashes.count() % 2 == 1;
        is_in_string ^= !is_escaped;
    }
    valid
}

fn records(text: &str) -> serde_json::Result<Vec<Range<usize>>> {
    let range = |record: &Json| {
        let start = record.get().as_ptr().addr() - text.as_ptr().addr();
        start..start + record.get().len()
    };
    if text.trim_start().starts_with('[') {
        let records: Vec<&Json> = serde_json::from_str(text)?;
        Ok(records.into_iter().map(range).collect())
    } else {
        let records = serde_json::Deserializer::from_str(text).into_iter::<&Json>();
        records.map(|record| record.map(range)).collect()
    }
}

impl TableReader for JsonFile {
    fn header(&self) -> &Header {
        &self.header
    }

    fn load(&mut self, request: &LoadRequest) -> Result<Loaded> {
        let records = &self.records[..self.records.len().min(request.enough_rows)];
        let kept = self.file.budget.keep(records.len(), request.columns.len());
        kept.map_err(|overdrawn| too_large(&self.file, &overdrawn))?;
        let pieces: Vec<_> = records
            .par_chunks(BATCH)
            .map(|batch| self.load_batch(batch, request))
            .collect();
        let mut loaded = Loaded::new(request);
        loaded.reserve(records.len());
        for piece in pieces {
            loaded.append(&piece?);
        }
        (request.progress)(self.input.bytes);
        loaded.inputs.push(self.input.clone());
        Ok(loaded)
    }

    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<FoundCell> {
        let found = |&row: &usize| {
            let record = &self.records[row];
            let fields = self.fields(record).unwrap_or_default();
            FoundCell {
                place: self.place(record),
                text: self.cell(&fields, column).text().into_owned(),
            }
        };
        rows.iter().map(found).collect()
    }

    fn may_lack_header(&self) -> bool {
        false
    }

    fn is_nested(&self, column: usize) -> bool {
        self.is_nested.get(column) == Some(&true)
    }
}
