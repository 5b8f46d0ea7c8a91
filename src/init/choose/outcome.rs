//! Which column says what happened.

use super::outputs::Outputs;
use crate::diagnostic::quoted_list;
use crate::init::answers::Answers;
use crate::init::column::Column;
use crate::init::evidence::amounts::is_amount_of;
use crate::init::evidence::association::Association;
use crate::init::evidence::calibration::{FITS, MAY_FIT, misfit_either_way};
use crate::init::evidence::confidence::unfolded;
use crate::init::evidence::copies::divide_alike;
use crate::init::evidence::cuts::cut;
use crate::init::evidence::ranks::is_equal_bands;
use crate::init::names::OutcomeName;
use crate::init::question::{Question, Subject};

/// Numbers that each candidate is held against. With more, one of them would fit some input by chance.
const MOST_WITNESSES: usize = 6;
/// A named outcome may have a stray or an undecided class.
const MOST_CLASSES: usize = 4;
/// The Ginis between which an unnamed flag passes for an outcome. Above, it is likelier some model's prediction.
const PLAUSIBLE_GINI: std::ops::Range<f64> = 0.2..0.98;

/// How well the scores bear a candidate out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Support {
    None,
    /// A score goes with it, as it does with its model's inputs.
    Related,
    /// A score is its probability.
    Calibrated,
}

struct Contender<'a> {
    column: &'a Column,
    name: OutcomeName,
    support: Support,
    /// The greatest Gini of any score.
    strength: f64,
    misfit: f64,
    has_too_few_rows: bool,
    /// Whether it is some number cut at a threshold, and so may be a prediction after all.
    is_cut: bool,
}

pub fn choose<'a>(
    free: &[&'a Column],
    outputs: &Outputs,
    answers: &Answers,
) -> Result<&'a Column, Question> {
    if let Some(answered) = free
        .iter()
        .find(|column| answers.names_outcome(&column.name))
    {
        return Ok(answered);
    }
    let unfolded = unfolded_confidences(outputs);
    let witnesses = witnesses(outputs, &unfolded, answers);
    let candidates = candidates(free, outputs, answers);
    let mut contenders: Vec<Contender> = candidates
        .iter()
        .map(|column| Contender::new(column, &witnesses, outputs))
        .collect();
    contenders.sort_by(|a, b| {
        (b.support, b.name)
            .cmp(&(a.support, a.name))
            .then(b.strength.total_cmp(&a.strength))
    });

    // A confidence fits the outcome and the predicted class equally well, whichever is which.
    let may_be_swapped = outputs.predictions.is_empty()
        && outputs.confidences().next().is_some()
        && candidates.len() > 1;
    let chosen = by_sure_name(&contenders).or_else(|| {
        if may_be_swapped {
            return None;
        }
        by_labels(&contenders, outputs)
            .or_else(|| by_usual_name(&contenders, outputs))
            .or_else(|| by_calibration(&contenders))
            .or_else(|| by_elimination(&contenders, outputs))
    });
    chosen.ok_or_else(|| question(&contenders, outputs))
}

fn candidates<'a>(free: &[&'a Column], outputs: &Outputs, answers: &Answers) -> Vec<&'a Column> {
    let could_be = |column: &Column| {
        let classes = column.classes.len();
        let has_a_probability_each = outputs.of_many_classes().any(|set| set.len() == classes);
        let is_named = classes <= MOST_CLASSES && column.words.as_outcome() != OutcomeName::No;
        column.is_flag() || (column.is_labels() && (has_a_probability_each || is_named))
    };
    let columns = free.iter().copied();
    columns
        .filter(|column| {
            could_be(column)
                && !column.is_among(&outputs.predictions)
                && !answers.names_model(&column.name)
        })
        .collect()
}

fn unfolded_confidences(outputs: &Outputs) -> Vec<Column> {
    let flags = || {
        outputs
            .predictions
            .iter()
            .filter(|predicted| predicted.is_flag())
    };
    let pairs = outputs
        .confidences()
        .flat_map(|confidence| flags().map(move |predicted| unfolded(confidence, predicted, 1)));
    pairs.take(MOST_WITNESSES).collect()
}

/// The numbers that are surest to be scores.
fn witnesses<'a>(
    outputs: &Outputs<'a>,
    unfolded: &'a [Column],
    answers: &Answers,
) -> Vec<&'a Column> {
    let such = |test: &dyn Fn(&Column) -> bool| -> Vec<&Column> {
        outputs
            .numbers
            .iter()
            .copied()
            .filter(|number| test(number))
            .collect()
    };
    let if_few = |numbers: Vec<&'a Column>| {
        if numbers.len() <= MOST_WITNESSES {
            numbers
        } else {
            Vec::new()
        }
    };
    let is_confidence = |number: &Column| unfolded.iter().any(|column| column.name == number.name);
    let shares = such(&|number| number.is_share());
    let tiers = [
        such(&|number| answers.names_model(&number.name) && !is_confidence(number)),
        such(&|number| number.is_among(&outputs.proved)),
        unfolded.iter().collect(),
        such(&|number| number.words.is_model_output()),
        if_few(such(&|number| number.is_share() || number.words.is_score())),
        such(&|number| number.words.is_score() || number.words.is_band()),
        if_few(such(&|_| shares.is_empty())),
    ];
    let mut witnesses = tiers
        .into_iter()
        .find(|tier| !tier.is_empty())
        .unwrap_or_default();
    witnesses.truncate(MOST_WITNESSES);
    witnesses
}

impl<'a> Contender<'a> {
    fn new(column: &'a Column, witnesses: &[&Column], outputs: &Outputs) -> Self {
        let is_cut_of =
            |number: &&Column| cut(column, number).is_some() && !is_amount_of(number, column);
        let mut contender = Self {
            column,
            name: name_of(column, outputs),
            support: Support::None,
            strength: 0.0,
            misfit: f64::INFINITY,
            has_too_few_rows: false,
            is_cut: outputs.numbers.iter().any(is_cut_of),
        };
        // A flag's second class is the mirror of its first.
        for class in column.class_codes().skip(usize::from(column.is_flag())) {
            let marks = column.marks(class);
            for witness in witnesses
                .iter()
                .filter(|witness| !is_amount_of(witness, column))
            {
                contender.hear(witness, &marks);
            }
        }
        contender
    }

    fn hear(&mut self, witness: &Column, marks: &[Option<bool>]) {
        let association = Association::of(&witness.numbers, marks);
        self.strength = self.strength.max(association.strength());
        self.has_too_few_rows |= association.has_too_few_rows();
        if association.is_real() {
            self.misfit = self.misfit.min(misfit_either_way(witness, marks));
            self.support = if self.misfit <= FITS {
                Support::Calibrated
            } else {
                Support::Related
            };
        }
    }
}

/// Tools name their outputs after the outcome, as in `P_BAD1` or `prediction(churn)`.
fn name_of(column: &Column, outputs: &Outputs) -> OutcomeName {
    let probabilities = outputs
        .numbers
        .iter()
        .filter(|number| number.is_share() && number.words.is_model_output());
    let mut written = outputs
        .proved
        .iter()
        .chain(outputs.predictions.iter().take(MOST_WITNESSES))
        .chain(probabilities);
    let own = column.words.as_outcome();
    // `prediction_label` does not speak of a column called `label`.
    let is_generic = column.words.has_only("label class");
    if !is_generic && written.any(|output| output.words.mentions(&column.words)) {
        OutcomeName::Sure
    } else {
        own
    }
}

/// The contender that passes, if all that pass say the same.
fn only<'a>(
    contenders: &[Contender<'a>],
    passes: impl Fn(&Contender) -> bool,
) -> Option<&'a Column> {
    let passing: Vec<&Column> = contenders
        .iter()
        .filter(|contender| passes(contender))
        .map(|contender| contender.column)
        .collect();
    let evident = passing
        .iter()
        .find(|column| column.evident_class().is_some());
    let best = *evident.or(passing.first())?;
    // Flags for good and for bad divide alike, and say the opposite.
    let agrees = |other: &&Column| {
        let positives = |column: &Column| column.evident_class().map(|class| column.marks(class));
        divide_alike(best, other)
            && (other.evident_class().is_none() || positives(other) == positives(best))
    };
    passing
        .iter()
        .all(|other| other.is(best) || agrees(other))
        .then_some(best)
}

fn best_support(contenders: &[Contender]) -> Support {
    contenders
        .first()
        .map_or(Support::None, |best| best.support)
}

/// A name counts only where the values favour no other column.
fn by_sure_name<'a>(contenders: &[Contender<'a>]) -> Option<&'a Column> {
    let best = best_support(contenders);
    only(contenders, |contender| {
        contender.name == OutcomeName::Sure && contender.support == best
    })
}

/// A predicted class has the outcome's labels. That tells nothing where they are 0 and 1, or yes and no.
fn by_labels<'a>(contenders: &[Contender<'a>], outputs: &Outputs) -> Option<&'a Column> {
    let predicted = outputs
        .predictions
        .iter()
        .find(|predicted| predicted.numbers.is_empty() && predicted.evident_class().is_none())?;
    only(contenders, |contender| {
        contender.support > Support::None && contender.column.has_labels_of(predicted)
    })
}

fn by_usual_name<'a>(contenders: &[Contender<'a>], outputs: &Outputs) -> Option<&'a Column> {
    if contenders
        .iter()
        .any(|contender| contender.name == OutcomeName::Sure)
    {
        return None;
    }
    let best = best_support(contenders);
    let is_alone = only(contenders, |contender| contender.support == best).is_some();
    only(contenders, |contender| {
        let is_borne_out = match best {
            Support::Calibrated => true,
            // Among inputs, a longer name such as `marital_status` is likely one of theirs.
            Support::Related => {
                is_alone
                    && (contender.column.words.is_bare_outcome()
                        || !has_inputs(contender.column, outputs))
            }
            Support::None => {
                contender.has_too_few_rows
                    || (contenders.len() == 1 && !has_inputs(contender.column, outputs))
            }
        };
        let may_be_prediction = contender.is_cut && best != Support::Calibrated;
        contender.name == OutcomeName::Usual
            && contender.support == best
            && is_borne_out
            && !may_be_prediction
    })
}

/// One column fits a probability, no other comes near, and no other is named as the outcome.
fn by_calibration<'a>(contenders: &[Contender<'a>]) -> Option<&'a Column> {
    let best = contenders.first()?;
    if best.support != Support::Calibrated || best.is_cut || best.column.is_segment() {
        return None;
    }
    only(contenders, |contender| {
        contender.misfit <= MAY_FIT || contender.name == OutcomeName::Sure
    })
}

/// A table of nothing but scores and one flag.
fn by_elimination<'a>(contenders: &[Contender<'a>], outputs: &Outputs) -> Option<&'a Column> {
    let column = only(contenders, |_| true)?;
    let sole = &contenders[0];
    let is_borne_out = if sole.has_too_few_rows {
        outputs.predictions.is_empty()
    } else {
        // Scores that are no probabilities have no misfit to hold against it.
        let may_fit =
            sole.misfit <= MAY_FIT || !outputs.numbers.iter().any(|number| number.is_share());
        sole.support > Support::None && may_fit && PLAUSIBLE_GINI.contains(&sole.strength)
    };
    let is_input = has_inputs(column, outputs) || column.is_segment();
    (is_borne_out && !sole.is_cut && !is_input).then_some(column)
}

/// Whether the table has numbers that are not like scores, so that its flags may be inputs as well.
fn has_inputs(flag: &Column, outputs: &Outputs) -> bool {
    let is_like_a_score = |number: &Column| {
        number.is_share()
            || number.is_among(&outputs.proved)
            || number.words.is_score()
            || is_equal_bands(number)
    };
    let others = outputs
        .numbers
        .iter()
        .filter(|number| !number.may_be_id() && !is_amount_of(number, flag));
    let (scores, unlike): (Vec<&Column>, Vec<&Column>) =
        others.partition(|number| is_like_a_score(number));
    // Where nothing is like a score, one of the others has to be it.
    unlike.len() > usize::from(scores.is_empty()) || scores.len() > MOST_WITNESSES
}

fn question(contenders: &[Contender], outputs: &Outputs) -> Question {
    let predictions = quoted_list(
        outputs
            .predictions
            .iter()
            .map(|column| column.name.as_str()),
    );
    let has_likely = contenders.iter().any(|contender| {
        contender.support == Support::Calibrated || contender.name == OutcomeName::Sure
    });
    let observation = if !outputs.predictions.is_empty() && !has_likely {
        format!(
            "no observed outcome was found: {predictions} is a model's own prediction, and a report needs what really happened"
        )
    } else if contenders.is_empty() {
        "no column could be the outcome, which has two values and is no sample or arm".to_owned()
    } else {
        "it is not clear which column is the outcome".to_owned()
    };
    Question::new(Subject::Outcome, observation)
        .among_columns(contenders.iter().map(|contender| contender.column))
}
