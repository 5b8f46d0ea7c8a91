//! Several classes: the confusion matrix of the likeliest class, and what follows from it.
//!
//! Accuracy, recall and precision are scikit-learn's. Of classes that are equally likely, the first is predicted.

use super::interval::{Estimate, wilson};
use super::ratio;
use crate::ranking::Mass;

/// By actual class, and then by predicted class.
pub struct Matrix(pub Vec<Vec<Mass>>);

/// The index of the greatest; None if they are blank.
pub fn likeliest(probabilities: impl Iterator<Item = f64>) -> Option<usize> {
    let known = probabilities
        .enumerate()
        .filter(|(_, probability)| !probability.is_nan());
    let best = known.reduce(|best, other| if other.1 > best.1 { other } else { best });
    best.map(|(class, _)| class)
}

impl Matrix {
    pub fn actual(&self, class: usize) -> Mass {
        total(self.0[class].iter().copied())
    }

    pub fn all(&self) -> Mass {
        total(self.0.iter().flatten().copied())
    }

    pub fn accuracy(&self, z: f64) -> Estimate {
        let right = total(self.0.iter().enumerate().map(|(class, row)| row[class]));
        let all = self.all();
        let estimate = |share| Estimate::within(share, wilson(share, all.effective(), z));
        ratio(right.weight, all.weight)
            .map(estimate)
            .unwrap_or_default()
    }

    /// The accuracy of always naming the commonest class.
    pub fn commonest_share(&self) -> Option<f64> {
        let weights = (0..self.0.len()).map(|class| self.actual(class).weight);
        ratio(weights.fold(0.0, f64::max), self.all().weight)
    }

    pub fn recall(&self, class: usize) -> Option<f64> {
        ratio(self.0[class][class].weight, self.actual(class).weight)
    }

    pub fn precision(&self, class: usize) -> Option<f64> {
        let predicted = total(self.0.iter().map(|row| row[class]));
        ratio(self.0[class][class].weight, predicted.weight)
    }
}

/// The plain mean over the classes that have an AUC.
pub fn macro_auc(areas: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let known: Vec<f64> = areas.flatten().collect();
    ratio(known.iter().sum(), known.len() as f64)
}

fn total(masses: impl Iterator<Item = Mass>) -> Mass {
    masses.fold(Mass::default(), |sum, mass| sum + mass)
}
