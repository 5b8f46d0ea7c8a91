//! Lets a reader follow a claim to its table, and a term to its explanation.

mod tables;
mod terms;

use super::document::Section;
use super::writer::Writer;

/// The sections must be numbered.
pub fn add(writer: &Writer, sections: &mut [Section]) {
    terms::link(sections);
    tables::link_page_one(writer, sections);
    tables::link_details(writer, sections);
}
