//! Turns each score column of a table into its ranking, and accounts for every row.

use rayon::prelude::*;

use crate::dataset::{Categories, Scores, Status, Table};
use crate::ranking::{Ranking, Weighing};
use crate::results::Tally;
use crate::spec::{Model, Spec};

/// One model on one table.
pub struct Ranked {
    pub model: Model,
    pub grade: Option<Categories>,
    /// With a treatment, of the treated rows only.
    pub ranking: Ranking,
    /// With a treatment: the ranking of both arms, and of the control arm.
    pub test: Option<(Ranking, Ranking)>,
    /// Which scores are blank, if any is and another model could be compared with this one.
    pub blank: Option<Vec<bool>>,
    pub tally: Tally,
}

pub fn weighing(table: &Table) -> Weighing<'_> {
    Weighing::new(table.repeats.as_deref(), table.weight.as_deref())
}

/// Takes the score columns out of `table`.
pub fn rank(table: &mut Table, spec: &Spec) -> Vec<Ranked> {
    let columns = std::mem::take(&mut table.models);
    let (table, compared) = (&*table, columns.len() > 1 && table.labelled);
    let weighing = weighing(table);
    let uses_rows = compared
        || !weighing.is_plain()
        || table.amount.is_some()
        || table.cluster.is_some()
        || table.treated.is_some()
        || table.period.is_some()
        || table.fold.is_some()
        || !table.segments.is_empty();
    let rank = |Scores {
                    model,
                    values,
                    grade,
                }: Scores| {
        let any_blank = values
            .par_chunks(1 << 16)
            .any(|scores| scores.iter().fold(false, |any, score| any | score.is_nan()));
        let tally = tally(table, &model, any_blank.then_some(&values), &weighing);
        let blank =
            (any_blank && compared).then(|| values.iter().map(|score| score.is_nan()).collect());
        let mut ranking = if uses_rows || grade.is_some() {
            Ranking::of_rows(values, &table.status, model.direction(), &weighing)
        } else {
            Ranking::of_scores(values, &table.status, model.direction())
        };
        if let Some(rate) = spec.true_rate {
            ranking.restate(rate.0);
        }
        let test = table.treated.as_ref().map(|treated| {
            let mut arms = ranking.split(2, &weighing, |row| Some(u16::from(treated[row])));
            (
                std::mem::replace(&mut ranking, arms.remove(1)),
                arms.remove(0),
            )
        });
        let count = |ranking: &Ranking| ranking.total().all().count as u64;
        let tally = Tally {
            used: count(&ranking),
            control: test.as_ref().map_or(0, |(_, control)| count(control)),
            ..tally
        };
        Ranked {
            model,
            grade,
            ranking,
            test,
            blank,
            tally,
        }
    };
    columns.into_par_iter().map(rank).collect()
}

/// `scores` is given only if one is blank.
fn tally(table: &Table, model: &Model, scores: Option<&Vec<f64>>, weighing: &Weighing) -> Tally {
    let read = table
        .repeats
        .as_ref()
        .map_or(table.status.len() as u64, |repeats| repeats.iter().sum());
    let mut tally = Tally {
        model: model.name().to_owned(),
        sample: table.sample.clone(),
        read,
        ..Tally::default()
    };
    let all_usable =
        table.status.iter().map(|&status| status as u8).max() <= Some(Status::Positive as u8);
    if all_usable && scores.is_none() {
        return tally;
    }
    for (row, status) in table.status.iter().enumerate() {
        let reason = match status {
            Status::BlankOutcome => &mut tally.blank_outcome,
            Status::OtherOutcome => &mut tally.other_outcome,
            Status::Unmatched => &mut tally.unmatched,
            Status::BlankTreatment => &mut tally.blank_treatment,
            Status::ZeroWeight => &mut tally.zero_weight,
            _ if scores.is_some_and(|scores| scores[row].is_nan()) => &mut tally.blank_score,
            Status::Positive | Status::Negative => continue,
        };
        *reason += weighing.repeats_of(row);
        tally.excluded += weighing.repeats_of(row);
    }
    tally
}
