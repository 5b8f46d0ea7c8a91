//! Which of the outcome's values the models predict.

use super::outputs::Outputs;
use crate::init::answers::Answers;
use crate::init::column::Column;
use crate::init::evidence::association::Association;
use crate::init::evidence::calibration::{FITS, misfit};
use crate::init::evidence::confidence::may_be_confidence;
use crate::init::names::Words;
use crate::init::question::{Question, Subject};
use crate::read::evident_prediction;
use crate::spec::{Others, Outcome};

/// The outcome and its positive class.
pub struct Target<'a> {
    pub column: &'a Column,
    pub class: u8,
    /// For each sampled row, whether it is positive.
    pub marks: Vec<Option<bool>>,
    /// Whether several other classes are known to be negative. Unasked, a third value is left for the build to refuse.
    is_against_the_rest: bool,
}

pub fn choose<'a>(
    outcome: &'a Column,
    outputs: &Outputs,
    answers: &Answers,
) -> Result<Target<'a>, Question> {
    let name = &outcome.name;
    if outcome.classes.len() < 2 {
        let remedy =
            "name a column of two values; for a number, write the spec by hand with `at_least`";
        return Err(Question::new(
            Subject::Dead(remedy),
            format!("\"{name}\" does not hold a few classes, as an outcome does"),
        ));
    }
    let has_many_classes = outcome.classes.len() > 2;
    let has_probability_each = has_many_classes && outputs.of_many_classes().next().is_some();
    let answered = answers
        .positives
        .iter()
        .find_map(|label| outcome.class_named(label));
    let ask =
        |observation: String| Question::new(Subject::Positive, observation).among_classes(outcome);
    let class = match (answered, answers.positives.last()) {
        (Some(class), _) => class,
        (None, Some(label)) => return Err(ask(format!("\"{label}\" never occurs in \"{name}\""))),
        (None, None) if has_probability_each => {
            let classes = outcome.classes.len();
            return Err(ask(format!(
                "\"{name}\" has {classes} classes, and a report takes one of them against the rest"
            )));
        }
        (None, None) => inferred(outcome, outputs).ok_or_else(|| {
            ask(format!(
                "it is not clear which value of \"{name}\" is positive"
            ))
        })?,
    };
    Ok(Target {
        column: outcome,
        class,
        marks: outcome.marks(class),
        is_against_the_rest: has_many_classes && answered.is_some(),
    })
}

fn inferred(outcome: &Column, outputs: &Outputs) -> Option<u8> {
    if let Some(evident) = outcome.evident_class() {
        return Some(evident);
    }
    if !outcome.is_flag() {
        return None;
    }
    let words = |class: u8| Words::of(outcome.label(class));
    let lone_scores = lone_scores(outputs);
    let is_predicted = |class: u8| {
        let marks = outcome.marks(class);
        let is_its_probability = |score: &&Column| {
            misfit(score, &marks) <= FITS && Association::of(&score.numbers, &marks).is_real()
        };
        lone_scores.iter().any(is_its_probability)
    };
    let is_named_by_score = |class: u8| {
        let is_word = outcome.label(class).parse::<f64>().is_err();
        is_word
            && lone_scores
                .iter()
                .any(|score| score.words.is_score() && score.words.mentions(&words(class)))
    };
    only_class(|class| words(class).is_event())
        .or_else(|| only_class(|class| words(1 - class).is_non_event()))
        .or_else(|| only_class(is_predicted))
        .or_else(|| only_class(is_named_by_score))
}

/// A probability for each class, or a confidence, favours neither class.
fn lone_scores<'a>(outputs: &Outputs<'a>) -> Vec<&'a Column> {
    let paired = outputs.class_probabilities.concat();
    let mut lone = outputs.numbers.clone();
    let confidences: Vec<&Column> = outputs.confidences().collect();
    lone.retain(|number| {
        !number.is_among(&paired) && !may_be_confidence(number) && !number.is_among(&confidences)
    });
    if !paired.is_empty() {
        // A tool that adds one of the pair once more, as its score, has said which class it means.
        lone.retain(|number| paired.iter().any(|member| member.numbers == number.numbers));
    }
    lone
}

fn only_class(passes: impl Fn(u8) -> bool) -> Option<u8> {
    match (passes(0), passes(1)) {
        (true, false) => Some(0),
        (false, true) => Some(1),
        _ => None,
    }
}

impl Target<'_> {
    pub fn label(&self) -> &str {
        self.column.label(self.class)
    }

    /// The class of a column of predictions that stands for the positive one.
    pub fn class_in(&self, predicted: &Column) -> Option<u8> {
        if self.column.has_labels_of(predicted) {
            return predicted.class_named(self.label());
        }
        let label = evident_prediction(&predicted.classes).filter(|_| self.is_evident())?;
        predicted.class_named(&label)
    }

    fn is_evident(&self) -> bool {
        self.column.evident_class() == Some(self.class)
    }

    pub fn as_outcome(&self, doubts: &mut Vec<String>) -> Outcome {
        if self.is_against_the_rest {
            doubts.push(format!("The report takes \"{}\" against all other classes together, and judges no other class.", self.label()));
        }
        let needs_label = self.is_against_the_rest || !self.is_evident();
        Outcome {
            column: self.column.name.clone(),
            positive: needs_label.then(|| self.label().to_owned()),
            others: self.is_against_the_rest.then_some(Others::Negative),
            ..Outcome::default()
        }
    }
}
