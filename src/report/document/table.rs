//! A table, whose cells keep their numbers beside their text.

use std::fmt;

use serde::Serialize;

use super::text::Text;

#[derive(Debug, Clone)]
pub struct Table {
    /// The link target, such as `table-3`.
    pub id: String,
    pub kind: TableKind,
    /// Such as "Table 3".
    pub label: String,
    pub caption: Text,
    pub columns: Vec<Column>,
    /// Each as long as `columns`.
    pub rows: Vec<Vec<Cell>>,
    pub total: Option<Vec<Cell>>,
    /// Small print under the table.
    pub note: Option<Text>,
}

impl Table {
    /// The cells of one column from the top down, and last its total.
    pub fn cells_in(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows
            .iter()
            .chain(&self.total)
            .map(move |row| &row[column])
    }
}

/// What a table is of. Several tables may share a kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TableKind {
    Accuracy,
    Alternatives,
    BestDepth,
    Calibration,
    Capture,
    Checks,
    Classes,
    Comparisons,
    Confusion,
    Cutoffs,
    Deciles,
    DecisionCounts,
    DecisionRates,
    Depths,
    Exposure,
    FairnessGaps,
    FairnessGroups,
    FeatureBins,
    Features,
    Folds,
    GainComparisons,
    Grades,
    Inputs,
    Joins,
    Measures,
    Migration,
    Models,
    ObservedExpected,
    OfferGains,
    OfferPlan,
    Offers,
    Periods,
    PreviousChecks,
    PreviousFigures,
    PreviousFindings,
    Profit,
    Psi,
    Qini,
    Quoted,
    Reach,
    Reconciliation,
    Segments,
    SignOff,
    Sources,
    Stability,
    SwapSets,
    Ties,
    Uplift,
    UpliftDepths,
    WhatIf,
}

/// The name in a file's name, such as `best-depth`.
impl fmt::Display for TableKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Clone)]
pub struct Column {
    pub heading: String,
    /// Set to the right, in tabular figures, on one line.
    pub numeric: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Cell {
    pub text: Text,
    pub value: Value,
    /// The length of a bar behind the text, from 0 to 1.
    pub bar: Option<f64>,
    /// A check's colour. The text says it in words too, and the renderer adds a shape.
    pub signal: Option<Signal>,
    pub strong: bool,
}

/// What a cell's text stands for, unrounded.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Value {
    /// Nothing but its words.
    #[default]
    Text,
    /// A figure that cannot be computed.
    Missing,
    Number(f64, NumberStyle),
    Range {
        low: f64,
        high: f64,
        style: NumberStyle,
    },
}

/// How a value was rounded for its text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberStyle {
    /// With grouped thousands and this many decimals.
    Decimals(u8),
    /// A fraction, shown as a percentage with this many decimals.
    Percent(u8),
    /// With all the digits that it has.
    Exact,
}

/// From the most urgent to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Signal {
    Red,
    Grey,
    Amber,
    Green,
}

impl From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl Cell {
    pub fn missing() -> Self {
        Self {
            text: Text::words("–"),
            value: Value::Missing,
            ..Self::default()
        }
    }

    pub fn is_missing(&self) -> bool {
        self.value == Value::Missing
    }

    pub fn is_range(&self) -> bool {
        matches!(self.value, Value::Range { .. })
    }

    /// With a bar of `value` out of `largest`.
    pub fn with_bar(self, value: f64, largest: f64) -> Self {
        Self {
            bar: (largest > 0.0).then(|| (value / largest).clamp(0.0, 1.0)),
            ..self
        }
    }

    pub fn strong_if(self, strong: bool) -> Self {
        Self { strong, ..self }
    }
}
