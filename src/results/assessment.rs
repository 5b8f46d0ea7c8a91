//! What a validator asks first: in which respects a model passes.

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Assessment {
    pub model: String,
    pub aspect: Aspect,
    pub result: Rating,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Aspect {
    Ranking,
    Calibration,
    /// Of the scores and the inputs.
    Stability,
    Grades,
    Decision,
    Fairness,
    Data,
}

/// From the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Rating {
    /// A check is red, or the score ranks the wrong way round or not at all.
    Fails,
    /// A check is amber, or there is a warning.
    NeedsAttention,
    Unjudged,
    Passes,
}
