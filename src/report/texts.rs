//! The named texts of one language, compiled and ready to be filled.

use std::collections::BTreeMap;

use tera::{Context, ErrorKind, Kwargs, State, Tera, TeraResult};

use super::markdown;
use super::meter::{Meter, metered};
use super::templates::{self, Override, Wording, Wordings};
use crate::diagnostic::{Diagnostic, Error, Result};

/// What a user's texts may make and write in one report: many times a page.
const CUSTOM_BYTES: usize = 32 << 20;

/// What a filled text is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Plain,
    /// Variables are escaped, so that they stay plain text.
    Markdown,
}

pub struct Texts {
    wordings: Wordings,
    // Tera decides on escaping by a template's name, and some texts are filled in both ways.
    plain: Tera,
    markdown: Tera,
    /// A user's texts by their keys, rewritten to draw on `meter`.
    custom: BTreeMap<String, String>,
    meter: Meter,
}

impl Texts {
    /// Fails with each of a user's texts that is misnamed or does not compile, whether or not a report would use it.
    pub fn load(language: &str, overrides: &[Override]) -> Result<Self> {
        let wordings = templates::wordings(language, overrides)?;
        let mut plain = engine();
        let custom = prepare_custom(&plain, &wordings)?;
        let meter = Meter::install(&mut plain, CUSTOM_BYTES);

        let built_in = wordings
            .iter()
            .filter(|(_, text)| !text.is_custom && has_tags(text))
            .map(|(key, text)| (key, &text.source));
        plain
            .add_raw_templates(built_in)
            .map_err(|error| Diagnostic::new(format!("a built-in text is broken: {error}")))?;
        let mut markdown = plain.clone();
        // Every name ends in the empty suffix.
        markdown.autoescape_on([""]);
        Ok(Self {
            wordings,
            plain,
            markdown,
            custom,
            meter,
        })
    }

    /// Gives every text this variable.
    pub fn set_global(&mut self, name: &'static str, value: &tera::Value) {
        for engine in [&mut self.plain, &mut self.markdown] {
            engine.global_context().insert_value(name, value.clone());
        }
    }

    pub fn set_filter(
        &mut self,
        name: &'static str,
        filter: impl Fn(&str) -> String + Clone + Send + Sync + 'static,
    ) {
        register(&mut self.plain, name, filter.clone());
        register(&mut self.markdown, name, filter);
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
        let engine = match syntax {
            Syntax::Plain => &self.plain,
            Syntax::Markdown => &self.markdown,
        };
        let filled = match self.custom.get(key) {
            // The text that used up the allowance has been reported, and the others are not at fault.
            Some(_) if self.meter.is_spent() => Ok(String::new()),
            Some(source) => self.meter.fill(text.source.len(), || {
                engine.render_str(source, variables, syntax == Syntax::Markdown)
            }),
            None => engine.render(key, variables),
        };
        filled.map_err(|error| fault(key, text, &error))
    }
}

/// Tera with every filter that a text may name.
fn engine() -> Tera {
    let mut engine = templates::engine();
    engine.autoescape_on(Vec::<&str>::new());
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

/// A user's texts stay out of the shared engine, so that none can include another or clash with it.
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
