//! What a decision flags, finds and misses. The intervals are Wilson's, and take the rule as given.

use serde::Serialize;

use crate::measure::arithmetic::ratio;
use crate::measure::interval::{self, Estimate, wilson};
use crate::ranking::{Mass, Ranking, Selection};
use crate::spec::Costs;

/// Among all rows with a score, with an outcome or not.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Flagged {
    pub rows: f64,
    pub scored: f64,
    pub share: Estimate,
}

impl Flagged {
    pub fn of(flagged: Selection, total: Selection, z: f64) -> Self {
        Self {
            rows: flagged.all().weight,
            scored: total.all().weight,
            share: share_of(flagged.all(), total.all(), z),
        }
    }
}

/// Among the rows with an outcome. A figure is None where its denominator is 0.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Confusion {
    /// None where nobody is flagged, or each slot has a cut-off of its own.
    pub cutoff: Option<f64>,
    pub true_positives: f64,
    pub false_positives: f64,
    pub false_negatives: f64,
    pub true_negatives: f64,
    pub flagged: f64,
    pub unflagged: f64,
    pub share: Option<f64>,
    pub gain: Option<f64>,
    pub false_positive_rate: Option<f64>,
    pub precision: Option<f64>,
    /// None without costs.
    pub cost: Option<f64>,
    pub estimates: Estimates,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Estimates {
    pub sensitivity: Estimate,
    pub specificity: Estimate,
    pub false_positive_rate: Estimate,
    pub precision: Estimate,
    pub negative_predictive_value: Estimate,
}

impl Confusion {
    /// `flagged` is a part of `total`, which is some or all of `whole`.
    pub fn of(
        flagged: Selection,
        total: Selection,
        whole: &Ranking,
        costs: Option<Costs>,
        z: f64,
    ) -> Self {
        let rest = total.without(flagged);
        let false_positive_rate = share_of(flagged.negatives, total.negatives, z);
        let estimates = Estimates {
            sensitivity: share_of(flagged.positives, total.positives, z),
            specificity: complement(false_positive_rate),
            false_positive_rate,
            precision: interval::rate(flagged, whole, z),
            negative_predictive_value: complement(interval::rate(rest, whole, z)),
        };
        Self {
            cutoff: None,
            true_positives: flagged.positives.weight,
            false_positives: flagged.negatives.weight,
            false_negatives: rest.positives.weight,
            true_negatives: rest.negatives.weight,
            flagged: flagged.all().weight,
            unflagged: rest.all().weight,
            share: ratio(flagged.all().weight, total.all().weight),
            gain: estimates.sensitivity.value,
            false_positive_rate: false_positive_rate.value,
            precision: estimates.precision.value,
            cost: costs.map(|costs| cost(flagged, total, costs)),
            estimates,
        }
    }
}

#[inline]
pub fn cost(flagged: Selection, total: Selection, costs: Costs) -> f64 {
    (total.positives.weight - flagged.positives.weight) * costs.miss
        + flagged.negatives.weight * costs.false_alarm
}

/// Weights can differ between the part and the rest, as with strata by score, so each side counts at its own.
fn share_of(part: Mass, all: Mass, z: f64) -> Estimate {
    let Some(share) = ratio(part.weight, all.weight) else {
        return Estimate::default();
    };
    let variance = interval::rate_variance(Selection {
        positives: part,
        negatives: all - part,
    });
    let size = ratio(share * (1.0 - share), variance)
        .filter(|&size| size > 0.0)
        .unwrap_or(all.effective());
    Estimate::within(share, wilson(share, size, z))
}

fn complement(share: Estimate) -> Estimate {
    let rest = |share: f64| 1.0 - share;
    Estimate {
        value: share.value.map(rest),
        low: share.high.map(rest),
        high: share.low.map(rest),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn the_intervals_are_the_wilson_intervals_of_statsmodels() {
        // proportion_confint of 30 in 50, 120 in 150, 30 in 60 and 120 in 140.
        let rows = counted(&[(2.0, 60, 30), (1.0, 140, 20)]);
        let flagged = rows.select(rows.edge_at(60.0));
        let found = Confusion::of(
            flagged,
            rows.total(),
            &rows,
            Some(Costs {
                miss: 5.0,
                false_alarm: 2.0,
            }),
            Z,
        );
        close(found.estimates.sensitivity.low, 0.4618143774758935);
        close(found.estimates.specificity.low, 0.7288586692020037);
        close(found.estimates.precision.low, 0.37735024241555765);
        close(
            found.estimates.negative_predictive_value.low,
            0.7896297693801174,
        );
        assert_eq!(found.cost, Some(20.0 * 5.0 + 30.0 * 2.0));
    }
}
