//! Every pair of models in a table.

use rayon::prelude::*;

use super::Context;
use super::ranked::Ranked;
use crate::dataset::Table;
use crate::measure::distributions::holm;
use crate::measure::paired::{self, Paired, Standings};
use crate::ranking::{Ranking, Weighing};
use crate::results::{Comparison, FEW, GainComparison, Verdict};
use crate::spec::Ties;

pub fn compare(
    context: &Context,
    table: &Table,
    weighing: &Weighing,
    models: &[Ranked],
) -> Vec<Comparison> {
    if models.len() < 2 || !table.labelled {
        return Vec::new();
    }
    // Ties are always shared here: moved edges would compare selections of different sizes.
    let standings = |ranking: &Ranking| {
        Standings::new(
            ranking,
            &context.depth_edges(ranking, Ties::Share),
            table.status.len(),
        )
    };
    let on_own_rows: Vec<Option<Standings>> = models
        .par_iter()
        .map(|model| standings(&model.ranking))
        .collect();
    let pair = |&(a, b): &(usize, usize)| {
        // A model is ranked again only if the other left out rows that it scored.
        let [shared_a, shared_b] = [(a, b), (b, a)].map(|(own, other)| {
            let blank = models[other]
                .blank
                .as_ref()
                .filter(|&blank| Some(blank) != models[own].blank.as_ref())?;
            Some(standings(
                &models[own].ranking.filter(weighing, |row| !blank[row]),
            ))
        });
        let in_a = shared_a.as_ref().unwrap_or(&on_own_rows[a]).as_ref()?;
        let in_b = shared_b.as_ref().unwrap_or(&on_own_rows[b]).as_ref()?;
        let paired = paired::compare(in_a, in_b, &table.status, weighing, context.z);
        Some(comparison(
            context,
            table,
            [a, b].map(|model| models[model].model.name().to_owned()),
            paired,
        ))
    };
    let pairs: Vec<(usize, usize)> = (0..models.len())
        .flat_map(|a| (a + 1..models.len()).map(move |b| (a, b)))
        .collect();
    let mut comparisons: Vec<Comparison> = pairs.par_iter().filter_map(pair).collect();
    judge(&mut comparisons, context.spec.confidence.0);
    comparisons
}

fn comparison(context: &Context, table: &Table, models: [String; 2], paired: Paired) -> Comparison {
    let depths =
        context
            .spec
            .depths
            .iter()
            .zip(paired.depths)
            .map(|(depth, (gain, [only_a, only_b]))| GainComparison {
                depth: depth.0,
                gain_difference: gain.estimate,
                p: gain.p,
                p_adjusted: None,
                verdict: Verdict::Unclear,
                only_a,
                only_b,
            });
    Comparison {
        sample: table.sample.clone(),
        models,
        rows: paired.total.all().count as u64,
        judged: paired
            .total
            .positives
            .count
            .min(paired.total.negatives.count)
            >= FEW as f64,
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

fn judge(comparisons: &mut [Comparison], confidence: f64) {
    let of_areas: Vec<_> = comparisons.iter().map(|pair| pair.p).collect();
    let of_gains: Vec<_> = comparisons
        .iter()
        .flat_map(|pair| &pair.depths)
        .map(|depth| depth.p)
        .collect();
    let mut of_gains = holm(&of_gains).into_iter();
    for (pair, adjusted) in comparisons.iter_mut().zip(holm(&of_areas)) {
        pair.p_adjusted = adjusted;
        pair.verdict = Verdict::of(
            pair.auc_difference,
            adjusted.filter(|_| pair.judged),
            confidence,
        );
        for (depth, adjusted) in pair.depths.iter_mut().zip(&mut of_gains) {
            depth.p_adjusted = adjusted;
            depth.verdict = Verdict::of(
                depth.gain_difference.value.unwrap_or_default(),
                adjusted.filter(|_| pair.judged),
                confidence,
            );
        }
    }
}
