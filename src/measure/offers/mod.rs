//! Which of several offers each row should get, and what that earns against the best single offer.
//!
//! Each offer's score is cut into deciles, and the rows fall into `cells` by their deciles. The `policy` estimates what
//! an offer gains in each of its deciles, and gives each cell the offer that gains most.
//!
//! A policy looks better on the rows that chose it than it will on new ones. So it is chosen again on sums to which
//! noise is added, and valued on the same sums less that noise, which are independent of the first (the coupled
//! bootstrap: Oliveira, Lei and Tibshirani 2024, "Unbiased risk estimation in the normal means problem").
//!
//! The same goes for the choice of the single offer. What is left is the choice between that and the mix.

mod cells;
mod policy;

use std::f64::consts::PI;

use rayon::prelude::*;
use serde::Serialize;
use twox_hash::XxHash3_64;

pub use cells::{ArmRows, Deciles, Headcount, Test};
use cells::{CONTROL, Sums};
pub use policy::{Allocation, Policy, Prices};

use super::arithmetic::ratio;
use super::distributions::upper_tail;

/// The noise, in standard errors. It costs the policy as much as leaving a fifth of the rows out would.
const NOISE: f64 = 0.5;
/// Each is used with both signs, so that noise cancels wherever it does not change the policy.
const DRAWS: u64 = 64;

/// What an allocation is expected to bring on new rows.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Expected {
    pub contacts: f64,
    pub responses: f64,
    pub cost: f64,
    pub profit: f64,
}

#[derive(Debug, Clone, Serialize)]
pub struct Mix {
    /// Of all offers together, with the fixed cost.
    pub all: Expected,
    pub low: f64,
    pub high: f64,
    pub roi: Option<f64>,
    pub left_alone: f64,
    /// One for each offer, without the fixed cost.
    pub by_offer: Vec<Expected>,
    /// The index of the offer that does best alone, and what it earns.
    pub single_offer: usize,
    pub single_profit: f64,
    /// How far the highest of the offers' own estimates lies above that, since it came first partly by chance.
    pub choice_optimism: f64,
    /// One-sided: that the mix earns no more than that.
    pub gain_p: Option<f64>,
}

impl Mix {
    pub fn has_several_offers(&self) -> bool {
        let given = self.by_offer.iter().filter(|part| part.contacts > 0.0);
        given.count() > 1
    }
}

/// The policy for all offers, and what it earns on the `population`.
pub fn plan(test: &Test, population: &Headcount, prices: &Prices, z: f64) -> (Policy, Mix) {
    let observed: Vec<f64> = test.sums.iter().map(|sums| sums.worth).collect();
    let chosen = Choice::on(test, &observed, population, prices);
    let honest = HonestProfits::of(test, population, prices);

    let stakes = Stakes::of(test, &chosen.mixed);
    let revenue = stakes.total(&observed) * prices.value;
    let cost = chosen.mixed.cost(prices);
    let mixed = honest.mixed.min(revenue - cost);
    let gain_error = stakes.less(&Stakes::of(test, chosen.single())).error(test) * prices.value;
    let luck = luck_of_the_higher(mixed - honest.single, gain_error);
    // A plan is never expected to lose more than it costs.
    let profit = (mixed - luck).max(-cost);
    let single = honest.single - luck;
    let kept = ratio(profit + cost, revenue).unwrap_or(0.0);
    let by_offer: Vec<Expected> = (0..prices.costs.len())
        .map(|offer| expected(test, &chosen.mixed.of_offer(offer), prices, kept))
        .collect();
    let spent = cost + prices.fixed_cost;
    let all = Expected {
        contacts: by_offer.iter().map(|part| part.contacts).sum(),
        responses: by_offer.iter().map(|part| part.responses).sum(),
        cost: spent,
        profit: profit - prices.fixed_cost,
    };
    let optimism = revenue - cost - profit;
    let margin = z * libm::hypot(stakes.error(test) * prices.value, optimism);
    let mix = Mix {
        all,
        low: all.profit - margin,
        high: all.profit + margin,
        roi: ratio(all.profit, spent),
        left_alone: population.total() - all.contacts,
        by_offer,
        single_offer: chosen.single_offer,
        single_profit: single - prices.fixed_cost,
        choice_optimism: (honest.highest_alone - single).max(0.0),
        gain_p: ratio(profit - single, gain_error).map(upper_tail),
    };
    (chosen.policy, mix)
}

/// What chance adds to the higher of two estimates, which lie `gap` apart with a standard `error`.
///
/// On average this is all that it adds where the two are truly equal, and it fades as they part.
fn luck_of_the_higher(gap: f64, error: f64) -> f64 {
    let closeness = ratio(gap, error).map_or(0.0, |z| libm::exp(-z * z / 2.0));
    error * closeness / PI.sqrt()
}

/// `kept` is the share of what was observed that is expected again.
fn expected(test: &Test, allocation: &Allocation, prices: &Prices, kept: f64) -> Expected {
    let stakes = Stakes::of(test, allocation);
    let caused = |figure: fn(&Sums) -> f64| {
        stakes.total(&test.sums.iter().map(figure).collect::<Vec<_>>()) * kept
    };
    let cost = allocation.cost(prices);
    Expected {
        contacts: allocation.contacts(),
        responses: caused(|sums| sums.responses),
        cost,
        profit: caused(|sums| sums.worth) * prices.value - cost,
    }
}

/// What one would do, had the test's cells brought `worth`.
struct Choice {
    policy: Policy,
    mixed: Allocation,
    /// Each offer, if it were the only one.
    alone: Vec<Allocation>,
    single_offer: usize,
}

impl Choice {
    fn on(test: &Test, worth: &[f64], population: &Headcount, prices: &Prices) -> Self {
        let policy = Policy::fit(test, worth, prices);
        let alone: Vec<Allocation> = (0..prices.costs.len())
            .map(|offer| policy.only(offer).allocate(population, prices))
            .collect();
        let profits = alone
            .iter()
            .map(|allocation| profit(test, worth, allocation, prices));
        let (single_offer, _) = profits
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .expect("a plan has offers");
        Self {
            mixed: policy.allocate(population, prices),
            policy,
            alone,
            single_offer,
        }
    }

    fn single(&self) -> &Allocation {
        &self.alone[self.single_offer]
    }
}

fn profit(test: &Test, worth: &[f64], allocation: &Allocation, prices: &Prices) -> f64 {
    Stakes::of(test, allocation).total(worth) * prices.value - allocation.cost(prices)
}

/// What the choices earn on rows that did not make them, without the fixed cost.
struct HonestProfits {
    mixed: f64,
    /// Of the offer that looks best, whichever that is.
    single: f64,
    /// The most that one offer earns, if it is chosen beforehand.
    highest_alone: f64,
}

/// What the choices of one draw earn.
struct Earned {
    mixed: f64,
    single: f64,
    /// Of each offer, if it were the only one.
    alone: Vec<f64>,
}

impl HonestProfits {
    fn of(test: &Test, population: &Headcount, prices: &Prices) -> Self {
        let of_draw = |draw: u64| {
            let moved = |by: f64| -> Vec<f64> {
                let places = test.sums.iter().zip(0u64..);
                places
                    .map(|(sums, place)| sums.worth + by * sign(place, draw) * sums.variance.sqrt())
                    .collect()
            };
            let chosen = Choice::on(test, &moved(NOISE), population, prices);
            let fresh = moved(-1.0 / NOISE);
            let earned = |allocation: &Allocation| profit(test, &fresh, allocation, prices);
            let alone: Vec<f64> = chosen.alone.iter().map(earned).collect();
            Earned {
                mixed: earned(&chosen.mixed),
                single: alone[chosen.single_offer],
                alone,
            }
        };
        let draws: Vec<Earned> = (0..2 * DRAWS).into_par_iter().map(of_draw).collect();
        let mean =
            |of: &dyn Fn(&Earned) -> f64| draws.iter().map(of).sum::<f64>() / draws.len() as f64;
        let offers = (0..prices.costs.len()).map(|offer| mean(&|draw| draw.alone[offer]));
        Self {
            mixed: mean(&|draw| draw.mixed),
            single: mean(&|draw| draw.single),
            highest_alone: offers.fold(f64::NEG_INFINITY, f64::max),
        }
    }
}

/// 1 or -1, as if at random. Each odd draw is the opposite of the one before.
fn sign(place: u64, draw: u64) -> f64 {
    let hash = XxHash3_64::oneshot_with_seed(draw / 2, &place.to_le_bytes());
    if (hash ^ draw) & 1 == 0 { 1.0 } else { -1.0 }
}

/// What each of the test's sums is multiplied by in an allocation's estimate.
struct Stakes(Vec<f64>);

impl Stakes {
    /// Within each slot, the offer's mean less the control group's, times the contacts. A slot that lacks either adds nothing.
    fn of(test: &Test, allocation: &Allocation) -> Self {
        let slots: Vec<usize> = test
            .cells
            .iter()
            .map(|&cell| allocation.place_of(cell))
            .collect();
        let arms_of = |place: usize| [allocation.slots[place].0.offer + 1, CONTROL];
        let mut rows = vec![[0.0; 2]; allocation.slots.len()];
        for (cell, &place) in slots.iter().enumerate() {
            for (total, arm) in rows[place].iter_mut().zip(arms_of(place)) {
                *total += test.sums[test.index(cell, arm)].rows;
            }
        }
        let mut stakes = vec![0.0; test.sums.len()];
        for (cell, &place) in slots.iter().enumerate() {
            let [treated_rows, control_rows] = rows[place];
            if treated_rows > 0.0 && control_rows > 0.0 {
                let [treated, control] = arms_of(place);
                let contacts = allocation.slots[place].1;
                stakes[test.index(cell, treated)] = contacts / treated_rows;
                stakes[test.index(cell, control)] = -contacts / control_rows;
            }
        }
        Self(stakes)
    }

    fn total(&self, sums: &[f64]) -> f64 {
        self.0
            .iter()
            .zip(sums)
            .map(|(stake, sum)| stake * sum)
            .sum()
    }

    fn error(&self, test: &Test) -> f64 {
        let variances = self
            .0
            .iter()
            .zip(&test.sums)
            .map(|(stake, sums)| stake * stake * sums.variance);
        variances.sum::<f64>().sqrt()
    }

    fn less(&self, other: &Self) -> Self {
        Self(
            self.0
                .iter()
                .zip(&other.0)
                .map(|(own, other)| own - other)
                .collect(),
        )
    }
}
