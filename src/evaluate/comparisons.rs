//! Every pair of models in a table.
//!
//! They are compared before they are ranked for good, while the scores still stand in the order of the rows. That
//! takes one more sort of each, and saves remembering which row is where in all of them at once.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::rank::{self, any_blank};
use super::samples;
use super::settings::Settings;
use crate::dataset::{Scores, Status, Table};
use crate::measure::paired::{self, Entrant, Paired};
use crate::measure::places::Places;
use crate::measure::significance::{enough_of_each_class, holm};
use crate::ranking::{Keep, MassSum, PerClass, Ranking, Selection, Weighing};
use crate::read::parallel;
use crate::results::{Comparison, GainComparison, Verdict};
use crate::spec::Ties;

pub fn compare(settings: &Settings, table: &Table) -> Vec<Comparison> {
    if table.models.len() < 2 || !table.labelled {
        return Vec::new();
    }
    let contest = Contest {
        settings,
        table,
        weighing: rank::weighing(table),
    };
    let mut found = Vec::new();
    let classes = by_blanks(&table.models);
    for (index, alike) in classes.iter().enumerate() {
        found.extend(contest.compare(alike, &pairs_within(alike)));
        for others in &classes[index + 1..] {
            found.extend(
                contest.compare(&[&alike[..], others].concat(), &pairs_across(alike, others)),
            );
        }
    }
    found.sort_by_key(|&(pair, _)| pair);
    let record = |(pair, paired): ([usize; 2], Paired)| {
        contest.record(
            pair.map(|model| table.models[model].model.name().to_owned()),
            paired,
        )
    };
    let mut comparisons: Vec<Comparison> = found.into_iter().map(record).collect();
    judge(&mut comparisons, settings.confidence);
    comparisons
}

/// The indices of the models, together where they leave the same rows blank.
fn by_blanks(models: &[Scores]) -> Vec<Vec<usize>> {
    let blanks = |scores: &Scores| -> Option<Vec<bool>> {
        any_blank(&scores.values)
            .then(|| scores.values.iter().map(|score| score.is_nan()).collect())
    };
    let mut by_blanks = BTreeMap::<_, Vec<usize>>::new();
    for (index, scores) in models.iter().enumerate() {
        by_blanks.entry(blanks(scores)).or_default().push(index);
    }
    by_blanks.into_values().collect()
}

fn pairs_within(models: &[usize]) -> Vec<[usize; 2]> {
    let with_later = |index: usize| pairs_across(&models[index..=index], &models[index + 1..]);
    (0..models.len()).flat_map(with_later).collect()
}

/// The earlier model of each pair comes first.
fn pairs_across(some: &[usize], others: &[usize]) -> Vec<[usize; 2]> {
    let with_others = |&a: &usize| others.iter().map(move |&b| [a.min(b), a.max(b)]);
    some.iter().flat_map(with_others).collect()
}

struct Contest<'a> {
    settings: &'a Settings<'a>,
    table: &'a Table,
    weighing: Weighing<'a>,
}

impl Contest<'_> {
    /// The `pairs` among `models`, on the rows that all of those scored. Empty unless these hold both classes.
    fn compare(&self, models: &[usize], pairs: &[[usize; 2]]) -> Vec<([usize; 2], Paired)> {
        if pairs.is_empty() {
            return Vec::new();
        }
        let status = self.shared_rows(models);
        // One at a time, as each takes a copy of its scores.
        let entrant =
            |&model: &usize| Some((model, self.entrant(&self.table.models[model], &status)?));
        let Some(entrants) = models
            .iter()
            .map(entrant)
            .collect::<Option<BTreeMap<_, _>>>()
        else {
            return Vec::new();
        };
        let paired = paired::compare(&entrants, pairs, &status, &self.weighing, self.settings.z);
        pairs.iter().copied().zip(paired).collect()
    }

    /// Each row's status, without the rows that one of `models` left blank and without a control group.
    fn shared_rows(&self, models: &[usize]) -> Cow<'_, [Status]> {
        /// Any status but the two classes would do.
        const LEFT_OUT: Status = Status::Unmatched;
        let mut status = Cow::from(&self.table.status);
        let columns = models.iter().map(|&model| &self.table.models[model].values);
        for scores in columns.filter(|scores| any_blank(scores)) {
            for (status, score) in status.to_mut().iter_mut().zip(scores) {
                *status = if score.is_nan() { LEFT_OUT } else { *status };
            }
        }
        if let Some(treated) = &self.table.treated {
            for (status, &treated) in status.to_mut().iter_mut().zip(treated) {
                *status = if treated { *status } else { LEFT_OUT };
            }
        }
        status
    }

    fn entrant<'s>(&self, scores: &'s Scores, status: &[Status]) -> Option<Entrant<'s>> {
        let values = parallel::map(&scores.values, |&score| score);
        let direction = scores.model.direction();
        let mut ranking = Ranking::new(values, status, direction, &self.weighing, Keep::Scores);
        if let Some(true_rate) = samples::true_rate(self.table, self.settings.spec) {
            ranking.restate_as_part(self.scored_rows(scores).rate(), true_rate);
            // `true_rate` fixes the share of positives in the whole, and in neither arm.
            ranking.restated &= self.table.treated.is_none();
        }
        // Ties are always shared here: moved edges would compare selections of different sizes.
        let edges = self.settings.depth_edges(&ranking, Ties::Share);
        Some(Entrant {
            scores: &scores.values,
            places: Places::new(ranking, &edges)?,
        })
    }

    /// All that a model scored and that have an outcome.
    fn scored_rows(&self, scores: &Scores) -> Selection {
        let mut sums = PerClass::<MassSum>::default();
        for (row, &status) in self.table.status.iter().enumerate() {
            if status.is_class() && !scores.values[row].is_nan() {
                self.weighing
                    .add_row(sums.of_mut(status == Status::Positive), row);
            }
        }
        self.weighing.selection(&sums)
    }

    fn record(&self, models: [String; 2], paired: Paired) -> Comparison {
        let asked = &self.settings.spec.depths;
        let depths = asked
            .iter()
            .zip(paired.depths)
            .map(|(depth, found)| GainComparison {
                depth: depth.0,
                gain_difference: found.gain.estimate,
                p: found.gain.p,
                p_adjusted: None,
                verdict: Verdict::Unclear,
                only_a: found.only_a,
                only_b: found.only_b,
            });
        Comparison {
            sample: self.table.sample.clone(),
            models,
            rows: paired.total.all().count as u64,
            judged: enough_of_each_class(paired.total),
            auc_difference: paired.auc.estimate.value.unwrap_or_default(),
            low: paired.auc.estimate.low,
            high: paired.auc.estimate.high,
            z: paired.auc.z,
            p: paired.auc.p,
            p_adjusted: None,
            verdict: Verdict::Unclear,
            depths: depths.collect(),
        }
    }
}

fn judge(comparisons: &mut [Comparison], confidence: f64) {
    let of_areas: Vec<_> = comparisons.iter().map(|pair| pair.p).collect();
    let of_gains: Vec<_> = comparisons
        .iter()
        .flat_map(|pair| &pair.depths)
        .map(|depth| depth.p)
        .collect();
    let mut adjusted_gains = holm(&of_gains).into_iter();
    for (pair, adjusted) in comparisons.iter_mut().zip(holm(&of_areas)) {
        pair.p_adjusted = adjusted;
        if pair.judged {
            pair.verdict = Verdict::of(Some(pair.auc_difference), adjusted, confidence);
        }
        for (depth, adjusted) in pair.depths.iter_mut().zip(&mut adjusted_gains) {
            depth.p_adjusted = adjusted;
            if pair.judged {
                depth.verdict = Verdict::of(depth.gain_difference.value, adjusted, confidence);
            }
        }
    }
}
