//! A single amount that decides the advice.

use serde::Serialize;

use super::advice::Advised;
use crate::measure::arithmetic::drawn;
use crate::ranking::{Key, Ranking, Weighing};

/// An amount stands out if it is this many standard deviations of the sum of all smaller ones.
const DEVIATIONS: f64 = 2.0;
/// It must also be this many times their mean: in a small control group an ordinary amount can weigh as much.
const TIMES_THE_MEAN: f64 = 5.0;
/// So many large amounts cannot hide one another. More are the ordinary skew of the amounts.
const MOST: usize = 3;
/// An amount decides the advice if the contacts or the profit move by this share without it.
const MATERIAL: f64 = 0.25;

#[derive(Debug, Clone, Copy, Serialize)]
pub struct DominantAmount {
    pub amount: f64,
    /// The mean of the smaller amounts.
    pub usual: f64,
    pub in_control: bool,
    /// The advice if that amount were 0; None if it would be to contact nobody.
    pub without: Option<Advised>,
}

/// The rows of one arm, or all rows where there is no treatment.
pub struct Arm<'a> {
    pub ranking: &'a Ranking,
    pub is_control: bool,
}

#[derive(Debug, Clone, Copy)]
struct Order {
    row: usize,
    key: Key,
    amount: f64,
    /// What it adds to the mean worth of a row of its arm.
    effect: f64,
    in_control: bool,
}

/// Sums over orders.
#[derive(Debug, Default)]
struct Totals {
    count: f64,
    amount: f64,
    squared_effect: f64,
}

impl Totals {
    fn add(&mut self, order: Order, times: f64) {
        self.count += times;
        self.amount += times * order.amount;
        self.squared_effect += times * order.effect.powi(2);
    }
}

/// The largest amount that stands out and decides `advice`. `advice_without` gives the advice if one row's amount were 0.
pub fn find(
    arms: &[Arm],
    weighing: &Weighing,
    amounts: &[f64],
    advice: Option<Advised>,
    advice_without: impl Fn(usize) -> Option<Advised>,
) -> Option<DominantAmount> {
    let (mut largest, mut rest) = largest_and_rest(arms, weighing, amounts);
    while let Some(&order) = largest.last() {
        if stands_out(order, &rest) {
            break;
        }
        rest.add(order, 1.0);
        largest.pop();
    }
    largest.into_iter().find_map(|order| {
        let without = advice_without(order.row);
        differ(advice, without).then(|| DominantAmount {
            amount: order.amount,
            usual: drawn(rest.amount / rest.count),
            in_control: order.in_control,
            without,
        })
    })
}

/// The largest come first. A line that stands for several rows is no single amount.
fn largest_and_rest(arms: &[Arm], weighing: &Weighing, amounts: &[f64]) -> (Vec<Order>, Totals) {
    let mut largest: Vec<Order> = Vec::new();
    let mut rest = Totals::default();
    for arm in arms {
        let positives = &arm.ranking.positives;
        let per_weight = positives.factor / arm.ranking.total().all().weight;
        for (&row, &key) in positives.rows.iter().zip(&positives.keys) {
            let row = row as usize;
            let order = Order {
                row,
                key,
                amount: amounts[row],
                effect: amounts[row] * weighing.weight_of(row) * per_weight,
                in_control: arm.is_control,
            };
            let repeats = weighing.repeats_of(row);
            if repeats > 1 {
                rest.add(order, repeats as f64);
                continue;
            }
            let goes_first = |other: &Order| {
                other.effect > order.effect || (other.effect == order.effect && other.key <= key)
            };
            largest.insert(largest.partition_point(goes_first), order);
            if largest.len() > MOST {
                rest.add(largest.remove(MOST), 1.0);
            }
        }
    }
    (largest, rest)
}

fn stands_out(order: Order, smaller: &Totals) -> bool {
    order.effect > DEVIATIONS * smaller.squared_effect.sqrt()
        && order.amount * smaller.count > TIMES_THE_MEAN * smaller.amount
}

fn differ(with: Option<Advised>, without: Option<Advised>) -> bool {
    let is_far = |a: f64, b: f64| (a - b).abs() >= MATERIAL * a.max(b);
    match (with, without) {
        (Some(a), Some(b)) => is_far(a.contacts, b.contacts) || is_far(a.profit, b.profit),
        _ => with.is_some() != without.is_some(),
    }
}
