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
    let models = layout.models.iter().map(|&model| Model {
        column: layout.score.clone(),
        ..model.clone()
    });
    let moved = |path: &String| path_from(out, &base.join(path));
    let mut counted = Spec {
        sources: vec![counts_source(spec, layout, round)],
        outcome: Some(outcome),
        models: models.collect(),
        id: None,
        templates: spec.templates.as_ref().map(moved),
        logo: spec.logo.as_ref().map(moved),
        ..spec.clone()
    };
    // Samples from one column are ordered by name, which would change who is first and last.
    if let [first, .., last] = spec.sources.as_slice() {
        counted.reference = counted.reference.or_else(|| only_sample(first));
        counted.primary = counted.primary.or_else(|| only_sample(last));
    }
    without_defaults(&counted)
}

fn counts_source(spec: &Spec, layout: &Layout, round: Option<u8>) -> Source {
    let first = &spec.sources[0];
    let has_probability = layout.models.iter().any(|model| model.is_probability());
    let name = match layout.sample {
        Some(_) => None,
        None => Some(first.sample_name().to_owned()),
    };
    Source {
        path: "counts.csv".to_owned(),
        name,
        split_by: layout.sample.clone(),
        counts: Some(Counts {
            rows: layout.rows.clone(),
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

/// None if the source is split into several samples.
fn only_sample(source: &Source) -> Option<String> {
    match source.split_by {
        Some(_) => None,
        None => source.name.clone(),
    }
}

fn without_defaults(spec: &Spec) -> String {
    // An empty list stays, since `lift_targets: []` is not the default.
    let mut tree = spec.yaml_tree(|_, _| true);
    let defaults = Spec::default().yaml_tree(|_, _| true);
    if let Value::Mapping(keys) = &mut tree {
        keys.retain(|key, value| defaults.get(key) != Some(value));
    }
    if let Value::Mapping(source) = &mut tree["sources"][0] {
        for unused in ["join", "unlabelled", "models"] {
            source.shift_remove(unused);
        }
    }
    serde_yaml::to_string(&tree).expect("a spec is plain data")
}
