//! The spec's JSON Schema: for editors, and to find every unknown key in one run.

use schemars::transform::RecursiveTransform;
use schemars::{Schema, generate::SchemaSettings};
use serde_json::{Value, json};

use super::Spec;

/// The JSON Schema of a spec, as editors use it for completion.
pub fn schema() -> Value {
    let mut settings =
        SchemaSettings::draft07().with_transform(RecursiveTransform(as_people_write));
    settings.inline_subschemas = true;
    settings
        .into_generator()
        .into_root_schema_for::<Spec>()
        .to_value()
}

/// Admits a scalar in place of the map.
pub(super) fn or_bare_value(schema: &mut Schema) {
    match schema.get_mut("oneOf").and_then(Value::as_array_mut) {
        Some(choices) => choices.push(json!({ "type": "integer" })),
        None => drop(schema.insert("type".into(), json!(["object", "string"]))),
    }
}

/// YAML reads `positive: 1` as a number and `models: score` as text; the spec takes both.
fn as_people_write(schema: &mut Schema) {
    let types_of = |schema: &Value| match &schema["type"] {
        Value::Array(types) => types.clone(),
        Value::Null => Vec::new(),
        single => vec![single.clone()],
    };
    let mut types = types_of(schema.as_value());
    if types.is_empty() || schema.get("const").is_some() || schema.get("enum").is_some() {
        return;
    }
    let mut also = schema.get("items").map(types_of).unwrap_or_default();
    if types.iter().chain(&also).any(|name| name == "string") {
        also.extend([json!("number"), json!("boolean")]);
    }
    for name in also {
        if !types.contains(&name) {
            types.push(name);
        }
    }
    schema.insert("type".into(), types.into());
}

/// A key that the schema does not know.
pub(super) struct UnknownKey {
    pub path: String,
    pub key: String,
    pub known: Vec<String>,
}

pub(super) fn unknown_keys(
    value: &serde_yaml::Value,
    schema: &Value,
    path: &str,
    found: &mut Vec<UnknownKey>,
) {
    let schema = schema.get("items").unwrap_or(schema);
    let below = |step: &str| {
        if path.is_empty() {
            step.to_owned()
        } else {
            format!("{path}.{step}")
        }
    };
    if let Some(items) = value.as_sequence() {
        for (index, item) in items.iter().enumerate() {
            unknown_keys(item, schema, &below(&index.to_string()), found);
        }
    }
    let (Some(map), Some(properties)) = (value.as_mapping(), schema["properties"].as_object())
    else {
        return;
    };
    for (key, value) in map.iter().map(|(key, value)| {
        (
            key.as_str().map_or_else(
                || {
                    serde_yaml::to_string(key)
                        .unwrap_or_default()
                        .trim()
                        .to_owned()
                },
                str::to_owned,
            ),
            value,
        )
    }) {
        let key = key.as_str();
        match properties.get(key) {
            Some(schema) => unknown_keys(value, schema, &below(key), found),
            None => found.push(UnknownKey {
                path: below(key),
                key: key.into(),
                known: properties.keys().cloned().collect(),
            }),
        }
    }
}
