//! Every line of text in a block, in reading order.

use super::block::Block;
use super::prose::{Inline, ProseBlock};
use super::text::Text;

/// Defines the walk once for shared and once for mutable references.
macro_rules! walk {
    ($block:ident, $prose:ident, $inlines:ident, $iter:ident $(, $mut:tt)?) => {
        pub fn $block(block: &$($mut)? Block) -> Vec<&$($mut)? Text> {
            let mut found = Vec::new();
            match block {
                Block::Prose(prose) | Block::Lead(prose) => $prose(prose, &mut found),
                Block::KeyFigures(figures) => {
                    for figure in figures {
                        found.extend([&$($mut)? figure.value.text, &$($mut)? figure.note]);
                    }
                }
                Block::Callout(callout) => {
                    found.push(&$($mut)? callout.title);
                    $prose(&$($mut)? callout.body, &mut found);
                }
                Block::Table(table) => {
                    found.push(&$($mut)? table.caption);
                    let rows = table.rows.$iter().chain(&$($mut)? table.total);
                    found.extend(rows.flatten().map(|cell| &$($mut)? cell.text));
                    found.extend(&$($mut)? table.note);
                }
                Block::Figures(figures) => {
                    for figure in figures {
                        found.push(&$($mut)? figure.caption);
                        $prose(&$($mut)? figure.reading, &mut found);
                    }
                }
                Block::Heading(_) | Block::Code(_) | Block::AttachedResults { .. } => {}
            }
            found
        }

        fn $prose<'a>(prose: &'a $($mut)? [ProseBlock], found: &mut Vec<&'a $($mut)? Text>) {
            for block in prose {
                match block {
                    ProseBlock::Paragraph(content) | ProseBlock::ItemText(content) => {
                        $inlines(content, found);
                    }
                    ProseBlock::List(list) => {
                        for item in list.items.$iter() {
                            $prose(item, found);
                        }
                    }
                    // Only an author writes the others, and cites nothing.
                    _ => {}
                }
            }
        }

        fn $inlines<'a>(inlines: &'a $($mut)? [Inline], found: &mut Vec<&'a $($mut)? Text>) {
            for inline in inlines {
                match inline {
                    Inline::Text(text) => found.push(text),
                    Inline::Emphasis(content) | Inline::Strong(content) => $inlines(content, found),
                    _ => {}
                }
            }
        }
    };
}

walk!(texts_in, in_prose, in_inlines, iter);
walk!(texts_in_mut, in_prose_mut, in_inlines_mut, iter_mut, mut);

pub fn texts_in_prose_mut(prose: &mut [ProseBlock]) -> Vec<&mut Text> {
    let mut found = Vec::new();
    in_prose_mut(prose, &mut found);
    found
}
