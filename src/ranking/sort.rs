//! The one sort that each model and sample gets.

use super::Key;
use crate::dataset::Status;
use crate::spec::Direction;

/// Below this, a second thread costs more than it saves.
const PARALLEL_FROM: usize = 1 << 16;

/// The sorted keys of the positives and of the negatives. The negatives reuse the memory of `scores`.
pub(super) fn keys(scores: Vec<f64>, status: &[Status], direction: Direction) -> [Vec<Key>; 2] {
    let mut positives = Vec::new();
    let mut negatives: Vec<Key> = (scores.into_iter().zip(status))
        .filter_map(|(score, &status)| match status {
            _ if score.is_nan() => None,
            Status::Negative => Some(Key::of(score, direction)),
            Status::Positive => {
                positives.push(Key::of(score, direction));
                None
            }
            _ => None,
        })
        .collect();
    rayon::join(
        || sort(&mut negatives, |key| key.bits()),
        || sort(&mut positives, |key| key.bits()),
    );
    [positives, negatives]
}

/// A key and its row in 12 bytes, not 16.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Entry {
    key: Key,
    row: u32,
}

/// The same, with the row of each key.
pub(super) fn keys_with_rows(
    scores: Vec<f64>,
    status: &[Status],
    direction: Direction,
) -> [(Vec<Key>, Vec<u32>); 2] {
    let entries_of = |class: Status| {
        let mut entries =
            Vec::with_capacity(status.iter().filter(|&&status| status == class).count());
        let rows = scores
            .iter()
            .zip(status)
            .zip(0..)
            .filter(|((score, status), _)| **status == class && !score.is_nan());
        entries.extend(rows.map(|((&score, _), row)| Entry {
            key: Key::of(score, direction),
            row,
        }));
        entries
    };
    let (positives, negatives) = rayon::join(
        || entries_of(Status::Positive),
        || entries_of(Status::Negative),
    );
    drop(scores);
    let sorted = |mut entries: Vec<Entry>| {
        sort(&mut entries, |entry| { entry.key }.bits());
        rayon::join(
            || entries.iter().map(|entry| entry.key).collect(),
            || entries.iter().map(|entry| entry.row).collect(),
        )
    };
    rayon::join(|| sorted(positives), || sorted(negatives)).into()
}

/// Splits at the median until each thread has a part, since the standard sort beats rayon's on one thread.
pub fn sort<T: Send>(items: &mut [T], key: impl Fn(&T) -> u64 + Copy + Send + Sync) {
    fn in_parts<T: Send>(
        items: &mut [T],
        parts: usize,
        key: impl Fn(&T) -> u64 + Copy + Send + Sync,
    ) {
        if parts <= 1 || items.len() < PARALLEL_FROM {
            return items.sort_unstable_by_key(key);
        }
        let (better, _, worse) = items.select_nth_unstable_by_key(items.len() / 2, key);
        rayon::join(
            || in_parts(better, parts.div_ceil(2), key),
            || in_parts(worse, parts.div_ceil(2), key),
        );
    }
    in_parts(items, rayon::current_num_threads(), key);
}
