//! A spec as it was written, kept so that a fault can point into it.

use serde_yaml::Location;

use super::position;
use crate::diagnostic::Place;

/// Text that was pasted from a web page or a document has these, and YAML does not take them for spaces.
const NO_BREAK_SPACE: char = '\u{a0}';

#[derive(Debug, Clone)]
pub(super) struct SpecText {
    /// What messages call it.
    name: String,
    pub yaml: String,
}

impl SpecText {
    pub fn new(name: &str, yaml: &str) -> Self {
        let yaml = yaml.replace(&format!(":{NO_BREAK_SPACE}"), ": ");
        Self {
            name: name.to_owned(),
            yaml: yaml.lines().map(with_plain_indent).collect(),
        }
    }

    /// The place of a fault that has no line.
    pub fn whole(&self) -> Place {
        Place::file(&self.name)
    }

    /// The line of a dotted path such as `sources.0.sheet`, or of as much of it as is written.
    pub fn place(&self, path: &str) -> Place {
        self.place_at(position::locate(&self.yaml, path))
    }

    pub fn place_at(&self, location: Option<Location>) -> Place {
        let line = location.and_then(|location| self.marked_line(&location));
        line.unwrap_or_else(|| self.whole())
    }

    /// The line of `location`, marked from there to the end of the key or value.
    fn marked_line(&self, location: &Location) -> Option<Place> {
        let lines_above = location.line().checked_sub(1)?;
        let text = self.yaml.lines().nth(lines_above)?;
        let characters_before = location.column().saturating_sub(1);
        let start = text
            .chars()
            .take(characters_before)
            .map(char::len_utf8)
            .sum();
        let end = match text[start..].find([':', ',', ']', '}']) {
            Some(length) => start + length,
            None => text.len(),
        };
        Some(Place::line(
            &self.name,
            location.line() as u64,
            text,
            start..end,
        ))
    }
}

fn with_plain_indent(line: &str) -> String {
    let text = line.trim_start_matches([' ', NO_BREAK_SPACE, '-']);
    let indent = line[..line.len() - text.len()].replace(NO_BREAK_SPACE, " ");
    format!("{indent}{text}\n")
}
