//! Two models on the same rows: DeLong's paired test of the AUC, a paired test of gain, and the swap set.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::arithmetic::ratio;
use super::auc;
use super::depth::GainInfluence;
use super::distributions::two_sided_p;
use super::interval::{self, Estimate, Influence, NO_VARIANCE};
use super::places::{DepthEdge, Place, Places};
use super::zone_grid::ZoneGrid;
use crate::dataset::Status;
use crate::ranking::{Cut, Edge, Mass, MassSum, PerClass, Selection, Unit, Weighing};

/// Placements that differ by less than this are equal: rounding alone must not give two like rankings a variance.
const SAME_PLACEMENT: f64 = 1e-13;
/// A placement's difference between the models, less its mean, lies within 2 either way.
const LARGEST_SQUARE: f64 = 4.0;
/// Rows that are placed in every model before any pair is summed.
const ROWS_PER_BLOCK: usize = 1 << 18;
/// Rows that one thread places at a time, within its cache.
const ROWS_PER_TASK: usize = 1 << 10;
/// Crossings of zones that are summed in one pass over the rows. They take 100 MB.
const CROSSINGS_PER_PASS: usize = 1 << 20;

/// One model's scores, in the order of the rows, and their places.
pub struct Entrant<'a> {
    pub scores: &'a [f64],
    pub places: Places,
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

/// Rows of one class that lie alike, in each model, above a depth's edge, in its tie or below it.
struct Crossing {
    positive: bool,
    rows: Mass,
    end_in_a: Cut,
    end_in_b: Cut,
}

/// Tests each of `pairs`. All `entrants` must have ranked just the rows to which `status` gives a class.
pub fn compare(
    entrants: &BTreeMap<usize, Entrant>,
    pairs: &[[usize; 2]],
    status: &[Status],
    weighing: &Weighing,
    z: f64,
) -> Vec<Paired> {
    let zones = entrants
        .values()
        .map(|entrant| entrant.places.zone_ends.len());
    let pairs_per_pass = (CROSSINGS_PER_PASS / zones.max().unwrap_or(1).pow(2)).max(1);
    let mut tested = Vec::new();
    for pairs in pairs.chunks(pairs_per_pass) {
        let sums = sum_rows(entrants, pairs, status, weighing);
        tested.par_extend(sums.into_par_iter().map(|sums| sums.test(weighing, z)));
    }
    tested
}

fn sum_rows<'a>(
    entrants: &'a BTreeMap<usize, Entrant>,
    pairs: &[[usize; 2]],
    status: &[Status],
    weighing: &Weighing,
) -> Vec<PairSums<'a>> {
    let empty =
        |[a, b]: &[usize; 2]| PairSums::new(&entrants[a].places, &entrants[b].places, weighing);
    let mut sums: Vec<PairSums> = pairs.iter().map(empty).collect();
    let block_rows = ROWS_PER_BLOCK.min(status.len());
    let mut placed = BTreeMap::new();
    for &model in pairs.iter().flatten() {
        placed
            .entry(model)
            .or_insert_with(|| vec![Place::default(); block_rows]);
    }

    for start in (0..status.len()).step_by(ROWS_PER_BLOCK) {
        let block = start..status.len().min(start + ROWS_PER_BLOCK);
        let status = &status[block.clone()];
        // One model at a time, so that all threads share its places in the cache.
        for (model, places) in &mut placed {
            entrants[model].place(block.clone(), status, places);
        }
        sums.par_iter_mut().zip(pairs).for_each(|(sums, [a, b])| {
            sums.add(start, status, &placed[a], &placed[b], weighing);
        });
    }
    sums
}

impl Entrant<'_> {
    /// `status` and `places` start at the first of `rows`.
    fn place(&self, rows: Range<usize>, status: &[Status], places: &mut [Place]) {
        let tasks = (
            self.scores[rows].par_chunks(ROWS_PER_TASK),
            status.par_chunks(ROWS_PER_TASK),
            places.par_chunks_mut(ROWS_PER_TASK),
        );
        tasks
            .into_par_iter()
            .for_each(|(scores, status, places)| self.places.find(scores, status, places));
    }
}

/// What the rows so far add up to, for one pair of models.
struct PairSums<'a> {
    a: &'a Places,
    b: &'a Places,
    /// A line for each zone of `a`, with a cell for each of `b`.
    crossings: Vec<PerClass<MassSum>>,
    /// The squared deviations of the placements' differences, in whole `unit`s.
    squares: PerClass<u128>,
    unit: Unit,
}

impl<'a> PairSums<'a> {
    fn new(a: &'a Places, b: &'a Places, weighing: &Weighing) -> Self {
        Self {
            a,
            b,
            crossings: vec![PerClass::default(); a.zone_ends.len() * b.zone_ends.len()],
            squares: PerClass::default(),
            unit: Unit::for_terms_up_to(LARGEST_SQUARE * weighing.heaviest * weighing.heaviest),
        }
    }

    /// Adds the rows from `start` on.
    fn add(
        &mut self,
        start: usize,
        status: &[Status],
        in_a: &[Place],
        in_b: &[Place],
        weighing: &Weighing,
    ) {
        let difference = self.a.area - self.b.area;
        let width = self.b.zone_ends.len();
        for (((&status, a), b), row) in status.iter().zip(in_a).zip(in_b).zip(start..) {
            if !status.is_class() {
                continue;
            }
            let positive = status == Status::Positive;
            weighing.add_row(
                self.crossings[a.zone * width + b.zone].of_mut(positive),
                row,
            );
            let deviation = (a.placement - b.placement - difference) * weighing.weight_of(row);
            if deviation.abs() > weighing.heaviest * SAME_PLACEMENT {
                *self.squares.of_mut(positive) += self
                    .unit
                    .units(deviation * deviation, weighing.repeats_of(row));
            }
        }
    }

    fn test(self, weighing: &Weighing, z: f64) -> Paired {
        let Self {
            a,
            b,
            squares,
            unit,
            ..
        } = self;
        let deviations = PerClass {
            positives: unit.value(squares.positives) * a.factors.positives.powi(2),
            negatives: unit.value(squares.negatives) * a.factors.negatives.powi(2),
        };
        let grid = ZoneGrid::new(self.crossings, b.zone_ends.len());
        let depths = a.depths.iter().zip(&b.depths).map(|(&in_a, &in_b)| {
            let crossings = crossings(&grid, a, in_a.edge, b, in_b.edge, weighing);
            at_depth(&crossings, in_a, in_b, a, z)
        });
        Paired {
            total: a.total,
            auc: test(
                a.area - b.area,
                auc::delong_variance(deviations, a.total, a.sizes),
                z,
            ),
            depths: depths.collect(),
        }
    }
}

/// Those that have rows, at one depth.
fn crossings(
    grid: &ZoneGrid,
    a: &Places,
    edge_a: Edge,
    b: &Places,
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
    whole: &Places,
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
    let seen = interval::variance(&influences, whole.restated);
    // Rankings that swap nothing stay without a test.
    let variance = if seen > NO_VARIANCE {
        seen + unseen_swaps(a.influence, b.influence, whole.total)
    } else {
        seen
    };
    PairedDepth {
        gain: test(a.influence.gain - b.influence.gain, Some(variance), z),
        // Ties are taken to be broken alike in both models, so that equal rankings swap nothing.
        only_a: swapped(crossings, |crossing| in_a(crossing) - in_b(crossing)),
        only_b: swapped(crossings, |crossing| in_b(crossing) - in_a(crossing)),
    }
}

/// The variance of one heavy row of each class that only one model selects, beyond that of an ordinary row.
///
/// Under strata such rows hold most of the variance, and a sample often has none. With equal weights this is 0.
fn unseen_swaps(a: GainInfluence, b: GainInfluence, total: Selection) -> f64 {
    let of_class = |rows: Mass, outcome: f64| {
        let heavy = rows.square / rows.weight;
        let ordinary = rows.weight / rows.count;
        let only_a = a.of(outcome, 1.0) - b.of(outcome, 0.0);
        let only_b = a.of(outcome, 0.0) - b.of(outcome, 1.0);
        (heavy.powi(2) - ordinary.powi(2)).max(0.0) * (only_a.powi(2) + only_b.powi(2))
    };
    of_class(total.positives, 1.0) + of_class(total.negatives, 0.0)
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
