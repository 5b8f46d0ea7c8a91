//! report.pdf, typeset by typst from templates/report.typ, as PDF/A-3a and PDF/UA-1.
//!
//! The template gets the report as JSON, so no text is ever read as markup.

mod attachment;
mod content;
mod fonts;
mod world;

use typst::diag::SourceDiagnostic;
use typst::ecow::EcoVec;
use typst::foundations::{Datetime, Smart};
use typst_layout::PagedDocument;
use typst_pdf::{PdfOptions, PdfStandard, PdfStandards, Timestamp};

use super::theme::{PRINT_TEMPLATE, Theme};
use crate::diagnostic::{Diagnostic, Error, Place, Result};
use crate::report::document::Document;
pub use attachment::attached_results;
use content::Content;
use fonts::Fonts;
pub use fonts::borrowed_fonts;
use world::Files;

/// The bytes of the PDF, with `results` attached.
pub fn pdf(document: &Document, theme: &Theme, results: &[u8]) -> Result<Vec<u8>> {
    let content = Content::of(document, theme);
    let fonts = Fonts::covering(content.texts())?;
    let options = options(&fonts);
    let files = Files::new(content, fonts, theme, results);
    let fault = |errors| template_fault(&files, &errors);
    let pages = typst::compile::<PagedDocument>(&files)
        .output
        .map_err(fault);
    let bytes = pages.and_then(|pages| typst_pdf::pdf(&pages, &options).map_err(fault));
    // Typst would keep what it has worked out for as long as the program runs.
    typst::comemo::evict(0);
    bytes
}

fn options(fonts: &Fonts) -> PdfOptions {
    // PDF/A needs a date. A fixed one gives the same report the same bytes.
    let date = Datetime::from_ymd_hms(2000, 1, 1, 0, 0, 0);
    let standards = PdfStandards::new(&[PdfStandard::A_3a, PdfStandard::Ua_1]);
    PdfOptions {
        creator: Smart::Custom(Some(format!(
            "liftreport {}{}",
            env!("CARGO_PKG_VERSION"),
            fonts.mark()
        ))),
        timestamp: date.map(Timestamp::new_utc),
        standards: standards.expect("the two standards agree"),
        ..PdfOptions::default()
    }
}

fn template_fault(files: &Files, errors: &EcoVec<SourceDiagnostic>) -> Error {
    let first = &errors[0];
    let place = Place {
        line: files.template_line(first),
        ..Place::file(PRINT_TEMPLATE)
    };
    Diagnostic::new(format!("the PDF cannot be typeset: {}", first.message))
        .at(place)
        .remedy("correct the logo or your own report.typ, or leave it out to use the built-in one")
        .into()
}
