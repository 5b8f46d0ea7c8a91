//! One model on one sample.

use serde::Serialize;

use super::campaign::ListAdvice;
use super::groups::{Group, Grouping};
use super::verdicts::Verdicts;
use crate::measure::auc::Auc;
use crate::measure::bins::Bin;
use crate::measure::calibration::Calibration;
use crate::measure::curve::Curve;
use crate::measure::cutoffs::Cutoff;
use crate::measure::decision::cost::CostCurve;
use crate::measure::decision::net_benefit::NetBenefit;
use crate::measure::decision::{Confusion, Flagged};
use crate::measure::depth::Depth;
use crate::measure::folds::Folds;
use crate::measure::grade_power::GradePower;
use crate::measure::grades::{Grade, Inversion};
use crate::measure::histogram::Histogram;
use crate::measure::ks::Ks;
use crate::measure::profit::Profit;
use crate::measure::rank_break::RankBreak;
use crate::measure::reach::Reach;
use crate::measure::selective::Selective;
use crate::measure::standing::Standing;
use crate::measure::steps::Steps;
use crate::measure::uplift::Uplift;

/// Without both classes, what needs a ranking is None or empty.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Evaluation {
    pub model: String,
    pub sample: String,
    /// Plain counts, whatever the weights.
    pub rows: u64,
    pub positives: u64,
    pub negatives: u64,
    pub excluded: u64,
    /// Whether the rows and positives of bins, depths and cut-offs are sums of weights.
    pub weighted: bool,
    pub weighted_rows: f64,
    pub weighted_positives: f64,
    pub effective_rows: f64,
    /// The share of positives that the figures are restated to.
    pub true_rate: Option<f64>,
    pub base_rate: Option<f64>,
    /// One over the base rate: no lift can pass it.
    pub lift_ceiling: Option<f64>,
    /// Whether both classes have rows enough for a verdict.
    pub judged: bool,
    pub standing: Standing,
    pub auc: Auc,
    pub gini: Option<f64>,
    pub gini_low: Option<f64>,
    pub gini_high: Option<f64>,
    pub ks: Ks,
    pub average_precision: Option<f64>,
    pub top_decile: Option<Depth>,
    pub bins: Vec<Bin>,
    pub rank_break: Option<RankBreak>,
    pub cutoffs: Vec<Cutoff>,
    pub depths: Vec<Depth>,
    /// The shallowest depths, for screening: with `outcome.at_least` or `cluster`.
    pub enrichment: Vec<Depth>,
    pub reach: Vec<Reach>,
    pub total_amount: Option<f64>,
    pub clusters: Option<u64>,
    pub curve: Curve,
    pub histogram: Histogram,
    pub calibration: Option<Calibration>,
    pub grades: Vec<Grade>,
    pub herfindahl: Option<f64>,
    /// Of all grades together.
    pub jeffreys_p: Option<f64>,
    pub inversions: Vec<Inversion>,
    pub grade_power: Option<GradePower>,
    pub groups: Vec<Group>,
    pub groupings: Vec<Grouping>,
    /// The index in `groups` of the latest of several periods that has rows enough of each class.
    pub latest_period: Option<usize>,
    /// The last periods as one, where the very last is too thin to stand for how the model does now.
    pub recent: Option<Group>,
    pub folds: Option<Folds>,
    /// None unless knowing an outcome depends on the score.
    pub selective: Option<Selective>,
    pub flagged: Option<Flagged>,
    pub decision: Option<Confusion>,
    pub cost_curve: Option<CostCurve>,
    pub net_benefit: Vec<NetBenefit>,
    pub profit: Option<Profit>,
    /// With a campaign and an unlabelled source.
    pub list: Option<ListAdvice>,
    /// The line of the cut-off table for the advice.
    pub advised_cutoff: Option<Cutoff>,
    /// None unless the score is a decile or a band.
    pub steps: Option<Steps>,
    pub uplift: Option<Uplift>,
    pub verdicts: Verdicts,
}

impl Evaluation {
    /// Whether all that matters happens in the first few percent of the list.
    pub fn is_rare(&self) -> bool {
        const RARE: f64 = 0.02;
        self.base_rate.is_some_and(|rate| rate < RARE)
    }

    /// Whether the score is meant to rank responses, as one for uplift is not, and is not plainly unfit to.
    pub fn orders_responses(&self) -> bool {
        self.uplift.is_none() && matches!(self.standing, Standing::AboveChance | Standing::Unclear)
    }

    /// Whether the score is a decile, and each bin is the decile of its own number.
    pub fn has_bins_of_its_deciles(&self) -> bool {
        let is_own = |(bin, number): (&Bin, u8)| {
            bin.min_score == f64::from(number) && bin.max_score == bin.min_score
        };
        self.steps.as_ref().is_some_and(|steps| steps.are_deciles)
            && self.bins.iter().zip(1..).all(is_own)
    }

    /// Whether the grades rank clearly worse than bands of the score would.
    pub fn has_grades_off_score(&self) -> bool {
        /// Overrides cost the grades far less than this share of their Gini.
        const MOST_LOST: f64 = 0.5;
        /// In standard errors. Grades that are bands of the score lose nothing, so this takes no share of the false alarms.
        const CLEAR_LOSS: f64 = 2.0;
        let power = self.grade_power.filter(|_| self.judged);
        power.is_some_and(|power| {
            let lost = power.gini_of_bands - power.gini;
            lost > MOST_LOST * power.gini_of_bands && lost > CLEAR_LOSS * power.error
        })
    }

    pub fn is_ranked(&self) -> bool {
        self.standing != Standing::OneClass
    }
}
