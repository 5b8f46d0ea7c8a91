//! Where something is, as a reader would look for it.

use serde::Serialize;

/// The most characters of a heading or a value that a message quotes.
const LONGEST_LABEL: usize = 100;

/// A place in one of a report's files. What is not known, or does not apply, is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Spot {
    /// The heading of the section, or the name of the sheet.
    pub section: String,
    /// The caption of the table or figure, or the label of the key figure.
    pub caption: String,
    /// The table's row, counted from 1 under the headings.
    pub row: Option<usize>,
    /// The words that the row starts with.
    pub row_name: String,
    /// The heading of the column.
    pub column: String,
    /// A workbook's cell, such as `B4`.
    pub cell: String,
    pub(super) part: Part,
}

/// What kind of thing is at a spot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    #[default]
    Text,
    Style,
    Image,
    Drawing,
    Code,
}

/// A stored figure's place in the results, as steps that can be put into words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FigureName {
    pub(super) steps: Vec<NameStep>,
}

/// Such as "AUC", "bin 3" or "model “first”".
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct NameStep {
    pub field: String,
    pub number: Option<usize>,
    pub name: Option<String>,
}

/// On one line, and short enough to quote.
pub fn label(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().take(LONGEST_LABEL).collect();
    words.join(" ").chars().take(LONGEST_LABEL).collect()
}
