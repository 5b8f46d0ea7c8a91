//! A table as HTML.

use super::blocks::caption;
use crate::render::escape::{markup, plain_line, tied_html};
use crate::render::svg::width_in_em;
use crate::report::document::{Cell, Column, Signal, Table};

/// A table with more rows than this may run over a page break.
const SHORT: usize = 14;
/// Text wider than this many em may wrap.
const WRAPS_AT: f64 = 9.0;

pub fn table(table: &Table) -> String {
    let row = |cells: &Vec<Cell>| {
        format!(
            "<tr>{}</tr>\n",
            cells.iter().zip(&table.columns).map(|(one, column)| cell(one, column)).collect::<String>()
        )
    };
    let head: String = table.columns.iter().map(heading).collect();
    let body: String = table.rows.iter().map(row).collect();
    // Not a <tfoot>, which print would repeat on every page.
    let total =
        table.total.iter().map(|cells| format!(r#"<tbody class="total">{}</tbody>"#, row(cells))).collect::<String>();
    let note =
        table.note.iter().map(|note| format!(r#"<p class="small">{}</p>"#, tied_html(&note.0))).collect::<String>();
    let id = if table.id.is_empty() { String::new() } else { format!(r#" id="{}""#, markup(&table.id)) };
    format!(
        "<figure{id} class=\"table{long}\">{caption}\n<div class=\"scroll\"><table style=\"--em:{width}\">\
         <thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody>{total}</table></div>{note}</figure>",
        long = if table.rows.len() > SHORT { " long" } else { "" },
        caption = caption(&table.id, &table.label, &table.caption),
        width = least_width(table).ceil(),
    )
}

fn class(column: &Column) -> &'static str {
    if column.numeric { r#" class="n""# } else { "" }
}

/// Such as a hash or a column's name, which may break anywhere. Other words stay whole.
fn has_long_word(text: &str) -> bool {
    plain_line(text).split(' ').any(|word| width_in_em(word) > WRAPS_AT)
}

fn heading(column: &Column) -> String {
    let text = tied_html(&column.heading);
    let text = if has_long_word(&column.heading) { format!(r#"<div class="breaks">{text}</div>"#) } else { text };
    format!(r#"<th{} scope="col">{text}</th>"#, class(column))
}

fn cell(cell: &Cell, column: &Column) -> String {
    let mut content = tied_html(&cell.text.0);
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
    let bar = match cell.bar.filter(|length| length.is_finite()) {
        Some(length) => format!(r#" style="--bar:{:.2}""#, length.clamp(0.0, 1.0)),
        None => String::new(),
    };
    let class = if !column.numeric && has_long_word(&cell.text.0) { r#" class="breaks""# } else { class(column) };
    format!("<td{class}{bar}>{content}</td>")
}

/// The width in em that the table needs to read well. The style sheet sizes its type by it.
fn least_width(table: &Table) -> f64 {
    const PADDING: f64 = 1.1;
    let column_width = |(index, column): (usize, &Column)| {
        let cells = table.rows.iter().chain(&table.total).filter_map(|row| row.get(index));
        let widest = cells.map(|cell| width_in_em(&plain_line(&cell.text.0))).fold(0.0, f64::max);
        let heading = plain_line(&column.heading);
        let word =
            heading.split([' ', '-']).map(|word| width_in_em(word).min(if word.is_ascii() { WRAPS_AT } else { 4.0 }));
        word.fold(if column.numeric { widest } else { widest.min(WRAPS_AT) }, f64::max) + PADDING
    };
    table.columns.iter().enumerate().map(column_width).sum::<f64>().max(1.0)
}
