//! The exact binomial test of a rate, and the interval of Clopper and Pearson (1934) that agrees with it.
//!
//! Both hold their level however few the positives. Under weights the counts are effective ones and need not be whole,
//! so the tails come from the beta distribution.

use super::distributions::{beta_cdf, beta_quantile, upper_tail};
use super::interval::{Interval, effective_size};
use crate::ranking::{Ranking, Selection};

/// The chances of a count of positives, were a given rate true.
#[derive(Debug, Clone, Copy)]
pub struct Tails {
    /// Of as few or fewer. If it is small, the given rate is too high.
    pub lower: f64,
    /// Of as many or more. If it is small, the given rate is too low.
    pub upper: f64,
}

impl Tails {
    pub fn two_sided_p(self) -> f64 {
        (2.0 * self.lower.min(self.upper)).min(1.0)
    }
}

/// The tails of the positives in `rows`, which are some or all of `whole` and not none, against `rate`.
pub fn tails(rows: Selection, rate: f64, whole: &Ranking) -> Tails {
    Trials::of(rows, rate, whole).tails(rate)
}

/// Unweighted rows that say as much about a rate as the weighted ones that they stand for.
#[derive(Debug, Clone, Copy)]
pub struct Trials {
    pub positives: f64,
    pub negatives: f64,
}

impl Trials {
    /// For a test of `rows` against `rate`.
    pub fn of(rows: Selection, rate: f64, whole: &Ranking) -> Self {
        Self::at_size(rows, effective_size(rows, rate.clamp(0.0, 1.0), whole))
    }

    pub fn at_size(rows: Selection, size: f64) -> Self {
        Self {
            positives: rows.rate() * size,
            negatives: (1.0 - rows.rate()) * size,
        }
    }

    pub fn tails(self, rate: f64) -> Tails {
        Tails {
            lower: at_least(self.negatives, self.positives, 1.0 - rate),
            upper: at_least(self.positives, self.negatives, rate),
        }
    }

    /// The rates that neither tail rejects.
    pub fn interval(self, z: f64) -> Interval {
        let tail = upper_tail(z);
        let low = if self.positives > 0.0 {
            beta_quantile(tail, self.positives, self.negatives + 1.0)
        } else {
            0.0
        };
        let high = if self.negatives > 0.0 {
            beta_quantile(1.0 - tail, self.positives + 1.0, self.negatives)
        } else {
            1.0
        };
        Interval { low, high }
    }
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
        Trials::of(rows.total(), 0.001, &rows)
    }

    #[test]
    fn the_tails_are_those_of_scipy() {
        let rows = counted(&[(0.5, 3000, 15)]);
        close(
            tails(rows.total(), 0.001, &rows).upper * 1e7,
            6.554964809746508,
        );
        close(among_3000(2).tails(0.003).lower, 0.006179822408211158);
        close(among_3000(0).tails(0.003).lower, 0.00012175167226056805);
        close(among_3000(0).tails(0.003).upper, 1.0);
    }

    #[test]
    fn the_interval_is_that_of_scipy() {
        close(among_3000(15).interval(Z).low, 0.0028010811477124794);
        close(among_3000(15).interval(Z).high, 0.008233350996972684);
        close(among_3000(0).interval(Z).high, 0.0012288708038255011);
    }
}
