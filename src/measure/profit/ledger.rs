//! Prices a ranking's returns.

use serde::Serialize;

use super::returns::{Returns, Takings};
use crate::measure::cutoffs::Rule;
use crate::measure::interval::window;
use crate::measure::ratio;
use crate::ranking::{Edge, Ranking};
use crate::spec::{Campaign, Ties};

/// Contacting the population down to one depth.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Mailing {
    pub share: f64,
    pub contacts: f64,
    pub responses: f64,
    /// With the fixed cost.
    pub cost: f64,
    pub revenue: f64,
    pub profit: f64,
    pub roi: Option<f64>,
    pub rule: Option<Rule>,
}

/// One bin without the fixed cost, and the mailing down to its end. None where there is no estimate.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct BinProfit {
    pub contacts: f64,
    pub cost: f64,
    pub responses: Option<f64>,
    pub revenue: Option<f64>,
    pub profit: Option<f64>,
    pub cumulative: Option<Mailing>,
}

#[derive(Debug, Clone, Copy)]
pub struct Price {
    /// With the fixed cost.
    pub cost: f64,
    pub revenue: f64,
}

impl Price {
    #[inline]
    pub fn profit(self) -> f64 {
        self.revenue - self.cost
    }
}

/// What the value of a response and the cost of a contact are multiplied by.
#[derive(Debug, Clone, Copy)]
pub struct Factors {
    pub value: f64,
    pub cost: f64,
}

/// A campaign's terms, applied to one ranking.
pub struct Ledger<'a, R> {
    returns: &'a R,
    ranking: &'a Ranking,
    campaign: &'a Campaign,
    ties: Ties,
    /// People in the population for each row.
    pub scale: f64,
    /// What one unit of `Returns::worth` brings in.
    pub value: f64,
    cost: f64,
}

impl<'a, R: Returns> Ledger<'a, R> {
    pub fn new(returns: &'a R, campaign: &'a Campaign, ties: Ties) -> Self {
        let ranking = returns.ranking();
        let scale = campaign
            .population
            .map_or(1.0, |population| population / ranking.total().all().weight);
        Self {
            returns,
            ranking,
            campaign,
            ties,
            scale,
            value: campaign.value.unwrap_or(1.0),
            cost: campaign.cost,
        }
    }

    #[inline]
    pub fn price(&self, takings: Takings) -> Price {
        Price {
            cost: takings.rows * self.scale * self.cost + self.campaign.fixed_cost,
            revenue: takings.worth * self.value * self.scale,
        }
    }

    /// None where the returns have no estimate.
    pub fn mailing(&self, edge: Edge) -> Option<Mailing> {
        if edge == Edge::start() {
            return Some(Mailing::default());
        }
        let takings = self.returns.above(edge)?;
        let Price { cost, revenue } = self.price(takings);
        Some(Mailing {
            share: self.ranking.select(edge).all().weight / self.ranking.total().all().weight,
            contacts: takings.rows * self.scale,
            responses: takings.responses * self.scale,
            cost,
            revenue,
            profit: revenue - cost,
            roi: ratio(revenue - cost, cost),
            rule: Rule::at(self.ranking, edge).map(|rule| rule.scaled(self.scale)),
        })
    }

    /// The deepest edge that the budget pays for, in whole contacts.
    pub fn budget_edge(&self) -> Edge {
        let Some(budget) = self.campaign.budget else {
            return self.ranking.end().into();
        };
        let left = budget - self.campaign.fixed_cost;
        // A budget of exactly so many contacts must pay for the last one, whatever the rounding.
        const ROUNDING: f64 = 1e-12;
        let contacts_are_free = self.cost <= 0.0 && left >= 0.0;
        let contacts = if contacts_are_free {
            f64::MAX
        } else {
            (left / self.cost * (1.0 + ROUNDING)).floor()
        };
        let edge = self
            .ranking
            .edge_at((contacts / self.scale).min(self.ranking.total().all().weight));
        if self.ties == Ties::Together {
            edge.before.into()
        } else {
            edge
        }
    }

    /// How far chance may have lifted a peak at `edge`: the noise of the curve among the cut-offs that compete with it.
    ///
    /// Both shrink with the cube root of the sample's size. The factor is set by the coverage simulation.
    pub fn optimism(&self, edge: Edge) -> f64 {
        const FACTOR: f64 = 0.6;
        let (from, to) = window(self.ranking, edge);

        FACTOR * self.returns.roughness(from, to).sqrt() * self.value * self.scale
    }

    pub fn bin(&self, from: Edge, to: Edge) -> BinProfit {
        let contacts = (self.ranking.select(to).all().weight
            - self.ranking.select(from).all().weight)
            * self.scale;
        let takings = self.returns.between(from, to);
        let revenue = takings.map(|takings| takings.worth * self.value * self.scale);
        BinProfit {
            contacts,
            cost: contacts * self.cost,
            responses: takings.map(|takings| takings.responses * self.scale),
            revenue,
            profit: revenue.map(|revenue| revenue - contacts * self.cost),
            cumulative: self.mailing(to),
        }
    }

    /// The same campaign on other terms.
    pub fn varied(&self, factors: Factors) -> Self {
        Self {
            value: self.value * factors.value,
            cost: self.cost * factors.cost,
            ..*self
        }
    }

    /// What going down to `edge` earns, cut short where the budget ends.
    pub fn profit_within_budget(&self, edge: Edge) -> f64 {
        let rows = |edge| self.ranking.select(edge).all().weight;
        let deepest = self.budget_edge();
        let reached = if rows(edge) > rows(deepest) {
            deepest
        } else {
            edge
        };
        self.mailing(reached).map_or(0.0, |mailing| mailing.profit)
    }
}
