//! The few messages of a report that a presentation has room for, each with what shows it.

use super::audience::DETAILS;
use super::chart::Plot;
use super::document::{Block, Figure, Inline, List, Prose, ProseBlock, Section, Slide, Table, TableKind, Text, Tone};
use super::sections::tally_of_checks;
use super::sentence;
use super::words::vars;
use super::writer::Writer;

/// After the title slide.
const MOST_SLIDES: usize = 7;
/// A longer table cannot be read from the back of a room.
const MOST_ROWS: usize = 8;
/// The appendix fills a presentation up to this many, as after the one section of a campaign.
const FEWEST_SLIDES: usize = 5;

pub fn of(writer: &Writer, sections: &[Section]) -> Vec<Slide> {
    let Some((first, others)) = sections.split_first() else {
        return Vec::new();
    };
    let mut slides = Vec::from_iter(verdict(first));
    slides.extend(checks(writer, sections));
    slides.extend(warnings(writer, sections));
    slides.extend(of_section(first));
    for section in others {
        let room = if section.in_appendix { FEWEST_SLIDES } else { MOST_SLIDES };
        if slides.len() < room && section.id != DETAILS {
            slides.extend(of_section(section));
        }
    }
    slides
}

fn verdict(section: &Section) -> Option<Slide> {
    let Some(Block::Lead(verdict)) = section.blocks.first() else {
        return None;
    };
    let exhibit = match section.blocks.get(1) {
        Some(Block::Table(table)) => Block::Table(shortened(table)),
        Some(figures @ Block::KeyFigures(_)) => figures.clone(),
        _ => Block::Prose(verdict.clone()),
    };
    let remarks = callouts(&section.blocks, &[Tone::Author, Tone::Notice]);
    Some(Slide { message: sentence::first(verdict)?, exhibit, notes: [verdict.clone(), remarks].concat() })
}

fn checks(writer: &Writer, sections: &[Section]) -> Option<Slide> {
    let table = sections.iter().flat_map(Section::tables).find(|table| table.kind == TableKind::Checks)?;
    let mut by_urgency = table.clone();
    by_urgency.rows.sort_by_key(|row| row.iter().find_map(|cell| cell.signal));
    Some(Slide {
        message: tally_of_checks(writer),
        exhibit: Block::Table(shortened(&by_urgency)),
        notes: table.note.iter().cloned().map(paragraph).collect(),
    })
}

fn warnings(writer: &Writer, sections: &[Section]) -> Option<Slide> {
    let blocks: Vec<Block> = sections.iter().flat_map(|section| &section.blocks).filter(|block| matches!(block, Block::Callout(_))).cloned().collect();
    let point = |block: &Block| match block {
        Block::Callout(callout) if callout.tone == Tone::Warning => {
            let title = Inline::Strong(vec![Inline::Text(callout.title.clone())]);
            let seen = Inline::Text(sentence::first(&callout.body)?);
            Some(vec![ProseBlock::ItemText(vec![title, Inline::LineBreak, seen])])
        }
        _ => None,
    };
    let items: Vec<Prose> = blocks.iter().filter_map(point).collect();
    (!items.is_empty()).then(|| Slide {
        message: writer.text("summary.warnings_slide", vars![several = items.len() > 1]),
        exhibit: Block::Prose(vec![ProseBlock::List(List { first_number: None, items })]),
        notes: callouts(&blocks, &[Tone::Warning]),
    })
}

/// The section's first chart under its reading, or else its first short table under its opening words.
fn of_section(section: &Section) -> Option<Slide> {
    let mut words: Prose = Vec::new();
    for block in &section.blocks {
        if let Block::Prose(prose) = block {
            words.extend(prose.iter().cloned());
        }
    }
    let (message, exhibit, reading) = match section.figures().find(|figure| fits_a_slide(figure)) {
        Some(figure) => (sentence::first(&figure.reading)?, Block::Figures(vec![figure.clone()]), figure.reading.clone()),
        None => {
            let table = section.tables().find(|table| table.rows.len() <= MOST_ROWS)?;
            let Block::Prose(opening) = section.blocks.iter().find(|block| !matches!(block, Block::Callout(_)))? else {
                return None;
            };
            (sentence::first(opening)?, Block::Table(table.clone()), Vec::new())
        }
    };
    let notes = [reading, words, callouts(&section.blocks, &[Tone::Author, Tone::Explanation])].concat();
    Some(Slide { message, exhibit, notes })
}

fn fits_a_slide(figure: &Figure) -> bool {
    let is_short = match &figure.chart.plot {
        Plot::Forest { rows, .. } => rows.len() <= MOST_ROWS,
        _ => true,
    };
    is_short && !figure.reading.is_empty()
}

/// Its first rows, with a last one that shows that it goes on.
fn shortened(table: &Table) -> Table {
    let mut short = table.clone();
    if short.rows.len() > MOST_ROWS {
        short.rows.truncate(MOST_ROWS - 1);
        short.rows.push(vec![Text::words("…").into(); short.columns.len()]);
    }
    short
}

/// Those of these tones, as prose.
fn callouts(blocks: &[Block], tones: &[Tone]) -> Prose {
    let mut prose = Vec::new();
    for block in blocks {
        if let Block::Callout(callout) = block
            && tones.contains(&callout.tone)
        {
            prose.push(ProseBlock::Paragraph(vec![Inline::Strong(vec![Inline::Text(callout.title.clone())])]));
            prose.extend(callout.body.iter().cloned());
        }
    }
    prose
}

fn paragraph(text: Text) -> ProseBlock {
    ProseBlock::Paragraph(vec![Inline::Text(text)])
}
