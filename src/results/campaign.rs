//! The list that a campaign chooses from, and a test of several offers.

use serde::Serialize;

use crate::measure::interval::Estimate;
use crate::measure::offers::{Deciles, Mix, Policy, Prices};
use crate::measure::significance::Side;

/// One model's advice, applied to the unlabelled source.
#[derive(Debug, Clone, Serialize)]
pub struct ListAdvice {
    pub sample: String,
    /// Its rows that have a score.
    pub rows: u64,
    /// Those that the advice selects within the budget.
    pub selected: u64,
    pub role: ListRole,
    /// Whether its scores are the same deciles or bands as the sample's.
    pub has_same_steps: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ListRole {
    /// The profit is this list's.
    Population,
    /// The spec gives a `population` of another size, and the profit is that one's.
    OtherSize,
    /// Its scores lie outside the sample's, so nothing is known of it.
    OtherScale,
}

/// The offers of the primary sample.
#[derive(Debug, Clone, Serialize)]
pub struct Offers {
    pub sample: String,
    pub control: f64,
    pub control_rate: Option<f64>,
    /// Whether each offer has a control group of its own, as in a list that `select` wrote.
    pub own_controls: bool,
    pub effects: Vec<OfferEffect>,
    /// None unless two or more have a score, and share their control group.
    pub plan: Option<OfferPlan>,
}

/// One offer against the control group.
#[derive(Debug, Clone, Serialize)]
pub struct OfferEffect {
    pub offer: String,
    pub treated: f64,
    /// None, like the uplift, for an offer that too few got to be shown.
    pub treated_rate: Option<f64>,
    /// Of the control group that it is compared with.
    pub control_rate: Option<f64>,
    pub uplift: Estimate,
    /// The uplift against 0, allowing for the number of offers.
    pub effect: Side,
}

/// Who should get which. Without a campaign, a response is worth 1 and a contact costs nothing.
#[derive(Debug, Clone, Serialize)]
pub struct OfferPlan {
    /// In the order of the mix's `by_offer`.
    pub offers: Vec<ScoredOffer>,
    pub mix: Mix,
    /// Whether page one advises the mix, and not one offer alone.
    pub advised: bool,
    /// Whether the mix is shown to earn more than the best single offer.
    pub beats_single: bool,
    #[serde(skip)]
    pub deciles: Deciles,
    #[serde(skip)]
    pub policy: Policy,
    #[serde(skip)]
    pub prices: Prices,
}

#[derive(Debug, Clone, Serialize)]
pub struct ScoredOffer {
    pub offer: String,
    pub model: String,
    /// Best first.
    pub bins: Vec<OfferBin>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct OfferBin {
    /// Its worst score.
    pub cutoff: f64,
    /// The profit of one contact, smoothed so that it never rises down the list.
    pub gain: f64,
}
