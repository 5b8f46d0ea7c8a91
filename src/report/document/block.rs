//! What a section is made of.

use super::figure::Figure;
use super::prose::Prose;
use super::table::{Cell, Table};
use super::text::Text;

#[derive(Debug, Clone)]
pub enum Block {
    /// A heading inside a section.
    Heading(String),
    Prose(Prose),
    /// The verdict, set larger than other prose.
    Lead(Prose),
    KeyFigures(Vec<KeyFigure>),
    Callout(Callout),
    Table(Table),
    /// One figure, or several that stand side by side where there is room.
    Figures(Vec<Figure>),
    /// Text to show exactly as it is.
    Code(String),
    /// The results that go with the report, and the words that offer them to the reader.
    AttachedResults {
        label: String,
    },
}

/// A headline number on page one.
#[derive(Debug, Clone)]
pub struct KeyFigure {
    pub label: String,
    pub value: Cell,
    /// A short line under the value that says what it means.
    pub note: Text,
}

#[derive(Debug, Clone)]
pub struct Callout {
    /// The link target, or empty if nothing leads here.
    pub id: String,
    pub tone: Tone,
    pub title: Text,
    pub body: Prose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// A finding that should change what the reader does.
    Warning,
    /// A finding that is good to know.
    Notice,
    /// What a measure is, how to read it and where it misleads. Quiet.
    Explanation,
    /// The author's own notes.
    Author,
}

impl Block {
    pub fn is_explanation(&self) -> bool {
        matches!(self, Self::Callout(callout) if callout.tone == Tone::Explanation)
    }

    /// Figures that stand side by side; None if there are none.
    pub fn figures(figures: impl IntoIterator<Item = Figure>) -> Option<Self> {
        let figures = Vec::from_iter(figures);
        (!figures.is_empty()).then_some(Self::Figures(figures))
    }
}
