//! One rate against another.

use super::interval::{Estimate, Interval};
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
/// It has Yates' continuity correction.
pub fn rise_z(from: Selection, to: Selection) -> f64 {
    let pooled = Selection {
        positives: from.positives + to.positives,
        negatives: from.negatives + to.negatives,
    };
    let inverse_sizes = 1.0 / from.all().effective() + 1.0 / to.all().effective();
    let binomial = pooled.rate() * (1.0 - pooled.rate()) * inverse_sizes;
    // A few heavy rows among rare positives vary more than Kish's size allows for.
    let variance = binomial.max(seen_variance(from) + seen_variance(to));
    if variance > 0.0 {
        (to.rate() - from.rate() - inverse_sizes / 2.0) / variance.sqrt()
    } else {
        0.0
    }
}

/// The sandwich variance of the rate of `rows`.
fn seen_variance(rows: Selection) -> f64 {
    let of_positives = rows.positives.square * (1.0 - rows.rate()).powi(2);
    let of_negatives = rows.negatives.square * rows.rate().powi(2);
    (of_positives + of_negatives) / rows.all().weight.powi(2)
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
