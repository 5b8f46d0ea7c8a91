//! The top of one sheet, and the header in it.

use std::ops::RangeInclusive;

use super::area::Area;
use super::book::{Book, SheetCell};
use super::site::TableSite;
use crate::diagnostic::Place;
use crate::read::columns::value::trimmed;
use crate::read::file::header::{Header, HeaderMatch, guess_start};
use crate::read::file::input_file::InputFile;
use crate::read::file::reader::FileOptions;
use crate::read::{limits, parallel};

/// With [`LONGEST_NAME`], this bounds the memory that the search of a very wide sheet takes.
const MOST_CELLS: usize = 100_000;
/// Characters that are kept of each cell.
const LONGEST_NAME: usize = 500;

/// The first rows that hold anything.
#[derive(Default)]
pub struct SheetTop {
    rows: Vec<TopRow>,
    cells: usize,
}

struct TopRow {
    number: u32,
    /// The column of each of `texts`.
    columns: Vec<u32>,
    texts: Vec<String>,
}

impl SheetTop {
    pub fn read(book: &mut Book, sheet: &str, area: &Area) -> Result<Self, calamine::Error> {
        let mut top = Self::default();
        book.visit(sheet, |cell| {
            if area.rows.contains(&cell.row) && area.columns.contains(&cell.column) {
                top.add(&cell);
            }
            let is_full = top.rows.len() > limits::HEADER_SEARCH_ROWS || top.cells > MOST_CELLS;
            parallel::break_if(is_full || cell.row > *area.rows.end())
        })?;
        Ok(top)
    }

    fn add(&mut self, cell: &SheetCell) {
        if self.rows.last().is_none_or(|row| row.number != cell.row) {
            self.rows.push(TopRow {
                number: cell.row,
                columns: Vec::new(),
                texts: Vec::new(),
            });
        }
        let row = self.rows.last_mut().expect("a row was just added");
        row.columns.push(cell.column);
        row.texts
            .push(format!("{:.LONGEST_NAME$}", trimmed(&cell.value.text())));
        self.cells += 1;
    }

    /// None if the sheet holds no table.
    pub fn site(
        &self,
        input: &InputFile,
        sheet: &str,
        area: &Area,
        options: &FileOptions,
    ) -> Option<TableSite> {
        let start = self.table_start(options)?;
        let first = self.rows.get(start.row)?;
        // A first row of data may have blanks at either end, which a header does not.
        let spanning = if options.headerless {
            &self.rows
        } else {
            std::slice::from_ref(first)
        };
        let used = used_columns(spanning)?;
        let bounded = options.range.is_some();
        let left = if bounded {
            *area.columns.start()
        } else {
            *used.start()
        };
        let width = (used.end() - left) as usize + 1;
        let names = if options.headerless {
            Header::numbered(width)
        } else {
            first.names(left, width)
        };
        let first_data_row = if options.headerless {
            first.number
        } else {
            first.number.saturating_add(1)
        };
        let row_name = format!("sheet \"{sheet}\", row {}", u64::from(first.number) + 1);
        Some(TableSite {
            sheet: sheet.to_owned(),
            header: Header::new(names, Place::part(&input.shown, row_name)),
            body: Area {
                rows: first_data_row..=*area.rows.end(),
                columns: left..=*area.columns.end(),
            },
            bounded,
            names_held: start.names_held,
            top_cells: self.cells,
        })
    }

    fn table_start(&self, options: &FileOptions) -> Option<HeaderMatch> {
        if options.headerless {
            return Some(HeaderMatch {
                row: 0,
                names_held: 0,
            });
        }
        let texts = self.rows.iter().map(|row| &row.texts);
        if let Some(named) = options.wanted.best_row(texts.clone()) {
            return Some(named);
        }
        let rows: Vec<Vec<String>> = texts.cloned().collect();
        Some(HeaderMatch {
            row: guess_start(&rows)?,
            names_held: 0,
        })
    }
}

impl TopRow {
    /// The texts of `width` columns from `left` on, with an empty one for each gap.
    fn names(&self, left: u32, width: usize) -> Vec<String> {
        let mut names = vec![String::new(); width];
        for (column, text) in self.columns.iter().zip(&self.texts) {
            names[(column - left) as usize].clone_from(text);
        }
        names
    }
}

fn used_columns(rows: &[TopRow]) -> Option<RangeInclusive<u32>> {
    let columns = rows.iter().flat_map(|row| &row.columns).copied();
    let first = columns.clone().min()?;
    let last = columns.max()?;
    Some(first..=last)
}
