//! Tables as a spreadsheet holds them: one value to a cell.

use super::escape::plain_line;
use crate::report::document::{Block, Cell, Document, NumberStyle, Signal, Table, Value};

/// Set after the heading of a range's two columns. Signs, so that they serve every language.
const RANGE_ENDS: [&str; 2] = ["(≥)", "(≤)"];

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Empty,
    Text(String),
    Number(f64, NumberStyle),
}

#[derive(Debug, Clone)]
pub struct GridCell {
    pub content: Content,
    pub numeric: bool,
    pub strong: bool,
    pub signal: Option<Signal>,
}

pub struct Grid {
    pub headings: Vec<GridCell>,
    /// The total, if there is one, comes last.
    pub rows: Vec<Vec<GridCell>>,
}

pub fn tables_in(blocks: &[Block]) -> impl Iterator<Item = &Table> {
    blocks.iter().filter_map(|block| {
        if let Block::Table(table) = block {
            Some(table)
        } else {
            None
        }
    })
}

/// Every table, in the order in which the report numbers them.
pub fn all_tables(document: &Document) -> impl Iterator<Item = &Table> {
    document
        .sections
        .iter()
        .flat_map(|section| tables_in(&section.blocks))
}

impl Content {
    pub fn number(value: f64, style: NumberStyle) -> Self {
        if value.is_finite() {
            Self::Number(value, style)
        } else {
            Self::Empty
        }
    }
}

/// A cell's content, and what goes beside it if its column is split.
fn contents(cell: &Cell) -> [Content; 2] {
    match cell.value {
        Value::Text if cell.text.0.is_empty() => [Content::Empty, Content::Empty],
        Value::Text => [Content::Text(plain_line(&cell.text.0)), Content::Empty],
        Value::Missing => [Content::Empty, Content::Empty],
        Value::Number(value, style) => [Content::number(value, style), Content::Empty],
        Value::Range(low, high, style) => {
            [Content::number(low, style), Content::number(high, style)]
        }
    }
}

impl Grid {
    pub fn of(table: &Table) -> Self {
        let rows = table.rows.iter().chain(&table.total);
        let is_range = |cell: &Cell| matches!(cell.value, Value::Range(..));
        let mut grid = Self {
            headings: Vec::new(),
            rows: vec![Vec::new(); rows.clone().count()],
        };
        for (index, column) in table.columns.iter().enumerate() {
            let (heading, numeric) = (plain_line(&column.heading), column.numeric);
            let headings = match rows.clone().any(|row| row.get(index).is_some_and(is_range)) {
                true => RANGE_ENDS.map(|end| format!("{heading} {end}")).to_vec(),
                false => vec![heading],
            };
            for (target, row) in grid.rows.iter_mut().zip(rows.clone()) {
                let cell = row.get(index).cloned().unwrap_or_default();
                let spread = |content| GridCell {
                    content,
                    numeric,
                    strong: cell.strong,
                    signal: cell.signal,
                };
                target.extend(contents(&cell).into_iter().take(headings.len()).map(spread));
            }
            let head = |text| GridCell {
                content: Content::Text(text),
                numeric,
                strong: true,
                signal: None,
            };
            grid.headings.extend(headings.into_iter().map(head));
        }
        grid
    }
}
