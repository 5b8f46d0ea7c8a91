//! Which model page one speaks of, and what it says first.

use crate::results::{Evaluation, Headline, Results, Verdict};

/// The first model keeps the lead unless another is shown to be better, so that noise does not pick the winner.
pub fn choose(results: &Results) -> usize {
    let keep_or_replace = |leader: usize, challenger: usize| {
        if is_beaten(
            results,
            &results.evaluations[leader],
            &results.evaluations[challenger],
        ) {
            challenger
        } else {
            leader
        }
    };
    results
        .focus
        .iter()
        .copied()
        .reduce(keep_or_replace)
        .unwrap_or_default()
}

/// Where no test is possible, a model with rows enough goes before one without, and then the higher figure.
fn is_beaten(results: &Results, leader: &Evaluation, challenger: &Evaluation) -> bool {
    let pair = results
        .comparison(leader, challenger)
        .map(|index| &results.comparisons[index]);
    match pair {
        Some(pair) if pair.judged && leader.uplift.is_none() => pair.verdict == Verdict::Worse,
        _ if leader.judged != challenger.judged => challenger.judged,
        // Models for different offers are told apart by what each offer earns.
        _ if results.spec.offers().len() > 1 => earnings(challenger) > earnings(leader),
        _ => merit(challenger) > merit(leader),
    }
}

/// A model with no figure has the least.
fn merit(evaluation: &Evaluation) -> f64 {
    let figure = match &evaluation.uplift {
        Some(uplift) => uplift.qini_auc,
        None => evaluation.auc.value,
    };
    figure.unwrap_or(f64::NEG_INFINITY)
}

/// The advised profit, and then the effect on everyone.
fn earnings(evaluation: &Evaluation) -> (Option<f64>, Option<f64>) {
    let advice = evaluation.profit.as_ref().and_then(|profit| profit.advice);
    let overall = evaluation.uplift.as_ref().and_then(|uplift| uplift.overall);
    (advice.map(|advice| advice.profit), overall)
}

pub fn headline(lead: &Evaluation) -> Headline {
    let has_uplift = lead
        .uplift
        .as_ref()
        .is_some_and(|uplift| uplift.overall.is_some());
    if lead.profit.is_some() && (lead.is_ranked() || has_uplift) {
        Headline::Profit
    } else if has_uplift {
        Headline::Uplift
    } else {
        Headline::Ranking
    }
}
