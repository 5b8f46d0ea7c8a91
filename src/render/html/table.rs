//! A table as HTML.

use unicode_width::UnicodeWidthChar;

use super::blocks::caption;
use crate::render::chart::width_in_em;
use crate::render::escape::{markup, plain_line, tied_html};
use crate::report::document::{Cell, Column, Signal, Table, Value};

/// A table with more rows than this may run over a page break.
const SHORT: usize = 14;
/// Text wider than this many em may wrap.
const WRAPS_AT: f64 = 9.0;
/// In em, as in templates/style.css.
const PADDING: f64 = 1.1;
const BAR_WIDTH: f64 = 4.0;

pub fn table(table: &Table) -> String {
    let columns: Vec<Layout> = (0..)
        .zip(&table.columns)
        .map(|(index, column)| Layout::of(table, index, column))
        .collect();
    let row = |cells: &Vec<Cell>| {
        format!(
            "<tr>{}</tr>\n",
            columns
                .iter()
                .zip(cells)
                .map(|(column, cell)| column.cell(cell))
                .collect::<String>()
        )
    };
    let head: String = columns.iter().map(Layout::heading).collect();
    let body: String = table.rows.iter().map(row).collect();
    // Not a <tfoot>, which print would repeat on every page.
    let total = table
        .total
        .iter()
        .map(|cells| format!(r#"<tbody class="total">{}</tbody>"#, row(cells)))
        .collect::<String>();
    let note = table
        .note
        .iter()
        .map(|note| format!(r#"<p class="small">{}</p>"#, tied_html(&note.0)))
        .collect::<String>();
    let id = if table.id.is_empty() {
        String::new()
    } else {
        format!(r#" id="{}""#, markup(&table.id))
    };
    format!(
        "<figure{id} class=\"table{long}\">{caption}\n<div class=\"scroll\"><table style=\"--em:{width}\">\
         <thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody>{total}</table></div>{note}</figure>",
        long = if table.rows.len() > SHORT {
            " long"
        } else {
            ""
        },
        caption = caption(&table.id, &table.label, &table.caption),
        width = columns
            .iter()
            .map(|column| column.width)
            .sum::<f64>()
            .ceil()
            .max(1.0),
    )
}

/// Such as a hash or a column's name, which may break anywhere. Other words stay whole.
fn has_long_word(text: &str) -> bool {
    widest_word(&plain_line(text)) > WRAPS_AT
}

/// In em. Japanese wraps between any two characters.
fn widest_word(text: &str) -> f64 {
    text.split(|c: char| c == ' ' || c.width() == Some(2))
        .map(width_in_em)
        .fold(0.0, f64::max)
}

/// How a column is set.
struct Layout<'a> {
    column: &'a Column,
    has_bars: bool,
    /// What it needs to read well, in em. The style sheet sizes a table's type by the sum.
    width: f64,
}

impl<'a> Layout<'a> {
    fn of(table: &Table, index: usize, column: &'a Column) -> Self {
        let cells = table
            .rows
            .iter()
            .chain(&table.total)
            .filter_map(|row| row.get(index));
        let has_bars = cells.clone().any(|cell| cell.bar.is_some());
        let widest = cells
            .map(|cell| width_in_em(&plain_line(&cell.text.0)))
            .fold(0.0, f64::max);
        let heading = plain_line(&column.heading);
        let heading = widest_word(&heading)
            .max(width_in_em(&heading).min(5.2))
            .min(WRAPS_AT);
        let content = heading.max(if column.numeric {
            widest
        } else {
            widest.min(WRAPS_AT)
        });
        Self {
            column,
            has_bars,
            width: content + PADDING + if has_bars { BAR_WIDTH } else { 0.0 },
        }
    }

    fn class(&self) -> &'static str {
        if self.column.numeric {
            r#" class="n""#
        } else {
            ""
        }
    }

    /// Every cell of a column with bars leaves room for one, so that the figures line up.
    fn attributes(&self, bar: Option<f64>) -> String {
        let class = self.class();
        let length = bar
            .filter(|length| *length > 0.0)
            .map_or(0.0, |length| (length.min(1.0) * 100.0).round() / 100.0);
        if self.has_bars {
            format!(r#"{class} style="--bar:{length}""#)
        } else {
            class.to_owned()
        }
    }

    fn heading(&self) -> String {
        // Without a least width, a browser squeezes Japanese to a character a line.
        let bar = if self.has_bars { ";--bar:0" } else { "" };
        let (class, width, text) = (self.class(), self.width, breakable(&self.column.heading));
        format!(r#"<th{class} scope="col" style="min-width:{width:.1}em{bar}">{text}</th>"#)
    }

    fn cell(&self, cell: &Cell) -> String {
        let mut content = if self.column.numeric {
            tied_html(&cell.text.0)
        } else {
            breakable(&cell.text.0)
        };
        if cell.strong {
            content = format!("<strong>{content}</strong>");
        }
        if let Some(signal) = cell.signal {
            let colour = match signal {
                Signal::Green => "green",
                Signal::Amber => "amber",
                Signal::Red => "red",
                Signal::Grey => "grey",
            };
            content = format!(r#"<span class="signal {colour}">{content}</span>"#);
        }
        let range = if matches!(cell.value, Value::Range(..)) {
            " data-range"
        } else {
            ""
        };
        format!("<td{}{range}>{content}</td>", self.attributes(cell.bar))
    }
}

fn breakable(text: &str) -> String {
    if has_long_word(text) {
        format!(r#"<span class="breaks">{}</span>"#, tied_html(text))
    } else {
        tied_html(text)
    }
}
