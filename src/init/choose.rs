//! Picks the columns of one table by their names and their first rows.

use super::names::{Words, is_derived};
use crate::dataset::stage::stage;
use crate::read::{Preview, Profile, evident_positive};
use crate::spec::limits;

/// Two probabilities that were each rounded to three decimals still add up to 1 within this.
const COMPLEMENT_TOLERANCE: f64 = 0.002;

/// The columns that a table offers. What cannot be told is left as a list of candidates.
pub struct Choice<'a> {
    pub preview: &'a Preview,
    pub outcome: Option<&'a Profile>,
    /// Columns of two values that are not a model's predictions.
    pub outcome_candidates: Vec<&'a Profile>,
    pub predicted_classes: Vec<&'a Profile>,
    pub scores: Vec<&'a Profile>,
    pub score_candidates: Vec<&'a Profile>,
    pub sample: Option<&'a Profile>,
    pub id: Option<&'a Profile>,
    pub weight: Option<&'a Profile>,
}

fn words(column: &Profile) -> Words {
    Words::of(&column.name)
}

fn values(column: &Profile) -> impl Iterator<Item = f64> {
    column
        .numbers
        .iter()
        .flatten()
        .copied()
        .filter(|value| !value.is_nan())
}

pub fn is_whole(column: &Profile) -> bool {
    values(column).all(|value| value.fract() == 0.0)
}

fn is_class(column: &Profile) -> bool {
    (1..=2).contains(&column.classes.len()) && is_whole(column)
}

impl<'a> Choice<'a> {
    pub fn of(preview: &'a Preview) -> Self {
        let all = || preview.columns.iter();
        let sample = all().find(|column| is_sample(column, preview.complete));
        let id = all().find(|column| {
            column.unique && is_whole(column) && words(column).is_id() && !words(column).is_score()
        });
        let weight = all().find(|column| {
            words(column).is_weight()
                && column.numbers.is_some()
                && values(column).all(|value| value >= 0.0)
        });
        let is_free = |column: &&Profile| {
            [sample, id, weight]
                .iter()
                .flatten()
                .all(|taken| taken.name != column.name)
        };

        let has_predicted_class =
            all().any(|column| is_class(column) && words(column).is_prediction());
        // A file that is sorted by outcome shows one class at its top, and a named outcome may have a third value.
        let may_be_outcome = |column: &&Profile| match column.classes.len() {
            2 => is_whole(column),
            1 => is_whole(column) && (!preview.complete || words(column).outcome_strength() > 0),
            3..=4 => {
                is_whole(column) && words(column).outcome_strength() > u8::from(has_predicted_class)
            }
            _ => false,
        };
        let (predicted_classes, outcome_candidates): (Vec<_>, Vec<_>) = all()
            .filter(is_free)
            .filter(may_be_outcome)
            .partition(|column| words(column).is_prediction());
        let outcome = choose_outcome(&outcome_candidates, &predicted_classes, preview);

        let numeric = all().filter(is_free).filter(|column| {
            column.numbers.is_some() && outcome.is_none_or(|outcome| outcome.name != column.name)
        });
        let score_candidates: Vec<_> = numeric
            .filter(|column| !is_class(column) && !counts_rows(column))
            .collect();
        let mut scores = choose_scores(
            &score_candidates,
            if outcome.is_some() {
                &predicted_classes
            } else {
                &[]
            },
        );
        scores.truncate(limits::MODELS);
        // Among other measurements, a plain "weight" is one of them.
        let weight = weight.filter(|weight| {
            words(weight).is_sampling_weight() || score_candidates.len() <= scores.len()
        });
        Self {
            preview,
            outcome,
            outcome_candidates,
            predicted_classes,
            scores,
            score_candidates,
            sample,
            id,
            weight,
        }
    }

    pub fn column(&self, name: &str) -> Option<&'a Profile> {
        self.preview
            .columns
            .iter()
            .find(|column| column.name.to_lowercase() == name.to_lowercase())
    }

    pub fn has_named_score(&self) -> bool {
        self.scores.iter().any(|score| words(score).is_score())
    }

    pub fn is_whole(&self) -> bool {
        self.outcome.is_some() && !self.scores.is_empty()
    }
}

fn is_sample(column: &Profile, complete: bool) -> bool {
    let stages = column
        .classes
        .iter()
        .filter(|class| stage(class).is_some())
        .count();
    let is_mostly_stages = stages >= 2 && stages * 2 > column.classes.len();
    let may_have_more_samples = column.classes.len() > 1 || !complete;
    is_mostly_stages || (stages == 1 && words(column).is_sample() && may_have_more_samples)
}

/// Whether the column is 1, 2, 3 and so on.
fn counts_rows(column: &Profile) -> bool {
    column.unique
        && !words(column).is_score()
        && is_whole(column)
        && values(column)
            .zip(values(column).skip(1))
            .all(|(a, b)| b == a + 1.0)
}

fn choose_outcome<'a>(
    candidates: &[&'a Profile],
    predicted: &[&Profile],
    preview: &Preview,
) -> Option<&'a Profile> {
    let strength = |candidate: &Profile| {
        let own = words(candidate);
        let mut outputs = preview
            .columns
            .iter()
            .filter(|column| column.name != candidate.name)
            .map(words)
            .filter(Words::is_score);
        own.outcome_strength() * 2 + u8::from(outputs.any(|output| output.mentions(&own)))
    };
    let strongest = candidates
        .iter()
        .map(|candidate| strength(candidate))
        .max()?;
    let mut best: Vec<&Profile> = candidates
        .iter()
        .copied()
        .filter(|candidate| strength(candidate) == strongest)
        .collect();
    if best.iter().any(|column| column.classes.len() == 2) {
        best.retain(|column| column.classes.len() == 2);
    }
    best.sort_by_key(|column| evident_positive(&column.classes).is_none());
    let is_alone = best[1..].iter().all(|other| divide_alike(best[0], other));
    // Beside a predicted class, a column with no telling name is more likely one of the model's inputs.
    let may_be_input = strongest == 0 && !predicted.is_empty();
    if is_alone && !may_be_input {
        Some(best[0])
    } else {
        None
    }
}

/// Whether two columns hold the same classes under other names.
fn divide_alike(a: &Profile, b: &Profile) -> bool {
    let mut pairs: Vec<_> = a.class_of_row.iter().zip(&b.class_of_row).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs.len() <= a.classes.len().min(b.classes.len())
}

fn choose_scores<'a>(
    candidates: &[&'a Profile],
    predicted_classes: &[&'a Profile],
) -> Vec<&'a Profile> {
    let such = |test: &dyn Fn(&Profile) -> bool| {
        candidates
            .iter()
            .copied()
            .filter(|column| test(column))
            .collect::<Vec<_>>()
    };
    let is_share = |column: &Profile| values(column).all(|value| (0.0..=1.0).contains(&value));
    let choices = [
        such(&|column| words(column).is_score() && !is_derived(&column.name)),
        such(&is_share),
        predicted_classes
            .iter()
            .copied()
            .filter(|column| column.numbers.is_some())
            .collect(),
        such(&|_| candidates.len() == 1),
        such(&|column| {
            !is_whole(column) && candidates.iter().filter(|other| !is_whole(other)).count() == 1
        }),
    ];
    choices
        .into_iter()
        .find(|scores| !scores.is_empty())
        .unwrap_or_default()
}

/// Whether two scores are the probabilities of the two classes.
pub fn are_complements(a: &Profile, b: &Profile) -> bool {
    let pairs = a.numbers.iter().flatten().zip(b.numbers.iter().flatten());
    a.name != b.name
        && pairs
            .map(|(a, b)| a + b)
            .all(|sum| sum.is_nan() || (sum - 1.0).abs() < COMPLEMENT_TOLERANCE)
}

/// What to write about an outcome's labels.
pub enum Labelling<'a> {
    Evident,
    Positive(&'a str),
    Negative(&'a str),
    /// The rarer label, for want of a better sign.
    Guessed(&'a str),
}

pub fn labelling<'a>(outcome: &'a Profile, scores: &[&Profile]) -> Labelling<'a> {
    let only = |test: &dyn Fn(&Words) -> bool| {
        let mut passing = outcome
            .classes
            .iter()
            .filter(|class| test(&Words::of(class)));
        match (passing.next(), passing.next()) {
            (Some(class), None) => Some(class.as_str()),
            _ => None,
        }
    };
    let named_by_score = |label: &Words| scores.iter().any(|score| words(score).mentions(label));
    let rows = |class: &usize| {
        outcome
            .class_of_row
            .iter()
            .filter(|&&row| row == Some(*class as u8))
            .count()
    };
    match (
        only(&Words::is_event).or_else(|| only(&named_by_score)),
        only(&Words::is_non_event),
    ) {
        _ if evident_positive(&outcome.classes).is_some() => Labelling::Evident,
        (Some(label), _) => Labelling::Positive(label),
        (None, Some(label)) if outcome.classes.len() == 1 => Labelling::Negative(label),
        (None, Some(label)) if outcome.classes.len() == 2 => {
            Labelling::Positive(&outcome.classes[usize::from(outcome.classes[0] == label)])
        }
        _ => Labelling::Guessed(
            &outcome.classes[(0..outcome.classes.len())
                .rev()
                .min_by_key(rows)
                .unwrap_or(0)],
        ),
    }
}
