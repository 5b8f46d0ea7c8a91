//! A worksheet that is filled from the top down.

use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, Url, Worksheet};
use unicode_width::UnicodeWidthStr;

use super::Written;
use super::names::cut;
use crate::render::escape::plain_line;
use crate::render::grid::{Content, Grid, GridCell};
use crate::report::document::{KeyFigure, NumberStyle, Signal, Table};

const ACCENT: u32 = 0x12497a;
const MUTED: u32 = 0x566270;
const RULE: u32 = 0xdde2e8;
/// Excel's limit for a cell in UTF-16 units.
const LONGEST_TEXT: usize = 32_767;
/// Column widths, in characters.
const NARROWEST: usize = 11;
const WIDEST: usize = 72;
/// Running text is merged across at least this many characters.
const TEXT_WIDTH: usize = 100;

#[derive(Debug, Clone, Copy)]
pub enum Style {
    Title,
    Heading,
    Strong,
    Plain,
    Quiet,
    Code,
}

impl Style {
    fn points(self) -> f64 {
        match self {
            Self::Title => 18.0,
            Self::Heading => 13.0,
            _ => 11.0,
        }
    }

    fn format(self) -> Format {
        let format = Format::new()
            .set_font_size(self.points())
            .set_text_wrap()
            .set_align(FormatAlign::Top);
        match self {
            Self::Title | Self::Heading => format.set_bold().set_font_color(ACCENT),
            Self::Strong => format.set_bold(),
            Self::Plain => format,
            Self::Quiet => format.set_font_color(MUTED),
            Self::Code => format.set_font_name("Consolas").set_font_size(9),
        }
    }
}

/// Text that runs across columns. It waits for their widths, as a merged row does not grow by itself.
struct Passage {
    row: u32,
    column: u16,
    text: String,
    style: Style,
}

pub struct Sheet {
    pub worksheet: Worksheet,
    name: String,
    row: u32,
    after_gap: bool,
    widths: Vec<usize>,
    passages: Vec<Passage>,
}

fn cell_text(text: &str) -> String {
    cut(&plain_line(text), LONGEST_TEXT).to_owned()
}

/// The number format that shows `value` as the report does.
fn number_format(value: f64, style: NumberStyle) -> String {
    let decimals = |count: usize| {
        if count == 0 {
            String::new()
        } else {
            format!(".{}", "0".repeat(count))
        }
    };
    match style {
        NumberStyle::Decimals(count) => format!("#,##0{}", decimals(count.into())),
        NumberStyle::Percent(count) => format!("0{}%", decimals(count.into())),
        NumberStyle::Exact => match value
            .to_string()
            .split_once('.')
            .map_or(0, |(_, digits)| digits.len())
        {
            count @ 0..=17 if value.abs() < 1e15 => format!("0{}", decimals(count)),
            _ => "0.0#############E+00".to_owned(),
        },
    }
}

impl Sheet {
    pub fn new(name: String, classification: Option<&str>) -> Written<Self> {
        let mut worksheet = Worksheet::new();
        worksheet
            .set_name(&name)?
            .set_screen_gridlines(false)
            .set_landscape()
            .set_print_fit_to_pages(1, 0);
        worksheet.set_footer("&R&P / &N");
        if let Some(classification) = classification {
            let brief = cut(&plain_line(classification), 100).to_owned();
            worksheet.set_header(format!("&R {}", brief.replace('&', "&&")));
        }
        Ok(Self {
            worksheet,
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

    fn advance(&mut self) {
        self.row += 1;
        self.after_gap = false;
    }

    /// Leaves one empty row, however often it is asked.
    pub fn skip(&mut self) {
        self.row += u32::from(!self.after_gap);
        self.after_gap = true;
    }

    /// Keeps all down to the next row in view, and on every printed page.
    pub fn freeze_at_next_row(&mut self) -> Written {
        self.worksheet
            .set_freeze_panes(self.row + 1, 0)?
            .set_repeat_rows(self.row, self.row)
            .map(drop)
    }

    fn passage(&mut self, column: u16, text: &str, style: Style) {
        self.passages.push(Passage {
            row: self.row,
            column,
            text: cell_text(text),
            style,
        });
        self.advance();
    }

    pub fn line(&mut self, text: &str, style: Style) {
        self.passage(0, text, style);
    }

    fn put(&mut self, column: u16, text: &str, format: &Format) -> Written {
        let text = cell_text(text);
        self.widen(column, text.width());
        if text.width() > WIDEST {
            self.set_height(
                self.row,
                text.width().div_ceil(WIDEST - 8) as f64,
                Style::Plain,
            )?;
        }
        self.worksheet
            .write_string_with_format(self.row, column, text, format)
            .map(drop)
    }

    pub fn field(&mut self, label: &str, value: &str) -> Written {
        self.put(0, label, &Style::Quiet.format())?;
        self.passage(1, value, Style::Plain);
        Ok(())
    }

    pub fn key_figure(&mut self, figure: &KeyFigure) -> Written {
        self.put(0, &figure.label, &Style::Plain.format())?;
        self.put(1, &figure.value.0, &Style::Strong.format())?;
        self.passage(2, &figure.note.0, Style::Quiet);
        Ok(())
    }

    pub fn link(&mut self, text: &str, sheet: &str) -> Written {
        let text = cut(&plain_line(text), 255).to_owned();
        self.worksheet.write_url(
            self.row,
            0,
            Url::new(format!("internal:'{sheet}'!A1")).set_text(text),
        )?;
        self.advance();
        Ok(())
    }

    pub fn table(&mut self, table: &Table) -> Written {
        let grid = Grid::of(table);
        self.headings(&grid.headings)?;
        let rule = Format::new()
            .set_border_bottom(FormatBorder::Thin)
            .set_border_bottom_color(RULE);
        let total = Format::new().set_border_top(FormatBorder::Thin).set_bold();
        for (index, row) in grid.rows.iter().enumerate() {
            self.cells(
                row,
                if index < table.rows.len() {
                    &rule
                } else {
                    &total
                },
            )?;
        }
        table
            .note
            .iter()
            .for_each(|note| self.line(&note.0, Style::Quiet));
        Ok(())
    }

    pub fn headings(&mut self, headings: &[GridCell]) -> Written {
        let format = Format::new()
            .set_background_color(ACCENT)
            .set_font_color(Color::White)
            .set_text_wrap();
        for (column, heading) in (0..).zip(headings) {
            let Content::Text(text) = &heading.content else {
                continue;
            };
            // A heading may take two lines.
            let word = text
                .split(' ')
                .map(UnicodeWidthStr::width)
                .max()
                .unwrap_or(0);
            self.widen(column, word.min(20).max(text.width() * 2 / 3));
            let format = dressed(heading, &format).set_align(FormatAlign::VerticalCenter);
            self.worksheet
                .write_string_with_format(self.row, column, cell_text(text), &format)?;
        }
        self.worksheet.set_row_height(self.row, 33)?;
        self.advance();
        Ok(())
    }

    pub fn cells(&mut self, cells: &[GridCell], base: &Format) -> Written {
        for (column, cell) in (0..).zip(cells) {
            let format = dressed(cell, base).set_align(FormatAlign::Top);
            match &cell.content {
                Content::Empty => self
                    .worksheet
                    .write_blank(self.row, column, &format)
                    .map(drop)?,
                Content::Text(text) => self.put(column, text, &format.set_text_wrap())?,
                Content::Number(value, style) => {
                    let pattern = number_format(*value, *style);
                    let digits = libm::log10(value.abs().clamp(1.0, 1e30)) as usize;
                    self.widen(column, digits * 4 / 3 + pattern.len() + 2);
                    self.worksheet.write_number_with_format(
                        self.row,
                        column,
                        *value,
                        &format.set_num_format(pattern),
                    )?;
                }
            }
        }
        self.advance();
        Ok(())
    }

    fn set_height(&mut self, row: u32, lines: f64, style: Style) -> Written {
        const TALLEST: f64 = 409.0;
        self.worksheet
            .set_row_height(row, (lines * style.points() * 1.4).ceil().min(TALLEST))
            .map(drop)
    }

    fn widen(&mut self, column: u16, characters: usize) {
        let column = usize::from(column);
        if self.widths.len() <= column {
            self.widths.resize(column + 1, NARROWEST);
        }
        self.widths[column] = self.widths[column].max(characters + 3).min(WIDEST);
    }

    pub fn finish(mut self) -> Written<Worksheet> {
        while self.widths.len() < 4 || self.widths.iter().sum::<usize>() < TEXT_WIDTH {
            self.widths.push(NARROWEST);
        }
        for (column, &width) in (0..).zip(&self.widths) {
            self.worksheet.set_column_width(column, width as f64)?;
        }
        let last = (4..self.widths.len())
            .find(|&count| self.widths[..count].iter().sum::<usize>() >= TEXT_WIDTH);
        let spanned = self.widths[..last.unwrap_or(self.widths.len())].to_vec();
        for Passage {
            row,
            column,
            text,
            style,
        } in &std::mem::take(&mut self.passages)
        {
            let room = spanned[usize::from(*column)..].iter().sum::<usize>() as f64 * 11.0
                / style.points();
            let lines = (text.width() as f64 / room).ceil().max(1.0);
            self.worksheet.merge_range(
                *row,
                *column,
                *row,
                spanned.len() as u16 - 1,
                text,
                &style.format(),
            )?;
            self.set_height(*row, lines, *style)?;
        }
        Ok(self.worksheet)
    }
}

fn dressed(cell: &GridCell, base: &Format) -> Format {
    let format = base
        .clone()
        .set_align(if cell.numeric {
            FormatAlign::Right
        } else {
            FormatAlign::Left
        })
        .set_indent(1);
    let format = if cell.strong {
        format.set_bold()
    } else {
        format
    };
    match cell.signal {
        None => format,
        Some(signal) => format.set_bold().set_background_color(match signal {
            Signal::Green => 0xd5eedd,
            Signal::Amber => 0xfbe8b8,
            Signal::Red => 0xf8d0cc,
            Signal::Grey => 0xe3e6ea,
        }),
    }
}
