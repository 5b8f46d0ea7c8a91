//! Rating grades: the Jeffreys test of each, and their concentration.
//!
//! Jeffreys' p is the beta CDF at the mean score, with D + 1/2 and N - D + 1/2 for D positives in N rows.
//! A small p says that the score understates the rate.

use serde::Serialize;

use super::calibration::{Level, mean_score};
use super::design::Design;
use super::distributions::beta_cdf;
use super::interval::{self, Estimate};
use super::trials::Trials;
use crate::ranking::{Key, Ranking};

#[derive(Debug, Clone, Serialize)]
pub struct Grade {
    pub grade: String,
    pub rows: u64,
    pub positives: u64,
    pub share: f64,
    pub rate: Estimate,
    pub mean_score: f64,
    /// None unless the score is a probability.
    pub jeffreys_p: Option<f64>,
    /// The exact binomial p, which holds its level even where very few positives are expected.
    pub exact_p: Option<f64>,
}

/// The grades that have rows, from the least likely to be positive to the most.
pub fn grades<'a>(
    grades: impl Iterator<Item = (&'a String, &'a Ranking)>,
    whole: &Ranking,
    probability: bool,
    z: f64,
) -> Vec<Grade> {
    let mut grades: Vec<Grade> = grades
        .filter(|(_, ranking)| !ranking.is_empty())
        .map(|(name, ranking)| grade(name, ranking, whole, probability, z))
        .collect();
    grades.sort_by_key(|grade| {
        let is_blank = grade.grade.is_empty();
        (
            is_blank,
            std::cmp::Reverse(Key::of(grade.mean_score, whole.direction)),
        )
    });
    grades
}

fn grade(name: &str, ranking: &Ranking, whole: &Ranking, probability: bool, z: f64) -> Grade {
    let rows = ranking.total();
    let mean_score = mean_score(ranking);
    let jeffreys_p = || {
        let trials = Trials::of(rows, Design::of(whole));
        let chance = trials.chance_at(mean_score);
        beta_cdf(chance, trials.positives() + 0.5, trials.negatives() + 0.5)
    };
    Grade {
        grade: name.to_owned(),
        rows: rows.all().count as u64,
        positives: rows.positives.count as u64,
        share: rows.all().weight / whole.total().all().weight,
        rate: interval::rate(rows, whole, z),
        mean_score,
        jeffreys_p: probability.then(jeffreys_p),
        exact_p: probability.then(|| Level::of(ranking, whole).tails().upper),
    }
}

/// The Herfindahl index: the sum of the squared shares.
pub fn herfindahl(grades: &[Grade]) -> Option<f64> {
    (!grades.is_empty()).then(|| grades.iter().map(|grade| grade.share * grade.share).sum())
}
