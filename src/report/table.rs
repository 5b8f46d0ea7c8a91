//! Builds a table column by column. A heading is the text of that name in columns.md.

use super::document::{Block, Cell, Column, Table, Text, Value};
use super::words::{Words, vars};

pub struct TableOf<'a, R> {
    words: &'a Words,
    records: &'a [R],
    table: Table,
    totals: Vec<Cell>,
    notes: Vec<Text>,
    /// The text that says why a cell is a dash.
    missing: &'static str,
}

impl<'a, R> TableOf<'a, R> {
    pub fn new(words: &'a Words, kind: &'static str, caption: Text, records: &'a [R]) -> Self {
        let table = Table {
            kind,
            caption,
            rows: vec![Vec::new(); records.len()],
            ..Table::default()
        };
        Self {
            words,
            records,
            table,
            totals: Vec::new(),
            notes: Vec::new(),
            missing: "common.missing",
        }
    }

    fn column(mut self, heading: &str, numeric: bool, cell: impl Fn(&R) -> Cell) -> Self {
        self.table.columns.push(Column {
            heading: self.words.label(&format!("columns.{heading}")),
            numeric,
        });
        self.table
            .rows
            .iter_mut()
            .zip(self.records)
            .for_each(|(row, record)| row.push(cell(record)));
        self.totals.push(Cell::default());
        self
    }

    pub fn text<C: Into<Cell>>(self, heading: &str, cell: impl Fn(&R) -> C) -> Self {
        self.column(heading, false, |record| cell(record).into())
    }

    /// A column of names from the spec or the data.
    pub fn name(self, heading: &str, name: impl Fn(&R) -> &String) -> Self {
        self.column(heading, false, |record| name(record).into())
    }

    pub fn number(self, heading: &str, cell: impl Fn(&R) -> Cell) -> Self {
        self.column(heading, true, cell)
    }

    /// A first column that counts the rows from 1.
    pub fn numbered(self, heading: &str) -> Self {
        let count = std::cell::Cell::new(0);
        self.column(heading, false, |_| {
            Text((count.replace(count.get() + 1) + 1).to_string()).into()
        })
    }

    /// The total of the latest column.
    pub fn total(mut self, cell: impl Into<Cell>) -> Self {
        self.totals.pop();
        self.totals.push(cell.into());
        self
    }

    pub fn when(self, condition: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if condition { add(self) } else { self }
    }

    pub fn note(mut self, note: Text) -> Self {
        self.notes.push(note);
        self
    }

    pub fn missing(self, key: &'static str) -> Self {
        Self {
            missing: key,
            ..self
        }
    }

    pub fn build(mut self) -> Table {
        if self
            .table
            .rows
            .iter()
            .flatten()
            .any(|cell| cell.value == Value::Missing)
        {
            self.notes.push(self.words.text(self.missing, vars![]));
        }
        self.notes.retain(|note| !note.0.is_empty());
        Table {
            total: self
                .totals
                .iter()
                .any(|cell| !cell.text.0.is_empty())
                .then_some(self.totals),
            note: (!self.notes.is_empty()).then(|| {
                self.words
                    .text("common.sentences", vars![items = self.notes])
            }),
            ..self.table
        }
    }

    pub fn block(self) -> Block {
        Block::Table(self.build())
    }
}
