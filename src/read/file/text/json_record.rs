//! One JSON object as a row of named cells.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue as Json;

use crate::read::columns::value::RawValue;

/// Objects inside objects are followed this far. Anything deeper is one cell.
const DEEPEST: usize = 8;

pub struct Field<'a> {
    /// With dots between the keys that lead to it.
    pub name: Cow<'a, str>,
    pub is_nested: bool,
    value: FieldValue<'a>,
}

enum FieldValue<'a> {
    Text(Cow<'a, str>),
    /// As it stands in the file.
    Other(&'a str),
}

impl Field<'_> {
    pub fn cell(&self) -> RawValue<'_> {
        match &self.value {
            FieldValue::Text(text) => RawValue::Text(text.as_bytes()),
            FieldValue::Other("null") => RawValue::Blank,
            FieldValue::Other("true") => RawValue::Boolean(true),
            FieldValue::Other("false") => RawValue::Boolean(false),
            // As text, a long id keeps all its digits, but the point of `1.200` could be doubted.
            FieldValue::Other(json) => match fast_float2::parse(json) {
                Ok(number) if json.contains(['.', 'e', 'E']) => RawValue::Number(number),
                _ => RawValue::Text(json.as_bytes()),
            },
        }
    }
}

/// Fails if `record` is no object.
pub fn fields(record: &str) -> serde_json::Result<Vec<Field<'_>>> {
    fields_within(record, DEEPEST)
}

fn fields_within(object: &str, depth: usize) -> serde_json::Result<Vec<Field<'_>>> {
    let Members(members) = serde_json::from_str(object)?;
    let mut fields = Vec::with_capacity(members.len());
    for (Text(name), json) in members {
        let json = json.get();
        if json.starts_with('{') && depth > 0 {
            fields.extend(
                fields_within(json, depth - 1)?
                    .into_iter()
                    .map(|inner| Field {
                        name: format!("{name}.{}", inner.name).into(),
                        is_nested: true,
                        ..inner
                    }),
            );
            continue;
        }
        let value = if json.starts_with('"') {
            FieldValue::Text(serde_json::from_str::<Text>(json)?.0)
        } else {
            FieldValue::Other(json)
        };
        fields.push(Field {
            name,
            is_nested: false,
            value,
        });
    }
    Ok(fields)
}

/// A string that is copied only if it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object's members in order, with their values unparsed.
struct Members<'a>(Vec<(Text<'a>, &'a Json)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a record in braces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
