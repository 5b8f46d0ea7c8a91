//! Finds every key that the schema does not know, where serde would stop at the first.

use serde_json::Value as Schema;
use serde_yaml::Value;

use super::schema::schema;

pub(super) struct UnknownKey {
    /// Dotted, with the key as its last step.
    pub path: String,
    pub key: String,
    /// The keys that may stand in its place.
    pub known: Vec<String>,
}

pub(super) fn unknown_keys(spec: &Value) -> Vec<UnknownKey> {
    let mut found = Vec::new();
    search(spec, &schema(), "", &mut found);
    found
}

fn search(value: &Value, schema: &Schema, path: &str, found: &mut Vec<UnknownKey>) {
    // One item may stand for a list, so both are held to the item's schema.
    let schema = schema.get("items").unwrap_or(schema);
    if let Some(items) = value.as_sequence() {
        for (index, item) in items.iter().enumerate() {
            search(item, schema, &below(path, &index.to_string()), found);
        }
    } else if let Some(map) = value.as_mapping()
        && let Some(properties) = schema["properties"].as_object()
    {
        for (key, value) in map {
            let key = as_text(key);
            let path = below(path, &key);
            if let Some(schema) = properties.get(&key) {
                search(value, schema, &path, found);
            } else {
                let known = properties.keys().cloned().collect();
                found.push(UnknownKey { path, key, known });
            }
        }
    }
}

fn below(path: &str, step: &str) -> String {
    if path.is_empty() {
        step.to_owned()
    } else {
        format!("{path}.{step}")
    }
}

/// A key need not be text: the comma in `{cost: 1,5}` makes a key of the number 5.
fn as_text(key: &Value) -> String {
    if let Some(text) = key.as_str() {
        return text.to_owned();
    }
    let yaml = serde_yaml::to_string(key).unwrap_or_default();
    yaml.trim().to_owned()
}
