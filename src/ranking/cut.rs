//! Places in a ranking, and the rows that they select.

use super::mass::{Mass, MassSum, Weighing};
use crate::spec::Ties;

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

impl Weighing<'_> {
    pub fn selection(&self, sums: &PerClass<MassSum>) -> Selection {
        Selection {
            positives: self.mass(&sums.positives),
            negatives: self.mass(&sums.negatives),
        }
    }
}

/// One value for the positives and one for the negatives.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PerClass<T> {
    pub positives: T,
    pub negatives: T,
}

impl<T> PerClass<T> {
    #[inline]
    pub fn of(&self, positive: bool) -> &T {
        if positive {
            &self.positives
        } else {
            &self.negatives
        }
    }

    #[inline]
    pub fn of_mut(&mut self, positive: bool) -> &mut T {
        if positive {
            &mut self.positives
        } else {
            &mut self.negatives
        }
    }
}

/// Selects every row above `before`, and `fraction` of the tie that ends at `after`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge {
    pub before: Cut,
    pub after: Cut,
    pub fraction: f64,
}

impl From<Cut> for Edge {
    #[inline]
    fn from(cut: Cut) -> Self {
        Self {
            before: cut,
            after: cut,
            fraction: 1.0,
        }
    }
}

impl Edge {
    pub fn start() -> Self {
        Cut::default().into()
    }

    pub fn splits_tie(self) -> bool {
        self.before != self.after
    }

    /// What a running total reads at this edge.
    #[inline]
    pub fn blend(self, total_above: impl Fn(Cut) -> f64) -> f64 {
        let before = total_above(self.before);
        if self.splits_tie() {
            before + (total_above(self.after) - before) * self.fraction
        } else {
            before
        }
    }

    /// How likely the rows just above `cut` are to be selected. They must not straddle `before` or `after`.
    pub fn chance_above(self, cut: Cut) -> f64 {
        if cut <= self.before {
            1.0
        } else if cut <= self.after {
            self.fraction
        } else {
            0.0
        }
    }

    /// Puts edges in the order of the ranking, each once.
    pub fn in_order(mut edges: Vec<Self>) -> Vec<Self> {
        edges.sort_by(|a, b| {
            a.after
                .cmp(&b.after)
                .then(a.fraction.total_cmp(&b.fraction))
        });
        edges.dedup();
        edges
    }

    pub fn settle(self, ties: Ties) -> Self {
        if ties == Ties::Together {
            self.after.into()
        } else {
            self
        }
    }
}
