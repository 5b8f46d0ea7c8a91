//! What every evaluation takes from the spec.

use crate::dataset::Table;
use crate::diagnostic::{Diagnostic, Result};
use crate::measure::bins::{self, TooManyBins};
use crate::measure::distributions::z_for;
use crate::measure::psi::Baseline;
use crate::ranking::{Edge, Ranking};
use crate::spec::{Check, CheckedMeasure, Costs, Spec, SpecFile, Ties, limits};

/// The lifts that marketers ask for most.
const DEFAULT_LIFT_TARGETS: [f64; 3] = [2.0, 3.0, 5.0];

pub struct Settings<'a> {
    file: &'a SpecFile,
    pub spec: &'a Spec,
    pub confidence: f64,
    /// The normal quantile of the confidence.
    pub z: f64,
}

impl<'a> Settings<'a> {
    pub fn of(file: &'a SpecFile) -> Self {
        let confidence = file.spec.confidence.0;
        Self {
            file,
            spec: &file.spec,
            confidence,
            z: z_for(confidence),
        }
    }

    pub fn lift_targets(&self) -> &[f64] {
        self.spec
            .lift_targets
            .as_deref()
            .unwrap_or(&DEFAULT_LIFT_TARGETS)
    }

    /// Whether this is the unlabelled source that a campaign chooses from.
    pub fn is_list(&self, table: &Table) -> bool {
        let source = self
            .spec
            .list_source()
            .map(|index| &self.spec.sources[index]);
        !table.labelled && source.is_some_and(|source| source.sample_name() == table.sample)
    }

    pub fn costs(&self) -> Option<Costs> {
        self.spec.decision.as_ref()?.costs
    }

    /// Whether a check judges each group of this column.
    pub fn is_checked_by(&self, column: &str) -> bool {
        self.spec
            .checks
            .iter()
            .any(|check| check.by.as_deref() == Some(column))
    }

    pub fn drift_is_checked_by(&self, column: &str) -> bool {
        let is_drift_by = |check: &Check| {
            check.measure == CheckedMeasure::Psi && check.by.as_deref() == Some(column)
        };
        self.spec.checks.iter().any(is_drift_by)
    }

    pub fn bin_edges(&self, ranking: &Ranking, ties: Ties) -> Result<Vec<Edge>> {
        bins::edges(ranking, &self.spec.bins, ties).map_err(|TooManyBins(count)| {
            Diagnostic::new(format!(
                "this makes {count:.0} bins, past the limit of {}",
                limits::BINS
            ))
            .at(self.file.place("bins"))
            .remedy("make the bins larger, or give their count")
            .into()
        })
    }

    pub fn depth_edges(&self, ranking: &Ranking, ties: Ties) -> Vec<Edge> {
        self.spec
            .depths
            .iter()
            .map(|depth| ranking.edge_at_depth(depth.0).settle(ties))
            .collect()
    }

    pub fn baseline(&self, reference: &Ranking) -> Result<Baseline> {
        Ok(Baseline::new(
            reference,
            &self.bin_edges(reference, Ties::Share)?,
        ))
    }
}
