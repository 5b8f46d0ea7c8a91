//! From a dataset to its results: ranks each score column once, and applies the measures.

mod comparisons;
mod evaluation;
mod groups;
mod ranked;
mod samples;
mod stability;

use rayon::prelude::*;

use evaluation::Subject;
use ranked::Ranked;

use crate::dataset::{Dataset, Table};
use crate::diagnostic::{Diagnostic, Result};
use crate::measure::bins::{self, TooManyBins};
use crate::measure::distributions::z_for;
use crate::measure::psi::Baseline;
use crate::ranking::{Edge, Ranking};
use crate::results::{Comparison, Evaluation, FORMAT, Results, Stability, Tally};
use crate::spec::{Spec, SpecFile, Ties, limits};

const DEFAULT_LIFT_TARGETS: [f64; 3] = [2.0, 3.0, 5.0];

/// What every evaluation shares.
struct Context<'a> {
    file: &'a SpecFile,
    spec: &'a Spec,
    /// The normal quantile of the spec's confidence.
    z: f64,
}

impl Context<'_> {
    fn bin_edges(&self, ranking: &Ranking, ties: Ties) -> Result<Vec<Edge>> {
        bins::edges(ranking, &self.spec.bins, ties).map_err(|TooManyBins(count)| {
            Diagnostic::new(format!(
                "this makes {count:.0} bins, past the limit of {}",
                limits::BINS
            ))
            .at(self.file.place("bins"))
            .remedy("make the bins larger, or give their count")
            .into()
        })
    }

    fn depth_edges(&self, ranking: &Ranking, ties: Ties) -> Vec<Edge> {
        self.spec
            .depths
            .iter()
            .map(|depth| ranking.edge_at_depth(depth.0).settle(ties))
            .collect()
    }

    fn baseline(&self, reference: &Ranking) -> Result<Baseline> {
        Ok(Baseline::new(
            reference,
            &self.bin_edges(reference, Ties::Share)?,
        ))
    }
}

/// The results, with no checks or findings yet, and the ranking behind each evaluation.
pub fn evaluate(file: &SpecFile, mut data: Dataset) -> Result<(Results, Vec<Ranking>)> {
    let context = Context {
        file,
        spec: &file.spec,
        z: z_for(file.spec.confidence.0),
    };
    let mut samples = samples::list(&data.tables);
    let (reference, primary) = samples::roles(file, &samples)?;
    data.tables
        .iter()
        .try_for_each(|table| check_magnitudes(file, table))?;
    let overlaps = samples::check_ids(&mut data.tables, &mut samples, &reference);

    let names = file.spec.model_names();
    for table in &mut data.tables {
        table
            .models
            .sort_by_key(|scores| names.iter().position(|name| *name == scores.model.name()));
    }
    let ranked: Vec<Vec<Ranked>> = data
        .tables
        .par_iter_mut()
        .map(|table| ranked::rank(table, &file.spec))
        .collect();
    let baselines = (ranked
        .iter()
        .flatten()
        .filter(|model| model.tally.sample == reference))
    .map(|model| Ok((&model.tally, context.baseline(&model.ranking)?)))
    .collect::<Result<Vec<_>>>()?;
    let measured: Vec<Result<Measured>> = data
        .tables
        .par_iter()
        .zip(&ranked)
        .map(|(table, models)| measure(&context, table, models, &baselines))
        .collect();

    let (mut evaluations, mut comparisons, mut stability) = (Vec::new(), Vec::new(), Vec::new());
    for table in measured {
        let table = table?;
        evaluations.extend(table.evaluations);
        comparisons.extend(table.comparisons);
        stability.extend(table.stability);
    }
    stability::add_outcomes(
        &mut stability,
        &evaluations,
        file.spec.confidence.0,
        context.z,
    );
    let focus_of = |name: &&str| {
        let on_primary = evaluations
            .iter()
            .position(|found| found.model == *name && found.sample == primary);
        on_primary.or(evaluations.iter().rposition(|found| found.model == *name))
    };
    let focus: Vec<usize> = names.iter().filter_map(focus_of).collect();
    let lift_targets = file
        .spec
        .lift_targets
        .clone()
        .unwrap_or_else(|| keep_possible_targets(&mut evaluations, &focus));
    let results = Results {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        inputs: data.inputs,
        spec: Spec {
            reference: Some(reference),
            primary: Some(primary),
            lift_targets: Some(lift_targets),
            ..file.spec.clone()
        },
        sources: data.readings,
        samples,
        reconciliation: ranked
            .iter()
            .flatten()
            .map(|model| model.tally.clone())
            .collect(),
        evaluations,
        lead: focus.first().copied().unwrap_or_default(),
        focus,
        comparisons,
        stability,
        overlaps,
        checks: Vec::new(),
        findings: Vec::new(),
        attachments: Vec::new(),
    };
    let labelled = ranked
        .into_iter()
        .zip(&data.tables)
        .filter(|(_, table)| table.labelled);
    Ok((
        results,
        labelled
            .flat_map(|(models, _)| models)
            .map(|model| model.ranking)
            .collect(),
    ))
}

/// What one table adds to the results.
struct Measured {
    evaluations: Vec<Evaluation>,
    comparisons: Vec<Comparison>,
    stability: Vec<Stability>,
}

fn measure(
    context: &Context,
    table: &Table,
    models: &[Ranked],
    baselines: &[(&Tally, Baseline)],
) -> Result<Measured> {
    let weighing = &ranked::weighing(table);
    // Nearly every measure needs the corners, so no thread should wait for another to find them.
    models
        .par_iter()
        .for_each(|model| _ = model.ranking.corners());
    let one = |ranked: &Ranked| {
        let tally = &ranked.tally;
        let reference = baselines.iter().find(|(reference, _)| {
            reference.model == tally.model && reference.sample != tally.sample
        });
        let subject = Subject {
            context,
            table,
            weighing,
            ranked,
            baseline: reference.map(|(_, baseline)| baseline),
        };
        let shift =
            reference.map(|(reference, baseline)| stability::shift(&subject, baseline, reference));
        (table.labelled.then(|| subject.evaluate()), shift)
    };
    let ((evaluations, stability), comparisons): ((Vec<_>, Vec<_>), _) = rayon::join(
        || models.par_iter().map(one).unzip(),
        || comparisons::compare(context, table, weighing, models),
    );
    Ok(Measured {
        evaluations: evaluations.into_iter().flatten().collect::<Result<_>>()?,
        comparisons,
        stability: stability.into_iter().flatten().collect(),
    })
}

/// Drops the default lift targets that the base rate rules out, and gives the rest.
fn keep_possible_targets(evaluations: &mut [Evaluation], focus: &[usize]) -> Vec<f64> {
    let ceiling = focus
        .iter()
        .filter_map(|&index| evaluations[index].lift_ceiling)
        .fold(0.0, f64::max);
    let possible = |target: f64| target <= ceiling * (1.0 + 1e-12);
    evaluations
        .iter_mut()
        .for_each(|evaluation| evaluation.reach.retain(|reach| possible(reach.target)));
    DEFAULT_LIFT_TARGETS
        .into_iter()
        .filter(|&target| possible(target))
        .collect()
}

/// Variances square weights and amounts, which must not overflow or vanish.
fn check_magnitudes(file: &SpecFile, table: &Table) -> Result<()> {
    for (key, column) in [("weight", &table.weight), ("amount", &table.amount)] {
        let largest = column
            .iter()
            .flatten()
            .fold(0.0, |most, &value| value.max(most));
        if largest != 0.0 && !(1e-30..1e30).contains(&largest) {
            let observation = format!(
                "the largest {key} in \"{}\" is {largest:e}, outside 1e-30 to 1e30",
                table.sample
            );
            return Err(Diagnostic::new(observation)
                .at(file.place(key))
                .remedy("rescale the column")
                .into());
        }
    }
    Ok(())
}
