//! The user's limits on a measure.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::questions::Share;

/// A limit on one measure. A value exactly at a limit passes it.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// The measure to judge.
    pub measure: CheckedMeasure,
    /// The depth, for lift and gain.
    pub depth: Option<Share>,
    /// Past this limit the check is amber.
    pub amber: Option<Share>,
    /// Past this limit the check is red.
    pub red: Option<Share>,
    /// The model to judge. By default, each one.
    pub model: Option<String>,
    /// The sample to judge. By default the primary one; for psi and gini_ratio, each but the reference.
    pub sample: Option<String>,
}

/// A measure that a check can judge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckedMeasure {
    /// Lower is worse.
    Auc,
    /// Lower is worse.
    Gini,
    /// Lower is worse, and a reversed score never passes.
    Ks,
    /// Cumulative lift at `depth`. Lower is worse.
    Lift,
    /// Cumulative gain at `depth`. Lower is worse.
    Gain,
    /// Population stability index against the reference. Higher is worse.
    Psi,
    /// Gini over the reference's Gini. Lower is worse.
    GiniRatio,
    /// Observed over expected positives. A limit of 0.1 allows 0.9 to 1.1; a limit of 1.25 allows 1/1.25 to 1.25.
    ObservedExpected,
}

/// The values that pass a limit, both ends included. An end that is None is open.
#[derive(Debug, Clone, Copy, Default)]
pub struct Allowed {
    pub least: Option<f64>,
    pub greatest: Option<f64>,
}

/// Stored as a pair.
impl Serialize for Allowed {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.least, self.greatest].serialize(serializer)
    }
}

impl Allowed {
    /// The end that `value` lies beyond. A value at its limit passes, whatever the last bit of rounding says.
    pub fn broken_by(self, value: f64) -> Option<f64> {
        const ROUNDING: f64 = 1e-12;
        let too_low = self.least.filter(|least| value < least - ROUNDING);
        let too_high = self.greatest.filter(|greatest| value > greatest + ROUNDING);
        too_low.or(too_high)
    }

    /// Whether every value that passes `other` passes this as well.
    pub(super) fn covers(self, other: Self) -> bool {
        let least = |allowed: Self| allowed.least.unwrap_or(f64::NEG_INFINITY);
        let greatest = |allowed: Self| allowed.greatest.unwrap_or(f64::INFINITY);
        least(self) <= least(other) && greatest(self) >= greatest(other)
    }
}

impl CheckedMeasure {
    pub(crate) fn allowed(self, limit: f64) -> Allowed {
        match self {
            Self::Psi => Allowed {
                least: None,
                greatest: Some(limit),
            },
            Self::ObservedExpected if limit < 1.0 => Allowed {
                least: Some(1.0 - limit),
                greatest: Some(1.0 + limit),
            },
            Self::ObservedExpected => Allowed {
                least: Some(1.0 / limit),
                greatest: Some(limit),
            },
            _ => Allowed {
                least: Some(limit),
                greatest: None,
            },
        }
    }

    pub(crate) fn needs_depth(self) -> bool {
        matches!(self, Self::Lift | Self::Gain)
    }

    pub(crate) fn needs_reference(self) -> bool {
        matches!(self, Self::Psi | Self::GiniRatio)
    }
}
