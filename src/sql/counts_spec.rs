//! The spec that builds the report from the query's result.

use std::path::Path;

use serde_yaml::Value;

use super::layout::Layout;
use crate::read::path_from;
use crate::spec::{Counts, Model, Outcome, Source, Spec};

/// `base` is the folder of `spec`, and `out` that of the new one.
pub fn yaml(spec: &Spec, layout: &Layout, round: Option<u8>, base: &Path, out: &Path) -> String {
    let first = &spec.sources[0];
    let source = Source {
        path: "counts.csv".to_owned(),
        name: layout
            .sample
            .is_none()
            .then(|| first.sample_name().to_owned()),
        decimal: first.decimal,
        split_by: layout.sample.clone(),
        counts: Some(Counts {
            rows: layout.rows.clone(),
            positives: None,
            model: Some(layout.model.clone()),
            rounded: round,
        }),
        ..Source::default()
    };
    // Samples from one column are ordered by name, which would change who is first and last.
    let named = |source: Option<&Source>| {
        source
            .filter(|source| spec.sources.len() > 1 && source.split_by.is_none())?
            .name
            .clone()
    };
    let moved = |path: &Option<String>| path.as_ref().map(|path| path_from(out, &base.join(path)));
    let counted = Spec {
        sources: vec![source],
        outcome: Some(Outcome {
            column: layout.label.clone(),
            ..layout.outcome.clone()
        }),
        models: layout
            .models
            .iter()
            .map(|&model| Model {
                column: layout.score.clone(),
                ..model.clone()
            })
            .collect(),
        id: None,
        reference: spec
            .reference
            .clone()
            .or_else(|| named(spec.sources.first())),
        primary: spec.primary.clone().or_else(|| named(spec.sources.last())),
        templates: moved(&spec.templates),
        logo: moved(&spec.logo),
        ..spec.clone()
    };
    let [mut value, defaults] = [counted, Spec::default()]
        .map(|spec| serde_yaml::to_value(spec).expect("a spec is plain data"));
    if let Value::Mapping(keys) = &mut value {
        keys.retain(|key, value| defaults.get(key) != Some(value));
    }
    drop_nulls(&mut value);
    if let Value::Mapping(source) = &mut value["sources"][0] {
        source.retain(|_, value| *value != false && value.as_sequence().is_none());
    }
    serde_yaml::to_string(&value).expect("a spec is plain data")
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Mapping(keys) => {
            keys.retain(|_, value| !value.is_null());
            keys.values_mut().for_each(drop_nulls);
        }
        Value::Sequence(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
