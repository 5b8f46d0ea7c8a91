//! Finds a text file's delimiter and header in its first lines.

use std::cmp::Reverse;
use std::ops::Range;

use super::layout::TextLayout;
use super::records::{Records, Scanned, line_ends, unescaped};
use super::trimmings::lines_under_header;
use crate::diagnostic::Place;
use crate::read::columns::value::trimmed;
use crate::read::file::header::{Header, HeaderMatch, WantedNames, guess_start};
use crate::read::file::reader::FileOptions;
use crate::read::limits;

/// A comma comes late, because it is also found in the numbers and names of files that use another delimiter.
const DELIMITERS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];
/// Lines whose widths are compared. So many outweigh any titles and notes above the table.
const SHAPE_LINES: usize = 200;
/// An earlier delimiter wins if it makes this share of the regular lines that the best one makes.
const NEARLY_AS_REGULAR_PERCENT: usize = 90;

/// None if `head`, the start of the file, holds nothing.
pub fn layout_and_header(
    head: &[u8],
    file: &str,
    options: &FileOptions,
) -> Option<(TextLayout, Header)> {
    let search = DelimiterSearch::new(head);
    let TableStart { delimiter, line } = search.table_start(options)?;
    // Without a header, nothing tells a title from a row with blanks, so no line is passed over.
    let titles = if options.headerless { 0 } else { line };
    let mut lines = search
        .lines(delimiter)
        .skip(titles)
        .filter(SplitLine::is_filled);
    let first = lines.next()?;
    let place = place_of(&first, head, file);
    let width = first.cells.len();
    if options.headerless {
        let layout = TextLayout {
            delimiter,
            width,
            row_names: false,
            start: first.range.start,
        };
        return Some((layout, Header::new(Header::numbered(width), place)));
    }
    let start = end_of_header(head, &first, delimiter);
    let first_row = lines.find(|row| row.range.start >= start);
    let row_width = first_row.as_ref().map(|row| row.cells.len());
    // numpy and gnuplot write the header as a comment.
    let is_comment = delimiter == b' ' && first.cells[0] == "#" && row_width == Some(width - 1);
    let names = &first.cells[usize::from(is_comment)..];
    let width = names.len();
    let row_names =
        first_row.is_some_and(|row| row.cells.len() == width + 1 && head[row.range.start] == b'"');
    let layout = TextLayout {
        delimiter,
        width: width + usize::from(row_names),
        row_names,
        start,
    };
    let names = names.iter().map(|name| trimmed(name).to_owned()).collect();
    Some((layout, Header::new(names, place)))
}

/// The offset behind the header's `names`, and behind any lines under them that are no rows.
fn end_of_header(head: &[u8], names: &SplitLine, delimiter: u8) -> usize {
    let next = |line: &SplitLine| SplitLine::at(head, line.range.end, delimiter);
    let under: Vec<SplitLine> = std::iter::successors(next(names), next).take(2).collect();
    let cells: Vec<&[String]> = under.iter().map(|line| line.cells.as_slice()).collect();
    let last = under[..lines_under_header(&cells)].last();
    last.unwrap_or(names).range.end
}

fn place_of(line: &SplitLine, head: &[u8], file: &str) -> Place {
    let number = line_ends(&head[..line.range.start]) + 1;
    let text = String::from_utf8_lossy(&head[line.range.clone()]);
    let text = text.trim_end();
    Place::line(file, number, text, 0..text.len())
}

struct TableStart {
    delimiter: u8,
    /// The index of the table's first line.
    line: usize,
}

struct NamedHeader {
    delimiter: u8,
    found: HeaderMatch,
}

struct DelimiterSearch<'a> {
    head: &'a [u8],
    /// The offset behind any `sep=` line.
    start: usize,
    candidates: Vec<u8>,
}

impl<'a> DelimiterSearch<'a> {
    /// Excel's `sep=;` line leaves one candidate.
    fn new(head: &'a [u8]) -> Self {
        if let Some(end) = memchr::memchr2(b'\n', b'\r', head)
            && let Some(delimiter) = declared_delimiter(&head[..end])
        {
            return Self {
                head,
                start: end,
                candidates: vec![delimiter],
            };
        }
        Self {
            head,
            start: 0,
            candidates: DELIMITERS.to_vec(),
        }
    }

    /// The first records.
    fn lines(&self, delimiter: u8) -> impl Iterator<Item = SplitLine> {
        let mut start = self.start;
        let next = move || {
            let line = SplitLine::at(self.head, start, delimiter)?;
            start = line.range.end;
            Some(line)
        };
        std::iter::from_fn(next).take(limits::HEADER_SEARCH_ROWS)
    }

    fn table_start(&self, options: &FileOptions) -> Option<TableStart> {
        if options.headerless {
            return self.by_shape();
        }
        let Some(NamedHeader { delimiter, found }) = self.by_names(&options.wanted) else {
            return self.by_shape();
        };
        // Some of the names between spaces may be just words, so the shape of the lines has to agree.
        if delimiter == b' ' && found.names_held < options.wanted.len() {
            let by_shape = self.by_shape()?;
            if by_shape.delimiter != b' ' {
                return Some(by_shape);
            }
        }
        Some(TableStart {
            delimiter,
            line: found.row,
        })
    }

    /// The delimiter and line that show the most of the spec's column names.
    fn by_names(&self, wanted: &WantedNames) -> Option<NamedHeader> {
        if let Some(on_first_line) = self.best_header(wanted, 1)
            && on_first_line.found.names_held == wanted.len()
            && on_first_line.delimiter != b' '
        {
            return Some(on_first_line);
        }
        self.best_header(wanted, limits::HEADER_SEARCH_ROWS)
    }

    fn best_header(&self, wanted: &WantedNames, lines_searched: usize) -> Option<NamedHeader> {
        let headers = self.candidates.iter().filter_map(|&delimiter| {
            let rows = self
                .lines(delimiter)
                .take(lines_searched)
                .map(|line| line.cells);
            let found = wanted.best_row(rows)?;
            Some(NamedHeader { delimiter, found })
        });
        // A title such as "score and outcome by customer" holds the names too, when it is split at spaces.
        headers.min_by_key(|header| {
            let is_split_at_spaces = header.delimiter == b' ';
            (
                Reverse(header.found.names_held),
                is_split_at_spaces,
                header.found.row,
            )
        })
    }

    /// The delimiter that gives most lines the same number of fields, and the line at which the table then starts.
    fn by_shape(&self) -> Option<TableStart> {
        let regular: Vec<usize> = self
            .candidates
            .iter()
            .map(|&delimiter| regular_lines(&self.top_rows(delimiter)))
            .collect();
        let most = *regular.iter().max()?;
        let chosen = regular
            .iter()
            .position(|&lines| lines * 100 >= most * NEARLY_AS_REGULAR_PERCENT)?;
        let delimiter = self.candidates[chosen];
        let line = guess_start(&self.top_rows(delimiter))?;
        Some(TableStart { delimiter, line })
    }

    fn top_rows(&self, delimiter: u8) -> Vec<Vec<String>> {
        self.lines(delimiter)
            .take(SHAPE_LINES)
            .map(|line| line.cells)
            .collect()
    }
}

/// How many rows have the commonest width above 1.
fn regular_lines(rows: &[Vec<String>]) -> usize {
    let mut widths: Vec<usize> = rows
        .iter()
        .map(Vec::len)
        .filter(|&width| width > 1)
        .collect();
    widths.sort_unstable();
    let runs = widths.chunk_by(|a, b| a == b);
    runs.map(|run| run.len()).max().unwrap_or(0)
}

fn declared_delimiter(line: &[u8]) -> Option<u8> {
    let line = line.strip_prefix(b"\"").unwrap_or(line);
    let (keyword, rest) = line.split_at_checked(b"sep=".len())?;
    let &delimiter = rest.first()?;
    let is_declaration =
        keyword.eq_ignore_ascii_case(b"sep=") && delimiter.is_ascii() && delimiter != b'"';
    is_declaration.then_some(delimiter)
}

struct SplitLine {
    /// Where it lies in the head of the file.
    range: Range<usize>,
    cells: Vec<String>,
}

impl SplitLine {
    /// The record at `start`. A line with an odd quote in it, which may be a title, counts as one cell.
    fn at(head: &[u8], start: usize, delimiter: u8) -> Option<Self> {
        let rest = &head[start..];
        let mut records = Records::new(rest, delimiter);
        let mut fields = Vec::new();
        match records.next(&mut fields) {
            Scanned::End => None,
            Scanned::Record => Some(Self {
                range: start..start + records.position,
                cells: fields
                    .iter()
                    .map(|field| unescaped(field.of(rest)))
                    .collect(),
            }),
            Scanned::Unclosed(_) | Scanned::Stray(_) => {
                let end = memchr::memchr2(b'\n', b'\r', rest)?;
                Some(Self {
                    range: start..start + end + 1,
                    cells: vec![String::from_utf8_lossy(&rest[..end]).into_owned()],
                })
            }
        }
    }

    fn is_filled(&self) -> bool {
        self.cells.iter().any(|cell| !cell.is_empty())
    }
}
