//! The cells under a sheet's header, and which of their rows belong to the table.

use std::ops::{Range, RangeInclusive};

use calamine::Dimensions;

use super::book::SheetCell;
use crate::read::columns::notation::is_number;
use crate::read::columns::value::{RawValue, is_blank, is_totals_label, trimmed};

/// Text of this many bytes is longer than any totals label, and is not compared with them.
const TOO_LONG_FOR_TOTALS: usize = 24;
/// Text is held here with room to grow, and twice more if it becomes labels.
const TEXT_COPIES: usize = 4;

#[derive(Default)]
pub struct TableBody {
    pub rows: Vec<BodyRow>,
    pub columns: Vec<KeptColumn>,
    /// Whether a totals row was dropped.
    pub had_totals: bool,
    /// The text of all kept cells.
    texts: Vec<u8>,
}

/// What a row holds within the table's columns.
pub struct BodyRow {
    pub number: u32,
    /// The column of its first cell.
    pub start: u32,
    has_number: bool,
    has_kept_cell: bool,
    /// Whether its first cell says "Total".
    is_totals: bool,
}

/// A column that is needed.
#[derive(Default)]
pub struct KeptColumn {
    pub column: u32,
    /// One for each row, but without any blanks at the end.
    values: Vec<KeptValue>,
    /// The row of the first formula whose value is missing.
    valueless_formula: Option<u32>,
    /// The row of the first formula whose value is 0 or empty, as libraries write that do not compute.
    placeholder_formula: Option<u32>,
    /// Whether any cell is neither of those.
    has_real_value: bool,
    /// Whether any formula is.
    has_real_formula: bool,
}

#[derive(Clone)]
enum KeptValue {
    Plain(RawValue<'static>),
    /// Where it lies in the body's `texts`.
    Text(Range<usize>),
}

const BLANK: KeptValue = KeptValue::Plain(RawValue::Blank);

impl TableBody {
    pub fn new(columns: impl Iterator<Item = u32>) -> Self {
        let columns = columns.map(|column| KeptColumn {
            column,
            ..KeptColumn::default()
        });
        Self {
            columns: columns.collect(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, cell: &SheetCell, table_columns: &RangeInclusive<u32>) {
        if !self.is_in_last_row(cell) && starts_row(cell, table_columns) {
            self.rows.push(BodyRow {
                number: cell.row,
                start: cell.column,
                has_number: false,
                has_kept_cell: false,
                is_totals: says_totals(cell.value),
            });
        }
        if table_columns.contains(&cell.column) && self.is_in_last_row(cell) {
            self.add_to_last_row(cell);
        }
    }

    /// Adds the rows of a body with the same columns. None unless they lie under these.
    pub fn append(&mut self, other: Self) -> Option<()> {
        let seam = self.rows.last().zip(other.rows.first());
        if seam.is_some_and(|(last, next)| last.number >= next.number) {
            return None;
        }
        let offset = self.texts.len();
        for (kept, more) in self.columns.iter_mut().zip(other.columns) {
            kept.values.resize(self.rows.len(), BLANK);
            kept.values
                .extend(more.values.into_iter().map(|value| value.moved(offset)));
            kept.valueless_formula = kept.valueless_formula.or(more.valueless_formula);
            kept.placeholder_formula = kept.placeholder_formula.or(more.placeholder_formula);
            kept.has_real_value |= more.has_real_value;
            kept.has_real_formula |= more.has_real_formula;
        }
        self.rows.extend(other.rows);
        self.texts.extend(other.texts);
        Some(())
    }

    fn is_in_last_row(&self, cell: &SheetCell) -> bool {
        self.rows.last().is_some_and(|row| row.number == cell.row)
    }

    fn add_to_last_row(&mut self, cell: &SheetCell) {
        let index = self.rows.len() - 1;
        let row = &mut self.rows[index];
        if !row.has_number {
            let is_text = matches!(cell.value, RawValue::Text(_));
            row.has_number = !is_text || is_number(&cell.value.text());
        }
        for kept in &mut self.columns {
            if kept.column == cell.column {
                row.has_kept_cell |= !is_empty_text(cell.value);
                kept.note_formula(cell);
                kept.values.resize(index, BLANK);
                kept.values
                    .push(KeptValue::new(cell.value, &mut self.texts));
            }
        }
    }

    /// The memory that the cells take until they are columns. One shared string can fill them all.
    pub fn bytes(&self) -> u64 {
        let cells = self.rows.len() * self.columns.len();
        (cells * size_of::<KeptValue>() + self.texts.len() * TEXT_COPIES) as u64
    }

    pub fn value(&self, kept: &KeptColumn, row: usize) -> RawValue<'_> {
        match kept.values.get(row).unwrap_or(&BLANK) {
            KeptValue::Plain(value) => *value,
            KeptValue::Text(range) => RawValue::Text(&self.texts[range.clone()]),
        }
    }

    /// Drops the notes under the table, and then a totals row.
    pub fn trim_end(&mut self) {
        let last_kept = self.rows.iter().rposition(|row| row.has_kept_cell);
        let under_kept = last_kept.map_or(0, |last| last + 1);
        let first_note = (under_kept..self.rows.len())
            .find(|&index| self.follows_gap(index) || self.follows_totals(index));
        if let Some(first_note) = first_note {
            self.rows.truncate(first_note);
        }
        self.had_totals = self.rows.pop_if(|row| row.is_totals).is_some();
    }

    /// The first row of words that follows an empty row: the title or header of something else.
    pub fn second_table(&self) -> Option<usize> {
        (0..self.rows.len()).find(|&index| self.follows_gap(index) && self.is_row_of_words(index))
    }

    fn is_row_of_words(&self, index: usize) -> bool {
        // A row of the table whose score is written as NA has no number either.
        let states_blank = |kept| is_stated_blank(self.value(kept, index));
        !self.rows[index].has_number && !self.columns.iter().any(states_blank)
    }

    fn follows_gap(&self, index: usize) -> bool {
        index > 0
            && self.rows[index]
                .number
                .abs_diff(self.rows[index - 1].number)
                > 1
    }

    fn follows_totals(&self, index: usize) -> bool {
        index > 0 && self.rows[index - 1].is_totals
    }

    pub fn has_blank(&self) -> bool {
        self.columns
            .iter()
            .any(|kept| (0..self.rows.len()).any(|row| self.value(kept, row) == RawValue::Blank))
    }

    /// A cell that is merged down its column holds for all its rows.
    pub fn fill_merged(&mut self, areas: &[Dimensions]) {
        for kept in &mut self.columns {
            kept.values.resize(self.rows.len(), BLANK);
            for area in areas {
                let (top, left) = area.start;
                let (bottom, _) = area.end;
                if left == kept.column
                    && let Ok(first) = self.rows.binary_search_by_key(&top, |row| row.number)
                {
                    let length = self.rows[first..].partition_point(|row| row.number <= bottom);
                    let value = kept.values[first].clone();
                    kept.values[first..first + length].fill(value);
                }
            }
        }
    }
}

/// Whether a cell makes its row one of the table's.
fn starts_row(cell: &SheetCell, table_columns: &RangeInclusive<u32>) -> bool {
    if table_columns.contains(&cell.column) {
        return !is_empty_text(cell.value);
    }
    // A totals label often stands to the left of the table.
    cell.column < *table_columns.start() && says_totals(cell.value)
}

fn is_empty_text(value: RawValue) -> bool {
    matches!(value, RawValue::Text(text) if text.trim_ascii().is_empty())
}

fn is_stated_blank(value: RawValue) -> bool {
    matches!(value, RawValue::Text(_)) && is_blank(trimmed(&value.text()))
}

fn says_totals(value: RawValue) -> bool {
    let RawValue::Text(text) = value else {
        return false;
    };
    text.len() < TOO_LONG_FOR_TOTALS && is_totals_label(&value.text())
}

impl KeptValue {
    /// Once so many bytes stand before the texts of its body.
    fn moved(self, offset: usize) -> Self {
        match self {
            Self::Text(range) => Self::Text(range.start + offset..range.end + offset),
            plain => plain,
        }
    }

    /// Any text is appended to `texts`.
    fn new(value: RawValue, texts: &mut Vec<u8>) -> Self {
        match value {
            RawValue::Text(text) => {
                let start = texts.len();
                texts.extend_from_slice(text);
                Self::Text(start..texts.len())
            }
            RawValue::Blank => BLANK,
            RawValue::Integer(integer) => Self::Plain(RawValue::Integer(integer)),
            RawValue::Number(number) => Self::Plain(RawValue::Number(number)),
            RawValue::Boolean(truth) => Self::Plain(RawValue::Boolean(truth)),
        }
    }
}

impl KeptColumn {
    fn note_formula(&mut self, cell: &SheetCell) {
        if cell.value == RawValue::Blank {
            self.valueless_formula.get_or_insert(cell.row);
        } else if cell.is_formula
            && (is_empty_text(cell.value) || cell.value == RawValue::Number(0.0))
        {
            self.placeholder_formula.get_or_insert(cell.row);
        } else {
            self.has_real_value = true;
            self.has_real_formula |= cell.is_formula;
        }
    }

    /// The row of a formula that was never computed.
    pub fn uncomputed_row(&self, doubt_zeros: bool, awaits_calculation: bool) -> Option<u32> {
        // Beside typed values, formulas may well all come to 0, unless the workbook says that they were not computed.
        let may_be_real = if awaits_calculation {
            self.has_real_formula
        } else {
            self.has_real_value
        };
        if doubt_zeros && !may_be_real {
            self.valueless_formula.or(self.placeholder_formula)
        } else {
            self.valueless_formula
        }
    }
}
