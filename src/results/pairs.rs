//! One model against another, and one sample against another.

use serde::Serialize;

use super::groups::Group;
use super::migration::GradeShare;
use crate::measure::decision::Flagged;
use crate::measure::interval::Estimate;
use crate::measure::paired::Swapped;
use crate::measure::psi::{MARKED, ShiftBin};
use crate::measure::significance::Verdict;

/// Model a against model b, on the rows that both scored.
#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    pub sample: String,
    pub models: [String; 2],
    pub rows: u64,
    /// Whether both classes have rows enough for a verdict.
    pub judged: bool,
    pub auc_difference: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub z: Option<f64>,
    pub p: Option<f64>,
    /// By Holm's method, over the sample's pairs.
    pub p_adjusted: Option<f64>,
    pub verdict: Verdict,
    pub depths: Vec<GainComparison>,
}

impl Comparison {
    /// One of this pair's verdicts, for `model` against the other.
    pub fn as_seen_by(&self, model: &str, verdict: Verdict) -> Verdict {
        if self.models[0] == model {
            verdict
        } else {
            verdict.reversed()
        }
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct GainComparison {
    pub depth: f64,
    pub gain_difference: Estimate,
    pub p: Option<f64>,
    /// By Holm's method, over the sample's pairs and depths.
    pub p_adjusted: Option<f64>,
    pub verdict: Verdict,
    pub only_a: Swapped,
    pub only_b: Swapped,
}

/// One model's sample against the reference.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Stability {
    pub model: String,
    pub reference: String,
    pub sample: String,
    pub psi: Option<f64>,
    pub psi_critical: Option<f64>,
    pub psi_p: Option<f64>,
    pub shift: ShiftSize,
    pub bins: Vec<ShiftBin>,
    /// Sample less reference; None if either lacks outcomes.
    pub auc_change: Estimate,
    pub gini_change: Option<f64>,
    pub auc_z: Option<f64>,
    pub auc_p: Option<f64>,
    /// By Holm's method, over all models and samples.
    pub auc_p_adjusted: Option<f64>,
    /// Whether both samples have rows enough for a verdict.
    pub judged: bool,
    pub verdict: Verdict,
    /// The sample's Gini over the reference's; None unless that is above 0.
    pub gini_ratio: Option<f64>,
    pub reference_blank_share: f64,
    pub blank_share: f64,
    /// One-sided: that more scores are blank than in the reference.
    pub blank_p: f64,
    /// Only where one `true_rate` serves both samples.
    pub file_rates: Option<FileRates>,
    /// The periods of an unlabelled sample, which has no evaluation to hold them.
    pub periods: Vec<Group>,
    /// Its segments, where a decision or a check needs them.
    pub segments: Vec<Group>,
    /// What the decision flags of it.
    pub flagged: Option<Flagged>,
    /// Its grades.
    pub grades: Vec<GradeShare>,
    /// For each segment column, where the scores have shifted by more than chance.
    pub mix: Vec<Mix>,
}

/// The shares of positives as they stand in the files, which `true_rate` has made equal.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct FileRates {
    pub reference: f64,
    pub sample: f64,
    /// Two-sided: that the sample's differs both from the reference's and from the true rate.
    pub p: f64,
}

/// How far the scores have moved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ShiftSize {
    #[default]
    Unknown,
    /// No further than chance explains.
    Chance,
    Small,
    Marked,
}

/// Ids that a labelled sample shares with the reference.
#[derive(Debug, Clone, Serialize)]
pub struct Overlap {
    pub reference: String,
    pub sample: String,
    pub shared_ids: u64,
}

/// How much of a shift in scores comes from the shares of one column's segments.
#[derive(Debug, Clone, Serialize)]
pub struct Mix {
    pub by: String,
    /// The PSI that is left once the reference is given the sample's shares.
    pub psi_at_same_mix: f64,
    /// One less that over the whole PSI, from 0 to 1.
    pub explained: f64,
}

impl ShiftSize {
    pub fn of(psi: Option<f64>, is_beyond_chance: bool) -> Self {
        match psi {
            None => Self::Unknown,
            Some(_) if !is_beyond_chance => Self::Chance,
            Some(index) if index < MARKED => Self::Small,
            Some(_) => Self::Marked,
        }
    }
}
