//! Keeps a page under 5 MB, by one rule that knows no section.
//!
//! The sections share the room, and those that need little are left whole. In any other, each table and chart becomes
//! an `overview`, and those that still do not fit are left out. Numbers stay, so that they match the whole document's.

mod overview;
mod weight;

use super::document::{Block, Section};
use super::words::vars;
use super::writer::Writer;

/// Leaves the rest of 5 MB for the styles, the cover and errors of the weights.
const PAGE_BYTES: usize = 4_500_000;
/// What the sections get however large the logo, the templates and the list of inputs are.
const FEWEST_BYTES: usize = 1_000_000;

/// None if the sections fit as they are.
pub fn sections(writer: &Writer, sections: &[Section]) -> Option<Vec<Section>> {
    let room = PAGE_BYTES
        .saturating_sub(weight::of_recipe(&writer.results))
        .max(FEWEST_BYTES);
    let of_section = |section: &Section| section.blocks.iter().map(weight::of_block).sum();
    let weights: Vec<usize> = sections.iter().map(of_section).collect();
    let share = largest_share(weights.clone(), room)?;
    let fitted = sections.iter().zip(weights).map(|(section, weight)| {
        if weight <= share {
            section.clone()
        } else {
            abridged(writer, section, share)
        }
    });
    Some(fitted.collect())
}

/// The most that each may have for all to fit; None if they fit whole.
fn largest_share(mut weights: Vec<usize>, mut room: usize) -> Option<usize> {
    weights.sort_unstable();
    for (index, &weight) in weights.iter().enumerate() {
        let share = room / (weights.len() - index);
        if weight > share {
            return Some(share);
        }
        room -= weight;
    }
    None
}

fn abridged(writer: &Writer, section: &Section, mut room: usize) -> Section {
    let mut blocks = Vec::new();
    for block in section
        .blocks
        .iter()
        .filter_map(|block| overview(writer, block))
    {
        let weight = weight::of_block(&block);
        let is_detail = matches!(block, Block::Table(_) | Block::Figures(_) | Block::Prose(_));
        if weight <= room || !is_detail {
            room = room.saturating_sub(weight);
            blocks.push(block);
        }
    }
    let mut short = Section {
        id: section.id.clone(),
        number: section.number,
        in_appendix: section.in_appendix,
        title: section.title.clone(),
        blocks,
    };
    short.add_after_verdict(notice(writer, section, &short));
    short
}

fn overview(writer: &Writer, block: &Block) -> Option<Block> {
    match block {
        Block::Table(table) => Some(Block::Table(overview::table(writer, table))),
        Block::Figures(row) => Block::figures(
            row.iter()
                .filter_map(|figure| overview::figure(writer, figure)),
        ),
        _ => Some(block.clone()),
    }
}

/// Says what is missing from `short`, and where it is.
fn notice(writer: &Writer, whole: &Section, short: &Section) -> Block {
    let missing = |all: usize, kept: usize| (all > kept).then(|| (all - kept).to_string());
    let has_many_models = writer.focus.len() > overview::MODELS && short.figures().next().is_some();
    let variables = vars![
        tables = missing(whole.tables().count(), short.tables().count()),
        figures = missing(whole.figures().count(), short.figures().count()),
        models = has_many_models.then(|| overview::MODELS.to_string()),
    ];
    writer.paragraph("common.abridged", variables)
}
