//! Lets a bare value stand for a map with one main key, and for a list of one.
//!
//! serde's `untagged` would do the same, but loses the position of an error.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Bins, Format, Join, Model, Outcome, SectionId, Share, Source, Treatment};

/// A value that may be written as a scalar or as a map.
pub(super) trait Bare: Sized {
    const EXPECTED: &'static str;

    fn from_text(text: &str) -> Option<Self>;

    fn from_map<'de, A: MapAccess<'de>>(_: A) -> Result<Self, A::Error> {
        Err(de::Error::invalid_type(
            de::Unexpected::Map,
            &Self::EXPECTED,
        ))
    }
}

macro_rules! bare_or_map {
    ($type:ty, $expected:literal, $from_text:expr) => {
        impl Bare for $type {
            const EXPECTED: &'static str = $expected;

            fn from_text(text: &str) -> Option<Self> {
                $from_text(text)
            }

            fn from_map<'de, A: MapAccess<'de>>(map: A) -> Result<Self, A::Error> {
                Self::deserialize(MapAccessDeserializer::new(map))
            }
        }
    };
}

bare_or_map!(Source, "a file name, or a map with `path`", |text: &str| {
    Some(Source {
        path: text.into(),
        ..Source::default()
    })
});
bare_or_map!(Outcome, "a column, or a map with `column`", |text: &str| {
    Some(Outcome {
        column: text.into(),
        ..Outcome::default()
    })
});
bare_or_map!(
    Model,
    "a column, or a map with `column`",
    |text: &str| Some(Model {
        column: text.into(),
        ..Model::default()
    })
);
bare_or_map!(
    Treatment,
    "a column, or a map with `column`",
    |text: &str| Some(Treatment {
        column: text.into(),
        treated: None
    })
);
bare_or_map!(Join, "a map with `path` and `on`", |_| None);
bare_or_map!(
    Bins,
    "a whole number, or a map with `rows`, `width` or `edges`",
    |text: &str| text.parse().ok().map(Bins::Count)
);
bare_or_map!(BTreeMap<SectionId, String>, "Markdown text, or a map from section to text", |text: &str| Some(
    BTreeMap::from([(SectionId::Summary, text.to_owned())])
));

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

impl Bare for Share {
    const EXPECTED: &'static str = f64::EXPECTED;

    fn from_text(text: &str) -> Option<Self> {
        f64::from_text(text).map(Share)
    }
}

impl Bare for Format {
    const EXPECTED: &'static str = "html, md, xlsx or csv";

    fn from_text(text: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<de::value::Error>::new(text)).ok()
    }
}

pub(super) fn single<'de, D: Deserializer<'de>, T: Bare>(deserializer: D) -> Result<T, D::Error> {
    deserializer
        .deserialize_any(Values::<T, false>(PhantomData))?
        .pop()
        .ok_or_else(|| {
            de::Error::custom(format_args!(
                "the value is missing, expected {}",
                T::EXPECTED
            ))
        })
}

pub(super) fn optional<'de, D: Deserializer<'de>, T: Bare>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Ok(deserializer
        .deserialize_any(Values::<T, false>(PhantomData))?
        .pop())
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
        T::from_map(map).map(|value| vec![value])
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
