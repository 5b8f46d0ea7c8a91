//! Links each term, where it first appears, to the explanation that sets it in bold.

use std::ops::Range;

use crate::report::document::{
    Block, Inline, Link, ProseBlock, Section, Span, Text, Tone, texts_in_mut, texts_in_prose_mut,
};
use crate::report::sentence::Quotes;

struct Term {
    /// In lower case.
    words: String,
    explanation: String,
}

pub fn link(sections: &mut [Section]) {
    let blocks = sections.iter().flat_map(|section| &section.blocks);
    let mut terms: Vec<Term> = blocks.flat_map(terms_of).collect();
    // "Expected profit" before "profit".
    terms.sort_by_key(|term| (std::cmp::Reverse(term.words.len()), term.words.clone()));
    terms.dedup_by(|a, b| a.words == b.words);

    for block in sections.iter_mut().flat_map(|section| &mut section.blocks) {
        for text in running_text(block) {
            terms.retain(|term| !link_first(text, term));
        }
        // Who has passed an explanation needs no link to it.
        if let Block::Callout(callout) = block {
            terms.retain(|term| term.explanation != callout.id);
        }
    }
}

/// Tables and captions name a user's models without quotation marks, so no term is looked for there.
fn running_text(block: &mut Block) -> Vec<&mut Text> {
    match block {
        Block::Table(_) => Vec::new(),
        Block::Callout(callout) if matches!(callout.tone, Tone::Author | Tone::Explanation) => {
            Vec::new()
        }
        Block::Callout(callout) => texts_in_prose_mut(&mut callout.body),
        Block::Figures(figures) => figures
            .iter_mut()
            .flat_map(|figure| texts_in_prose_mut(&mut figure.reading))
            .collect(),
        _ => texts_in_mut(block),
    }
}

fn terms_of(block: &Block) -> Vec<Term> {
    let Block::Callout(callout) = block else {
        return Vec::new();
    };
    if callout.tone != Tone::Explanation {
        return Vec::new();
    }
    let inlines = callout.body.iter().flat_map(|block| match block {
        ProseBlock::Paragraph(content) => content.as_slice(),
        _ => &[],
    });
    let in_bold = inlines.filter_map(|inline| match inline {
        Inline::Strong(content) => match content.as_slice() {
            [Inline::Text(text)] => Some(text.plain().to_ascii_lowercase()),
            _ => None,
        },
        _ => None,
    });
    let mut terms = Vec::new();
    for bold in in_bold {
        // "Population stability index (PSI)" is two terms.
        let names = bold
            .split(['(', ')', '（', '）'])
            .map(str::trim)
            .filter(|name| !name.is_empty());
        terms.extend(names.map(|name| Term {
            words: name.to_owned(),
            explanation: callout.id.clone(),
        }));
    }
    terms
}

/// False if `text` does not have the term.
fn link_first(text: &mut Text, term: &Term) -> bool {
    let mut quotes = Quotes::default();
    for (index, span) in text.spans().iter().enumerate() {
        if let Span::Words(words) = span
            && let Some(found) = find(words, &term.words, &mut quotes)
        {
            let parts = [
                Span::Words(words[..found.start].to_owned()),
                Span::Link(Link {
                    words: words[found.clone()].to_owned(),
                    target: term.explanation.clone(),
                }),
                Span::Words(words[found.end..].to_owned()),
            ];
            *text = [&text.spans()[..index], &parts, &text.spans()[index + 1..]]
                .concat()
                .into_iter()
                .collect();
            return true;
        }
    }
    false
}

/// As a whole word in any case, outside quotation marks.
fn find(words: &str, term: &str, quotes: &mut Quotes) -> Option<Range<usize>> {
    let continues_word = |c: char| c.is_ascii_alphanumeric() || c == '-';
    words.char_indices().find_map(|(start, c)| {
        let is_outside = quotes.is_outside(c);
        let end = start + term.len();
        let is_term = words.get(start..end)?.eq_ignore_ascii_case(term);
        let is_whole = is_term
            && !words[..start].ends_with(continues_word)
            && !words[end..].starts_with(continues_word);
        (is_outside && is_whole).then_some(start..end)
    })
}
