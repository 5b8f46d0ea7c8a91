//! What each offer gains in each of its deciles, and who therefore gets which.

use super::cells::{CONTROL, Cell, Headcount, Test};
use crate::measure::distributions::solve;
use crate::measure::profit::affordable;

#[derive(Debug, Clone)]
pub struct Prices {
    /// What one unit of worth brings in.
    pub value: f64,
    /// Of one contact with each offer.
    pub costs: Vec<f64>,
    pub fixed_cost: f64,
    /// What the budget leaves for contacts.
    pub to_spend: Option<f64>,
}

/// One offer, to rows in one of its deciles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub offer: usize,
    pub bin: usize,
}

#[derive(Debug, Clone)]
pub struct Policy {
    /// For each offer and each of its bins, the profit of one contact. It never rises down the bins.
    pub gains: Vec<Vec<f64>>,
}

/// The contacts that a policy makes in one population.
#[derive(Debug, Clone)]
pub struct Allocation {
    /// Every slot with its contacts, the most worthwhile first. Only the last that has any may leave some of its rows out.
    pub slots: Vec<(Slot, f64)>,
    /// For each offer and bin, its place in `slots`.
    places: Vec<Vec<usize>>,
}

impl Policy {
    /// `worth` stands in for that of the test's sums.
    pub(super) fn fit(test: &Test, worth: &[f64], prices: &Prices) -> Self {
        let of_offer = |(offer, &bins): (usize, &usize)| {
            let mut by_bin = vec![Pool::default(); bins];
            for (place, cell) in test.cells.iter().enumerate() {
                let pool = &mut by_bin[cell.bin(offer)];
                for (side, arm) in [offer + 1, CONTROL].into_iter().enumerate() {
                    pool.rows[side] += test.sums[test.index(place, arm)].rows;
                    pool.worth[side] += worth[test.index(place, arm)];
                }
            }
            let uplifts = never_rising(&by_bin).into_iter();
            uplifts
                .map(|uplift| uplift * prices.value - prices.costs[offer])
                .collect()
        };
        Self {
            gains: test.bins.iter().enumerate().map(of_offer).collect(),
        }
    }

    pub fn only(&self, offer: usize) -> Self {
        let mut gains = self.gains.clone();
        for (_, others) in gains
            .iter_mut()
            .enumerate()
            .filter(|&(other, _)| other != offer)
        {
            others.fill(f64::NEG_INFINITY);
        }
        Self { gains }
    }

    /// Where the budget binds, money is given a price, at which a cheaper offer may take a dearer one's place.
    pub fn allocate(&self, population: &Headcount, prices: &Prices) -> Allocation {
        /// Just short of the price that the budget is enough for, so that it is all spent.
        const JUST_SHORT: f64 = 1.0 - 1e-9;
        let at = |price: f64| self.at_price_of_money(price, population, prices);
        let free = at(0.0);
        let Some(mut money) = prices.to_spend.filter(|&money| free.cost(prices) > money) else {
            return free;
        };
        let returns = free
            .slots
            .iter()
            .map(|&(slot, _)| self.gains[slot.offer][slot.bin] / prices.costs[slot.offer]);
        let highest = returns.filter(|gain| gain.is_finite()).fold(0.0, f64::max);
        let price = solve(0.0, highest, |price| at(price).cost(prices) <= money);
        let mut allocation = at(price * JUST_SHORT);
        for (slot, contacts) in &mut allocation.slots {
            let cost = prices.costs[slot.offer];
            let paid_for = affordable(money, cost).min(*contacts);
            money = if paid_for < *contacts {
                -1.0
            } else {
                (money - paid_for * cost).max(0.0)
            };
            *contacts = paid_for;
        }
        allocation
    }

    fn at_price_of_money(&self, price: f64, population: &Headcount, prices: &Prices) -> Allocation {
        let surplus =
            |slot: Slot| self.gains[slot.offer][slot.bin] - price * prices.costs[slot.offer];
        let offers = self.gains.iter().enumerate();
        let mut slots: Vec<(Slot, f64)> = offers
            .flat_map(|(offer, bins)| (0..bins.len()).map(move |bin| (Slot { offer, bin }, 0.0)))
            .collect();
        slots.sort_by(|a, b| surplus(b.0).total_cmp(&surplus(a.0)));
        let mut places: Vec<Vec<usize>> =
            self.gains.iter().map(|bins| vec![0; bins.len()]).collect();
        for (place, &(slot, _)) in slots.iter().enumerate() {
            places[slot.offer][slot.bin] = place;
        }
        let mut allocation = Allocation { slots, places };
        for &(cell, rows) in &population.0 {
            let place = allocation.place_of(cell);
            let (slot, contacts) = &mut allocation.slots[place];
            if surplus(*slot) > 0.0 {
                *contacts += rows;
            }
        }
        allocation
    }
}

impl Allocation {
    /// The place in `slots` of the offer that suits a cell best, whether or not it pays.
    #[inline]
    pub fn place_of(&self, cell: Cell) -> usize {
        let offers = self.places.iter().enumerate();
        offers
            .map(|(offer, bins)| bins[cell.bin(offer)])
            .min()
            .unwrap_or_default()
    }

    pub fn contacts(&self) -> f64 {
        self.slots.iter().map(|(_, contacts)| contacts).sum()
    }

    pub(super) fn cost(&self, prices: &Prices) -> f64 {
        self.slots
            .iter()
            .map(|(slot, contacts)| contacts * prices.costs[slot.offer])
            .sum()
    }

    pub(super) fn of_offer(&self, offer: usize) -> Self {
        let mut part = self.clone();
        for (_, contacts) in part
            .slots
            .iter_mut()
            .filter(|(slot, _)| slot.offer != offer)
        {
            *contacts = 0.0;
        }
        part
    }
}

/// Neighbouring bins taken together: the treated, and the control group.
#[derive(Debug, Clone, Copy, Default)]
struct Pool {
    rows: [f64; 2],
    worth: [f64; 2],
}

impl Pool {
    /// NaN if an arm is missing.
    fn uplift(self) -> f64 {
        self.worth[0] / self.rows[0] - self.worth[1] / self.rows[1]
    }

    fn with(self, other: Self) -> Self {
        let add = |a: [f64; 2], b: [f64; 2]| [a[0] + b[0], a[1] + b[1]];
        Self {
            rows: add(self.rows, other.rows),
            worth: add(self.worth, other.worth),
        }
    }
}

/// Each bin's uplift, with neighbours pooled wherever it would rise or has no estimate (isotonic regression).
fn never_rising(bins: &[Pool]) -> Vec<f64> {
    let mut pools: Vec<(Pool, usize)> = Vec::new();
    for &bin in bins {
        let mut last = (bin, 1);
        let falls = |above: Pool, below: Pool| above.uplift() > below.uplift();
        while let Some((above, count)) = pools.pop_if(|(above, _)| !falls(*above, last.0)) {
            last = (above.with(last.0), count + last.1);
        }
        pools.push(last);
    }
    let of_pool = |&(pool, count): &(Pool, usize)| {
        let uplift = Some(pool.uplift()).filter(|uplift| uplift.is_finite());
        std::iter::repeat_n(uplift.unwrap_or(0.0), count)
    };
    pools.iter().flat_map(of_pool).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As scikit-learn's `isotonic_regression([5, 1, 3, 2, -1], increasing=False)` gives.
    #[test]
    fn a_rise_is_pooled_with_the_bins_above_it() {
        let bins = [5.0, 1.0, 3.0, 2.0, -1.0].map(|uplift| Pool {
            rows: [1.0; 2],
            worth: [uplift, 0.0],
        });
        assert_eq!(never_rising(&bins), [5.0, 2.0, 2.0, 2.0, -1.0]);
    }
}
