//! Explains why a text is not YAML, or does not have the shape of a spec.

use serde_yaml::{Error, Value};

use super::limits;
use super::text::SpecText;
use super::top_level::Spec;
use super::unknown_keys::{UnknownKey, unknown_keys};
use crate::diagnostic::{Diagnostic, suggestion};

/// The spec is parsed again for each top-level key. A real one has far fewer than this.
const MOST_KEYS_RETRIED: usize = 100;

/// Every unknown key, and the first wrong value under each top-level key. `first` is where parsing stopped.
pub(super) fn all(text: &SpecText, tree: &Value, first: Error) -> Vec<Diagnostic> {
    let unknown = unknown_keys(tree);
    let shown = unknown.iter().take(limits::FAULTS_SHOWN);
    let mut faults: Vec<Diagnostic> = shown.map(|key| explain_unknown(text, key)).collect();

    let later = top_level_lines(text, tree)
        .into_iter()
        .filter_map(|line| first_error_from(text, line));
    for error in std::iter::once(first).chain(later) {
        let message = error.to_string();
        let is_told = message.contains("unknown field") && !unknown.is_empty();
        let comes_from_blanking = message.contains("unknown anchor");
        let fault = explain(text, &error);
        if !is_told && !comes_from_blanking && !faults.contains(&fault) {
            faults.push(fault);
        }
    }
    faults.sort_by_key(|fault| {
        let line = fault.place.as_ref().and_then(|place| place.line);
        line.unwrap_or(0)
    });
    faults
}

fn explain_unknown(text: &SpecText, unknown: &UnknownKey) -> Diagnostic {
    let remedy = if unknown.key.parse::<f64>().is_ok() {
        "write numbers with a decimal point and no commas, such as 100000 or 0.5".to_owned()
    } else {
        suggestion(
            own_name(&unknown.key),
            unknown.known.iter().map(String::as_str),
        )
    };
    Diagnostic::new(format!("unknown key \"{}\"", unknown.key))
        .at(text.place(&unknown.path))
        .remedy(remedy)
}

/// What the spec calls a key that other tools have.
fn own_name(key: &str) -> &str {
    match key {
        "target" | "label" | "y" | "y_true" => "outcome",
        "score" | "scores" | "y_score" => "models",
        "sample_weight" => "weight",
        _ => key,
    }
}

/// The numbers of the lines that start with a top-level key.
fn top_level_lines(text: &SpecText, tree: &Value) -> Vec<u64> {
    let keys = tree.as_mapping().into_iter().flat_map(|map| map.keys());
    let mut lines = Vec::new();
    for key in keys.take(MOST_KEYS_RETRIED).filter_map(Value::as_str) {
        let place = text.place(key);
        if place.excerpt.is_some_and(|(_, marked)| marked.start == 0) {
            lines.extend(place.line);
        }
    }
    lines
}

/// Blanking the lines above `line` lets the parser pass their faults and reach the next one, on its true line.
fn first_error_from(text: &SpecText, line: u64) -> Option<Error> {
    let mut lines: Vec<&str> = text.yaml.lines().collect();
    lines[..line as usize - 1].fill("");
    serde_yaml::from_str::<Spec>(&lines.join("\n")).err()
}

/// One of serde_yaml's errors, in the words of the spec.
pub(super) fn explain(text: &SpecText, error: &Error) -> Diagnostic {
    let message = error.to_string();
    let without_position = message.split(" at line ").next().unwrap_or_default();
    reword(without_position).at(text.place_at(error.location()))
}

fn reword(message: &str) -> Diagnostic {
    let in_backticks: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    if let Some((seen, expected)) = message.split_once(", expected ") {
        if message.contains("unknown variant")
            && let [value, choices @ ..] = in_backticks.as_slice()
        {
            let remedy = suggestion(value, choices.iter().copied());
            Diagnostic::new(seen.replace("unknown variant", "unknown value")).remedy(remedy)
        } else {
            Diagnostic::new(seen).remedy(format!("write {}", in_plain_words(expected)))
        }
    } else if message.contains("missing field")
        && let [key] = in_backticks.as_slice()
    {
        Diagnostic::new(message.replace("field", "key")).remedy(format!("add `{key}`"))
    } else if message.contains("duplicate") {
        Diagnostic::new(message).remedy("give each key once")
    } else if message.contains("limit") {
        Diagnostic::new(message).remedy("write the spec without nested aliases")
    } else {
        let remedy = "indent with spaces, close each bracket, and put text that holds : # % or \\ in single quotes";
        Diagnostic::new(format!("the spec is not valid YAML: {message}")).remedy(remedy)
    }
}

/// serde names what it expected by its Rust type.
fn in_plain_words(expected: &str) -> &str {
    match expected {
        "f64" => "a number with a decimal point and no separators, such as 1250.5",
        "u8" | "u32" | "u64" => "a whole number",
        "a boolean" => "true or false",
        "a sequence" => "a list in square brackets",
        "a string" => "one line of text, in quotes if it holds brackets or a colon",
        "struct Terms" => "a map, such as {rows: customers, positives: churners}",
        "struct Campaign" => "a map, such as {cost: 1.5, value: 40}",
        "struct Check" => "a map, such as {measure: gini, amber: 0.5, red: 0.4}",
        _ if expected.starts_with("struct ") => "a map of keys and values in braces",
        _ if expected.starts_with("map containing") => "only one of these keys",
        _ => expected,
    }
}
