//! What was concluded from the figures: checks and findings.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::spec::{Allowed, CheckedMeasure};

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
    /// The values that are not amber.
    pub amber: Allowed,
    /// The same for red.
    pub red: Allowed,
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
    #[serde(flatten)]
    pub evidence: Evidence,
}

/// Where in the results a finding's figures stand, by index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    Evaluation(usize),
    Grade { evaluation: usize, grade: usize },
    Grouping { evaluation: usize, grouping: usize },
    Stability(usize),
    Tally(usize),
    Reading(usize),
    Sample(usize),
    Overlap(usize),
}

/// Stored as `record`, an index into the list that the code implies, and `item`, an index within that record.
impl Serialize for Evidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (record, item) = match *self {
            Self::Grade { evaluation, grade } => (evaluation, Some(grade)),
            Self::Grouping {
                evaluation,
                grouping,
            } => (evaluation, Some(grouping)),
            Self::Evaluation(record)
            | Self::Stability(record)
            | Self::Tally(record)
            | Self::Reading(record)
            | Self::Sample(record)
            | Self::Overlap(record) => (record, None),
        };
        let mut fields = serializer.serialize_struct("Evidence", 2)?;
        fields.serialize_field("record", &record)?;
        fields.serialize_field("item", &item)?;
        fields.end()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Warning,
    Notice,
}

/// In the order in which a reader should meet them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    OneClass,
    Reversed,
    ConstantScore,
    NearPerfect,
    SharedIds,
    PerformanceDrop,
    PopulationShift,
    Miscalibration,
    GradeUnderstated,
    RankBreak,
    PooledAuc,
    WeakGroup,
    MoreBlanks,
    FewPositives,
    FewNegatives,
    RepeatedIds,
    HeavyTies,
    ExcludedRows,
    DroppedRows,
}
