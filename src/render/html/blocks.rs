//! Each kind of block as HTML.

use super::table;
use crate::render::chart::{Size, width_in_em};
use crate::render::escape::{markup, printable, tied_html};
use crate::render::prose;
use crate::render::svg;
use crate::report::document::{Block, Callout, Figure, KeyFigure, Prose, Text, Tone};

/// `download` is the link that offers the results.
pub fn block(block: &Block, download: &str) -> String {
    match block {
        Block::Heading(heading) => format!("<h3>{}</h3>", markup(heading)),
        Block::Prose(words) => prose("prose", words),
        Block::Lead(words) => prose("prose lead", words),
        Block::KeyFigures(figures) => {
            // The style sheet shrinks the values until the widest fits on one line.
            let widest = figures
                .iter()
                .map(|figure| width_in_em(&figure.value.plain()))
                .fold(1.0, f64::max);
            let figures: String = figures.iter().map(key_figure).collect();
            format!(r#"<dl class="key-figures" style="--em:{widest:.1}">{figures}</dl>"#)
        }
        Block::Callout(note) => callout(note),
        Block::Table(content) => table::table(content),
        Block::Figures(figures) => {
            // An odd one out takes the full width, and comes first, where the main chart stands.
            let (odd, pairs) = figures.split_at(figures.len() % 2);
            odd.chunks(1)
                .chain(pairs.chunks(2))
                .map(figure_row)
                .collect()
        }
        Block::Code(code) => format!(
            "<pre><code>{}</code></pre>",
            html_escape::encode_text(&printable(code))
        ),
        Block::Download => format!(r#"<p class="download">{download}</p>"#),
    }
}

/// A numbered caption, whose label links to what it captions.
pub fn caption(id: &str, label: &str, text: &Text) -> String {
    let link = match label {
        "" => String::new(),
        label => format!(r##"<a href="#{}">{}</a> "##, markup(id), markup(label)),
    };
    format!("<figcaption>{link}{}</figcaption>", tied_html(&text.0))
}

fn prose(class: &str, words: &Prose) -> String {
    if words.is_empty() {
        return String::new();
    }
    let mut html = format!(r#"<div class="{class}">"#);
    pulldown_cmark::html::push_html(&mut html, prose::prepared(words, tied_html));
    html + "</div>"
}

fn key_figure(figure: &KeyFigure) -> String {
    let (label, value, note) = (
        tied_html(&figure.label),
        tied_html(&figure.value.0),
        tied_html(&figure.note.0),
    );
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
    let title = match tied_html(&callout.title.0) {
        title if title.is_empty() => title,
        title => format!(r#"<p class="callout-title">{title}</p>"#),
    };
    format!(
        r#"<div class="callout {tone}" role="note">{title}{}</div>"#,
        prose("prose", &callout.body)
    )
}

/// A row is an element of its own, so that print can keep it whole.
fn figure_row(figures: &[Figure]) -> String {
    let (class, size) = if figures.len() == 1 {
        ("figures", Size::Full)
    } else {
        ("figures paired", Size::Half)
    };
    format!(
        r#"<div class="{class}">{}</div>"#,
        figures
            .iter()
            .map(|one| figure(one, size))
            .collect::<String>()
    )
}

fn figure(figure: &Figure, size: Size) -> String {
    let panels = svg::draw(figure, size, None);
    let class = if panels.len() > 1 {
        r#" class="long""#
    } else {
        ""
    };
    let charts = match size {
        Size::Full => {
            let phone = svg::draw(figure, Size::Phone, None).concat();
            format!(
                r#"<div class="wide">{}</div><div class="narrow">{phone}</div>"#,
                panels.concat()
            )
        }
        _ => format!("<div>{}</div>", panels.concat()),
    };
    let caption = caption(&figure.id, &figure.label, &figure.caption);
    let reading = prose("prose reading", &figure.reading);
    format!(
        "<figure id=\"{}\"{class}>{caption}\n{charts}\n{reading}</figure>",
        markup(&figure.id)
    )
}
