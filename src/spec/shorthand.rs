//! Lets a bare value stand for a map with one main key, and for a list of one.
//!
//! serde's `untagged` would do the same, but loses the position of an error.

use std::fmt;
use std::marker::PhantomData;

use schemars::Schema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Value, json};

/// A value that may be written as a scalar.
pub(super) trait Bare: DeserializeOwned {
    /// What a message tells the user to write.
    const EXPECTED: &'static str;
    /// Whether it may also be written in full, as a map.
    const HAS_MAP_FORM: bool = false;

    fn from_text(text: &str) -> Option<Self>;
}

/// Makes a schema admit a scalar in place of the map.
pub(super) fn or_bare_value(schema: &mut Schema) {
    if let Some(choices) = schema.get_mut("oneOf").and_then(Value::as_array_mut) {
        choices.push(json!({ "type": "integer" }));
    } else {
        schema.insert("type".into(), json!(["object", "string"]));
    }
}

impl Bare for String {
    const EXPECTED: &'static str = "a name";

    fn from_text(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }
}

impl Bare for f64 {
    const EXPECTED: &'static str = "a number such as 0.25 or 25%";

    fn from_text(text: &str) -> Option<Self> {
        match text.trim().strip_suffix('%') {
            // Moving the exponent is exact where dividing by 100 is not.
            Some(percent) => format!("{}e-2", percent.trim()).parse().ok(),
            None => text.trim().parse().ok(),
        }
    }
}

pub(super) fn single<'de, D: Deserializer<'de>, T: Bare>(deserializer: D) -> Result<T, D::Error> {
    optional(deserializer)?.ok_or_else(|| {
        de::Error::custom(format_args!(
            "the value is missing, expected {}",
            T::EXPECTED
        ))
    })
}

pub(super) fn optional<'de, D: Deserializer<'de>, T: Bare>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let mut values = deserializer.deserialize_any(Values::<T, false>(PhantomData))?;
    Ok(values.pop())
}

pub(super) fn list<'de, D: Deserializer<'de>, T: Bare>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_any(Values::<T, true>(PhantomData))
}

pub(super) fn optional_list<'de, D: Deserializer<'de>, T: Bare>(
    deserializer: D,
) -> Result<Option<Vec<T>>, D::Error> {
    Ok(Option::<List<T>>::deserialize(deserializer)?.map(|list| list.0))
}

struct Item<T>(T);

impl<'de, T: Bare> Deserialize<'de> for Item<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        single(deserializer).map(Item)
    }
}

struct List<T>(Vec<T>);

impl<'de, T: Bare> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        list(deserializer).map(List)
    }
}

/// Reads no value, one value or, if `MANY`, a list of them.
struct Values<T, const MANY: bool>(PhantomData<T>);

macro_rules! visit_as_text {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Self::Value, E> {
            self.visit_str(&value.to_string())
        }
    )*};
}

impl<'de, T: Bare, const MANY: bool> Visitor<'de> for Values<T, MANY> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    visit_as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        T::from_text(text)
            .map(|value| vec![value])
            .ok_or_else(|| E::invalid_value(de::Unexpected::Other(text), &self))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        if !T::HAS_MAP_FORM {
            return Err(de::Error::invalid_type(de::Unexpected::Map, &self));
        }
        let value = T::deserialize(MapAccessDeserializer::new(map))?;
        Ok(vec![value])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        if !MANY {
            return Err(de::Error::invalid_type(
                de::Unexpected::Other("list"),
                &self,
            ));
        }
        let items = Vec::<Item<T>>::deserialize(SeqAccessDeserializer::new(items))?;
        Ok(items.into_iter().map(|item| item.0).collect())
    }
}
