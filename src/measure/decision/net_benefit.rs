//! The decision curve of Vickers and Elkin (2006): (TP - FP t / (1 - t)) / n, flagging every probability from t up.

use serde::Serialize;

use crate::measure::arithmetic::multiple;
use crate::ranking::{Key, Ranking, Selection};

#[derive(Debug, Clone, Copy, Serialize)]
pub struct NetBenefit {
    pub threshold: f64,
    pub value: f64,
    /// That of flagging everyone. Flagging nobody has 0.
    pub everyone: f64,
}

/// At each percent and at the `cutoff` in use; for a rare outcome also at finer steps, down past its rate.
pub fn curve(ranking: &Ranking, cutoff: Option<f64>) -> Vec<NetBenefit> {
    const FINER_STEPS: [f64; 3] = [0.001, 0.0001, 0.00001];
    // The steps go down to about a fiftieth of the base rate.
    const BELOW_THE_RATE: f64 = 50.0;
    let total = ranking.total();
    let mut thresholds: Vec<f64> = (1..100)
        .map(|percent| multiple(f64::from(percent), 0.01))
        .collect();
    for step in FINER_STEPS
        .into_iter()
        .filter(|step| step * BELOW_THE_RATE > total.rate())
    {
        thresholds.extend((1..10).map(|steps| multiple(f64::from(steps), step)));
    }
    thresholds.extend(cutoff.filter(|&cutoff| cutoff < 1.0));
    thresholds.sort_by(f64::total_cmp);
    thresholds.dedup();
    let at = |threshold: f64| {
        let benefit = |flagged: Selection| {
            (flagged.positives.weight - flagged.negatives.weight * threshold / (1.0 - threshold))
                / total.all().weight
        };
        let flagged = ranking.above(ranking.cut_through(Key::of(threshold, ranking.direction)));
        NetBenefit {
            threshold,
            value: benefit(flagged),
            everyone: benefit(total),
        }
    };
    thresholds.into_iter().map(at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn it_is_that_of_dcurves() {
        let found = curve(&ten_rows(), Some(0.555));
        let at = |threshold: f64| {
            found
                .iter()
                .find(|point| point.threshold == threshold)
                .unwrap()
        };
        close(at(0.3).value, 0.3285714285714285);
        close(at(0.3).everyone, 0.2857142857142857);
        close(at(0.555).value, 0.15056179775280898);
    }
}
