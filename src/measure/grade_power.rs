//! How well the grades rank, against grades of the same sizes that are cut from the score.
//!
//! Grades are meant to be bands of the score, give or take some overrides. Then the two Gini coefficients are alike,
//! however few or unequal the grades are.

use serde::Serialize;

use super::auc::{effective_sizes, gini_of, share_above};
use crate::ranking::{Edge, Ranking, Selection};

#[derive(Debug, Clone, Copy, Serialize)]
pub struct GradePower {
    pub gini: f64,
    pub gini_of_bands: f64,
    /// About the standard error of either.
    pub error: f64,
}

/// `grades` are the rows of `graded`, the safest first. None without both classes.
pub fn of(grades: &[Selection], graded: &Ranking) -> Option<GradePower> {
    if !graded.has_both_classes() {
        return None;
    }
    let riskiest_first = grades.iter().rev().copied();
    let mut depth = 0.0;
    let mut from = Edge::start();
    let bands = riskiest_first.clone().map(|grade| {
        depth += grade.all().weight;
        let to = graded.edge_at(depth);
        graded.between(std::mem::replace(&mut from, to), to)
    });
    Some(GradePower {
        gini: gini(riskiest_first, graded.total()),
        gini_of_bands: gini(bands, graded.total()),
        error: unrelated_error(graded),
    })
}

/// Of the Gini of a score that is unrelated to the outcome (Mann and Whitney).
fn unrelated_error(graded: &Ranking) -> f64 {
    let sizes = effective_sizes(graded);
    ((1.0 / sizes.positives + 1.0 / sizes.negatives) / 3.0).sqrt()
}

/// Of a score that ties the rows of each part.
fn gini(riskiest_first: impl Iterator<Item = Selection>, total: Selection) -> f64 {
    let mut above = 0.0;
    let mut area = 0.0;
    for part in riskiest_first {
        let outranking = share_above(above, part.positives.weight, total.positives.weight);
        area += outranking * part.negatives.weight / total.negatives.weight;
        above += part.positives.weight;
    }
    gini_of(area)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::{close, counted};

    /// By hand: two halves with 30 and 10 of the 40 positives have a Gini of 30/40 - 70/160.
    #[test]
    fn grades_that_ignore_the_score_have_none_of_its_gini() {
        let whole = counted(&[(2.0, 100, 30), (1.0, 100, 10)]);
        let half = counted(&[(1.0, 100, 20)]).total();
        let power = of(&[half, half], &whole).unwrap();
        close(power.gini, 0.0);
        close(power.gini_of_bands, 0.3125);
    }
}
