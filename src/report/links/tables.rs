//! Names, beside each check, finding and key figure, the table that shows it.

use std::collections::HashSet;

use crate::report::audience::DETAILS;
use crate::report::document::{
    Block, Cell, Column, Inline, ProseBlock, Section, Span, Table, TableKind, Text, Tone, Value,
};
use crate::report::words::vars;
use crate::report::writer::Writer;
use crate::results::CheckResult;
use crate::spec::CheckedMeasure;

/// A table, with the places in the results of the figures that it shows.
struct Target<'a> {
    table: &'a Table,
    shown: HashSet<&'a str>,
}

impl Target<'_> {
    fn link(&self) -> Text {
        link(&self.table.label, &self.table.id)
    }
}

pub fn link_page_one(writer: &Writer, sections: &mut [Section]) {
    let Some((page_one, others)) = sections.split_first_mut() else {
        return;
    };
    let targets: Vec<Target> = others
        .iter()
        .flat_map(Section::tables)
        .map(|table| Target {
            table,
            shown: cells(table).flat_map(|cell| cell.text.pointers()).collect(),
        })
        .collect();
    let references = |cited: Vec<&str>| references(writer, &targets, cited);

    for block in &mut page_one.blocks {
        match block {
            Block::KeyFigures(figures) => {
                for figure in figures {
                    figure
                        .note
                        .extend(references(figure.value.text.pointers().collect()));
                }
            }
            Block::Callout(callout) if matches!(callout.tone, Tone::Warning | Tone::Notice) => {
                link_paragraphs(&mut callout.body, &references);
            }
            Block::Table(table) if table.kind == TableKind::Checks => {
                link_checks(writer, table, &targets)
            }
            Block::Table(table) => {
                let links =
                    references(cells(table).flat_map(|cell| cell.text.pointers()).collect());
                table.note.get_or_insert_default().extend(links);
            }
            _ => {}
        }
    }
}

/// A label stays on one line.
fn link(label: &str, id: &str) -> Text {
    Text::link(label.replace(' ', "\u{a0}"), id)
}

fn cells(table: &Table) -> impl Iterator<Item = &Cell> {
    table.rows.iter().chain(&table.total).flatten()
}

/// Links to the fewest tables that show the `cited` figures, to follow the words that quote them.
fn references(writer: &Writer, targets: &[Target], mut cited: Vec<&str>) -> Vec<Span> {
    let mut chosen = Vec::new();
    loop {
        let count = |target: &Target| {
            cited
                .iter()
                .filter(|pointer| target.shown.contains(**pointer))
                .count()
        };
        // Reversed, so that the first of equals is taken.
        let best = targets
            .iter()
            .enumerate()
            .rev()
            .max_by_key(|(_, target)| count(target));
        let Some((index, target)) = best.filter(|(_, target)| count(target) > 0) else {
            break;
        };
        cited.retain(|pointer| !target.shown.contains(pointer));
        chosen.push(index);
    }
    if chosen.is_empty() {
        return Vec::new();
    }
    chosen.sort_unstable();
    let places: Vec<Text> = chosen.iter().map(|&index| targets[index].link()).collect();
    let links = writer.text("common.see", vars![places = places]);
    [&[Span::Words(" ".to_owned())], links.spans()].concat()
}

fn link_paragraphs(prose: &mut [ProseBlock], references: &dyn Fn(Vec<&str>) -> Vec<Span>) {
    for block in prose {
        match block {
            ProseBlock::Paragraph(content) | ProseBlock::ItemText(content) => {
                let texts = content.iter().filter_map(|inline| match inline {
                    Inline::Text(text) => Some(text),
                    _ => None,
                });
                let links = references(texts.flat_map(Text::pointers).collect());
                content.push(Inline::Text(links.into_iter().collect()));
            }
            ProseBlock::List(list) => list
                .items
                .iter_mut()
                .for_each(|item| link_paragraphs(item, references)),
            _ => {}
        }
    }
}

/// Adds a last column.
fn link_checks(writer: &Writer, table: &mut Table, targets: &[Target]) {
    let link_of = |row: &Vec<Cell>| {
        let pointers = row.iter().flat_map(|cell| cell.text.pointers());
        let index = pointers
            .filter_map(|pointer| pointer.strip_prefix("/checks/")?.split('/').next())
            .next()?;
        let check = writer.results.checks.get(index.parse::<usize>().ok()?)?;
        table_of(writer, check, targets).map(Target::link)
    };
    let links: Vec<Option<Text>> = table.rows.iter().map(link_of).collect();
    if links.iter().all(Option::is_none) {
        return;
    }
    table.columns.push(Column {
        heading: writer.label("columns.see"),
        numeric: false,
    });
    for (row, link) in table.rows.iter_mut().zip(links) {
        row.push(link.unwrap_or_default().into());
    }
}

/// Of the tables that such a check is measured in, the first that has its value, or else the first.
fn table_of<'t>(
    writer: &Writer,
    check: &CheckResult,
    targets: &'t [Target],
) -> Option<&'t Target<'t>> {
    let kind = kind_of(writer, check);
    let of_its_kind = || targets.iter().filter(|target| target.table.kind == kind);
    let is_its_value =
        |cell: &Cell| matches!(cell.value, Value::Number(value, _) if Some(value) == check.value);
    of_its_kind()
        .find(|target| cells(target.table).any(is_its_value))
        .or_else(|| of_its_kind().next())
}

fn kind_of(writer: &Writer, check: &CheckResult) -> TableKind {
    use CheckedMeasure::*;
    match check.measure {
        FeaturePsi => TableKind::Features,
        JeffreysP | Herfindahl => TableKind::Grades,
        measure if measure.compares_groups() => TableKind::FairnessGaps,
        _ if check.by.is_some() && check.by == writer.spec.period => TableKind::Periods,
        measure if measure.needs_decision() => TableKind::DecisionRates,
        _ if check.by.is_some() => TableKind::Segments,
        Psi => TableKind::Stability,
        _ if writer.spec.classes().is_some() => TableKind::Classes,
        Lift | Gain => TableKind::Depths,
        ObservedExpected => TableKind::Calibration,
        _ => TableKind::Measures,
    }
}

/// Says in each section of the main part which of its tables and charts the appendix has.
pub fn link_details(writer: &Writer, sections: &mut [Section]) {
    let Some(index) = sections.iter().position(|section| section.id == DETAILS) else {
        return;
    };
    let (main, appendix) = sections.split_at_mut(index);
    for moved in appendix[0]
        .blocks
        .chunk_by(|_, next| !matches!(next, Block::Heading(_)))
    {
        let is_origin = |section: &&mut Section| matches!(&moved[0], Block::Heading(title) if *title == section.title);
        let Some(origin) = main.iter_mut().find(is_origin) else {
            continue;
        };
        let places: Vec<Text> = moved.iter().flat_map(links_to).collect();
        let explanations = origin
            .blocks
            .iter()
            .rev()
            .take_while(|block| block.is_explanation())
            .count();
        let place = origin.blocks.len() - explanations;
        origin.blocks.insert(
            place,
            writer.paragraph("common.in_appendix", vars![places = places]),
        );
    }
}

fn links_to(block: &Block) -> Vec<Text> {
    match block {
        Block::Table(table) => vec![link(&table.label, &table.id)],
        Block::Figures(figures) => figures
            .iter()
            .map(|figure| link(&figure.label, &figure.id))
            .collect(),
        _ => Vec::new(),
    }
}
