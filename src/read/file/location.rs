//! Where the data behind each path of a spec is.

use std::collections::BTreeMap;

use bytes::Bytes;

use super::input_file::InputFile;
use super::memory::Columns;

/// By each `path` as the spec has it.
pub type Locations = BTreeMap<String, Location>;

#[derive(Debug, Clone)]
pub enum Location {
    /// One file, or the parts in a folder.
    Files(Vec<InputFile>),
    Columns(Columns),
}

impl Location {
    pub fn files(&self) -> &[InputFile] {
        match self {
            Self::Files(files) => files,
            Self::Columns(_) => &[],
        }
    }
}

/// What a program gives in place of a file on disk.
#[derive(Debug, Clone)]
pub enum InMemory {
    Bytes(Bytes),
    Columns(Columns),
}
