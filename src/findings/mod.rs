//! What the figures amount to: the model to lead with, the spec's checks, and findings.

mod checks;
mod rules;

pub use rules::MARKED_SHIFT;

use crate::results::{Evaluation, Results, Verdict};

pub fn conclude(results: &mut Results) {
    results.lead = lead(results);
    results.checks = checks::judge(results);
    results.findings = rules::findings(results);
}

/// The first model keeps the lead unless another is shown to be better, so that noise does not pick the winner.
/// Where no test is possible, a model with rows enough goes before one without, and then the higher figure.
fn lead(results: &Results) -> usize {
    let merit = |evaluation: &Evaluation| match &evaluation.uplift {
        Some(uplift) => uplift.qini_auc,
        None => evaluation.auc.value,
    };
    let challenge = |leader: usize, challenger: usize| {
        let (a, b) = (
            &results.evaluations[leader],
            &results.evaluations[challenger],
        );
        let tested = results
            .comparison(a, b)
            .map(|pair| &results.comparisons[pair])
            .filter(|pair| pair.judged && a.uplift.is_none());
        let untested = (b.is_judged(), merit(b)) > (a.is_judged(), merit(a));
        let beaten = tested.map_or(untested, |pair| pair.verdict == Verdict::Worse);
        if beaten { challenger } else { leader }
    };
    results
        .focus
        .iter()
        .copied()
        .reduce(challenge)
        .unwrap_or_default()
}
