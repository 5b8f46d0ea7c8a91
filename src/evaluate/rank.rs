//! Turns each score column of a table into its ranking, and accounts for every row.

use rayon::prelude::*;

use super::samples;
use super::scored::Scored;
use crate::dataset::{Band, Categories, Scores, Status, Table};
use crate::ranking::{Keep, Ranking, Weighing};
use crate::results::Tally;
use crate::spec::{Model, Spec};

/// Scores that one thread searches for a blank at a time.
const SEARCHED_TOGETHER: usize = 1 << 16;

/// One model on one table.
pub struct RankedModel {
    pub model: Model,
    pub grade: Option<Categories>,
    pub bands: Vec<Band>,
    /// With a treatment, of the treated rows only.
    pub ranking: Ranking,
    pub trial: Option<Trial>,
    /// Only where some scored rows have no usable outcome.
    pub scored: Option<Scored>,
    pub true_rate: Option<f64>,
    /// The rows with no score in each period.
    pub unscored_by_period: Vec<u64>,
    pub tally: Tally,
}

impl RankedModel {
    /// How the rows of the population count, given how the table's do.
    pub fn population_weighing<'a>(&'a self, of_table: &Weighing<'a>) -> Weighing<'a> {
        self.scored
            .as_ref()
            .map_or(*of_table, |scored| scored.weighing(of_table))
    }

    /// Whether the population holds rows that are not measured.
    pub fn has_wider_population(&self) -> bool {
        self.scored.is_some() || self.trial.is_some()
    }

    /// Every scored row, whatever its outcome and its arm.
    pub fn population(&self) -> &Ranking {
        match (&self.scored, &self.trial) {
            (Some(scored), _) => &scored.ranking,
            (None, Some(trial)) => &trial.both_arms,
            (None, None) => &self.ranking,
        }
    }
}

/// The further rankings that a treatment brings.
pub struct Trial {
    pub both_arms: Ranking,
    pub control: Ranking,
}

pub fn weighing(table: &Table) -> Weighing<'_> {
    Weighing::new(table.repeats.as_deref(), table.weight.as_deref())
}

/// Puts the score columns into the order of the spec.
pub fn put_in_order(table: &mut Table, spec: &Spec) {
    let names = spec.model_names();
    table.models.sort_by_key(|scores| {
        names
            .iter()
            .take_while(|name| **name != scores.model.name())
            .count()
    });
}

/// Takes the score columns out of `table`, and ranks them.
pub fn rank(table: &mut Table, spec: &Spec) -> Vec<RankedModel> {
    let columns = std::mem::take(&mut table.models);
    let ranker = Ranker {
        table,
        spec,
        weighing: weighing(table),
    };
    columns
        .into_par_iter()
        .map(|scores| ranker.rank(scores))
        .collect()
}

struct Ranker<'a> {
    table: &'a Table,
    spec: &'a Spec,
    weighing: Weighing<'a>,
}

impl Ranker<'_> {
    fn rank(
        &self,
        Scores {
            model,
            values,
            grade,
            bands,
        }: Scores,
    ) -> RankedModel {
        let any_blank = any_blank(&values);
        let mut tally = self.tally(&model, &values, any_blank);
        let unscored_by_period = self.unscored_by_period(&values, any_blank);
        let lacks_outcomes = tally.excluded > tally.blank_score + tally.zero_weight;
        let all_scores = lacks_outcomes.then(|| values.clone());
        let keep = if self.needs_rows() || grade.is_some() {
            Keep::Rows
        } else {
            Keep::Scores
        };
        let mut ranking = Ranking::new(
            values,
            &self.table.status,
            model.direction(),
            &self.weighing,
            keep,
        );
        let true_rate = samples::true_rate(self.table, self.spec);
        if let Some(rate) = true_rate {
            ranking.restate(rate);
        }
        let scored = all_scores
            .map(|scores| Scored::new(scores, self.table, &self.weighing, &ranking, keep));
        let (ranking, trial) = match &self.table.treated {
            Some(is_treated) => self.by_arm(ranking, is_treated),
            None => (ranking, None),
        };
        if let Some(trial) = &trial {
            tally.control = trial.control.total().all().count as u64;
        }
        tally.used = ranking.total().all().count as u64;
        tally.used_with_control = tally.used + tally.control;
        RankedModel {
            model,
            grade,
            bands,
            ranking,
            trial,
            scored,
            true_rate,
            unscored_by_period,
            tally,
        }
    }

    /// The ranking of the treated rows, and the trial's further ones.
    fn by_arm(&self, both_arms: Ranking, is_treated: &[bool]) -> (Ranking, Option<Trial>) {
        let arm = |treated: bool| {
            let mut arm = both_arms.filter(&self.weighing, |row| is_treated[row] == treated);
            // `true_rate` fixes the share of positives in the whole, and in neither arm.
            arm.restated = false;
            arm
        };
        let (treated, control) = rayon::join(|| arm(true), || arm(false));
        (treated, Some(Trial { both_arms, control }))
    }

    /// Whether a measure will ask which row a score came from.
    fn needs_rows(&self) -> bool {
        let table = self.table;
        table.amount.is_some()
            || table.cluster.is_some()
            || table.treated.is_some()
            || table.period.is_some()
            || table.fold.is_some()
            || !table.segments.is_empty()
    }

    fn unscored_by_period(&self, scores: &[f64], any_blank: bool) -> Vec<u64> {
        let Some(periods) = &self.table.period else {
            return Vec::new();
        };
        let mut unscored = vec![0; periods.names.len()];
        if any_blank {
            for row in (0..scores.len()).filter(|&row| scores[row].is_nan()) {
                unscored[usize::from(periods.codes[row])] += self.weighing.repeats_of(row);
            }
        }
        unscored
    }

    /// The rows read, and those left out for each reason.
    fn tally(&self, model: &Model, scores: &[f64], any_blank: bool) -> Tally {
        let table = self.table;
        let mut tally = Tally {
            model: model.name().to_owned(),
            sample: table.sample.clone(),
            read: table.row_count(),
            ..Tally::default()
        };
        if !any_blank && all_usable(&table.status) {
            return tally;
        }
        for (row, status) in table.status.iter().enumerate() {
            if scores[row].is_nan() && *status != Status::ZeroWeight {
                tally.unscored += self.weighing.repeats_of(row);
            }
            let reason = match status {
                Status::BlankOutcome => &mut tally.blank_outcome,
                Status::OtherOutcome => &mut tally.other_outcome,
                Status::Unmatched => &mut tally.unmatched,
                Status::BlankTreatment => &mut tally.blank_treatment,
                Status::ZeroWeight => &mut tally.zero_weight,
                Status::Positive | Status::Negative if scores[row].is_nan() => {
                    &mut tally.blank_score
                }
                Status::Positive | Status::Negative => continue,
            };
            *reason += self.weighing.repeats_of(row);
            tally.excluded += self.weighing.repeats_of(row);
        }
        tally
    }
}

/// A fold with no early exit lets the compiler test many scores at once.
pub fn any_blank(scores: &[f64]) -> bool {
    scores
        .par_chunks(SEARCHED_TOGETHER)
        .any(|scores| scores.iter().fold(false, |any, score| any | score.is_nan()))
}

fn all_usable(status: &[Status]) -> bool {
    status
        .iter()
        .fold(true, |all, status| all & status.is_class())
}
