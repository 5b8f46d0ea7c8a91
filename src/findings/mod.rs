//! What the figures amount to: the model to lead with, the spec's checks, findings and verdicts.

mod alerts;
mod answers;
mod assessments;
mod checks;
mod lead;
mod offers;
mod rules;
mod verdicts;

use crate::results::Results;

pub fn conclude(results: &mut Results) {
    results.lead = lead::choose(results);
    results.headline = lead::headline(&results.evaluations[results.lead]);
    offers::decide(results);
    results.answers = answers::answers(results);
    results.checks = checks::judge(results);
    results.findings = rules::findings(results);
    results.alerts = alerts::alerts(results);
    for index in 0..results.evaluations.len() {
        results.evaluations[index].verdicts = verdicts::of(results, index);
    }
    results.assessments = assessments::of_each_model(results);
}
