//! Whether one group's predicted rate is right, by the exact binomial test.

use serde::Serialize;

use super::calibration::Level;
use super::interval::Estimate;
use crate::ranking::Ranking;

#[derive(Debug, Clone, Copy, Serialize)]
pub struct GroupLevel {
    pub observed_expected: Estimate,
    /// Two-sided: that the group's rate is not the predicted one.
    pub p: f64,
    /// The same, after its predictions are scaled by the error of the whole sample.
    pub p_beside_whole: f64,
}

/// `part` of `whole` has this `rate` and `predicted` rate. `overall` is the whole's observed over expected.
pub fn level(
    part: &Ranking,
    rate: Estimate,
    predicted: f64,
    overall: f64,
    whole: &Ranking,
) -> Option<GroupLevel> {
    if predicted <= 0.0 {
        return None;
    }
    let level = Level::of(part, whole);
    let p_at = |rate: f64| level.tails_at(rate).two_sided_p();
    Some(GroupLevel {
        observed_expected: rate.map(|rate| rate / predicted),
        p: p_at(predicted),
        p_beside_whole: p_at(predicted * overall),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn its_tests_are_twice_scipys_binomial_tail() {
        // 2 * binom.sf(14, 300, 0.01) and 2 * binom.sf(14, 300, 0.04).
        let rows = counted(&[(0.01, 300, 15)]);
        let found = level(&rows, Estimate::default(), 0.01, 4.0, &rows).unwrap();
        close(found.p * 1e6, 1.0660610372233972);
        close(found.p_beside_whole, 0.44847937787806713);
    }
}
