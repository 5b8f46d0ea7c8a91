//! Segments, periods and folds.

use serde::Serialize;

use crate::measure::auc::Auc;
use crate::measure::auc_groups::Shortfall;
use crate::measure::decision::{Confusion, Flagged};
use crate::measure::depth::Depth;
use crate::measure::group_level::GroupLevel;
use crate::measure::interval::Estimate;
use crate::measure::psi::Noise;
use crate::measure::significance::FEW;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupKind {
    Segment,
    Period,
    Fold,
}

/// The rows with one value of a segment, period or fold column.
#[derive(Debug, Clone, Serialize)]
pub struct Group {
    pub by: String,
    pub role: GroupKind,
    /// Empty for the rows where the column is blank.
    pub group: String,
    /// Those that are measured against their outcomes; in an unlabelled sample, all with a score.
    pub rows: u64,
    /// All rows with a score: for a period, and for a segment where a figure needs them.
    pub scored: Option<u64>,
    /// For a period: the rows with no score.
    pub unscored: Option<u64>,
    pub positives: u64,
    /// Whether both classes have rows enough for a verdict.
    pub judged: bool,
    pub rate: Estimate,
    /// None unless the score is a probability.
    pub mean_score: Option<f64>,
    pub level: Option<GroupLevel>,
    pub auc: Auc,
    /// Against the other groups that are judged, if this one is.
    pub shortfall: Option<Shortfall>,
    pub gini: Estimate,
    pub ks: Option<f64>,
    pub top_decile_lift: Option<f64>,
    /// For a period: against the reference sample or, within that sample, against its first full period.
    /// For a segment that a check of drift goes by: against the same segment of the reference.
    pub psi: Option<f64>,
    pub psi_critical: Option<f64>,
    /// Whether the PSI is more than chance explains.
    pub shifted: bool,
    pub psi_p: Option<f64>,
    pub psi_noise: Option<Noise>,
    pub flagged: Option<Flagged>,
    pub decision: Option<Confusion>,
    /// Only where a check judges this group.
    pub checked: Option<CheckedFigures>,
}

impl Group {
    pub fn is_dated_period(&self) -> bool {
        self.role == GroupKind::Period && !self.group.is_empty()
    }

    /// Whether it is a period of some size in which most rows have no score.
    pub fn is_mostly_unscored(&self) -> bool {
        self.unscored
            .zip(self.scored)
            .is_some_and(|(unscored, scored)| unscored > scored && unscored >= FEW)
    }
}

/// The figures that only checks need of a group.
#[derive(Debug, Clone, Serialize)]
pub struct CheckedFigures {
    /// With an interval even where the scores are all equal.
    pub auc: Estimate,
    pub ks: Estimate,
    /// At the depth of each check that has one, with ties shared.
    pub depths: Vec<Depth>,
}

/// One column's groups together.
#[derive(Debug, Clone, Serialize)]
pub struct Grouping {
    pub by: String,
    pub role: GroupKind,
    /// The mean AUC within its groups, each weighted by its positives.
    pub within: Auc,
    pub weakest: Option<Weakest>,
    /// The indexes of the groups that fall short of the others by more than chance explains, lowest AUC first.
    pub weak: Vec<usize>,
}

/// The first of the `weak` groups or, where there are none, the one with the lowest AUC.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Weakest {
    /// An index into `groups`.
    pub group: usize,
    /// The mean AUC within the other groups.
    pub others: f64,
    /// One-sided, times the number of groups that were judged.
    pub p: f64,
    /// Whether it falls short by more than chance explains.
    pub clear: bool,
}
