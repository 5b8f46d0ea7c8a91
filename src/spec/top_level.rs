//! The spec's top-level keys, and their defaults.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::Check;
use super::data::{Model, Outcome, Source, Treatment};
use super::decision::{Decision, Protected};
use super::presentation::{Audience, DocumentControl, Format, MarkdownCharts, SectionId, Terms};
use super::questions::{Bins, Campaign, Share, Ties};
use super::shorthand::{list, optional, optional_list, or_bare_value, single};

/// The customary level.
pub const DEFAULT_CONFIDENCE: f64 = 0.95;

/// A liftreport spec.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Spec {
    /// The score files. Each is one sample, or several with `split_by`.
    #[serde(deserialize_with = "list")]
    pub sources: Vec<Source>,
    /// The column that says what happened.
    #[serde(deserialize_with = "optional")]
    pub outcome: Option<Outcome>,
    /// The score columns.
    #[serde(deserialize_with = "list")]
    pub models: Vec<Model>,
    /// How rows are grouped in the decile table: a count, or `rows`, `width` or `edges`.
    #[serde(
        deserialize_with = "single",
        serialize_with = "serde_yaml::with::singleton_map::serialize"
    )]
    pub bins: Bins,
    /// What happens when an edge falls among rows with the same score.
    pub ties: Ties,
    /// Depths to report on, such as 0.1 or 25%.
    #[serde(deserialize_with = "list")]
    pub depths: Vec<Share>,
    /// Lifts for which to report the reach. By default, those of 2, 3 and 5 that the base rate allows.
    #[serde(deserialize_with = "optional_list")]
    pub lift_targets: Option<Vec<f64>>,
    /// Scores to list in the cut-off table.
    #[serde(deserialize_with = "list")]
    pub cutoffs: Vec<f64>,
    /// The sample that the others are compared with. By default, the first.
    pub reference: Option<String>,
    /// The sample that the summary speaks of. By default, the last one with outcomes.
    pub primary: Option<String>,
    /// The column that identifies a row. Its values never reach the report.
    pub id: Option<String>,
    /// The column of sampling weights.
    pub weight: Option<String>,
    /// The column that says what a positive is worth.
    pub amount: Option<String>,
    /// The column of groups that count as found at their best positive.
    pub cluster: Option<String>,
    /// The column of dates or periods, for trends.
    pub period: Option<String>,
    /// The column of cross-validation folds.
    pub fold: Option<String>,
    /// Columns whose groups each get their own figures.
    #[serde(deserialize_with = "list")]
    pub segments: Vec<String>,
    /// The real share of positives, when the file was oversampled.
    pub true_rate: Option<Share>,
    /// How the score is used: which rows it flags.
    pub decision: Option<Decision>,
    /// Columns whose groups are compared for how often, and how rightly, they are flagged.
    #[serde(deserialize_with = "list")]
    pub protected: Vec<Protected>,
    /// Input columns, whose shift from the reference is measured.
    #[serde(deserialize_with = "list")]
    pub features: Vec<String>,
    /// The folder of an earlier report, to stand beside this one.
    pub previous: Option<String>,
    /// Costs and values, for advice on how deep to go.
    pub campaign: Option<Campaign>,
    /// The column that tells treated rows from the control group.
    #[serde(deserialize_with = "optional")]
    pub treatment: Option<Treatment>,
    /// Limits that give a green, amber or red result.
    #[serde(deserialize_with = "list")]
    pub checks: Vec<Check>,
    /// The confidence level of every interval and test.
    pub confidence: Share,
    /// The report's title.
    pub title: Option<String>,
    /// What the report calls rows and positives.
    pub terms: Terms,
    /// The cover block and sign-off lines.
    pub document: DocumentControl,
    /// Your own Markdown: one text for the summary, or one per section.
    #[serde(deserialize_with = "single")]
    #[schemars(transform = or_bare_value)]
    pub notes: BTreeMap<SectionId, String>,
    /// Whom the report is for, which sets page one and what goes into the appendix. By default the other keys tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audience: Option<Audience>,
    /// The sections to show, in order. The evidence always comes last.
    pub sections: Option<Vec<SectionId>>,
    /// A folder of templates that replace the built-in ones, file by file.
    pub templates: Option<String>,
    /// A PNG, JPEG or SVG file for the head of the report.
    pub logo: Option<String>,
    /// The accent colour, such as "#0b5cad".
    pub accent: Option<String>,
    /// The report's language: en or ja.
    pub language: String,
    /// What to write beside results.json.
    #[serde(deserialize_with = "list")]
    pub formats: Vec<Format>,
    /// Whether report.md links its charts or holds them.
    pub markdown_charts: MarkdownCharts,
}

impl Default for Spec {
    fn default() -> Self {
        Self {
            sources: Vec::new(),
            outcome: None,
            models: Vec::new(),
            bins: Bins::Count(10),
            ties: Ties::Share,
            depths: vec![Share(0.1), Share(0.2), Share(0.3)],
            lift_targets: None,
            cutoffs: Vec::new(),
            reference: None,
            primary: None,
            id: None,
            weight: None,
            amount: None,
            cluster: None,
            period: None,
            fold: None,
            segments: Vec::new(),
            true_rate: None,
            decision: None,
            protected: Vec::new(),
            features: Vec::new(),
            previous: None,
            campaign: None,
            treatment: None,
            checks: Vec::new(),
            confidence: Share(DEFAULT_CONFIDENCE),
            title: None,
            terms: Terms::default(),
            document: DocumentControl::default(),
            notes: BTreeMap::new(),
            audience: None,
            sections: None,
            templates: None,
            logo: None,
            accent: None,
            language: "en".to_owned(),
            formats: vec![Format::Html, Format::Md],
            markdown_charts: MarkdownCharts::Files,
        }
    }
}

impl Spec {
    pub fn audience(&self) -> Audience {
        let is_judged = !self.checks.is_empty()
            || self.previous.is_some()
            || !self.document.sign_off.is_empty();
        match self.audience {
            Some(audience) => audience,
            None if self.campaign.is_some() || self.treatment.is_some() => Audience::Campaign,
            None if is_judged => Audience::Validation,
            None => Audience::Analysis,
        }
    }

    /// The outcome that holds for `source`: its own, else the spec's. None if it has no outcome column.
    pub(crate) fn outcome_of<'a>(&'a self, source: &'a Source) -> Option<&'a Outcome> {
        if source.unlabelled || source.counts_positives() {
            None
        } else {
            source.outcome.as_ref().or(self.outcome.as_ref())
        }
    }

    /// The index of the source that a campaign chooses from: the last unlabelled one that is one sample.
    pub(crate) fn list_source(&self) -> Option<usize> {
        let is_list = |source: &Source| source.unlabelled && source.split_by.is_none();
        self.sources.iter().rposition(is_list)
    }

    /// Whether the treatment's other values are offers.
    pub(crate) fn names_control(&self) -> bool {
        self.treatment
            .as_ref()
            .is_some_and(|treatment| treatment.control.is_some())
    }

    /// The first model of each offer.
    pub(crate) fn offers(&self) -> Vec<&Model> {
        let mut first: Vec<&Model> = Vec::new();
        for model in self.models_of_all_sources() {
            if model.offer.is_some() && first.iter().all(|other| other.offer != model.offer) {
                first.push(model);
            }
        }
        first
    }

    /// The models that `source` holds: its own, else the spec's.
    pub(crate) fn models_of<'a>(&'a self, source: &'a Source) -> &'a [Model] {
        if source.models.is_empty() {
            self.classes().unwrap_or(&self.models)
        } else {
            &source.models
        }
    }

    /// With a model of several classes, each of them. They take the place of the models.
    pub(crate) fn classes(&self) -> Option<&[Model]> {
        let classes = &self.models.first()?.class_models;
        (!classes.is_empty()).then_some(classes)
    }

    /// The models of each source in turn. One that several sources hold comes several times.
    pub(crate) fn models_of_all_sources(&self) -> impl Iterator<Item = &Model> {
        self.sources
            .iter()
            .flat_map(|source| self.models_of(source))
    }

    /// The first model with this name.
    pub(crate) fn model(&self, name: &str) -> Option<&Model> {
        self.models_of_all_sources()
            .find(|model| model.name() == name)
    }

    /// Every model's name, once, in the order of the spec. Those that only a source lists come last.
    pub(crate) fn model_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for model in self.models_of_all_sources() {
            if !names.contains(&model.name()) {
                names.push(model.name());
            }
        }
        names.sort_by_key(|name| {
            let position = self.models.iter().position(|model| model.name() == *name);
            position.unwrap_or(usize::MAX)
        });
        names
    }
}
