//! Parses one chunk of text into a piece of each requested column.

use super::layout::{RecordShape, TextLayout, is_totals};
use super::records::{FieldSpan, Records, Scanned, content};
use super::trimmings::Footer;
use crate::read::columns::value::RawValue;
use crate::read::file::reader::{LoadRequest, Loaded};

/// What came of one chunk. Its memory is used again for another.
#[derive(Default)]
pub struct ParsedChunk {
    pub loaded: Loaded,
    pub ending: ChunkEnding,
    /// The requested fields of each row.
    spans: Vec<FieldSpan>,
}

/// `start` is the offset of a record that depends on what follows it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum ChunkEnding {
    #[default]
    Clean,
    InQuotes {
        start: usize,
    },
    /// It closes the table if no row follows: as a `footer`, or else as a totals row.
    Closing {
        start: usize,
        footer: Option<Footer>,
    },
    Faulty,
}

/// How many rows a chunk holds, and how it ends.
struct ChunkRows {
    count: usize,
    ending: ChunkEnding,
}

impl ChunkRows {
    const FAULTY: Self = Self {
        count: 0,
        ending: ChunkEnding::Faulty,
    };
}

pub struct ChunkParser<'a> {
    pub layout: &'a TextLayout,
    /// Its positions count fields, among them any row name.
    pub request: &'a LoadRequest<'a>,
    /// How many fields a row must have.
    pub needed_fields: usize,
}

impl ChunkParser<'_> {
    pub fn parse(&self, text: &[u8], parsed: &mut ParsedChunk) {
        let rows = self.split(text, &mut parsed.spans);
        parsed.ending = rows.ending;
        parsed.loaded.reset(self.request);
        parsed.loaded.rows = rows.count;
        let width = self.request.columns.len();
        for (index, column) in parsed.loaded.columns.iter_mut().enumerate() {
            let spans = parsed.spans.chunks_exact(width).take(rows.count);
            column.extend(spans.map(|row| RawValue::Text(content(row[index].of(text)))));
            column.unescape_quotes();
        }
    }

    /// Notes where the requested fields lie. Only the last record may be misshapen, since a footer or a totals row can be.
    fn split(&self, text: &[u8], spans: &mut Vec<FieldSpan>) -> ChunkRows {
        spans.clear();
        let mut records = Records::of_table(text, self.layout.delimiter, self.layout.width);
        let mut fields = Vec::new();
        let mut count = 0;
        let mut last_start = 0;
        let mut last_shape = RecordShape::Empty;
        loop {
            let start = records.position;
            match records.next(&mut fields) {
                Scanned::Record => {}
                Scanned::End => return self.finish(text, count, last_start, last_shape),
                Scanned::Unclosed(_) if last_shape != RecordShape::Misshapen => {
                    return ChunkRows {
                        count,
                        ending: ChunkEnding::InQuotes { start },
                    };
                }
                Scanned::Unclosed(_) | Scanned::Stray(_) => return ChunkRows::FAULTY,
            }
            let shape = self.layout.shape(text, &fields, self.needed_fields);
            if shape == RecordShape::Empty {
                continue;
            }
            if last_shape == RecordShape::Misshapen {
                return ChunkRows::FAULTY;
            }
            last_start = start;
            last_shape = shape;
            if shape == RecordShape::Row {
                for column in self.request.columns {
                    spans.push(fields.get(column.position).copied().unwrap_or_default());
                }
                count += 1;
            }
        }
    }

    /// Judges the last record that is not empty, which has the given `start` and `shape`.
    fn finish(&self, text: &[u8], mut count: usize, start: usize, shape: RecordShape) -> ChunkRows {
        let last = &text[start..];
        let mut fields = Vec::new();
        Records::new(last, self.layout.delimiter).next(&mut fields);
        let footer = Footer::of(last);
        let ending = if footer.is_some() || is_totals(last, &fields) {
            if shape == RecordShape::Row {
                count -= 1;
            }
            ChunkEnding::Closing { start, footer }
        } else if shape == RecordShape::Misshapen {
            ChunkEnding::Faulty
        } else {
            ChunkEnding::Clean
        };
        ChunkRows { count, ending }
    }
}
