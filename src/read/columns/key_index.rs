//! Matching rows by their keys.

use std::hash::{BuildHasherDefault, Hasher};

use rayon::prelude::*;

use super::gather::NO_ROW;
use super::keys::BLANK_KEY;
use crate::read::parallel;

/// Each key's row. Blank keys are left out.
pub struct KeyIndex {
    /// Split by some bits of the key, so that each part is built on its own thread and within the cache.
    shards: Vec<Shard>,
}

type Shard = std::collections::HashMap<u64, u32, BuildHasherDefault<AlreadyHashed>>;

/// A table of about this many keys fits into a core's cache.
const KEYS_PER_SHARD: usize = 1 << 15;

struct KeyedRow {
    key: u64,
    row: u32,
}

impl KeyIndex {
    /// Fails with the first row whose key an earlier row has.
    pub fn new(keys: &[u64]) -> Result<Self, usize> {
        let built: Vec<_> = deal_into_shards(keys)
            .into_par_iter()
            .map(build_shard)
            .collect();
        if let Some(&repeat) = built.iter().filter_map(|shard| shard.as_ref().err()).min() {
            return Err(repeat);
        }
        Ok(Self {
            shards: built.into_iter().flatten().collect(),
        })
    }

    /// The row of each key, or [`NO_ROW`].
    pub fn rows_of(&self, keys: &[u64]) -> Vec<u32> {
        parallel::map(keys, |key| {
            let shard = &self.shards[shard_of(*key, self.shards.len())];
            shard.get(key).copied().unwrap_or(NO_ROW)
        })
    }
}

fn deal_into_shards(keys: &[u64]) -> Vec<Vec<KeyedRow>> {
    let count = (keys.len() / KEYS_PER_SHARD).next_power_of_two();
    // An eighth to spare, since the keys do not fall quite evenly.
    let capacity = keys.len() / count * 9 / 8;
    let mut shards: Vec<Vec<KeyedRow>> = (0..count).map(|_| Vec::with_capacity(capacity)).collect();
    for (row, &key) in keys.iter().enumerate() {
        if key != BLANK_KEY {
            shards[shard_of(key, count)].push(KeyedRow {
                key,
                row: row as u32,
            });
        }
    }
    shards
}

/// Fails with the first row that repeats a key.
fn build_shard(rows: Vec<KeyedRow>) -> Result<Shard, usize> {
    let mut shard = Shard::with_capacity_and_hasher(rows.len(), Default::default());
    for KeyedRow { key, row } in rows {
        if shard.insert(key, row).is_some() {
            return Err(row as usize);
        }
    }
    Ok(shard)
}

/// Whether every row has a key of its own.
pub fn identifies_rows(keys: &[u64]) -> bool {
    !keys.contains(&BLANK_KEY) && first_repeat(keys).is_none()
}

pub fn first_repeat(keys: &[u64]) -> Option<usize> {
    KeyIndex::new(keys).err()
}

/// Which of `length` rows are among `partners`.
pub fn matched(partners: &[u32], length: usize) -> Vec<bool> {
    let mut matched = vec![false; length];
    for &row in partners {
        if row != NO_ROW {
            matched[row as usize] = true;
        }
    }
    matched
}

/// Takes middle bits, as a hash table uses the lowest and the highest.
fn shard_of(key: u64, shards: usize) -> usize {
    (key >> 32) as usize & (shards - 1)
}

#[derive(Default)]
struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u64")
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
