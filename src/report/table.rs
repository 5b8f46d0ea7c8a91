//! Builds a table column by column. A heading is the text of that name in columns.md.

use super::document::{Block, Cell, Column, Table, TableKind, Text};
use super::withheld::Withheld;
use super::words::{Words, vars};

/// Stands in for a figure that is not shown.
const WITHHELD: &str = "†";

/// A table in the making, with a row for each record.
pub struct TableOf<'a, R> {
    words: &'a Words,
    withheld: &'a Withheld,
    records: &'a [R],
    table: Table,
    totals: Vec<Cell>,
    notes: Vec<Text>,
    /// The text that says why a cell is a dash.
    missing: &'static str,
}

impl<'a, R> TableOf<'a, R> {
    pub fn new(
        words: &'a Words,
        withheld: &'a Withheld,
        kind: TableKind,
        caption: Text,
        records: &'a [R],
    ) -> Self {
        let table = Table {
            id: String::new(),
            kind,
            label: String::new(),
            caption,
            columns: Vec::new(),
            rows: vec![Vec::new(); records.len()],
            total: None,
            note: None,
        };
        Self {
            words,
            withheld,
            records,
            table,
            totals: Vec::new(),
            notes: Vec::new(),
            missing: "common.missing",
        }
    }

    fn column(self, heading: &str, numeric: bool, cells: impl Iterator<Item = Cell>) -> Self {
        let heading = self.words.label(&format!("columns.{heading}"));
        self.add(Column { heading, numeric }, cells)
    }

    fn add(mut self, column: Column, cells: impl Iterator<Item = Cell>) -> Self {
        self.table.columns.push(column);
        for (row, cell) in self.table.rows.iter_mut().zip(cells) {
            row.push(cell);
        }
        self.totals.push(Cell::default());
        self
    }

    pub fn text<C: Into<Cell>>(self, heading: &str, cell: impl Fn(&R) -> C) -> Self {
        let cells = self.records.iter().map(|record| cell(record).into());
        self.column(heading, false, cells)
    }

    /// A column of names from the spec or the data.
    pub fn name(self, heading: &str, name: impl Fn(&R) -> &String) -> Self {
        self.text(heading, |record| Text::from(name(record).as_str()))
    }

    pub fn number(self, heading: &str, cell: impl Fn(&R) -> Cell) -> Self {
        let cells = self.records.iter().map(cell);
        self.column(heading, true, cells)
    }

    /// A column of numbers whose heading comes from the data.
    pub fn number_under(self, heading: &Text, cell: impl Fn(&R) -> Cell) -> Self {
        let cells = self.records.iter().map(cell);
        self.add(
            Column {
                heading: heading.plain(),
                numeric: true,
            },
            cells,
        )
    }

    /// A first column that counts the rows from 1.
    pub fn numbered(self, heading: &str) -> Self {
        let numbers = (1..=self.records.len()).map(|number| Text::words(number.to_string()).into());
        self.column(heading, false, numbers)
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

    /// Names the text that says why a cell is a dash, in place of the general one.
    pub fn missing(self, key: &'static str) -> Self {
        Self {
            missing: key,
            ..self
        }
    }

    pub fn build(self) -> Table {
        let mut table = self.table;
        if self.totals.iter().any(|cell| !cell.text.is_empty()) {
            table.total = Some(self.totals);
        }
        let mut notes = self.notes;
        let mut any_withheld = false;
        for row in &mut table.rows {
            any_withheld |= withhold(row, self.withheld);
        }
        if any_withheld {
            notes.push(
                self.words
                    .text("common.withheld_note", vars![sign = WITHHELD]),
            );
        }
        if table.rows.iter().flatten().any(is_dash) {
            notes.push(self.words.text(self.missing, vars![]));
        }
        notes.retain(|note| !note.is_empty());
        if !notes.is_empty() {
            table.note = Some(self.words.text("common.sentences", vars![items = notes]));
        }
        table
    }

    pub fn block(self) -> Block {
        Block::Table(self.build())
    }
}

/// Puts the sign in place of each withheld figure. False if the row has none.
fn withhold(row: &mut [Cell], withheld: &Withheld) -> bool {
    if !row.iter().any(|cell| withheld.is_cited_in(&cell.text)) {
        return false;
    }
    for cell in row {
        // That a group has no AUC would tell that its outcomes are all the same.
        if cell.is_missing() || withheld.is_cited_in(&cell.text) {
            *cell = Cell {
                text: Text::words(WITHHELD),
                ..Cell::missing()
            };
        }
    }
    true
}

fn is_dash(cell: &Cell) -> bool {
    cell.is_missing() && cell.text == Cell::missing().text
}
