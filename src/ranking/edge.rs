//! Places in a ranking that may fall inside a tie.

use super::{Class, Cut, Key, Mass, Ranking, Selection};
use crate::spec::Ties;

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

impl Ranking {
    #[inline]
    pub fn select(&self, edge: Edge) -> Selection {
        let before = self.above(edge.before);
        if !edge.splits_tie() {
            return before;
        }
        let tie = self.above(edge.after).without(before);
        Selection {
            positives: before.positives + tie.positives.part(edge.fraction),
            negatives: before.negatives + tie.negatives.part(edge.fraction),
        }
    }

    /// The rows above `to` that are not above `from`.
    #[inline(always)]
    pub fn between(&self, from: Edge, to: Edge) -> Selection {
        self.select(to).without(self.select(from))
    }

    /// All rows of the score that `edge` passes through; nothing if it falls between two scores.
    pub fn tie_at(&self, edge: Edge) -> Mass {
        self.above(edge.after)
            .without(self.above(edge.before))
            .all()
    }

    /// The start, the end, and the cuts on either side of each edge, in order.
    pub fn zone_ends(&self, edges: &[Edge]) -> Vec<Cut> {
        let mut ends: Vec<Cut> = edges
            .iter()
            .flat_map(|edge| [edge.before, edge.after])
            .collect();
        ends.extend([Cut::default(), self.end()]);
        ends.sort();
        ends.dedup();
        ends
    }

    /// The edge that selects this many rows, or this much weight.
    pub fn edge_at(&self, weight: f64) -> Edge {
        // Weighted sums carry rounding that must not open the next tie.
        let slack = if self.is_weighted() {
            weight * 1e-12
        } else {
            0.0
        };
        let weight_above = |cut| self.above(cut).all().weight;
        let first_enough = |class: &Class| {
            let short = class
                .keys
                .partition_point(|&key| weight_above(self.cut_through(key)) < weight - slack);
            class.keys.get(short).copied()
        };
        let key = [first_enough(&self.positives), first_enough(&self.negatives)]
            .into_iter()
            .flatten()
            .min();
        match key {
            _ if weight <= 0.0 => Edge::start(),
            None => self.end().into(),
            Some(key) => self.edge_in_tie(key, weight, slack),
        }
    }

    fn edge_in_tie(&self, key: Key, weight: f64, slack: f64) -> Edge {
        let (before, after) = (self.cut_through(key.just_better()), self.cut_through(key));
        let (from, to) = (
            self.above(before).all().weight,
            self.above(after).all().weight,
        );
        if to <= weight + slack {
            after.into()
        } else {
            Edge {
                before,
                after,
                fraction: (weight - from) / (to - from),
            }
        }
    }

    /// The edge at the depth `numerator / denominator`.
    pub fn edge_at_ratio(&self, numerator: u64, denominator: u128) -> Edge {
        let total = self.total().all();
        if self.is_weighted() {
            return self.edge_at(total.weight * numerator as f64 / denominator as f64);
        }
        let rows =
            (total.count as u128).saturating_sub(1) * u128::from(numerator) / denominator + 1;
        self.edge_at(rows as f64)
    }

    /// The edge at `depth`, which is taken as the decimal that it prints as: 0.3 is three tenths exactly.
    pub fn edge_at_depth(&self, depth: f64) -> Edge {
        const DENOMINATOR: u64 = 10u64.pow(15);
        self.edge_at_ratio(
            ((depth * DENOMINATOR as f64).round() as u64).max(1),
            DENOMINATOR.into(),
        )
    }
}
