//! Pairs each confidence with its predicted class, and keeps one that has none from passing for a score.

use super::outputs::Outputs;
use super::positive::Target;
use super::scores::Score;
use crate::diagnostic::quoted_list;
use crate::init::answers::Answers;
use crate::init::column::Column;
use crate::init::evidence::association::opposite;
use crate::init::evidence::calibration::squared_error;
use crate::init::evidence::confidence::{
    fits_a_threshold, may_be_confidence, turns_with, unfolded, with_being_right,
};
use crate::init::evidence::copies::divide_alike;
use crate::init::evidence::cuts::cut;
use crate::init::question::{Question, Subject};

/// Two models' predictions mostly agree, so either one's confidence fits both within this factor of the error.
const RIVAL_ERROR: f64 = 1.2;

/// A flag that may be a confidence's predicted class.
struct Pairing<'a> {
    flag: &'a Column,
    probability: Column,
    error: f64,
}

/// Each confidence whose predicted class can be found, as the probability of the positive outcome.
pub fn unfold(
    free: &[&Column],
    outputs: &Outputs,
    target: &Target,
    answers: &Answers,
) -> Result<Vec<Column>, Question> {
    let mut probabilities = Vec::new();
    for confidence in outputs.confidences() {
        let is_answered = answers.names_model(&confidence.name);
        if !is_answered && !answers.models.is_empty() {
            continue;
        }
        let mut pairings: Vec<Pairing> = free
            .iter()
            .filter_map(|flag| pairing(confidence, flag, outputs, target))
            .collect();
        if pairings
            .iter()
            .any(|pairing| pairing.flag.is_among(&outputs.predictions))
        {
            pairings.retain(|pairing| pairing.flag.is_among(&outputs.predictions));
        }
        // A confidence adds nothing beside the score that its predicted class was cut from.
        let is_spare = !is_answered
            && pairings
                .iter()
                .all(|pairing| outputs.has_score_for(pairing.flag));
        if is_spare {
            pairings.truncate(1);
        }
        probabilities.extend(best(confidence, pairings, outputs)?);
    }
    Ok(probabilities)
}

fn pairing<'a>(
    confidence: &Column,
    flag: &'a Column,
    outputs: &Outputs,
    target: &Target,
) -> Option<Pairing<'a>> {
    if !flag.is_flag() || flag.is(target.column) || cut(flag, confidence).is_some() {
        return None;
    }
    let is_known = flag.is_among(&outputs.predictions);
    if !fits_a_threshold(confidence, flag) || (!is_known && divide_alike(flag, target.column)) {
        return None;
    }
    let class = target.class_in(flag)?;
    let probability = unfolded(confidence, flag, class);
    let error = squared_error(&probability, &target.marks);
    // The plain probability of a common class is never under one half either, but unfolding would spoil it.
    let plain_error = squared_error(confidence, &target.marks)
        .min(squared_error(confidence, &opposite(&target.marks)));
    let rises_with_being_right =
        || with_being_right(confidence, &flag.marks(class), &target.marks).z() > 0.0;
    let is_borne_out = error < plain_error && (is_known || rises_with_being_right());
    let is_named = is_known && confidence.words.is_score() && may_be_confidence(confidence);
    (is_borne_out || is_named).then_some(Pairing {
        flag,
        probability,
        error,
    })
}

/// The prediction whose name is most like the confidence's, or for a lone confidence the flag that fits clearly best.
///
/// Among several models the fit misleads, since the best one's classes flatter every confidence.
fn best(
    confidence: &Column,
    mut pairings: Vec<Pairing>,
    outputs: &Outputs,
) -> Result<Option<Column>, Question> {
    if pairings
        .iter()
        .all(|pairing| outputs.is_named_as_prediction(pairing.flag))
    {
        let distance =
            |pairing: &Pairing| strsim::levenshtein(&confidence.name, &pairing.flag.name);
        let least = pairings.iter().map(distance).min();
        pairings.retain(|pairing| Some(distance(pairing)) == least);
    } else if outputs.confidences().count() == 1 {
        let least_error = pairings
            .iter()
            .map(|pairing| pairing.error)
            .fold(f64::INFINITY, f64::min);
        pairings.retain(|pairing| pairing.error <= least_error * RIVAL_ERROR);
    }
    if pairings
        .iter()
        .all(|other| divide_alike(pairings[0].flag, other.flag))
    {
        return Ok(pairings
            .into_iter()
            .next()
            .map(|pairing| pairing.probability));
    }
    let flags = quoted_list(pairings.iter().map(|pairing| pairing.flag.name.as_str()));
    let observation = format!(
        "\"{}\" is a confidence, and its predicted class may be any of {flags}",
        confidence.name
    );
    let remedy = "name it with --model, and the other models' predictions with --ignore";
    Err(Question::new(Subject::Dead(remedy), observation))
}

/// Fails if a chosen score may be a confidence whose predicted class was not found, or is of no use.
pub fn refuse_bare(
    chosen: &[&Score],
    outputs: &Outputs,
    answers: &Answers,
) -> Result<(), Question> {
    let is_bare = |score: &Score| {
        let is_confidence = outputs.confidences().any(|number| number.is(score.column));
        is_confidence && !score.is_calibrated && !answers.names_model(&score.column.name)
    };
    let Some(score) = chosen.iter().find(|score| is_bare(score)) else {
        return Ok(());
    };
    let name = &score.column.name;
    if outputs.predictions.is_empty() {
        let observation = format!(
            "\"{name}\" is never under one half, so it may be a confidence and not a score"
        );
        return Err(Question::new(Subject::Models, observation)
            .among_columns(chosen.iter().map(|score| score.column)));
    }
    let observation = format!(
        "\"{name}\" is a confidence, and no column predicts one of the outcome's two labels"
    );
    Err(Question::new(
        Subject::Dead("export the probability of the positive class"),
        observation,
    ))
}

/// Fails if a chosen score only says how sure a prediction is, as a margin or the probability of the true class does.
pub fn refuse_sureness(
    chosen: &[&Score],
    free: &[&Column],
    outputs: &Outputs,
    target: &Target,
    answers: &Answers,
) -> Result<(), Question> {
    let is_open = |score: &&&Score| {
        let is_cut = |flag: &&Column| cut(flag, score.column).is_some();
        !score.is_proved
            && !score.is_calibrated
            && !answers.names_model(&score.column.name)
            && !outputs.predictions.iter().any(is_cut)
    };
    for score in chosen.iter().filter(is_open) {
        let number = score.column;
        let turns_it = |flag: &&&Column| {
            let may_predict = flag.is_among(&outputs.predictions) || fits_a_threshold(number, flag);
            flag.is_flag() && may_predict && turns_with(number, flag, &target.marks)
        };
        if let Some(flag) = free.iter().find(turns_it) {
            let observation = format!(
                "\"{}\" says how likely \"{}\" is to be right, and not how likely the outcome is",
                number.name, flag.name
            );
            let remedy = "export the probability of the positive class";
            return Err(Question::new(Subject::Dead(remedy), observation));
        }
    }
    Ok(())
}
