//! The variance of a calibration figure under weights that may depend on the outcome or the score.
//!
//! A row of weight w moves the figure by w u. The variance that the figure would have if weights were counts is
//! multiplied by the design effect Σ w²u² / Σ w u², which is 1 without weights. A few heavy rows can make up most of
//! that sum, so it has Satterthwaite's (1946) degrees of freedom, and intervals and tests use Student's t.

use crate::measure::arithmetic::ratio;
use crate::measure::design::Design;
use crate::measure::distributions::{student_for, student_p};
use crate::measure::interval::Estimate;
use crate::ranking::{Mass, PerClass, Ranking};

/// Of the sum of squared terms, this share is the rounding left after their mean is taken away.
const ROUNDING: f64 = 1e-20;

/// Rows of one class that each move a figure by their residual times `leverage`, for each unit of weight.
#[derive(Debug, Clone, Copy)]
pub struct Term {
    pub positive: bool,
    pub rows: Mass,
    /// Their chance of being positive, from which the residual is taken.
    pub chance: f64,
    pub leverage: f64,
}

impl Term {
    pub fn influence(&self) -> f64 {
        (f64::from(self.positive) - self.chance) * self.leverage
    }

    /// What the influence would vary by, if the chance were right.
    pub fn null_variance(&self) -> f64 {
        (self.chance * (1.0 - self.chance)).max(0.0) * self.leverage.powi(2)
    }

    fn row_weight(&self) -> f64 {
        self.rows.square / self.rows.weight
    }
}

/// A figure with its estimated variance.
#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub value: f64,
    variance: f64,
    degrees: f64,
}

impl Figure {
    pub fn estimate(self, z: f64) -> Estimate {
        Estimate::normal(
            self.value,
            Some(self.variance),
            student_for(z, self.degrees),
        )
    }

    /// Its distance from `ideal`, in standard errors.
    pub fn z(self, ideal: f64) -> Option<f64> {
        ratio(self.value - ideal, self.variance.sqrt())
    }

    pub fn p(self, ideal: f64) -> Option<f64> {
        self.z(ideal).map(|z| student_p(z, self.degrees))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Sandwich {
    design: Design,
    /// With `true_rate` the size of each class is fixed, so a sum varies only by the spread within the classes.
    fixed_classes: bool,
}

impl Sandwich {
    pub fn of(ranking: &Ranking) -> Self {
        Self {
            design: Design::of(ranking),
            fixed_classes: ranking.restated,
        }
    }

    /// `as_counts` is the variance of `value` if weights were counts.
    pub fn figure(self, value: f64, as_counts: f64, terms: &[Term]) -> Figure {
        if self.fixed_classes {
            return within_classes(value, terms);
        }
        let squares = sum(terms, |term| term.rows.square * term.influence().powi(2));
        let counted = sum(terms, |term| term.rows.weight * term.influence().powi(2));
        let effect = squares / counted;
        // Only the unevenness of the weights costs degrees of freedom: equal weights leave the normal distribution.
        let unevenness = sum(terms, |term| {
            term.rows.square * term.influence().powi(4) * (term.row_weight() - effect).powi(2)
        });
        Figure {
            value,
            variance: as_counts * effect.max(self.least_effect(terms)),
            degrees: squares * (squares / unevenness),
        }
    }

    /// A thinly sampled stretch of low scores may hold no positive at all, and then adds almost nothing to Σ w²u².
    /// Its negatives show what its positives would add on average.
    fn least_effect(self, terms: &[Term]) -> f64 {
        let negatives = terms.iter().filter(|term| !term.positive);
        let implied: f64 = negatives
            .map(|term| term.rows.square * term.null_variance())
            .sum();
        let counted = sum(terms, |term| term.rows.weight * term.null_variance());
        self.design.ratios.positives.min(1.0) * implied / counted
    }
}

fn within_classes(value: f64, terms: &[Term]) -> Figure {
    let mut moved = PerClass::<f64>::default();
    let mut weight = PerClass::<f64>::default();
    for term in terms {
        *moved.of_mut(term.positive) += term.rows.weight * term.influence();
        *weight.of_mut(term.positive) += term.rows.weight;
    }
    let deviation =
        |term: &Term| term.influence() - moved.of(term.positive) / weight.of(term.positive);
    let variance = sum(terms, |term| term.rows.square * deviation(term).powi(2));
    let fourths = sum(terms, |term| {
        term.rows.square * term.row_weight().powi(2) * deviation(term).powi(4)
    });
    let rounding = ROUNDING * sum(terms, |term| term.rows.square * term.influence().powi(2));
    Figure {
        value,
        variance: variance.max(rounding),
        degrees: variance * (variance / fourths),
    }
}

fn sum(terms: &[Term], part: impl Fn(&Term) -> f64) -> f64 {
    terms.iter().map(part).sum()
}
