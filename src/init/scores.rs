//! Settles what each score means, from the rows that the draft reads.

use super::choose::are_complements;
use super::compose::Offer;
use super::draft::ChosenModel;
use super::names::Words;
use crate::dataset::{Dataset, Scores, Status};
use crate::measure::auc::{Auc, auc};
use crate::ranking::Ranking;
use crate::spec::{Direction, Model, Spec};

/// Rows of each class that are enough to tell a direction.
const ROWS_PER_CLASS: usize = 50_000;
/// A score is called reversed on weaker evidence than the report asks for, as its user is told to check it.
const ONE_SIDED_95_PERCENT: f64 = 1.645;
/// The AUC of a score that ranks at random.
const RANDOM_AUC: f64 = 0.5;
/// An AUC this low counts as reversed even where the rows are too few to prove it.
const PLAINLY_REVERSED_AUC: f64 = 0.3;

/// Sets each model's direction and `probability`, and drops the probabilities of the negative class.
pub fn settle(spec: &mut Spec, offers: &[Offer], dataset: &Dataset) -> Vec<ChosenModel> {
    let names: Vec<String> = spec.model_names().into_iter().map(str::to_owned).collect();
    let judged: Vec<(&Model, ChosenModel)> = names
        .iter()
        .filter_map(|name| judge(name, dataset))
        .collect();
    let is_other_class = |model: &Model, chosen: &ChosenModel| {
        let complements = |other: &Model| {
            let mut pairs = offers.iter().filter_map(|offer| {
                offer
                    .choice
                    .column(&model.column)
                    .zip(offer.choice.column(&other.column))
            });
            pairs.any(|(a, b)| are_complements(a, b))
        };
        let standing = |model: &Model, chosen: &ChosenModel| {
            let positive = dataset
                .readings
                .iter()
                .find_map(|reading| reading.positive.as_deref())
                .unwrap_or_default();
            (
                Words::of(&model.column).mentions(&Words::of(positive)),
                !chosen.reversed,
                model.column.clone(),
            )
        };
        judged.iter().any(|(other, its)| {
            complements(other) && standing(other, its) > standing(model, chosen)
        })
    };
    let kept: Vec<ChosenModel> = judged
        .iter()
        .filter(|(model, chosen)| !is_other_class(model, chosen))
        .map(|(_, chosen)| chosen.clone())
        .collect();
    for models in spec
        .sources
        .iter_mut()
        .map(|source| &mut source.models)
        .chain([&mut spec.models])
    {
        models.retain_mut(|model| {
            let Some(chosen) = kept.iter().find(|chosen| chosen.name == model.name()) else {
                return false;
            };
            model.higher_means = chosen.reversed.then_some(Direction::LessLikely);
            model.probability = chosen.probability.then_some(true);
            true
        });
    }
    kept
}

fn judge<'a>(name: &str, dataset: &'a Dataset) -> Option<(&'a Model, ChosenModel)> {
    let columns = || {
        let all = dataset
            .tables
            .iter()
            .flat_map(|table| table.models.iter().map(move |scores| (table, scores)));
        all.filter(|(_, scores)| scores.model.name() == name)
    };
    let (_, first) = columns().next()?;
    let model = &first.model;
    let labelled: Vec<_> = columns()
        .filter(|(table, _)| table.labelled)
        .map(|(table, scores)| (&table.status[..], scores))
        .collect();
    let area = sampled_auc(&labelled);
    let reversed = area.value.is_some_and(|value| {
        area.high.unwrap_or(value) < RANDOM_AUC || value < PLAINLY_REVERSED_AUC
    });
    let values = || columns().flat_map(|(_, scores)| &scores.values);
    let is_share = values().all(|value| value.is_nan() || (0.0..=1.0).contains(value))
        && values().any(|&value| value > 0.0 && value < 1.0);
    let probability = !reversed && is_share && Words::of(&model.column).is_probability();
    let auc = area
        .value
        .map(|value| if reversed { 1.0 - value } else { value });
    Some((
        model,
        ChosenModel {
            name: name.to_owned(),
            reversed,
            probability,
            auc,
        },
    ))
}

/// The AUC of evenly spaced rows of each class, from all samples together.
fn sampled_auc(columns: &[(&[Status], &Scores)]) -> Auc {
    let mut scores = Vec::new();
    let mut status = Vec::new();
    for class in [Status::Positive, Status::Negative] {
        let rows: usize = columns
            .iter()
            .map(|(status, _)| status.iter().filter(|&&status| status == class).count())
            .sum();
        let pairs = columns
            .iter()
            .flat_map(|(status, scores)| status.iter().zip(&scores.values));
        scores.extend(
            pairs
                .filter(|(status, _)| **status == class)
                .step_by(rows / ROWS_PER_CLASS + 1)
                .map(|(_, score)| *score),
        );
        status.resize(scores.len(), class);
    }
    auc(
        &Ranking::of_scores(scores, &status, Direction::MoreLikely),
        ONE_SIDED_95_PERCENT,
    )
}
