//! Faults in the user's checks.

use super::review::Review;
use crate::diagnostic::suggestion;
use crate::spec::check::{Check, CheckedMeasure};
use crate::spec::questions::Share;
use crate::spec::top_level::Spec;

pub fn validate(spec: &Spec, review: &mut Review) {
    for (index, check) in spec.checks.iter().enumerate() {
        let path = format!("checks.{index}");
        depth(&path, check, review);
        limits(&path, check, review);
        order_of_limits(&path, check, review);
        model(&path, check, spec, review);
    }
}

fn depth(path: &str, check: &Check, review: &mut Review) {
    if let Some(depth) = check.depth {
        if !check.measure.needs_depth() {
            review.fault(path, "only lift and gain have a depth", "remove `depth`");
        }
        review.depth(&format!("{path}.depth"), depth);
    } else if check.measure.needs_depth() {
        let observation = "a check of lift or gain needs a depth";
        review.fault(path, observation, "add `depth: 10%`");
    }
}

fn limits(path: &str, check: &Check, review: &mut Review) {
    if check.amber.is_none() && check.red.is_none() {
        review.fault(path, "the check has no limit", "add `amber`, `red` or both");
    }
    for (key, limit) in [("amber", check.amber), ("red", check.red)] {
        let Some(Share(limit)) = limit else { continue };
        let path = format!("{path}.{key}");
        if is_ratio(check.measure) {
            review.number(&path, limit, limit >= 0.0, "a limit of 0 or more");
        } else {
            let wanted = "a limit from 0 to 1, such as 0.4 or 40%";
            review.number(&path, limit, (0.0..=1.0).contains(&limit), wanted);
        }
    }
}

/// Only on a ratio does a limit above 1 make sense.
fn is_ratio(measure: CheckedMeasure) -> bool {
    use CheckedMeasure::*;
    match measure {
        Lift | GiniRatio | ObservedExpected => true,
        Auc | Gini | Ks | Gain | Psi => false,
    }
}

fn order_of_limits(path: &str, check: &Check, review: &mut Review) {
    let measure = check.measure;
    if let Some(Share(amber)) = check.amber
        && let Some(Share(red)) = check.red
        && !measure.allowed(red).covers(measure.allowed(amber))
    {
        let remedy = if measure == CheckedMeasure::ObservedExpected {
            "give each as a distance from 1, such as `amber: 0.1, red: 0.2`"
        } else {
            "swap them"
        };
        review.fault(path, "the red limit is stricter than the amber one", remedy);
    }
}

fn model(path: &str, check: &Check, spec: &Spec, review: &mut Review) {
    if let Some(name) = &check.model
        && spec.model(name).is_none()
    {
        let observation = format!("no model is named \"{name}\"");
        let remedy = suggestion(name, spec.model_names());
        review.fault(&format!("{path}.model"), &observation, &remedy);
    }
    if check.measure == CheckedMeasure::ObservedExpected && !judges_a_probability(check, spec) {
        let observation = "observed_expected needs a model whose score is a probability";
        review.fault(path, observation, "add `probability: true` to the model");
    }
}

fn judges_a_probability(check: &Check, spec: &Spec) -> bool {
    let named = check.model.as_deref();
    spec.models_of_all_sources()
        .filter(|model| named.is_none_or(|name| name == model.name()))
        .any(|model| model.is_probability())
}
