//! Judges the spec's limits.

use crate::measure::auc::RANDOM;
use crate::results::{CheckResult, Evaluation, Light, Results, Stability, Unjudged};
use crate::spec::{Allowed, Check, CheckedMeasure};

/// A value at its limit passes, whatever the last bit of rounding says.
const ROUNDING: f64 = 1e-12;

pub fn judge(results: &Results) -> Vec<CheckResult> {
    let mut judged = Vec::new();
    for check in &results.spec.checks {
        for model in results
            .spec
            .model_names()
            .into_iter()
            .filter(|model| applies(results, check, model))
        {
            for sample in samples(results, check, model) {
                judged.push(judge_one(results, check, model, sample));
            }
        }
    }
    judged
}

fn applies(results: &Results, check: &Check, model: &str) -> bool {
    match &check.model {
        Some(name) => name == model,
        None if check.measure == CheckedMeasure::ObservedExpected => results
            .spec
            .model(model)
            .is_some_and(|model| model.is_probability()),
        None => true,
    }
}

/// The samples that `check` applies to. There is at least one, so that no check passes unseen.
fn samples<'a>(results: &'a Results, check: &'a Check, model: &str) -> Vec<&'a str> {
    if let Some(sample) = &check.sample {
        return vec![sample];
    }
    let has_figure = |line: &&Stability| match check.measure {
        CheckedMeasure::Psi => true,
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
    if !compared.is_empty() {
        return compared;
    }
    let in_focus = results
        .focused()
        .find(|found| found.model == model)
        .map(|found| found.sample.as_str());
    vec![
        in_focus
            .or(results.spec.primary.as_deref())
            .unwrap_or_default(),
    ]
}

fn judge_one(results: &Results, check: &Check, model: &str, sample: &str) -> CheckResult {
    let evaluation = results
        .evaluation(model, sample)
        .map(|index| &results.evaluations[index]);
    let stability = results.stability_of(model, sample);
    let value = value(check, evaluation, stability);
    let mut reason = obstacle(check.measure, evaluation, stability);
    if reason.is_none() && value.is_none() {
        reason = Some(Unjudged::NotComputable);
    }
    let amber = limits(check, check.amber.map(|limit| limit.0));
    let red = limits(check, check.red.map(|limit| limit.0));
    let status = match (reason, value) {
        (Some(Unjudged::Reversed), _) => Light::Red,
        (None, Some(value)) if breaks(value, red) => Light::Red,
        (None, Some(value)) if breaks(value, amber) => Light::Amber,
        (None, Some(_)) => Light::Green,
        _ => Light::Grey,
    };
    CheckResult {
        measure: check.measure,
        model: model.to_owned(),
        sample: sample.to_owned(),
        depth: check.depth.map(|depth| depth.0),
        value,
        status,
        reason,
        amber,
        red,
    }
}

fn value(
    check: &Check,
    evaluation: Option<&Evaluation>,
    stability: Option<&Stability>,
) -> Option<f64> {
    let at_depth = || {
        let asked = check.depth?.0;
        evaluation?.depths.iter().find(|found| found.depth == asked)
    };
    match check.measure {
        CheckedMeasure::Auc => evaluation?.auc.value,
        CheckedMeasure::Gini => evaluation?.gini,
        CheckedMeasure::Ks => evaluation?.ks.value,
        CheckedMeasure::Lift => Some(at_depth()?.shared_lift),
        CheckedMeasure::Gain => Some(at_depth()?.shared_gain),
        CheckedMeasure::ObservedExpected => {
            evaluation?.calibration.as_ref()?.observed_expected.value
        }
        CheckedMeasure::Psi => stability?.psi,
        CheckedMeasure::GiniRatio => stability?.gini_ratio,
    }
}

/// Why the value cannot be taken as it stands.
fn obstacle(
    measure: CheckedMeasure,
    evaluation: Option<&Evaluation>,
    stability: Option<&Stability>,
) -> Option<Unjudged> {
    if measure.needs_reference() && stability.is_none() {
        return Some(Unjudged::NoReference);
    }
    if measure == CheckedMeasure::Psi {
        return None;
    }
    let Some(evaluation) = evaluation else {
        return Some(Unjudged::NoOutcomes);
    };
    let enough = match measure {
        CheckedMeasure::GiniRatio => stability.is_some_and(|line| line.judged),
        _ => evaluation.judged,
    };
    if !enough {
        return Some(Unjudged::FewOutcomes);
    }
    // KS ignores direction, so a score that points the wrong way could pass.
    let is_reversed = evaluation.auc.value.is_some_and(|area| area < RANDOM);
    (measure == CheckedMeasure::Ks && is_reversed).then_some(Unjudged::Reversed)
}

fn limits(check: &Check, limit: Option<f64>) -> Allowed {
    limit.map_or_else(Allowed::default, |limit| check.measure.allowed(limit))
}

fn breaks(value: f64, limits: Allowed) -> bool {
    limits.least.is_some_and(|least| value < least - ROUNDING)
        || limits
            .greatest
            .is_some_and(|greatest| value > greatest + ROUNDING)
}
