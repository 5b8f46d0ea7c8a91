//! A model with a probability for each of several classes.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The columns of a model's class probabilities.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Classes {
    /// Columns that are named as the outcome's values.
    Named(Vec<String>),
    /// The column of each value.
    Mapped(BTreeMap<String, String>),
}

/// One class, and the column of its probability.
pub struct Class<'a> {
    pub label: &'a String,
    pub column: &'a String,
}

impl Classes {
    pub fn each(&self) -> Vec<Class<'_>> {
        match self {
            Self::Named(columns) => columns
                .iter()
                .map(|column| Class {
                    label: column,
                    column,
                })
                .collect(),
            Self::Mapped(columns) => columns
                .iter()
                .map(|(label, column)| Class { label, column })
                .collect(),
        }
    }
}

/// An untagged enum would refuse labels that YAML takes for numbers.
impl<'de> Deserialize<'de> for Classes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListOrMap)
    }
}

struct ListOrMap;

impl<'de> Visitor<'de> for ListOrMap {
    type Value = Classes;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of columns, or a map from class to column")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Classes, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Classes::Named)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Classes, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(entries)).map(Classes::Mapped)
    }
}
