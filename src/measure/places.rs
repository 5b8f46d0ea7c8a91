//! Where a score stands in a ranking, for tests that set two rankings side by side row by row.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::auc;
use super::depth::GainInfluence;
use crate::dataset::Status;
use crate::ranking::{Bounds, Cut, Edge, Key, PerClass, Ranking, Selection};
use crate::spec::Direction;

/// What a paired test needs of a ranking. It grows with the positives, and not with the rows.
#[derive(Debug)]
pub struct Places {
    pub(super) area: f64,
    pub(super) total: Selection,
    pub(super) sizes: PerClass<f64>,
    /// What `true_rate` multiplies each weight by.
    pub(super) factors: PerClass<f64>,
    pub(super) restated: bool,
    /// The cut that ends each zone, from an empty zone 0. No depth's edge falls inside a zone.
    pub(super) zone_ends: Vec<Cut>,
    pub(super) depths: Vec<DepthEdge>,
    direction: Direction,
    /// The worst key of each zone from 1.
    zone_keys: Bounds,
    /// Each score that a positive has.
    tie_keys: Bounds,
    /// One for each of `tie_keys`, and two for the rows below them all.
    ties: Vec<Tie>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct DepthEdge {
    pub edge: Edge,
    pub influence: GainInfluence,
}

/// Where one row stands.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Place {
    /// DeLong's placement.
    pub placement: f64,
    pub zone: usize,
}

/// The rows of a score that a positive has.
#[derive(Debug, Clone, Copy)]
struct Tie {
    positives_above: f64,
    placement_of_positives: f64,
}

impl Places {
    /// None without both classes.
    pub fn new(mut ranking: Ranking, edges: &[Edge]) -> Option<Self> {
        let area = auc::pairs(&ranking)?.area;
        let total = ranking.total();
        let sizes = auc::effective_sizes(&ranking);
        let zone_ends = ranking.zone_ends(edges);
        let zone_keys = Bounds::new(zone_ends.iter().filter_map(|&end| ranking.key_above(end)));
        let depth = |&edge| DepthEdge {
            edge,
            influence: GainInfluence::at(&ranking, edge),
        };
        let depths = edges.iter().map(depth).collect();
        // Most of the ranking's memory is given back first. The corners say all that is still needed of these keys.
        ranking.negatives.keys = Vec::new();

        let distinct = ranking
            .positives
            .keys
            .chunk_by(|a, b| a == b)
            .map(|tie| tie[0]);
        Some(Self {
            area,
            total,
            sizes,
            factors: PerClass {
                positives: ranking.positives.factor,
                negatives: ranking.negatives.factor,
            },
            restated: ranking.restated,
            zone_keys,
            zone_ends,
            depths,
            direction: ranking.direction,
            ties: ties(&ranking, total, distinct.clone().count()),
            tie_keys: Bounds::new(distinct),
        })
    }

    /// Finds the place of each row. It means nothing for a row that was not ranked.
    pub(super) fn find(&self, scores: &[f64], status: &[Status], places: &mut [Place]) {
        let keys: Vec<Key> = scores
            .iter()
            .map(|&score| Key::of(score, self.direction))
            .collect();
        let in_ties = self.tie_keys.stretches_of(&keys);
        let in_zones = self.zone_keys.stretches_of(&keys);
        // Fetching all ties first lets the scattered reads overlap.
        let with_next = |&index: &usize| (self.ties[index], self.ties[index + 1].positives_above);
        let ties: Vec<(Tie, f64)> = in_ties.iter().map(with_next).collect();
        for (row, &key) in keys.iter().enumerate() {
            let index = in_ties[row];
            let (tie, through) = ties[row];
            let in_tie = through - tie.positives_above;
            let tied = select_unpredictable(self.tie_keys.get(index) == key, in_tie, 0.0);
            let of_negative =
                auc::share_above(tie.positives_above, tied, self.total.positives.weight);
            let is_positive = status[row] == Status::Positive;
            places[row] = Place {
                placement: select_unpredictable(
                    is_positive,
                    tie.placement_of_positives,
                    of_negative,
                ),
                zone: in_zones[row] + 1,
            };
        }
    }

    /// The zones above `edge`, those of its tie and those below it, where there are any.
    pub(super) fn bands(&self, edge: Edge) -> impl Iterator<Item = Range<usize>> {
        let above = self.zone_ends.partition_point(|&end| end <= edge.before);
        let through = self.zone_ends.partition_point(|&end| end <= edge.after);
        [0..above, above..through, through..self.zone_ends.len()]
            .into_iter()
            .filter(|zones| !zones.is_empty())
    }
}

fn ties(ranking: &Ranking, total: Selection, count: usize) -> Vec<Tie> {
    let mut ties = Vec::with_capacity(count + 2);
    for (ends, step) in ranking.corners().windows(2).zip(ranking.steps()) {
        if ends[1].positives > ends[0].positives {
            ties.push(Tie {
                positives_above: step.above.positives.weight,
                placement_of_positives: auc::placements(step, total).positives,
            });
        }
    }
    let below_all = Tie {
        positives_above: total.positives.weight,
        placement_of_positives: 0.0,
    };
    ties.extend([below_all; 2]);
    ties
}
