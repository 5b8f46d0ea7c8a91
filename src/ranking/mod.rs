//! One model's scores on one sample, best first. Every curve and table is read from this.

mod class;
mod edge;
mod key;
mod mass;
mod sort;

use std::sync::OnceLock;

use rayon::prelude::*;

pub use class::Class;
pub use edge::Edge;
pub use key::Key;
pub use mass::{Mass, MassSum, Unit, Weighing};
pub use sort::sort;

use crate::dataset::Status;
use crate::spec::Direction;

#[derive(Debug, Clone)]
pub struct Ranking {
    pub positives: Class,
    pub negatives: Class,
    pub direction: Direction,
    /// True once `true_rate` has fixed the share of positives, which then has no sampling error.
    pub restated: bool,
    corners: OnceLock<Vec<Cut>>,
}

/// A place between two distinct scores: how many entries of each class lie before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    pub positives: u32,
    pub negatives: u32,
}

/// A set of rows, by class.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Selection {
    pub positives: Mass,
    pub negatives: Mass,
}

impl Selection {
    #[inline]
    pub fn all(self) -> Mass {
        self.positives + self.negatives
    }

    /// The share of positives; NaN if the set is empty.
    #[inline]
    pub fn rate(self) -> f64 {
        self.positives.weight / self.all().weight
    }

    #[inline]
    pub fn without(self, inner: Self) -> Self {
        Self {
            positives: self.positives - inner.positives,
            negatives: self.negatives - inner.negatives,
        }
    }
}

impl Ranking {
    /// Ranks rows that each count once, keeping nothing but their keys.
    pub fn of_scores(scores: Vec<f64>, status: &[Status], direction: Direction) -> Self {
        let [positives, negatives] = sort::keys(scores, status, direction)
            .map(|keys| Class::new(keys, Vec::new(), &Weighing::plain()));
        Self::of_classes(positives, negatives, direction, false)
    }

    /// Ranks rows and remembers which is which, for weights, groups, amounts and paired tests.
    pub fn of_rows(
        scores: Vec<f64>,
        status: &[Status],
        direction: Direction,
        weighing: &Weighing,
    ) -> Self {
        let [positives, negatives] = sort::keys_with_rows(scores, status, direction);
        let class = |(keys, rows)| Class::new(keys, rows, weighing);
        let (positives, negatives) = rayon::join(|| class(positives), || class(negatives));
        Self::of_classes(positives, negatives, direction, false)
    }

    fn of_classes(
        positives: Class,
        negatives: Class,
        direction: Direction,
        restated: bool,
    ) -> Self {
        Self {
            positives,
            negatives,
            direction,
            restated,
            corners: OnceLock::new(),
        }
    }

    /// Reweights the classes so that positives make up `true_rate` of an unchanged total.
    pub fn restate(&mut self, true_rate: f64) {
        if self.has_both_classes() {
            let rate = self.total().rate();
            self.positives.factor *= true_rate / rate;
            self.negatives.factor *= (1.0 - true_rate) / (1.0 - rate);
            self.restated = true;
        }
    }

    /// One ranking per group. A group's share of positives is not fixed, even where the whole's is.
    pub fn split(
        &self,
        groups: usize,
        weighing: &Weighing,
        group_of: impl Fn(usize) -> Option<u16> + Sync,
    ) -> Vec<Self> {
        let (positives, negatives) = rayon::join(
            || self.positives.split(groups, weighing, &group_of),
            || self.negatives.split(groups, weighing, &group_of),
        );
        let parts = positives.into_par_iter().zip(negatives);
        parts
            .map(|(positives, negatives)| {
                Self::of_classes(positives, negatives, self.direction, false)
            })
            .collect()
    }

    /// The ranking of the rows that `keep` admits.
    pub fn filter(&self, weighing: &Weighing, keep: impl Fn(usize) -> bool + Sync) -> Self {
        Self {
            restated: self.restated,
            ..self
                .split(1, weighing, |row| keep(row).then_some(0))
                .remove(0)
        }
    }

    pub fn has_both_classes(&self) -> bool {
        self.positives.len() > 0 && self.negatives.len() > 0
    }

    pub fn is_empty(&self) -> bool {
        self.end() == Cut::default()
    }

    /// Whether rows count unequally, through weights or `true_rate`.
    pub fn is_weighted(&self) -> bool {
        self.positives.is_weighted() || self.restated || self.positives.factor != 1.0
    }

    pub fn end(&self) -> Cut {
        Cut {
            positives: self.positives.len(),
            negatives: self.negatives.len(),
        }
    }

    pub fn total(&self) -> Selection {
        self.above(self.end())
    }

    #[inline]
    pub fn above(&self, cut: Cut) -> Selection {
        Selection {
            positives: self.positives.first(cut.positives),
            negatives: self.negatives.first(cut.negatives),
        }
    }

    /// The cut below every row that scores as well as `key` or better.
    pub fn cut_through(&self, key: Key) -> Cut {
        Cut {
            positives: self.positives.through(key),
            negatives: self.negatives.through(key),
        }
    }

    /// The worst key above `cut`: its cut-off.
    #[inline]
    pub fn key_above(&self, cut: Cut) -> Option<Key> {
        let last = |class: &Class, entries: u32| class.keys[..entries as usize].last().copied();
        last(&self.positives, cut.positives).max(last(&self.negatives, cut.negatives))
    }

    /// The best key below `cut`.
    #[inline]
    pub fn key_below(&self, cut: Cut) -> Option<Key> {
        match (
            self.positives.keys.get(cut.positives as usize),
            self.negatives.keys.get(cut.negatives as usize),
        ) {
            (Some(&positive), Some(&negative)) => Some(positive.min(negative)),
            (positive, negative) => positive.or(negative).copied(),
        }
    }

    pub fn score(&self, key: Key) -> f64 {
        key.score(self.direction)
    }

    /// The cut below each distinct score.
    pub fn cuts(&self) -> impl Iterator<Item = Cut> + '_ {
        let mut cut = Cut::default();
        std::iter::from_fn(move || {
            let key = self.key_below(cut)?;
            cut.positives = skip(&self.positives.keys, cut.positives, |other| other == key);
            cut.negatives = skip(&self.negatives.keys, cut.negatives, |other| other == key);
            Some(cut)
        })
    }

    /// The start, the end, and the cuts just above and below each score that a positive has.
    ///
    /// Curves are straight between corners, so most measures need no others. With rare positives they are few.
    pub fn corners(&self) -> &[Cut] {
        self.corners.get_or_init(|| {
            let mut cut = Cut::default();
            let mut corners = vec![cut];
            for tie in self.positives.keys.chunk_by(|a, b| a == b) {
                let better = skip(&self.negatives.keys, cut.negatives, |other| other < tie[0]);
                if better > cut.negatives {
                    corners.push(Cut {
                        negatives: better,
                        ..cut
                    });
                }
                cut.positives += tie.len() as u32;
                cut.negatives = skip(&self.negatives.keys, better, |other| other == tie[0]);
                corners.push(cut);
            }
            if cut != self.end() {
                corners.push(self.end());
            }
            corners
        })
    }

    /// For each stretch between two corners: the rows above it, and its own.
    pub fn steps(&self) -> impl Iterator<Item = (Selection, Selection)> + '_ {
        let mut above = Selection::default();
        self.corners()[1..].iter().map(move |&cut| {
            let before = std::mem::replace(&mut above, self.above(cut));
            (before, above.without(before))
        })
    }
}

/// The first index from `start` whose key is not `passed`.
#[inline]
fn skip(keys: &[Key], start: u32, passed: impl Fn(Key) -> bool) -> u32 {
    start
        + keys[start as usize..]
            .iter()
            .take_while(|&&key| passed(key))
            .count() as u32
}
