//! One model on one table, with all that a measure of it may need.

use super::rank::RankedModel;
use super::settings::Settings;
use crate::dataset::Table;
use crate::measure::capture::Capture;
use crate::measure::psi::Baseline;
use crate::ranking::{Ranking, Weighing};

pub struct Scope<'a> {
    pub settings: &'a Settings<'a>,
    pub table: &'a Table,
    pub weighing: &'a Weighing<'a>,
    pub ranked: &'a RankedModel,
    /// The reference's bins, unless this is the reference.
    pub baseline: Option<&'a Baseline>,
}

impl Scope<'_> {
    pub fn capture(&self, ranking: &Ranking) -> Capture {
        Capture::new(
            ranking,
            self.weighing,
            self.table.amount.as_deref(),
            self.table.cluster.as_deref(),
        )
    }
}
