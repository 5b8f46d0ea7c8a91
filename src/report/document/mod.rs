//! The report as typed blocks, free of any format. Renderers know this, and no measure.

mod block;
mod cutoffs;
mod figure;
mod prose;
mod table;
mod text;

pub use block::{Block, Callout, KeyFigure, Tone};
pub use cutoffs::{CutoffFigures, CutoffHeadings};
pub use figure::{ChartKind, Figure};
pub use prose::{Alignment, Inline, List, Prose, ProseBlock, ProseTable, plain_lines};
pub use table::{Cell, Column, NumberStyle, Signal, Table, TableKind, Value};
pub use text::{CitedNumber, NumberScale, Span, Text};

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
    /// The first is page one. The list of sections follows it.
    pub sections: Vec<Section>,
    /// The table of every cut-off grows with the data, so the document holds only its headings.
    pub all_cutoffs: CutoffHeadings,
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
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Section {
    /// Puts `block` first, but under any verdict and key figures.
    pub fn add_after_verdict(&mut self, block: Block) {
        let is_verdict = |block: &&Block| matches!(block, Block::Lead(_) | Block::KeyFigures(_));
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
