//! Puts what verifying found into words, with the texts of templates/record.
//!
//! These are apart from a report's templates, so that no author can word the record of their own report.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::Value;
use tera::{Context, Tera};

use crate::diagnostic::printable;
use crate::report::templates;

const ENGLISH_TEXTS: &str = include_str!("../../templates/record/en.md");
const JAPANESE_TEXTS: &str = include_str!("../../templates/record/ja.md");
static ENGLISH: LazyLock<Voice> = LazyLock::new(|| Voice::load("en", ENGLISH_TEXTS));
static JAPANESE: LazyLock<Voice> = LazyLock::new(|| Voice::load("ja", JAPANESE_TEXTS));

/// Variables that are worded by the text of their own name, before another text is given them.
const PHRASES: [&str; 3] = ["spot", "name", "changes"];

pub struct Voice {
    pub language: &'static str,
    texts: Tera,
}

impl Voice {
    pub fn english() -> &'static Self {
        &ENGLISH
    }

    /// English for a language that is not built in.
    pub fn of(language: &str) -> &'static Self {
        if language == "ja" {
            &JAPANESE
        } else {
            &ENGLISH
        }
    }

    fn load(language: &'static str, file: &str) -> Self {
        let mut texts = Tera::new();
        texts.autoescape_on(Vec::<&str>::new());
        let version = env!("CARGO_PKG_VERSION");
        texts.global_context().insert("this_release", version);
        let sources = templates::split("record.md", "record.md", file);
        texts
            .add_raw_templates(sources.into_iter().map(|(key, text)| (key, text.source)))
            .expect("the record's texts are sound");
        Self { language, texts }
    }

    /// A difference, gap or remark, by the text that its `kind` names.
    pub fn say(&self, statement: &impl Serialize) -> String {
        let mut variables = serde_json::to_value(statement).unwrap_or_default();
        self.word_phrases(&mut variables);
        let kind = variables["kind"].as_str().unwrap_or_default().to_owned();
        let text = self.fill(&kind, variables);
        // No line that is quoted from a report may pass for one of ours.
        printable(&text).replace('\n', "\n  ")
    }

    pub fn fill(&self, text: &str, variables: Value) -> String {
        let filled = Context::from_serialize(&variables)
            .and_then(|context| self.texts.render(&format!("record.{text}"), &context));
        filled
            .expect("the record's texts are sound")
            .trim()
            .to_owned()
    }

    fn word_phrases(&self, variables: &mut Value) {
        match variables {
            Value::Array(items) => items.iter_mut().for_each(|item| self.word_phrases(item)),
            Value::Object(fields) => {
                for (field, value) in fields {
                    if PHRASES.contains(&field.as_str()) {
                        let alone = serde_json::json!({ field.as_str(): value.take() });
                        *value = self.fill(field, alone).into();
                    } else if field == "correction" {
                        let text = format!("correction_{}", value.as_str().unwrap_or_default());
                        *value = self.fill(&text, serde_json::json!({})).into();
                    } else {
                        self.word_phrases(value);
                    }
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_have_the_same_texts() {
        let names = |file: &'static str| -> Vec<&str> {
            file.lines()
                .filter(|line| line.starts_with("## "))
                .collect()
        };
        assert_eq!(names(ENGLISH_TEXTS), names(JAPANESE_TEXTS));
    }
}
