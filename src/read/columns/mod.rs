//! Step 2: raw values become typed columns of numbers, labels or keys.
//!
//! Nothing here knows a file or what a column is for. A fault is only noted, by its row, and is put into words later.

mod column;
pub mod days;
mod gather;
pub mod key_index;
mod keys;
mod labels;
pub mod notation;
mod numbers;
mod percents;
pub mod value;
pub mod vector;

pub use column::{Column, ColumnKind};
pub use gather::{NO_ROW, gather};
pub use keys::{BLANK_KEY, SHORTENED_KEY};
pub use labels::Labels;
pub use numbers::{MarkFault, Numbers};
