//! Turns a model's scores into the sorted keys of each class.

use rayon::prelude::*;

use super::cut::PerClass;
use super::key::Key;
use super::parallel_sort::sort;
use crate::dataset::Status;
use crate::spec::Direction;

/// Scores that one thread turns into keys at a time.
const ROWS_PER_TASK: usize = 1 << 15;
const TASKS_PER_THREAD: usize = 8;

/// The sorted keys of the positives and of the negatives. The negatives reuse the memory of `scores`.
pub(super) fn keys(
    mut scores: Vec<f64>,
    status: &[Status],
    direction: Direction,
) -> PerClass<Vec<Key>> {
    let mut positives = Vec::with_capacity(rows_of(Status::Positive, status));
    let mut length = 0;
    // In rounds, so that the keys are closed up while they are in the cache.
    let rows_per_round = ROWS_PER_TASK * TASKS_PER_THREAD * rayon::current_num_threads();
    for (status, first) in status
        .chunks(rows_per_round)
        .zip((0..).step_by(rows_per_round))
    {
        let chunks = scores[first..]
            .par_chunks_mut(ROWS_PER_TASK)
            .zip(status.par_chunks(ROWS_PER_TASK));
        let parted: Vec<Parted> = chunks
            .map(|(scores, status)| part(scores, status, direction))
            .collect();
        for (chunk, start) in parted.into_iter().zip((first..).step_by(ROWS_PER_TASK)) {
            scores.copy_within(start..start + chunk.negatives, length);
            length += chunk.negatives;
            positives.extend(chunk.positives);
        }
    }
    scores.truncate(length);
    scores.shrink_to_fit();
    let as_key = |held: f64| Key::of_bits(held.to_bits());
    let mut negatives: Vec<Key> = scores.into_iter().map(as_key).collect();
    rayon::join(
        || sort(&mut negatives, |key| key.bits()),
        || sort(&mut positives, |key| key.bits()),
    );
    PerClass {
        positives,
        negatives,
    }
}

/// The keys of a chunk of scores.
struct Parted {
    positives: Vec<Key>,
    /// How many of the negatives' keys stand at the chunk's start, in place of its scores.
    negatives: usize,
}

fn part(scores: &mut [f64], status: &[Status], direction: Direction) -> Parted {
    let mut positives = vec![Key::default(); rows_of(Status::Positive, status) + 1];
    let mut kept = PerClass::<usize>::default();
    // Each key is written to both places and counted in one, as a branch on the class cannot be predicted.
    for (row, &status) in status.iter().enumerate() {
        let is_scored = !scores[row].is_nan();
        let key = Key::of(scores[row], direction);
        positives[kept.positives] = key;
        scores[kept.negatives] = f64::from_bits(key.bits());
        kept.positives += usize::from(is_scored & (status == Status::Positive));
        kept.negatives += usize::from(is_scored & (status == Status::Negative));
    }
    positives.truncate(kept.positives);
    Parted {
        positives,
        negatives: kept.negatives,
    }
}

fn rows_of(class: Status, status: &[Status]) -> usize {
    status.iter().filter(|&&status| status == class).count()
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
    let mut entries = Vec::with_capacity(rows_of(class, status));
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
    Entries {
        keys: entries.par_iter().map(|entry| entry.key).collect(),
        rows: entries.par_iter().map(|entry| entry.row).collect(),
    }
}
