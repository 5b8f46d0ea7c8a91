//! Finds a line below which positives stop dead, as when rows that were never contacted are coded as negatives.
//!
//! Under a sound model the positives thin out: those below a point fall with some power of the negatives below it. Their
//! log distances from the end of the list are then exponential. The test is the likelihood ratio of that law, cut off
//! at the last positive, against the same law uncut. Whatever the power, its logarithm is about standard exponential.

use serde::Serialize;

use crate::measure::significance::FEW;
use crate::ranking::{Cut, Ranking};

/// The positives above the last one's score that are looked at: enough for a test, and near enough to follow one law.
const LOOKED_AT: f64 = 100.0;
/// Stricter than other findings, since this one also takes the tail out of the profit.
const LEVEL: f64 = 0.001;
/// The least log likelihood ratio for each positive. A steady rate that stops dead gives 1 - ln 2 = 0.31, and a rate
/// that runs down to zero in a straight line about 0.07.
const LEAST_ABRUPTNESS: f64 = 0.1;

/// The rows below the last positive.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct EmptyTail {
    pub rows: f64,
    /// The rate of the rows just above them.
    pub rate_above: f64,
    pub p: f64,
}

/// The positives that share a score, and the log distances from the first looked at between which they lie.
#[derive(Debug, Clone, Copy)]
struct Tie {
    positives: f64,
    from: f64,
    to: f64,
}

/// None where the positives thin out as they do under a sound model.
pub fn find(ranking: &Ranking) -> Option<EmptyTail> {
    let cuts = last_ties(ranking);
    let line = cuts.first()?.below;
    let top = cuts.last()?.above;
    let near = ranking.between(top.into(), line.into());
    let tail = ranking.between(line.into(), ranking.end().into()).all();
    let share_of_positives = near.positives.count / near.all().count;
    if share_of_positives * tail.count < FEW as f64 {
        return None;
    }

    let negatives_below =
        |cut: Cut| ranking.total().negatives.count - ranking.above(cut).negatives.count;
    // A positive lies between two negatives, so each tie reaches one further up than its own negatives.
    let distance = |negatives: f64| libm::log((negatives_below(top) + 1.0) / negatives);
    let ties: Vec<Tie> = cuts
        .iter()
        .map(|tie| Tie {
            positives: ranking.above(tie.below).positives.count
                - ranking.above(tie.above).positives.count,
            from: distance(negatives_below(tie.above) + 1.0),
            to: distance(negatives_below(tie.below)),
        })
        .collect();
    let evidence = log_likelihood_ratio(&ties, distance(tail.count));
    // The negatives that measure the distances are random too, which matters where they are few.
    let p = libm::exp(-evidence * (1.0 - share_of_positives));
    let is_abrupt = evidence >= LEAST_ABRUPTNESS * near.positives.count;
    (p < LEVEL && is_abrupt).then(|| EmptyTail {
        rows: tail.count,
        rate_above: near.rate(),
        p,
    })
}

/// The cuts on either side of one score.
#[derive(Debug, Clone, Copy)]
struct Around {
    above: Cut,
    below: Cut,
}

/// The worst scores that positives have, from the bottom up.
fn last_ties(ranking: &Ranking) -> Vec<Around> {
    let positives = &ranking.positives;
    let mut ties: Vec<Around> = Vec::new();
    let mut left = positives.len();
    while let Some(&key) = positives.keys[..left as usize].last() {
        let above = ranking.cut_through(key.just_better());
        let below = ranking.cut_through(key);
        ties.push(Around { above, below });
        left = above.positives;
        if positives.first(ties[0].above.positives).count - positives.first(left).count >= LOOKED_AT
        {
            break;
        }
    }
    ties
}

fn log_likelihood_ratio(ties: &[Tie], cut_off: f64) -> f64 {
    let log_chance_within = |power: f64, width: f64| libm::log(-libm::expm1(-power * width));
    let positives: f64 = ties.iter().map(|tie| tie.positives).sum();
    let uncut = |power: f64| {
        let of_tie = |tie: &Tie| {
            tie.positives * (log_chance_within(power, tie.to - tie.from) - power * tie.from)
        };
        ties.iter().map(of_tie).sum::<f64>()
    };
    highest(|power| uncut(power) - positives * log_chance_within(power, cut_off)) - highest(uncut)
}

/// The maximum of a likelihood with one peak, by ternary search on the logarithm of the power.
fn highest(likelihood: impl Fn(f64) -> f64) -> f64 {
    // From a steady rate, to one that vanishes within a row of billions.
    const LOG_POWERS: [f64; 2] = [-5.0, 25.0];
    // These leave a range of under a ten-thousandth.
    const STEPS: usize = 32;
    let at = |log_power: f64| likelihood(libm::exp(log_power));
    let [mut low, mut high] = LOG_POWERS;
    for _ in 0..STEPS {
        let third = (high - low) / 3.0;
        if at(low + third) < at(high - third) {
            low += third;
        } else {
            high -= third;
        }
    }
    at(low)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::{close, counted};

    fn in_deciles(positives: &[usize]) -> Option<EmptyTail> {
        let lines: Vec<_> = (0..10)
            .map(|decile| {
                let found = positives.get(decile).copied().unwrap_or(0);
                (-(decile as f64), 1000, found)
            })
            .collect();
        find(&counted(&lines))
    }

    #[test]
    fn deciles_that_stop_dead_are_found() {
        let tail = in_deciles(&[300, 180, 130]).unwrap();
        close(tail.rows, 7000.0);
        close(tail.rate_above, 310.0 / 2000.0);
    }

    #[test]
    fn deciles_that_thin_out_or_split_cleanly_are_not() {
        for positives in [
            &[500, 120, 8][..],
            &[990, 500, 20],
            &[400, 200, 100, 40, 15, 4, 1],
            &[1000, 1000],
            &[300],
            &[],
        ] {
            assert!(in_deciles(positives).is_none(), "{positives:?}");
        }
    }
}
