//! Words in one style.

use serde::Serialize;

use crate::render::colour::Colour;
use crate::render::escape::plain_line;
use crate::report::document::{Inline, Span, Text};

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Run {
    /// One printable line, or a line break alone.
    pub text: String,
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
    pub colour: Option<Colour>,
    /// On the web, a `mailto:`, or `#` and an id in this report.
    pub link: Option<String>,
}

impl Run {
    pub const LINE_BREAK: &str = "\n";

    pub fn plain(words: &str) -> Self {
        Self::default().saying(words)
    }

    /// Other words in the same style.
    pub fn saying(&self, words: &str) -> Self {
        Self {
            text: plain_line(words),
            ..self.clone()
        }
    }

    /// The id in this report that it leads to.
    pub fn target(&self) -> Option<&str> {
        self.link.as_deref()?.strip_prefix('#')
    }
}

pub fn runs(text: &Text) -> Vec<Run> {
    styled(text, &Run::default())
}

/// `text` in the style of `style`.
pub fn styled(text: &Text, style: &Run) -> Vec<Run> {
    let mut runs = Vec::new();
    push_text(&mut runs, text, style);
    runs
}

pub fn of_inlines(inlines: &[Inline]) -> Vec<Run> {
    let mut runs = Vec::new();
    push_inlines(&mut runs, inlines, &Run::default());
    runs
}

fn push_inlines(runs: &mut Vec<Run>, inlines: &[Inline], style: &Run) {
    for inline in inlines {
        let same = style.clone();
        match inline {
            Inline::Text(text) => push_text(runs, text, style),
            Inline::Emphasis(content) => push_inlines(
                runs,
                content,
                &Run {
                    italic: true,
                    ..same
                },
            ),
            Inline::Strong(content) => push_inlines(runs, content, &Run { bold: true, ..same }),
            Inline::Code(code) => push(
                runs,
                Run {
                    code: true,
                    ..style.saying(code)
                },
            ),
            Inline::Link {
                address, content, ..
            } => {
                let link = Some(plain_line(address));
                push_inlines(runs, content, &Run { link, ..same });
            }
            Inline::SoftBreak => push(runs, style.saying(" ")),
            Inline::LineBreak => runs.push(Run {
                text: Run::LINE_BREAK.to_owned(),
                ..Run::default()
            }),
        }
    }
}

fn push_text(runs: &mut Vec<Run>, text: &Text, style: &Run) {
    for span in text.spans() {
        let mut run = style.saying(span.shown());
        if let Span::Link(link) = span {
            run.link = Some(format!("#{}", link.target));
        }
        push(runs, run);
    }
}

/// Joins `run` to the last one if they look alike, so that a sentence is found whole by a search.
fn push(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last) if last.text != Run::LINE_BREAK && last.saying("") == run.saying("") => {
            last.text += &run.text
        }
        _ => runs.push(run),
    }
}
