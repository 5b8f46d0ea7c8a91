//! Two models on the same rows: DeLong's paired test of the AUC, a paired test of gain, and the swap set.

use serde::Serialize;

use super::auc::{self, NO_VARIANCE};
use super::depth::GainInfluence;
use super::distributions::two_sided_p;
use super::interval::{self, Estimate, Influence};
use super::ratio;
use crate::dataset::Status;
use crate::ranking::{Cut, Edge, Mass, MassSum, Ranking, Selection, Unit, Weighing};

/// Where each row of a table stands in one model's ranking.
#[derive(Debug)]
pub struct Standings {
    area: f64,
    total: Selection,
    /// What `true_rate` multiplies the weight of a negative and of a positive by.
    factors: [f64; 2],
    restated: bool,
    /// Each row's DeLong placement.
    placements: Vec<f64>,
    /// Each row's zone, from 1; 0 for a row that is not ranked.
    zones: Vec<u16>,
    /// The cut that ends each zone. No depth's edge falls inside a zone.
    zone_ends: Vec<Cut>,
    depths: Vec<(Edge, GainInfluence)>,
}

/// A difference, model a less model b, with its test. The test is None where the difference has no variance.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Difference {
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
    pub auc: Difference,
    /// At each depth: the difference in gain, and the rows of a alone and of b alone.
    pub depths: Vec<(Difference, [Swapped; 2])>,
}

impl Standings {
    /// None without both classes. The ranking must have kept its rows, of which the table has `rows`.
    pub fn new(ranking: &Ranking, edges: &[Edge], rows: usize) -> Option<Self> {
        let (area, _) = auc::area(ranking)?;
        let total = ranking.total();
        let zone_ends = ranking.zone_ends(edges);
        let between = |from: Cut, to: Cut| {
            [
                &ranking.positives.rows[from.positives as usize..to.positives as usize],
                &ranking.negatives.rows[from.negatives as usize..to.negatives as usize],
            ]
        };
        let mut placements = vec![0.0; rows];
        for (pair, (above, step)) in ranking.corners().windows(2).zip(ranking.steps()) {
            let placed: [f64; 2] = auc::placements(above, step, total).into();
            for (rows, placement) in between(pair[0], pair[1]).into_iter().zip(placed) {
                rows.iter()
                    .for_each(|&row| placements[row as usize] = placement);
            }
        }
        let mut zones = vec![0; rows];
        for (pair, zone) in zone_ends.windows(2).zip(1..) {
            between(pair[0], pair[1])
                .into_iter()
                .flatten()
                .for_each(|&row| zones[row as usize] = zone);
        }
        Some(Self {
            area,
            total,
            factors: [ranking.negatives.factor, ranking.positives.factor],
            restated: ranking.restated,
            placements,
            zones,
            zone_ends,
            depths: edges
                .iter()
                .map(|&edge| (edge, GainInfluence::at(ranking, edge)))
                .collect(),
        })
    }
}

/// Rows of one class that share a zone in each model.
struct Cell {
    positive: bool,
    rows: Mass,
    zone_ends: [Cut; 2],
}

/// `a` and `b` must rank the same rows.
pub fn compare(
    a: &Standings,
    b: &Standings,
    status: &[Status],
    weighing: &Weighing,
    z: f64,
) -> Paired {
    let difference = a.area - b.area;
    let unit = Unit::for_terms_up_to(4.0 * weighing.heaviest * weighing.heaviest);
    let width = b.zone_ends.len();
    let mut sums = vec![[MassSum::default(); 2]; a.zone_ends.len() * width];
    let mut deviations = [0u128; 2];
    let rows = a
        .zones
        .iter()
        .zip(&b.zones)
        .zip(a.placements.iter().zip(&b.placements))
        .zip(status);
    for (row, (((&zone_a, &zone_b), (in_a, in_b)), &status)) in rows.enumerate() {
        if zone_a != 0 {
            let class = usize::from(status == Status::Positive);
            weighing.add_row(
                &mut sums[usize::from(zone_a) * width + usize::from(zone_b)][class],
                row,
            );
            let deviation = (in_a - in_b - difference) * weighing.weight_of(row);
            // Rounding alone must not give two identical rankings a variance.
            let square = if deviation.abs() > weighing.heaviest * 1e-13 {
                deviation * deviation
            } else {
                0.0
            };
            deviations[class] += unit.units(square, weighing.repeats_of(row));
        }
    }
    let of_class = |class: usize, rows: Mass| {
        auc::class_variance(
            unit.value(deviations[class]) * a.factors[class].powi(2),
            rows,
        )
    };
    let variance = of_class(0, a.total.negatives)
        .zip(of_class(1, a.total.positives))
        .map(|(x, y)| x + y);

    let cells = sums.iter().enumerate().flat_map(|(index, classes)| {
        [0, 1].map(|class| Cell {
            positive: class == 1,
            rows: weighing.mass(&classes[class]).reweighted(a.factors[class]),
            zone_ends: [a.zone_ends[index / width], b.zone_ends[index % width]],
        })
    });
    let cells: Vec<Cell> = cells.filter(|cell| cell.rows.count > 0.0).collect();
    let depths = a
        .depths
        .iter()
        .zip(&b.depths)
        .map(|(&in_a, &in_b)| at_depth(&cells, [in_a, in_b], a.restated, z));
    Paired {
        total: a.total,
        auc: test(difference, variance, z),
        depths: depths.collect(),
    }
}

fn at_depth(
    cells: &[Cell],
    models: [(Edge, GainInfluence); 2],
    restated: bool,
    z: f64,
) -> (Difference, [Swapped; 2]) {
    let chances =
        |cell: &Cell| [0, 1].map(|model| models[model].0.chance_above(cell.zone_ends[model]));
    let influence = |cell: &Cell| {
        let ([in_a, in_b], outcome) = (chances(cell), f64::from(u8::from(cell.positive)));
        Influence {
            positive: cell.positive,
            rows: cell.rows,
            value: models[0].1.of(outcome, in_a) - models[1].1.of(outcome, in_b),
        }
    };
    let variance = interval::variance(&cells.iter().map(influence).collect::<Vec<_>>(), restated);
    // Ties are taken to be broken alike in both models, so that equal rankings swap nothing.
    let swapped = [0, 1].map(|model| {
        let alone = |cell: &Cell| {
            cell.rows.weight * (chances(cell)[model] - chances(cell)[1 - model]).max(0.0)
        };
        let rows: f64 = cells.iter().map(alone).sum();
        let positives = cells
            .iter()
            .filter(|cell| cell.positive)
            .map(alone)
            .sum::<f64>()
            + 0.0;
        Swapped {
            rows,
            positives,
            rate: ratio(positives, rows),
        }
    });
    (
        test(models[0].1.gain - models[1].1.gain, Some(variance), z),
        swapped,
    )
}

fn test(difference: f64, variance: Option<f64>, z: f64) -> Difference {
    let variance = variance.filter(|&variance| variance > NO_VARIANCE);
    let statistic = variance.map(|variance| difference / variance.sqrt());
    let estimate = Estimate::normal(difference, variance, z).map(|end| end.clamp(-1.0, 1.0));
    Difference {
        estimate,
        z: statistic,
        p: statistic.map(two_sided_p),
    }
}
