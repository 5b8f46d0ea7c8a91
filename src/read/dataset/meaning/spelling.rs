//! The many spellings of one label, and the labels that need no explaining.

use std::collections::BTreeMap;

use crate::read::columns::notation;
use crate::read::columns::value::{EXACT_BELOW, composed, trimmed};

/// Two labels, as [`class_key`] gives them, of which anyone knows which is positive.
struct EvidentPair {
    positive: &'static str,
    negative: &'static str,
}

const EVIDENT_PAIRS: [EvidentPair; 4] = [
    EvidentPair {
        positive: "1",
        negative: "0",
    },
    EvidentPair {
        positive: "1",
        negative: "-1",
    },
    EvidentPair {
        positive: "yes",
        negative: "no",
    },
    EvidentPair {
        positive: "y",
        negative: "n",
    },
];

/// By each label's key, the spelling that is shown.
pub type Spellings<'a> = BTreeMap<String, &'a str>;

/// The same for all spellings of one label: `Yes` and `YES `; `1`, `1.0` and `TRUE`.
pub fn class_key(label: &str) -> String {
    let label = composed(trimmed(label)).to_lowercase();
    match label.as_str() {
        "true" => return "1".to_owned(),
        "false" => return "0".to_owned(),
        _ => {}
    }
    match notation::parse(&label, &mut String::new()) {
        // Long codes would lose digits as numbers. Adding 0 turns -0 into 0.
        Some(number) if number.value.abs() < EXACT_BELOW => (number.value + 0.0).to_string(),
        _ => label,
    }
}

/// Each label is shown by the first of its spellings in alphabetical order, which no order of rows can change.
pub fn spellings<'a>(texts: impl Iterator<Item = &'a str>) -> Spellings<'a> {
    let mut spellings = Spellings::new();
    for text in texts.map(trimmed) {
        let shown = spellings.entry(class_key(text)).or_insert(text);
        *shown = text.min(shown);
    }
    spellings
}

/// The key of the positive label, if `labels` need no explaining.
pub fn evident_positive(labels: &[String]) -> Option<&'static str> {
    let keys: Vec<String> = labels.iter().map(|label| class_key(label)).collect();
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    evident_positive_key(&keys)
}

/// The positive key, if `keys` include an evident pair or are one half of it.
pub fn evident_positive_key(keys: &[&str]) -> Option<&'static str> {
    let fits = |pair: &&EvidentPair| match keys {
        [only] => *only == pair.positive || *only == pair.negative,
        _ => keys.contains(&pair.positive) && keys.contains(&pair.negative),
    };
    EVIDENT_PAIRS.iter().find(fits).map(|pair| pair.positive)
}

/// The one of `candidates` that makes an evident pair with `key`, either way round.
pub fn evident_opposite(key: &str, candidates: &[&str]) -> Option<&'static str> {
    for pair in &EVIDENT_PAIRS {
        if key == pair.positive && candidates.contains(&pair.negative) {
            return Some(pair.negative);
        }
        if key == pair.negative && candidates.contains(&pair.positive) {
            return Some(pair.positive);
        }
    }
    None
}
