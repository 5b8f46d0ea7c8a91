//! Rating grades: the Jeffreys test of each, and their concentration.
//!
//! Jeffreys' p is the beta CDF at the mean score, with D + 1/2 and N - D + 1/2 for D positives in N rows.
//! A small p says that the score understates the rate.

use serde::Serialize;

use super::calibration::{Level, mean_score};
use super::design::Design;
use super::distributions::{beta_cdf, upper_tail};
use super::interval::{self, Estimate};
use super::rates::rise_z;
use super::ratio;
use super::significance::{bonferroni, is_significant};
use super::trials::Trials;
use crate::ranking::{Class, Key, Ranking, Selection, Unit, Weighing};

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
    pub exposure: Option<Exposure>,
}

/// The `amount` of all the rows of a grade.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Exposure {
    pub amount: f64,
    /// Of all grades' amounts.
    pub share: Option<f64>,
    /// The part of its amount that its positives have.
    pub rate: Option<f64>,
}

impl Exposure {
    /// Gives the exposure of any part of `whole`. The sums are exact, so the order of the rows leaves no trace.
    pub fn measurer<'a>(
        amounts: &'a [f64],
        weighing: &'a Weighing,
        whole: &Ranking,
    ) -> impl Fn(&Ranking) -> Self + use<'a> {
        let largest = amounts.iter().fold(0.0, |most, &amount| amount.max(most));
        let unit = Unit::for_terms_up_to(largest * weighing.heaviest);
        let sum = move |class: &Class| {
            let term = |&row: &u32| {
                unit.units(amounts[row as usize] * weighing.weight_of(row as usize), 1)
            };
            unit.value(class.rows.iter().map(term).sum()) * class.factor
        };
        let total = sum(&whole.positives) + sum(&whole.negatives);
        move |part| {
            let of_positives = sum(&part.positives);
            let amount = of_positives + sum(&part.negatives);
            Self {
                amount,
                share: ratio(amount, total),
                rate: ratio(of_positives, amount),
            }
        }
    }
}

/// Two neighbouring grades, of which the one with the safer scores has the higher rate.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Inversion {
    /// The index of that grade. The other is the next.
    pub safer: usize,
    /// One-sided, times the number of neighbours.
    pub p: f64,
    pub clear: bool,
}

/// `rows` are those of each of the `grades`. The clearest comes first.
pub fn inversions(grades: &[Grade], rows: &[Selection], confidence: f64) -> Vec<Inversion> {
    let named = grades
        .iter()
        .filter(|grade| !grade.grade.is_empty())
        .count();
    let neighbours = 0..named.saturating_sub(1);
    let tests = neighbours.len();
    let inversion = |safer: usize| {
        let p = bonferroni(upper_tail(rise_z(rows[safer + 1], rows[safer])), tests);
        Inversion {
            safer,
            p,
            clear: is_significant(p, confidence),
        }
    };
    let inverted = neighbours.filter(|&safer| rows[safer].rate() > rows[safer + 1].rate());
    let mut inversions: Vec<Inversion> = inverted.map(inversion).collect();
    inversions.sort_by(|a, b| a.p.total_cmp(&b.p));
    inversions
}

/// Of a `part` of `whole` that has rows.
pub fn jeffreys_p(part: &Ranking, whole: &Ranking) -> f64 {
    let trials = Trials::of(part.total(), Design::of(whole));
    let chance = trials.chance_at(mean_score(part));
    beta_cdf(chance, trials.positives() + 0.5, trials.negatives() + 0.5)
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
    Grade {
        grade: name.to_owned(),
        rows: rows.all().count as u64,
        positives: rows.positives.count as u64,
        share: rows.all().weight / whole.total().all().weight,
        rate: interval::rate(rows, whole, z),
        mean_score,
        jeffreys_p: probability.then(|| jeffreys_p(ranking, whole)),
        exposure: None,
        exact_p: probability.then(|| Level::of(ranking, whole).tails().upper),
    }
}

/// The Herfindahl index: the sum of the squared shares.
pub fn herfindahl(grades: &[Grade]) -> Option<f64> {
    (!grades.is_empty()).then(|| grades.iter().map(|grade| grade.share * grade.share).sum())
}
