//! What a model wrote, as far as that shows before the outcome is known.

use std::cmp::Reverse;

use crate::init::answers::Answers;
use crate::init::column::Column;
use crate::init::evidence::confidence::{fits_a_threshold, may_be_confidence};
use crate::init::evidence::cuts::cut;
use crate::init::evidence::sums::{class_probabilities, is_likeliest_class};

/// Numbers that are compared with every other column. A fixed number keeps the time linear in a table's width.
const SHORTLIST: usize = 64;

pub struct Outputs<'a> {
    /// The numbers that are likeliest to be scores, in the table's order.
    pub numbers: Vec<&'a Column>,
    /// Sets of them that sum to 1.
    pub class_probabilities: Vec<Vec<&'a Column>>,
    /// Those that sum to 1 with others, and probabilities and margins that a predicted class was cut from.
    pub proved: Vec<&'a Column>,
    /// Predicted classes.
    pub predictions: Vec<&'a Column>,
}

impl<'a> Outputs<'a> {
    pub fn among(columns: &[&'a Column], answers: &Answers) -> Self {
        let numbers = shortlist(columns, answers);
        let class_probabilities = class_probabilities(&numbers);
        let mut outputs = Self {
            proved: class_probabilities.concat(),
            numbers,
            class_probabilities,
            predictions: Vec::new(),
        };
        let is_prediction = |labels: &&Column| {
            labels.is_labels()
                && !answers.names_outcome(&labels.name)
                && (outputs.follows_from_a_score(labels, answers)
                    || outputs.is_named_as_prediction(labels))
        };
        outputs.predictions = columns.iter().copied().filter(is_prediction).collect();
        for &number in &outputs.numbers {
            let is_its_class = |flag: &&Column| {
                cut(flag, number)
                    .is_some_and(|cut| number.is_signed() || (number.is_share() && cut.at_half))
            };
            if outputs.predictions.iter().any(is_its_class) {
                outputs.proved.push(number);
            }
        }
        outputs
    }

    /// A cut of any other number may well be an outcome, such as more than 90 days overdue.
    fn follows_from_a_score(&self, labels: &Column, answers: &Answers) -> bool {
        let is_score = |number: &Column| {
            // A setting with two values, such as a penalty, is "cut" by any other name for them.
            (number.is_share() && number.classes.len() != 2)
                || number.words.is_score()
                || number.is_among(&self.proved)
                || answers.names_model(&number.name)
        };
        let is_cut = self
            .numbers
            .iter()
            .any(|number| cut(labels, number).is_some() && is_score(number));
        is_cut
            || self
                .of_many_classes()
                .any(|set| labels.classes.len() <= set.len() && is_likeliest_class(labels, set))
    }

    /// PyCaret 2 writes its prediction as Label, and its confidence as Score. SPSS Modeler writes `$R-churn`.
    pub fn is_named_as_prediction(&self, labels: &Column) -> bool {
        let is_label_beside_score =
            labels.name == "Label" && self.confidences().any(|number| number.name == "Score");
        let is_from_spss = labels.name.starts_with('$') && labels.name.contains('-');
        labels.words.is_prediction() || is_label_beside_score || is_from_spss
    }

    /// Whether the score that a predicted class was cut from is in the table.
    pub fn has_score_for(&self, predicted: &Column) -> bool {
        self.proved
            .iter()
            .any(|number| cut(predicted, number).is_some())
    }

    /// The sets of three or more class probabilities.
    pub fn of_many_classes(&self) -> impl Iterator<Item = &Vec<&'a Column>> {
        self.class_probabilities.iter().filter(|set| set.len() > 2)
    }

    /// Numbers that may be the confidence in a predicted class.
    pub fn confidences(&self) -> impl Iterator<Item = &'a Column> {
        self.numbers.iter().copied().filter(|number| {
            let is_cut = || {
                self.predictions
                    .iter()
                    .any(|flag| cut(flag, number).is_some())
            };
            let has_the_form = may_be_confidence(number)
                || self
                    .predictions
                    .iter()
                    .any(|flag| fits_a_threshold(number, flag));
            has_the_form && !number.is_among(&self.proved) && !is_cut()
        })
    }
}

/// Tools add their columns at the end, so among equals the later ones are kept.
fn shortlist<'a>(columns: &[&'a Column], answers: &Answers) -> Vec<&'a Column> {
    let mut positions: Vec<usize> = (0..columns.len()).collect();
    positions.retain(|&position| {
        let column = columns[position];
        column.is_measure() && (column.low < column.high || column.words.is_score())
    });
    positions.sort_by_cached_key(|&position| {
        let column = columns[position];
        let words = &column.words;
        Reverse((
            answers.names_model(&column.name),
            words.is_model_output(),
            words.is_score(),
            column.is_share(),
            position,
        ))
    });
    positions.truncate(SHORTLIST);
    positions.sort_unstable();
    positions
        .into_iter()
        .map(|position| columns[position])
        .collect()
}
