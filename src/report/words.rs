//! Fills the named texts of the templates.

use std::cell::RefCell;

use tera::Context;

use super::document::{Cell, Prose, Text};
use super::texts::{Syntax, Texts};
use super::{markdown, markers};
use crate::diagnostic::{Diagnostic, Error, Result};

/// The texts of terms.md that become variables of every other text, each from those before it.
const TERMS: [&str; 5] = ["rows", "row", "positives", "positive", "negatives"];
/// Stands where the number will go in a counted noun: Unicode's object replacement character.
const COUNT_PLACEHOLDER: &str = "\u{fffc}";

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
        markers::encode(&self).into()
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
        if self.is_missing() {
            tera::Value::none()
        } else {
            self.text.into_value()
        }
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
    match serde_json::to_value(variant) {
        Ok(serde_json::Value::String(name)) => name,
        _ => String::new(),
    }
}

/// A text that cannot be filled comes out empty, and `finish` reports all such texts at once.
pub struct Words {
    texts: Texts,
    faults: RefCell<Vec<Diagnostic>>,
}

impl Words {
    /// `globals` reach every text, and so do the terms that terms.md makes of them.
    pub fn new(mut texts: Texts, globals: Variables) -> Self {
        for (name, value) in &globals {
            texts.set_global(name, value);
        }
        let mut words = Self {
            texts,
            faults: RefCell::default(),
        };
        for term in TERMS {
            let label = words.label(&format!("terms.{term}"));
            words.texts.set_global(term, &label.into());
        }
        words.add_counting_filter("rows", "terms.counted_row", "terms.counted_rows");
        words.add_counting_filter(
            "positives",
            "terms.counted_positive",
            "terms.counted_positives",
        );
        words
    }

    /// A filter that sets a count with its noun: "1 customer", "167 customers".
    fn add_counting_filter(&mut self, name: &'static str, singular_key: &str, plural_key: &str) {
        let singular = self.line(singular_key, vars![count = COUNT_PLACEHOLDER]);
        let plural = self.line(plural_key, vars![count = COUNT_PLACEHOLDER]);
        self.texts.set_filter(name, move |count| {
            let is_one = markers::decode(count).plain() == "1";
            let pattern = if is_one { &singular } else { &plural };
            pattern.replace(COUNT_PLACEHOLDER, count)
        });
    }

    /// A text as one plain line.
    pub fn text(&self, key: &str, variables: Variables) -> Text {
        markers::decode(&self.line(key, variables))
    }

    pub fn label(&self, key: &str) -> String {
        self.text(key, Vec::new()).plain()
    }

    /// A text as Markdown, in which the variables stay plain text.
    pub fn prose(&self, key: &str, variables: Variables) -> Prose {
        markdown::parse_filled(&self.fill(key, variables, Syntax::Markdown))
    }

    /// A filled text with its lines joined, and its numbers still encoded.
    fn line(&self, key: &str, variables: Variables) -> String {
        let filled = self.fill(key, variables, Syntax::Plain);
        let mut joined = String::new();
        for line in filled
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
        {
            if !joined.is_empty() && !markdown::needs_no_space_after(&joined) {
                joined.push(' ');
            }
            joined.push_str(line);
        }
        joined
    }

    fn fill(&self, key: &str, variables: Variables, syntax: Syntax) -> String {
        let mut context = Context::new();
        for (name, value) in variables {
            context.insert_value(name, value);
        }
        self.texts
            .fill(key, &context, syntax)
            .unwrap_or_else(|fault| {
                let mut faults = self.faults.borrow_mut();
                if !faults.contains(&fault) {
                    faults.push(fault);
                }
                String::new()
            })
    }

    /// Fails with every text that could not be filled.
    pub fn finish(self) -> Result<()> {
        Error::check(self.faults.into_inner())
    }
}
