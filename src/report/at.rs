//! A part of the results that knows its own place in results.json, so that a shown number can cite it.

use std::collections::BTreeMap;
use std::ops::Deref;

#[derive(Debug)]
pub struct At<'a, T> {
    pub value: &'a T,
    /// A JSON Pointer.
    pub pointer: String,
}

/// `at!(evaluation.auc.value)` is that field, with its place.
macro_rules! at {
    ($parent:ident $(. $field:tt)+) => {
        $crate::report::at::At {
            value: &$parent.value$(.$field)+,
            pointer: format!("{}{}", $parent.pointer, concat!($("/", stringify!($field)),+)),
        }
    };
}
pub(crate) use at;

impl<'a, T> At<'a, T> {
    /// The whole of the results.
    pub fn root(value: &'a T) -> Self {
        Self {
            value,
            pointer: String::new(),
        }
    }
}

impl<T> Clone for At<'_, T> {
    fn clone(&self) -> Self {
        Self {
            value: self.value,
            pointer: self.pointer.clone(),
        }
    }
}

impl<T> Deref for At<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value
    }
}

impl<'a, T> At<'a, Option<T>> {
    pub fn some(self) -> Option<At<'a, T>> {
        Some(At {
            value: self.value.as_ref()?,
            pointer: self.pointer,
        })
    }
}

impl<'a, T> At<'a, Vec<T>> {
    pub fn item(&self, index: usize) -> At<'a, T> {
        At {
            value: &self.value[index],
            pointer: format!("{}/{index}", self.pointer),
        }
    }

    pub fn first(&self) -> Option<At<'a, T>> {
        (!self.value.is_empty()).then(|| self.item(0))
    }

    pub fn items(&self) -> Vec<At<'a, T>> {
        self.matching(|_| true)
    }

    pub fn matching(&self, keep: impl Fn(&T) -> bool) -> Vec<At<'a, T>> {
        (0..self.value.len())
            .filter(|&index| keep(&self.value[index]))
            .map(|index| self.item(index))
            .collect()
    }
}

impl<'a, T> At<'a, BTreeMap<String, T>> {
    pub fn under(&self, key: &str) -> Option<At<'a, T>> {
        let step = key.replace('~', "~0").replace('/', "~1");
        Some(At {
            value: self.value.get(key)?,
            pointer: format!("{}/{step}", self.pointer),
        })
    }
}
