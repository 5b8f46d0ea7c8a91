//! Lines of text as HTML.

use crate::render::escape::{markup, printable};
use crate::report::document::{CitedNumber, Span, Text};

pub fn text(text: &Text) -> String {
    let span = |span: &Span| match span {
        Span::Words(words) => markup(words),
        Span::Number(number) => cited(number),
        Span::Link(link) => format!(
            r##"<a class="see" href="#{}">{}</a>"##,
            markup(&link.target),
            markup(&link.words)
        ),
    };
    text.spans().iter().map(span).collect()
}

/// `verify` reads these elements back, in this release and in later ones.
fn cited(number: &CitedNumber) -> String {
    // The scale comes first, so that 0.1.0 passes over such a number and does not misread its pointer.
    let scale = match number.scale.name() {
        Some(name) => format!(r#" data-scale="{name}""#),
        None => String::new(),
    };
    let pointer = markup(&number.pointer);
    let shown = markup(&number.shown);
    format!(r#"<data{scale} value="{pointer}">{shown}</data>"#)
}

/// A numbered caption, whose label links to what it captions.
pub fn caption(id: &str, label: &str, words: &Text) -> String {
    let link = if label.is_empty() {
        String::new()
    } else {
        format!(r##"<a href="#{}">{}</a> "##, markup(id), markup(label))
    };
    format!("<figcaption>{link}{}</figcaption>", text(words))
}

/// A `<code>` element, in which line breaks stay.
pub fn code(code: &str, language: Option<&str>) -> String {
    let class = match language {
        Some(language) => format!(r#" class="language-{}""#, markup(language)),
        None => String::new(),
    };
    format!(
        "<code{class}>{}</code>",
        html_escape::encode_text(&printable(code))
    )
}
