//! Writes a draft as a short spec with comments.

use std::fmt::Write;

use crate::spec::{
    Classes, Counts, Direction, Join, Model, Others, Outcome, Repeats, Source, Spec, Treatment,
    Unmatched,
};

const FURTHER_KEYS: &str = "
# Further keys; `liftreport schema` describes them all.
# title: Churn model, third quarter
# terms: {rows: customers, positives: churners}
# depths: [10%, 20%, 30%]
# segments: [region]
# campaign: {cost: 2, value: 60}
";

pub fn commented(spec: &Spec, doubts: &[String]) -> String {
    let mut text =
        "# A first spec from `liftreport init`. Check it, then run `liftreport build` on it.\n"
            .to_owned();
    for doubt in doubts {
        let _ = writeln!(text, "# {}", doubt.replace(|c: char| !is_printable(c), " "));
    }
    text + "\n" + &keys(spec, true) + FURTHER_KEYS
}

pub fn keys(spec: &Spec, with_comments: bool) -> String {
    let lines = |items: Vec<String>| {
        items
            .iter()
            .map(|item| format!("\n  - {item}"))
            .reduce(|all, line| all + &line)
    };
    let inline = |value: Option<String>| value.map(|value| format!(" {value}"));
    let keys = [
        (
            "sources",
            "The data. Each source is a sample, or several with `split_by`.",
            lines(spec.sources.iter().map(source).collect()),
        ),
        (
            "outcome",
            "What happened. `positive` is the value that the models predict.",
            inline(spec.outcome.as_ref().map(outcome)),
        ),
        (
            "models",
            "The scores. `higher_means: less_likely` turns one around; `probability: true` adds calibration.",
            lines(spec.models.iter().map(model).collect()),
        ),
        (
            "treatment",
            "The arms of a test, which make this an uplift report.",
            inline(spec.treatment.as_ref().map(treatment)),
        ),
        (
            "reference",
            "The sample that the others are compared with.",
            inline(text(&spec.reference)),
        ),
        (
            "primary",
            "The sample that page one speaks of.",
            inline(text(&spec.primary)),
        ),
        (
            "id",
            "Finds repeated rows, and rows that samples share.",
            inline(text(&spec.id)),
        ),
        ("weight", "Sampling weights.", inline(text(&spec.weight))),
        (
            "amount",
            "What each positive is worth.",
            inline(text(&spec.amount)),
        ),
        ("period", "Dates, for trends.", inline(text(&spec.period))),
        ("fold", "Cross-validation folds.", inline(text(&spec.fold))),
    ];
    let mut text = String::new();
    for (key, comment, value) in keys {
        let Some(value) = value else { continue };
        if with_comments {
            let _ = writeln!(text, "# {comment}");
        }
        let _ = writeln!(text, "{key}:{value}");
    }
    text
}

/// A map on one line, or the bare value of its first key if no other is set.
fn map<const N: usize>(entries: [(&str, Option<String>); N]) -> String {
    let set: Vec<(&str, String)> = entries
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .collect();
    match &set[..] {
        [(_, bare)] => bare.clone(),
        _ => format!(
            "{{{}}}",
            set.iter()
                .map(|(key, value)| format!("{key}: {value}"))
                .collect::<Vec<_>>()
                .join(", ")
        ),
    }
}

fn text(value: &Option<String>) -> Option<String> {
    value.as_deref().map(scalar)
}

fn source(source: &Source) -> String {
    let models: Vec<String> = source.models.iter().map(model).collect();
    map([
        ("path", Some(scalar(&source.path))),
        ("name", text(&source.name)),
        ("sheet", text(&source.sheet)),
        ("encoding", text(&source.encoding)),
        ("header", source.header.map(|header| header.to_string())),
        ("split_by", text(&source.split_by)),
        ("model_by", text(&source.model_by)),
        ("counts", source.counts.as_ref().map(counts)),
        ("join", source.join.first().map(join)),
        ("unlabelled", source.unlabelled.then(|| "true".to_owned())),
        ("outcome", source.outcome.as_ref().map(outcome)),
        (
            "models",
            (!models.is_empty()).then(|| format!("[{}]", models.join(", "))),
        ),
    ])
}

/// It has no main key, so it is a map even with one.
fn counts(counts: &Counts) -> String {
    let columns = [
        ("rows", &counts.rows),
        ("positives", &counts.positives),
        ("negatives", &counts.negatives),
    ];
    let given: Vec<String> = columns
        .into_iter()
        .filter_map(|(key, column)| Some(format!("{key}: {}", text(column)?)))
        .collect();
    format!("{{{}}}", given.join(", "))
}

fn treatment(treatment: &Treatment) -> String {
    map([
        ("column", Some(scalar(&treatment.column))),
        ("treated", text(&treatment.treated)),
        ("control", text(&treatment.control)),
    ])
}

fn join(join: &Join) -> String {
    let unmatched = join.unmatched.map(|unmatched| {
        if unmatched == Unmatched::Negative {
            "negative"
        } else {
            "exclude"
        }
    });
    map([
        ("path", Some(scalar(&join.path))),
        ("sheet", text(&join.sheet)),
        ("encoding", text(&join.encoding)),
        ("on", Some(scalar(&join.on))),
        ("unmatched", unmatched.map(str::to_owned)),
        (
            "repeats",
            (join.repeats == Some(Repeats::Sum)).then(|| "sum".to_owned()),
        ),
    ])
}

fn outcome(outcome: &Outcome) -> String {
    map([
        ("column", Some(scalar(&outcome.column))),
        ("positive", text(&outcome.positive)),
        ("negative", text(&outcome.negative)),
        (
            "others",
            (outcome.others == Some(Others::Negative)).then(|| "negative".to_owned()),
        ),
    ])
}

fn classes(classes: &Classes) -> String {
    let each = classes.each().into_iter();
    match classes {
        Classes::Named(_) => {
            let columns: Vec<String> = each.map(|class| scalar(class.column)).collect();
            format!("{{classes: [{}]}}", columns.join(", "))
        }
        Classes::Mapped(_) => {
            let entries: Vec<String> = each
                .map(|class| format!("{}: {}", scalar(class.label), scalar(class.column)))
                .collect();
            format!("{{classes: {{{}}}}}", entries.join(", "))
        }
    }
}

fn model(model: &Model) -> String {
    if let Some(own) = &model.classes {
        return classes(own);
    }
    map([
        ("column", Some(scalar(&model.column))),
        ("element", model.element.map(|element| element.to_string())),
        ("predicted", text(&model.predicted)),
        ("name", text(&model.name)),
        ("offer", text(&model.offer)),
        (
            "higher_means",
            (model.direction() == Direction::LessLikely).then(|| "less_likely".to_owned()),
        ),
        (
            "probability",
            model.probability.map(|probability| probability.to_string()),
        ),
    ])
}

/// Text that YAML reads back unchanged, with quotes only where they may be needed.
fn scalar(text: &str) -> String {
    let is_simple = !text.starts_with('-')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || "_-./ ".contains(c));
    if is_simple && serde_yaml::from_str::<serde_yaml::Value>(text).is_ok_and(|value| value == text)
    {
        return text.to_owned();
    }
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if is_printable(c) => c.to_string(),
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn is_printable(c: char) -> bool {
    !c.is_control()
        && !matches!(
            c,
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}
