//! What one pass over the scores gives: observed over expected, Brier's (1950) score and Spiegelhalter's (1986) z.

use super::logistic::Scored;
use super::sandwich::{Figure, Sandwich, Term};
use crate::measure::arithmetic::ratio;
use crate::measure::interval::Estimate;
use crate::ranking::{Class, Ranking, Selection};

#[derive(Debug)]
pub struct Sums {
    positives: ClassSums,
    negatives: ClassSums,
    total: Selection,
}

/// Weighted sums over one class.
#[derive(Debug, Default)]
struct ClassSums {
    scores: f64,
    squared_scores: f64,
    /// Of Spiegelhalter's term, (outcome - score)(1 - 2 score).
    terms: f64,
    /// What the terms would vary by if the scores were right.
    null_variance: f64,
}

impl ClassSums {
    fn of(ranking: &Ranking, class: &Class, outcome: f64) -> Self {
        let mut sums = Self::default();
        for (key, rows) in class.ties(0..class.len()) {
            let score = ranking.score(key);
            let lean = 1.0 - 2.0 * score;
            sums.scores += rows.weight * score;
            sums.squared_scores += rows.weight * score * score;
            sums.terms += rows.weight * (outcome - score) * lean;
            sums.null_variance += rows.weight * lean * lean * score * (1.0 - score);
        }
        sums
    }
}

impl Sums {
    pub fn of(ranking: &Ranking) -> Self {
        Self {
            positives: ClassSums::of(ranking, &ranking.positives, 1.0),
            negatives: ClassSums::of(ranking, &ranking.negatives, 0.0),
            total: ranking.total(),
        }
    }

    pub fn expected(&self) -> f64 {
        self.positives.scores + self.negatives.scores
    }

    /// The sum of the squared residuals, once every score is multiplied by `factor`.
    fn squared_residuals(&self, factor: f64) -> f64 {
        let squared_scores = self.positives.squared_scores + self.negatives.squared_scores;
        self.total.positives.weight - 2.0 * factor * self.positives.scores
            + factor * factor * squared_scores
    }

    pub fn brier(&self) -> f64 {
        self.squared_residuals(1.0).max(0.0) / self.total.all().weight
    }

    /// Its interval is symmetric in logarithms.
    pub fn observed_expected(&self, cells: &[Scored], sandwich: Sandwich, z: f64) -> Estimate {
        let observed = self.total.positives.weight;
        let Some(value) = ratio(observed, self.expected()) else {
            return Estimate::default();
        };
        let term = |cell: &Scored| Term {
            positive: cell.positive,
            rows: cell.rows,
            chance: value * cell.score,
            leverage: 1.0 / observed,
        };
        let terms: Vec<Term> = cells.iter().map(term).collect();
        let as_counts = self.squared_residuals(value) / (observed * observed);
        let in_logs = sandwich.figure(0.0, as_counts, &terms).estimate(z);
        in_logs.map(|log| value * libm::exp(log))
    }

    /// The sum of Spiegelhalter's terms, which is 0 for a calibrated model.
    pub fn spiegelhalter(&self, cells: &[Scored], sandwich: Sandwich) -> Figure {
        let term = |cell: &Scored| Term {
            positive: cell.positive,
            rows: cell.rows,
            chance: cell.score,
            leverage: 1.0 - 2.0 * cell.score,
        };
        let terms: Vec<Term> = cells.iter().map(term).collect();
        sandwich.figure(
            self.positives.terms + self.negatives.terms,
            self.positives.null_variance + self.negatives.null_variance,
            &terms,
        )
    }
}
