//! Where the data behind each path of a spec is.

use std::collections::BTreeMap;

use bytes::Bytes;

use super::budget::Budget;
use super::input_file::InputFile;
use super::memory::Columns;

/// By each `path` as the spec has it.
pub type Locations = BTreeMap<String, Location>;

#[derive(Debug, Clone)]
pub enum Location {
    /// One file, or the parts in a folder.
    Files(Vec<InputFile>),
    Columns {
        /// What the report calls them.
        shown: String,
        columns: Columns,
    },
}

impl Location {
    pub fn files(&self) -> &[InputFile] {
        match self {
            Self::Files(files) => files,
            Self::Columns { .. } => &[],
        }
    }
}

/// The same data, with a new budget that all its files draw on.
pub fn with_one_budget(locations: &Locations) -> Locations {
    let files = locations.values().flat_map(Location::files);
    let budget = Budget::new(files.filter_map(|file| file.size().ok()).sum());
    let mut locations = locations.clone();
    for location in locations.values_mut() {
        if let Location::Files(files) = location {
            for file in files {
                file.budget = budget.share();
            }
        }
    }
    locations
}

/// What a program gives in place of a file on disk.
#[derive(Debug, Clone)]
pub enum InMemory {
    Bytes(Bytes),
    Columns(Columns),
}
