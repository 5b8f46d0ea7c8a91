//! Faults in the user's checks.

use super::review::Review;
use crate::diagnostic::suggestion;
use crate::spec::check::{Check, CheckedMeasure, FailingSide};
use crate::spec::decision::Protected;
use crate::spec::questions::Share;
use crate::spec::top_level::Spec;

pub fn validate(spec: &Spec, review: &mut Review) {
    for (index, check) in spec.checks.iter().enumerate() {
        let path = format!("checks.{index}");
        depth(&path, check, review);
        limits(&path, check, review);
        order_of_limits(&path, check, review);
        model(&path, check, spec, review);
        prerequisites(&path, check, spec, review);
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
    for (key, limit) in given_limits(check) {
        let path = format!("{path}.{key}");
        if check.measure.compares_groups() {
            review.number(&path, limit, limit > 0.0, "a ratio above 0, such as 0.8");
        } else if is_ratio(check.measure) {
            review.number(&path, limit, limit >= 0.0, "a limit of 0 or more");
        } else {
            let wanted = "a limit from 0 to 1, such as 0.4 or 40%";
            review.number(&path, limit, (0.0..=1.0).contains(&limit), wanted);
        }
    }
}

/// Each with its key.
fn given_limits(check: &Check) -> impl Iterator<Item = (&'static str, f64)> {
    let limits = [("amber", check.amber), ("red", check.red)].into_iter();
    limits.filter_map(|(key, limit)| Some((key, limit?.0)))
}

/// A limit under 1 is a distance for observed_expected, and a ratio between groups. Taken the other way, it passes
/// nearly anything.
pub fn ambiguous_limits(spec: &Spec, review: &mut Review) {
    const HALF: f64 = 0.5;
    for (index, check) in spec.checks.iter().enumerate() {
        for (key, limit) in given_limits(check) {
            let as_ratio = shown(1.0 / limit);
            let as_distance = shown(1.0 - limit);
            let remedy = if check.measure.compares_groups() && limit < HALF {
                format!(
                    "to fail below {as_distance}, write {as_distance}; to allow {limit} to {as_ratio}, write {as_ratio}"
                )
            } else if check.measure == CheckedMeasure::ObservedExpected
                && check.side != Some(FailingSide::Above)
                && limit > HALF
                && limit < 1.0
            {
                let widest = shown(1.0 / (1.0 - limit));
                format!(
                    "to fail below {limit}, write {as_distance}; to fail only below {as_distance}, write {widest} with `side: below`"
                )
            } else {
                continue;
            };
            let observation = format!(
                "a limit of {limit} could mean a ratio of {limit}, or a distance of {limit} from 1"
            );
            review.fault(&format!("checks.{index}.{key}"), &observation, &remedy);
        }
    }
}

/// Without the noise of its arithmetic.
fn shown(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}

/// Only on a ratio does a limit above 1 make sense.
fn is_ratio(measure: CheckedMeasure) -> bool {
    use CheckedMeasure::*;
    matches!(measure, Lift | GiniRatio | ObservedExpected)
}

fn order_of_limits(path: &str, check: &Check, review: &mut Review) {
    let measure = check.measure;
    if let Some(Share(amber)) = check.amber
        && let Some(Share(red)) = check.red
        && !check.allowed(red).covers(check.allowed(amber))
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
    let (observation, remedy) = match check.measure {
        CheckedMeasure::ObservedExpected => (
            "observed_expected needs a model whose score is a probability",
            "add `probability: true` to the model",
        ),
        CheckedMeasure::JeffreysP => (
            "jeffreys_p needs a model that has grades, and whose score is a probability",
            "add `grade: COLUMN` and `probability: true` to the model",
        ),
        CheckedMeasure::Herfindahl => (
            "herfindahl needs a model that has grades",
            "add `grade: COLUMN` to the model",
        ),
        _ => return,
    };
    if !suits_a_model(check, spec) {
        review.fault(path, observation, remedy);
    }
}

fn suits_a_model(check: &Check, spec: &Spec) -> bool {
    let named = check.model.as_deref();
    spec.models_of_all_sources()
        .filter(|model| named.is_none_or(|name| name == model.name()))
        .any(|model| check.measure.suits(model))
}

fn prerequisites(path: &str, check: &Check, spec: &Spec, review: &mut Review) {
    let measure = check.measure;
    if measure.needs_decision() && spec.decision.is_none() {
        review.fault(
            path,
            "this measure is one of a decision, and the spec has none",
            "add `decision: {cutoff: 0.5}`, with your own cut-off",
        );
    }
    if measure.compares_groups() {
        let is_meant =
            |protected: &Protected| check.by.as_ref().is_none_or(|by| *by == protected.column);
        if !spec.protected.iter().any(is_meant) {
            review.fault(
                path,
                "this measure compares the groups of a protected column",
                "list the column under `protected`",
            );
        }
    }
    if check.by.is_some() && !measure.is_of_any_group() && !measure.compares_groups() {
        review.fault(
            &format!("{path}.by"),
            "this measure is not one of a segment or period",
            "remove `by`",
        );
    }
    if measure == CheckedMeasure::FeaturePsi {
        let is_meant =
            |feature: &String| check.feature.as_ref().is_none_or(|named| named == feature);
        if !spec.features.iter().any(is_meant) {
            review.fault(
                path,
                "feature_psi judges a column of the `features`",
                "list the column under `features`",
            );
        }
    } else if check.feature.is_some() {
        review.fault(
            &format!("{path}.feature"),
            "only feature_psi has a `feature`",
            "remove `feature`",
        );
    }
    if check.side.is_some() && !measure.has_two_sides() {
        review.fault(
            &format!("{path}.side"),
            "this measure fails on one side only",
            "remove `side`",
        );
    }
}
