//! report.xlsx: the summary, a sheet for each native chart and each table, and the evidence.

mod chart;
mod names;
mod sheet;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use super::escape::plain_line;
use super::grid::tables_in;
use super::prose::paragraphs;
use crate::diagnostic::{Diagnostic, Result};
use crate::report::document::{Block, Document, Figure, Prose, Section, Text};
use names::SheetNames;
use sheet::{Sheet, Style};

type Written<T = ()> = Result<T, XlsxError>;

/// The bytes of the workbook.
pub fn workbook(document: &Document) -> Result<Vec<u8>> {
    assemble(document).map_err(|error| {
        Diagnostic::new(format!("the workbook cannot be made: {error}"))
            .remedy("use the csv format in its place")
            .into()
    })
}

fn assemble(document: &Document) -> Written<Vec<u8>> {
    let (detail, evidence) = match document.sections.split_last() {
        Some((last, others)) if !others.is_empty() => (others, Some(last)),
        _ => (&document.sections[..], None),
    };
    let mut names = SheetNames::default();
    let mut new_sheet =
        |title: &str| Sheet::new(names.unique(title), document.classification.as_deref());
    let mut summary = new_sheet(detail.first().map_or(&document.title, |first| &first.title))?;

    // Each with the line that stands for it in the contents.
    let mut sheets: Vec<(String, Sheet)> = Vec::new();
    for figure in detail.iter().flat_map(native_figures) {
        let title = numbered(&figure.label, &figure.caption);
        let mut sheet = new_sheet(&title)?;
        sheet.line(&title, Style::Heading);
        chart::draw(&mut sheet, figure)?;
        sheets.push((title, sheet));
    }
    for table in detail.iter().flat_map(|section| tables_in(&section.blocks)) {
        let title = numbered(&table.label, &table.caption);
        let mut sheet = new_sheet(&title)?;
        sheet.line(&title, Style::Heading);
        sheet.freeze_at_next_row()?;
        sheet.table(table)?;
        sheets.push((title, sheet));
    }
    if let Some(section) = evidence {
        let mut sheet = new_sheet(&section.title)?;
        sheet.line(&section.title, Style::Title);
        write_blocks(&mut sheet, &section.blocks)?;
        sheets.push((section.title.clone(), sheet));
    }

    write_summary(&mut summary, document)?;
    summary.line(&document.labels.contents, Style::Heading);
    sheets
        .iter()
        .try_for_each(|(title, sheet)| summary.link(title, sheet.name()))?;

    let mut workbook = Workbook::new();
    // A fixed date, so that the same report has the same bytes.
    let properties =
        DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?);
    workbook.set_properties(&properties.set_title(plain_line(&document.title)));
    for sheet in std::iter::once(summary).chain(sheets.into_iter().map(|(_, sheet)| sheet)) {
        workbook.push_worksheet(sheet.finish()?);
    }
    workbook.save_to_buffer()
}

fn numbered(label: &str, caption: &Text) -> String {
    format!("{label} {}", caption.plain()).trim().to_owned()
}

fn native_figures(section: &Section) -> impl Iterator<Item = &Figure> {
    let figures = section.blocks.iter().flat_map(|block| {
        if let Block::Figures(all) = block {
            &all[..]
        } else {
            &[]
        }
    });
    figures.filter(|figure| figure.in_workbook)
}

fn write_summary(sheet: &mut Sheet, document: &Document) -> Written {
    sheet.line(&document.title, Style::Title);
    document
        .classification
        .iter()
        .for_each(|classification| sheet.line(classification, Style::Strong));
    sheet.line(&document.subtitle.0, Style::Quiet);
    sheet.skip();
    document
        .cover
        .iter()
        .try_for_each(|(label, value)| sheet.field(label, value))?;
    sheet.skip();
    document
        .sections
        .iter()
        .take(1)
        .try_for_each(|first| write_blocks(sheet, &first.blocks))?;
    write_blocks(
        sheet,
        &document
            .sign_off
            .iter()
            .cloned()
            .map(Block::Table)
            .collect::<Vec<_>>(),
    )
}

fn write_prose(sheet: &mut Sheet, prose: &Prose) {
    paragraphs(prose)
        .iter()
        .for_each(|paragraph| sheet.line(paragraph, Style::Plain))
}

/// Blocks one under the other, as on a page. Charts have sheets of their own.
fn write_blocks(sheet: &mut Sheet, blocks: &[Block]) -> Written {
    for block in blocks {
        match block {
            Block::Heading(heading) => sheet.line(heading, Style::Heading),
            Block::Prose(prose) | Block::Lead(prose) => write_prose(sheet, prose),
            Block::KeyFigures(figures) => figures
                .iter()
                .try_for_each(|figure| sheet.key_figure(figure))?,
            Block::Callout(callout) => {
                sheet.line(&callout.title.0, Style::Strong);
                write_prose(sheet, &callout.body);
            }
            Block::Table(table) => {
                sheet.line(&numbered(&table.label, &table.caption), Style::Strong);
                sheet.table(table)?;
            }
            Block::Code(code) => code.lines().for_each(|line| sheet.line(line, Style::Code)),
            Block::Figures(_) | Block::Download => {}
        }
        sheet.skip();
    }
    Ok(())
}
