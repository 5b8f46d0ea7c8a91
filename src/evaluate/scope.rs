//! One model on one table, with all that a measure of it may need.

use super::decision::Applied;
use super::rank::RankedModel;
use super::reference::Reference;
use super::settings::Settings;
use crate::dataset::Table;
use crate::measure::capture::Capture;
use crate::measure::decision::{Confusion, Flagged};
use crate::ranking::{Ranking, Weighing};
use crate::results::OfferPlan;

pub struct Scope<'a> {
    pub settings: &'a Settings<'a>,
    pub table: &'a Table,
    pub weighing: &'a Weighing<'a>,
    pub ranked: &'a RankedModel,
    /// None if this is the reference.
    pub reference: Option<&'a Reference<'a>>,
    /// The same model on the list that a campaign chooses from.
    pub list: Option<&'a RankedModel>,
    pub decision: Option<Applied<'a>>,
    /// Where this sample chooses among several offers.
    pub plan: Option<&'a OfferPlan>,
}

impl Scope<'_> {
    /// What the decision flags of `population`, which is some or all of this model's.
    pub fn flagged(&self, population: &Ranking) -> Option<Flagged> {
        let weighing = self.ranked.population_weighing(self.weighing);
        let flagged = self
            .decision
            .as_ref()?
            .flagging
            .select(population, &weighing);
        Some(Flagged::of(flagged, population.total(), self.settings.z))
    }

    /// How right the decision is on `ranking`, which is some or all of this model's. None without outcomes.
    pub fn confusion(&self, ranking: &Ranking) -> Option<Confusion> {
        let decision = self.decision.as_ref()?;
        if !self.table.labelled || ranking.is_empty() {
            return None;
        }
        let flagged = decision.flagging.select(ranking, self.weighing);
        let found = Confusion::of(
            flagged,
            ranking.total(),
            &self.ranked.ranking,
            self.settings.costs(),
            self.settings.z,
        );
        Some(Confusion {
            cutoff: decision.cutoff,
            ..found
        })
    }

    pub fn capture(&self, ranking: &Ranking) -> Capture {
        Capture::new(
            ranking,
            self.weighing,
            self.table.amount.as_deref(),
            self.table.cluster.as_deref(),
        )
    }
}
