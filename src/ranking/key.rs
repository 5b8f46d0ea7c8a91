//! Scores as integers that sort best first.

use crate::spec::Direction;

/// A score's place in the ranking: a smaller key is a better score, and only equal scores have equal keys.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

const SIGN: u64 = 1 << 63;

impl Key {
    #[inline]
    pub fn of(score: f64, direction: Direction) -> Self {
        // Adding zero turns -0 into 0.
        let bits = (worst_last(score, direction) + 0.0).to_bits();
        // Floats sort as integers once a negative one has every bit flipped, and any other its sign.
        Self(bits ^ (spread_sign(bits) | SIGN))
    }

    #[inline]
    pub fn score(self, direction: Direction) -> f64 {
        let bits = self.0 ^ (spread_sign(!self.0) | SIGN);
        worst_last(f64::from_bits(bits), direction) + 0.0
    }

    /// The nearest key that is strictly better.
    pub fn just_better(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// The same bits, for a key that takes a score's place in memory.
    pub(super) fn of_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u64 {
        self.0
    }
}

#[inline]
fn worst_last(score: f64, direction: Direction) -> f64 {
    match direction {
        Direction::MoreLikely => -score,
        Direction::LessLikely => score,
    }
}

/// The sign bit in every place.
#[inline]
fn spread_sign(bits: u64) -> u64 {
    (bits as i64 >> 63) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_keep_order_and_value() {
        let rising = [
            f64::MIN,
            -1.5,
            -5e-324,
            0.0,
            5e-324,
            3e-14,
            4e-14,
            1.0,
            f64::MAX,
        ];
        for pair in rising.windows(2) {
            assert!(
                Key::of(pair[1], Direction::MoreLikely) < Key::of(pair[0], Direction::MoreLikely)
            );
            assert!(
                Key::of(pair[0], Direction::LessLikely) < Key::of(pair[1], Direction::LessLikely)
            );
        }
        for direction in [Direction::MoreLikely, Direction::LessLikely] {
            assert_eq!(Key::of(0.0, direction), Key::of(-0.0, direction));
            for score in rising {
                assert_eq!(
                    Key::of(score, direction).score(direction).to_bits(),
                    score.to_bits()
                );
            }
        }
    }
}
