//! What the report's sentences assert. A section words these, and decides none of them.

use serde::Serialize;

use crate::measure::significance::{Side, Verdict};

/// What page one leads with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Headline {
    Profit,
    Uplift,
    #[default]
    Ranking,
}

/// What one evaluation's figures show, at the spec's confidence.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Verdicts {
    /// Whether the model picks better than chance: by uplift with a treatment, and else by response.
    pub proven: bool,
    pub order: Order,
    /// How many bins, from the top down, are each above the average rate.
    pub bins_above_average: usize,
    /// Whether the order within ties can move the AUC's second decimal.
    pub ties_matter: bool,
    /// Whether the cut-off of KS selects more of the negatives than of the positives.
    pub ks_is_reversed: bool,
    pub calibration: Option<CalibrationVerdict>,
    /// The indexes of the grades that fail Jeffreys' test, each taken alone.
    pub understated_grades: Vec<usize>,
    /// Whether chance can explain all of those, given the number of grades.
    pub grades_within_chance: bool,
    /// Whether all grades together fail that test.
    pub understated_portfolio: bool,
    /// The net benefit at the cut-off in use, as it stands against the better of flagging everyone and nobody.
    pub net_benefit: Side,
    /// The overall uplift against 0.
    pub effect: Side,
    /// Whether the treatment is shown to lower the outcome at the end of the list, allowing for the number of models.
    pub harms: bool,
    /// Targeting by uplift against a random pick, allowing for the number of models.
    pub targeting: Verdict,
    /// None without a campaign, or where the score is reversed or the outcomes are not in.
    pub advice: Option<Advice>,
    /// Whether the advised depth is shown to earn more than contacting everyone, allowing for the number of models.
    pub beats_everyone: bool,
    /// Whether the profit rests on a rate that is more usual for an oversampled file than for a campaign.
    pub may_be_oversampled: bool,
}

/// How the bins' rates run from the top of the list down.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Every bin has the same rate.
    Level,
    #[default]
    NeverRises,
    RisesByChance,
    /// Chance would rarely give the rise, but might in a report with this many tests.
    Doubtful,
    Broken,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct CalibrationVerdict {
    /// Whether the tests, taken together, find a gap.
    pub differs: bool,
    /// Observed over expected against 1: above it, the predictions are too low.
    pub level: Side,
    /// The slope against 1: above it, the predictions lie too close together.
    pub slope: Side,
}

/// Whom to contact.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Advice {
    Nobody,
    Everybody,
    /// A selection is the best guess, but the model is not shown to beat a random pick.
    Unproven,
    Selection,
}

/// Which of the models in focus answers each of the spec's questions best.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Answers {
    /// One for each of the spec's depths; none if no model has both classes.
    pub depths: Vec<DepthLeader>,
    /// For each lift target, the evaluation that reaches furthest; None if no model has that lift.
    pub reach: Vec<Option<usize>>,
}

/// The two evaluations with the highest lift at one depth.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct DepthLeader {
    pub first: usize,
    pub second: Option<usize>,
    pub lead: Lead,
}

/// What the first one's lead over the second is worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    /// Their lifts are equal.
    Level,
    /// There is no second, or no fair test.
    Untested,
    Clear,
    Unclear,
    /// On the rows that both scored, the second finds more.
    Reversed,
}

/// A failure that the leading model's own figures would hide, by the index of its record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Alert {
    /// A model is not shown to beat a random pick on a sample that matters.
    NoBetterThanChance { evaluation: usize },
    /// A model ranks worse on such a sample than on the reference.
    Fell { stability: usize },
    /// A model ranks worse in the latest period than in the others. With no `group`, that is its `recent` one.
    WeakLatestPeriod {
        evaluation: usize,
        group: Option<usize>,
    },
    /// Outcomes are known for only part of the list.
    SelectiveOutcomes { evaluation: usize },
}
