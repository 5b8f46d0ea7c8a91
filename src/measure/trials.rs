//! Weighted rows as the plain binomial trials that say as much about their rate.
//!
//! Each class counts its weight in effective rows. Where the classes weigh differently, the odds of a positive among
//! these trials are the true odds over the ratio of the two weights, as in a case-control study. Binomial methods
//! then apply to the trials, and their answers are turned back into rates. Without weights nothing changes.

use super::design::Design;
use crate::ranking::{PerClass, Selection};

#[derive(Debug, Clone, Copy)]
pub struct Trials {
    pub size: f64,
    /// The share of the trials that are positive.
    pub share: f64,
    /// What a positive trial weighs against a negative one.
    tilt: f64,
}

impl Trials {
    /// `rows` must have some weight.
    pub fn of(rows: Selection, design: Design) -> Self {
        Self::with_weights(rows, design.row_weights(rows))
    }

    /// `weights` are those of one effective row of each class.
    pub fn with_weights(rows: Selection, weights: PerClass<f64>) -> Self {
        let positives = rows.positives.weight.max(0.0) / weights.positives;
        let negatives = rows.negatives.weight.max(0.0) / weights.negatives;
        Self {
            size: positives + negatives,
            share: positives / (positives + negatives),
            tilt: weights.positives / weights.negatives,
        }
    }

    pub fn positives(self) -> f64 {
        self.share * self.size
    }

    pub fn negatives(self) -> f64 {
        (1.0 - self.share) * self.size
    }

    /// The chance that a trial is positive, if the weighted rows have this rate.
    pub fn chance_at(self, rate: f64) -> f64 {
        rate / (rate + (1.0 - rate) * self.tilt)
    }

    /// The reverse of `chance_at`.
    pub fn rate_at(self, chance: f64) -> f64 {
        chance * self.tilt / (1.0 - chance + chance * self.tilt)
    }

    /// The same share, known as well as from this many times the trials.
    pub fn times(self, factor: f64) -> Self {
        Self {
            size: self.size * factor,
            ..self
        }
    }
}
