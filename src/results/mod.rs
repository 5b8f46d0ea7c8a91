//! Every figure of a report, as plain data whose size does not grow with the rows. This is results.json.
//!
//! Field names are part of the stored format: add freely, but never rename or redefine one.

mod assessment;
mod campaign;
mod classifier;
mod decision;
mod evaluation;
mod excerpt;
mod features;
mod groups;
mod json;
mod judgement;
mod migration;
mod pairs;
mod previous;
mod verdicts;

use serde::{Deserialize, Serialize};

pub use assessment::{Aspect, Assessment, Rating};
pub use campaign::{ListAdvice, ListRole, OfferBin, OfferEffect, OfferPlan, Offers, ScoredOffer};
pub use classifier::{ClassFigures, Classifier};
pub use decision::{CutoffInUse, DecidedList, Fairness, Gaps};
pub use evaluation::Evaluation;
pub use excerpt::{IDENTITY, MOST_EXCERPT_BYTES, excerpt};
pub use features::{FeatureBin, FeatureShift, Values, ValuesKind};
pub use groups::{CheckedFigures, Group, GroupKind, Grouping, Weakest};
pub use judgement::{CheckResult, Code, Evidence, Finding, Light, Severity, Unjudged};
pub use migration::{GradeMoves, GradeShare, Migration};
pub use pairs::{Comparison, FileRates, GainComparison, Mix, Overlap, ShiftSize, Stability};
pub use previous::{EarlierCheck, EarlierFigures, Previous};
pub use verdicts::{
    Advice, Alert, Answers, CalibrationVerdict, DepthLeader, Headline, Lead, Order, Verdicts,
};

pub use crate::measure::significance::{FEW, Side, Verdict};
pub use crate::measure::standing::Standing;

use crate::dataset::{Input, Reading};
use crate::spec::Spec;

/// The version of the stored format.
pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize)]
pub struct Results {
    pub format: u32,
    /// The release of liftreport that computed them.
    pub version: String,
    pub inputs: Vec<Input>,
    /// With every default filled in, and paths as `inputs` has them.
    pub spec: Spec,
    /// One for each of the spec's sources.
    pub sources: Vec<Reading>,
    pub samples: Vec<Sample>,
    /// The periods of all samples, in time order.
    pub timeline: Vec<String>,
    pub reconciliation: Vec<Tally>,
    /// By sample, then by model. An unlabelled sample has none.
    pub evaluations: Vec<Evaluation>,
    /// For each model, the index of its evaluation on the primary sample, or else on its last one.
    pub focus: Vec<usize>,
    /// The one of those that the summary speaks of: the first, unless another is better.
    pub lead: usize,
    /// What page one leads with.
    pub headline: Headline,
    /// What the verdict must say besides how the lead ranks.
    pub alerts: Vec<Alert>,
    pub answers: Answers,
    pub comparisons: Vec<Comparison>,
    pub stability: Vec<Stability>,
    /// With `decision`: one for each model.
    pub cutoffs_in_use: Vec<CutoffInUse>,
    pub fairness: Vec<Fairness>,
    /// With `features`: sample by sample, the largest first.
    pub shifts: Vec<FeatureShift>,
    pub migrations: Vec<Migration>,
    pub grade_moves: Vec<GradeMoves>,
    /// With `classes`: one for each sample that has outcomes.
    pub classifiers: Vec<Classifier>,
    /// With `treatment.control` and several other arms.
    pub offers: Option<Offers>,
    pub previous: Option<Previous>,
    pub overlaps: Vec<Overlap>,
    pub checks: Vec<CheckResult>,
    pub findings: Vec<Finding>,
    /// For validation: how each model does in each respect, the worst first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assessments: Vec<Assessment>,
    /// The custom templates and the logo, so that the report can be made again from its data alone.
    pub attachments: Vec<Attachment>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Sample {
    pub name: String,
    pub labelled: bool,
    /// Whether it has no outcome in any row, though its source was meant to. It then counts as unlabelled.
    pub awaits_outcomes: bool,
    /// Whether checks are judged on it because the samples' order, and so the primary one, cannot be known.
    pub may_be_latest: bool,
    /// The share of positives that its figures are restated to.
    pub true_rate: Option<f64>,
    /// Whether one `true_rate` serves it and other samples, so that their rates cannot differ.
    pub shares_true_rate: bool,
    /// Whether its name says that models were fitted on it.
    pub training: bool,
    /// Rows whose id another row has too; None without `id`.
    pub repeated_ids: Option<u64>,
}

/// From the rows of a sample to the rows that one model is measured on. Each row has the first reason that applies.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Tally {
    pub model: String,
    pub sample: String,
    pub read: u64,
    pub blank_outcome: u64,
    pub other_outcome: u64,
    pub unmatched: u64,
    pub blank_treatment: u64,
    pub zero_weight: u64,
    pub blank_score: u64,
    /// The sum of the six reasons above.
    pub excluded: u64,
    /// The rows with no score, whatever other reason comes first but a weight of 0.
    pub unscored: u64,
    /// Control rows, which only uplift uses.
    pub control: u64,
    /// Without the control rows.
    pub used: u64,
    /// Every row that is not excluded.
    pub used_with_control: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    /// Its name in `inputs`.
    pub path: String,
    pub base64: String,
}

impl Tally {
    /// The rows that were meant to count. A weight of 0 leaves a row out on purpose.
    pub fn meant(&self) -> u64 {
        self.read - self.zero_weight
    }
}

impl Results {
    /// The model that an alert is about.
    pub fn model_of(&self, alert: Alert) -> &str {
        match alert {
            Alert::Fell { stability } => &self.stability[stability].model,
            Alert::NoBetterThanChance { evaluation }
            | Alert::WeakLatestPeriod { evaluation, .. }
            | Alert::SelectiveOutcomes { evaluation } => &self.evaluations[evaluation].model,
        }
    }

    /// The plan that gives different offers to different rows, if that is the advice.
    pub fn advised_mix(&self) -> Option<&OfferPlan> {
        self.offers
            .as_ref()?
            .plan
            .as_ref()
            .filter(|plan| plan.advised)
    }

    pub fn sample(&self, name: &str) -> Option<&Sample> {
        self.samples.iter().find(|sample| sample.name == name)
    }

    /// A model's groups on a sample, labelled or not.
    pub fn groups(&self, model: &str, sample: &str) -> impl Iterator<Item = &Group> {
        let evaluation = self
            .evaluation(model, sample)
            .map(|index| &self.evaluations[index]);
        let labelled = evaluation.into_iter().flat_map(|found| &found.groups);
        let unlabelled = self
            .stability_of(model, sample)
            .into_iter()
            .flat_map(|line| line.periods.iter().chain(&line.segments));
        labelled.chain(unlabelled)
    }

    /// Those that are periods, in time order.
    pub fn periods(&self, model: &str, sample: &str) -> impl Iterator<Item = &Group> {
        self.groups(model, sample)
            .filter(|group| group.is_dated_period())
    }

    /// Whether the sample has outcomes for only part of its list, and the reference for all of it.
    ///
    /// A model always ranks a part less well than the whole, so a fall then says nothing of the model.
    pub fn is_newly_selective(&self, line: &Stability) -> bool {
        let is_selective = |sample: &str| {
            Some(
                self.evaluations[self.evaluation(&line.model, sample)?]
                    .selective
                    .is_some(),
            )
        };
        is_selective(&line.sample) == Some(true) && is_selective(&line.reference) == Some(false)
    }

    pub fn tally(&self, model: &str, sample: &str) -> Option<&Tally> {
        self.reconciliation
            .iter()
            .find(|tally| tally.model == model && tally.sample == sample)
    }

    pub fn focused(&self) -> impl Iterator<Item = &Evaluation> + Clone {
        self.focus.iter().map(|&index| &self.evaluations[index])
    }

    pub fn stability_of(&self, model: &str, sample: &str) -> Option<&Stability> {
        self.stability
            .iter()
            .find(|line| line.model == model && line.sample == sample)
    }

    pub fn evaluation(&self, model: &str, sample: &str) -> Option<usize> {
        self.evaluations
            .iter()
            .position(|evaluation| evaluation.model == model && evaluation.sample == sample)
    }

    pub fn comparison(&self, a: &Evaluation, b: &Evaluation) -> Option<usize> {
        self.comparisons.iter().position(|pair| {
            a.sample == b.sample
                && pair.sample == a.sample
                && pair.models.contains(&a.model)
                && pair.models.contains(&b.model)
        })
    }
}
