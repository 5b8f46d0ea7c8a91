//! A table as HTML.

use super::text::{caption, text};
use crate::render::chart::{widest_word, width_in_em};
use crate::render::escape::{markup, plain_line};
use crate::report::document::{Cell, Column, Signal, Table, Text};

/// A table with more rows than this may run over a page break.
const MOST_ROWS_KEPT_TOGETHER: usize = 14;
/// Text wider than this many em may wrap.
const WRAPS_AT: f64 = 9.0;
/// A heading up to this many em wide stays on one line.
const SHORT_HEADING: f64 = 5.2;
/// In em, as in templates/style.css.
const PADDING: f64 = 1.1;
const BAR_WIDTH: f64 = 4.0;
const SIGNAL_WIDTH: f64 = 1.5;
/// The columns that name a row stay in view as far as they leave room on a phone: this many, and this many em.
const MOST_PINNED: usize = 3;
const WIDEST_PINNED: f64 = 18.5;

pub fn table(table: &Table) -> String {
    let columns: Vec<ColumnLayout> = (0..table.columns.len())
        .map(|index| ColumnLayout::of(table, index))
        .collect();
    let width: f64 = columns.iter().map(|column| column.width).sum();
    let width = width.ceil().max(1.0);

    let id = if table.id.is_empty() {
        String::new()
    } else {
        format!(r#" id="{}""#, markup(&table.id))
    };
    let long = if table.rows.len() > MOST_ROWS_KEPT_TOGETHER {
        " long"
    } else {
        ""
    };
    let caption = caption(&table.id, &table.label, &table.caption);
    let name = markup(format!("{} {}", table.label, table.caption.plain()).trim());
    let pinned = pinned(&columns);
    let pins = pinned.len();
    let widths: String = (1..)
        .zip(pinned)
        .map(|(number, width)| format!(";--name{number}:{width:.1}"))
        .collect();
    let head: String = columns.iter().map(ColumnLayout::heading).collect();
    let body: String = table
        .rows
        .iter()
        .map(|cells| row(&columns, cells))
        .collect();
    let total = match &table.total {
        // Not a <tfoot>, which print would repeat on every page.
        Some(cells) => format!(r#"<tbody class="total">{}</tbody>"#, row(&columns, cells)),
        None => String::new(),
    };
    let note = match &table.note {
        Some(note) => format!(r#"<p class="small">{}</p>"#, text(note)),
        None => String::new(),
    };
    format!(
        "<figure{id} class=\"table{long}\">{caption}\n\
         <div class=\"scroll\" role=\"region\" aria-label=\"{name}\" tabindex=\"0\">\
         <table class=\"pin{pins}\" style=\"--em:{width}{widths}\">\
         <thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody>{total}</table></div>{note}</figure>"
    )
}

/// The widths of the columns that stay in view while the rest scrolls: the first, and the names that follow it.
fn pinned(columns: &[ColumnLayout]) -> Vec<f64> {
    let mut widths = Vec::new();
    for layout in columns.iter().take(MOST_PINNED) {
        let fits = widths.iter().sum::<f64>() + layout.width <= WIDEST_PINNED;
        if widths.is_empty() || (fits && !layout.column.numeric) {
            widths.push(layout.width);
        } else {
            break;
        }
    }
    widths
}

fn row(columns: &[ColumnLayout], cells: &[Cell]) -> String {
    let cells: String = columns
        .iter()
        .zip(cells)
        .map(|(column, cell)| column.cell(cell))
        .collect();
    format!("<tr>{cells}</tr>\n")
}

struct ColumnLayout<'a> {
    column: &'a Column,
    has_bars: bool,
    /// What it needs to read well, in em. The style sheet sizes a table's type by the sum.
    width: f64,
}

impl<'a> ColumnLayout<'a> {
    fn of(table: &'a Table, index: usize) -> Self {
        let column = &table.columns[index];
        let has_bars = table.cells_in(index).any(|cell| cell.bar.is_some());
        let widest_cell = table.cells_in(index).map(cell_width).fold(0.0, f64::max);
        let cells = if column.numeric {
            widest_cell
        } else {
            widest_cell.min(WRAPS_AT)
        };
        let bars = if has_bars { BAR_WIDTH } else { 0.0 };
        Self {
            column,
            has_bars,
            width: heading_width(&column.heading).max(cells) + PADDING + bars,
        }
    }

    fn class(&self) -> &'static str {
        if self.column.numeric {
            r#" class="n""#
        } else {
            ""
        }
    }

    fn heading(&self) -> String {
        let class = self.class();
        // Without a least width, a browser squeezes Japanese to a character a line.
        let width = self.width;
        let bar = if self.has_bars { ";--bar:0" } else { "" };
        let text = breakable(&Text::words(&self.column.heading));
        format!(r#"<th{class} scope="col" style="min-width:{width:.1}em{bar}">{text}</th>"#)
    }

    fn cell(&self, cell: &Cell) -> String {
        let mut content = if self.column.numeric {
            text(&cell.text)
        } else {
            breakable(&cell.text)
        };
        if cell.strong {
            content = format!("<strong>{content}</strong>");
        }
        if let Some(signal) = cell.signal {
            content = format!(
                r#"<span class="signal {}">{content}</span>"#,
                colour(signal)
            );
        }
        let class = self.class();
        let bar = self.bar_style(cell.bar);
        let range = if cell.is_range() { " data-range" } else { "" };
        format!("<td{class}{bar}{range}>{content}</td>")
    }

    /// Every cell of a column with bars leaves room for one, so that the figures line up.
    fn bar_style(&self, bar: Option<f64>) -> String {
        if !self.has_bars {
            return String::new();
        }
        let length = match bar {
            Some(length) if length > 0.0 => (length * 100.0).round() / 100.0,
            _ => 0.0,
        };
        format!(r#" style="--bar:{length}""#)
    }
}

fn colour(signal: Signal) -> &'static str {
    match signal {
        Signal::Green => "green",
        Signal::Amber => "amber",
        Signal::Red => "red",
        Signal::Grey => "grey",
    }
}

/// In em, on one line.
fn cell_width(cell: &Cell) -> f64 {
    let signal = if cell.signal.is_some() {
        SIGNAL_WIDTH
    } else {
        0.0
    };
    signal + width_in_em(&plain_line(&cell.text.plain()))
}

/// In em, once it has wrapped.
fn heading_width(heading: &str) -> f64 {
    let on_one_line = width_in_em(&plain_line(heading)).min(SHORT_HEADING);
    widest_word(heading).max(on_one_line).min(WRAPS_AT)
}

/// Lets a long word, such as a hash or a column's name, break anywhere. Other words stay whole.
fn breakable(words: &Text) -> String {
    if widest_word(&words.plain()) > WRAPS_AT {
        format!(r#"<span class="breaks">{}</span>"#, text(words))
    } else {
        text(words)
    }
}
