//! Pairs the records of two lists by what they are about, since a release may order them otherwise or add some.

use std::collections::{HashMap, VecDeque};

use serde_json::Value;

use crate::results::IDENTITY;

/// A record's index in each list. One of the two is missing if the other list has no such record.
pub struct Pair {
    pub reported: Option<usize>,
    pub recomputed: Option<usize>,
}

/// Records about the same thing, such as the bins of one table, are paired in their order.
pub fn pair(reported: &[Value], recomputed: &[Value]) -> Vec<Pair> {
    let mut unpaired: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (index, record) in recomputed.iter().enumerate() {
        unpaired
            .entry(identity(record))
            .or_default()
            .push_back(index);
    }
    let mut pairs = Vec::new();
    for (index, record) in reported.iter().enumerate() {
        let partners = unpaired.get_mut(&identity(record));
        pairs.push(Pair {
            reported: Some(index),
            recomputed: partners.and_then(VecDeque::pop_front),
        });
    }
    let mut added: Vec<usize> = unpaired.into_values().flatten().collect();
    added.sort_unstable();
    pairs.extend(added.into_iter().map(|index| Pair {
        reported: None,
        recomputed: Some(index),
    }));
    pairs
}

fn identity(record: &Value) -> [&Value; IDENTITY.len()] {
    IDENTITY.map(|field| &record[field])
}
