//! The ranking itself: both classes, sorted, and the ways to walk them.

use rayon::prelude::*;

use super::class::Class;
use super::corners::{self, through};
use super::cut::{Cut, Selection};
use super::key::Key;
use super::mass::Weighing;
use super::sort;
use crate::dataset::{Categories, Status};
use crate::spec::Direction;

#[derive(Debug, Clone)]
pub struct Ranking {
    pub positives: Class,
    pub negatives: Class,
    pub direction: Direction,
    /// True once `true_rate` has fixed the share of positives, which then has no sampling error.
    pub restated: bool,
    corners: Vec<Cut>,
}

/// The stretch between two corners.
#[derive(Debug, Clone, Copy)]
pub struct Step {
    pub above: Selection,
    pub own: Selection,
}

/// What a ranking must remember.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Scores,
    /// Also which row each score came from, which takes half as much memory again.
    Rows,
}

impl Ranking {
    /// Rows that count unequally are always kept.
    pub fn new(
        scores: Vec<f64>,
        status: &[Status],
        direction: Direction,
        weighing: &Weighing,
        keep: Keep,
    ) -> Self {
        if keep == Keep::Scores && weighing.is_plain() {
            Self::of_scores(scores, status, direction)
        } else {
            Self::of_rows(scores, status, direction, weighing)
        }
    }

    /// Ranks rows that each count once, keeping nothing but their keys.
    pub fn of_scores(scores: Vec<f64>, status: &[Status], direction: Direction) -> Self {
        let keys = sort::keys(scores, status, direction);
        let class = |keys| Class::new(keys, Vec::new(), &Weighing::plain());
        Self::of_classes(class(keys.positives), class(keys.negatives), direction)
    }

    /// Ranks rows and remembers which is which, for weights, groups and amounts.
    pub fn of_rows(
        scores: Vec<f64>,
        status: &[Status],
        direction: Direction,
        weighing: &Weighing,
    ) -> Self {
        let sorted = sort::keys_with_rows(scores, status, direction);
        let class = |entries: sort::Entries| Class::new(entries.keys, entries.rows, weighing);
        let (positives, negatives) =
            rayon::join(|| class(sorted.positives), || class(sorted.negatives));
        Self::of_classes(positives, negatives, direction)
    }

    fn of_classes(positives: Class, negatives: Class, direction: Direction) -> Self {
        Self {
            corners: corners::of(&positives.keys, &negatives.keys),
            positives,
            negatives,
            direction,
            restated: false,
        }
    }

    /// Reweights the classes so that positives make up `true_rate` of an unchanged total.
    pub fn restate(&mut self, true_rate: f64) {
        self.restate_as_part(self.total().rate(), true_rate);
    }

    /// Reweights the classes as those of a whole would be, in which positives make up `rate`.
    pub fn restate_as_part(&mut self, rate: f64, true_rate: f64) {
        if self.has_both_classes() {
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
            .map(|(positives, negatives)| Self::of_classes(positives, negatives, self.direction))
            .collect()
    }

    /// One ranking for each of the column's names, empty ones included.
    pub fn split_by<'a>(
        &self,
        column: &'a Categories,
        weighing: &Weighing,
    ) -> Vec<(&'a String, Self)> {
        let parts = self.split(column.names.len(), weighing, |row| Some(column.codes[row]));
        column.names.iter().zip(parts).collect()
    }

    /// The ranking of the rows that `keep` admits.
    pub fn filter(&self, weighing: &Weighing, keep: impl Fn(usize) -> bool + Sync) -> Self {
        let mut kept = self
            .split(1, weighing, |row| keep(row).then_some(0))
            .remove(0);
        kept.restated = self.restated;
        kept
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

    #[inline(always)]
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
        let positive = self.positives.keys[..cut.positives as usize].last();
        let negative = self.negatives.keys[..cut.negatives as usize].last();
        positive.into_iter().chain(negative).max().copied()
    }

    /// The best key below `cut`.
    #[inline]
    pub fn key_below(&self, cut: Cut) -> Option<Key> {
        let positive = self.positives.keys.get(cut.positives as usize);
        let negative = self.negatives.keys.get(cut.negatives as usize);
        positive.into_iter().chain(negative).min().copied()
    }

    pub fn score(&self, key: Key) -> f64 {
        key.score(self.direction)
    }

    /// The cut below each distinct score.
    pub fn cuts(&self) -> impl Iterator<Item = Cut> + '_ {
        let mut cut = Cut::default();
        std::iter::from_fn(move || {
            let key = self.key_below(cut)?;
            cut.positives = through(&self.positives.keys, cut.positives, key);
            cut.negatives = through(&self.negatives.keys, cut.negatives, key);
            Some(cut)
        })
    }

    /// The start, the end, and the cuts just above and below each score that a positive has.
    ///
    /// Curves are straight between corners, so most measures need no others. With rare positives they are few.
    pub fn corners(&self) -> &[Cut] {
        &self.corners
    }

    /// Each stretch between two corners.
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        Steps {
            ranking: self,
            ends: self.corners[1..].iter(),
            above: Selection::default(),
        }
    }
}

/// A type of its own, as a closure is not inlined into the measures' loops.
struct Steps<'a> {
    ranking: &'a Ranking,
    ends: std::slice::Iter<'a, Cut>,
    above: Selection,
}

impl Iterator for Steps<'_> {
    type Item = Step;

    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        let through = self.ranking.above(*self.ends.next()?);
        let above = std::mem::replace(&mut self.above, through);
        Some(Step {
            above,
            own: through.without(above),
        })
    }
}
