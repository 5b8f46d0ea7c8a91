//! Finds the cuts at which a ranking's curves bend.

use rayon::prelude::*;

use super::cut::Cut;
use super::key::Key;

/// Positives whose corners one thread finds at a time.
const POSITIVES_PER_TASK: usize = 1 << 14;
const TASKS_PER_THREAD: usize = 4;
/// Keys that are compared at once, without a branch for each.
const STRIDE: usize = 8;

/// The start, the end, and the cuts just above and below each score that a positive has.
pub fn of(positives: &[Key], negatives: &[Key]) -> Vec<Cut> {
    let seam = |key: Key| Cut {
        positives: positives.partition_point(|&other| other <= key) as u32,
        negatives: negatives.partition_point(|&other| other <= key) as u32,
    };
    let mut seams = vec![Cut::default()];
    let chunks = positives.chunks(POSITIVES_PER_TASK);
    seams.extend(chunks.map(|chunk| seam(chunk[chunk.len() - 1])));

    let mut corners = Vec::with_capacity(2 * positives.len() + 2);
    corners.push(Cut::default());
    let tasks: Vec<[Cut; 2]> = seams.array_windows().copied().collect();
    // In rounds, so that the corners are never all held twice.
    for round in tasks.chunks(TASKS_PER_THREAD * rayon::current_num_threads()) {
        let find =
            |&[from, to]: &[Cut; 2]| after(from, &positives[..to.positives as usize], negatives);
        for stretch in round.par_iter().map(find).collect::<Vec<_>>() {
            corners.extend(stretch);
        }
    }
    let end = Cut {
        positives: positives.len() as u32,
        negatives: negatives.len() as u32,
    };
    if corners.last() != Some(&end) {
        corners.push(end);
    }
    corners.shrink_to_fit();
    corners
}

/// The corners that follow `cut`, down to the last of `positives`.
fn after(mut cut: Cut, positives: &[Key], negatives: &[Key]) -> Vec<Cut> {
    let positives = &positives[cut.positives as usize..];
    let mut corners = Vec::with_capacity(2 * positives.len().min(POSITIVES_PER_TASK));
    for tie in positives.chunk_by(|a, b| a == b) {
        let better = through(negatives, cut.negatives, tie[0].just_better());
        if better > cut.negatives {
            corners.push(Cut {
                negatives: better,
                ..cut
            });
        }
        cut.positives += tie.len() as u32;
        cut.negatives = through(negatives, better, tie[0]);
        corners.push(cut);
    }
    corners
}

/// The first index from `start` whose key is worse than `last`.
#[inline]
pub fn through(keys: &[Key], start: u32, last: Key) -> u32 {
    let mut index = start as usize;
    if keys.get(index).is_none_or(|&key| key > last) {
        return start;
    }
    while keys.get(index + STRIDE - 1).is_some_and(|&key| key <= last) {
        index += STRIDE;
    }
    let stride = keys[index..].iter().take(STRIDE);
    (index + stride.filter(|&&key| key <= last).count()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Direction;

    /// Expected: the definition, applied to each score in turn.
    #[test]
    fn ties_that_span_tasks_make_the_same_corners() {
        let keys = |count: usize, distinct: usize, scale: usize| {
            let score = |index: usize| (index * distinct / count * scale) as f64;
            let key = |index| Key::of(score(index), Direction::LessLikely);
            (0..count).map(key).collect::<Vec<_>>()
        };
        for distinct in [1, 2, 7, 30_000] {
            let positives = keys(3 * POSITIVES_PER_TASK + 5, distinct, 3);
            let negatives = keys(100_000, 2 * distinct, 2);
            let cut = |key: Key| Cut {
                positives: positives.partition_point(|&other| other <= key) as u32,
                negatives: negatives.partition_point(|&other| other <= key) as u32,
            };
            let mut expected = vec![Cut::default()];
            expected.extend(
                positives
                    .iter()
                    .flat_map(|&key| [cut(key.just_better()), cut(key)]),
            );
            expected.push(Cut {
                positives: positives.len() as u32,
                negatives: 100_000,
            });
            expected.sort();
            expected.dedup();
            assert_eq!(of(&positives, &negatives), expected);
        }
    }
}
