//! From results to a document of blocks. Nothing here computes a statistic, and no wording lives here.

mod abridge;
mod at;
mod audience;
pub mod chart;
mod contrast;
pub mod digits;
pub mod document;
mod figure;
mod format;
mod front;
mod links;
mod markdown;
mod markers;
pub mod meter;
mod sections;
mod selection;
mod sentence;
mod slides;
mod table;
pub mod templates;
#[cfg(test)]
mod tests;
mod texts;
pub(crate) mod withheld;
mod words;
mod writer;

#[cfg(test)]
pub use markdown::parse_notes;
pub use texts::Texts;

use at::{At, at};
use document::{Block, Callout, Document, Section, Slide, Tone};
use format::{Style, show};
use words::{Variables, Words, name_of, vars};
use writer::Writer;

use crate::diagnostic::Result;
use crate::results::{Evaluation, Results};
use crate::spec::{Bins, SectionId};

const DECILES: u32 = 10;

/// A report's document, and a shorter one if that is too long for a page.
pub struct Editions {
    pub whole: Document,
    abridged: Option<Document>,
    /// What a presentation shows of it.
    pub slides: Vec<Slide>,
}

impl Editions {
    /// The one that is read as a page.
    pub fn page(&self) -> &Document {
        self.abridged.as_ref().unwrap_or(&self.whole)
    }
}

pub fn compose(results: &Results, texts: Texts) -> Result<Editions> {
    let words = Words::new(texts, globals(results));
    let writer = Writer::new(results, &words);
    let written = sections::order(&writer)
        .into_iter()
        .filter_map(|id| Some((id, section(&writer, id)?)));
    let mut sections = audience::arrange(&writer, written.collect());
    sections::add_quoted_figures(&writer, &mut sections);
    number(&mut sections, &words);
    let short = abridge::sections(&writer, &sections);
    // A slide stands alone, so it is made before anything refers to a table.
    let slides = slides::of(&writer, short.as_ref().unwrap_or(&sections));
    let finish = |mut sections: Vec<Section>| {
        links::add(&writer, &mut sections);
        front::document(&writer, sections)
    };
    let abridged = short.map(finish);
    let whole = finish(sections);
    words.finish()?;
    Ok(Editions {
        whole,
        abridged,
        slides,
    })
}

/// What every text may use.
fn globals(results: &Results) -> Variables {
    let root = At::root(results);
    let spec = &results.spec;
    let in_tenths = results
        .evaluations
        .iter()
        .all(|evaluation| evaluation.bins.len() == DECILES as usize || !evaluation.is_ranked());
    let are_own_deciles = results
        .evaluations
        .iter()
        .all(Evaluation::has_bins_of_its_deciles);
    let labelled = at!(root.samples).matching(|sample| sample.labelled);
    let is_restated = labelled.iter().any(|sample| sample.true_rate.is_some());
    let rates_differ = labelled
        .windows(2)
        .any(|pair| pair[0].true_rate != pair[1].true_rate);
    let common_rate = if rates_differ { None } else { labelled.first() };
    vars![
        given_rows = spec.terms.rows.as_ref(),
        given_row = spec.terms.row.as_ref(),
        given_positives = spec.terms.positives.as_ref(),
        given_positive = spec.terms.positive.as_ref(),
        given_negatives = spec.terms.negatives.as_ref(),
        confidence = show!(root.spec.confidence, Style::ExactPercent),
        many_models = spec.model_names().len() > 1,
        many_samples = results.samples.len() > 1,
        weight = spec.weight.as_ref(),
        true_rate = common_rate.map(|sample| show!(sample.true_rate, Style::ExactPercent)),
        own_true_rates = is_restated && rates_differ,
        weighted = spec.weight.is_some() || is_restated,
        treatment = spec.treatment.is_some(),
        currency = spec
            .campaign
            .as_ref()
            .and_then(|campaign| campaign.currency.as_ref()),
        deciles = (spec.bins == Bins::Count(DECILES) && in_tenths) || are_own_deciles,
    ]
}

/// None if neither the results nor the author have anything to say in it.
fn section(writer: &Writer, id: SectionId) -> Option<Section> {
    let mut section = Section {
        id: name_of(id),
        number: 0,
        in_appendix: false,
        title: String::new(),
        blocks: sections::blocks(writer, id),
    };
    if let Some(notes) = author_notes(writer, id) {
        section.add_after_verdict(notes);
    }
    section
        .blocks
        .retain(|block| !matches!(block, Block::Prose(prose) if prose.is_empty()));
    if section.blocks.is_empty() {
        return None;
    }
    section.title = writer.label(&format!("{}.title", section.id));
    Some(section)
}

fn author_notes(writer: &Writer, id: SectionId) -> Option<Block> {
    let notes = writer.spec.notes.get(&id)?;
    if notes.trim().is_empty() {
        return None;
    }
    Some(Block::Callout(Callout {
        id: String::new(),
        tone: Tone::Author,
        title: writer.text("common.author_note", vars![]),
        body: markdown::parse_notes(notes),
    }))
}

/// Numbers the sections, tables and figures in reading order.
fn number(sections: &mut [Section], words: &Words) {
    let label =
        |key: &str, number: usize| words.text(key, vars![number = number.to_string()]).plain();
    let mut tables = 0;
    let mut figures = 0;
    for (section, number) in sections.iter_mut().zip(1..) {
        section.number = number;
        for block in &mut section.blocks {
            match block {
                Block::Table(table) => {
                    tables += 1;
                    table.id = format!("table-{tables}");
                    table.label = label("common.table", tables);
                }
                Block::Figures(row) => {
                    for figure in row {
                        figures += 1;
                        figure.id = format!("figure-{figures}");
                        figure.label = label("common.figure", figures);
                    }
                }
                _ => {}
            }
        }
    }
}
