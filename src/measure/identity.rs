//! Ids that occur more than once, within a sample or across two.

use crate::ranking::sort;

/// A sample's distinct ids, as hashes.
#[derive(Debug)]
pub struct Ids {
    distinct: Vec<u64>,
    /// Rows whose id an earlier row has too.
    pub repeated: u64,
}

/// The row in `a` and the row in `b` of each id that both have exactly once.
pub fn same_rows(a: &[u64], b: &[u64]) -> Vec<(u32, u32)> {
    let (of_a, of_b) = rayon::join(|| single_ids(a), || single_ids(b));
    let mut of_b = of_b.into_iter().peekable();
    let partnered = |(id, row): (u64, u32)| {
        while of_b.next_if(|&(other, _)| other < id).is_some() {}
        of_b.next_if(|&(other, _)| other == id)
            .map(|(_, partner)| (row, partner))
    };
    of_a.into_iter().filter_map(partnered).collect()
}

/// In order, each with its row.
fn single_ids(hashes: &[u64]) -> Vec<(u64, u32)> {
    const BLANK: u64 = 0;
    let mut ids: Vec<(u64, u32)> = hashes.iter().copied().zip(0..).collect();
    sort(&mut ids, |&(hash, _)| hash);
    for repeats in ids
        .chunk_by_mut(|a, b| a.0 == b.0)
        .filter(|run| run.len() > 1)
    {
        repeats.fill((BLANK, 0));
    }
    ids.retain(|&(hash, _)| hash != BLANK);
    ids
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
