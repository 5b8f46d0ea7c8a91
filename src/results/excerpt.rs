//! The part of results.json that a page carries: the figures that it cites, and what it takes to make it again.
//!
//! A page travels further than its folder, so it must hold nothing that its reader cannot see. Every figure keeps
//! its place, and a record that is left out before it is `null`.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

/// The key that is `true` in an excerpt, and absent from the whole results.
const EXCERPT: &str = "excerpt";
/// No more than this is unpacked of the excerpt in a received file. A real one has a few megabytes at most.
pub const MOST_EXCERPT_BYTES: u64 = 64 << 20;

/// The fields that say what a record is about.
pub const IDENTITY: [&str; 17] = [
    "offer",
    "feature",
    "class",
    "from",
    "to",
    "path",
    "name",
    "measure",
    "model",
    "models",
    "sample",
    "reference",
    "by",
    "group",
    "grade",
    "depth",
    "target",
];
/// What `verify` starts from.
const RECIPE: [&str; 5] = ["/format", "/version", "/inputs", "/spec", "/attachments"];

/// The places that are wanted under one value.
#[derive(Default)]
struct Wanted<'a> {
    is_whole: bool,
    parts: BTreeMap<&'a str, Wanted<'a>>,
}

/// `cited` are JSON Pointers into `results_json`.
pub fn excerpt<'a>(results_json: &[u8], cited: impl Iterator<Item = &'a str>) -> Vec<u8> {
    let mut wanted = Wanted::default();
    for pointer in cited.chain(RECIPE) {
        wanted.add(pointer);
    }
    let results = str::from_utf8(results_json).expect("the results were written as JSON");
    let mut excerpt = wanted.cut_from(results);
    excerpt[EXCERPT] = true.into();
    excerpt.to_string().into_bytes()
}

impl<'a> Wanted<'a> {
    fn add(&mut self, pointer: &'a str) {
        let mut place = self;
        for step in pointer.split('/').skip(1) {
            place = place.parts.entry(step).or_default();
        }
        place.is_whole = !pointer.is_empty();
    }

    /// What is not wanted is passed over as text, since large results would not fit in memory as a tree.
    fn cut_from(&self, json: &str) -> Value {
        if self.is_whole {
            parse(json)
        } else if json.starts_with('[') {
            self.cut_from_list(&parse::<Vec<_>>(json))
        } else {
            self.cut_from_record(&parse(json))
        }
    }

    fn cut_from_list(&self, items: &[&RawValue]) -> Value {
        let mut kept = Vec::new();
        for (step, part) in &self.parts {
            if let Ok(index) = step.parse::<usize>()
                && let Some(item) = items.get(index)
            {
                kept.resize(kept.len().max(index + 1), Value::Null);
                kept[index] = part.cut_from(item.get());
            }
        }
        Value::Array(kept)
    }

    fn cut_from_record(&self, fields: &BTreeMap<String, &RawValue>) -> Value {
        let mut kept = Map::new();
        for (key, field) in fields {
            if let Some(part) = self.parts.get(key.as_str()) {
                kept.insert(key.clone(), part.cut_from(field.get()));
            } else if IDENTITY.contains(&key.as_str()) {
                kept.insert(key.clone(), parse(field.get()));
            }
        }
        Value::Object(kept)
    }
}

/// Empty where a pointer leads into something of another kind.
fn parse<'j, T: serde::Deserialize<'j> + Default>(json: &'j str) -> T {
    serde_json::from_str(json).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_cited_figure_keeps_its_place_and_the_names_above_it() {
        let group = |name: &str| json!({"group": name, "rows": 12, "positives": 3});
        let results = json!({
            "format": 1,
            "spec": {"segments": ["city"]},
            "evaluations": [{"model": "a", "rows": 36, "groups": [group("x"), group("y"), group("z")]}],
        });
        let cited = ["/evaluations/0/groups/1/rows", "/evaluations/7/rows"];
        let found = excerpt(results.to_string().as_bytes(), cited.into_iter());
        let expected = json!({
            "excerpt": true,
            "format": 1,
            "spec": {"segments": ["city"]},
            "evaluations": [{"model": "a", "groups": [null, {"group": "y", "rows": 12}]}],
        });
        assert_eq!(serde_json::from_slice::<Value>(&found).unwrap(), expected);
    }
}
