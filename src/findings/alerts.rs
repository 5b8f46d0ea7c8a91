//! The failures that page one's verdict must name, though it speaks of another model, sample or period.

use crate::results::{Alert, Code, Evaluation, Evidence, Results, Stability, Standing, Verdict};

/// The findings must be in `results` already. The first model, which is taken to be the one in use, comes first.
pub fn alerts(results: &Results) -> Vec<Alert> {
    let mut alerts = Vec::from_iter(selective_outcomes(results));
    for model in results.spec.model_names() {
        for (index, evaluation) in results.evaluations.iter().enumerate() {
            // A score for uplift is not meant to rank responses.
            if evaluation.model == model && evaluation.uplift.is_none() && matters(results, index) {
                alerts.extend(of_sample(results, index, evaluation));
                alerts.extend(of_latest_period(results, index));
            }
        }
    }
    alerts
}

/// A campaign's advice allows for them itself.
fn selective_outcomes(results: &Results) -> Option<Alert> {
    let is_selective = |&index: &usize| results.evaluations[index].selective.is_some();
    let evaluation = results.focus.iter().copied().find(is_selective)?;
    results.evaluations[evaluation]
        .profit
        .is_none()
        .then_some(Alert::SelectiveOutcomes { evaluation })
}

fn matters(results: &Results, index: usize) -> bool {
    let sample = results.sample(&results.evaluations[index].sample);
    results.focus.contains(&index) || sample.is_some_and(|sample| sample.may_be_latest)
}

fn of_sample(results: &Results, index: usize, evaluation: &Evaluation) -> Vec<Alert> {
    let mut alerts = Vec::new();
    if index == results.lead {
        return alerts;
    }
    let has_fallen = |line: &Stability| {
        line.model == evaluation.model
            && line.sample == evaluation.sample
            && line.verdict == Verdict::Worse
            && !results.is_newly_selective(line)
    };
    alerts.extend(
        results
            .stability
            .iter()
            .position(has_fallen)
            .map(|stability| Alert::Fell { stability }),
    );
    // A weak challenger is no news.
    let is_relied_on = [results.focus[0], results.lead]
        .iter()
        .any(|&other| results.evaluations[other].model == evaluation.model);
    if is_relied_on && evaluation.judged && evaluation.standing != Standing::AboveChance {
        alerts.push(Alert::NoBetterThanChance { evaluation: index });
    }
    alerts
}

fn of_latest_period(results: &Results, index: usize) -> Option<Alert> {
    // A stricter cut-off in that period would look the same.
    if results.evaluations[index].selective.is_some() {
        return None;
    }
    let mut weak = results
        .findings
        .iter()
        .filter(|finding| finding.code == Code::WeakGroup);
    weak.find_map(|finding| match finding.evidence {
        Evidence::Group { evaluation, group } if evaluation == index => {
            Some(Alert::WeakLatestPeriod {
                evaluation,
                group: Some(group),
            })
        }
        Evidence::Recent(evaluation) if evaluation == index => Some(Alert::WeakLatestPeriod {
            evaluation,
            group: None,
        }),
        _ => None,
    })
}
