//! Two models on the same rows: DeLong's paired test of the AUC, a paired test of gain, and the swap set.

use std::ops::Range;

use serde::Serialize;

use super::arithmetic::ratio;
use super::auc;
use super::depth::GainInfluence;
use super::distributions::two_sided_p;
use super::interval::{self, Estimate, Influence, NO_VARIANCE};
use super::zone_grid::ZoneGrid;
use crate::dataset::Status;
use crate::ranking::{Cut, Edge, Mass, MassSum, PerClass, Ranking, Selection, Unit, Weighing};

/// The zone of a row that is not ranked.
const UNRANKED: u16 = 0;
/// Placements that differ by less than this are equal: rounding alone must not give two like rankings a variance.
const SAME_PLACEMENT: f64 = 1e-13;
/// A placement's difference between the models, less its mean, lies within 2 either way.
const LARGEST_SQUARE: f64 = 4.0;

/// Where each row of a table stands in one model's ranking.
#[derive(Debug)]
pub struct RowPlaces {
    area: f64,
    total: Selection,
    sizes: PerClass<f64>,
    /// What `true_rate` multiplies each weight by.
    factors: PerClass<f64>,
    restated: bool,
    /// Each row's DeLong placement.
    placements: Vec<f64>,
    /// Each row's zone, from 1.
    zones: Vec<u16>,
    /// The cut that ends each zone. No depth's edge falls inside a zone.
    zone_ends: Vec<Cut>,
    depths: Vec<DepthEdge>,
}

#[derive(Debug, Clone, Copy)]
struct DepthEdge {
    edge: Edge,
    influence: GainInfluence,
}

/// A difference, model a less model b, with its test. The test is None where the difference has no variance.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct TestedDifference {
    pub estimate: Estimate,
    pub z: Option<f64>,
    pub p: Option<f64>,
}

/// The rows that only one of the two models selects.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Swapped {
    pub rows: f64,
    pub positives: f64,
    pub rate: Option<f64>,
}

#[derive(Debug, Clone)]
pub struct Paired {
    pub total: Selection,
    pub auc: TestedDifference,
    pub depths: Vec<PairedDepth>,
}

#[derive(Debug, Clone, Copy)]
pub struct PairedDepth {
    pub gain: TestedDifference,
    pub only_a: Swapped,
    pub only_b: Swapped,
}

impl RowPlaces {
    /// None without both classes. The ranking must have kept its rows, of which the table has `rows`.
    pub fn new(ranking: &Ranking, edges: &[Edge], rows: usize) -> Option<Self> {
        let area = auc::pairs(ranking)?.area;
        let total = ranking.total();
        let mut placements = vec![0.0; rows];
        for (stretch, step) in ranking.corners().windows(2).zip(ranking.steps()) {
            assign(
                &mut placements,
                ranking,
                stretch[0],
                stretch[1],
                auc::placements(step, total),
            );
        }
        let zone_ends = ranking.zone_ends(edges);
        let mut zones = vec![UNRANKED; rows];
        for (stretch, zone) in zone_ends.windows(2).zip(1..) {
            assign(
                &mut zones,
                ranking,
                stretch[0],
                stretch[1],
                PerClass {
                    positives: zone,
                    negatives: zone,
                },
            );
        }
        let depth = |&edge| DepthEdge {
            edge,
            influence: GainInfluence::at(ranking, edge),
        };
        Some(Self {
            area,
            total,
            sizes: auc::effective_sizes(ranking),
            factors: PerClass {
                positives: ranking.positives.factor,
                negatives: ranking.negatives.factor,
            },
            restated: ranking.restated,
            placements,
            zones,
            zone_ends,
            depths: edges.iter().map(depth).collect(),
        })
    }

    /// The zones above `edge`, those of its tie and those below it, where there are any.
    fn bands(&self, edge: Edge) -> impl Iterator<Item = Range<usize>> {
        let above = self.zone_ends.partition_point(|&end| end <= edge.before);
        let through = self.zone_ends.partition_point(|&end| end <= edge.after);
        [0..above, above..through, through..self.zone_ends.len()]
            .into_iter()
            .filter(|zones| !zones.is_empty())
    }
}

/// Gives each row between two cuts the value of its class.
#[inline]
fn assign<T: Copy>(column: &mut [T], ranking: &Ranking, from: Cut, to: Cut, values: PerClass<T>) {
    for &row in &ranking.positives.rows[from.positives as usize..to.positives as usize] {
        column[row as usize] = values.positives;
    }
    for &row in &ranking.negatives.rows[from.negatives as usize..to.negatives as usize] {
        column[row as usize] = values.negatives;
    }
}

/// Rows of one class that lie alike, in each model, above a depth's edge, in its tie or below it.
struct Crossing {
    positive: bool,
    rows: Mass,
    end_in_a: Cut,
    end_in_b: Cut,
}

/// `a` and `b` must rank the same rows.
pub fn compare(
    a: &RowPlaces,
    b: &RowPlaces,
    status: &[Status],
    weighing: &Weighing,
    z: f64,
) -> Paired {
    let difference = a.area - b.area;
    let unit = Unit::for_terms_up_to(LARGEST_SQUARE * weighing.heaviest * weighing.heaviest);
    let width = b.zone_ends.len();
    let mut sums = vec![PerClass::<MassSum>::default(); a.zone_ends.len() * width];
    let mut squares = PerClass::<u128>::default();
    for (row, &status) in status.iter().enumerate() {
        if a.zones[row] == UNRANKED {
            continue;
        }
        let positive = status == Status::Positive;
        let crossing = usize::from(a.zones[row]) * width + usize::from(b.zones[row]);
        weighing.add_row(sums[crossing].of_mut(positive), row);
        let deviation =
            (a.placements[row] - b.placements[row] - difference) * weighing.weight_of(row);
        if deviation.abs() > weighing.heaviest * SAME_PLACEMENT {
            *squares.of_mut(positive) +=
                unit.units(deviation * deviation, weighing.repeats_of(row));
        }
    }
    let deviations = PerClass {
        positives: unit.value(squares.positives) * a.factors.positives.powi(2),
        negatives: unit.value(squares.negatives) * a.factors.negatives.powi(2),
    };
    let grid = ZoneGrid::new(sums, width);
    let depths = a.depths.iter().zip(&b.depths).map(|(&in_a, &in_b)| {
        let crossings = crossings(&grid, a, in_a.edge, b, in_b.edge, weighing);
        at_depth(&crossings, in_a, in_b, a.restated, z)
    });
    Paired {
        total: a.total,
        auc: test(
            difference,
            auc::delong_variance(deviations, a.total, a.sizes),
            z,
        ),
        depths: depths.collect(),
    }
}

/// Those that have rows, at one depth.
fn crossings(
    grid: &ZoneGrid,
    a: &RowPlaces,
    edge_a: Edge,
    b: &RowPlaces,
    edge_b: Edge,
    weighing: &Weighing,
) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    for in_a in a.bands(edge_a) {
        for in_b in b.bands(edge_b) {
            for positive in [false, true] {
                let rows = weighing
                    .mass(&grid.sum(&in_a, &in_b, positive))
                    .reweighted(*a.factors.of(positive));
                if rows.count > 0.0 {
                    crossings.push(Crossing {
                        positive,
                        rows,
                        end_in_a: a.zone_ends[in_a.start],
                        end_in_b: b.zone_ends[in_b.start],
                    });
                }
            }
        }
    }
    crossings
}

fn at_depth(
    crossings: &[Crossing],
    a: DepthEdge,
    b: DepthEdge,
    restated: bool,
    z: f64,
) -> PairedDepth {
    let in_a = |crossing: &Crossing| a.edge.chance_above(crossing.end_in_a);
    let in_b = |crossing: &Crossing| b.edge.chance_above(crossing.end_in_b);
    let influence = |crossing: &Crossing| {
        let outcome = f64::from(crossing.positive);
        Influence {
            positive: crossing.positive,
            rows: crossing.rows,
            value: a.influence.of(outcome, in_a(crossing))
                - b.influence.of(outcome, in_b(crossing)),
        }
    };
    let influences: Vec<Influence> = crossings.iter().map(influence).collect();
    let variance = interval::variance(&influences, restated);
    PairedDepth {
        gain: test(a.influence.gain - b.influence.gain, Some(variance), z),
        // Ties are taken to be broken alike in both models, so that equal rankings swap nothing.
        only_a: swapped(crossings, |crossing| in_a(crossing) - in_b(crossing)),
        only_b: swapped(crossings, |crossing| in_b(crossing) - in_a(crossing)),
    }
}

/// `lead` is how much likelier one model is than the other to select a row.
fn swapped(crossings: &[Crossing], lead: impl Fn(&Crossing) -> f64) -> Swapped {
    let mut rows = 0.0;
    let mut positives = 0.0;
    for crossing in crossings {
        let alone = crossing.rows.weight * lead(crossing).max(0.0);
        rows += alone;
        if crossing.positive {
            positives += alone;
        }
    }
    Swapped {
        rows,
        positives,
        rate: ratio(positives, rows),
    }
}

fn test(difference: f64, variance: Option<f64>, z: f64) -> TestedDifference {
    let variance = variance.filter(|&variance| variance > NO_VARIANCE);
    let statistic = variance.map(|variance| difference / variance.sqrt());
    let estimate = Estimate::normal(difference, variance, z).map(|end| end.clamp(-1.0, 1.0));
    TestedDifference {
        estimate,
        z: statistic,
        p: statistic.map(two_sided_p),
    }
}
