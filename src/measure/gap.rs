//! One group's figure against the reference group's, as a difference and as a ratio.
//!
//! Both intervals combine the two groups' own (the method of variance estimates recovery, Zou and Donner 2008): the
//! difference's as Newcombe's does, and the ratio's in logarithms.

use serde::Serialize;

use super::arithmetic::ratio;
use super::interval::Estimate;
use super::rates;
use super::significance::{Side, p_against};

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Gap {
    pub group: Estimate,
    pub reference: Estimate,
    pub difference: Estimate,
    pub ratio: Estimate,
    /// Two-sided.
    pub p: Option<f64>,
    /// Where the group lies, allowing for the number of gaps that were tested.
    pub side: Side,
}

pub fn gap(group: Estimate, reference: Estimate, z: f64) -> Gap {
    let difference = rates::difference(group, reference).unwrap_or_default();
    Gap {
        group,
        reference,
        difference,
        ratio: quotient(group, reference).unwrap_or_default(),
        p: p_against(difference, 0.0, z).map(|p| (2.0 * p).min(1.0)),
        side: Side::Unclear,
    }
}

/// None where the reference's figure is 0.
fn quotient(a: Estimate, b: Estimate) -> Option<Estimate> {
    let value = ratio(a.value?, b.value?)?;
    if value == 0.0 {
        return Some(Estimate {
            value: Some(0.0),
            low: Some(0.0),
            high: ratio(a.high?, b.value?),
        });
    }
    let in_logs = rates::difference(a.map(libm::log), b.map(libm::log))?;
    Some(Estimate {
        value: Some(value),
        ..in_logs.map(libm::exp)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;
    use crate::measure::interval::wilson;

    fn rate(found: f64, rows: f64) -> Estimate {
        Estimate::within(found / rows, wilson(found / rows, rows, Z))
    }

    #[test]
    fn a_ratios_interval_is_close_to_the_score_interval_of_statsmodels() {
        // confint_proportions_2indep(57, 243, 125, 1852, compare="ratio", method="score").
        let found = gap(rate(57.0, 243.0), rate(125.0, 1852.0), Z).ratio;
        assert!(
            (found.low.unwrap() - 2.608).abs() < 0.02 && (found.high.unwrap() - 4.588).abs() < 0.02,
            "{found:?}"
        );
    }

    #[test]
    fn a_share_of_none_has_a_ratio_of_zero_and_is_no_denominator() {
        assert_eq!(
            gap(rate(0.0, 50.0), rate(10.0, 50.0), Z).ratio.low,
            Some(0.0)
        );
        assert_eq!(gap(rate(10.0, 50.0), rate(0.0, 50.0), Z).ratio.value, None);
    }
}
