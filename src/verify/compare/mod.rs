//! Compares two files or two sets of results, and says where they differ as a reader would.

pub mod figures;
pub mod file;
mod office;
pub mod page;
mod passages;
mod records;
mod small_groups;
mod table;
mod text;
mod workbook;

pub use small_groups::WITHHELD;
pub use text::{align, without_carriage_returns};
