//! Stands in for the PDF renderer in a program that was built without it.

use super::theme::Theme;
use crate::diagnostic::{Diagnostic, Result};
use crate::report::document::Document;

pub fn pdf(_document: &Document, _theme: &Theme, _results: &[u8]) -> Result<Vec<u8>> {
    Err(absent().into())
}

pub fn attached_results(_pdf: &[u8]) -> Result<Option<Vec<u8>>> {
    Err(absent().into())
}

pub fn borrowed_fonts(_pdf: &[u8]) -> Option<&[u8]> {
    None
}

fn absent() -> Diagnostic {
    Diagnostic::new("this liftreport was built without PDF")
        .remedy("install it again with `--features pdf`, as the README shows")
}
