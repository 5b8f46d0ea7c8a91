//! Finds a text file's delimiter and header, and says which records are rows of the table.

use std::ops::Range;

use super::records::{Records, Span, Step, content, line_ends, unescaped};
use crate::diagnostic::Place;
use crate::read::columns::value::{is_totals_label, trimmed};
use crate::read::file::Options;
use crate::read::file::header::{Header, guess_start};
use crate::read::limits;

/// A comma comes late, because it is also found in the numbers and names of files that use another delimiter.
const DELIMITERS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];

#[derive(Debug, Clone)]
pub struct Layout {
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
pub enum Shape {
    Row,
    Empty,
    Misshapen,
}

impl Layout {
    /// None if `head`, the start of the file, holds nothing.
    pub fn find(head: &[u8], file: &str, options: &Options) -> Option<(Self, Header)> {
        let (declared, skipped) =
            declared_delimiter(head).map_or((None, 0), |(byte, end)| (Some(byte), end));
        let candidates = declared.map_or(DELIMITERS.to_vec(), |delimiter| vec![delimiter]);
        let body = &head[skipped..];
        let (delimiter, index) =
            by_names(body, &candidates, options).or_else(|| by_shape(body, &candidates))?;
        // Without a header, nothing tells a title from a row with blanks, so no line is passed over.
        let mut rows = lines(body, delimiter)
            .skip(if options.headerless { 0 } else { index })
            .filter(Line::is_filled);
        let first = rows.next()?;
        let line = skipped + first.range.start..skipped + first.range.end;
        let text = String::from_utf8_lossy(&head[line.clone()]);
        let place = Place::line(
            file,
            line_ends(&head[..line.start]) + 1,
            text.trim_end(),
            0..text.trim_end().len(),
        );
        let width = first.cells.len();
        if options.headerless {
            let header = Header {
                names: Header::numbered(width),
                place,
                hint: None,
            };
            return Some((
                Self {
                    delimiter,
                    width,
                    row_names: false,
                    start: line.start,
                },
                header,
            ));
        }
        let row_names = rows
            .next()
            .is_some_and(|row| row.cells.len() == width + 1 && body[row.range.start] == b'"');
        let names = first
            .cells
            .iter()
            .map(|name| trimmed(name).to_owned())
            .collect();
        let layout = Self {
            delimiter,
            width: width + usize::from(row_names),
            row_names,
            start: line.end,
        };
        Some((
            layout,
            Header {
                names,
                place,
                hint: None,
            },
        ))
    }

    /// A row may lack fields at its end, as some programs write it, but none of the first `needed`.
    #[inline(always)]
    pub fn shape(&self, text: &[u8], fields: &[Span], needed: usize) -> Shape {
        let least = if self.delimiter == b' ' || self.row_names {
            self.width
        } else {
            needed
        };
        if fields
            .iter()
            .all(|field| content(field.of(text)).is_empty())
        {
            Shape::Empty
        } else if fields.len() > self.width
            || fields.len() < least
            || self.row_names && !fields[0].of(text).starts_with(b"\"")
        {
            Shape::Misshapen
        } else {
            Shape::Row
        }
    }
}

/// Whether a record is labelled as the sum of the rows above it.
pub fn is_totals(text: &[u8], fields: &[Span]) -> bool {
    let label = fields
        .iter()
        .map(|field| content(field.of(text)))
        .find(|cell| !cell.is_empty());
    label.is_some_and(|label| is_totals_label(&String::from_utf8_lossy(label)))
}

/// The delimiter in Excel's `sep=;` line, and where that line ends.
fn declared_delimiter(head: &[u8]) -> Option<(u8, usize)> {
    let end = memchr::memchr2(b'\n', b'\r', head)?;
    match head[..end].strip_prefix(b"\"").unwrap_or(&head[..end]) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, ..]
            if delimiter.is_ascii() && *delimiter != b'"' =>
        {
            Some((*delimiter, end))
        }
        _ => None,
    }
}

struct Line {
    range: Range<usize>,
    cells: Vec<String>,
}

impl Line {
    fn is_filled(&self) -> bool {
        self.cells.iter().any(|cell| !cell.is_empty())
    }
}

/// The first records. A line with an odd quote in it, which may be a title, counts as one cell.
fn lines(text: &[u8], delimiter: u8) -> impl Iterator<Item = Line> {
    let (mut start, mut fields) = (0, Vec::new());
    let next = move || {
        let rest = &text[start..];
        let mut records = Records::new(rest, delimiter);
        let (length, cells) = match records.next(&mut fields) {
            Step::End => return None,
            Step::Record => (
                records.position,
                fields
                    .iter()
                    .map(|field| unescaped(field.of(rest)))
                    .collect(),
            ),
            Step::Unclosed(_) | Step::Stray(_) => {
                let end = memchr::memchr2(b'\n', b'\r', rest)?;
                (
                    end + 1,
                    vec![String::from_utf8_lossy(&rest[..end]).into_owned()],
                )
            }
        };
        start += length;
        Some(Line {
            range: start - length..start,
            cells,
        })
    };
    std::iter::from_fn(next).take(limits::HEADER_SEARCH_ROWS)
}

/// The delimiter and line that show the most of the spec's column names.
fn by_names(text: &[u8], candidates: &[u8], options: &Options) -> Option<(u8, usize)> {
    if options.headerless {
        return None;
    }
    let search = |depth: usize| {
        let found = candidates.iter().filter_map(|&delimiter| {
            let (index, held) = options
                .sought
                .best_row(lines(text, delimiter).take(depth).map(|line| line.cells))?;
            Some((delimiter, index, held))
        });
        // A title such as "score and outcome by customer" holds the names too, when it is split at spaces.
        found.min_by_key(|&(delimiter, index, held)| (usize::MAX - held, delimiter == b' ', index))
    };
    let on_first_line =
        search(1).filter(|&(delimiter, _, held)| held == options.sought.len() && delimiter != b' ');
    let (delimiter, index, held) = on_first_line.or_else(|| search(usize::MAX))?;
    if delimiter == b' ' && held < options.sought.len() && by_shape(text, candidates)?.0 != b' ' {
        return None;
    }
    Some((delimiter, index))
}

/// The delimiter that gives most lines the same number of fields, and the line at which the table then starts.
fn by_shape(text: &[u8], candidates: &[u8]) -> Option<(u8, usize)> {
    let rows = |delimiter| {
        lines(text, delimiter)
            .take(200)
            .map(|line| line.cells)
            .collect::<Vec<_>>()
    };
    let regular_lines = |delimiter| {
        let mut widths: Vec<usize> = rows(delimiter)
            .iter()
            .map(Vec::len)
            .filter(|&width| width > 1)
            .collect();
        widths.sort_unstable();
        widths
            .chunk_by(|a, b| a == b)
            .map(<[_]>::len)
            .max()
            .unwrap_or(0)
    };
    let regular: Vec<usize> = candidates
        .iter()
        .map(|&delimiter| regular_lines(delimiter))
        .collect();
    let most = *regular.iter().max()?;
    let delimiter = candidates[regular.iter().position(|&lines| lines * 10 >= most * 9)?];
    Some((delimiter, guess_start(&rows(delimiter))?))
}
