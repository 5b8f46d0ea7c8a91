//! Finding the header among the first rows of a file, and columns in the header.

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::Place;
use crate::read::columns::notation::is_number;
use crate::read::columns::value::{is_blank, trimmed};

/// A header stands above the data, so a row of words below this many wide rows is something else.
const WIDE_ROWS_SEARCHED: usize = 10;
/// A header may name a few columns by number, such as years, if it has over this many words for each.
const WORDS_PER_NUMBER: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Header {
    /// Trimmed. Without a header line, the numbers from 1.
    pub names: Vec<String>,
    pub place: Place,
    /// What else may explain a missing column.
    pub hint: Option<String>,
}

impl Header {
    pub fn new(names: Vec<String>, place: Place) -> Self {
        Self {
            names,
            place,
            hint: None,
        }
    }

    pub fn numbered(width: usize) -> Vec<String> {
        (1..=width).map(|number| number.to_string()).collect()
    }

    /// The columns that `name` may mean: those spelled exactly so, else those that differ only in case, width or spaces.
    pub fn find(&self, name: &str) -> Vec<usize> {
        let exact = self.positions(|header| header == trimmed(name));
        if !exact.is_empty() {
            return exact;
        }
        let wanted = loose(name);
        self.positions(|header| loose(header) == wanted)
    }

    fn positions(&self, matches: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.names.len())
            .filter(|&position| matches(&self.names[position]))
            .collect()
    }
}

/// The same for names that differ only in case, width or spaces.
fn loose(name: &str) -> String {
    let normal: String = trimmed(name).nfkc().collect();
    let words: Vec<&str> = normal.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// The names that a header should hold.
#[derive(Debug, Clone, Default)]
pub struct WantedNames(Vec<String>);

/// A row that may be the header.
#[derive(Debug, Clone, Copy)]
pub struct HeaderMatch {
    pub row: usize,
    /// How many of the wanted names it holds.
    pub names_held: usize,
}

impl WantedNames {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut names: Vec<String> = names.into_iter().map(loose).collect();
        names.sort();
        names.dedup();
        Self(names)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The first of the rows that hold the most names. None if no row holds any.
    pub fn best_row(
        &self,
        rows: impl Iterator<Item = impl AsRef<[String]>>,
    ) -> Option<HeaderMatch> {
        let mut best = None;
        let mut most_held = 0;
        for (row, cells) in rows.enumerate() {
            let cells: Vec<String> = cells.as_ref().iter().map(|cell| loose(cell)).collect();
            let names_held = self.0.iter().filter(|name| cells.contains(name)).count();
            if names_held > most_held {
                most_held = names_held;
                best = Some(HeaderMatch { row, names_held });
            }
            if names_held == self.len() {
                break;
            }
        }
        best
    }
}

/// Where a table seems to start when no name is known: at the first row of words that is about as wide as most
/// rows, or else at the first such row of any kind.
pub fn guess_start(rows: &[Vec<String>]) -> Option<usize> {
    let widths: Vec<usize> = rows.iter().map(|row| filled_cells(row)).collect();
    let usual_width = median_above_zero(&widths)?;
    let two_thirds = (usual_width * 2).div_ceil(3);
    let mut wide_rows = (0..rows.len()).filter(|&row| widths[row] >= two_thirds);
    let header = wide_rows
        .clone()
        .take(WIDE_ROWS_SEARCHED)
        .filter(|&row| is_row_of_words(&rows[row], usual_width))
        .min_by_key(|&row| usual_width.saturating_sub(widths[row]));
    header.or_else(|| wide_rows.next())
}

fn filled_cells(row: &[String]) -> usize {
    row.iter().filter(|cell| !trimmed(cell).is_empty()).count()
}

fn median_above_zero(widths: &[usize]) -> Option<usize> {
    let mut widths: Vec<usize> = widths.iter().copied().filter(|&width| width > 0).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied()
}

fn is_row_of_words(row: &[String], usual_width: usize) -> bool {
    let numbers = row.iter().filter(|cell| is_number(cell)).count();
    let words = row
        .iter()
        .filter(|cell| !is_number(cell) && !is_blank(trimmed(cell)))
        .count();
    // One column, such as an index, may have no name.
    let names_the_columns = words + numbers + 1 >= usual_width;
    words > 1 && words > numbers * WORDS_PER_NUMBER && names_the_columns
}
