//! Finds where many keys fall among many bounds.

use super::key::Key;

/// Bounds that lie side by side in two lines of the cache.
const BUNCH: usize = 16;

/// Keys in order, each the worst of a stretch of a ranking.
#[derive(Debug)]
pub struct Bounds {
    /// The last bunch is filled up with a key that is worse than any score.
    all: Vec<Key>,
    /// The last of each bunch. They are few enough to stay in the cache.
    of_bunches: Vec<Key>,
    stretches: usize,
}

impl Bounds {
    pub fn new(keys: impl Iterator<Item = Key> + Clone) -> Self {
        let stretches = keys.clone().count() + 1;
        let filled = stretches.next_multiple_of(BUNCH);
        let mut all = Vec::with_capacity(filled);
        all.extend(keys);
        all.resize(filled, Key::of_bits(u64::MAX));
        let of_bunches = all.iter().copied().skip(BUNCH - 1).step_by(BUNCH).collect();
        Self {
            all,
            of_bunches,
            stretches,
        }
    }

    #[inline]
    pub fn get(&self, stretch: usize) -> Key {
        self.all[stretch]
    }

    /// The index of each key's stretch. Past the last bound lies one more.
    pub fn stretches_of(&self, keys: &[Key]) -> Vec<usize> {
        let mut indices = vec![0; keys.len()];
        search(&self.of_bunches, keys, &mut indices, self.of_bunches.len());
        indices.iter_mut().for_each(|index| *index *= BUNCH);
        search(&self.all, keys, &mut indices, BUNCH.min(self.stretches));
        indices
    }
}

/// Moves each index to the first of the next `candidates` bounds that is no better than its key.
///
/// All binary searches take each step together, so that their scattered reads overlap.
fn search(bounds: &[Key], keys: &[Key], indices: &mut [usize], mut candidates: usize) {
    while candidates > 1 {
        let half = candidates / 2;
        for (index, &key) in indices.iter_mut().zip(keys) {
            let is_further = bounds[*index + half - 1] < key;
            *index = std::hint::select_unpredictable(is_further, *index + half, *index);
        }
        candidates -= half;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Direction;

    /// Expected: with bounds at 0, 3, 6 and so on, a score lies in the stretch of its third, rounded up.
    #[test]
    fn every_key_finds_its_stretch() {
        let key = |score: usize| Key::of(score as f64, Direction::LessLikely);
        for count in [1, 2, BUNCH - 1, BUNCH, BUNCH + 1, 7 * BUNCH + 3] {
            let bounds = Bounds::new((0..count).map(|index| key(3 * index)));
            let scores = 0..=3 * count;
            let keys: Vec<Key> = scores.clone().map(key).collect();
            let expected: Vec<usize> = scores.map(|score| score.div_ceil(3)).collect();
            assert_eq!(bounds.stretches_of(&keys), expected);
        }
    }
}
