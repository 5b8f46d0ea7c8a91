//! A worksheet that is filled from the top down.

use rust_xlsxwriter::{Format, FormatAlign, Url, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::formats::{self, BODY_POINTS, TextStyle};
use super::names::{LONGEST_LABEL, SheetNames, fitted};
use crate::render::flat_table::{Content, FlatCell, FlatTable};
use crate::report::document::{KeyFigure, NumberStyle, Table, Value};

/// Excel's limit for a cell in UTF-16 units.
const LONGEST_TEXT: usize = 32_767;
/// Excel's limit for a page's header is 255, and each "&" in it is doubled.
const LONGEST_HEADER: usize = 100;

// Widths, in characters.
const NARROWEST_COLUMN: usize = 11;
const WIDEST_COLUMN: usize = 72;
const COLUMN_PADDING: usize = 3;
/// A line of the widest column holds about this many, since it wraps between words.
const WRAPPED_LINE: usize = 64;
/// A longer word in a heading is broken.
const LONGEST_HEADING_WORD: usize = 20;
/// Running text is merged across at least this many characters and columns.
const PASSAGE_WIDTH: usize = 100;
const PASSAGE_COLUMNS: usize = 4;

// Heights, in points.
/// Room for two lines.
const HEADING_HEIGHT: f64 = 33.0;
/// Excel's limit.
const TALLEST_ROW: f64 = 409.0;
/// A line's height over the size of its type.
const LINE_SPACING: f64 = 1.4;

/// Text that runs across columns. It waits for their widths, as a merged row does not grow by itself.
struct Passage {
    row: u32,
    column: u16,
    text: String,
    style: TextStyle,
}

pub struct Sheet {
    pub worksheet: Worksheet,
    title: String,
    /// As much of the title as Excel takes.
    name: String,
    row: u32,
    after_gap: bool,
    widths: Vec<usize>,
    passages: Vec<Passage>,
}

impl Sheet {
    pub fn new(
        title: &str,
        names: &mut SheetNames,
        classification: Option<&str>,
    ) -> Result<Self, XlsxError> {
        let name = names.unique(title);
        let mut worksheet = Worksheet::new();
        worksheet
            .set_name(&name)?
            .set_screen_gridlines(false)
            .set_landscape()
            .set_print_fit_to_pages(1, 0);
        worksheet.set_footer("&R&P / &N");
        if let Some(classification) = classification {
            let header = fitted(classification, LONGEST_HEADER).replace('&', "&&");
            worksheet.set_header(format!("&R {header}"));
        }
        Ok(Self {
            worksheet,
            title: title.to_owned(),
            name,
            row: 0,
            after_gap: true,
            widths: Vec::new(),
            passages: Vec::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The row that is written next.
    pub fn row(&self) -> u32 {
        self.row
    }

    /// Leaves one empty row, however often it is asked.
    pub fn skip(&mut self) {
        if !self.after_gap {
            self.row += 1;
        }
        self.after_gap = true;
    }

    /// Keeps all down to the next row in view, and on every printed page.
    pub fn freeze_at_next_row(&mut self) -> Result<(), XlsxError> {
        self.worksheet.set_freeze_panes(self.row + 1, 0)?;
        self.worksheet.set_repeat_rows(self.row, self.row)?;
        Ok(())
    }

    pub fn line(&mut self, text: &str, style: TextStyle) {
        self.passage(0, text, style);
    }

    pub fn title_line(&mut self, style: TextStyle) {
        self.line(&self.title.clone(), style);
    }

    pub fn field(&mut self, label: &str, value: &str) -> Result<(), XlsxError> {
        self.put_text(0, label, &TextStyle::Quiet.format())?;
        self.passage(1, value, TextStyle::Plain);
        Ok(())
    }

    pub fn key_figure(&mut self, figure: &KeyFigure) -> Result<(), XlsxError> {
        self.put_text(0, &figure.label, &TextStyle::Plain.format())?;
        let shown = figure.value.text.plain();
        let format = TextStyle::Strong.format();
        match figure.value.value {
            Value::Number(value, style) => {
                self.widen(1, shown.width());
                let pattern = formats::with_units(&formats::number_pattern(value, style), &shown);
                self.worksheet.write_number_with_format(
                    self.row,
                    1,
                    value,
                    &format.set_num_format(pattern),
                )?;
            }
            _ => self.put_text(1, &shown, &format)?,
        }
        self.passage(2, &figure.note.plain(), TextStyle::Quiet);
        Ok(())
    }

    pub fn link_to(&mut self, other: &Self) -> Result<(), XlsxError> {
        let link = Url::new(format!("internal:'{}'!A1", other.name))
            .set_text(fitted(&other.title, LONGEST_LABEL));
        self.worksheet.write_url(self.row, 0, link)?;
        self.advance();
        Ok(())
    }

    pub fn table(&mut self, table: &Table) -> Result<(), XlsxError> {
        let flat = FlatTable::of(table);
        let (body, total) = flat.rows.split_at(table.rows.len());
        self.headings(&flat.headings)?;
        for row in body {
            self.cells(row, &formats::body_row())?;
        }
        for row in total {
            self.cells(row, &formats::total_row())?;
        }
        if let Some(note) = &table.note {
            self.line(&note.plain(), TextStyle::Quiet);
        }
        Ok(())
    }

    pub fn headings(&mut self, headings: &[FlatCell]) -> Result<(), XlsxError> {
        for (column, heading) in (0..).zip(headings) {
            let Content::Text(text) = &heading.content else {
                continue;
            };
            self.widen(column, width_on_two_lines(text));
            let format = formats::cell(heading, &formats::heading_row());
            self.worksheet.write_string_with_format(
                self.row,
                column,
                fitted(text, LONGEST_TEXT),
                &format,
            )?;
        }
        self.worksheet.set_row_height(self.row, HEADING_HEIGHT)?;
        self.advance();
        Ok(())
    }

    pub fn cells(&mut self, cells: &[FlatCell], row_format: &Format) -> Result<(), XlsxError> {
        for (column, cell) in (0..).zip(cells) {
            let format = formats::cell(cell, row_format).set_align(FormatAlign::Top);
            match &cell.content {
                Content::Empty => {
                    self.worksheet.write_blank(self.row, column, &format)?;
                }
                Content::Text(text) => self.put_text(column, text, &format.set_text_wrap())?,
                Content::Number(value, style) => self.put_number(column, *value, *style, format)?,
            }
        }
        self.advance();
        Ok(())
    }

    /// Sets the columns' widths, and then the passages that waited for them.
    pub fn finish(mut self) -> Result<Worksheet, XlsxError> {
        while !holds_a_passage(&self.widths) {
            self.widths.push(NARROWEST_COLUMN);
        }
        for (column, &width) in (0..).zip(&self.widths) {
            self.worksheet.set_column_width(column, width as f64)?;
        }
        let mut spanned = 0;
        while !holds_a_passage(&self.widths[..spanned]) {
            spanned += 1;
        }
        for passage in std::mem::take(&mut self.passages) {
            self.put_passage(&passage, spanned)?;
        }
        Ok(self.worksheet)
    }

    fn advance(&mut self) {
        self.row += 1;
        self.after_gap = false;
    }

    fn passage(&mut self, column: u16, text: &str, style: TextStyle) {
        self.passages.push(Passage {
            row: self.row,
            column,
            text: fitted(text, LONGEST_TEXT),
            style,
        });
        self.advance();
    }

    /// Merges it up to the end of the first `spanned` columns.
    fn put_passage(&mut self, passage: &Passage, spanned: usize) -> Result<(), XlsxError> {
        let Passage {
            row,
            column,
            ref text,
            style,
        } = *passage;
        let last_column = spanned as u16 - 1;
        self.worksheet
            .merge_range(row, column, row, last_column, text, &style.format())?;

        let width: usize = self.widths[usize::from(column)..spanned].iter().sum();
        let characters_in_line = width as f64 * BODY_POINTS / style.points();
        let lines = (text.width() as f64 / characters_in_line).ceil().max(1.0);
        self.set_height(row, lines, style)
    }

    fn put_text(&mut self, column: u16, text: &str, format: &Format) -> Result<(), XlsxError> {
        let text = fitted(text, LONGEST_TEXT);
        self.widen(column, text.width());
        if text.width() > WIDEST_COLUMN {
            let lines = text.width().div_ceil(WRAPPED_LINE);
            self.set_height(self.row, lines as f64, TextStyle::Plain)?;
        }
        self.worksheet
            .write_string_with_format(self.row, column, text, format)?;
        Ok(())
    }

    fn put_number(
        &mut self,
        column: u16,
        value: f64,
        style: NumberStyle,
        format: Format,
    ) -> Result<(), XlsxError> {
        let pattern = formats::number_pattern(value, style);
        self.widen(column, number_width(value, &pattern));
        self.worksheet.write_number_with_format(
            self.row,
            column,
            value,
            &format.set_num_format(pattern),
        )?;
        Ok(())
    }

    fn set_height(&mut self, row: u32, lines: f64, style: TextStyle) -> Result<(), XlsxError> {
        let height = (lines * style.points() * LINE_SPACING).ceil();
        self.worksheet
            .set_row_height(row, height.min(TALLEST_ROW))?;
        Ok(())
    }

    fn widen(&mut self, column: u16, characters: usize) {
        let column = usize::from(column);
        if self.widths.len() <= column {
            self.widths.resize(column + 1, NARROWEST_COLUMN);
        }
        let needed = (characters + COLUMN_PADDING).min(WIDEST_COLUMN);
        self.widths[column] = self.widths[column].max(needed);
    }
}

fn holds_a_passage(widths: &[usize]) -> bool {
    widths.len() >= PASSAGE_COLUMNS && widths.iter().sum::<usize>() >= PASSAGE_WIDTH
}

/// Two thirds of the heading, since it seldom breaks in the middle, or its longest word.
fn width_on_two_lines(heading: &str) -> usize {
    let longest_word = heading
        .split(' ')
        .map(UnicodeWidthStr::width)
        .max()
        .unwrap_or(0);
    longest_word
        .min(LONGEST_HEADING_WORD)
        .max(heading.width() * 2 / 3)
}

/// Generous, since Excel shows "###" for a number that does not fit.
fn number_width(value: f64, pattern: &str) -> usize {
    const MOST_DIGITS: usize = 30;
    const SIGN_AND_MARGIN: usize = 2;
    let digits = (libm::log10(value.abs().max(1.0)) as usize).min(MOST_DIGITS);
    let commas = digits / 3;
    digits + commas + pattern.len() + SIGN_AND_MARGIN
}
