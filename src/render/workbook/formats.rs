//! How the cells of a workbook look.

use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder};

use crate::render::flat_table::FlatCell;
use crate::report::document::{NumberStyle, Signal};

const ACCENT: u32 = 0x12497a;
const MUTED: u32 = 0x566270;
const RULE: u32 = 0xdde2e8;
/// Excel's usual size of type, in which it also measures a column's width.
pub const BODY_POINTS: f64 = 11.0;
const CODE_POINTS: f64 = 9.0;
/// A number with more decimals or a larger size than these is shown with an exponent.
const MOST_DECIMALS: usize = 17;
const LARGEST_IN_FULL: f64 = 1e15;

#[derive(Debug, Clone, Copy)]
pub enum TextStyle {
    Title,
    Heading,
    Strong,
    Plain,
    Quiet,
    Code,
}

impl TextStyle {
    pub fn points(self) -> f64 {
        match self {
            Self::Title => 18.0,
            Self::Heading => 13.0,
            _ => BODY_POINTS,
        }
    }

    pub fn format(self) -> Format {
        let format = Format::new()
            .set_font_size(self.points())
            .set_text_wrap()
            .set_align(FormatAlign::Top);
        match self {
            Self::Title | Self::Heading => format.set_bold().set_font_color(ACCENT),
            Self::Strong => format.set_bold(),
            Self::Plain => format,
            Self::Quiet => format.set_font_color(MUTED),
            Self::Code => format.set_font_name("Consolas").set_font_size(CODE_POINTS),
        }
    }
}

pub fn heading_row() -> Format {
    Format::new()
        .set_background_color(ACCENT)
        .set_font_color(Color::White)
        .set_text_wrap()
        .set_align(FormatAlign::VerticalCenter)
}

pub fn body_row() -> Format {
    Format::new()
        .set_border_bottom(FormatBorder::Thin)
        .set_border_bottom_color(RULE)
}

pub fn total_row() -> Format {
    Format::new().set_border_top(FormatBorder::Thin).set_bold()
}

/// The format of a cell's `row`, with what is the cell's own.
pub fn cell(cell: &FlatCell, row: &Format) -> Format {
    let side = if cell.numeric {
        FormatAlign::Right
    } else {
        FormatAlign::Left
    };
    let mut format = row.clone().set_align(side).set_indent(1);
    if cell.strong {
        format = format.set_bold();
    }
    if let Some(signal) = cell.signal {
        format = format.set_bold().set_background_color(tint(signal));
    }
    format
}

fn tint(signal: Signal) -> u32 {
    match signal {
        Signal::Green => 0xd5eedd,
        Signal::Amber => 0xfbe8b8,
        Signal::Red => 0xf8d0cc,
        Signal::Grey => 0xe3e6ea,
    }
}

/// The number format that shows `value` as the report does.
pub fn number_pattern(value: f64, style: NumberStyle) -> String {
    match style {
        NumberStyle::Decimals(count) => format!("#,##0{}", decimal_places(count.into())),
        NumberStyle::Percent(count) => format!("0{}%", decimal_places(count.into())),
        NumberStyle::Exact => exact_pattern(value),
    }
}

/// `pattern` with the currency that stands before or after the digits of `shown`.
pub fn with_units(pattern: &str, shown: &str) -> String {
    let literal = |text: &str| -> String {
        let units = text.chars().filter(|c| !matches!(c, '%' | '\u{2212}'));
        units.flat_map(|c| ['\\', c]).collect()
    };
    let mut around_digits = shown.split(|c: char| c.is_ascii_digit());
    let before = literal(around_digits.next().unwrap_or_default());
    let after = literal(around_digits.next_back().unwrap_or_default());
    format!("{before}{pattern}{after}")
}

fn exact_pattern(value: f64) -> String {
    let digits = value.to_string();
    let decimals = digits
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    if decimals <= MOST_DECIMALS && value.abs() < LARGEST_IN_FULL {
        format!("0{}", decimal_places(decimals))
    } else {
        "0.0#############E+00".to_owned()
    }
}

fn decimal_places(count: usize) -> String {
    match count {
        0 => String::new(),
        _ => format!(".{}", "0".repeat(count)),
    }
}
