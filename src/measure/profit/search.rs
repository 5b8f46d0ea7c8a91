//! One pass over the cuts, for the peak of each profit curve and the depth at which profit turns to loss.

use super::ledger::{Ledger, Price};
use super::returns::{Point, Returns};
use crate::ranking::Edge;

/// A deeper peak must be higher by more than this share of its cost, which is rounding.
const ROUNDING: f64 = 1e-12;

/// The best edge so far under one ledger's terms.
pub struct Peak<'a, R> {
    ledger: &'a Ledger<'a, R>,
    deepest: Edge,
    pub edge: Edge,
    profit: f64,
}

impl<'a, R: Returns> Peak<'a, R> {
    pub fn down_to(deepest: Edge, ledger: &'a Ledger<'a, R>) -> Self {
        Self {
            ledger,
            deepest,
            edge: Edge::start(),
            profit: 0.0,
        }
    }

    #[inline]
    fn offer(&mut self, edge: Edge, price: Price) {
        if price.profit() > self.profit + price.cost * ROUNDING {
            self.edge = edge;
            self.profit = price.profit();
        }
    }
}

#[derive(Debug, Clone, Copy)]
struct Balance {
    rows: f64,
    profit: f64,
}

/// Raises each of `peaks` to its best edge, and gives the share at which `ledger` last turns to a loss.
///
/// One pass serves them all, since finding the takings costs far more than pricing them.
pub fn climb<R: Returns>(
    returns: &R,
    ledger: &Ledger<R>,
    peaks: &mut [&mut Peak<R>],
) -> Option<f64> {
    let mut last_gain = None;
    let mut next_loss = None;
    let known = returns
        .turning_points()
        .take_while(|point| point.cut <= ledger.reach);
    for Point { cut, takings } in known {
        for peak in peaks.iter_mut().filter(|peak| cut <= peak.deepest.before) {
            peak.offer(cut.into(), peak.ledger.price(takings));
        }
        let point = Balance {
            rows: takings.rows,
            profit: ledger.price(takings).profit(),
        };
        if point.profit >= 0.0 {
            last_gain = Some(point);
            next_loss = None;
        } else if next_loss.is_none() {
            next_loss = Some(point);
        }
    }
    for peak in peaks {
        if let Some(takings) = returns.above(peak.deepest) {
            peak.offer(peak.deepest, peak.ledger.price(takings));
        }
    }
    let gain = last_gain?;
    let loss = next_loss?;
    let break_even =
        gain.rows + (loss.rows - gain.rows) * gain.profit / (gain.profit - loss.profit);
    Some(break_even / returns.ranking().total().all().weight)
}
