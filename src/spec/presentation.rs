//! How the report looks and what it calls things.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::shorthand::{Bare, list};

/// What the report calls rows and positives.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Terms {
    /// The plural for rows, such as customers.
    pub rows: Option<String>,
    /// The plural for positives, such as churners.
    pub positives: Option<String>,
    /// The plural for negatives, such as loyal customers.
    pub negatives: Option<String>,
    /// The singular of `rows`, if it is irregular.
    pub row: Option<String>,
    /// The singular of `positives`, if it is irregular.
    pub positive: Option<String>,
}

/// The cover block.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DocumentControl {
    /// The model's name.
    pub model: Option<String>,
    /// The model's version.
    pub version: Option<String>,
    /// What the model or the report is for.
    pub purpose: Option<String>,
    /// Who owns the model.
    pub owner: Option<String>,
    /// Who made the report.
    pub author: Option<String>,
    /// The report's date, shown as written.
    pub date: Option<String>,
    /// A document number.
    pub reference: Option<String>,
    /// Such as Internal or Confidential.
    pub classification: Option<String>,
    /// The roles or names that each get a line to sign on.
    #[serde(deserialize_with = "list")]
    pub sign_off: Vec<String>,
}

/// A section of the report.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum SectionId {
    /// The verdict, key figures, checks, findings and the main chart.
    Summary,
    /// The confusion matrix of a model with `classes`, and each class against the rest.
    Classes,
    /// The `previous` report beside this one.
    Previous,
    /// Each of several offers against the control group, and who should get which.
    Offers,
    /// What the campaign caused, against a control group.
    Uplift,
    /// Profit by depth.
    Campaign,
    /// What the `decision` flags, finds and misses.
    Decision,
    /// How the `protected` groups fare.
    Fairness,
    /// Cumulative lift, and the answers to `depths` and `lift_targets`.
    Lift,
    /// The decile table and its charts.
    Deciles,
    /// Amounts and clusters found by depth.
    Capture,
    /// ROC, AUC, Gini and KS.
    Discrimination,
    /// Score distributions, precision-recall and the cut-off table.
    Cutoffs,
    /// Paired tests between models.
    Comparison,
    /// Predicted against observed rates, and grades.
    Calibration,
    /// Each sample against the reference.
    Stability,
    /// The shift in each of the `features`.
    Features,
    /// Figures per segment.
    Segments,
    /// Trends over periods.
    Periods,
    /// Figures per cross-validation fold.
    Folds,
    /// Inputs, reconciliation, definitions and the full spec.
    Evidence,
}

/// The spec's `notes`.
impl Bare for BTreeMap<SectionId, String> {
    const EXPECTED: &'static str = "Markdown text, or a map from section to text";
    const HAS_MAP_FORM: bool = true;

    fn from_text(text: &str) -> Option<Self> {
        Some(Self::from([(SectionId::Summary, text.to_owned())]))
    }
}

/// A form of the report.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// report.html, one self-contained file.
    Html,
    /// report.md, with charts/*.svg.
    Md,
    /// report.xlsx, with every table and native charts.
    Xlsx,
    /// tables/*.csv, with every cut-off.
    Csv,
    /// report.pdf, to file.
    Pdf,
    /// report.docx, to write on in Word.
    Docx,
    /// report.pptx, at most eight slides.
    Pptx,
}

impl Format {
    /// By its name in a spec, which is also the ending of its file.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<value::Error>::new(name)).ok()
    }

    /// What a build calls the format's main file, or for CSV its folder.
    pub(crate) const fn file_name(self) -> &'static str {
        match self {
            Self::Html => "report.html",
            Self::Md => "report.md",
            Self::Xlsx => "report.xlsx",
            Self::Csv => "tables",
            Self::Pdf => "report.pdf",
            Self::Docx => "report.docx",
            Self::Pptx => "report.pptx",
        }
    }
}

impl Bare for Format {
    const EXPECTED: &'static str = "html, md, xlsx, csv, pdf, docx or pptx";

    fn from_text(text: &str) -> Option<Self> {
        Self::named(text)
    }
}

/// Whom a report is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    /// Those who decide whether a model may stay in use.
    Validation,
    /// Those who decide whom to contact.
    Campaign,
    /// Those who want every measure.
    Analysis,
}

/// Where the Markdown report keeps its charts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MarkdownCharts {
    /// In charts/*.svg, which GitHub shows.
    Files,
    /// In report.md itself.
    Inline,
}
