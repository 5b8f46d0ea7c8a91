//! From a document to the bytes of each format. A renderer knows blocks, no measure and no wording.

mod chart;
mod colour;
mod csv;
mod cutoffs;
mod escape;
mod file;
mod flat_table;
mod html;
mod markdown;
mod palette;
mod svg;
#[cfg(test)]
mod tests;
mod theme;
mod workbook;

pub use csv::{BYTE_ORDER_MARK, LINE_END, push_number, tables};
pub use cutoffs::CutoffWriter;
pub use escape::is_formula;
pub use file::OutputFile;
pub use html::html;
pub use markdown::markdown;
pub use svg::{CHART_STYLE, chart_style};
pub use theme::{Logo, Theme};
pub use workbook::{with_one_host, workbook, workbook_bytes};
