//! report.xlsx: the summary, a sheet for each native chart and each table, and the evidence.

mod chart;
mod formats;
mod names;
mod sheet;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, Worksheet, XlsxError};

use super::escape::plain_line;
use super::office::with_one_host;
use crate::diagnostic::{Diagnostic, Result};
use crate::report::document::{
    Block, ChartKind, Document, Figure, Prose, Section, Table, Text, plain_lines,
};
use formats::TextStyle;
use names::SheetNames;
use sheet::Sheet;

/// The charts that are redrawn natively: those that people paste into slides, and that are made of lines.
const NATIVE_CHARTS: [ChartKind; 4] = [
    ChartKind::Gain,
    ChartKind::Lift,
    ChartKind::Profit,
    ChartKind::Qini,
];

/// The bytes of the workbook.
pub fn workbook(document: &Document) -> Result<Vec<u8>> {
    assemble(document).map_err(|error| {
        Diagnostic::new(format!("the workbook cannot be made: {error}"))
            .remedy("use the csv format in its place")
            .into()
    })
}

fn assemble(document: &Document) -> Result<Vec<u8>, XlsxError> {
    let (body, evidence) = match document.sections.split_last() {
        Some((last, others)) if !others.is_empty() => (others, Some(last)),
        _ => (document.sections.as_slice(), None),
    };
    let mut names = SheetNames::default();
    let mut new_sheet =
        |title: &str| Sheet::new(title, &mut names, document.classification.as_deref());
    let mut summary = new_sheet(body.first().map_or(&document.title, |first| &first.title))?;

    let mut sheets = Vec::new();
    for figure in body.iter().flat_map(Section::figures) {
        if NATIVE_CHARTS.contains(&figure.kind) {
            let mut sheet = new_sheet(&numbered(&figure.label, &figure.caption))?;
            write_figure_sheet(&mut sheet, figure)?;
            sheets.push(sheet);
        }
    }
    for table in body.iter().flat_map(Section::tables) {
        let mut sheet = new_sheet(&numbered(&table.label, &table.caption))?;
        write_table_sheet(&mut sheet, table)?;
        sheets.push(sheet);
    }
    if let Some(section) = evidence {
        let mut sheet = new_sheet(&section.title)?;
        sheet.title_line(TextStyle::Title);
        write_blocks(&mut sheet, &section.blocks)?;
        sheets.push(sheet);
    }

    write_summary(&mut summary, document)?;
    summary.line(&document.contents_title, TextStyle::Heading);
    for sheet in &sheets {
        summary.link_to(sheet)?;
    }
    sheets.insert(0, summary);
    let finished: Vec<Worksheet> = sheets
        .into_iter()
        .map(Sheet::finish)
        .collect::<Result<_, _>>()?;
    workbook_bytes(finished, &document.title)
}

/// A workbook of these sheets.
pub fn workbook_bytes(
    sheets: impl IntoIterator<Item = Worksheet>,
    title: &str,
) -> Result<Vec<u8>, XlsxError> {
    // A fixed date, so that the same sheets have the same bytes.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    let properties = DocProperties::new()
        .set_creation_datetime(&created)
        .set_title(plain_line(title));
    let mut workbook = Workbook::new();
    workbook.set_properties(&properties);
    for sheet in sheets {
        workbook.push_worksheet(sheet);
    }
    workbook.save_to_buffer().map(with_one_host)
}

fn numbered(label: &str, caption: &Text) -> String {
    format!("{label} {}", caption.plain()).trim().to_owned()
}

fn write_figure_sheet(sheet: &mut Sheet, figure: &Figure) -> Result<(), XlsxError> {
    sheet.title_line(TextStyle::Heading);
    chart::draw(sheet, figure)
}

fn write_table_sheet(sheet: &mut Sheet, table: &Table) -> Result<(), XlsxError> {
    sheet.title_line(TextStyle::Heading);
    sheet.freeze_at_next_row()?;
    sheet.table(table)
}

fn write_summary(sheet: &mut Sheet, document: &Document) -> Result<(), XlsxError> {
    sheet.line(&document.title, TextStyle::Title);
    if let Some(classification) = &document.classification {
        sheet.line(classification, TextStyle::Strong);
    }
    sheet.line(&document.subtitle.plain(), TextStyle::Quiet);
    sheet.skip();
    for field in &document.cover {
        sheet.field(&field.label, &field.value)?;
    }
    sheet.skip();
    if let Some(page_one) = document.sections.first() {
        write_blocks(sheet, &page_one.blocks)?;
    }
    if let Some(sign_off) = &document.sign_off {
        write_captioned_table(sheet, sign_off)?;
        sheet.skip();
    }
    Ok(())
}

/// Blocks one under the other, as on a page. Charts have sheets of their own.
fn write_blocks(sheet: &mut Sheet, blocks: &[Block]) -> Result<(), XlsxError> {
    for block in blocks {
        match block {
            Block::Heading(heading) => sheet.line(heading, TextStyle::Heading),
            Block::Prose(prose) | Block::Lead(prose) => write_prose(sheet, prose),
            Block::KeyFigures(figures) => {
                for figure in figures {
                    sheet.key_figure(figure)?;
                }
            }
            Block::Callout(callout) => {
                sheet.line(&callout.title.plain(), TextStyle::Strong);
                write_prose(sheet, &callout.body);
            }
            Block::Table(table) => write_captioned_table(sheet, table)?,
            Block::Code(code) => {
                for line in code.lines() {
                    sheet.line(line, TextStyle::Code);
                }
            }
            Block::Figures(_) | Block::AttachedResults { .. } => {}
        }
        sheet.skip();
    }
    Ok(())
}

fn write_prose(sheet: &mut Sheet, prose: &Prose) {
    for line in plain_lines(prose, "• ") {
        sheet.line(&line, TextStyle::Plain);
    }
}

fn write_captioned_table(sheet: &mut Sheet, table: &Table) -> Result<(), XlsxError> {
    sheet.line(&numbered(&table.label, &table.caption), TextStyle::Strong);
    sheet.table(table)
}
