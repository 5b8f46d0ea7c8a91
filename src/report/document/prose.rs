//! Running text, from the templates or an author's notes.

use super::text::Text;

/// It holds no markup, image or unsafe link, and is shallow enough to be walked by recursion.
pub type Prose = Vec<ProseBlock>;

#[derive(Debug, Clone, PartialEq)]
pub enum ProseBlock {
    Paragraph(Vec<Inline>),
    /// The words of an item in a compact list, set without a paragraph's spacing.
    ItemText(Vec<Inline>),
    /// `level` runs from 3 to 6, below the report's title and a section's.
    Heading {
        level: usize,
        content: Vec<Inline>,
    },
    List(List),
    Quote(Prose),
    Code {
        language: Option<String>,
        code: String,
    },
    Table(ProseTable),
    Rule,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Inline {
    Text(Text),
    Emphasis(Vec<Inline>),
    Strong(Vec<Inline>),
    Code(String),
    Link {
        /// On the web, a `mailto:`, or `#` and an id in this report.
        address: String,
        title: Option<String>,
        content: Vec<Inline>,
    },
    /// A space between words, where the source started a new line.
    SoftBreak,
    LineBreak,
}

#[derive(Debug, Clone, PartialEq)]
pub struct List {
    /// None for bullets.
    pub first_number: Option<u64>,
    pub items: Vec<Prose>,
}

/// A table that an author wrote. It has no number or caption, and its cells are words.
#[derive(Debug, Clone, PartialEq)]
pub struct ProseTable {
    /// One for each column.
    pub alignments: Vec<Alignment>,
    pub headings: Vec<Vec<Inline>>,
    /// Each as long as `headings`.
    pub rows: Vec<Vec<Vec<Inline>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Alignment {
    Default,
    Left,
    Center,
    Right,
}

/// Each paragraph, list item or table row as one line of plain text. `bullet` starts a list item.
pub fn plain_lines(prose: &[ProseBlock], bullet: &str) -> Vec<String> {
    let mut text = String::new();
    push_blocks(&mut text, prose, bullet);
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .map(str::to_owned)
        .collect()
}

fn push_blocks(text: &mut String, blocks: &[ProseBlock], bullet: &str) {
    for block in blocks {
        match block {
            ProseBlock::Paragraph(content)
            | ProseBlock::ItemText(content)
            | ProseBlock::Heading { content, .. } => push_inlines(text, content),
            ProseBlock::List(list) => {
                for item in &list.items {
                    text.push('\n');
                    text.push_str(bullet);
                    push_blocks(text, item, bullet);
                }
            }
            ProseBlock::Quote(quoted) => push_blocks(text, quoted, bullet),
            ProseBlock::Code { code, .. } => text.push_str(code),
            ProseBlock::Table(table) => {
                for row in std::iter::once(&table.headings).chain(&table.rows) {
                    for cell in row {
                        push_inlines(text, cell);
                        text.push(' ');
                    }
                    text.push('\n');
                }
            }
            ProseBlock::Rule => {}
        }
        text.push('\n');
    }
}

fn push_inlines(text: &mut String, inlines: &[Inline]) {
    for inline in inlines {
        match inline {
            Inline::Text(words) => text.push_str(&words.plain()),
            Inline::Code(code) => text.push_str(code),
            Inline::Emphasis(content) | Inline::Strong(content) | Inline::Link { content, .. } => {
                push_inlines(text, content);
            }
            Inline::SoftBreak => text.push(' '),
            Inline::LineBreak => text.push('\n'),
        }
    }
}
