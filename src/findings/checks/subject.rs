//! The models and samples that each check applies to.

use crate::measure::decision::{Confusion, Flagged};
use crate::measure::interval::Estimate;
use crate::results::{CheckResult, Evaluation, Light, Results, Sample, Stability};
use crate::spec::{Allowed, Check, CheckedMeasure};

/// One check of one model on one sample.
pub struct Checked<'a> {
    pub results: &'a Results,
    pub check: &'a Check,
    pub model: &'a str,
    pub sample: &'a str,
    pub evaluation: Option<&'a Evaluation>,
    pub stability: Option<&'a Stability>,
}

/// Every check has at least one, so that none passes unseen.
pub fn all(results: &Results) -> Vec<Checked<'_>> {
    let mut all = Vec::new();
    for check in &results.spec.checks {
        for model in results
            .spec
            .model_names()
            .into_iter()
            .filter(|model| applies(results, check, model))
        {
            for sample in samples(results, check, model) {
                all.push(Checked::new(results, check, model, sample));
            }
        }
    }
    all
}

impl<'a> Checked<'a> {
    fn new(results: &'a Results, check: &'a Check, model: &'a str, sample: &'a str) -> Self {
        let evaluation = results
            .evaluation(model, sample)
            .map(|index| &results.evaluations[index]);
        let stability = results.stability_of(model, sample);
        Self {
            results,
            check,
            model,
            sample,
            evaluation,
            stability,
        }
    }

    /// The line of one of its groups, not judged yet.
    pub fn line_of(&self, by: &str, group: &str) -> CheckResult {
        CheckResult {
            by: Some(by.to_owned()),
            group: Some(group.to_owned()),
            ..self.line(None)
        }
    }

    /// Its line in the results, not judged yet.
    pub fn line(&self, value: Option<f64>) -> CheckResult {
        let check = self.check;
        let allowed = |limit: f64| check.allowed(limit);
        CheckResult {
            measure: check.measure,
            model: self.model.to_owned(),
            sample: self.sample.to_owned(),
            by: None,
            group: None,
            latest: false,
            feature: None,
            depth: check.depth.map(|depth| depth.0),
            value,
            status: Light::Grey,
            reason: None,
            amber: check
                .amber
                .map_or_else(Allowed::default, |limit| allowed(limit.0)),
            red: check
                .red
                .map_or_else(Allowed::default, |limit| allowed(limit.0)),
        }
    }
}

fn applies(results: &Results, check: &Check, model: &str) -> bool {
    match &check.model {
        Some(name) => name == model,
        // The inputs are the same for every model.
        None if check.measure == CheckedMeasure::FeaturePsi => {
            results.spec.model_names()[0] == model
        }
        None => results
            .spec
            .model(model)
            .is_some_and(|model| check.measure.suits(model)),
    }
}

fn samples<'a>(results: &'a Results, check: &'a Check, model: &str) -> Vec<&'a str> {
    if let Some(sample) = &check.sample {
        return vec![sample];
    }
    let has_figure = |line: &&Stability| match check.measure {
        CheckedMeasure::Psi | CheckedMeasure::FeaturePsi => true,
        CheckedMeasure::GiniRatio => results.evaluation(model, &line.sample).is_some(),
        _ => false,
    };
    let compared: Vec<&str> = results
        .stability
        .iter()
        .filter(|line| line.model == model)
        .filter(has_figure)
        .map(|line| line.sample.as_str())
        .collect();
    if compared.is_empty() {
        latest_samples(results, check, model)
    } else {
        compared
    }
}

/// The model's sample in focus, and every other that may stand for how it does now.
fn latest_samples<'a>(results: &'a Results, check: &Check, model: &str) -> Vec<&'a str> {
    let in_focus = results
        .focused()
        .find(|found| found.model == model)
        .map(|found| found.sample.as_str());
    let own = in_focus
        .or(results.spec.primary.as_deref())
        .unwrap_or(&results.samples[0].name);
    if check.measure.needs_reference() {
        return vec![own];
    }
    // A reference alone must not pass for a sample whose outcomes are missing.
    let only_reference_has_outcomes = results.spec.reference.as_deref() == Some(own);
    let matters = |sample: &&Sample| {
        let has_model = results.tally(model, &sample.name).is_some();
        let stands_for_now = if check.measure.needs_outcomes() {
            sample.may_be_latest || (sample.awaits_outcomes && only_reference_has_outcomes)
        } else {
            sample.may_be_latest
                || (!sample.labelled && results.stability_of(model, &sample.name).is_some())
        };
        sample.name == own || (has_model && stands_for_now)
    };
    results
        .samples
        .iter()
        .filter(matters)
        .map(|sample| sample.name.as_str())
        .collect()
}

/// The figure of a decision that `measure` names; None for any other measure.
pub fn of_decision(
    measure: CheckedMeasure,
    flagged: Option<Flagged>,
    decision: Option<Confusion>,
) -> Option<Estimate> {
    match measure {
        CheckedMeasure::ShareFlagged => Some(flagged?.share),
        CheckedMeasure::Sensitivity => Some(decision?.estimates.sensitivity),
        CheckedMeasure::Specificity => Some(decision?.estimates.specificity),
        CheckedMeasure::Precision => Some(decision?.estimates.precision),
        CheckedMeasure::NegativePredictiveValue => {
            Some(decision?.estimates.negative_predictive_value)
        }
        CheckedMeasure::FalsePositiveRate => Some(decision?.estimates.false_positive_rate),
        _ => None,
    }
}
