//! The one sort that each model and sample gets.

use super::cut::PerClass;
use super::key::Key;
use crate::dataset::Status;
use crate::spec::Direction;

/// Below this, a second thread costs more than it saves.
const PARALLEL_FROM: usize = 1 << 16;

/// The sorted keys of the positives and of the negatives. The negatives reuse the memory of `scores`.
pub(super) fn keys(
    scores: Vec<f64>,
    status: &[Status],
    direction: Direction,
) -> PerClass<Vec<Key>> {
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
    PerClass {
        positives,
        negatives,
    }
}

/// A key and its row in 12 bytes, not 16.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Entry {
    key: Key,
    row: u32,
}

/// One class's sorted keys, and the row of each.
pub(super) struct Entries {
    pub keys: Vec<Key>,
    pub rows: Vec<u32>,
}

/// The same as `keys`, with the row of each key.
pub(super) fn keys_with_rows(
    scores: Vec<f64>,
    status: &[Status],
    direction: Direction,
) -> PerClass<Entries> {
    let (positives, negatives) = rayon::join(
        || entries_of(Status::Positive, &scores, status, direction),
        || entries_of(Status::Negative, &scores, status, direction),
    );
    drop(scores);
    let (positives, negatives) = rayon::join(|| sorted(positives), || sorted(negatives));
    PerClass {
        positives,
        negatives,
    }
}

fn entries_of(
    class: Status,
    scores: &[f64],
    status: &[Status],
    direction: Direction,
) -> Vec<Entry> {
    let size = status.iter().filter(|&&status| status == class).count();
    let mut entries = Vec::with_capacity(size);
    for ((&score, &status), row) in scores.iter().zip(status).zip(0..) {
        if status == class && !score.is_nan() {
            entries.push(Entry {
                key: Key::of(score, direction),
                row,
            });
        }
    }
    entries
}

fn sorted(mut entries: Vec<Entry>) -> Entries {
    // The braces copy the field, since a packed one cannot be borrowed.
    sort(&mut entries, |entry| { entry.key }.bits());
    let (keys, rows) = rayon::join(
        || entries.iter().map(|entry| entry.key).collect(),
        || entries.iter().map(|entry| entry.row).collect(),
    );
    Entries { keys, rows }
}

/// Splits at the median until each thread has a part, since the standard sort beats rayon's on one thread.
pub fn sort<T: Send, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K + Copy + Send + Sync) {
    fn in_parts<T: Send, K: Ord>(
        items: &mut [T],
        parts: usize,
        key: impl Fn(&T) -> K + Copy + Send + Sync,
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
    // The split would shuffle what is in order already, as a mailing list is when its bins are cut.
    if !items.is_sorted_by_key(key) {
        in_parts(items, rayon::current_num_threads(), key);
    }
}
