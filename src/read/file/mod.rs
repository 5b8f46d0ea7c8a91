//! Step 1: finds each file and its header, and hands the raw values of the wanted columns to `columns`.
//!
//! `locate` turns the spec's paths into a `Location` each, and an `InputTable` opens one. For each file of it,
//! `format` picks the `TableReader`: `text`, `workbook` or `parquet`. Readers know cells and places, and nothing of
//! what a column means.

mod budget;
mod digest;
mod errors;
mod format;
mod header;
mod input_file;
mod input_table;
mod locate;
mod location;
mod memory;
mod parquet;
mod part;
mod paths;
mod reader;
mod sink;
#[cfg(test)]
mod tests;
mod text;
mod versioned;
mod workbook;

pub use errors::{ENCODING_REMEDY, changed, no_rows};
pub use header::{Header, WantedNames};
pub use input_file::InputFile;
pub use input_table::InputTable;
pub use locate::{files_at, locate};
pub use location::{InMemory, Location, Locations, with_one_budget};
pub use memory::Columns;
pub use paths::{path_from, shown_paths, with_forward_slashes};
pub use reader::{ColumnRequest, FileOptions, FoundCell, LoadRequest, Loaded};
#[cfg(feature = "python")]
pub use {
    self::parquet::lists::write_list,
    memory::{Cells, Fetched, HeldValues},
};
