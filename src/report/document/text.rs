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
        }
    }
}

impl Text {
    /// These words exactly. A user's text goes through `Text::from`, which tidies it.
    pub fn words(words: impl Into<String>) -> Self {
        Self::from_iter([Span::Words(words.into())])
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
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
