//! From a document to the bytes of each format. A renderer knows blocks, no measure and no wording.

mod chart;
mod colour;
mod csv;
mod cutoffs;
mod escape;
mod file;
mod flat_table;
mod flow;
mod html;
mod markdown;
mod office;
mod palette;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(not(feature = "pdf"))]
#[path = "pdf/absent.rs"]
mod pdf;
mod signal;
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
pub use office::{carried_results, slides, with_one_host, with_results, word};
pub use pdf::{attached_results, borrowed_fonts, pdf};
pub use svg::{CHART_STYLE, chart_style};
pub use theme::{Logo, PRINT_TEMPLATE, Theme};
pub use workbook::{workbook, workbook_bytes};
