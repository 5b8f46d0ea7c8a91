//! Rating grades: the Jeffreys test of each, and their concentration.
//!
//! Jeffreys' p is the beta CDF at the mean score, with D + 1/2 and N - D + 1/2 for D positives in N rows.
//! A small p says that the score understates the rate.

use serde::Serialize;

use super::calibration::score_sum;
use super::distributions::beta_cdf;
use super::interval::{self, Estimate};
use crate::ranking::{Cut, Key, Ranking};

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
    let grade = |(name, ranking): (&String, &Ranking)| {
        let rows = ranking.total();
        let mean_score = score_sum(ranking, Cut::default(), ranking.end()) / rows.all().weight;
        let size = interval::effective_size(rows, mean_score.clamp(0.0, 1.0), whole);
        let (positives, negatives) = (rows.rate() * size, (1.0 - rows.rate()) * size);
        Grade {
            grade: name.clone(),
            rows: rows.all().count as u64,
            positives: rows.positives.count as u64,
            share: rows.all().weight / whole.total().all().weight,
            rate: interval::rate(rows, whole, z),
            mean_score,
            jeffreys_p: probability.then(|| beta_cdf(mean_score, positives + 0.5, negatives + 0.5)),
            exact_p: probability.then(|| {
                if positives > 0.0 {
                    beta_cdf(mean_score, positives, negatives + 1.0)
                } else {
                    1.0
                }
            }),
        }
    };
    let mut grades: Vec<Grade> = grades
        .filter(|(_, ranking)| !ranking.is_empty())
        .map(grade)
        .collect();
    grades.sort_by_key(|grade| {
        (
            grade.grade.is_empty(),
            std::cmp::Reverse(Key::of(grade.mean_score, whole.direction)),
        )
    });
    grades
}

/// The Herfindahl index: the sum of the squared shares.
pub fn herfindahl(grades: &[Grade]) -> Option<f64> {
    (!grades.is_empty()).then(|| grades.iter().map(|grade| grade.share * grade.share).sum())
}
