//! Markdown as events that are safe in any format.

use std::io::{self, Write};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};
use unicode_width::UnicodeWidthChar;

use super::document::{Prose, TIE, Text};

/// Writes `text` so that Markdown reads it as that text.
pub fn escape(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut escaped = String::with_capacity(2 * text.len());
    for c in text.chars() {
        if c.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    out.write_all(escaped.as_bytes())
}

/// Raw HTML becomes text, an image its description, and a link that could run something its words.
pub fn parse(markdown: &str) -> Prose {
    let mut events: Prose = Vec::new();
    let mut link_is_safe = true;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        let after_wide = || matches!(events.last(), Some(Event::Text(text)) if text.chars().last().and_then(|c| c.width()) == Some(2));
        if let Event::Start(Tag::Link {
            dest_url,
            link_type,
            ..
        }) = &event
        {
            let url = dest_url.to_lowercase();
            link_is_safe = *link_type == pulldown_cmark::LinkType::Email
                || ["https://", "http://", "mailto:", "#"]
                    .iter()
                    .any(|start| url.starts_with(start));
        }
        events.push(match event.into_static() {
            Event::Html(html) | Event::InlineHtml(html) => Event::Text(html),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => continue,
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) if !link_is_safe => continue,
            // Japanese puts no space between sentences.
            Event::SoftBreak if after_wide() => continue,
            event => event,
        });
    }
    TextMergeStream::new(events.into_iter()).collect()
}

/// An author's notes, in which nothing can pass for a tied number.
pub fn parse_notes(markdown: &str) -> Prose {
    let untied = |event| match event {
        Event::Text(text) => Event::Text(text.replace(TIE, " ").into()),
        event => event,
    };
    parse(&markdown.replace(TIE, " "))
        .into_iter()
        .map(untied)
        .collect()
}

/// What a reader sees of `prose`, on one line.
pub fn plain_text(prose: &Prose) -> String {
    let words = prose.iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.as_ref()),
        Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Item) => {
            Some(" ")
        }
        _ => None,
    });
    Text(words.collect()).plain().trim().to_owned()
}
