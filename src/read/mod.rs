//! From the files that a spec names to a dataset, in three steps with a folder each.
//!
//! Take the score in the line `17;0,45;yes` of a file:
//!
//! 1. `file` finds the file, tells that it is text, and finds its header and the `;`. While it hashes the bytes, it
//!    hands on the raw value `0,45`.
//! 2. `columns` adds that to a column of numbers as 0.45, and notes that this column has a decimal comma.
//! 3. `dataset` knows from the spec that the column is a model's score and that `yes` is positive. It checks the
//!    value, and puts its row into the table of its sample. Had the value been at fault, it would ask `file` for the
//!    line to show.
//!
//! `dataset` leads the work, from [`read`]. It uses `file`, which fills `columns`, and nothing imports the other way.
//! `preview` takes the first two steps alone, for a file that has no spec yet.

mod columns;
mod dataset;
mod file;
mod limits;
pub mod parallel;
mod preview;
mod stored_columns;
#[cfg(test)]
mod tests;

pub use columns::BLANK_KEY;
pub use columns::key_index::first_repeat;
pub use dataset::{
    are_bands, are_dates, class_key, evident_positive, evident_prediction, is_control, own_control,
    probability_of_positive, read,
};
pub use file::{
    Columns, InMemory, InputFile, Location, Locations, files_at, locate, path_from, shown_paths,
    with_forward_slashes,
};
pub use preview::{Preview, Profile, previews};
pub use stored_columns::StoredColumns;
#[cfg(feature = "python")]
pub use {
    columns::value::{RawValue, is_blank},
    file::{Cells, Fetched, HeldValues, write_list},
};
