//! The spec that builds the report from the query's result.

use std::path::Path;

use serde_yaml::Value;

use super::layout::Layout;
use super::rounding::digits_of_probabilities;
use crate::read::path_from;
use crate::spec::{Counts, LineValue, Model, Outcome, Source, Spec};

/// `base` is the folder of `spec`, and `out` that of the new one.
pub fn yaml(spec: &Spec, layout: &Layout, round: Option<u8>, base: &Path, out: &Path) -> String {
    let outcome = Outcome {
        column: layout.label.clone(),
        ..layout.outcome.clone()
    };
    let models = layout
        .models
        .iter()
        .map(|model| counted_model(model, layout));
    let sources = spec.sources.iter().zip(&layout.rows);
    let sources = sources.map(|(source, rows)| counts_source(spec, source, rows, layout, round));
    let moved = |path: &String| path_from(out, &base.join(path));
    let counted = Spec {
        sources: sources.collect(),
        outcome: Some(outcome),
        models: models.collect(),
        id: None,
        templates: spec.templates.as_ref().map(moved),
        logo: spec.logo.as_ref().map(moved),
        previous: spec.previous.as_ref().map(moved),
        ..spec.clone()
    };
    without_defaults(&counted)
}

fn counted_model(model: &Model, layout: &Layout) -> Model {
    Model {
        column: layout.score.clone(),
        ..model.clone()
    }
}

/// `rows` is the result's column that counts the rows of `source`.
fn counts_source(
    spec: &Spec,
    source: &Source,
    rows: &str,
    layout: &Layout,
    round: Option<u8>,
) -> Source {
    let has_probability = layout.models.iter().any(|model| model.is_probability());
    // The result's grade columns are named as the first source of each model names them.
    let own_models = source.models.iter().map(|own| Model {
        grade: own
            .grade
            .as_ref()
            .and(spec.model(own.name()).and_then(|first| first.grade.clone())),
        ..counted_model(own, layout)
    });
    Source {
        path: "counts.csv".to_owned(),
        name: Some(source.sample_name().to_owned()),
        split_by: source.split_by.as_ref().and(layout.sample.clone()),
        unlabelled: source.unlabelled,
        true_rate: source.true_rate,
        models: own_models.collect(),
        counts: Some(Counts {
            rows: Some(rows.to_owned()),
            negatives: None,
            positives: None,
            model: Some(layout.model.clone()),
            rounded: round,
            digits: round
                .filter(|_| has_probability)
                .map(digits_of_probabilities),
            // The query groups by both, and adds up neither.
            amount: spec.amount.as_ref().map(|_| LineValue::Each),
            weight: spec.weight.as_ref().map(|_| LineValue::Each),
        }),
        ..Source::default()
    }
}

fn without_defaults(spec: &Spec) -> String {
    // An empty list stays, since `lift_targets: []` is not the default.
    let mut tree = spec.yaml_tree(|_, _| true);
    let defaults = Spec::default().yaml_tree(|_, _| true);
    if let Value::Mapping(keys) = &mut tree {
        keys.retain(|key, value| defaults.get(key) != Some(value));
    }
    let plain_source = serde_yaml::to_value(Source::default()).expect("a spec is plain data");
    for source in tree["sources"].as_sequence_mut().into_iter().flatten() {
        if let Value::Mapping(keys) = source {
            keys.retain(|key, value| plain_source.get(key) != Some(value));
        }
    }
    serde_yaml::to_string(&tree).expect("a spec is plain data")
}
