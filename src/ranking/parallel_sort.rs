//! Sorts on all threads. It splits the items into parts for the standard sort, which beats rayon's on each thread.

/// Below this, a second thread costs more than it saves.
const PARALLEL_FROM: usize = 1 << 16;
/// Parts take unequal times, so a thread that is done early finds more.
const PARTS_PER_THREAD: usize = 8;
/// The median of so many items is near that of all.
const SAMPLED: usize = 1024;

pub fn sort<T: Send, K: Ord + Sync>(items: &mut [T], key: impl Fn(&T) -> K + Copy + Send + Sync) {
    // A split would shuffle what is in order already, as a mailing list is when its bins are cut.
    if !items.is_sorted_by_key(key) {
        in_parts(items, PARTS_PER_THREAD * rayon::current_num_threads(), key);
    }
}

fn in_parts<T: Send, K: Ord + Sync>(
    items: &mut [T],
    parts: usize,
    key: impl Fn(&T) -> K + Copy + Send + Sync,
) {
    if parts <= 1 || items.len() < PARALLEL_FROM {
        return items.sort_unstable_by_key(key);
    }
    let mut sample: Vec<K> = items
        .iter()
        .step_by(items.len() / SAMPLED)
        .map(key)
        .collect();
    let (_, median, _) = sample.select_nth_unstable(SAMPLED / 2);
    let lower = split(items, |item| key(item) < *median);
    let (lower, higher) = items.split_at_mut(lower);
    rayon::join(
        || in_parts(lower, parts / 2, key),
        || in_parts(higher, parts / 2, key),
    );
}

/// Puts the lower items first, on two threads, and gives their number.
fn split<T: Send>(items: &mut [T], is_lower: impl Fn(&T) -> bool + Copy + Send + Sync) -> usize {
    let (front, back) = items.split_at_mut(items.len() / 2);
    let (in_front, in_back) =
        rayon::join(|| partition(front, is_lower), || partition(back, is_lower));
    let misplaced = in_back.min(front.len() - in_front);
    front[in_front..][..misplaced].swap_with_slice(&mut back[in_back - misplaced..in_back]);
    in_front + in_back
}

/// The same on one thread, with no branch that depends on an item.
fn partition<T>(items: &mut [T], is_lower: impl Fn(&T) -> bool) -> usize {
    let mut lower = 0;
    for index in 0..items.len() {
        let moves = is_lower(&items[index]);
        items.swap(lower, index);
        lower += usize::from(moves);
    }
    lower
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Expected: the standard library's sort.
    #[test]
    fn long_lists_are_sorted_with_few_ties_and_with_many() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for distinct in [2, 3, 100, u32::MAX] {
            let draw = |_| random.random_range(0..distinct);
            let mut items: Vec<u32> = (0..3 * PARALLEL_FROM + 1).map(draw).collect();
            let mut expected = items.clone();
            expected.sort();
            sort(&mut items, |&item| item);
            assert!(items == expected, "{distinct} distinct");
        }
    }
}
