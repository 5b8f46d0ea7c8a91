//! The columns that a source's file has, without its rows.

use std::path::Path;

use super::file::{
    FileOptions, Header, InputTable, Location, WantedNames, files_at, with_forward_slashes,
};
use crate::spec::Source;

pub struct StoredColumns {
    header: Header,
    is_nested: Vec<bool>,
}

impl StoredColumns {
    /// None unless the file, whose path starts at `base`, can be read and has the `known` column.
    pub fn of(source: &Source, base: &Path, known: &str) -> Option<Self> {
        let path = base.join(with_forward_slashes(&source.path));
        let location = Location::Files(files_at(&path, &source.path).ok()?);
        let options = FileOptions {
            sheet: source.sheet.as_deref(),
            range: source.range.as_deref(),
            encoding: source.encoding.as_deref(),
            headerless: false,
            wanted: WantedNames::new([known]),
        };
        let table = InputTable::open(&source.path, &location, options).ok()?;
        let positions = 0..table.header.names.len();
        let columns = Self {
            is_nested: positions
                .map(|position| table.first_reader().is_nested(position))
                .collect(),
            header: table.header,
        };
        columns.has(known).then_some(columns)
    }

    pub fn has(&self, name: &str) -> bool {
        !self.header.find(name).is_empty()
    }

    /// Whether a column has this whole name, and is no field inside another.
    pub fn has_at_top(&self, name: &str) -> bool {
        self.header
            .find(name)
            .iter()
            .any(|&position| !self.is_nested[position])
    }
}
