//! One rate against another.

use super::design::Design;
use super::interval::{Estimate, Interval, rate_variance};
use crate::ranking::Selection;

/// `a` less `b`, with Newcombe's (1998) hybrid of their score intervals.
pub fn difference(a: Estimate, b: Estimate) -> Option<Estimate> {
    let rate_a = a.value?;
    let rate_b = b.value?;
    let below = libm::hypot(rate_a - a.low?, b.high? - rate_b);
    let above = libm::hypot(a.high? - rate_a, rate_b - b.low?);
    let difference = rate_a - rate_b;
    Some(Estimate::within(
        difference,
        Interval {
            low: difference - below,
            high: difference + above,
        },
    ))
}

/// The z of the rise in rate from one set of rows to another, were both to have the same rate.
///
/// It has Yates' continuity correction. Weights are taken not to depend on the outcome, unless the rows show it.
pub fn rise_z(from: Selection, to: Selection) -> f64 {
    rise_z_under(Design::EVEN, from, to)
}

/// The same for rows of one ranking, whose `design` is known.
pub(super) fn rise_z_under(design: Design, from: Selection, to: Selection) -> f64 {
    let both = Selection {
        positives: from.positives + to.positives,
        negatives: from.negatives + to.negatives,
    };
    let pooled = both.rate();
    let inverse_sizes =
        1.0 / design.effective_size(from, pooled) + 1.0 / design.effective_size(to, pooled);
    let binomial = pooled * (1.0 - pooled) * inverse_sizes;
    // A few heavy rows among rare positives vary more than their effective size allows for.
    let variance = binomial.max(rate_variance(from) + rate_variance(to));
    if variance > 0.0 {
        (to.rate() - from.rate() - inverse_sizes / 2.0) / variance.sqrt()
    } else {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;
    use crate::measure::interval::wilson;

    #[test]
    fn a_difference_has_the_newcombe_interval_of_statsmodels() {
        let rate =
            |found: f64, rows: f64| Estimate::within(found / rows, wilson(found / rows, rows, Z));
        let found = difference(rate(56.0, 70.0), rate(48.0, 80.0)).unwrap();
        close(found.low, 0.05243147240236498);
        close(found.high, 0.33387265403690614);
    }
}
