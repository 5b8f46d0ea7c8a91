//! The bins of the reference sample, against which other samples' scores are set.

use std::collections::BTreeMap;

use super::rank::{self, RankedModel};
use super::settings::Settings;
use crate::dataset::Table;
use crate::diagnostic::Result;
use crate::measure::psi::Baseline;

/// One model on the reference sample.
pub struct Reference<'a> {
    pub table: &'a Table,
    pub model: &'a RankedModel,
    pub baseline: Baseline,
    /// By column and group, for the segments that a check of drift goes by.
    segments: BTreeMap<(&'a str, &'a str), Baseline>,
}

impl<'a> Reference<'a> {
    pub fn new(settings: &Settings<'a>, table: &'a Table, model: &'a RankedModel) -> Result<Self> {
        let of_table = rank::weighing(table);
        let weighing = model.population_weighing(&of_table);
        let mut segments = BTreeMap::new();
        for (by, column) in settings.spec.segments.iter().zip(&table.segments) {
            if !settings.drift_is_checked_by(by) {
                continue;
            }
            let parts = model.population().split_by(column, &weighing);
            for (name, part) in parts.into_iter().filter(|(_, part)| !part.is_empty()) {
                segments.insert((by.as_str(), name.as_str()), settings.baseline(&part)?);
            }
        }
        Ok(Self {
            table,
            model,
            baseline: settings.baseline(model.population())?,
            segments,
        })
    }

    pub fn of_segment(&self, by: &'a str, name: &'a str) -> Option<&Baseline> {
        self.segments.get(&(by, name))
    }
}
