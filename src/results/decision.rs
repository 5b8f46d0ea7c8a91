//! The cut-off in use, and how the protected groups fare under it.

use serde::Serialize;

use crate::measure::gap::Gap;

/// One model's cut-off, which holds for every sample, period and segment.
#[derive(Debug, Clone, Serialize)]
pub struct CutoffInUse {
    pub model: String,
    /// None where nobody is flagged, or each day, week or month has its own.
    pub cutoff: Option<f64>,
    /// A shorter number that flags the same rows of every sample.
    pub cutoff_shown: Option<f64>,
    /// The sample that it was chosen on, unless the spec gives it.
    pub chosen_on: Option<String>,
    /// None without an unlabelled source that the decision can be applied to.
    pub list: Option<DecidedList>,
}

/// The decision, applied to the unlabelled source.
#[derive(Debug, Clone, Serialize)]
pub struct DecidedList {
    pub sample: String,
    /// Its rows that have a score.
    pub rows: u64,
    /// Those that the decision flags and the budget pays for.
    pub selected: u64,
    /// Whether the budget leaves out some that are flagged.
    pub held_back_by_budget: bool,
}

/// One protected group against the reference group. Differences are the group's figure less the reference's.
#[derive(Debug, Clone, Serialize)]
pub struct Fairness {
    pub model: String,
    pub sample: String,
    pub by: String,
    pub group: String,
    pub reference: String,
    /// Whether both groups have rows enough of each class for a verdict on their error rates.
    pub judged: bool,
    /// Whether both have scores enough for a verdict on the shares flagged.
    pub share_judged: bool,
    pub share_ratio: Option<f64>,
    pub gain_difference: Option<f64>,
    pub false_positive_rate_difference: Option<f64>,
    pub gaps: Gaps,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Gaps {
    pub share_flagged: Gap,
    pub false_positive_rate: Gap,
    pub sensitivity: Gap,
    pub precision: Gap,
    pub observed_expected: Gap,
    /// The share of positives, which the model does not set.
    pub rate: Gap,
}

impl Gaps {
    pub fn each_mut(&mut self) -> [&mut Gap; 6] {
        [
            &mut self.share_flagged,
            &mut self.false_positive_rate,
            &mut self.sensitivity,
            &mut self.precision,
            &mut self.observed_expected,
            &mut self.rate,
        ]
    }
}
