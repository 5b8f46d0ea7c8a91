//! The spec's JSON Schema: for editors, and to find every unknown key in one run.

use schemars::transform::RecursiveTransform;
use schemars::{Schema, generate::SchemaSettings};
use serde_json::{Value, json};

use super::top_level::Spec;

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

/// YAML reads `positive: 1` as a number and `models: score` as text; the spec takes both.
fn as_people_write(schema: &mut Schema) {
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

fn types_of(schema: &Value) -> Vec<Value> {
    match &schema["type"] {
        Value::Array(types) => types.clone(),
        Value::Null => Vec::new(),
        single => vec![single.clone()],
    }
}
