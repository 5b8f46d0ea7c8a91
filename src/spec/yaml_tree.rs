//! From a spec back to YAML.

use serde_yaml::Value;

use super::top_level::Spec;

impl Spec {
    /// The spec as a YAML tree, without the keys that are not set.
    ///
    /// `keep` is asked about every other key, at any depth, with its value as already pruned.
    pub(crate) fn yaml_tree(&self, keep: impl Fn(&str, &Value) -> bool) -> Value {
        let mut tree = serde_yaml::to_value(self).expect("a spec is plain data");
        prune(&mut tree, &keep);
        tree
    }
}

fn prune(value: &mut Value, keep: &impl Fn(&str, &Value) -> bool) {
    match value {
        Value::Sequence(items) => {
            for item in items {
                prune(item, keep);
            }
        }
        Value::Mapping(map) => map.retain(|key, value| {
            prune(value, keep);
            !value.is_null() && keep(key.as_str().unwrap_or_default(), value)
        }),
        _ => {}
    }
}
