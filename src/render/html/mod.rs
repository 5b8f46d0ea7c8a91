//! report.html: one file, with no script and no request.

mod blocks;
mod prose;
mod table;
mod text;

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde::Serialize;
use tera::ErrorKind;

use super::escape;
use super::theme::Theme;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::report::document::{CoverField, Document, Section};
use crate::report::meter::{Meter, metered};
use crate::report::templates;
use crate::results;

const TEMPLATE: &str = "page.html";
/// What stands before the pointer of a cited number.
const CITATION: &str = "<data value=\"";
/// What the template may make and write: many times a page, even with the longest list of inputs.
const TEMPLATE_BYTES: usize = 256 << 20;

/// What templates/page.html is given. Every text is HTML already.
#[derive(Serialize)]
struct Page {
    language: String,
    title: String,
    subtitle: String,
    classification: Option<String>,
    /// A `data:` address.
    logo: Option<String>,
    cover: Vec<Field>,
    sign_off: Option<String>,
    contents: String,
    sections: Vec<PageSection>,
    style: String,
}

#[derive(Serialize)]
struct Field {
    label: String,
    value: String,
}

#[derive(Serialize)]
struct PageSection {
    id: String,
    number: usize,
    /// The appendix's heading, if it starts here.
    appendix: Option<String>,
    title: String,
    body: String,
}

/// The whole report as one page, which carries for download as much of `results_json` as it shows.
pub fn html(document: &Document, theme: &Theme, results_json: &[u8]) -> Result<String> {
    let section = |section: &Section| PageSection {
        id: escape::markup(&section.id),
        number: section.number,
        appendix: document
            .opens_appendix(section)
            .then(|| escape::markup(&document.appendix_title)),
        title: escape::markup(&section.title),
        body: section
            .blocks
            .iter()
            .map(|block| blocks::block(block) + "\n")
            .collect(),
    };
    let field = |field: &CoverField| Field {
        label: escape::markup(&field.label),
        value: escape::markup(&field.value),
    };
    let page = Page {
        language: escape::markup(&document.language),
        title: escape::markup(&document.title),
        subtitle: text::text(&document.subtitle),
        classification: document.classification.as_deref().map(escape::markup),
        logo: theme
            .logo
            .as_ref()
            .map(|logo| data_address(&logo.media_type, &logo.bytes)),
        cover: document.cover.iter().map(field).collect(),
        sign_off: document.sign_off.as_ref().map(table::table),
        contents: escape::markup(&document.contents_title),
        sections: document.sections.par_iter().map(section).collect(),
        style: [
            theme.style.as_str(),
            &theme.chart_style,
            &theme.accent_style(),
            &running_heads(document),
        ]
        .concat(),
    };
    let page = fill(&theme.page, &page).map_err(|error| {
        let cause = match error.kind() {
            // The whole report would quote the metered template.
            ErrorKind::RenderingError(report) => report.message().to_owned(),
            _ => error.to_string(),
        };
        Diagnostic::new(format!("the page template cannot be filled in: {cause}"))
            .at(Place::file(TEMPLATE))
            .remedy("correct it, or delete it to use the built-in page")
    })?;
    Ok(with_excerpt(&page, results_json))
}

/// The citations are taken from the finished page, since a user's template may leave sections out.
fn with_excerpt(page: &str, results_json: &[u8]) -> String {
    let cited = page
        .split(CITATION)
        .skip(1)
        .filter_map(|rest| rest.split('"').next());
    let encoded = BASE64_STANDARD.encode(results::excerpt(results_json, cited));
    page.replacen(blocks::DOWNLOAD, &[blocks::DOWNLOAD, &encoded].concat(), 1)
}

fn fill(template: &str, page: &Page) -> tera::TeraResult<String> {
    let mut engine = templates::engine();
    // Escaping is done here, so that no template can forget it.
    engine.autoescape_on(Vec::<&str>::new());
    // First as it is written, so that a slip of syntax is shown in the user's own lines.
    engine.add_raw_template(TEMPLATE, template)?;
    let meter = Meter::install(&mut engine, TEMPLATE_BYTES);
    engine.add_raw_template(TEMPLATE, &metered(template)?)?;
    let variables = tera::Context::from_serialize(page)?;
    meter.fill(template.len(), || engine.render(TEMPLATE, &variables))
}

fn data_address(media_type: &str, bytes: &[u8]) -> String {
    format!(
        "data:{};base64,{}",
        escape::markup(media_type),
        BASE64_STANDARD.encode(bytes)
    )
}

/// The title and the classification in the margins of each printed page.
fn running_heads(document: &Document) -> String {
    let title = escape::css_string(&document.title);
    let classification = escape::css_string(document.classification.as_deref().unwrap_or_default());
    format!("@page{{@bottom-left{{content:{title}}}@top-right{{content:{classification}}}}}")
}
