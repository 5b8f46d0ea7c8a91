//! Faults in the sources, outcomes, models and segments.

use super::review::Review;
use super::score_layout;
use crate::spec::data::{Direction, Model, Outcome, Source};
use crate::spec::top_level::Spec;

pub fn validate(spec: &Spec, review: &mut Review) {
    essentials(spec, review);
    if let Some(general) = &spec.outcome {
        outcome("outcome", general, review);
    }
    models("models", &spec.models, review);
    sources(spec, review);
    listed_once("segments", "segment", &spec.segments, review);
    listed_once("features", "input", &spec.features, review);
}

/// No report can do without data, an outcome and a model.
fn essentials(spec: &Spec, review: &mut Review) {
    let sources = &spec.sources;
    if sources.is_empty() {
        let remedy = "add `sources: [scores.csv]`";
        review.fault("sources", "the spec names no data", remedy);
    } else if sources.iter().all(|source| source.unlabelled) {
        let remedy = "add a source that has outcomes";
        review.fault("sources", "every source is unlabelled", remedy);
    }
    if sources.iter().any(|source| lacks_outcome(spec, source)) {
        let remedy = "add `outcome: COLUMN`, naming the column that says what happened";
        review.fault("outcome", "the spec names no outcome", remedy);
    }
    if sources
        .iter()
        .any(|source| spec.models_of(source).is_empty())
    {
        let remedy = if spec.names_control() {
            "add `models: [COLUMN]`; one score can serve all offers, and if there is none, a column of random numbers compares the offers alone"
        } else {
            "add `models: [COLUMN]`, naming the score column"
        };
        review.fault("models", "the spec names no model", remedy);
    }
}

fn lacks_outcome(spec: &Spec, source: &Source) -> bool {
    let needs_none =
        source.unlabelled || source.counts_positives() || source.responder_list().is_some();
    !needs_none && spec.outcome_of(source).is_none()
}

fn sources(spec: &Spec, review: &mut Review) {
    for (index, source) in spec.sources.iter().enumerate() {
        let path = format!("sources.{index}");
        if let Some(own) = &source.outcome {
            outcome(&format!("{path}.outcome"), own, review);
        }
        models(&format!("{path}.models"), &source.models, review);
        score_layout::of_source(&path, spec, source, review);
        line_size(&path, source, review);
        line_amount(&path, spec, source, review);
        let earlier = &spec.sources[..index];
        if earlier.iter().any(|other| collide(spec, source, other)) {
            let sample = source.sample_name();
            let observation =
                format!("two sources make the sample \"{sample}\" for the same model");
            review.fault(&path, &observation, "give each source its own `name`");
        }
    }
}

fn line_size(path: &str, source: &Source, review: &mut Review) {
    let Some(counts) = &source.counts else {
        return;
    };
    let observation = match (&counts.rows, &counts.negatives) {
        (Some(_), Some(_)) => "`rows` and `negatives` both say how many rows a line has",
        (None, None) => "`counts` does not say how many rows a line has",
        (None, Some(_)) if counts.positives.is_none() => "`negatives` needs `positives`",
        (None, Some(_)) if source.unlabelled => "an unlabelled source has no negatives",
        _ => return,
    };
    let remedy = "name the column of all `rows`, or those of `positives` and `negatives`";
    review.fault(&format!("{path}.counts"), observation, remedy);
}

/// Taking a line's total for each positive's amount would multiply the money by their number.
fn line_amount(path: &str, spec: &Spec, source: &Source, review: &mut Review) {
    if let Some(column) = &spec.amount
        && let Some(counts) = &source.counts
        && counts.positives.is_some()
        && counts.amount.is_none()
        && !source.unlabelled
    {
        let observation =
            format!("\"{column}\" may be a line's total, or the amount of each of its positives");
        let remedy = "say which: add `amount: total` or `amount: each` under `counts`";
        review.fault(&format!("{path}.counts"), &observation, remedy);
    }
}

/// Whether two sources make the same sample for the same model.
fn collide(spec: &Spec, a: &Source, b: &Source) -> bool {
    let same_sample = a.split_by.is_none() && b.split_by.is_none() && a.name == b.name;
    same_sample
        && spec
            .models_of(a)
            .iter()
            .any(|model| has_model(spec.models_of(b), model.name()))
}

fn has_model(models: &[Model], name: &str) -> bool {
    models.iter().any(|model| model.name() == name)
}

fn outcome(path: &str, outcome: &Outcome, review: &mut Review) {
    let has_labels =
        outcome.positive.is_some() || outcome.negative.is_some() || outcome.others.is_some();
    if has_labels && outcome.at_least.is_some() {
        let remedy = "keep either `at_least`, or `positive`, `negative` and `others`";
        review.fault(path, "the outcome is both a number and a label", remedy);
    }
    if outcome.positive.is_some() && outcome.positive == outcome.negative {
        let remedy = "name two different values";
        review.fault(path, "`positive` and `negative` are the same", remedy);
    }
    if let Some(threshold) = outcome.at_least {
        review.finite(&format!("{path}.at_least"), threshold, "a finite number");
    }
}

fn models(path: &str, models: &[Model], review: &mut Review) {
    for (index, model) in models.iter().enumerate() {
        let path = format!("{path}.{index}");
        let name = model.name();
        if has_model(&models[..index], name) {
            let observation = format!("two models are named \"{name}\"");
            review.fault(&path, &observation, "give each its own `name`");
        }
        if model.column.is_empty() && model.classes.is_none() {
            review.fault(
                &path,
                "the model has no `column`",
                "add `column`, naming its scores",
            );
        }
        score_layout::of_model(&path, model, review);
        if model.is_probability() && model.direction() == Direction::LessLikely {
            let observation = format!(
                "\"{name}\" is a probability of the positive outcome, so higher cannot mean less likely"
            );
            let remedy =
                "remove `probability`, or make the outcome that it predicts the `positive` one";
            review.fault(&path, &observation, remedy);
        }
    }
}

fn listed_once(key: &str, noun: &str, columns: &[String], review: &mut Review) {
    for (index, column) in columns.iter().enumerate() {
        if columns[..index].contains(column) {
            let observation = format!("the {noun} \"{column}\" is listed twice");
            review.fault(&format!("{key}.{index}"), &observation, "list it once");
        }
    }
}
