//! The user's limits on a measure.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::data::Model;
use super::questions::Share;
use super::shorthand::Bare;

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
    /// A segment column or the period column, each of whose groups is judged too.
    pub by: Option<String>,
    /// For observed_expected and the ratios between protected groups: the one side of 1 that can fail.
    pub side: Option<FailingSide>,
    /// For feature_psi: the input to judge. By default, each of the `features`.
    pub feature: Option<String>,
}

impl Bare for Check {
    const EXPECTED: &'static str =
        "a map with `measure` and a limit, such as {measure: auc, red: 0.7}";
    const HAS_MAP_FORM: bool = true;

    fn from_text(_: &str) -> Option<Self> {
        None
    }
}

/// A side of 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FailingSide {
    /// Only a ratio that is too high fails.
    Above,
    /// Only one that is too low.
    Below,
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
    /// The share of positives that the decision flags. Lower is worse.
    Sensitivity,
    /// The share of negatives that it does not flag. Lower is worse.
    Specificity,
    /// The share of positives among the flagged rows. Lower is worse.
    Precision,
    /// The share of negatives among the other rows. Lower is worse.
    NegativePredictiveValue,
    /// The share of negatives that it flags. Higher is worse.
    FalsePositiveRate,
    /// The share of all scored rows that it flags. Higher is worse.
    ShareFlagged,
    /// Each protected group's share flagged over the reference group's. A limit of 0.8 allows 0.8 to 1.25.
    ShareRatio,
    /// The same for sensitivity.
    SensitivityRatio,
    /// The same for the false-positive rate.
    FalsePositiveRateRatio,
    /// The same for precision.
    PrecisionRatio,
    /// The population stability index of each of the `features`. Higher is worse.
    FeaturePsi,
    /// The p of the Jeffreys test, of all grades together and of each. Lower is worse.
    JeffreysP,
    /// The concentration of the grades. Higher is worse.
    Herfindahl,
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

impl Check {
    pub(crate) fn allowed(&self, limit: f64) -> Allowed {
        let both = self.measure.allowed(limit);
        match self.side {
            None => both,
            Some(FailingSide::Above) => Allowed {
                least: None,
                ..both
            },
            Some(FailingSide::Below) => Allowed {
                greatest: None,
                ..both
            },
        }
    }
}

impl CheckedMeasure {
    fn allowed(self, limit: f64) -> Allowed {
        let between = |least: f64, greatest: f64| Allowed {
            least: Some(least),
            greatest: Some(greatest),
        };
        match self {
            Self::Psi
            | Self::FeaturePsi
            | Self::Herfindahl
            | Self::FalsePositiveRate
            | Self::ShareFlagged => Allowed {
                least: None,
                greatest: Some(limit),
            },
            Self::ObservedExpected if limit < 1.0 => between(1.0 - limit, 1.0 + limit),
            _ if self.has_two_sides() => between(limit.min(1.0 / limit), limit.max(1.0 / limit)),
            _ => Allowed {
                least: Some(limit),
                greatest: None,
            },
        }
    }

    pub(crate) fn has_two_sides(self) -> bool {
        self == Self::ObservedExpected || self.compares_groups()
    }

    /// Whether it sets each protected group against the reference group.
    pub(crate) fn compares_groups(self) -> bool {
        matches!(
            self,
            Self::ShareRatio
                | Self::SensitivityRatio
                | Self::FalsePositiveRateRatio
                | Self::PrecisionRatio
        )
    }

    /// Whether any segment or period has a figure of its own for it.
    pub(crate) fn is_of_any_group(self) -> bool {
        !self.compares_groups()
            && !matches!(self, Self::FeaturePsi | Self::JeffreysP | Self::Herfindahl)
    }

    /// Whether it depends on how much of the list has outcomes.
    pub(crate) fn needs_whole_list(self) -> bool {
        self.needs_outcomes()
            && !matches!(
                self,
                Self::ObservedExpected
                    | Self::JeffreysP
                    | Self::Herfindahl
                    | Self::Precision
                    | Self::PrecisionRatio
            )
    }

    pub(crate) fn needs_decision(self) -> bool {
        self.compares_groups()
            || matches!(
                self,
                Self::Sensitivity
                    | Self::Specificity
                    | Self::Precision
                    | Self::NegativePredictiveValue
                    | Self::FalsePositiveRate
                    | Self::ShareFlagged
            )
    }

    pub(crate) fn needs_outcomes(self) -> bool {
        !matches!(
            self,
            Self::Psi | Self::FeaturePsi | Self::ShareFlagged | Self::ShareRatio
        )
    }

    pub(crate) fn needs_depth(self) -> bool {
        matches!(self, Self::Lift | Self::Gain)
    }

    pub(crate) fn needs_reference(self) -> bool {
        matches!(self, Self::Psi | Self::FeaturePsi | Self::GiniRatio)
    }

    /// Whether `model` has what the measure needs.
    pub(crate) fn suits(self, model: &Model) -> bool {
        match self {
            Self::ObservedExpected => model.is_probability(),
            Self::JeffreysP => model.is_probability() && model.grade.is_some(),
            Self::Herfindahl => model.grade.is_some(),
            _ => true,
        }
    }
}
