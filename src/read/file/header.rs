//! Finding the header among the first rows of a file, and columns in the header.

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::Place;
use crate::read::columns::notation as number;
use crate::read::columns::value::{is_blank, trimmed};

#[derive(Debug, Clone, Default)]
pub struct Header {
    /// Trimmed. Without a header line, the numbers from 1.
    pub names: Vec<String>,
    pub place: Place,
    /// What else may explain a missing column.
    pub hint: Option<String>,
}

impl Header {
    pub fn numbered(width: usize) -> Vec<String> {
        (1..=width).map(|number| number.to_string()).collect()
    }

    /// The columns that `name` may mean: those spelled exactly so, else those that differ only in case, width or spaces.
    pub fn find(&self, name: &str) -> Vec<usize> {
        let positions = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            self.names
                .iter()
                .enumerate()
                .filter(|(_, header)| same(header))
                .map(|(index, _)| index)
                .collect()
        };
        let exact = positions(&|header| header == trimmed(name));
        let wanted = loose(name);
        if exact.is_empty() {
            positions(&|header| loose(header) == wanted)
        } else {
            exact
        }
    }
}

fn loose(name: &str) -> String {
    trimmed(name)
        .nfkc()
        .collect::<String>()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}

/// The names that a header should hold.
#[derive(Debug, Clone, Default)]
pub struct Sought(Vec<String>);

impl Sought {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut names: Vec<String> = names.into_iter().map(loose).collect();
        names.sort();
        names.dedup();
        Self(names)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The first of the rows that hold the most names, and how many it holds. None if no row holds any.
    pub fn best_row<Row: AsRef<[String]>>(
        &self,
        rows: impl Iterator<Item = Row>,
    ) -> Option<(usize, usize)> {
        let mut best = None;
        for (index, row) in rows.enumerate() {
            let cells: Vec<String> = row.as_ref().iter().map(|cell| loose(cell)).collect();
            let held = self.0.iter().filter(|name| cells.contains(name)).count();
            if held > best.map_or(0, |(_, most)| most) {
                best = Some((index, held));
            }
            if held == self.len() {
                break;
            }
        }
        best
    }
}

pub fn is_number(text: &str) -> bool {
    number::parse(trimmed(text), &mut String::new()).is_some()
}

/// Where a table seems to start when no name is known: at the first row of words that is about as wide as most
/// rows, or else at the first such row of any kind.
pub fn guess_start(rows: &[Vec<String>]) -> Option<usize> {
    let filled = |row: &[String]| row.iter().filter(|cell| !trimmed(cell).is_empty()).count();
    let mut widths: Vec<usize> = rows
        .iter()
        .map(|row| filled(row))
        .filter(|&width| width > 0)
        .collect();
    widths.sort_unstable();
    let usual = *widths.get(widths.len() / 2)?;
    let mut wide = rows
        .iter()
        .enumerate()
        .filter(|(_, row)| filled(row) >= (usual * 2).div_ceil(3).min(usual));
    let (first, _) = wide.clone().next()?;
    let is_words = |row: &[String]| {
        let numbers = row.iter().filter(|cell| is_number(cell)).count();
        let words = row
            .iter()
            .filter(|cell| !is_number(cell) && !is_blank(trimmed(cell)))
            .count();
        words > (numbers * 3).max(1) && words + numbers + 1 >= usual
    };
    // A header stands above the data; a lone row of words further down is something else.
    let header = wide
        .by_ref()
        .take(10)
        .filter(|(_, row)| is_words(row))
        .min_by_key(|(_, row)| usual.saturating_sub(filled(row)));
    Some(header.map_or(first, |(index, _)| index))
}
