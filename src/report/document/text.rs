//! A line of words and numbers.

/// Plain text in which each number cites its place in the results.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Text {
    spans: Vec<Span>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Span {
    Words(String),
    Number(CitedNumber),
    /// Words that lead to another place in the report.
    Link(Link),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub words: String,
    /// The id of a section, table, figure or explanation.
    pub target: String,
}

/// A number as the reader sees it, with what is needed to check it against the results.
#[derive(Debug, Clone, PartialEq)]
pub struct CitedNumber {
    /// A JSON Pointer into results.json.
    pub pointer: String,
    pub shown: String,
    pub scale: NumberScale,
}

/// How a shown number relates to the one in the results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberScale {
    /// The text tells it: the same number, or a hundred times it before a "%".
    AsWritten,
    /// Percentage points: a hundred times the number, with no "%" to say so.
    Points,
    /// A number below one that is rounded to whole units, so that no decimals are missing from "0" or "1".
    WholeUnits,
}

impl NumberScale {
    /// Its name in a stored report, which later releases read. None where the text tells the scale.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::AsWritten => None,
            Self::Points => Some("points"),
            Self::WholeUnits => Some("whole"),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Points, Self::WholeUnits]
            .into_iter()
            .find(|scale| scale.name() == Some(name))
    }
}

impl Span {
    /// What a reader sees.
    pub fn shown(&self) -> &str {
        match self {
            Self::Words(words) => words,
            Self::Number(number) => &number.shown,
            Self::Link(link) => &link.words,
        }
    }
}

impl Text {
    /// These words exactly. A user's text goes through `Text::from`, which tidies it.
    pub fn words(words: impl Into<String>) -> Self {
        Self::from_iter([Span::Words(words.into())])
    }

    /// Words that lead to the place with the id `target`.
    pub fn link(words: impl Into<String>, target: &str) -> Self {
        Self::from_iter([Span::Link(Link {
            words: words.into(),
            target: target.to_owned(),
        })])
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The place in the results of each number.
    pub fn pointers(&self) -> impl Iterator<Item = &str> {
        self.spans.iter().filter_map(|span| match span {
            Span::Number(number) => Some(number.pointer.as_str()),
            Span::Words(_) | Span::Link(_) => None,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// What a reader sees.
    pub fn plain(&self) -> String {
        self.spans.iter().map(Span::shown).collect()
    }
}

impl FromIterator<Span> for Text {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        let visible = spans.into_iter().filter(|span| !span.shown().is_empty());
        Self {
            spans: visible.collect(),
        }
    }
}

impl From<CitedNumber> for Text {
    fn from(number: CitedNumber) -> Self {
        Self::from_iter([Span::Number(number)])
    }
}

impl Extend<Span> for Text {
    fn extend<I: IntoIterator<Item = Span>>(&mut self, spans: I) {
        self.spans.extend(Self::from_iter(spans).spans);
    }
}
