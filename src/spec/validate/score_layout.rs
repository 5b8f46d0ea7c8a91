//! Faults in the keys that say how a file holds its scores: `predicted`, `element` and `model_by`.

use super::review::Review;
use crate::spec::data::{Direction, Model, Source};
use crate::spec::top_level::Spec;

pub fn of_model(path: &str, model: &Model, review: &mut Review) {
    if model.element == Some(0) {
        let remedy = "write `element: 2` for the 0.27 of [0.73,0.27]";
        review.fault(
            &format!("{path}.element"),
            "elements are counted from 1",
            remedy,
        );
    }
    let Some(predicted) = &model.predicted else {
        return;
    };
    let path = format!("{path}.predicted");
    if model.element.is_some() {
        let observation =
            "an element belongs to one class, so it is no confidence in the predicted one";
        review.fault(&path, observation, "keep either `element` or `predicted`");
    }
    if model.direction() == Direction::LessLikely {
        let observation = "a confidence gives the probability of the positive outcome, so higher cannot mean less likely";
        review.fault(&path, observation, "remove `higher_means`");
    }
    if *predicted == model.column {
        let remedy = "name the confidence as `column`, and the predicted class as `predicted`";
        review.fault(&path, "`predicted` and `column` are the same", remedy);
    }
}

pub fn of_source(path: &str, spec: &Spec, source: &Source, review: &mut Review) {
    let counts_by_model = source
        .counts
        .as_ref()
        .is_some_and(|counts| counts.model.is_some());
    if source.model_by.is_some() && counts_by_model {
        let observation = "`model_by` and `counts.model` both name the column of models";
        review.fault(&format!("{path}.model_by"), observation, "keep one of them");
    }
    let Some(outcome) = spec.outcome_of(source) else {
        return;
    };
    for model in spec.models_of(source) {
        if model.predicted.as_ref() == Some(&outcome.column) {
            let observation = format!(
                "\"{}\" is both the outcome and the class that \"{}\" predicted",
                outcome.column,
                model.name()
            );
            let remedy = "name what happened as `outcome`, and the model's guess as `predicted`";
            review.fault("outcome", &observation, remedy);
        }
    }
}
