//! The named texts of one language, ready to be filled.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use tera::{Context, ErrorKind, Kwargs, State, Tera, TeraResult};

use super::markdown;
use super::meter::{Meter, metered};
use super::templates::{self, Override, Wording, Wordings};
use crate::diagnostic::{Diagnostic, Error, Result};

/// What a user's texts may make and write in one report: many times a page.
const CUSTOM_BYTES: usize = 32 << 20;

/// What a filled text is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Syntax {
    Plain,
    /// Variables are escaped, so that they stay plain text.
    Markdown,
}

pub struct Texts {
    wordings: Wordings,
    /// It holds no text. Each is compiled when it is filled, since a report uses few of them.
    engine: Tera,
    /// The built-in texts that have been filled. One that is filled again gets an engine that keeps it compiled.
    filled: RefCell<BTreeMap<(String, Syntax), Option<Tera>>>,
    /// A user's texts by their keys, rewritten to draw on `meter`.
    custom: BTreeMap<String, String>,
    meter: Meter,
}

impl Texts {
    /// Fails with each of a user's texts that is misnamed or does not compile, whether or not a report would use it.
    pub fn load(language: &str, overrides: &[Override]) -> Result<Self> {
        let wordings = templates::wordings(language, overrides)?;
        let mut engine = engine();
        let custom = prepare_custom(&engine, &wordings)?;
        let meter = Meter::install(&mut engine, CUSTOM_BYTES);
        Ok(Self {
            wordings,
            engine,
            filled: RefCell::default(),
            custom,
            meter,
        })
    }

    /// Gives every text this variable.
    pub fn set_global(&mut self, name: &'static str, value: &tera::Value) {
        self.filled.get_mut().clear();
        self.engine
            .global_context()
            .insert_value(name, value.clone());
    }

    pub fn set_filter(
        &mut self,
        name: &'static str,
        filter: impl Fn(&str) -> String + Send + Sync + 'static,
    ) {
        self.filled.get_mut().clear();
        register(&mut self.engine, name, filter);
    }

    pub fn fill(
        &self,
        key: &str,
        variables: &Context,
        syntax: Syntax,
    ) -> Result<String, Diagnostic> {
        let Some(text) = self.wordings.get(key) else {
            return Err(Diagnostic::new(format!(
                "the templates lack the text \"{key}\""
            )));
        };
        if !text.is_custom && !has_tags(text) {
            return Ok(text.source.clone());
        }
        let filled = match self.custom.get(key) {
            // The text that used up the allowance has been reported, and the others are not at fault.
            Some(_) if self.meter.is_spent() => Ok(String::new()),
            Some(source) => self.meter.fill(text.source.len(), || {
                self.engine
                    .render_str(source, variables, syntax == Syntax::Markdown)
            }),
            None => self.fill_built_in(key, &text.source, variables, syntax),
        };
        filled.map_err(|error| fault(key, text, &error))
    }

    fn fill_built_in(
        &self,
        key: &str,
        source: &str,
        variables: &Context,
        syntax: Syntax,
    ) -> TeraResult<String> {
        let escapes = syntax == Syntax::Markdown;
        let mut filled = self.filled.borrow_mut();
        let kept = match filled.entry((key.to_owned(), syntax)) {
            Entry::Vacant(first_use) => {
                first_use.insert(None);
                return self.engine.render_str(source, variables, escapes);
            }
            Entry::Occupied(used) => used.into_mut(),
        };
        let engine = match kept {
            Some(engine) => engine,
            None => {
                let mut engine = self.engine.clone();
                // Tera decides on escaping by the ending of a name.
                engine.autoescape_on(escapes.then_some(""));
                engine.add_raw_template(key, source)?;
                kept.insert(engine)
            }
        };
        engine.render(key, variables)
    }
}

/// Tera with every filter that a text may name.
fn engine() -> Tera {
    let mut engine = templates::engine();
    engine.set_escape_fn(markdown::escape);
    register(&mut engine, "cap", capitalised);
    // Compiling needs their names. What they do depends on the report's terms, and is set when those are known.
    register(&mut engine, "rows", str::to_owned);
    register(&mut engine, "positives", str::to_owned);
    engine
}

fn register(
    engine: &mut Tera,
    name: &'static str,
    filter: impl Fn(&str) -> String + Send + Sync + 'static,
) {
    engine.register_filter(name, move |text: &str, _: Kwargs, _: &State| filter(text));
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

fn prepare_custom(empty_engine: &Tera, wordings: &Wordings) -> Result<BTreeMap<String, String>> {
    let mut custom = BTreeMap::new();
    let mut faults = Vec::new();
    for (key, text) in wordings.iter().filter(|(_, text)| text.is_custom) {
        match compile_and_meter(empty_engine, key, text) {
            Ok(source) => _ = custom.insert(key.clone(), source),
            Err(error) => faults.push(fault(key, text, &error)),
        }
    }
    Error::check(faults)?;
    Ok(custom)
}

fn compile_and_meter(empty_engine: &Tera, key: &str, text: &Wording) -> TeraResult<String> {
    if has_tags(text) {
        empty_engine.clone().add_raw_template(key, &text.source)?;
    }
    metered(&text.source)
}

/// Most labels have none, and need no engine.
fn has_tags(text: &Wording) -> bool {
    text.source.contains('{')
}

fn fault(key: &str, text: &Wording, error: &tera::Error) -> Diagnostic {
    let cause = match error.kind() {
        ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
            report.message().to_owned()
        }
        _ => error.to_string(),
    };
    Diagnostic::new(format!("cannot fill the text \"{key}\": {cause}"))
        .at(text.place.clone())
        .remedy("compare it with the built-in text, which `liftreport templates DIR` writes out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_text_compiles() {
        for language in templates::languages() {
            let wordings = templates::built_in_wordings(language);
            let sources = wordings.iter().map(|(key, text)| (key, &text.source));
            engine().add_raw_templates(sources).unwrap();
        }
    }
}
