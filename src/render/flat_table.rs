//! Tables as a spreadsheet holds them: one value to a cell, and so two columns for a range.

use super::escape::plain_line;
use crate::report::document::{Cell, NumberStyle, Signal, Table, Value};

/// Set after the headings of a range's two columns. Signs, so that they serve every language.
const LOW_END: &str = "(≥)";
const HIGH_END: &str = "(≤)";

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Empty,
    Text(String),
    Number(f64, NumberStyle),
}

#[derive(Debug, Clone)]
pub struct FlatCell {
    pub content: Content,
    pub numeric: bool,
    pub strong: bool,
    pub signal: Option<Signal>,
}

pub struct FlatTable {
    pub headings: Vec<FlatCell>,
    /// The total, if there is one, comes last.
    pub rows: Vec<Vec<FlatCell>>,
}

impl Content {
    pub fn text(text: &str) -> Self {
        Self::Text(plain_line(text))
    }

    pub fn number(value: f64, style: NumberStyle) -> Self {
        if value.is_finite() {
            Self::Number(value, style)
        } else {
            Self::Empty
        }
    }

    /// Of a range, the low end.
    fn of(cell: &Cell) -> Self {
        match cell.value {
            Value::Text if cell.text.is_empty() => Self::Empty,
            Value::Text => Self::text(&cell.text.plain()),
            Value::Missing => Self::Empty,
            Value::Number(value, style) => Self::number(value, style),
            Value::Range { low, style, .. } => Self::number(low, style),
        }
    }

    fn high_end_of(cell: &Cell) -> Self {
        match cell.value {
            Value::Range { high, style, .. } => Self::number(high, style),
            _ => Self::Empty,
        }
    }
}

impl FlatCell {
    pub fn plain(content: Content, numeric: bool) -> Self {
        Self {
            content,
            numeric,
            strong: false,
            signal: None,
        }
    }
}

impl FlatTable {
    pub fn of(table: &Table) -> Self {
        let height = table.rows.len() + usize::from(table.total.is_some());
        let mut flat = Self {
            headings: Vec::new(),
            rows: vec![Vec::new(); height],
        };
        for (index, column) in table.columns.iter().enumerate() {
            let heading = &column.heading;
            if table.cells_in(index).any(Cell::is_range) {
                flat.push_column(table, index, &format!("{heading} {LOW_END}"), Content::of);
                flat.push_column(
                    table,
                    index,
                    &format!("{heading} {HIGH_END}"),
                    Content::high_end_of,
                );
            } else {
                flat.push_column(table, index, heading, Content::of);
            }
        }
        flat
    }

    /// Adds a column with the `content` of each cell in the table's column `index`.
    fn push_column(
        &mut self,
        table: &Table,
        index: usize,
        heading: &str,
        content: fn(&Cell) -> Content,
    ) {
        let numeric = table.columns[index].numeric;
        self.headings.push(FlatCell {
            strong: true,
            ..FlatCell::plain(Content::text(heading), numeric)
        });
        for (row, cell) in self.rows.iter_mut().zip(table.cells_in(index)) {
            row.push(FlatCell {
                content: content(cell),
                numeric,
                strong: cell.strong,
                signal: cell.signal,
            });
        }
    }
}
