//! Every row of a sample that counts, whatever its score and its outcome.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::rank;
use super::scored::restated_weights;
use crate::dataset::{Feature, Status, Table};
use crate::ranking::{Keep, Mass, MassSum, Ranking, Weighing};
use crate::read::class_key;
use crate::spec::Direction;

/// A name as it is written, and its rows. They are listed by a key that all its spellings share.
pub type Masses = BTreeMap<String, (String, Mass)>;

/// The rows of one sample, as they count towards its population.
pub struct Population<'a> {
    pub table: &'a Table,
    restated: Option<Vec<f64>>,
    /// `Negative` for every row that counts.
    status: Vec<Status>,
}

impl<'a> Population<'a> {
    /// `labelled` tells how `true_rate` reweights the classes.
    pub fn new(table: &'a Table, labelled: &Ranking) -> Self {
        let weighing = rank::weighing(table);
        let status_of = |row| {
            if weighing.weight_of(row) > 0.0 {
                Status::Negative
            } else {
                Status::ZeroWeight
            }
        };
        Self {
            table,
            restated: restated_weights(table, &weighing, labelled),
            status: (0..table.status.len()).map(status_of).collect(),
        }
    }

    fn weighing(&self) -> Weighing<'_> {
        let weights = self.restated.as_deref().or(self.table.weight.as_deref());
        Weighing::new(self.table.repeats.as_deref(), weights)
    }

    fn rows(&self) -> impl Iterator<Item = usize> {
        (0..self.status.len()).filter(|&row| self.status[row] == Status::Negative)
    }

    pub fn mass_where(&self, keep: impl Fn(usize) -> bool) -> Mass {
        let weighing = self.weighing();
        let mut sum = MassSum::default();
        for row in self.rows().filter(|&row| keep(row)) {
            weighing.add_row(&mut sum, row);
        }
        weighing.mass(&sum)
    }

    /// The lowest value first.
    pub fn ranking(&self, values: &[f64]) -> Ranking {
        Ranking::new(
            values.to_vec(),
            &self.status,
            Direction::LessLikely,
            &self.weighing(),
            Keep::Scores,
        )
    }

    pub fn masses(&self, feature: &Feature) -> Masses {
        let weighing = self.weighing();
        let mut sums: BTreeMap<String, MassSum> = BTreeMap::new();
        match feature {
            Feature::Names(column) => {
                let mut by_code = vec![MassSum::default(); column.names.len()];
                for row in self.rows() {
                    weighing.add_row(&mut by_code[usize::from(column.codes[row])], row);
                }
                sums.extend(column.names.iter().cloned().zip(by_code));
            }
            Feature::Numbers(values) => {
                let mut by_bits: HashMap<u64, MassSum> = HashMap::default();
                for row in self.rows() {
                    weighing.add_row(by_bits.entry(values[row].to_bits()).or_default(), row);
                }
                for (bits, sum) in by_bits {
                    // Adding 0 makes -0 the same as 0.
                    let value = f64::from_bits(bits) + 0.0;
                    let name = if value.is_nan() {
                        String::new()
                    } else {
                        value.to_string()
                    };
                    let total = sums.entry(name).or_default();
                    *total = *total + sum;
                }
            }
        }
        let mut masses = Masses::new();
        for (name, sum) in sums {
            let (_, mass) = masses
                .entry(class_key(&name))
                .or_insert((name, Mass::default()));
            *mass = *mass + weighing.mass(&sum);
        }
        masses
    }
}
