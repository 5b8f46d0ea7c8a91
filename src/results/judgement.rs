//! What was concluded from the figures: checks and findings.

use serde::Serialize;

use crate::spec::CheckedMeasure;

#[derive(Debug, Clone, Serialize)]
pub struct CheckResult {
    pub measure: CheckedMeasure,
    pub model: String,
    pub sample: String,
    pub depth: Option<f64>,
    pub value: Option<f64>,
    pub status: Light,
    /// Why it is grey, or red whatever its value.
    pub reason: Option<Unjudged>,
    /// The least and the greatest value that are not amber.
    pub amber: (Option<f64>, Option<f64>),
    /// The same for red.
    pub red: (Option<f64>, Option<f64>),
}

impl CheckResult {
    pub fn passes(&self) -> bool {
        matches!(self.status, Light::Green | Light::Amber)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Light {
    Green,
    Amber,
    Red,
    Grey,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unjudged {
    FewOutcomes,
    NoOutcomes,
    NoReference,
    NotComputable,
    Reversed,
}

#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    pub code: Code,
    pub model: Option<String>,
    pub sample: String,
    pub severity: Severity,
    /// The index of the record that holds its figures, in the list that the code implies.
    pub record: usize,
    /// The index of a grade or a grouping within that record.
    pub item: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Warning,
    Notice,
}

/// In the order in which a reader should meet them. A record is an evaluation, unless said otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    OneClass,
    Reversed,
    ConstantScore,
    NearPerfect,
    /// In `overlaps`.
    SharedIds,
    /// In `stability`.
    PerformanceDrop,
    /// In `stability`.
    PopulationShift,
    Miscalibration,
    GradeUnderstated,
    RankBreak,
    PooledAuc,
    WeakGroup,
    /// In `stability`.
    MoreBlanks,
    FewPositives,
    FewNegatives,
    /// In `samples`.
    RepeatedIds,
    HeavyTies,
    /// In `reconciliation`.
    ExcludedRows,
    /// In `sources`.
    DroppedRows,
}
