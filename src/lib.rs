//! Gain, lift, ROC and decile reports from score files.

mod diagnostic;
mod output;
mod read;
mod render;
mod report;
mod spec;
mod sql;

pub use diagnostic::{Diagnostic, Error, Place, Result};
pub use read::Columns;
pub use sql::{Dialect, sql};
