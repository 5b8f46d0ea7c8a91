//! Prose as paragraphs of runs.

use serde::Serialize;

use super::grid::Grid;
use super::run::{Run, of_inlines};
use crate::render::escape::printable;
use crate::report::document::ProseBlock;

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Passage {
    Paragraph {
        runs: Vec<Run>,
    },
    /// An author's heading, of whatever level.
    Heading {
        runs: Vec<Run>,
    },
    List {
        /// None for bullets.
        first_number: Option<u64>,
        items: Vec<Vec<Passage>>,
    },
    Quote {
        passages: Vec<Passage>,
    },
    Code {
        code: String,
    },
    Table {
        grid: Grid,
    },
    Rule,
}

pub fn passages(prose: &[ProseBlock]) -> Vec<Passage> {
    prose.iter().map(passage).collect()
}

fn passage(block: &ProseBlock) -> Passage {
    match block {
        ProseBlock::Paragraph(content) | ProseBlock::ItemText(content) => Passage::Paragraph {
            runs: of_inlines(content),
        },
        ProseBlock::Heading { content, .. } => Passage::Heading {
            runs: of_inlines(content),
        },
        ProseBlock::List(list) => Passage::List {
            first_number: list.first_number,
            items: list.items.iter().map(|item| passages(item)).collect(),
        },
        ProseBlock::Quote(quoted) => Passage::Quote {
            passages: passages(quoted),
        },
        ProseBlock::Code { code, .. } => Passage::code(code),
        ProseBlock::Table(table) => Passage::Table {
            grid: Grid::of_prose(table),
        },
        ProseBlock::Rule => Passage::Rule,
    }
}

impl Passage {
    pub fn code(code: &str) -> Self {
        Self::Code {
            code: printable(code.trim_end()),
        }
    }
}
