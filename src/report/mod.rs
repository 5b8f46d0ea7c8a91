//! From results to a document of blocks. Nothing here computes a statistic, and no wording lives here.

mod at;
pub mod chart;
pub mod digits;
pub mod document;
mod figure;
mod format;
mod front;
mod markdown;
mod sections;
mod table;
pub mod templates;
mod words;
mod writer;

pub use markdown::plain_text;

use at::At;
use document::{Block, Callout, Document, Section, Text, Tone};
use format::{Style, show};
use templates::Override;
use words::{Variables, Words, name_of, vars};
use writer::Writer;

use crate::diagnostic::Result;
use crate::results::Results;
use crate::spec::{Bins, SectionId};

/// A document, and the headings of the full cut-off table, which bypasses it.
pub struct Composed {
    pub document: Document,
    pub cutoff_headings: Vec<String>,
}

pub fn compose(results: &Results, overrides: &[Override]) -> Result<Composed> {
    let words = Words::new(
        templates::wording(&results.spec.language, overrides)?,
        globals(results),
    );
    let writer = Writer::new(results, &words);
    let mut sections: Vec<Section> = sections::order(writer.spec)
        .into_iter()
        .filter_map(|id| section(&writer, id))
        .collect();
    number(&mut sections, &words);
    let composed = Composed {
        document: front::document(&writer, sections),
        cutoff_headings: sections::EXPORTED_COLUMNS
            .map(|column| words.label(&format!("columns.{column}")))
            .to_vec(),
    };
    words.finish().map(|()| composed)
}

/// What every text may use.
fn globals(results: &Results) -> Variables {
    let (root, spec) = (
        At {
            value: results,
            pointer: String::new(),
        },
        &results.spec,
    );
    let in_tenths = results
        .evaluations
        .iter()
        .all(|evaluation| evaluation.bins.len() == 10 || !evaluation.is_ranked());
    vars![
        given_rows = spec.terms.rows.as_ref(),
        given_row = spec.terms.row.as_ref(),
        given_positives = spec.terms.positives.as_ref(),
        given_positive = spec.terms.positive.as_ref(),
        given_negatives = spec.terms.negatives.as_ref(),
        confidence = show!(root.spec.confidence, Style::Given),
        many_models = spec.model_names().len() > 1,
        many_samples = results.samples.len() > 1,
        weight = spec.weight.as_ref(),
        true_rate = show!(root.spec.true_rate, Style::Given),
        weighted = spec.weight.is_some() || spec.true_rate.is_some(),
        treatment = spec.treatment.is_some(),
        currency = spec
            .campaign
            .as_ref()
            .and_then(|campaign| campaign.currency.as_ref()),
        deciles = spec.bins == Bins::Count(10) && in_tenths,
    ]
}

/// None if neither the results nor the author have anything to say in it.
fn section(writer: &Writer, id: SectionId) -> Option<Section> {
    let mut blocks = sections::blocks(writer, id);
    if let Some(notes) = writer
        .spec
        .notes
        .get(&id)
        .filter(|notes| !notes.trim().is_empty())
    {
        let after_verdict = blocks
            .iter()
            .take_while(|block| matches!(block, Block::Lead(_) | Block::KeyFigures(_)))
            .count();
        let title = writer.text("common.author_note", vars![]);
        blocks.insert(
            after_verdict,
            Block::Callout(Callout {
                tone: Tone::Author,
                title,
                body: markdown::parse_notes(notes),
            }),
        );
    }
    blocks.retain(|block| !matches!(block, Block::Prose(prose) if prose.is_empty()));
    let id = name_of(id);
    (!blocks.is_empty()).then(|| Section {
        title: writer.label(&format!("{id}.title")),
        id,
        number: 0,
        blocks,
    })
}

fn number(sections: &mut [Section], words: &Words) {
    let (mut tables, mut figures) = (0, 0);
    let next = |count: &mut usize, kind: &str| {
        *count += 1;
        (
            format!("{kind}-{count}"),
            Text::plain(&words.text(&format!("common.{kind}"), vars![number = count.to_string()])),
        )
    };
    for (section, number) in sections.iter_mut().zip(1..) {
        section.number = number;
        for block in &mut section.blocks {
            match block {
                Block::Table(table) => (table.id, table.label) = next(&mut tables, "table"),
                Block::Figures(row) => row
                    .iter_mut()
                    .for_each(|figure| (figure.id, figure.label) = next(&mut figures, "figure")),
                _ => {}
            }
        }
    }
}
