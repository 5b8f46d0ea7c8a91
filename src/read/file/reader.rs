//! What the reader of every format is asked, and what it gives.

use super::header::{Header, WantedNames};
use crate::dataset::Input;
use crate::diagnostic::{Place, Result};
use crate::read::columns::{Column, ColumnKind};
use crate::spec::Decimal;

/// A table whose header has been found.
pub trait TableReader: Send + Sync {
    fn header(&self) -> &Header;

    /// Reads the rows. This is called once.
    fn load(&mut self, request: &LoadRequest) -> Result<Loaded>;

    /// Finds cells of the loaded rows again, for a message. `rows` ascend.
    ///
    /// It may be slow. In return, loading keeps no line numbers and no text.
    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<FoundCell>;

    fn sheet(&self) -> Option<&str> {
        None
    }

    fn visible_sheets(&self) -> Vec<String> {
        Vec::new()
    }

    /// False where names are stored apart from the rows.
    fn may_lack_header(&self) -> bool {
        true
    }

    /// False for a column that cannot be loaded, or holds long lists.
    fn is_plain(&self, _column: usize) -> bool {
        true
    }

    /// Whether a column is a field inside another, so that the dots in its name part the steps to it.
    fn is_nested(&self, _column: usize) -> bool {
        false
    }

    /// Whether the file comes from where `1.234` may well be above a thousand.
    fn suggests_decimal_comma(&self) -> bool {
        false
    }
}

/// A cell that was looked up for a message.
#[derive(Debug, Clone, PartialEq)]
pub struct FoundCell {
    pub place: Place,
    pub text: String,
}

impl FoundCell {
    /// Stands for a cell that `file` does not have.
    pub fn missing(file: &str) -> Self {
        Self {
            place: Place::file(file),
            text: String::new(),
        }
    }
}

/// What the spec says about a file.
#[derive(Debug, Clone, Default)]
pub struct FileOptions<'a> {
    pub sheet: Option<&'a str>,
    pub range: Option<&'a str>,
    pub encoding: Option<&'a str>,
    pub headerless: bool,
    pub wanted: WantedNames,
}

/// A column to load, and what to read it as.
#[derive(Debug, Clone, Copy)]
pub struct ColumnRequest {
    /// In the header.
    pub position: usize,
    pub kind: ColumnKind,
}

#[derive(Clone, Copy)]
pub struct LoadRequest<'a> {
    pub columns: &'a [ColumnRequest],
    pub decimal: Option<Decimal>,
    /// Reading may stop once it has this many rows.
    pub enough_rows: usize,
    pub threads: usize,
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl LoadRequest<'_> {
    /// A preview asks for every column, so it passes over faults that matter only in a column that is used.
    pub fn is_preview(&self) -> bool {
        self.enough_rows < usize::MAX
    }

    pub fn positions(&self) -> Vec<usize> {
        self.columns.iter().map(|column| column.position).collect()
    }

    pub fn empty_columns(&self) -> Vec<Column> {
        self.columns
            .iter()
            .map(|column| Column::new(column.kind, self.decimal))
            .collect()
    }
}

#[derive(Debug, Default)]
pub struct Loaded {
    /// In the order of the request.
    pub columns: Vec<Column>,
    pub rows: usize,
    pub totals_rows: u64,
    /// Those of `rows` that a spreadsheet's filter hides.
    pub filtered_rows: u64,
    /// Of no use if reading stopped early.
    pub inputs: Vec<Input>,
}

impl Loaded {
    pub fn new(request: &LoadRequest) -> Self {
        Self {
            columns: request.empty_columns(),
            ..Self::default()
        }
    }

    /// Empties a piece for its next use.
    pub fn reset(&mut self, request: &LoadRequest) {
        if self.columns.len() != request.columns.len() {
            self.columns = request.empty_columns();
        }
        self.columns.iter_mut().for_each(Column::clear);
        self.rows = 0;
    }

    pub fn reserve(&mut self, rows: usize) {
        for column in &mut self.columns {
            column.reserve(rows);
        }
    }

    pub fn append(&mut self, piece: &Self) {
        for (column, more) in self.columns.iter_mut().zip(&piece.columns) {
            column.append(more);
        }
        self.rows += piece.rows;
        self.totals_rows += piece.totals_rows;
        self.filtered_rows += piece.filtered_rows;
        self.inputs.extend_from_slice(&piece.inputs);
    }
}
