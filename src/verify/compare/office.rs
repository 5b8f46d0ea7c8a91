//! Names the passages in which two Word files, or two presentations, differ.

use std::io::{Cursor, Read};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::passages;
use crate::verify::outcome::Difference;

/// The words of a report unpack to a few megabytes. No more than this is read.
const MOST_UNPACKED_BYTES: u64 = 32 << 20;

/// None are named if `found` cannot be read, or differs only in its look.
pub fn compare(file: &str, found: &[u8], expected: &[u8]) -> Vec<Difference> {
    match outline(found).zip(outline(expected)) {
        Some((found, expected)) => passages::compare(file, &found, &expected),
        None => Vec::new(),
    }
}

/// The words as bare HTML, so that they are compared as those of a page are.
fn outline(package: &[u8]) -> Option<String> {
    let mut archive = ZipArchive::new(Cursor::new(package)).ok()?;
    let has_words = |name: &String| {
        name == "word/document.xml"
            || name.starts_with("ppt/slides/slide")
            || name.starts_with("ppt/notesSlides/notes")
    };
    let mut names: Vec<String> = archive
        .file_names()
        .flatten()
        .map(|name| name.into_owned())
        .filter(has_words)
        .collect();
    names.sort();
    let mut allowed = MOST_UNPACKED_BYTES;
    let mut html = String::new();
    for name in names {
        let xml = std::io::read_to_string(archive.by_name(&name).ok()?.take(allowed)).ok()?;
        allowed -= xml.len() as u64;
        Outline::new(&mut html).read(&xml)?;
    }
    Some(html)
}

struct Outline<'a> {
    html: &'a mut String,
    /// The element that the paragraph being read becomes.
    element: &'static str,
    words: String,
    is_in_text: bool,
    is_in_cell: bool,
}

impl<'a> Outline<'a> {
    fn new(html: &'a mut String) -> Self {
        Self {
            html,
            element: "p",
            words: String::new(),
            is_in_text: false,
            is_in_cell: false,
        }
    }

    fn read(mut self, xml: &str) -> Option<()> {
        let mut reader = Reader::from_str(xml);
        loop {
            match reader.read_event().ok()? {
                Event::Start(element) | Event::Empty(element) => self.start(&element),
                Event::End(element) => self.end(element.local_name().as_ref()),
                // Both are escaped as HTML wants them.
                Event::Text(text) if self.is_in_text => self.words += &text,
                Event::GeneralRef(name) if self.is_in_text => {
                    self.words += &format!("&{};", &*name)
                }
                Event::Eof => return Some(()),
                _ => {}
            }
        }
    }

    fn start(&mut self, element: &BytesStart) {
        let says = |word: &str| element.attributes_raw().contains(word);
        match element.local_name().as_ref() {
            "t" => self.is_in_text = true,
            "pStyle" if says("\"Heading1\"") => self.element = "h2",
            "ph" if says("\"title\"") => self.element = "h2",
            "tr" => *self.html += "<tr>",
            "tc" => self.is_in_cell = true,
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            "t" => self.is_in_text = false,
            "p" if self.is_in_cell => self.words.push(' '),
            "p" => self.finish(self.element),
            "tc" => {
                self.finish("td");
                self.is_in_cell = false;
            }
            "tr" => *self.html += "</tr>",
            _ => {}
        }
    }

    fn finish(&mut self, element: &str) {
        *self.html += &format!("<{element}>{}</{element}>", self.words.trim());
        self.words.clear();
        self.element = "p";
    }
}
