//! Matching rows by their keys.

use std::hash::{BuildHasherDefault, Hasher};

use rayon::prelude::*;

use super::{BLANK_KEY, NO_ROW};
use crate::read::parallel;

/// Each key's row. Blank keys are left out.
pub struct KeyIndex {
    /// Split by some bits of the key, so that each part is built on its own thread and within the cache.
    shards: Vec<Shard>,
}

type Shard = std::collections::HashMap<u64, u32, BuildHasherDefault<AlreadyHashed>>;

const KEYS_PER_SHARD: usize = 1 << 15;

impl KeyIndex {
    /// Fails with the first row whose key an earlier row has.
    pub fn new(keys: &[u64]) -> Result<Self, usize> {
        let count = (keys.len() / KEYS_PER_SHARD).next_power_of_two();
        let mut entries: Vec<Vec<(u64, u32)>> = (0..count)
            .map(|_| Vec::with_capacity(keys.len() / count * 9 / 8))
            .collect();
        for (row, &key) in keys
            .iter()
            .enumerate()
            .filter(|(_, key)| **key != BLANK_KEY)
        {
            entries[shard_of(key, count)].push((key, row as u32));
        }
        let build = |entries: Vec<(u64, u32)>| {
            let mut shard = Shard::with_capacity_and_hasher(entries.len(), Default::default());
            let repeat = entries
                .into_iter()
                .find(|&(key, row)| shard.insert(key, row).is_some());
            (shard, repeat.map(|(_, row)| row as usize))
        };
        let (shards, repeats): (Vec<_>, Vec<_>) = entries.into_par_iter().map(build).unzip();
        repeats
            .into_iter()
            .flatten()
            .min()
            .map_or(Ok(Self { shards }), Err)
    }

    /// The row of each key, or [`NO_ROW`].
    pub fn rows_of(&self, keys: &[u64]) -> Vec<u32> {
        parallel::map(keys, |key| {
            self.shards[shard_of(*key, self.shards.len())]
                .get(key)
                .copied()
                .unwrap_or(NO_ROW)
        })
    }
}

pub fn first_repeat(keys: &[u64]) -> Option<usize> {
    KeyIndex::new(keys).err()
}

/// Which of `length` rows are among `partners`.
pub fn matched(partners: &[u32], length: usize) -> Vec<bool> {
    let mut matched = vec![false; length];
    partners
        .iter()
        .filter(|&&row| row != NO_ROW)
        .for_each(|&row| matched[row as usize] = true);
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
