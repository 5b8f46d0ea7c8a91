//! Matching rows by their keys.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rayon::prelude::*;

use super::gather::NO_ROW;
use super::keys::BLANK_KEY;

/// A table of about this many keys fits into a core's cache.
const KEYS_PER_SHARD: usize = 1 << 15;
/// Keys that are looked up together, so that their scattered reads overlap.
const KEYS_PER_TASK: usize = 1 << 12;

/// Each key's row. Blank keys are left out.
pub struct KeyIndex<'a> {
    keys: &'a [u64],
    /// Split by some bits of the key, so that each part is built on its own thread and within the cache.
    shards: Vec<Shard>,
}

/// Rows alone, which take a third of the memory that they would with their keys. A key is its own hash.
type Shard = HashTable<u32>;

impl<'a> KeyIndex<'a> {
    /// Fails with the first row whose key an earlier row has.
    pub fn new(keys: &'a [u64]) -> Result<Self, usize> {
        let dealt = deal_into_shards(keys).into_par_iter();
        let built: Vec<_> = dealt.map(|rows| build_shard(keys, &rows)).collect();
        if let Some(&repeat) = built.iter().filter_map(|shard| shard.as_ref().err()).min() {
            return Err(repeat);
        }
        Ok(Self {
            keys,
            shards: built.into_iter().flatten().collect(),
        })
    }

    /// The row of each key, or [`NO_ROW`].
    pub fn rows_of(&self, keys: &[u64]) -> Vec<u32> {
        let mut rows = vec![NO_ROW; keys.len()];
        let tasks = rows
            .par_chunks_mut(KEYS_PER_TASK)
            .zip(keys.par_chunks(KEYS_PER_TASK));
        tasks.for_each(|(rows, keys)| {
            // The first row that the table offers is nearly always the right one, and is checked afterwards.
            for (row, &key) in rows.iter_mut().zip(keys) {
                *row = self.find(key, |_| true);
            }
            for (row, &key) in rows.iter_mut().zip(keys) {
                let has_key = |&row: &u32| self.keys[row as usize] == key;
                if *row != NO_ROW && !has_key(row) {
                    *row = self.find(key, has_key);
                }
            }
        });
        rows
    }

    #[inline]
    fn find(&self, key: u64, accepts: impl Fn(&u32) -> bool) -> u32 {
        let shard = &self.shards[shard_of(key, self.shards.len())];
        shard.find(key, accepts).copied().unwrap_or(NO_ROW)
    }
}

/// The rows of each shard, in order.
fn deal_into_shards(keys: &[u64]) -> Vec<Vec<u32>> {
    let count = (keys.len() / KEYS_PER_SHARD).next_power_of_two();
    // A sixteenth to spare, since the keys do not fall quite evenly.
    let capacity = keys.len() / count * 17 / 16;
    let mut shards: Vec<Vec<u32>> = (0..count).map(|_| Vec::with_capacity(capacity)).collect();
    for (&key, row) in keys.iter().zip(0..) {
        if key != BLANK_KEY {
            shards[shard_of(key, count)].push(row);
        }
    }
    shards
}

/// Fails with the first row that repeats a key.
fn build_shard(keys: &[u64], rows: &[u32]) -> Result<Shard, usize> {
    let key_of = |&row: &u32| keys[row as usize];
    // Fetching all keys first lets the scattered reads overlap.
    let own_keys: Vec<u64> = rows.iter().map(key_of).collect();
    let mut shard = Shard::with_capacity(rows.len());
    for (&row, key) in rows.iter().zip(own_keys) {
        match shard.entry(key, |other| key_of(other) == key, key_of) {
            Entry::Occupied(_) => return Err(row as usize),
            Entry::Vacant(place) => _ = place.insert(row),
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
