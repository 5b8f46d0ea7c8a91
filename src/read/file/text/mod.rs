//! Delimited text and `json`, plain or gzipped.
//!
//! `stream` gives the text in chunks, and `records` splits those into fields. `detect` finds the `layout` in the
//! first chunk. `load` has each chunk parsed by `parse`, and `review` reads the file again to show a fault's line.

mod detect;
mod json;
mod json_record;
mod layout;
mod load;
mod parse;
mod records;
mod review;
mod stream;
mod swallowed;
mod table;
#[cfg(test)]
mod tests;
mod trimmings;

use encoding_rs::{Encoding, UTF_8};

use super::errors::{ENCODING_REMEDY, failed, file_fault, unreadable};
use super::header::Header;
use super::input_file::{InputFile, OpenFile};
use super::reader::{FileOptions, FoundCell, LoadRequest, Loaded, TableReader};
use crate::diagnostic::{Diagnostic, Result};
use crate::read::limits;
use json::JsonFile;
use stream::{Chunk, Packing, TextStream};
use table::TextTable;

struct TextFile {
    table: TextTable,
    header: Header,
    /// At the first row, until the file is loaded.
    stream: Option<TextStream>,
}

/// Opens the file as JSON if it starts like that, and else as delimited text.
pub fn open(
    input: &InputFile,
    file: OpenFile,
    gzip: bool,
    options: &FileOptions,
) -> Result<Box<dyn TableReader>> {
    /// Enough to pass the indentation before a first key.
    const START_BYTES: usize = 256;
    let encoding = declared_encoding(input, options)?;
    let packing = Packing { gzip, encoding };
    let mut stream = TextStream::new(file, packing, input.budget.clone());
    let start = stream
        .peek(START_BYTES)
        .map_err(|error| failed(input, &error))?;
    if json::starts_with_record(start) {
        Ok(Box::new(JsonFile::open(input, stream, options)?))
    } else {
        Ok(Box::new(TextFile::open(input, stream, packing, options)?))
    }
}

impl TextFile {
    fn open(
        input: &InputFile,
        mut stream: TextStream,
        packing: Packing,
        options: &FileOptions,
    ) -> Result<Self> {
        let size = input.size().map_err(|error| unreadable(input, &error))?;
        let chunk_bytes = chunk_bytes(size, packing.gzip);
        let mut first_chunk = Chunk::default();
        stream
            .next(&mut first_chunk, chunk_bytes)
            .map_err(|error| failed(input, &error))?;
        let head = first_chunk.text();
        if looks_binary(head) {
            let observation = "this is not UTF-8 text, a workbook or Parquet";
            let remedy = "if it is UTF-16, add `encoding: utf-16le` to the source; else export it as CSV or Parquet";
            return Err(file_fault(&input.shown, observation, remedy).into());
        }
        let Some((layout, mut header)) = detect::layout_and_header(head, &input.shown, options)
        else {
            return Err(file_fault(
                &input.shown,
                "the file holds no table",
                "export the data again",
            )
            .into());
        };
        header.hint = hint(head);
        stream.put_back(&head[layout.start..]);
        let table = TextTable {
            input: input.clone(),
            size,
            packing,
            layout,
            chunk_bytes,
        };
        Ok(Self {
            table,
            header,
            stream: Some(stream),
        })
    }
}

/// A small file gets a buffer no larger than its text can be.
fn chunk_bytes(file_size: u64, gzip: bool) -> usize {
    /// The most bytes of UTF-8 that one byte of another encoding becomes.
    const GROWTH: usize = 3;
    /// Room to meet the end of the file, even of an empty one, in the first read.
    const SPARE: usize = 16;
    if gzip {
        return limits::READ_BYTES;
    }
    limits::READ_BYTES.min(file_size as usize * GROWTH + SPARE)
}

/// Text may hold a stray NUL. UTF-16 and binary formats hold many from their start.
fn looks_binary(head: &[u8]) -> bool {
    const BYTES_SEARCHED: usize = 1024;
    const STRAY_NULS: usize = 4;
    let nuls = head
        .iter()
        .take(BYTES_SEARCHED)
        .filter(|&&byte| byte == 0)
        .count();
    nuls > STRAY_NULS
}

/// What may explain a column that is not found.
fn hint(head: &[u8]) -> Option<String> {
    if str::from_utf8(head).is_err() {
        Some(format!("the file is not UTF-8: {ENCODING_REMEDY}"))
    } else if head
        .split(|&byte| byte == b'\n')
        .any(json::starts_with_record)
    {
        Some("the file holds JSON records: delete whatever stands around them".to_owned())
    } else if matches!(head.trim_ascii_start(), [b'{' | b'[' | b'<', ..]) {
        Some("the file looks like XML, HTML or JSON without records: export it as CSV".to_owned())
    } else {
        None
    }
}

/// None for UTF-8, which needs no decoding.
fn declared_encoding(
    input: &InputFile,
    options: &FileOptions,
) -> Result<Option<&'static Encoding>, Diagnostic> {
    let Some(label) = options.encoding else {
        return Ok(None);
    };
    match encoding_named(label) {
        Some(encoding) if encoding == UTF_8 => Ok(None),
        Some(encoding) => Ok(Some(encoding)),
        None => {
            let observation = format!("\"{label}\" is not a known `encoding`");
            let remedy = "write a name such as utf-8, utf-16le, windows-1252, shift_jis or gbk";
            Err(file_fault(&input.shown, &observation, remedy))
        }
    }
}

/// Takes the web's names for encodings, and the few others that Python and Windows use.
fn encoding_named(label: &str) -> Option<&'static Encoding> {
    let label = label.to_lowercase();
    let label = match label.as_str() {
        "utf-8-sig" | "utf_8" => "utf-8",
        "latin-1" | "latin_1" => "latin1",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        other => other,
    };
    Encoding::for_label_no_replacement(label.as_bytes())
}

impl TableReader for TextFile {
    fn header(&self) -> &Header {
        &self.header
    }

    fn load(&mut self, request: &LoadRequest) -> Result<Loaded> {
        let stream = self.stream.take().expect("a file is loaded once");
        load::load(&self.table, stream, request)
    }

    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<FoundCell> {
        review::look_up(&self.table, self.table.field_of(column), rows)
    }

    fn suggests_decimal_comma(&self) -> bool {
        self.table.layout.delimiter == b';'
    }
}
