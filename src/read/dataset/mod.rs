//! Step 3: gives the loaded columns their meaning, and puts them together as a dataset.
//!
//! For each `source`, in this order:
//!
//! | module | job |
//! |---|---|
//! | `needs` | lists the columns that the spec names, and what each is for |
//! | `supply` | finds the file that has each |
//! | `load` | loads them as `traced` columns, which can point back to a cell |
//! | `bands` | gives a score to each band that a table of counts names |
//! | `unused_lines` | drops the `sum_lines` of a table of counts |
//! | `join` | brings joined columns into the order of the source's rows, sums `orders`, and refuses `near_keys` |
//! | `counts` | turns lines that count many rows into repeating rows, with their `line_values` |
//! | `rows` | checks each column by its `meaning`, which makes a table |
//! | `samples` | splits that table into samples |
//!
//! `assemble` then runs the `checks` that span the sources, and has `merge` pair the tables of one sample.

mod assemble;
mod bands;
mod checks;
mod confidence;
mod counts;
mod faults;
mod join;
mod line_values;
mod load;
mod many_classes;
mod marks;
mod meaning;
mod merge;
mod near_keys;
mod needs;
mod orders;
mod rows;
mod samples;
mod source;
mod sum_lines;
mod supply;
mod table;
mod traced;
mod unused_lines;

pub use assemble::read;
pub use confidence::{evident_prediction, probability_of_positive};
pub use meaning::arms::{is_control, own_control};
pub use meaning::band_ends::are_bands;
pub use meaning::spelling::{class_key, evident_positive, spellings};
pub use meaning::timeline::are_dates;
