//! The report as typed blocks, free of any format. Renderers know this, and no measure.

mod block;
mod cutoffs;
mod figure;
mod prose;
mod table;
mod text;
mod walk;

pub use block::{Block, Callout, KeyFigure, Tone};
pub use cutoffs::{CutoffFigures, CutoffHeadings};
pub use figure::{ChartKind, Figure};
pub use prose::{Alignment, Inline, List, Prose, ProseBlock, ProseTable, plain_lines};
pub use table::{Cell, Column, NumberStyle, Signal, Table, TableKind, Value};
pub use text::{CitedNumber, Link, NumberScale, Span, Text};
pub use walk::{texts_in, texts_in_mut, texts_in_prose_mut};

/// A whole report. Every text in it is final, in the report's language, and still to be escaped.
#[derive(Debug, Clone)]
pub struct Document {
    pub language: String,
    pub title: String,
    /// One line under the title that says what was measured on which data.
    pub subtitle: Text,
    /// Shown at the head of the report, and of every printed page.
    pub classification: Option<String>,
    pub cover: Vec<CoverField>,
    /// Who signs, with empty columns to sign in.
    pub sign_off: Option<Table>,
    /// The heading of the list of sections.
    pub contents_title: String,
    /// The heading above the first section of the appendix.
    pub appendix_title: String,
    /// The first is page one. The list of sections follows it.
    pub sections: Vec<Section>,
    /// The table of every cut-off grows with the data, so the document holds only its headings.
    pub all_cutoffs: CutoffHeadings,
}

impl Document {
    /// Whether the appendix starts with `section`.
    pub fn opens_appendix(&self, section: &Section) -> bool {
        let first = self.sections.iter().find(|section| section.in_appendix);
        first.is_some_and(|first| first.id == section.id)
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flat_map(|section| &section.blocks)
    }
}

/// One slide: a message over what shows it.
#[derive(Debug, Clone)]
pub struct Slide {
    /// A whole sentence.
    pub message: Text,
    /// One chart, a short table, the key figures or a few lines.
    pub exhibit: Block,
    /// Further words under the key figures or a table. May be empty.
    pub support: Prose,
    /// What the presenter should know.
    pub notes: Prose,
}

impl Slide {
    /// All that it says, in reading order.
    pub fn blocks(&self) -> [Block; 4] {
        let message = vec![ProseBlock::Paragraph(vec![Inline::Text(
            self.message.clone(),
        )])];
        [
            Block::Lead(message),
            self.exhibit.clone(),
            Block::Prose(self.support.clone()),
            Block::Prose(self.notes.clone()),
        ]
    }
}

/// One line of the cover, such as the model's owner.
#[derive(Debug, Clone)]
pub struct CoverField {
    pub label: String,
    pub value: String,
}

#[derive(Debug, Clone)]
pub struct Section {
    /// The link target: lower-case ASCII, unique among sections, tables and figures.
    pub id: String,
    pub number: usize,
    /// Such sections follow all others.
    pub in_appendix: bool,
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Section {
    /// Puts `block` first, but under any verdict and key figures.
    pub fn add_after_verdict(&mut self, block: Block) {
        let is_verdict = |block: &&Block| match block {
            Block::Table(table) => table.kind == TableKind::Models,
            _ => matches!(block, Block::Lead(_) | Block::KeyFigures(_)),
        };
        let after_verdict = self.blocks.iter().take_while(is_verdict).count();
        self.blocks.insert(after_verdict, block);
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        })
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Figures(figures) => figures.as_slice(),
            _ => &[],
        })
    }
}
