//! Fills the named texts of the templates.

use std::cell::RefCell;
use std::collections::BTreeMap;

use tera::{Context, Kwargs, State, Tera};
use unicode_width::UnicodeWidthChar;

use super::document::{Cell, Prose, Text, Value};
use super::markdown;
use super::templates::{self, Wording};
use crate::diagnostic::{Diagnostic, Error, Result};

/// What a text can be given.
pub trait Variable {
    fn into_value(self) -> tera::Value;
}

impl Variable for bool {
    fn into_value(self) -> tera::Value {
        self.into()
    }
}

impl Variable for Text {
    fn into_value(self) -> tera::Value {
        self.0.into()
    }
}

impl Variable for &str {
    fn into_value(self) -> tera::Value {
        Text::from(self).into_value()
    }
}

impl Variable for &String {
    fn into_value(self) -> tera::Value {
        self.as_str().into_value()
    }
}

impl Variable for String {
    fn into_value(self) -> tera::Value {
        self.as_str().into_value()
    }
}

impl Variable for Cell {
    fn into_value(self) -> tera::Value {
        (self.value != Value::Missing)
            .then_some(self.text)
            .into_value()
    }
}

impl<T: Variable> Variable for Option<T> {
    fn into_value(self) -> tera::Value {
        self.map_or_else(tera::Value::none, T::into_value)
    }
}

impl<T: Variable> Variable for Vec<T> {
    fn into_value(self) -> tera::Value {
        self.into_iter()
            .map(T::into_value)
            .collect::<Vec<_>>()
            .into()
    }
}

pub type Variables = Vec<(&'static str, tera::Value)>;

/// `vars![model = name, lift = cell]` are the variables of one text.
macro_rules! vars {
    ($($name:ident = $value:expr),* $(,)?) => {
        vec![$((stringify!($name), $crate::report::words::Variable::into_value($value))),*]
    };
}
pub(crate) use vars;

/// The name that a unit variant has in specs and results, which is also its name in the templates.
pub fn name_of(variant: impl serde::Serialize) -> String {
    serde_json::to_value(variant)
        .ok()
        .and_then(|name| Some(name.as_str()?.to_owned()))
        .unwrap_or_default()
}

pub struct Words {
    engine: Tera,
    texts: BTreeMap<String, Wording>,
    faults: RefCell<Vec<Diagnostic>>,
}

impl Words {
    /// `globals` reach every text, and so do the terms that terms.md makes of them.
    pub fn new(texts: BTreeMap<String, Wording>, globals: Variables) -> Self {
        let mut engine = templates::engine();
        engine.set_escape_fn(markdown::escape);
        engine.global_context().extend(context(globals));
        engine.register_filter("cap", |text: &str, _: Kwargs, _: &State| {
            let mut letters = text.chars();
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .collect::<String>()
        });
        let mut words = Self {
            engine,
            texts,
            faults: RefCell::default(),
        };
        for term in ["rows", "row", "positives", "positive", "negatives"] {
            let text = words.label(&format!("terms.{term}"));
            words.engine.global_context().insert(term, &text);
        }
        for (plural, singular) in [("rows", "row"), ("positives", "positive")] {
            let patterns = [singular, plural].map(|term| {
                words
                    .text(&format!("terms.counted_{term}"), vars![count = "\u{fffc}"])
                    .0
            });
            words
                .engine
                .register_filter(plural, move |count: &str, _: Kwargs, _: &State| {
                    patterns[usize::from(Text(count.to_owned()).plain() != "1")]
                        .replace('\u{fffc}', count)
                });
        }
        words
    }

    /// A text as one plain line.
    pub fn text(&self, key: &str, variables: Variables) -> Text {
        let mut text = String::new();
        for line in self
            .fill(key, variables, false)
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
        {
            if text
                .chars()
                .last()
                .is_some_and(|last| last.width() != Some(2))
            {
                text.push(' ');
            }
            text.push_str(line);
        }
        Text(text)
    }

    pub fn label(&self, key: &str) -> String {
        self.text(key, Vec::new()).plain()
    }

    /// A text as Markdown, in which the variables stay plain text.
    pub fn prose(&self, key: &str, variables: Variables) -> Prose {
        markdown::parse(&self.fill(key, variables, true))
    }

    fn fill(&self, key: &str, variables: Variables, escape: bool) -> String {
        let fault = match self.texts.get(key) {
            Some(text) if !text.source.contains('{') => return text.source.clone(),
            Some(text) => match self
                .engine
                .render_str(&text.source, &context(variables), escape)
            {
                Ok(filled) => return filled,
                Err(error) => {
                    let cause = match error.kind() {
                        tera::ErrorKind::SyntaxError(report)
                        | tera::ErrorKind::RenderingError(report) => report.message().to_owned(),
                        _ => error.to_string(),
                    };
                    Diagnostic::new(format!("cannot fill the text \"{key}\": {cause}"))
                        .at(text.place.clone())
                        .remedy("compare it with the built-in text, which `liftreport templates DIR` writes out")
                }
            },
            None => Diagnostic::new(format!("the templates lack the text \"{key}\"")),
        };
        let mut faults = self.faults.borrow_mut();
        if !faults.contains(&fault) {
            faults.push(fault);
        }
        String::new()
    }

    /// Fails with every text that could not be filled.
    pub fn finish(self) -> Result<()> {
        Error::check(self.faults.into_inner())
    }
}

fn context(variables: Variables) -> Context {
    let mut context = Context::new();
    variables
        .into_iter()
        .for_each(|(name, value)| context.insert_value(name, value));
    context
}
