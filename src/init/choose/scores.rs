//! The numbers that could be scores for the outcome: one column for each model that they would make.

use std::cmp::Reverse;

use super::outputs::Outputs;
use super::positive::Target;
use crate::init::answers::Answers;
use crate::init::column::Column;
use crate::init::evidence::amounts::is_amount_of;
use crate::init::evidence::association::Association;
use crate::init::evidence::calibration::{FITS, MAY_FIT, misfit_either_way, squared_error};
use crate::init::evidence::copies::{different_values, families};
use crate::init::evidence::cuts::cut;
use crate::init::evidence::errors::are_probability_and_error;
use crate::init::evidence::groups::is_setting;
use crate::init::names::Words;
use crate::init::question::{Question, Subject};
use crate::spec::Model;

pub struct Score<'a> {
    /// The one of `family` that a report should use.
    pub column: &'a Column,
    family: Vec<&'a Column>,
    pub association: Association,
    /// Whether other columns show it to be a model's output.
    pub is_proved: bool,
    pub is_calibrated: bool,
}

impl<'a> Score<'a> {
    fn new(
        column: &'a Column,
        family: Vec<&'a Column>,
        outputs: &Outputs,
        target: &Target,
    ) -> Self {
        let association = Association::of(&column.numbers, &target.marks);
        Self {
            column,
            association,
            is_proved: family
                .iter()
                .any(|member| member.predicted.is_some() || member.is_among(&outputs.proved)),
            is_calibrated: association.is_real()
                && misfit_either_way(column, &target.marks) <= FITS,
            family,
        }
    }

    pub fn is_named(&self, test: fn(&Words) -> bool) -> bool {
        self.family.iter().any(|member| test(&member.words))
    }

    /// Whether `column` is this score in some form.
    pub fn owns(&self, column: &Column) -> bool {
        self.family.iter().any(|member| {
            member.name == column.name || member.predicted.as_ref() == Some(&column.name)
        })
    }

    /// `probability` stands only until the full data shows a value outside 0 to 1, or a reversed score.
    pub fn as_model(&self) -> Model {
        let is_probability =
            self.is_proved || self.is_calibrated || self.column.words.is_probability();
        Model {
            probability: is_probability.then_some(true),
            ..self.column.as_model()
        }
    }
}

/// One for each family of numbers, or for each of its columns that an answer names.
pub fn candidates<'a>(
    outputs: &Outputs<'a>,
    unfolded: &'a [Column],
    target: &Target,
    answers: &Answers,
) -> Vec<Score<'a>> {
    // An answer names a column of lists, and leaves open which element is meant.
    let is_answered =
        |column: &Column| answers.names_model(&column.name) && column.element.is_none();
    let mut numbers = outputs.numbers.clone();
    numbers.retain(|number| {
        !number.is(target.column)
            && unfolded
                .iter()
                .all(|probability| probability.name != number.name)
    });
    numbers.retain(|number| is_answered(number) || !gives_outcome_away(number, outputs, target));
    numbers.retain(|number| {
        is_answered(number) || number.words.is_score() || !is_setting(number, target.column)
    });
    for set in outputs.of_many_classes() {
        let own = of_positive_class(set, outputs, target);
        numbers.retain(|number| number.is(own) || !number.is_among(set) || is_answered(number));
    }
    numbers.extend(
        unfolded.iter().filter(|probability| {
            is_answered(probability) || !is_there_already(probability, outputs)
        }),
    );

    let mut scores = Vec::new();
    for family in families(&numbers) {
        let mut columns = family.clone();
        columns.retain(|member| is_answered(member));
        if columns.is_empty() {
            let mut lists = family.clone();
            lists.retain(|member| answers.names_model(&member.name));
            columns.push(best_of(
                if lists.is_empty() { &family } else { &lists },
                outputs,
                target,
            ));
        }
        scores.extend(
            columns
                .into_iter()
                .map(|column| Score::new(column, family.clone(), outputs, target)),
        );
    }
    scores
}

/// Whether the number follows from the outcome, as an amount, a residual or the days overdue do.
fn gives_outcome_away(number: &Column, outputs: &Outputs, target: &Target) -> bool {
    let misfit = |column: &Column| misfit_either_way(column, &target.marks);
    let is_error_of = |other: &&Column| {
        let is_likelier = || {
            (other.words.is_score() && !number.words.is_score())
                || (misfit(other) <= FITS && misfit(number) > MAY_FIT)
        };
        are_probability_and_error(other, number, &target.marks) && is_likelier()
    };
    let defines_it =
        !number.is_share() && !number.words.is_score() && cut(target.column, number).is_some();
    defines_it || is_amount_of(number, target.column) || outputs.numbers.iter().any(is_error_of)
}

/// Fails if a chosen score and another candidate are a probability and its error, as either may be which.
pub fn refuse_possible_error(
    chosen: &[&Score],
    scores: &[Score],
    target: &Target,
    answers: &Answers,
) -> Result<(), Question> {
    for score in chosen
        .iter()
        .filter(|score| !answers.names_model(&score.column.name))
    {
        let is_twin =
            |other: &&Score| are_probability_and_error(score.column, other.column, &target.marks);
        if let Some(twin) = scores.iter().find(is_twin) {
            let observation = "of two columns, one is a probability and the other its error";
            return Err(Question::new(Subject::Models, observation)
                .among_columns([score.column, twin.column]));
        }
    }
    Ok(())
}

fn is_there_already(unfolded: &Column, outputs: &Outputs) -> bool {
    let mut predictions = outputs.predictions.iter();
    predictions
        .any(|flag| unfolded.predicted.as_ref() == Some(&flag.name) && outputs.has_score_for(flag))
}

/// Flags that are named as models, or else predicted classes where no number is like a score.
pub fn flags<'a>(
    free: &[&'a Column],
    numbers: &[Score],
    outputs: &Outputs,
    target: &Target,
    answers: &Answers,
) -> Vec<Score<'a>> {
    let is_behind_a_prediction = |number: &Column| {
        let mut predictions = outputs.predictions.iter();
        number.is_share() && predictions.any(|flag| cut(flag, number).is_some())
    };
    let has_inputs = numbers.iter().any(|score| !score.column.is_share());
    let has_score = numbers.iter().any(|score| {
        score.is_proved
            || score.is_calibrated
            || score.is_named(Words::is_score)
            || !has_inputs
            || is_behind_a_prediction(score.column)
    });
    let is_wanted = |flag: &Column| {
        answers.names_model(&flag.name) || (!has_score && flag.is_among(&outputs.predictions))
    };
    let flags = free
        .iter()
        .filter(|flag| flag.is_flag() && flag.low < flag.high && is_wanted(flag));
    flags
        .map(|flag| Score::new(flag, vec![flag], outputs, target))
        .collect()
}

/// The positive class's probability if the family has one, else its finest column.
fn best_of<'a>(family: &[&'a Column], outputs: &Outputs<'a>, target: &Target) -> &'a Column {
    let mut members = family.to_vec();
    members.sort_by_cached_key(|member| {
        Reverse((
            member.is_share(),
            member.is_among(&outputs.proved),
            member.words.is_score(),
            different_values(member),
        ))
    });
    let best = members[0];
    match outputs
        .class_probabilities
        .iter()
        .find(|set| best.is_among(set))
    {
        Some(set) if set.len() == 2 => of_positive_class(set, outputs, target),
        _ => best,
    }
}

/// What the model itself says comes first, since taking the column that fits best would flatter a reversed model.
fn of_positive_class<'a>(set: &[&'a Column], outputs: &Outputs, target: &Target) -> &'a Column {
    let only = |passes: &dyn Fn(&Column) -> bool| {
        let mut passing = set.iter().copied().filter(|member| passes(member));
        passing.next().filter(|_| passing.next().is_none())
    };
    let is_predicted_by = |member: &Column| {
        let mut alike = outputs
            .predictions
            .iter()
            .filter(|flag| target.column.has_labels_of(flag));
        alike.any(|flag| {
            cut(flag, member).is_some_and(|cut| Some(cut.upper_class) == target.class_in(flag))
        })
    };
    // Classes that are numbered from 1 are easily taken for columns that are.
    let label = Words::of(target.label());
    let is_numbered_from_one = target.column.low >= 1.0;
    let error = |member: &&Column| squared_error(member, &target.marks);
    only(&is_predicted_by)
        .or_else(|| only(&|member| member.name == target.label()))
        .or_else(|| {
            only(&|member| {
                !is_numbered_from_one
                    && member.words.is_score()
                    && member.words.mentions(&label)
                    && names_each_class(set, target)
            })
        })
        .or_else(|| {
            set.iter()
                .copied()
                .min_by(|a, b| error(a).total_cmp(&error(b)))
        })
        .unwrap_or(set[0])
}

fn names_each_class(set: &[&Column], target: &Target) -> bool {
    let mut labels = target.column.classes.iter().map(|label| Words::of(label));
    labels.all(|label| set.iter().any(|member| member.words.mentions(&label)))
}
