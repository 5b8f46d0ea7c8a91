//! Finds the edge at a depth, which may fall inside a tie, and what it selects.

use super::cut::{Cut, Edge, Selection};
use super::key::Key;
use super::mass::Mass;
use super::sorted::Ranking;

/// Weighted sums carry about this much relative rounding, which must not open the next tie.
const SUM_ROUNDING: f64 = 1e-12;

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
        if weight <= 0.0 {
            return Edge::start();
        }
        let slack = if self.is_weighted() {
            weight * SUM_ROUNDING
        } else {
            0.0
        };
        match self.first_key_where(|cut| self.above(cut).all().weight >= weight - slack) {
            Some(key) => self.edge_in_tie(key, weight, slack),
            None => self.end().into(),
        }
    }

    /// The best score whose cut `is_enough`, as every later one must be, and the start must not.
    fn first_key_where(&self, is_enough: impl Fn(Cut) -> bool) -> Option<Key> {
        let corners = self.corners();
        let next = corners.partition_point(|&cut| !is_enough(cut));
        let to = *corners.get(next)?;
        let from = corners[next.checked_sub(1)?];
        // Between two corners lies either one score that positives have, or else negatives alone.
        if to.positives > from.positives {
            return self.key_above(to);
        }
        let negatives = &self.negatives.keys[from.negatives as usize..to.negatives as usize];
        let falls_short = |&key: &Key| {
            let tie_end = from.negatives + negatives.partition_point(|&other| other <= key) as u32;
            !is_enough(Cut {
                negatives: tie_end,
                ..from
            })
        };
        negatives
            .get(negatives.partition_point(falls_short))
            .copied()
    }

    fn edge_in_tie(&self, key: Key, weight: f64, slack: f64) -> Edge {
        let before = self.cut_through(key.just_better());
        let after = self.cut_through(key);
        let from = self.above(before).all().weight;
        let to = self.above(after).all().weight;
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
        // A float holds any decimal of fifteen digits.
        const DENOMINATOR: u64 = 10u64.pow(15);
        let numerator = (depth * DENOMINATOR as f64).round() as u64;
        self.edge_at_ratio(numerator.max(1), DENOMINATOR.into())
    }
}
