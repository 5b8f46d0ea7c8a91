//! Every text that the code asks for is defined, in every language, and every text is asked for.
//!
//! The keys are found in the source of this module. One that is written out, as `"lift.table"`, needs nothing here.
//! One that is built with `format!` needs a line in `FAMILIES`, and a test says so.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::templates::{built_in_wordings, languages};
use Names::*;

/// Each pattern from which the code builds keys, with the names that fill it.
const FAMILIES: &[(&str, Names)] = &[
    ("{}.title", VariantsOf("SectionId")),
    (
        "axes.{}",
        PassedTo(&["axis", "whole_axis", "guide", "yardstick", "diagonal"]),
    ),
    ("checks.{}", VariantsOf("CheckedMeasure")),
    ("checks.{}", VariantsOf("Unjudged")),
    (
        "columns.{}",
        PassedTo(&["name", "number", "numbered", "text"]),
    ),
    ("columns.{}", VariantsOf("GroupKind")),
    ("common.{}", VariantsOf("Verdict")),
    ("findings.{}", VariantsOf("Code")),
    ("findings.{}_advice", VariantsOf("Code")),
    ("findings.{}_title", VariantsOf("Code")),
    ("summary.{}", VariantsOf("Standing")),
    ("terms.{}", SomeStrings),
    ("{}_description", KeysEnding("_chart")),
    ("{}_note", SomeStrings),
    ("{}_reading", SomeStrings),
    ("{}_tip", SomeStrings),
    ("{}_title", KeysEnding(".explanation")),
];

/// The names that must have a text in a family. Any other string in the source may have one.
enum Names {
    /// The variants of this enum, in snake case.
    VariantsOf(&'static str),
    /// The first arguments of these methods, where they are written out and are no whole keys.
    PassedTo(&'static [&'static str]),
    /// The written keys that end so.
    KeysEnding(&'static str),
    /// None must: the source does not show which strings come here.
    SomeStrings,
}

/// The Rust under `folder`, without tests and comments.
fn source_under(folder: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut source = String::new();
    for entry in walkdir::WalkDir::new(root).into_iter().flatten() {
        if entry.path().extension() == Some("rs".as_ref()) && entry.file_name() != "tests.rs" {
            let file = fs::read_to_string(entry.path()).unwrap();
            let code = file.lines().take_while(|line| *line != "mod tests {");
            for line in code.filter(|line| !line.trim_start().starts_with("//")) {
                source.push_str(line);
                source.push('\n');
            }
        }
    }
    source
}

fn could_be_in_key(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit() || "_.{}".contains(c)
}

/// The quoted string that `source` starts with, if it could be a key, a part of one or a pattern.
fn leading_string(source: &str) -> Option<&str> {
    let (string, _) = source.trim_start().strip_prefix('"')?.split_once('"')?;
    (!string.is_empty() && string.chars().all(could_be_in_key)).then_some(string)
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for c in name.chars() {
        if c.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(c.to_ascii_lowercase());
    }
    snake
}

fn variants_of(name: &str) -> Vec<String> {
    let source = source_under("src");
    let Some((_, rest)) = source.split_once(&format!("pub enum {name} {{\n")) else {
        return Vec::new();
    };
    let body = rest.lines().take_while(|line| *line != "}");
    body.filter_map(|line| line.strip_prefix("    "))
        .filter(|line| line.starts_with(char::is_uppercase))
        .filter_map(|line| line.split(|c: char| !c.is_alphanumeric()).next())
        .map(snake_case)
        .collect()
}

/// What the code of the report says about keys.
struct Code {
    source: String,
    /// The names of the wording files.
    files: BTreeSet<String>,
}

impl Code {
    fn read() -> Self {
        let keys = built_in_wordings("en").into_keys();
        Self {
            source: source_under("src/report"),
            files: keys
                .filter_map(|key| Some(key.split_once('.')?.0.to_owned()))
                .collect(),
        }
    }

    fn strings(&self) -> impl Iterator<Item = &str> {
        let quotes = self.source.match_indices('"');
        quotes.filter_map(|(at, _)| leading_string(&self.source[at..]))
    }

    fn starts_with_file(&self, string: &str) -> bool {
        string
            .split_once('.')
            .is_some_and(|(file, _)| self.files.contains(file))
    }

    fn written_keys(&self) -> impl Iterator<Item = &str> {
        self.strings()
            .filter(|string| self.starts_with_file(string) && !string.contains('{'))
    }

    /// Each string such as `"axes.{title}"` or `"{key}_tip"`, with its braces emptied.
    fn patterns(&self) -> impl Iterator<Item = String> {
        self.strings().filter_map(|string| {
            let (start, rest) = string.split_once('{')?;
            let (_, end) = rest.split_once('}')?;
            let has_suffix = start.is_empty() && end.starts_with(['_', '.']) && !end.contains('{');
            (self.starts_with_file(start) || has_suffix).then(|| format!("{start}{{}}{end}"))
        })
    }

    fn first_arguments(&self, method: &str) -> Vec<String> {
        let call = format!(".{method}(");
        let arguments = self.source.split(&call).skip(1).filter_map(leading_string);
        arguments
            .filter(|name| !name.contains('.'))
            .map(str::to_owned)
            .collect()
    }

    fn names(&self, names: &Names) -> Vec<String> {
        match names {
            VariantsOf(name) => variants_of(name),
            PassedTo(methods) => methods
                .iter()
                .flat_map(|method| self.first_arguments(method))
                .collect(),
            KeysEnding(end) => self
                .written_keys()
                .filter(|key| key.ends_with(end))
                .map(str::to_owned)
                .collect(),
            SomeStrings => Vec::new(),
        }
    }

    /// The keys that the code is sure to ask for.
    fn required_keys(&self) -> BTreeSet<String> {
        let mut keys: BTreeSet<String> = self.written_keys().map(str::to_owned).collect();
        for (pattern, names) in FAMILIES {
            keys.extend(
                self.names(names)
                    .iter()
                    .map(|name| pattern.replace("{}", name)),
            );
        }
        keys
    }

    /// The keys that it may ask for.
    fn possible_keys(&self) -> BTreeSet<String> {
        let mut keys = self.required_keys();
        for (pattern, _) in FAMILIES {
            keys.extend(self.strings().map(|name| pattern.replace("{}", name)));
        }
        keys
    }
}

#[test]
fn the_families_match_the_code() {
    let code = Code::read();
    for pattern in code.patterns() {
        assert!(
            FAMILIES.iter().any(|(known, _)| known.ends_with(&pattern)),
            "the code builds keys as {pattern:?}: add that to FAMILIES"
        );
    }
    for (pattern, names) in FAMILIES {
        assert!(
            matches!(names, SomeStrings) || !code.names(names).is_empty(),
            "no name fills {pattern:?}: bring FAMILIES up to date"
        );
    }
}

#[test]
fn every_text_that_is_asked_for_is_defined() {
    let required = Code::read().required_keys();
    for language in languages() {
        let defined = built_in_wordings(language);
        let missing: Vec<_> = required
            .iter()
            .filter(|key| !defined.contains_key(*key))
            .collect();
        assert!(missing.is_empty(), "{language} lacks {missing:?}");
    }
}

#[test]
fn every_text_is_asked_for() {
    let possible = Code::read().possible_keys();
    for language in languages() {
        let defined = built_in_wordings(language);
        let unused: Vec<_> = defined
            .keys()
            .filter(|key| !possible.contains(*key))
            .collect();
        assert!(
            unused.is_empty(),
            "nothing asks for {unused:?} of {language}"
        );
    }
}

#[test]
fn every_language_has_the_same_texts() {
    let keys = |language| {
        built_in_wordings(language)
            .into_keys()
            .collect::<BTreeSet<_>>()
    };
    for language in languages() {
        let differing = &keys(language) ^ &keys("en");
        assert!(
            differing.is_empty(),
            "only one of en and {language} has {differing:?}"
        );
    }
}
