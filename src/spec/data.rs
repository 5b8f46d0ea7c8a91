//! Where the data is, and what its columns mean.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::classes::Classes;
use super::questions::Share;
use super::shorthand::{Bare, list, optional, or_bare_value};

/// A score file.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = or_bare_value)]
pub struct Source {
    /// The file, or a folder of Parquet parts, relative to the spec.
    pub path: String,
    /// The sample's name. By default, the file's name without its ending.
    pub name: Option<String>,
    /// The workbook's sheet. By default, the one that holds the columns.
    pub sheet: Option<String>,
    /// The cells that hold the table, header included, such as A4:C200.
    pub range: Option<String>,
    /// A text file's encoding, such as windows-1252. By default UTF-8, or what a byte order mark says.
    pub encoding: Option<String>,
    /// The decimal mark, where the numbers do not show it.
    pub decimal: Option<Decimal>,
    /// False if the file has no header; columns then go by number, from 1.
    pub header: Option<bool>,
    /// A column whose values each make a sample.
    pub split_by: Option<String>,
    /// A column that holds a model's name in each row, where the file has rows for each model in turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model_by: Option<String>,
    /// Says that each line stands for many rows.
    pub counts: Option<Counts>,
    /// Other files that hold the outcome or more columns.
    #[serde(default, deserialize_with = "list")]
    pub join: Vec<Join>,
    /// True if the outcomes are not known yet. The sample then takes part in stability only.
    #[serde(default)]
    pub unlabelled: bool,
    /// The real share of positives behind this file, if it differs from the spec's `true_rate`.
    pub true_rate: Option<Share>,
    /// This file's outcome, if it differs from the spec's.
    #[serde(default, deserialize_with = "optional")]
    pub outcome: Option<Outcome>,
    /// This file's models, if they differ from the spec's.
    #[serde(default, deserialize_with = "list")]
    pub models: Vec<Model>,
    /// The columns that a mailing list copies as they are typed, the id first.
    #[serde(skip)]
    pub(crate) copied: Vec<String>,
}

impl Source {
    /// The sample's name, when the source is not split.
    pub(crate) fn sample_name(&self) -> &str {
        let unpacked = self.path.strip_suffix(".gz").unwrap_or(&self.path);
        let stem = Path::new(unpacked)
            .file_stem()
            .and_then(|stem| stem.to_str());
        self.name.as_deref().or(stem).unwrap_or(&self.path)
    }

    /// Whether each line says how many of its rows are positive, so that no outcome column is needed.
    pub(crate) fn counts_positives(&self) -> bool {
        self.counts
            .as_ref()
            .is_some_and(|counts| counts.positives.is_some())
    }

    /// The joined file that lists the responders, so that no outcome column is needed.
    pub(crate) fn responder_list(&self) -> Option<&Join> {
        let mut joins = self.join.iter();
        joins.find(|join| join.unmatched == Some(Unmatched::Negative))
    }
}

impl Bare for Source {
    const EXPECTED: &'static str = "a file name, or a map with `path`";
    const HAS_MAP_FORM: bool = true;

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            path: text.into(),
            ..Self::default()
        })
    }
}

/// A decimal mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Decimal {
    /// 1,234.5
    #[serde(rename = ".", alias = "point")]
    Point,
    /// 1.234,5
    #[serde(rename = ",", alias = "comma")]
    Comma,
}

/// The columns of a file whose lines are counts of rows.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Counts {
    /// The column that says how many rows a line stands for.
    pub rows: Option<String>,
    /// In place of `rows`: the column that says how many of a line's rows are negative.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub negatives: Option<String>,
    /// The column that says how many of them are positive. Without it, `outcome` holds for all of them.
    pub positives: Option<String>,
    /// The column that names the one model for which a line counts. Without it, a line counts for every model.
    pub model: Option<String>,
    /// The number of decimals that scores were rounded to before they were counted.
    pub rounded: Option<u8>,
    /// The number of significant digits that probabilities kept, where that is finer than `rounded`.
    pub digits: Option<u8>,
    /// Whether a line's amount is the total of its positive rows, or that of each. Required with `positives`.
    pub amount: Option<LineValue>,
    /// Whether a line's weight is the total of its rows, or that of each.
    pub weight: Option<LineValue>,
}

/// What a value on a line of counts stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LineValue {
    /// The sum over the line's rows.
    Total,
    /// The value of each of them.
    Each,
}

/// A second file, matched to the source row by row.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Join {
    /// The file, relative to the spec.
    pub path: String,
    /// The key column that both files hold.
    pub on: String,
    /// What a row of the source is when this file lacks its key.
    pub unmatched: Option<Unmatched>,
    /// What to do where the file has several lines for one key. By default, that is an error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<Repeats>,
    /// The workbook's sheet.
    pub sheet: Option<String>,
    /// The cells that hold the table, header included.
    pub range: Option<String>,
    /// A text file's encoding.
    pub encoding: Option<String>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
}

impl Bare for Join {
    const EXPECTED: &'static str = "a map with `path` and `on`";
    const HAS_MAP_FORM: bool = true;

    fn from_text(_: &str) -> Option<Self> {
        None
    }
}

/// What several lines for one key come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Repeats {
    /// One row, whose amount is the sum of theirs.
    Sum,
}

/// What a row without a partner is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Unmatched {
    /// A negative: the other file lists responders only.
    Negative,
    /// Unknown: it is left out and counted.
    Exclude,
}

/// The column that says what happened.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = or_bare_value)]
pub struct Outcome {
    /// The column.
    pub column: String,
    /// The value that the models predict. Not needed for 1/0, 1/-1, true/false, yes/no and y/n.
    pub positive: Option<String>,
    /// The other value.
    pub negative: Option<String>,
    /// What any third value is.
    pub others: Option<Others>,
    /// For a numeric column: rows with this value or more are positive.
    pub at_least: Option<f64>,
}

impl Outcome {
    /// Whether it says which rows are positive, so that this need not be inferred.
    pub(crate) fn defines_positive(&self) -> bool {
        self.positive.is_some() || self.at_least.is_some()
    }
}

impl Bare for Outcome {
    const EXPECTED: &'static str = "a column, or a map with `column`";
    const HAS_MAP_FORM: bool = true;

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            column: text.into(),
            ..Self::default()
        })
    }
}

/// What a third outcome is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Others {
    /// A negative.
    Negative,
    /// Neither: it is left out and counted.
    Exclude,
}

/// A score column.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = or_bare_value)]
pub struct Model {
    /// The column.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub column: String,
    /// The model's name in the report. By default, the column's.
    pub name: Option<String>,
    /// What a higher score says about the positive outcome. By default, more_likely.
    pub higher_means: Option<Direction>,
    /// True if the score is the probability of the positive outcome. This turns calibration on.
    pub probability: Option<bool>,
    /// The column of rating grades that go with this score.
    pub grade: Option<String>,
    /// The offer that this score is for: a value of the `treatment` column.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offer: Option<String>,
    /// The column of predicted classes, if `column` holds the confidence in that class and not a score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub predicted: Option<String>,
    /// Which element is the score, counted from 1, if each cell is a list such as `[0.73,0.27]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1))]
    pub element: Option<u16>,
    /// In place of `column`: the columns of class probabilities. A list if they are named as the outcome's values, or else a map from value to column.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub classes: Option<Classes>,
    /// Each of the `classes` as a model of its own, against the rest.
    #[serde(skip)]
    pub(crate) class_models: Vec<Model>,
}

impl Model {
    pub(crate) fn of_classes(classes: Classes) -> Self {
        let mut model = Self {
            classes: Some(classes),
            ..Self::default()
        };
        model.list_classes();
        model
    }

    pub(super) fn list_classes(&mut self) {
        let classes = self.classes.iter().flat_map(Classes::each);
        let models = classes.map(|class| Self {
            column: class.column.clone(),
            name: Some(class.label.clone()),
            ..Self::default()
        });
        self.class_models = models.collect();
    }

    pub(crate) fn name(&self) -> &str {
        match &self.name {
            Some(name) => name,
            None if self.classes.is_some() => "model",
            None => &self.column,
        }
    }

    pub(crate) fn direction(&self) -> Direction {
        self.higher_means.unwrap_or_default()
    }

    pub(crate) fn is_probability(&self) -> bool {
        self.probability.unwrap_or(false)
    }
}

impl Bare for Model {
    const EXPECTED: &'static str = "a column, or a map with `column`";
    const HAS_MAP_FORM: bool = true;

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            column: text.into(),
            ..Self::default()
        })
    }
}

/// What a higher score says about the positive outcome.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// As with a probability.
    #[default]
    MoreLikely,
    /// As with scorecard points.
    LessLikely,
}

/// The column that tells treated rows from the control group.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = or_bare_value)]
pub struct Treatment {
    /// The column. It must hold two values, unless `control` is given.
    pub column: String,
    /// The value of treated rows. Not needed for 1/0, true/false, yes/no and y/n.
    pub treated: Option<String>,
    /// The value of the control group. Every other value is then an offer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub control: Option<String>,
}

impl Bare for Treatment {
    const EXPECTED: &'static str = "a column, or a map with `column`";
    const HAS_MAP_FORM: bool = true;

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            column: text.into(),
            ..Self::default()
        })
    }
}
