//! A model of several classes. Each class against the rest is also an evaluation, named after the class.

use serde::Serialize;

use crate::measure::auc::Auc;
use crate::measure::significance::Side;

/// One such model on one sample.
#[derive(Debug, Clone, Serialize)]
pub struct Classifier {
    pub model: String,
    pub sample: String,
    pub rows: u64,
    /// The share of rows whose likeliest class is their own.
    pub accuracy: Option<f64>,
    pub accuracy_low: Option<f64>,
    pub accuracy_high: Option<f64>,
    /// The accuracy of always naming the commonest class.
    pub commonest_share: Option<f64>,
    pub against_commonest: Side,
    pub macro_auc: Option<f64>,
    pub classes: Vec<ClassFigures>,
}

#[derive(Debug, Clone, Serialize)]
pub struct ClassFigures {
    pub class: String,
    pub rows: u64,
    pub auc: Auc,
    pub recall: Option<f64>,
    pub precision: Option<f64>,
    /// Its rows by the class that is predicted for them, weighted.
    pub predicted: Vec<f64>,
}
