//! Decodes Markdown into prose that is safe in any format.

use std::io::{self, Write};
use std::iter::Peekable;

use pulldown_cmark::{
    self as cmark, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream,
};
use unicode_width::UnicodeWidthChar;

use super::document::{Alignment, Inline, List, Prose, ProseBlock, ProseTable, Text};
use super::markers;

/// Quotes, lists, emphasis and links within more than this many others lose their form and keep their words.
/// No page has room for more, and renderers walk prose by recursion.
const DEEPEST_NESTING: usize = 24;
/// The report's title and a section's stand above any heading in prose.
const HEADINGS_ABOVE: usize = 2;
const LOWEST_HEADING: usize = 6;
/// How the addresses start that can run nothing.
const SAFE_ADDRESSES: [&str; 4] = ["https://", "http://", "mailto:", "#"];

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

/// A filled text of the templates, with its cited numbers.
pub fn parse_filled(markdown: &str) -> Prose {
    parse(markdown, markers::decode)
}

/// An author's notes, in which nothing can pass for a cited number.
pub fn parse_notes(markdown: &str) -> Prose {
    // Cleared after parsing too, since an entity can spell any character.
    parse(&markers::clear(markdown), |words| {
        Text::words(markers::clear(words))
    })
}

/// True after Japanese, which puts no space between sentences.
pub fn needs_no_space_after(text: &str) -> bool {
    text.ends_with(|last: char| last.width() == Some(2))
}

fn parse(markdown: &str, read_text: fn(&str) -> Text) -> Prose {
    let events = TextMergeStream::new(safe_events(markdown).into_iter());
    let mut decoder = Decoder {
        events: events.peekable(),
        read_text,
    };
    decoder.blocks()
}

/// An element that has started and not yet ended.
struct Open {
    /// False if only its content is kept.
    is_kept: bool,
    /// How many kept elements that can nest lie around its content.
    depth: usize,
}

/// Raw HTML becomes text, an image its description, and an unsafe link or too deep an element its content.
fn safe_events(markdown: &str) -> Vec<Event<'_>> {
    let mut events = Vec::new();
    let mut open: Vec<Open> = Vec::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => {
                let element = Open::new(&tag, open.last());
                if element.is_kept {
                    events.push(Event::Start(tag));
                } else if tag == Tag::Item && events.last().is_some_and(ends_words) {
                    events.push(Event::SoftBreak);
                }
                open.push(element);
            }
            Event::End(tag) => {
                if open.pop().is_some_and(|element| element.is_kept) {
                    events.push(Event::End(tag));
                }
            }
            Event::Html(html) | Event::InlineHtml(html) => events.push(Event::Text(html)),
            Event::SoftBreak if matches!(events.last(), Some(Event::Text(text)) if needs_no_space_after(text)) =>
                {}
            event => events.push(event),
        }
    }
    events
}

impl Open {
    fn new(tag: &Tag, parent: Option<&Self>) -> Self {
        let depth = parent.map_or(0, |parent| parent.depth);
        let can_nest = matches!(
            tag,
            Tag::BlockQuote(_) | Tag::List(_) | Tag::Emphasis | Tag::Strong | Tag::Link { .. }
        );
        let is_kept = match tag {
            _ if can_nest && depth >= DEEPEST_NESTING => false,
            Tag::Image { .. } => false,
            Tag::Link {
                link_type,
                dest_url,
                ..
            } => is_safe(&address(*link_type, dest_url)),
            Tag::Item => parent.is_some_and(|list| list.is_kept),
            _ => true,
        };
        Self {
            is_kept,
            depth: depth + usize::from(can_nest && is_kept),
        }
    }
}

fn address(link_type: LinkType, destination: &str) -> String {
    match link_type {
        LinkType::Email => format!("mailto:{destination}"),
        _ => destination.to_owned(),
    }
}

fn is_safe(address: &str) -> bool {
    let address = address.to_lowercase();
    SAFE_ADDRESSES
        .iter()
        .any(|start| address.starts_with(start))
}

fn ends_words(event: &Event) -> bool {
    matches!(
        event,
        Event::Text(_)
            | Event::Code(_)
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link)
    )
}

fn starts_inline(event: &Event) -> bool {
    matches!(
        event,
        Event::Text(_)
            | Event::Code(_)
            | Event::SoftBreak
            | Event::HardBreak
            | Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. })
    )
}

struct Decoder<I: Iterator> {
    events: Peekable<I>,
    read_text: fn(&str) -> Text,
}

impl<'a, I: Iterator<Item = Event<'a>>> Decoder<I> {
    /// The blocks up to the end of the open element, which is passed.
    fn blocks(&mut self) -> Prose {
        let mut blocks = Vec::new();
        loop {
            if self.events.peek().is_some_and(starts_inline) {
                blocks.push(ProseBlock::ItemText(self.inlines()));
            }
            match self.events.next() {
                Some(Event::Start(tag)) => blocks.push(self.block(tag)),
                Some(Event::Rule) => blocks.push(ProseBlock::Rule),
                _ => return blocks,
            }
        }
    }

    fn block(&mut self, tag: Tag) -> ProseBlock {
        match tag {
            Tag::Heading { level, .. } => ProseBlock::Heading {
                level: (level as usize + HEADINGS_ABOVE).min(LOWEST_HEADING),
                content: self.content(),
            },
            Tag::BlockQuote(_) => ProseBlock::Quote(self.blocks()),
            Tag::List(first_number) => ProseBlock::List(List {
                first_number,
                items: self.children(Self::blocks),
            }),
            Tag::CodeBlock(kind) => self.code_block(&kind),
            Tag::Table(alignments) => self.table(&alignments),
            _ => ProseBlock::Paragraph(self.content()),
        }
    }

    /// Each child of the open element, as `decode` reads it.
    fn children<T>(&mut self, decode: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut children = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            children.push(decode(self));
        }
        children
    }

    fn code_block(&mut self, kind: &CodeBlockKind) -> ProseBlock {
        let language = match kind {
            CodeBlockKind::Fenced(info) => info
                .split(' ')
                .next()
                .and_then(|name| self.plain_if_any(name)),
            CodeBlockKind::Indented => None,
        };
        let mut code = String::new();
        while let Some(Event::Text(lines)) = self.events.next() {
            code.push_str(&self.plain(&lines));
        }
        ProseBlock::Code { language, code }
    }

    fn table(&mut self, alignments: &[cmark::Alignment]) -> ProseBlock {
        let alignments = alignments.iter().map(|alignment| match alignment {
            cmark::Alignment::None => Alignment::Default,
            cmark::Alignment::Left => Alignment::Left,
            cmark::Alignment::Center => Alignment::Center,
            cmark::Alignment::Right => Alignment::Right,
        });
        let mut rows = self.children(|row| row.children(Self::content)).into_iter();
        ProseBlock::Table(ProseTable {
            alignments: alignments.collect(),
            headings: rows.next().unwrap_or_default(),
            rows: rows.collect(),
        })
    }

    /// The inlines up to the end of the open element, which is passed.
    fn content(&mut self) -> Vec<Inline> {
        let content = self.inlines();
        self.events.next();
        content
    }

    fn inlines(&mut self) -> Vec<Inline> {
        let mut inlines = Vec::new();
        while let Some(event) = self.events.next_if(starts_inline) {
            inlines.push(self.inline(event));
        }
        inlines
    }

    fn inline(&mut self, event: Event) -> Inline {
        match event {
            Event::Text(text) => Inline::Text((self.read_text)(&text)),
            Event::Code(code) => Inline::Code(self.plain(&code)),
            Event::Start(Tag::Emphasis) => Inline::Emphasis(self.content()),
            Event::Start(Tag::Strong) => Inline::Strong(self.content()),
            Event::Start(Tag::Link {
                link_type,
                dest_url,
                title,
                ..
            }) => Inline::Link {
                address: self.plain(&address(link_type, &dest_url)),
                title: self.plain_if_any(&title),
                content: self.content(),
            },
            Event::HardBreak => Inline::LineBreak,
            _ => Inline::SoftBreak,
        }
    }

    fn plain(&self, text: &str) -> String {
        (self.read_text)(text).plain()
    }

    fn plain_if_any(&self, text: &str) -> Option<String> {
        (!text.is_empty()).then(|| self.plain(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::document::plain_lines;

    fn paragraph(words: &str) -> Prose {
        vec![ProseBlock::Paragraph(vec![Inline::Text(Text::words(
            words,
        ))])]
    }

    #[test]
    fn what_could_run_or_fetch_becomes_words() {
        let notes = "[a](javascript:x) ![b](https://example.com/b.png) <i>c</i>";
        assert_eq!(parse_notes(notes), paragraph("a b <i>c</i>"));
    }

    #[test]
    fn an_entity_cannot_forge_a_cited_number() {
        let notes = "a&#xf8f0;/auc&#xf8f1;&#xf8f1;1&#xf8f2;b";
        assert_eq!(parse_notes(notes), paragraph("a /auc  1 b"));
    }

    #[test]
    fn deep_quotes_are_cut_to_the_limit() {
        let mut expected = paragraph("deep");
        for _ in 0..DEEPEST_NESTING {
            expected = vec![ProseBlock::Quote(expected)];
        }
        assert_eq!(parse_notes(&format!("{} deep", ">".repeat(3000))), expected);
    }

    #[test]
    fn deep_lists_and_emphasis_keep_their_words_apart() {
        let stars = "*".repeat(6000);
        let emphasis = parse_notes(&format!("{stars}deep{stars}"));
        assert_eq!(plain_lines(&emphasis, ""), ["deep"]);

        let lists = format!("{}one\n{}- two", "- ".repeat(3000), "  ".repeat(2999));
        assert_eq!(plain_lines(&parse_notes(&lists), ""), ["one two"]);
    }
}
