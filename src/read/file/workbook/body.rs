//! The cells under a sheet's header, and which of their rows belong to the table.

use std::ops::{ControlFlow, Range, RangeInclusive};

use calamine::Dimensions;

use super::book::Entry;
use crate::read::columns::value::{Cell, is_blank, is_totals_label, trimmed};
use crate::read::file::header::is_number;
use crate::read::limits;

#[derive(Default)]
pub struct Body {
    pub rows: Vec<Row>,
    pub columns: Vec<Kept>,
    /// The text of all kept cells.
    texts: Vec<u8>,
}

/// What a row holds within the table's columns.
pub struct Row {
    pub number: u32,
    has_number: bool,
    has_kept_cell: bool,
    /// Whether its first cell says "Total".
    is_totals: bool,
}

/// A column that is needed.
#[derive(Default)]
pub struct Kept {
    pub column: u32,
    /// One for each row, but without any blanks at the end.
    values: Vec<Value>,
    /// The first formula whose value is missing.
    valueless_formula: Option<u32>,
    /// The first formula whose value is 0 or empty, as libraries write that do not compute, and whether all cells are such.
    placeholder_formula: Option<u32>,
    has_real_value: bool,
}

#[derive(Clone)]
enum Value {
    Plain(Cell<'static>),
    Text(Range<usize>),
}

const BLANK: Value = Value::Plain(Cell::Blank);

impl Body {
    pub fn new(columns: impl Iterator<Item = u32>) -> Self {
        Self {
            columns: columns
                .map(|column| Kept {
                    column,
                    ..Kept::default()
                })
                .collect(),
            ..Self::default()
        }
    }

    /// Breaks if the cells hold more text than a workbook may.
    pub fn add(&mut self, entry: &Entry, table: &RangeInclusive<u32>) -> ControlFlow<()> {
        let is_empty = matches!(entry.cell, Cell::Text(text) if text.trim_ascii().is_empty());
        let inside = table.contains(&entry.column);
        let is_totals = || matches!(entry.cell, Cell::Text(text) if text.len() < 24 && is_totals_label(&entry.cell.text()));
        let starts_row = self.rows.last().is_none_or(|row| row.number != entry.row);
        // A totals label often stands to the left of the table.
        if starts_row && (inside && !is_empty || entry.column < *table.start() && is_totals()) {
            self.rows.push(Row {
                number: entry.row,
                has_number: false,
                has_kept_cell: false,
                is_totals: is_totals(),
            });
        }
        let index = self.rows.len().wrapping_sub(1);
        let Some(row) = self
            .rows
            .last_mut()
            .filter(|row| inside && row.number == entry.row)
        else {
            return ControlFlow::Continue(());
        };
        row.has_number =
            row.has_number || !matches!(entry.cell, Cell::Text(_)) || is_number(&entry.cell.text());
        for kept in self
            .columns
            .iter_mut()
            .filter(|kept| kept.column == entry.column)
        {
            row.has_kept_cell |= !is_empty;
            kept.note_formula(entry, is_empty);
            kept.values.resize(index, BLANK);
            kept.values.push(match entry.cell {
                Cell::Text(text) => {
                    self.texts.extend_from_slice(text);
                    Value::Text(self.texts.len() - text.len()..self.texts.len())
                }
                Cell::Blank => BLANK,
                Cell::Integer(integer) => Value::Plain(Cell::Integer(integer)),
                Cell::Number(number) => Value::Plain(Cell::Number(number)),
                Cell::Boolean(truth) => Value::Plain(Cell::Boolean(truth)),
            });
        }
        if self.texts.len() as u64 > limits::WORKBOOK_BYTES {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    pub fn cell(&self, kept: &Kept, row: usize) -> Cell<'_> {
        match kept.values.get(row).unwrap_or(&BLANK) {
            Value::Plain(cell) => *cell,
            Value::Text(range) => Cell::Text(&self.texts[range.clone()]),
        }
    }

    /// Drops the notes under the table and then a totals row, and says whether there was one.
    pub fn trim_end(&mut self) -> bool {
        let end = self
            .rows
            .iter()
            .rposition(|row| row.has_kept_cell)
            .map_or(0, |last| last + 1);
        let notes = (end..self.rows.len())
            .find(|&index| self.follows_gap(index) || index > 0 && self.rows[index - 1].is_totals);
        self.rows.truncate(notes.unwrap_or(self.rows.len()));
        self.rows.pop_if(|row| row.is_totals).is_some()
    }

    /// The first row of words that follows an empty row: the title or header of something else.
    pub fn second_table(&self) -> Option<usize> {
        let is_words = |index: usize| {
            // A row of the table whose score is written as NA has no number either.
            let is_stated_blank = |kept| matches!(self.cell(kept, index), cell @ Cell::Text(_) if is_blank(trimmed(&cell.text())));
            !self.rows[index].has_number && !self.columns.iter().any(is_stated_blank)
        };
        (0..self.rows.len()).find(|&index| self.follows_gap(index) && is_words(index))
    }

    fn follows_gap(&self, index: usize) -> bool {
        index > 0
            && self.rows[index]
                .number
                .abs_diff(self.rows[index - 1].number)
                > 1
    }

    pub fn has_blank(&self) -> bool {
        self.columns
            .iter()
            .any(|kept| (0..self.rows.len()).any(|row| self.cell(kept, row) == Cell::Blank))
    }

    /// A cell that is merged down its column holds for all its rows.
    pub fn fill_merged(&mut self, areas: &[Dimensions]) {
        for kept in &mut self.columns {
            kept.values.resize(self.rows.len(), BLANK);
            for area in areas.iter().filter(|area| area.start.1 == kept.column) {
                let Ok(first) = self
                    .rows
                    .binary_search_by_key(&area.start.0, |row| row.number)
                else {
                    continue;
                };
                let length = self.rows[first..].partition_point(|row| row.number <= area.end.0);
                let value = kept.values[first].clone();
                kept.values[first..first + length].fill(value);
            }
        }
    }
}

impl Kept {
    fn note_formula(&mut self, entry: &Entry, is_empty: bool) {
        if entry.cell == Cell::Blank {
            self.valueless_formula.get_or_insert(entry.row);
        } else if entry.formula && (is_empty || entry.cell == Cell::Number(0.0)) {
            self.placeholder_formula.get_or_insert(entry.row);
        } else {
            self.has_real_value = true;
        }
    }

    /// The row of a formula that was never computed.
    pub fn uncomputed_row(&self, doubt_zeros: bool) -> Option<u32> {
        self.valueless_formula.or(self
            .placeholder_formula
            .filter(|_| doubt_zeros && !self.has_real_value))
    }
}
