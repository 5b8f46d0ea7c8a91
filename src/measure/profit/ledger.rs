//! Prices a ranking's returns, and finds the best depth.

use super::returns::{Got, Returns};
use super::{BinProfit, Mailing};
use crate::measure::cutoffs::Rule;
use crate::measure::interval::window;
use crate::measure::ratio;
use crate::ranking::{Cut, Edge, Ranking};
use crate::spec::{Campaign, Ties};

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

    /// The cost, fixed cost included, and the revenue.
    #[inline]
    fn price(&self, got: Got) -> (f64, f64) {
        (
            got.rows * self.scale * self.cost + self.campaign.fixed_cost,
            got.worth * self.value * self.scale,
        )
    }

    /// None where the returns have no estimate.
    pub fn plan(&self, edge: Edge) -> Option<Mailing> {
        if edge == Edge::start() {
            return Some(Mailing::default());
        }
        let got = self.returns.above(edge)?;
        let (cost, revenue) = self.price(got);
        Some(Mailing {
            share: self.ranking.select(edge).all().weight / self.ranking.total().all().weight,
            contacts: got.rows * self.scale,
            responses: got.responses * self.scale,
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
        let contacts = if self.cost > 0.0 || left < 0.0 {
            (left / self.cost * (1.0 + 1e-12)).floor()
        } else {
            f64::MAX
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
        let got = self.returns.between(from, to);
        let revenue = got.map(|got| got.worth * self.value * self.scale);
        BinProfit {
            contacts,
            cost: contacts * self.cost,
            responses: got.map(|got| got.responses * self.scale),
            revenue,
            profit: revenue.map(|revenue| revenue - contacts * self.cost),
            cumulative: self.plan(to),
        }
    }

    /// The same campaign with its value and its cost per contact multiplied.
    pub fn varied(&self, (value_factor, cost_factor): (f64, f64)) -> Self {
        Self {
            value: self.value * value_factor,
            cost: self.cost * cost_factor,
            ..*self
        }
    }

    /// What going down to `edge` earns, cut short where the budget ends.
    pub fn profit_within_budget(&self, edge: Edge) -> f64 {
        let (deepest, rows) = (self.budget_edge(), |edge| {
            self.ranking.select(edge).all().weight
        });
        self.plan(if rows(edge) > rows(deepest) {
            deepest
        } else {
            edge
        })
        .map_or(0.0, |plan| plan.profit)
    }

    /// The best edge of each ledger down to its deepest one, and the share at which this ledger last turns to a loss.
    ///
    /// One pass serves them all, since finding the returns costs far more than pricing them.
    pub fn search<const N: usize>(&self, searches: [(&Self, Edge); N]) -> ([Edge; N], Option<f64>) {
        let mut best = [(Edge::start(), 0.0); N];
        let offer = |best: &mut (Edge, f64), edge: Edge, (cost, revenue): (f64, f64)| {
            if revenue - cost > best.1 + cost * 1e-12 {
                *best = (edge, revenue - cost);
            }
        };
        // Rows and profit at the last gain, and at the first loss after it.
        let (mut last_gain, mut first_loss) = (None, None);
        for cut in self
            .returns
            .turning_points()
            .filter(|&cut| cut != Cut::default())
        {
            let Some(got) = self.returns.above(cut.into()) else {
                continue;
            };
            for (best, (ledger, _)) in best
                .iter_mut()
                .zip(searches)
                .filter(|(_, (_, deepest))| cut <= deepest.before)
            {
                offer(best, cut.into(), ledger.price(got));
            }
            let (cost, revenue) = self.price(got);
            if revenue >= cost {
                (last_gain, first_loss) = (Some((got.rows, revenue - cost)), None);
            } else {
                first_loss = first_loss.or(Some((got.rows, revenue - cost)));
            }
        }
        for (best, (ledger, deepest)) in best.iter_mut().zip(searches) {
            if let Some(plan) = ledger.plan(deepest) {
                offer(best, deepest, (plan.cost, plan.revenue));
            }
        }
        let break_even = last_gain
            .zip(first_loss)
            .map(|(gain, loss): ((f64, f64), (f64, f64))| {
                gain.0 + (loss.0 - gain.0) * gain.1 / (gain.1 - loss.1)
            });
        (
            best.map(|(edge, _)| edge),
            break_even.map(|rows| rows / self.ranking.total().all().weight),
        )
    }
}
