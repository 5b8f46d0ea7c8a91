//! Each kind of block as HTML.

use super::prose::prose;
use super::table::table;
use super::text::{caption, code, text};
use crate::render::chart::{Size, width_in_em};
use crate::render::escape::markup;
use crate::render::{flow, svg};
use crate::report::document::{Block, Callout, Figure, KeyFigure, Tone};

/// The link to the results, up to where they are put in once the page is whole.
pub const DOWNLOAD: &str = r#"<a download="results.json" href="data:application/json;base64,"#;

pub fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("<h3>{}</h3>", markup(heading)),
        Block::Prose(words) => prose("prose", words),
        Block::Lead(words) => prose("prose lead", words),
        Block::KeyFigures(figures) => key_figures(figures),
        Block::Callout(content) => callout(content),
        Block::Table(content) => table(content),
        Block::Figures(figures) => figure_rows(figures),
        Block::Code(lines) => format!("<pre>{}</pre>", code(lines, None)),
        Block::AttachedResults { label } => format!(
            r#"<p class="download">{DOWNLOAD}">{}</a></p>"#,
            markup(label)
        ),
    }
}

fn key_figures(figures: &[KeyFigure]) -> String {
    // The style sheet shrinks the values until the widest fits on one line.
    let widest = figures
        .iter()
        .map(|figure| width_in_em(&figure.value.text.plain()))
        .fold(1.0, f64::max);
    let figures: String = figures.iter().map(key_figure).collect();
    format!(r#"<dl class="key-figures" style="--em:{widest:.1}">{figures}</dl>"#)
}

fn key_figure(figure: &KeyFigure) -> String {
    let label = markup(&figure.label);
    let value = text(&figure.value.text);
    let note = text(&figure.note);
    format!(
        r#"<div><dt>{label}</dt><dd class="value"><span>{value}</span></dd><dd>{note}</dd></div>"#
    )
}

fn callout(callout: &Callout) -> String {
    let tone = match callout.tone {
        Tone::Warning => "warning",
        Tone::Notice => "notice",
        Tone::Explanation => "explanation",
        Tone::Author => "author",
    };
    let title = if callout.title.is_empty() {
        String::new()
    } else {
        format!(r#"<p class="callout-title">{}</p>"#, text(&callout.title))
    };
    let body = prose("prose", &callout.body);
    let id = match callout.id.as_str() {
        "" => String::new(),
        id => format!(r#" id="{}""#, markup(id)),
    };
    format!(r#"<div class="callout {tone}" role="note"{id}>{title}{body}</div>"#)
}

/// Each row is an element of its own, so that print can keep it whole.
fn figure_rows(figures: &[Figure]) -> String {
    let row = |(figures, size): (&[Figure], Size)| {
        let class = if size == Size::Full {
            "figures"
        } else {
            "figures paired"
        };
        let figures: String = figures.iter().map(|one| figure(one, size)).collect();
        format!(r#"<div class="{class}">{figures}</div>"#)
    };
    flow::figure_rows(figures).map(row).collect()
}

fn figure(figure: &Figure, size: Size) -> String {
    let panels = svg::draw(figure, size, None);
    let class = if panels.len() > 1 {
        r#" class="long""#
    } else {
        ""
    };
    let panels = panels.concat();
    let charts = if size == Size::Full {
        let phone = svg::draw(figure, Size::Phone, None).concat();
        format!(r#"<div class="wide">{panels}</div><div class="narrow">{phone}</div>"#)
    } else {
        format!("<div>{panels}</div>")
    };
    let id = markup(&figure.id);
    let caption = caption(&figure.id, &figure.label, &figure.caption);
    let reading = prose("prose reading", &figure.reading);
    format!("<figure id=\"{id}\"{class}>{caption}\n{charts}\n{reading}</figure>")
}
