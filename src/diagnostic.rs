//! What went wrong, where, and what to do about it.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// Bytes of a long line that are shown on either side of a fault, and the most that are marked.
const EXCERPT_BYTES: usize = 200;
/// The Jaro-Winkler similarity above which a name is taken for a slip, and not for another word.
const SLIP_LIKENESS: f64 = 0.75;
/// Names in one message. A table may have thousands of columns.
const NAMES_LISTED: usize = 40;

/// The result of anything that can meet a bad spec, bad data or a failing disk.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One fault in a spec or a data file.
#[derive(Debug, Clone, PartialEq)]
pub struct Diagnostic {
    /// What was seen, with the value.
    pub observation: String,
    /// Where it was seen.
    pub place: Option<Box<Place>>,
    /// What settles it.
    pub remedy: Option<String>,
}

/// A file, and how exactly a fault is located in it.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Place {
    /// The file, as the user named it.
    pub file: String,
    /// A place that is not a line, such as `sheet "Test", cell C4`.
    pub part: Option<String>,
    /// The line, counted from 1.
    pub line: Option<u64>,
    /// The line's text, and the bytes of it that are at fault.
    pub excerpt: Option<(String, Range<usize>)>,
}

impl Place {
    pub(crate) fn file(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            ..Self::default()
        }
    }

    pub(crate) fn path(path: &Path) -> Self {
        Self::file(path.display().to_string())
    }

    pub(crate) fn part(file: impl Into<String>, part: impl Into<String>) -> Self {
        Self {
            part: Some(part.into()),
            ..Self::file(file)
        }
    }

    /// A line with its text shown; `marked` is a byte range of `text`.
    pub(crate) fn line(
        file: impl Into<String>,
        line: u64,
        text: &str,
        marked: Range<usize>,
    ) -> Self {
        let start = text.floor_char_boundary(marked.start);
        let end = text
            .ceil_char_boundary(marked.end.min(start + EXCERPT_BYTES))
            .max(start);
        let from = text.floor_char_boundary(start.saturating_sub(EXCERPT_BYTES));
        let to = text.ceil_char_boundary(end + EXCERPT_BYTES);
        let excerpt = (text[from..to].to_owned(), start - from..end - from);
        Self {
            line: Some(line),
            excerpt: Some(excerpt),
            ..Self::file(file)
        }
    }

    fn add_to<'a>(&'a self, message: Group<'a>) -> Group<'a> {
        let name = match &self.part {
            Some(part) => format!("{}, {part}", self.file),
            None => self.file.clone(),
        };
        let Some(line) = self.line else {
            return message.element(Origin::path(name));
        };
        let Some((text, marked)) = &self.excerpt else {
            return message.element(Origin::path(name).line(line as usize));
        };
        let snippet = Snippet::source(text).path(name).line_start(line as usize);
        message.element(snippet.annotation(AnnotationKind::Primary.span(marked.clone())))
    }
}

impl Diagnostic {
    pub(crate) fn new(observation: impl Into<String>) -> Self {
        Self {
            observation: observation.into(),
            place: None,
            remedy: None,
        }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self {
            place: Some(Box::new(place)),
            ..self
        }
    }

    pub(crate) fn remedy(self, remedy: impl Into<String>) -> Self {
        Self {
            remedy: Some(remedy.into()),
            ..self
        }
    }

    /// The message for a terminal, with ANSI colours if `styled`.
    pub fn render(&self, styled: bool) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(&self.observation));
        if let Some(place) = &self.place {
            group = place.add_to(group);
        }
        if let Some(remedy) = &self.remedy {
            group = group.element(Level::HELP.message(printable(remedy)));
        }
        let renderer = if styled {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        renderer.render(&[group])
    }
}

/// Text from a file, made safe to print: no control character can steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// Every fault that one run found. Nothing was written.
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    /// At least one fault, in the order of the spec and the data.
    pub diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Fails with `diagnostics`, unless there are none.
    pub(crate) fn check(diagnostics: Vec<Diagnostic>) -> Result<()> {
        if diagnostics.is_empty() {
            Ok(())
        } else {
            Err(Self { diagnostics })
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostics: vec![diagnostic],
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let messages: Vec<String> = self
            .diagnostics
            .iter()
            .map(|fault| fault.render(false))
            .collect();
        f.write_str(&messages.join("\n\n"))
    }
}

impl std::error::Error for Error {}

/// The candidate that `wanted` is most likely a slip for.
pub(crate) fn nearest<'a>(
    wanted: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let wanted = wanted.to_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&wanted, &candidate.to_lowercase());
    candidates
        .into_iter()
        .filter(|candidate| likeness(candidate) > SLIP_LIKENESS)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// `"a", "b", "c"`, cut short when there are many.
pub(crate) fn quoted_list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    let items: Vec<&str> = items.into_iter().collect();
    let shown: Vec<String> = items
        .iter()
        .take(NAMES_LISTED)
        .map(|item| format!("\"{item}\""))
        .collect();
    match items.len().saturating_sub(NAMES_LISTED) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// "did you mean …?", or else the whole choice.
pub(crate) fn suggestion<'a>(
    wanted: &str,
    candidates: impl IntoIterator<Item = &'a str> + Clone,
) -> String {
    did_you_mean(wanted, candidates.clone())
        .unwrap_or_else(|| format!("choose from {}", quoted_list(candidates)))
}

/// The question to ask, if `wanted` looks like a slip for one of the candidates.
pub(crate) fn did_you_mean<'a>(
    wanted: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let candidate = nearest(wanted, candidates)?;
    Some(format!("did you mean \"{candidate}\"?"))
}
