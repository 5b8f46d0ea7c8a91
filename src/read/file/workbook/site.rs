//! Where a table lies on a sheet.

use std::ops::RangeInclusive;

use super::area::Area;
use crate::read::file::header::Header;

pub struct TableSite {
    pub sheet: String,
    pub header: Header,
    /// The rows under the header, and the columns from the header's first on.
    pub body: Area,
    /// True if the spec gave the table's bounds, so that nothing in them is taken for something else.
    pub bounded: bool,
    /// How many of the wanted names the header holds.
    pub names_held: usize,
    /// Cells near the top of the sheet.
    pub top_cells: usize,
}

impl TableSite {
    /// The columns of the table itself: those around `needed` up to a gap in the header. Side tables lie beyond.
    pub fn table_columns(&self, needed: &[usize]) -> RangeInclusive<u32> {
        let names = &self.header.names;
        let first = *needed.iter().min().unwrap_or(&0);
        let last = *needed.iter().max().unwrap_or(&0);
        let is_named = |name: &&String| !name.is_empty();
        let before = names[..first].iter().rev().take_while(is_named).count();
        let after = names[last + 1..].iter().take_while(is_named).count();
        self.column(first - before)..=self.column(last + after)
    }

    /// The sheet's column for a position in the header.
    pub fn column(&self, position: usize) -> u32 {
        self.body.columns.start() + position as u32
    }
}
