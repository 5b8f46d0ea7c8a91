//! A chart with its caption and reading.

use std::fmt;

use serde::Serialize;

use super::prose::Prose;
use super::text::Text;
use crate::report::chart::Chart;

#[derive(Debug, Clone)]
pub struct Figure {
    /// The link target, such as `figure-2`.
    pub id: String,
    pub kind: ChartKind,
    /// Such as "Figure 2".
    pub label: String,
    /// Also the chart's title for screen readers.
    pub caption: Text,
    pub chart: Chart,
    /// What the chart shows of this data, set under it. May be empty.
    pub reading: Prose,
}

/// What a chart is of. Several figures may share a kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChartKind {
    Amount,
    BinLift,
    ClassGain,
    Cluster,
    Cost,
    Enrichment,
    FlaggedTrend,
    Gain,
    GiniTrend,
    Ks,
    Lift,
    MeanRoc,
    NetBenefit,
    Precision,
    Profit,
    PsiTrend,
    Qini,
    Rate,
    RateTrend,
    Reliability,
    Roc,
    Roi,
    Scores,
    Segments,
    Shift,
    Uplift,
}

/// The name in a file's name, such as `bin_lift`.
impl fmt::Display for ChartKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
