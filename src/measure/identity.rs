//! Ids that occur more than once, within a sample or across two.

use crate::ranking::sort;

/// A sample's distinct ids, as hashes.
#[derive(Debug)]
pub struct Ids {
    distinct: Vec<u64>,
    /// Rows whose id an earlier row has too.
    pub repeated: u64,
}

impl Ids {
    /// Hash 0 is a blank, which repeats nothing.
    pub fn new(mut hashes: Vec<u64>) -> Self {
        hashes.retain(|&hash| hash != 0);
        sort(&mut hashes, |&hash| hash);
        let rows = hashes.len();
        hashes.dedup();
        Self {
            repeated: (rows - hashes.len()) as u64,
            distinct: hashes,
        }
    }

    pub fn shared_with(&self, other: &Self) -> u64 {
        let mut theirs = other.distinct.iter().peekable();
        let is_shared = |&id: &&u64| {
            while theirs.next_if(|&other| other < id).is_some() {}
            theirs.peek() == Some(&id)
        };
        self.distinct.iter().filter(is_shared).count() as u64
    }
}
