//! The order of a list. Equal scores go by a hash of the id: as if at random, and whatever the order of the file.

use rayon::prelude::*;

use crate::dataset::{Scores, Status, Table};
use crate::ranking::{Key, sort};

/// One row, in 20 bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Entry {
    pub key: Key,
    pub id: u64,
    pub row: u32,
}

impl Entry {
    /// None for a row that cannot be ranked.
    #[inline]
    pub fn ranked(table: &Table, scores: &Scores, row: usize) -> Option<Self> {
        has_rank(table, scores, row).then(|| Self {
            key: Key::of(scores.values[row], scores.model.direction()),
            ..Self::unranked(table, row)
        })
    }

    #[inline]
    fn unranked(table: &Table, row: usize) -> Self {
        Self {
            key: Key::default(),
            id: table.id.as_ref().map_or(0, |ids| ids[row]),
            row: row as u32,
        }
    }
}

pub fn best_first(entries: &mut [Entry]) {
    sort(entries, |entry| {
        u128::from({ entry.key }.bits()) << u64::BITS | u128::from(entry.id)
    });
}

pub fn by_score(table: &Table, scores: &Scores) -> Vec<Entry> {
    // Every row gets its place first, which lets all threads fill the list.
    let rows = (0..table.status.len()).into_par_iter();
    let entry =
        |row| Entry::ranked(table, scores, row).unwrap_or_else(|| Entry::unranked(table, row));
    let mut entries: Vec<Entry> = rows.clone().map(entry).collect();
    if rows.any(|row| !has_rank(table, scores, row)) {
        entries.retain(|entry| has_rank(table, scores, entry.row as usize));
    }
    best_first(&mut entries);
    entries
}

#[inline]
fn has_rank(table: &Table, scores: &Scores, row: usize) -> bool {
    table.status[row] == Status::Negative && !scores.values[row].is_nan()
}

/// Adds the rows that `entries` lack.
pub fn append_unranked(table: &Table, entries: &mut Vec<Entry>) {
    let ranked = entries.len();
    if ranked == table.status.len() {
        return;
    }
    let mut is_listed = vec![false; table.status.len()];
    for entry in entries.iter() {
        is_listed[entry.row as usize] = true;
    }
    let others = (0..is_listed.len())
        .into_par_iter()
        .filter(|&row| !is_listed[row]);
    entries.par_extend(others.map(|row| Entry::unranked(table, row)));
    best_first(&mut entries[ranked..]);
}
