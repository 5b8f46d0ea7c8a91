//! Names the sentences, cells and charts in which two pages differ.

use super::page::{Passage, passages};
use super::text::{align, excerpts};
use crate::verify::outcome::Difference;
use crate::verify::spot::Part;

/// Both texts are HTML or SVG.
pub fn compare(file: &str, found: &str, expected: &str) -> Vec<Difference> {
    let found = passages(found);
    let expected = passages(expected);
    let found_keys: Vec<Key> = found.iter().map(Key::of).collect();
    let expected_keys: Vec<Key> = expected.iter().map(Key::of).collect();
    let mut differences = Vec::new();
    for stretch in align(&found_keys, &expected_keys) {
        let found = &found[stretch.old_range()];
        let expected = &expected[stretch.new_range()];
        for index in 0..found.len().max(expected.len()) {
            differences.extend(difference(file, found.get(index), expected.get(index)));
        }
    }
    // A chart is drawn for wide and for narrow screens.
    differences.dedup();
    differences
}

pub fn compare_markdown(file: &str, found: &str, expected: &str) -> Vec<Difference> {
    let html = |markdown| {
        let parser =
            pulldown_cmark::Parser::new_ext(markdown, pulldown_cmark::Options::ENABLE_TABLES);
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, parser);
        html
    };
    compare(file, &html(found), &html(expected))
}

/// What tells that two passages are counterparts.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    /// Not by its text, since many cells share one.
    Cell {
        caption: &'a str,
        row: usize,
        column: &'a str,
    },
    Words(&'a str),
    Other(Part),
}

impl<'a> Key<'a> {
    fn of(passage: &'a Passage) -> Self {
        let spot = &passage.spot;
        match spot.row {
            Some(row) => Self::Cell {
                caption: &spot.caption,
                row,
                column: &spot.column,
            },
            None if spot.part == Part::Text => Self::Words(&passage.text),
            None => Self::Other(spot.part),
        }
    }
}

fn difference(
    file: &str,
    found: Option<&Passage>,
    expected: Option<&Passage>,
) -> Option<Difference> {
    if let Some((found, expected)) = found.zip(expected)
        && found.text == expected.text
        && found.markup == expected.markup
    {
        return None;
    }
    let file = file.to_owned();
    let spot = Box::new(found.or(expected)?.spot.clone());
    let (found, expected) = excerpts(text_of(found), text_of(expected));
    Some(if found == expected {
        Difference::Look { file, spot }
    } else {
        Difference::Passage {
            file,
            spot,
            found,
            expected,
        }
    })
}

fn text_of(passage: Option<&Passage>) -> &str {
    passage.map_or("", |passage| &passage.text)
}

/// The spec is the page's last block of code.
pub fn compare_spec(found: &str, expected: &str) -> Option<Difference> {
    let spec = |page: &str| {
        let block = passages(&page[page.rfind("<pre>")?..]).into_iter().next()?;
        Some(block.text)
    };
    let (shown, stored) = excerpts(&spec(found)?, &spec(expected)?);
    (shown != stored).then_some(Difference::Spec { shown, stored })
}
