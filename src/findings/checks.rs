//! Judges the spec's limits.

use crate::results::{CheckResult, Evaluation, Light, Results, Unjudged};
use crate::spec::{Check, CheckedMeasure};

pub fn judge(results: &Results) -> Vec<CheckResult> {
    let each = |check| {
        subjects(results, check)
            .into_iter()
            .map(move |(model, sample)| judge_one(results, check, model, sample))
    };
    results.spec.checks.iter().flat_map(each).collect()
}

/// The models and samples that `check` applies to. Every check has at least one, so that none passes unseen.
fn subjects<'a>(results: &'a Results, check: &'a Check) -> Vec<(&'a str, &'a str)> {
    let spec = &results.spec;
    let applies = |model: &&str| match &check.model {
        Some(name) => name == model,
        None => {
            check.measure != CheckedMeasure::ObservedExpected
                || spec
                    .model(model)
                    .is_some_and(|model| model.is_probability())
        }
    };
    let samples_of = |model: &'a str| {
        let against_reference = results
            .stability
            .iter()
            .filter(|line| line.model == model && check.measure.needs_reference());
        let with_figure = against_reference.filter(|line| {
            check.measure == CheckedMeasure::Psi
                || results.evaluation(model, &line.sample).is_some()
        });
        let compared: Vec<&str> = with_figure.map(|line| line.sample.as_str()).collect();
        let focus = results
            .focus
            .iter()
            .map(|&index| &results.evaluations[index])
            .find(|found| found.model == model);
        let samples = match &check.sample {
            Some(sample) => vec![sample.as_str()],
            None if compared.is_empty() => {
                vec![
                    focus
                        .map(|found| found.sample.as_str())
                        .or(spec.primary.as_deref())
                        .unwrap_or_default(),
                ]
            }
            None => compared,
        };
        samples.into_iter().map(move |sample| (model, sample))
    };
    spec.model_names()
        .into_iter()
        .filter(applies)
        .flat_map(samples_of)
        .collect()
}

fn judge_one(results: &Results, check: &Check, model: &str, sample: &str) -> CheckResult {
    let evaluation = results
        .evaluation(model, sample)
        .map(|index| &results.evaluations[index]);
    let stability = results
        .stability
        .iter()
        .find(|line| line.model == model && line.sample == sample);
    let value = match check.measure {
        CheckedMeasure::Psi => stability.and_then(|line| line.psi),
        CheckedMeasure::GiniRatio => stability.and_then(|line| line.gini_ratio),
        _ => evaluation.and_then(|evaluation| own_figure(evaluation, check)),
    };
    let needs_outcomes = check.measure != CheckedMeasure::Psi;
    let enough = match check.measure {
        CheckedMeasure::GiniRatio => stability.is_some_and(|line| line.judged),
        _ => evaluation.is_some_and(Evaluation::is_judged),
    };
    let reason = match evaluation {
        _ if check.measure.needs_reference() && stability.is_none() => Some(Unjudged::NoReference),
        None if needs_outcomes => Some(Unjudged::NoOutcomes),
        _ if needs_outcomes && !enough => Some(Unjudged::FewOutcomes),
        _ if value.is_none() => Some(Unjudged::NotComputable),
        Some(found) if check.measure == CheckedMeasure::Ks && found.auc.value < Some(0.5) => {
            Some(Unjudged::Reversed)
        }
        _ => None,
    };
    let [amber, red] = [check.amber, check.red].map(|limit| {
        limit.map_or((None, None), |limit| {
            let allowed = check.measure.allowed(limit.0);
            (allowed.least, allowed.greatest)
        })
    });
    let status = match (reason, value) {
        (Some(Unjudged::Reversed), _) => Light::Red,
        (Some(_), _) | (_, None) => Light::Grey,
        (_, Some(value)) if breaks(value, red) => Light::Red,
        (_, Some(value)) if breaks(value, amber) => Light::Amber,
        _ => Light::Green,
    };
    let (model, sample, depth) = (
        model.to_owned(),
        sample.to_owned(),
        check.depth.map(|depth| depth.0),
    );
    CheckResult {
        measure: check.measure,
        model,
        sample,
        depth,
        value,
        status,
        reason,
        amber,
        red,
    }
}

fn own_figure(evaluation: &Evaluation, check: &Check) -> Option<f64> {
    let depth = || {
        evaluation
            .depths
            .iter()
            .find(|found| check.depth.is_some_and(|depth| depth.0 == found.depth))
    };
    match check.measure {
        CheckedMeasure::Auc => evaluation.auc.value,
        CheckedMeasure::Gini => evaluation.gini,
        CheckedMeasure::Ks => evaluation.ks.value,
        CheckedMeasure::Lift => Some(depth()?.shared_lift),
        CheckedMeasure::Gain => Some(depth()?.shared_gain),
        CheckedMeasure::ObservedExpected => {
            evaluation.calibration.as_ref()?.observed_expected.value
        }
        CheckedMeasure::Psi | CheckedMeasure::GiniRatio => None,
    }
}

/// A value at its limit passes, whatever the last bit of rounding says.
fn breaks(value: f64, (least, most): (Option<f64>, Option<f64>)) -> bool {
    const ROUNDING: f64 = 1e-12;
    least.is_some_and(|least| value < least - ROUNDING)
        || most.is_some_and(|most| value > most + ROUNDING)
}
