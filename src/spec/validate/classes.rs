//! Faults in a spec whose model has several classes.

use super::review::Review;
use crate::spec::data::{Model, Others};
use crate::spec::limits;
use crate::spec::top_level::Spec;

const ONE_AT_A_TIME: &str = "remove it, or report on one class: name its column as the model, with `positive` and `others: negative` under `outcome`";

pub fn validate(spec: &Spec, review: &mut Review) {
    let has_classes = |model: &Model| model.classes.is_some();
    for (index, source) in spec.sources.iter().enumerate() {
        if source.models.iter().any(has_classes) {
            review.fault(
                &format!("sources.{index}.models"),
                "`classes` holds for all sources",
                "move it to the spec's own `models`",
            );
        }
    }
    let Some(model) = spec.models.iter().find(|model| has_classes(model)) else {
        return;
    };
    if spec.models.len() > 1 {
        review.fault(
            "models",
            "a model with `classes` has a report to itself",
            "make one spec for each model",
        );
        return;
    }
    columns(model, review);
    for key in two_class_keys(spec, model) {
        review.fault(
            &key,
            "this is for an outcome of two classes, and the model has `classes`",
            ONE_AT_A_TIME,
        );
    }
}

fn columns(model: &Model, review: &mut Review) {
    let classes = &model.class_models;
    if !(2..=limits::MODELS).contains(&classes.len()) {
        let observation = format!("a model has from 2 to {} classes", limits::MODELS);
        review.fault(
            "models.0.classes",
            &observation,
            "list one column for each class",
        );
        return;
    }
    for (index, class) in classes.iter().enumerate() {
        if classes[..index]
            .iter()
            .any(|other| other.column == class.column)
        {
            let observation = format!("the column \"{}\" is listed twice", class.column);
            review.fault(
                "models.0.classes",
                &observation,
                "list one column for each class",
            );
        }
    }
}

/// Those that the spec uses.
fn two_class_keys(spec: &Spec, model: &Model) -> Vec<String> {
    let general = [
        ("models.0.column", !model.column.is_empty()),
        ("models.0.grade", model.grade.is_some()),
        ("models.0.predicted", model.predicted.is_some()),
        ("models.0.element", model.element.is_some()),
        ("amount", spec.amount.is_some()),
        ("campaign", spec.campaign.is_some()),
        ("cluster", spec.cluster.is_some()),
        ("cutoffs", !spec.cutoffs.is_empty()),
        ("decision", spec.decision.is_some()),
        ("fold", spec.fold.is_some()),
        ("period", spec.period.is_some()),
        ("segments", !spec.segments.is_empty()),
        ("treatment", spec.treatment.is_some()),
        ("true_rate", spec.true_rate.is_some()),
    ];
    let used = general.into_iter().filter(|(_, is_used)| *is_used);
    let mut keys: Vec<String> = used.map(|(key, _)| key.to_owned()).collect();
    for (index, source) in spec.sources.iter().enumerate() {
        let names_a_class = spec.outcome_of(source).is_some_and(|outcome| {
            outcome.defines_positive()
                || outcome.negative.is_some()
                || outcome.others == Some(Others::Negative)
        });
        if names_a_class {
            keys.push("outcome".to_owned());
        }
        let has_own_models = !source.models.is_empty() || source.model_by.is_some();
        if has_own_models || source.counts.is_some() || source.true_rate.is_some() {
            keys.push(format!("sources.{index}"));
        }
    }
    keys.dedup();
    keys
}
