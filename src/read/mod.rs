//! From the files that a spec names to typed columns.

mod dataset;

pub use dataset::{Categories, Dataset, Input, InputFile, Reading, Scores, Status, Table};
