//! Rows, summed by the decile that each offer's score puts them in.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::dataset::{Scores, Status};
use crate::ranking::{Keep, Key, Mass, MassSum, Ranking, Weighing};
use crate::spec::Direction;

/// The arm before the offers.
pub const CONTROL: usize = 0;
/// With many offers, each score is cut more coarsely, so that the cells stay within this.
const MOST_CELLS: u64 = 100_000;
const BITS_PER_OFFER: usize = 4;

/// One decile of each offer's score, packed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u64);

impl Cell {
    #[inline]
    pub fn bin(self, offer: usize) -> usize {
        (self.0 >> (offer * BITS_PER_OFFER)) as usize % (1 << BITS_PER_OFFER)
    }
}

/// How each offer's score is cut. Equal scores stay together.
#[derive(Debug, Clone)]
pub struct Deciles(Vec<Cutting>);

#[derive(Debug, Clone)]
struct Cutting {
    direction: Direction,
    /// The worst key of each bin.
    ends: Vec<Key>,
}

impl Deciles {
    /// None if a score is blank in every row that has an outcome.
    pub fn of(scores: &[&Scores], status: &[Status], weighing: &Weighing) -> Option<Self> {
        let bins = (2..=10u64).rfind(|bins| bins.pow(scores.len() as u32) <= MOST_CELLS)?;
        let cutting = |scores: &&Scores| {
            let direction = scores.model.direction();
            let ranking = Ranking::new(
                scores.values.clone(),
                status,
                direction,
                weighing,
                Keep::Scores,
            );
            let cuts = (1..=bins).map(|bin| ranking.edge_at_ratio(bin, bins.into()).after);
            let mut ends = cuts
                .map(|cut| ranking.key_above(cut))
                .collect::<Option<Vec<Key>>>()?;
            ends.dedup();
            Some(Cutting { direction, ends })
        };
        scores
            .par_iter()
            .map(cutting)
            .collect::<Option<_>>()
            .map(Self)
    }

    /// The worst score in each bin of an offer.
    pub fn cutoffs(&self, offer: usize) -> Vec<f64> {
        let Cutting { direction, ends } = &self.0[offer];
        ends.iter().map(|key| key.score(*direction)).collect()
    }

    /// None if the row lacks a score.
    #[inline]
    pub fn cell(&self, scores: &[&Scores], row: usize) -> Option<Cell> {
        let mut packed = 0;
        for (offer, (cutting, scores)) in self.0.iter().zip(scores).enumerate() {
            let score = Some(scores.values[row]).filter(|score| !score.is_nan())?;
            let key = Key::of(score, cutting.direction);
            let better = cutting.ends.iter().filter(|&&end| end < key).count();
            packed |= (better.min(cutting.ends.len() - 1) as u64) << (offer * BITS_PER_OFFER);
        }
        Some(Cell(packed))
    }
}

/// How many there are to choose from in each cell.
#[derive(Debug, Clone)]
pub struct Headcount(pub(super) Vec<(Cell, f64)>);

impl Headcount {
    /// `cells` gives each row that counts with its cell.
    pub fn of(cells: impl Iterator<Item = (usize, Cell)>, weighing: &Weighing) -> Self {
        let mut sums = foldhash::HashMap::<Cell, MassSum>::default();
        for (row, cell) in cells {
            weighing.add_row(sums.entry(cell).or_default(), row);
        }
        let mut counts: Vec<(Cell, f64)> = sums
            .iter()
            .map(|(&cell, sum)| (cell, weighing.mass(sum).weight))
            .collect();
        counts.sort_by_key(|&(cell, _)| cell);
        Self(counts)
    }

    pub fn total(&self) -> f64 {
        self.0.iter().map(|(_, rows)| rows).sum()
    }

    pub fn scaled_to(mut self, total: f64) -> Self {
        let factor = total / self.total();
        self.0.iter_mut().for_each(|(_, rows)| *rows *= factor);
        self
    }
}

/// The rows of a test.
pub struct ArmRows<'a> {
    pub status: &'a [Status],
    pub weighing: &'a Weighing<'a>,
    /// None where every response is worth 1.
    pub amounts: Option<&'a [f64]>,
}

/// One arm in one cell.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sums {
    pub rows: f64,
    pub responses: f64,
    pub worth: f64,
    /// Of the worth.
    pub variance: f64,
}

#[derive(Debug)]
pub struct Test {
    pub(super) cells: Vec<Cell>,
    /// For each cell, the control group's and then each offer's.
    pub(super) sums: Vec<Sums>,
    /// The number of bins of each offer.
    pub(super) bins: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct RunningSums {
    rows: MassSum,
    responses: MassSum,
    worth: MassSum,
}

impl Test {
    /// `placed` gives each row that counts with its cell and its offer, which is None in the control group.
    pub fn of(
        deciles: &Deciles,
        rows: &ArmRows,
        placed: impl Iterator<Item = (usize, Cell, Option<usize>)>,
    ) -> Self {
        let ArmRows {
            status,
            weighing,
            amounts,
        } = *rows;
        let arms = deciles.0.len() + 1;
        let worth: Option<Vec<f64>> = amounts.map(|amounts| {
            (0..amounts.len())
                .map(|row| amounts[row] * weighing.weight_of(row))
                .collect()
        });
        let by_worth = worth.as_deref().map_or(*weighing, |worth| {
            Weighing::new(weighing.repeats, Some(worth))
        });
        let mut running = foldhash::HashMap::<Cell, Vec<RunningSums>>::default();
        for (row, cell, offer) in placed {
            let of_cell = running
                .entry(cell)
                .or_insert_with(|| vec![RunningSums::default(); arms]);
            let sums = &mut of_cell[offer.map_or(CONTROL, |offer| offer + 1)];
            weighing.add_row(&mut sums.rows, row);
            if status[row] == Status::Positive {
                weighing.add_row(&mut sums.responses, row);
                by_worth.add_row(&mut sums.worth, row);
            }
        }
        let running: BTreeMap<Cell, Vec<RunningSums>> = running.into_iter().collect();
        let mean_of_arm = |arm: usize| {
            let worth: f64 = running
                .values()
                .map(|sums| by_worth.mass(&sums[arm].worth).weight)
                .sum();
            let rows: f64 = running
                .values()
                .map(|sums| weighing.mass(&sums[arm].rows).weight)
                .sum();
            worth / rows
        };
        let means: Vec<f64> = (0..arms).map(mean_of_arm).collect();
        let finished = |(sums, &mean): (&RunningSums, &f64)| {
            let rows = weighing.mass(&sums.rows);
            let worth = by_worth.mass(&sums.worth);
            Sums {
                rows: rows.weight,
                responses: weighing.mass(&sums.responses).weight,
                worth: worth.weight,
                variance: squares_around(mean, rows, worth),
            }
        };
        Self {
            sums: running
                .values()
                .flat_map(|sums| sums.iter().zip(&means).map(finished))
                .collect(),
            cells: running.into_keys().collect(),
            bins: deciles.0.iter().map(|cutting| cutting.ends.len()).collect(),
        }
    }

    #[inline]
    pub(super) fn index(&self, cell: usize, arm: usize) -> usize {
        cell * (self.bins.len() + 1) + arm
    }
}

/// Around the arm's `mean`, since a cell may hold one row and so show no variance of its own.
fn squares_around(mean: f64, rows: Mass, worth: Mass) -> f64 {
    if rows.weight <= 0.0 {
        return 0.0;
    }
    let row_weight = rows.square / rows.weight;
    (worth.square - 2.0 * mean * worth.weight * row_weight + mean * mean * rows.square).max(0.0)
}
