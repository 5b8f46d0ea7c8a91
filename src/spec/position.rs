//! A walk over the spec's YAML that bounds its size and finds the line of a key.
//!
//! serde_yaml gives positions only with errors, so the walk fails on purpose at the place that is sought.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::limits;

/// A long text counts as many values, since an alias copies all of it.
const TEXT_BYTES_PER_VALUE: usize = 100;

/// Fails if the aliases in `yaml` expand past the limit, or if it is not YAML.
pub(super) fn check_size(yaml: &str) -> Result<(), serde_yaml::Error> {
    walk(yaml, None)
}

/// The position of a dotted path such as `sources.0.sheet`, or of as much of it as is written.
pub(super) fn locate(yaml: &str, path: &str) -> Option<serde_yaml::Location> {
    let steps: Vec<&str> = path.split('.').collect();
    for length in (1..=steps.len()).rev() {
        if let Err(found) = walk(yaml, Some(&steps[..length]))
            && let Some(location) = found.location()
        {
            return Some(location);
        }
    }
    None
}

fn walk(yaml: &str, steps_left: Option<&[&str]>) -> Result<(), serde_yaml::Error> {
    let values_seen = &Cell::new(0);
    let walk = Walk {
        steps_left,
        values_seen,
    };
    walk.deserialize(serde_yaml::Deserializer::from_str(yaml))
}

#[derive(Clone, Copy)]
struct Walk<'a> {
    /// The steps from here to the sought place; None off its path.
    steps_left: Option<&'a [&'a str]>,
    values_seen: &'a Cell<usize>,
}

impl Walk<'_> {
    fn visit<E: de::Error>(self, size: usize) -> Result<(), E> {
        self.values_seen.set(self.values_seen.get() + size);
        if self.values_seen.get() > limits::SPEC_VALUES {
            return Err(E::custom(format_args!(
                "with its aliases expanded, the spec is past the limit of {} values",
                limits::SPEC_VALUES
            )));
        }
        if matches!(self.steps_left, Some([])) {
            Err(E::custom("found"))
        } else {
            Ok(())
        }
    }

    fn visit_text<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.visit(1 + text.len() / TEXT_BYTES_PER_VALUE)
    }

    fn enter(self, step: &str) -> Self {
        let steps_left = match self.steps_left {
            Some([next, rest @ ..]) if *next == step => Some(rest),
            _ => None,
        };
        Self { steps_left, ..self }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, _: $type) -> Result<(), E> {
            self.visit(1)
        }
    )*};
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a plain value; put text that starts with ! in quotes")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.visit(1)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit(1)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.visit_text(text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.visit(1)?;
        let mut index = 0usize;
        while items
            .next_element_seed(self.enter(&index.to_string()))?
            .is_some()
        {
            index += 1;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        self.visit(1)?;
        while let Some(below) = map.next_key_seed(Key(self))? {
            map.next_value_seed(below)?;
        }
        Ok(())
    }
}

/// Reads a key, and gives the walk for its value.
struct Key<'a>(Walk<'a>);

impl<'de, 'a> DeserializeSeed<'de> for Key<'a> {
    type Value = Walk<'a>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Walk<'a>, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'a> Visitor<'_> for Key<'a> {
    type Value = Walk<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key; put text that holds braces in quotes")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Walk<'a>, E> {
        let below = self.0.enter(key);
        below.visit_text(key)?;
        Ok(below)
    }
}
