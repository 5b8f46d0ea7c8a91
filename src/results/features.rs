//! The shift in each input column.

use serde::Serialize;

use super::pairs::ShiftSize;

/// One input column of one sample against the reference.
#[derive(Debug, Clone, Serialize)]
pub struct FeatureShift {
    pub feature: String,
    pub reference: String,
    pub sample: String,
    /// None if a sample has no row that counts.
    pub psi: Option<f64>,
    pub psi_critical: Option<f64>,
    pub p: Option<f64>,
    /// By Holm's method, over all inputs and samples.
    pub p_adjusted: Option<f64>,
    pub shift: ShiftSize,
    pub bins: Vec<FeatureBin>,
}

#[derive(Debug, Clone, Serialize)]
pub struct FeatureBin {
    pub values: Values,
    pub reference_share: f64,
    pub share: f64,
    pub contribution: f64,
}

/// What a bin holds. One of numbers has those that no earlier bin took.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Values {
    pub kind: ValuesKind,
    pub bound: Option<f64>,
    pub name: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ValuesKind {
    UpTo,
    Below,
    Higher,
    Name,
    /// The names that are too rare for a bin each.
    Rare,
    #[default]
    Blank,
}
