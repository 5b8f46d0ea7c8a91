//! A table of the figures that page one quotes and no other table shows, so that every claim has one.

use std::collections::HashSet;

use crate::report::document::{Block, Cell, Section, Span, TableKind, Text, Tone, texts_in};
use crate::report::words::vars;
use crate::report::writer::Writer;

struct Quoted {
    /// The title of the finding, or of page one.
    place: Text,
    name: Text,
    value: Cell,
}

/// Puts the table after the last one of the evidence, which is the last section.
pub fn add_table(writer: &Writer, sections: &mut [Section]) {
    let [page_one, others @ ..] = sections else {
        return;
    };
    let blocks = others.iter().flat_map(|section| &section.blocks);
    let tables = blocks.filter(|block| matches!(block, Block::Table(_)));
    let mut shown: HashSet<&str> = tables.flat_map(texts_in).flat_map(Text::pointers).collect();

    let mut lines: Vec<Quoted> = Vec::new();
    for block in &page_one.blocks {
        match block {
            Block::KeyFigures(figures) => {
                let unshown = figures.iter().filter(|figure| {
                    figure
                        .value
                        .text
                        .pointers()
                        .any(|pointer| shown.insert(pointer))
                });
                lines.extend(unshown.map(|figure| Quoted {
                    place: Text::words(&page_one.title),
                    name: Text::words(&figure.label),
                    value: figure.value.clone(),
                }));
            }
            Block::Callout(callout) if callout.tone != Tone::Author => {
                for span in texts_in(block).into_iter().flat_map(Text::spans) {
                    if let Span::Number(number) = span
                        && !number.pointer.starts_with("/spec/")
                        && shown.insert(&number.pointer)
                    {
                        let value = Text::from(number.clone()).into();
                        lines.push(Quoted {
                            place: callout.title.clone(),
                            name: name(writer, &number.pointer),
                            value,
                        });
                    }
                }
            }
            _ => {}
        }
    }

    let Some(evidence) = others.last_mut().filter(|_| !lines.is_empty()) else {
        return;
    };
    let table = writer
        .table(
            TableKind::Quoted,
            writer.text("evidence.quoted_table", vars![]),
            &lines,
        )
        .text("measure", |line| line.name.clone())
        .number("value", |line| line.value.clone())
        .text("quoted_in", |line| line.place.clone());
    let last_table = evidence
        .blocks
        .iter()
        .rposition(|block| matches!(block, Block::Table(_)));
    evidence
        .blocks
        .insert(last_table.map_or(0, |index| index + 1), table.block());
}

/// From the last two fields of its place in the results.
fn name(writer: &Writer, pointer: &str) -> Text {
    let mut fields = pointer
        .rsplit('/')
        .filter(|step| *step != "value" && step.parse::<usize>().is_err());
    let field = fields.next().unwrap_or_default();
    writer.text(
        "evidence.quoted_name",
        vars![field = field, within = fields.next().unwrap_or_default()],
    )
}
