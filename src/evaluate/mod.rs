//! From a dataset to its results: ranks each score column once, and applies the measures.

mod campaign;
mod classifiers;
mod comparisons;
mod decision;
mod evaluation;
mod fairness;
mod features;
mod grading;
mod groups;
mod migration;
mod mix;
mod offers;
mod parts;
mod periods;
mod population;
mod rank;
mod reference;
mod samples;
mod scope;
mod scored;
mod settings;
mod spans;
mod stability;

use rayon::prelude::*;

pub use offers::{headcount, scores_of};
use rank::RankedModel;
use reference::Reference;
use scope::Scope;
use settings::Settings;
use spans::Spans;

use crate::dataset::{Dataset, Table};
use crate::diagnostic::Result;
use crate::ranking::Ranking;
use crate::results::{
    Answers, CutoffInUse, Evaluation, FORMAT, Headline, Offers, Results, Stability,
};
use crate::spec::{Spec, SpecFile};

/// The results, with nothing concluded from them yet, and the ranking behind each evaluation.
pub fn evaluate(file: &SpecFile, mut data: Dataset) -> Result<(Results, Vec<Ranking>)> {
    let settings = Settings::of(file);
    let spec = &file.spec;
    let mut samples = samples::list(&mut data.tables, spec);
    let spans = Spans::of(&data.tables, &data.timeline);
    let chosen = samples::choose(file, &mut samples, &spans)?;
    let followed = migration::follow(&data.tables, &chosen.reference);
    let matrices = classifiers::matrices(&data.tables);
    let overlaps = samples::check_ids(&mut data.tables, &mut samples, &chosen.reference);

    let offers = offers::compare(&settings, &data.tables, &chosen.primary);
    let whole = data.tables.into_iter();
    data.tables = whole
        .flat_map(|table| offers::divide(spec, table))
        .collect();
    let compare_and_rank = |table: &mut Table| {
        rank::put_in_order(table, spec);
        (
            comparisons::compare(&settings, table),
            rank::rank(table, spec),
        )
    };
    let (comparisons, ranked): (Vec<_>, Vec<Vec<RankedModel>>) =
        data.tables.par_iter_mut().map(compare_and_rank).unzip();
    let mut cutoffs = decision::cutoffs(spec, &ranked, &chosen.reference);
    let lists = data
        .tables
        .iter()
        .zip(&ranked)
        .filter(|(table, _)| settings.is_list(table));
    for (table, models) in lists.clone() {
        decision::count_list(spec, &mut cutoffs, table, models);
    }
    let shared = Shared {
        references: references(&settings, &data.tables, &ranked, &chosen.reference)?,
        cutoffs,
        listed: lists.flat_map(|(_, models)| models).collect(),
        offers: offers.as_ref(),
    };
    let Measured {
        mut evaluations,
        mut stability,
    } = measure_all(&settings, &data.tables, &ranked, &shared)?;
    stability::add_outcomes(&mut stability, &evaluations, &samples, &settings);
    let fairness = fairness::compare(file, &settings, &evaluations, &stability)?;
    let shifts = features::shifts(&settings, &data.tables, &ranked, &chosen.reference);
    let (migrations, grade_moves) =
        migration::matrices(&followed, &chosen.reference, |model, sample| {
            grade_order(&evaluations, &stability, model, sample)
        });
    let classifiers = matrices
        .iter()
        .map(|matrix| classifiers::figures(&settings, matrix, &evaluations))
        .collect();
    let focus = focus(spec, &evaluations, &chosen.primary);
    let lift_targets = match &spec.lift_targets {
        Some(asked) => asked.clone(),
        None => keep_possible_targets(&settings, &mut evaluations, &focus),
    };

    let results = Results {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        inputs: data.inputs,
        spec: Spec {
            reference: Some(chosen.reference),
            // A guess that is written into the spec would count as the author's word in a rebuild.
            primary: (!chosen.is_guess).then_some(chosen.primary),
            lift_targets: Some(lift_targets),
            ..spec.clone()
        },
        sources: data.readings,
        samples,
        timeline: data.timeline,
        reconciliation: ranked
            .iter()
            .flatten()
            .map(|model| model.tally.clone())
            .collect(),
        evaluations,
        lead: focus.first().copied().unwrap_or_default(),
        focus,
        headline: Headline::default(),
        alerts: Vec::new(),
        answers: Answers::default(),
        comparisons: comparisons.into_iter().flatten().collect(),
        stability,
        cutoffs_in_use: shared.cutoffs,
        fairness,
        shifts,
        migrations,
        grade_moves,
        classifiers,
        offers,
        previous: None,
        overlaps,
        checks: Vec::new(),
        findings: Vec::new(),
        assessments: Vec::new(),
        attachments: Vec::new(),
    };
    let labelled = ranked
        .into_iter()
        .zip(&data.tables)
        .filter(|(_, table)| table.labelled);
    let rankings = labelled
        .flat_map(|(models, _)| models)
        .map(|model| model.ranking);
    Ok((results, rankings.collect()))
}

/// A model's grades on a sample, with outcomes or without, the safest first.
fn grade_order<'a>(
    evaluations: &'a [Evaluation],
    stability: &'a [Stability],
    model: &str,
    sample: &str,
) -> Vec<&'a String> {
    let labelled = evaluations
        .iter()
        .filter(|found| found.model == model && found.sample == sample);
    let unlabelled = stability
        .iter()
        .filter(|line| line.model == model && line.sample == sample);
    let measured = labelled
        .flat_map(|found| &found.grades)
        .map(|grade| &grade.grade);
    measured
        .chain(
            unlabelled
                .flat_map(|line| &line.grades)
                .map(|grade| &grade.grade),
        )
        .collect()
}

/// What one sample fixes for all.
struct Shared<'a> {
    references: Vec<Reference<'a>>,
    cutoffs: Vec<CutoffInUse>,
    /// Each model on the list that a campaign chooses from.
    listed: Vec<&'a RankedModel>,
    offers: Option<&'a Offers>,
}

fn references<'a>(
    settings: &Settings<'a>,
    tables: &'a [Table],
    ranked: &'a [Vec<RankedModel>],
    sample: &str,
) -> Result<Vec<Reference<'a>>> {
    let mut references = Vec::new();
    for (table, models) in tables
        .iter()
        .zip(ranked)
        .filter(|(table, _)| table.sample == sample)
    {
        for model in models {
            references.push(Reference::new(settings, table, model)?);
        }
    }
    Ok(references)
}

/// What some tables add to the results.
#[derive(Default)]
struct Measured {
    evaluations: Vec<Evaluation>,
    stability: Vec<Stability>,
}

impl Measured {
    /// Joins parts in their order, so that the first fault is the same on any number of threads.
    fn joined(parts: Vec<Result<Self>>) -> Result<Self> {
        let mut all = Self::default();
        for part in parts {
            let part = part?;
            all.evaluations.extend(part.evaluations);
            all.stability.extend(part.stability);
        }
        Ok(all)
    }
}

fn measure_all(
    settings: &Settings,
    tables: &[Table],
    ranked: &[Vec<RankedModel>],
    shared: &Shared,
) -> Result<Measured> {
    let parts = tables
        .par_iter()
        .zip(ranked)
        .map(|(table, models)| measure_table(settings, table, models, shared));
    Measured::joined(parts.collect())
}

fn measure_table(
    settings: &Settings,
    table: &Table,
    models: &[RankedModel],
    shared: &Shared,
) -> Result<Measured> {
    let weighing = &rank::weighing(table);
    let offers = shared.offers.filter(|offers| offers.sample == table.sample);
    let measure_model = |ranked: &RankedModel| {
        let reference = shared.references.iter().find(|reference| {
            reference.model.tally.model == ranked.tally.model
                && reference.model.tally.sample != table.sample
        });
        let scope =
            Scope {
                settings,
                table,
                weighing,
                ranked,
                reference,
                list: shared.listed.iter().copied().find(|list| {
                    list.tally.model == ranked.tally.model && !list.ranking.is_empty()
                }),
                decision: decision::apply(settings.spec, &shared.cutoffs, table, weighing, ranked),
                plan: offers.and_then(|offers| offers.plan.as_ref()),
            };
        let mut measured = Measured::default();
        if let Some(reference) = reference {
            measured.stability.push(stability::shift(&scope, reference));
        }
        if table.labelled {
            measured.evaluations.push(evaluation::evaluate(&scope)?);
        }
        Ok(measured)
    };
    Measured::joined(models.par_iter().map(measure_model).collect())
}

/// For each model, the index of its evaluation on the primary sample, or else of its last one.
fn focus(spec: &Spec, evaluations: &[Evaluation], primary: &str) -> Vec<usize> {
    let of_model = |model: &str| {
        let on_primary = evaluations
            .iter()
            .position(|found| found.model == model && found.sample == primary);
        on_primary.or_else(|| evaluations.iter().rposition(|found| found.model == model))
    };
    spec.model_names()
        .into_iter()
        .filter_map(of_model)
        .collect()
}

/// Drops the default lift targets that the base rate rules out, and gives the rest.
fn keep_possible_targets(
    settings: &Settings,
    evaluations: &mut [Evaluation],
    focus: &[usize],
) -> Vec<f64> {
    let in_focus = focus.iter().flat_map(|&index| &evaluations[index].reach);
    let is_possible = |&target: &f64| {
        in_focus
            .clone()
            .any(|reach| reach.target == target && reach.possible)
    };
    let possible: Vec<f64> = settings
        .lift_targets()
        .iter()
        .copied()
        .filter(is_possible)
        .collect();
    for evaluation in evaluations {
        evaluation
            .reach
            .retain(|reach| possible.contains(&reach.target));
    }
    possible
}
