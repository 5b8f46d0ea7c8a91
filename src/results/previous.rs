//! An earlier report, as far as it stands beside this one.

use serde::{Deserialize, Serialize};

use super::judgement::{Code, Light};
use crate::measure::interval::Estimate;
use crate::measure::significance::Verdict;
use crate::spec::CheckedMeasure;

#[derive(Debug, Clone, Serialize)]
pub struct Previous {
    pub title: Option<String>,
    pub date: Option<String>,
    /// Each of its models, on the sample that its page one spoke of.
    pub figures: Vec<EarlierFigures>,
    pub checks: Vec<EarlierCheck>,
    /// Each kind once, but for those on a reference sample.
    pub findings: Vec<Code>,
    /// The same of this report.
    pub findings_now: Vec<Code>,
}

#[derive(Debug, Clone, Serialize)]
pub struct EarlierFigures {
    pub model: String,
    pub sample: String,
    pub rows: u64,
    pub base_rate: Option<f64>,
    pub auc: Option<f64>,
    pub gini: Option<f64>,
    pub ks: Option<f64>,
    pub observed_expected: Option<f64>,
    pub psi: Option<f64>,
    /// The index of the same model's evaluation in this report.
    pub now: Option<usize>,
    /// Whether this report has no newer outcomes, and measures the same rows again.
    pub is_same_data: bool,
    /// This report's AUC less the earlier one's.
    pub auc_change: Estimate,
    /// Whether both have rows enough for a verdict.
    pub judged: bool,
    pub verdict: Verdict,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct EarlierCheck {
    pub measure: CheckedMeasure,
    pub model: String,
    pub sample: String,
    #[serde(skip_serializing)]
    pub group: Option<String>,
    pub feature: Option<String>,
    pub depth: Option<f64>,
    pub value: Option<f64>,
    pub status: Light,
}
