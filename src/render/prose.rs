//! Prose, made ready for each writer.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd, TextMergeStream};

use super::escape;
use crate::report::document::{Prose, Text};

/// The events of `prose` with its text passed through `escaped`, and its headings set below the report's own.
pub fn prepared(
    prose: &Prose,
    escaped: fn(&str) -> String,
) -> impl Iterator<Item = Event<'static>> {
    let lowered = |level: HeadingLevel| {
        HeadingLevel::try_from(level as usize + 2).unwrap_or(HeadingLevel::H6)
    };
    let untied = |code: &str| escape::printable(&Text(code.to_owned()).plain()).into();
    let mut in_code = false;
    TextMergeStream::new(prose.iter().cloned()).map(move |event| {
        let is_code = std::mem::replace(
            &mut in_code,
            matches!(event, Event::Start(Tag::CodeBlock(_))),
        );
        match event {
            Event::Text(code) if is_code => Event::Text(untied(&code)),
            Event::Code(code) => Event::Code(untied(&code)),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                Event::InlineHtml(escaped(&text).into())
            }
            Event::Start(Tag::Heading { level, .. }) => Event::Start(Tag::Heading {
                level: lowered(level),
                id: None,
                classes: Vec::new(),
                attrs: Vec::new(),
            }),
            Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lowered(level))),
            other => other,
        }
    })
}

/// Each paragraph, list item or table row as one line of plain text.
pub fn paragraphs(prose: &Prose) -> Vec<String> {
    let mut text = String::new();
    for event in prose {
        match event {
            Event::Text(words) | Event::Code(words) => text.push_str(words),
            Event::SoftBreak | Event::End(TagEnd::TableCell) => text.push(' '),
            Event::Start(Tag::Item) => text.push_str("\n• "),
            Event::HardBreak
            | Event::End(
                TagEnd::Paragraph
                | TagEnd::Heading(_)
                | TagEnd::List(_)
                | TagEnd::TableHead
                | TagEnd::TableRow,
            ) => {
                text.push('\n');
            }
            _ => {}
        }
    }
    text.lines()
        .map(escape::plain_line)
        .filter(|line| !line.trim().is_empty())
        .collect()
}
