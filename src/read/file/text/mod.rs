//! Delimited text, plain or gzipped.

mod layout;
mod load;
mod records;
mod review;
mod stream;
#[cfg(test)]
mod tests;

use std::fs::File;

use encoding_rs::{Encoding, UTF_8};

use super::{Grid, Loaded, Options, Request, Spot, unreadable};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::read::InputFile;
use crate::read::file::header::Header;
use layout::Layout;
use stream::{Chunk, Packing, Stream};

/// Small enough to stay in a core's cache from reading through hashing to parsing.
const CHUNK_BYTES: usize = 256 << 10;

pub struct TextFile {
    input: InputFile,
    size: u64,
    packing: Packing,
    layout: Layout,
    header: Header,
    /// At the first row, until the file is loaded.
    stream: Option<Stream>,
    chunk_bytes: usize,
}

impl TextFile {
    pub fn open(input: &InputFile, file: File, gzip: bool, options: &Options) -> Result<Self> {
        let fault = |observation: &str, remedy: &str| {
            Diagnostic::new(observation)
                .at(Place::file(&input.shown))
                .remedy(remedy)
        };
        let encoding = options.encoding.map(|label| {
            encoding_named(label).ok_or_else(|| {
                let remedy = "write a name such as utf-8, utf-16le, windows-1252, shift_jis or gbk";
                fault(&format!("\"{label}\" is not a known `encoding`"), remedy)
            })
        });
        let packing = Packing {
            gzip,
            encoding: encoding.transpose()?.filter(|&encoding| encoding != UTF_8),
        };
        let size = file
            .metadata()
            .map_err(|error| unreadable(input, &error))?
            .len();
        let chunk_bytes = if gzip {
            CHUNK_BYTES
        } else {
            CHUNK_BYTES.min(size as usize * 3 + 16)
        };
        let (mut stream, mut head) = (Stream::new(file, packing), Chunk::default());
        stream
            .next(&mut head, chunk_bytes)
            .map_err(|error| unreadable(input, &error))?;
        let head = head.text();
        if head.iter().take(1024).filter(|&&byte| byte == 0).count() > 4 {
            let remedy = "if it is UTF-16, add `encoding: utf-16le` to the source; else export it as CSV or Parquet";
            return Err(fault("this is not UTF-8 text, a workbook or Parquet", remedy).into());
        }
        let (layout, mut header) = Layout::find(head, &input.shown, options)
            .ok_or_else(|| fault("the file holds no table", "export the data again"))?;
        if str::from_utf8(head).is_err() {
            header.hint = Some(format!(
                "the file is not UTF-8: {}",
                crate::read::ENCODING_REMEDY
            ));
        } else if matches!(head.trim_ascii_start(), [b'{' | b'[' | b'<', ..]) {
            header.hint =
                Some("the file looks like JSON, XML or HTML: export it as CSV".to_owned());
        }
        stream.put_back(&head[layout.start..]);
        Ok(Self {
            input: input.clone(),
            size,
            packing,
            layout,
            header,
            stream: Some(stream),
            chunk_bytes,
        })
    }

    /// The field that holds a column of the header.
    fn field_of(&self, column: usize) -> usize {
        column + usize::from(self.layout.row_names)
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

impl Grid for TextFile {
    fn header(&self) -> &Header {
        &self.header
    }

    fn load(&mut self, request: &Request) -> Result<Loaded> {
        let stream = self.stream.take().expect("a file is loaded once");
        load::load(self, stream, request)
    }

    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<Spot> {
        review::look_up(self, self.field_of(column), rows)
    }

    fn suggests_decimal_comma(&self) -> bool {
        self.layout.delimiter == b';'
    }
}
