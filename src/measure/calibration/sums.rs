//! What one pass over the scores gives: observed over expected, Brier's (1950) score and Spiegelhalter's (1986) z.

use crate::measure::arithmetic::ratio;
use crate::measure::interval::{Estimate, fixed_class_variance};
use crate::ranking::{Class, Ranking, Selection};

#[derive(Debug)]
pub struct Sums {
    positives: ClassSums,
    negatives: ClassSums,
    total: Selection,
    /// With `true_rate` the size of each class is fixed, so a sum varies only by the spread within the classes.
    fixed_classes: bool,
}

/// Weighted sums over one class.
#[derive(Debug, Default)]
struct ClassSums {
    score: Moments,
    /// Of Spiegelhalter's term, (outcome - score)(1 - 2 score).
    term: Moments,
    /// What the terms would vary by if the scores were right.
    null_variance: f64,
}

#[derive(Debug, Clone, Copy, Default)]
struct Moments {
    sum: f64,
    squares: f64,
}

impl ClassSums {
    fn of(ranking: &Ranking, class: &Class, outcome: f64) -> Self {
        let mut sums = Self::default();
        for (key, rows) in class.ties(0..class.len()) {
            let score = ranking.score(key);
            let lean = 1.0 - 2.0 * score;
            sums.score.sum += rows.weight * score;
            sums.score.squares += rows.weight * score * score;
            sums.term.sum += rows.weight * (outcome - score) * lean;
            sums.term.squares += rows.weight * ((outcome - score) * lean).powi(2);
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
            fixed_classes: ranking.restated,
        }
    }

    pub fn expected(&self) -> f64 {
        self.positives.score.sum + self.negatives.score.sum
    }

    /// The weight of one effective row.
    pub fn per_row(&self) -> f64 {
        self.total.all().weight / self.total.all().effective()
    }

    fn squared_scores(&self) -> f64 {
        self.positives.score.squares + self.negatives.score.squares
    }

    pub fn brier(&self) -> f64 {
        let errors =
            self.total.positives.weight - 2.0 * self.positives.score.sum + self.squared_scores();
        errors.max(0.0) / self.total.all().weight
    }

    /// Its interval is symmetric in logarithms.
    pub fn observed_expected(&self, z: f64) -> Estimate {
        let observed = self.total.positives.weight;
        let Some(value) = ratio(observed, self.expected()) else {
            return Estimate::default();
        };
        let variance = if self.fixed_classes {
            value * value * self.within_classes(self.positives.score, self.negatives.score)
        } else {
            let residuals = observed - 2.0 * value * self.positives.score.sum
                + value * value * self.squared_scores();
            residuals * self.per_row()
        };
        let in_logs = Estimate::normal(0.0, ratio(variance, observed * observed), z);
        in_logs.map(|log| value * libm::exp(log))
    }

    pub fn spiegelhalter_z(&self) -> Option<f64> {
        let variance = if self.fixed_classes {
            self.within_classes(self.positives.term, self.negatives.term)
        } else {
            (self.positives.null_variance + self.negatives.null_variance) * self.per_row()
        };
        ratio(
            self.positives.term.sum + self.negatives.term.sum,
            variance.sqrt(),
        )
    }

    fn within_classes(&self, positives: Moments, negatives: Moments) -> f64 {
        fixed_class_variance(positives.sum, positives.squares, self.total.positives)
            + fixed_class_variance(negatives.sum, negatives.squares, self.total.negatives)
    }
}
