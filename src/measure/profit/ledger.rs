//! Prices a ranking's returns.

use serde::Serialize;

use super::returns::{Returns, Takings};
use crate::measure::cutoffs::Rule;
use crate::measure::ratio;
use crate::ranking::{Cut, Edge, Ranking};
use crate::spec::{Campaign, Ties};

/// Sums of money that differ by less than this share are the same.
pub const ROUNDING: f64 = 1e-9;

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

/// The whole contacts that `money` pays for.
pub fn affordable(money: f64, cost: f64) -> f64 {
    // A budget of exactly so many contacts must pay for the last one, whatever the rounding.
    const SLACK: f64 = 1e-12;
    if money < 0.0 {
        0.0
    } else if cost <= 0.0 {
        f64::MAX
    } else {
        (money / cost * (1.0 + SLACK)).floor()
    }
}

/// A campaign's terms, applied to one ranking.
pub struct Ledger<'a, R> {
    returns: &'a R,
    ranking: &'a Ranking,
    campaign: &'a Campaign,
    ties: Ties,
    /// Outcomes are known down to here.
    pub reach: Cut,
    /// People in the population for each row.
    scale: f64,
    /// What one unit of `Returns::worth` brings in.
    pub value: f64,
    cost: f64,
    budget: Option<f64>,
    /// What chance adds to the profit because this is one of several offers, of which the best is taken.
    pub choice_optimism: f64,
}

impl<'a, R: Returns> Ledger<'a, R> {
    pub fn new(
        returns: &'a R,
        campaign: &'a Campaign,
        ties: Ties,
        reach: Cut,
        choice_optimism: f64,
    ) -> Self {
        let ranking = returns.ranking();
        let scale = campaign
            .population
            .map_or(1.0, |population| population / ranking.total().all().weight);
        Self {
            returns,
            ranking,
            campaign,
            ties,
            reach,
            scale,
            value: campaign.kept_value(),
            cost: campaign.cost,
            budget: campaign.budget,
            choice_optimism,
        }
    }

    pub fn ranking(&self) -> &'a Ranking {
        self.ranking
    }

    pub fn fixed_cost(&self) -> f64 {
        self.campaign.fixed_cost
    }

    /// The weight of the sample above `edge`.
    pub fn rows(&self, edge: Edge) -> f64 {
        self.ranking.select(edge).all().weight
    }

    /// The positives of the sample above `edge`, whatever their weights.
    pub fn sample_positives(&self, edge: Edge) -> f64 {
        self.returns.sample_positives(edge)
    }

    /// The share of the responses to expect again, where `kept` is that of the revenue.
    ///
    /// A part of the luck in the revenue lay in the size of the amounts, which says nothing of their number.
    pub fn responses_kept(&self, kept: f64) -> f64 {
        kept + (1.0 - kept) * (1.0 - self.returns.evenness())
    }

    fn takings(&self, from: Edge, to: Edge) -> Option<Takings> {
        if to.after > self.reach {
            return None;
        }
        self.returns.between(from, to)
    }

    /// None where the returns have no estimate.
    pub fn profit(&self, edge: Edge) -> Option<f64> {
        if edge == Edge::start() {
            return Some(0.0);
        }
        Some(self.price(self.takings(Edge::start(), edge)?).profit())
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
        let takings = self.takings(Edge::start(), edge)?;
        let Price { cost, revenue } = self.price(takings);
        Some(Mailing {
            share: self.rows(edge) / self.ranking.total().all().weight,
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
        let edge = self.paid_for();
        if self.ties == Ties::Together {
            edge.before.into()
        } else {
            edge
        }
    }

    /// The same, even if that parts equal scores.
    pub fn paid_for(&self) -> Edge {
        let Some(budget) = self.budget else {
            return self.ranking.end().into();
        };
        let contacts = affordable(budget - self.campaign.fixed_cost, self.cost);
        self.ranking
            .edge_at((contacts / self.scale).min(self.ranking.total().all().weight))
    }

    /// The deepest edge that the budget pays for and the outcomes reach.
    pub fn deepest(&self) -> Edge {
        let paid_for = self.budget_edge();
        if paid_for.after > self.reach {
            self.reach.into()
        } else {
            paid_for
        }
    }

    /// The nearest to `profit` that a mailing down to `edge` can earn, between nobody responding and everybody.
    pub fn nearest_possible(&self, edge: Edge, profit: f64) -> f64 {
        let rows = self.rows(edge);
        let if_each_brings = |worth: f64| {
            let takings = Takings {
                rows,
                worth: worth * rows,
                ..Takings::default()
            };
            self.price(takings).profit()
        };
        let worth = self.returns.possible_worth();
        profit
            .max(if_each_brings(worth.low))
            .min(if_each_brings(worth.high))
    }

    /// The variance of the profit at `edge`.
    pub fn variance(&self, edge: Edge) -> f64 {
        self.returns.variance(edge) * (self.value * self.scale).powi(2)
    }

    /// The variance that the rows between two edges add to the curve of profit.
    pub fn roughness(&self, from: Edge, to: Edge) -> f64 {
        self.returns.roughness(from, to, 0.0) * (self.value * self.scale).powi(2)
    }

    /// The same, and no less than if those rows paid for themselves.
    pub fn roughness_at_break_even(&self, from: Edge, to: Edge) -> f64 {
        self.returns.roughness(from, to, self.cost / self.value) * (self.value * self.scale).powi(2)
    }

    pub fn bin(&self, from: Edge, to: Edge) -> BinProfit {
        let contacts = (self.rows(to) - self.rows(from)) * self.scale;
        let takings = self.takings(from, to);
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

    pub fn without_budget(&self) -> Self {
        Self {
            budget: None,
            ..*self
        }
    }

    /// The same campaign on other terms.
    pub fn varied(&self, factors: Factors) -> Self {
        Self {
            value: self.value * factors.value,
            cost: self.cost * factors.cost,
            choice_optimism: self.choice_optimism * factors.value,
            ..*self
        }
    }
}
