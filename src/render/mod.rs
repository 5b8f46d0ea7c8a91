//! From a document to the bytes of each format. A renderer knows blocks, no measure and no wording.

mod chart;
mod colour;
mod csv;
mod cutoffs;
mod escape;
mod grid;
mod html;
mod markdown;
mod palette;
mod prose;
mod svg;
#[cfg(test)]
mod tests;
mod theme;
mod workbook;

pub use csv::tables;
pub use cutoffs::CutoffWriter;
pub use html::html;
pub use markdown::markdown;
pub use svg::{CHART_STYLE, chart_style};
pub use theme::{Logo, Theme};
pub use workbook::workbook;

/// One file of a format that has several.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OutputFile {
    /// Relative to the output folder, with forward slashes.
    pub path: String,
    pub bytes: Vec<u8>,
}
