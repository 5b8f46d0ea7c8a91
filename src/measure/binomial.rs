//! The exact binomial test of a rate, and the interval of Clopper and Pearson (1934) that agrees with it.
//!
//! Both hold their level however few the positives. Under weights the counts are effective ones and need not be whole,
//! so the tails come from the beta distribution.

use super::design::Design;
use super::distributions::{beta_cdf, beta_quantile, upper_tail};
use super::interval::Interval;
use super::trials::Trials;
use crate::ranking::Selection;

/// The chances of a count of positives, were a given rate true.
#[derive(Debug, Clone, Copy)]
pub struct Tails {
    /// Of as few or fewer. If it is small, the given rate is too high.
    pub lower: f64,
    /// Of as many or more. If it is small, the given rate is too low.
    pub upper: f64,
}

impl Tails {
    pub fn of(trials: Trials, rate: f64) -> Self {
        let chance = trials.chance_at(rate.clamp(0.0, 1.0));
        Self {
            lower: at_least(trials.negatives(), trials.positives(), 1.0 - chance),
            upper: at_least(trials.positives(), trials.negatives(), chance),
        }
    }

    pub fn two_sided_p(self) -> f64 {
        (2.0 * self.lower.min(self.upper)).min(1.0)
    }
}

/// The tails of the positives in `rows`, which must not be empty, against one `rate` for them all.
pub fn tails(rows: Selection, rate: f64, design: Design) -> Tails {
    Tails::of(Trials::of(rows, design), rate)
}

/// The rates that neither tail rejects.
pub fn interval(trials: Trials, z: f64) -> Interval {
    let tail = upper_tail(z);
    let positives = trials.positives();
    let negatives = trials.negatives();
    let low = if positives > 0.0 {
        beta_quantile(tail, positives, negatives + 1.0)
    } else {
        0.0
    };
    let high = if negatives > 0.0 {
        beta_quantile(1.0 - tail, positives + 1.0, negatives)
    } else {
        1.0
    };
    Interval::new(trials.rate_at(low), trials.rate_at(high))
}

/// The chance of `hits` or more in `hits + misses` trials.
fn at_least(hits: f64, misses: f64, chance: f64) -> f64 {
    if hits > 0.0 {
        beta_cdf(chance, hits, misses + 1.0)
    } else {
        1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    fn among_3000(positives: usize) -> Trials {
        let rows = counted(&[(0.5, 3000, positives)]);
        Trials::of(rows.total(), Design::of(&rows))
    }

    #[test]
    fn the_tails_are_those_of_scipy() {
        let rows = counted(&[(0.5, 3000, 15)]);
        close(
            tails(rows.total(), 0.001, Design::EVEN).upper * 1e7,
            6.554964809746508,
        );
        close(Tails::of(among_3000(2), 0.003).lower, 0.006179822408211158);
        close(
            Tails::of(among_3000(0), 0.003).lower,
            0.00012175167226056805,
        );
        close(Tails::of(among_3000(0), 0.003).upper, 1.0);
    }

    #[test]
    fn a_sample_of_the_negatives_is_tested_at_the_odds_it_was_drawn_with() {
        // With a fiftieth of the negatives, odds of 1 in 49,950 become 1 in 999, as in the test above.
        let rows = weighted(&[(0.5, 1, 1.0, 15), (0.5, 0, 50.0, 2985)]);
        let found = tails(rows.total(), 1.0 / 49_951.0, Design::of(&rows));
        close(found.upper * 1e7, 6.554964809746508);
    }

    #[test]
    fn the_interval_is_that_of_scipy() {
        close(interval(among_3000(15), Z).low, 0.0028010811477124794);
        close(interval(among_3000(15), Z).high, 0.008233350996972684);
        close(interval(among_3000(0), Z).high, 0.0012288708038255011);
    }
}
