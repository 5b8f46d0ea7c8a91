//! Finds sentences and terms in a line, passing over the names that it quotes.

use super::document::{Inline, Prose, ProseBlock, Span, Text};

/// Whether the reader is inside quotation marks, where a user's names stand.
#[derive(Default)]
pub struct Quotes {
    depth: usize,
}

impl Quotes {
    /// Reads on by one character, and says whether that is outside any.
    pub fn is_outside(&mut self, c: char) -> bool {
        match c {
            '“' | '「' => self.depth += 1,
            '”' | '」' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.depth == 0
    }
}

/// The first sentence of the first paragraph or item.
pub fn first(prose: &[ProseBlock]) -> Option<Text> {
    match prose.first()? {
        ProseBlock::List(list) => first(list.items.first()?),
        _ => Some(split_first(prose)?.0),
    }
}

/// The first sentence, and all that follows it. None unless `prose` starts with a paragraph.
pub fn split_first(prose: &[ProseBlock]) -> Option<(Text, Prose)> {
    let (ProseBlock::Paragraph(content) | ProseBlock::ItemText(content), others) =
        prose.split_first()?
    else {
        return None;
    };
    let mut spans = Vec::new();
    flatten(content, &mut spans);
    let mut spans = spans.into_iter();
    let mut quotes = Quotes::default();
    let mut sentence = Vec::new();
    let mut rest = Vec::new();
    for span in spans.by_ref() {
        if let Span::Words(words) = &span
            && let Some(end) = end_of_sentence(words, &mut quotes)
        {
            sentence.push(Span::Words(words[..end].to_owned()));
            rest.push(Span::Words(words[end..].trim_start().to_owned()));
            break;
        }
        sentence.push(span);
    }
    let rest: Text = rest
        .into_iter()
        .chain(spans)
        .skip_while(|span| span.shown().trim().is_empty())
        .collect();
    let paragraph = (!rest.is_empty()).then(|| ProseBlock::Paragraph(vec![Inline::Text(rest)]));
    Some((
        Text::from_iter(sentence),
        paragraph
            .into_iter()
            .chain(others.iter().cloned())
            .collect(),
    ))
}

fn flatten(inlines: &[Inline], spans: &mut Vec<Span>) {
    for inline in inlines {
        match inline {
            Inline::Text(text) => spans.extend_from_slice(text.spans()),
            Inline::Emphasis(content) | Inline::Strong(content) | Inline::Link { content, .. } => {
                flatten(content, spans)
            }
            Inline::Code(code) => spans.push(Span::Words(code.clone())),
            Inline::SoftBreak | Inline::LineBreak => spans.push(Span::Words(" ".to_owned())),
        }
    }
}

/// The byte after the first full stop.
fn end_of_sentence(words: &str, quotes: &mut Quotes) -> Option<usize> {
    words.char_indices().find_map(|(at, c)| {
        let end = at + c.len_utf8();
        let is_stop =
            c == '。' || (c == '.' && words[end..].chars().next().is_none_or(char::is_whitespace));
        (quotes.is_outside(c) && is_stop).then_some(end)
    })
}
