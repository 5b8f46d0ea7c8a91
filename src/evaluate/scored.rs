//! The ranking of every scored row, for what needs no outcome.

use crate::dataset::{Status, Table};
use crate::ranking::{Keep, Ranking, Weighing};

/// Every row that has a score. Those that also have a usable outcome are the positives, and the others the negatives.
pub struct Scored {
    pub ranking: Ranking,
    /// Each row's weight with `true_rate` applied, since the classes here are not the ones that it reweights.
    restated_weights: Option<Vec<f64>>,
}

impl Scored {
    /// `labelled` is the ranking of the same `scores` on the rows that have an outcome.
    pub fn new(
        scores: Vec<f64>,
        table: &Table,
        weighing: &Weighing,
        labelled: &Ranking,
        keep: Keep,
    ) -> Self {
        let rows = table.status.iter().enumerate();
        let has_outcome = rows.map(|(row, status)| match status {
            Status::Positive | Status::Negative => Status::Positive,
            Status::ZeroWeight => Status::ZeroWeight,
            _ if weighing.weight_of(row) == 0.0 => Status::ZeroWeight,
            _ => Status::Negative,
        });
        let restated_weights = restated_weights(table, weighing, labelled);
        let status: Vec<Status> = has_outcome.collect();
        let weighing = own_weighing(weighing, restated_weights.as_deref());
        let ranking = Ranking::new(scores, &status, labelled.direction, &weighing, keep);
        Self {
            ranking,
            restated_weights,
        }
    }

    /// How its rows count, given how the table's do.
    pub fn weighing<'a>(&'a self, of_table: &Weighing<'a>) -> Weighing<'a> {
        own_weighing(of_table, self.restated_weights.as_deref())
    }
}

fn own_weighing<'a>(of_table: &Weighing<'a>, restated: Option<&'a [f64]>) -> Weighing<'a> {
    match restated {
        Some(weights) => Weighing::new(of_table.repeats, Some(weights)),
        None => *of_table,
    }
}

/// Each row's weight with `true_rate` applied; None if `labelled` is not restated.
pub fn restated_weights(
    table: &Table,
    weighing: &Weighing,
    labelled: &Ranking,
) -> Option<Vec<f64>> {
    let restated = table
        .status
        .iter()
        .enumerate()
        .map(|(row, status)| match status {
            Status::Positive => weighing.weight_of(row) * labelled.positives.factor,
            Status::Negative => weighing.weight_of(row) * labelled.negatives.factor,
            _ => weighing.weight_of(row),
        });
    labelled.restated.then(|| restated.collect())
}
