//! What was concluded from the figures: checks and findings.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::spec::{Allowed, CheckedMeasure};

#[derive(Debug, Clone, Serialize)]
pub struct CheckResult {
    pub measure: CheckedMeasure,
    pub model: String,
    pub sample: String,
    /// The column and the segment or period; None for the check of the whole sample, which comes first.
    pub by: Option<String>,
    pub group: Option<String>,
    /// Whether the group is the latest period that can be judged, or the last few as one.
    pub latest: bool,
    /// The input, for `feature_psi`.
    pub feature: Option<String>,
    pub depth: Option<f64>,
    pub value: Option<f64>,
    pub status: Light,
    /// Why the status is not simply that of the value.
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Light {
    Green,
    Amber,
    Red,
    Grey,
}

impl Light {
    /// Whether a limit is broken.
    pub fn is_broken(self) -> bool {
        matches!(self, Self::Amber | Self::Red)
    }

    /// The lowest is the first to look at.
    pub fn urgency(self) -> u8 {
        match self {
            Self::Red => 0,
            Self::Grey => 1,
            Self::Amber => 2,
            Self::Green => 3,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unjudged {
    FewOutcomes,
    NoOutcomes,
    NoReference,
    NotComputable,
    Reversed,
    FewScores,
    FewRows,
    SharedRate,
    SmallGroup,
    /// Outcomes are known for only part of the list, unlike in the reference.
    SelectiveOutcomes,
    /// The grades do not follow the score.
    GradesOffScore,
    /// A group's value is past a limit, but no further from a sound one than chance explains.
    WithinChance,
}

#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    pub code: Code,
    pub model: Option<String>,
    pub sample: String,
    /// The column and its value, if it is about one segment or period.
    pub by: Option<String>,
    pub group: Option<String>,
    pub severity: Severity,
    #[serde(flatten)]
    pub evidence: Evidence,
}

/// Where in the results a finding's figures stand, by index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    Evaluation(usize),
    Grade {
        evaluation: usize,
        grade: usize,
    },
    Grouping {
        evaluation: usize,
        grouping: usize,
    },
    Group {
        evaluation: usize,
        group: usize,
    },
    /// An evaluation's last periods as one.
    Recent(usize),
    Stability(usize),
    /// A period of an unlabelled sample.
    Period {
        stability: usize,
        period: usize,
    },
    Tally(usize),
    Reading(usize),
    Sample(usize),
    Overlap(usize),
}

impl Evidence {
    pub fn pointer(&self) -> String {
        let (list, record, inner) = self.place();
        match inner {
            Some((inner_list, item)) => format!("/{list}/{record}/{inner_list}/{item}"),
            None if matches!(self, Self::Recent(_)) => format!("/{list}/{record}/recent"),
            None => format!("/{list}/{record}"),
        }
    }

    /// A list and an index into it, and the same within that record.
    fn place(&self) -> (&str, usize, Option<(&str, usize)>) {
        match *self {
            Self::Evaluation(record) | Self::Recent(record) => ("evaluations", record, None),
            Self::Grade { evaluation, grade } => {
                ("evaluations", evaluation, Some(("grades", grade)))
            }
            Self::Grouping {
                evaluation,
                grouping,
            } => ("evaluations", evaluation, Some(("groupings", grouping))),
            Self::Group { evaluation, group } => {
                ("evaluations", evaluation, Some(("groups", group)))
            }
            Self::Stability(record) => ("stability", record, None),
            Self::Period { stability, period } => {
                ("stability", stability, Some(("periods", period)))
            }
            Self::Tally(record) => ("reconciliation", record, None),
            Self::Reading(record) => ("sources", record, None),
            Self::Sample(record) => ("samples", record, None),
            Self::Overlap(record) => ("overlaps", record, None),
        }
    }
}

/// Stored as a JSON `pointer`, whose first index is also `record` and whose second is `item`.
impl Serialize for Evidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (_, record, inner) = self.place();
        let mut fields = serializer.serialize_struct("Evidence", 3)?;
        fields.serialize_field("record", &record)?;
        fields.serialize_field("item", &inner.map(|(_, item)| item))?;
        fields.serialize_field("pointer", &self.pointer())?;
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    OneClass,
    Reversed,
    ConstantScore,
    NearPerfect,
    SharedIds,
    SelectiveOutcomes,
    DominantAmount,
    PerformanceDrop,
    PopulationShift,
    Miscalibration,
    GroupMiscalibration,
    SharedTrueRate,
    GradeUnderstated,
    GradesOffScore,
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
    AmountsAsZero,
    FilteredRows,
    OtherOutcomes,
}
