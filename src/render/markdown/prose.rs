//! Prose, written back as Markdown.
//!
//! Not pulldown-cmark-to-cmark: its escaping cannot be replaced, and GitHub finds links and formulas in more places
//! than CommonMark does.

use super::syntax::{self, text};
use crate::report::document::{Inline, List, ProseBlock, ProseTable};

pub fn prose(prose: &[ProseBlock]) -> String {
    blocks(prose).trim_matches('\n').to_owned()
}

/// A block has a line break on each side, so two of them have an empty line between. An item's text has none.
fn blocks(blocks: &[ProseBlock]) -> String {
    let spaced = |one: &ProseBlock| match one {
        ProseBlock::ItemText(_) => block(one),
        _ => format!("\n{}\n", block(one)),
    };
    blocks.iter().map(spaced).collect()
}

fn block(block: &ProseBlock) -> String {
    match block {
        ProseBlock::Paragraph(content) | ProseBlock::ItemText(content) => inlines(content),
        ProseBlock::Heading { level, content } => {
            format!(
                "{} {}",
                "#".repeat(*level),
                inlines(content).replace('\n', " ")
            )
        }
        ProseBlock::List(items) => list(items),
        ProseBlock::Quote(quoted) => syntax::quotation(&blocks(quoted)),
        ProseBlock::Code { code, .. } => syntax::code_block(code),
        ProseBlock::Table(content) => table(content),
        ProseBlock::Rule => "***".to_owned(),
    }
}

fn list(list: &List) -> String {
    let contents: Vec<String> = list.items.iter().map(|item| blocks(item)).collect();
    let item = |(content, index): (&String, u64)| match list.first_number {
        Some(first) => syntax::list_item(&format!("{}. ", first + index), content),
        None => syntax::list_item("- ", content),
    };
    let items: Vec<String> = contents.iter().zip(0..).map(item).collect();
    let is_spaced = contents.iter().any(|content| content.starts_with('\n'));
    items.join(if is_spaced { "\n\n" } else { "\n" })
}

fn table(table: &ProseTable) -> String {
    // A bar ends a cell even inside code.
    let cell = |content: &Vec<Inline>| inlines(content).replace("\\|", "|").replace('|', "\\|");
    let row = |cells: &Vec<Vec<Inline>>| cells.iter().map(cell).collect();
    syntax::table(
        row(&table.headings),
        &table.alignments,
        table.rows.iter().map(row),
    )
}

fn inlines(inlines: &[Inline]) -> String {
    inlines.iter().map(inline).collect()
}

fn inline(inline: &Inline) -> String {
    match inline {
        Inline::Text(words) => text(words),
        Inline::Emphasis(content) => format!("*{}*", inlines(content)),
        Inline::Strong(content) => format!("**{}**", inlines(content)),
        Inline::Code(code) => syntax::code_span(code),
        Inline::Link {
            address, content, ..
        } => syntax::link(&inlines(content), address),
        Inline::SoftBreak => "\n".to_owned(),
        Inline::LineBreak => "\\\n".to_owned(),
    }
}
