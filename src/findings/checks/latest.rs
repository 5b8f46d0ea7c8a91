//! A check of the latest period, which the whole sample's figure can hide.
//!
//! A period is small, so it fails a limit only if it lies past it, and further from the whole sample's figure than
//! chance explains.

use super::subject::Checked;
use crate::measure::auc::RANDOM;
use crate::measure::distributions::z_for;
use crate::measure::interval::{Estimate, Interval};
use crate::measure::significance::p_against;
use crate::results::{CheckResult, Group, Light, Unjudged};
use crate::spec::{Allowed, CheckedMeasure};

/// A period of this many scores has about ten in each bin. A smaller one is judged only if it is no stub.
const SCORES_FOR_A_SHIFT: u64 = 100;

/// None unless the sample has several periods, and one can be judged. `level` is the p that a failure must pass.
pub fn judge(checked: &Checked, pooled: &CheckResult, level: f64) -> Option<CheckResult> {
    if checked.periods.len() < 2 || pooled.reason == Some(Unjudged::SharedRate) {
        return None;
    }
    let can_be_judged = judgeable(checked);
    let period = *checked
        .periods
        .iter()
        .rfind(|period| period.is_mostly_unscored() || can_be_judged(period))?;
    let mut line = CheckResult {
        by: Some(period.by.clone()),
        group: Some(period.group.clone()),
        ..checked.line(None)
    };
    if period.is_mostly_unscored() {
        line.reason = Some(Unjudged::FewScores);
        return Some(line);
    }
    let estimate = estimate(checked, period)?;
    let value = estimate.value?;
    let z = z_for(checked.results.spec.confidence.0);
    let is_beyond_chance = |yardstick: f64| match checked.check.measure {
        CheckedMeasure::Psi => shift_p(period, yardstick).is_some_and(|p| p < level),
        _ => p_against(estimate, yardstick, z).is_some_and(|p| p < level),
    };
    // Where the whole sample is past the limit too, the limit itself is the yardstick.
    let fails = |allowed: Allowed| {
        let whole = pooled
            .value
            .filter(|&whole| allowed.broken_by(whole).is_none());
        allowed
            .broken_by(value)
            .is_some_and(|limit| is_beyond_chance(whole.unwrap_or(limit)))
    };
    let is_reversed = checked.check.measure == CheckedMeasure::Ks
        && period
            .auc
            .high
            .or(period.auc.value)
            .is_some_and(|area| area < RANDOM);
    let is_past_a_limit = line
        .red
        .broken_by(value)
        .or(line.amber.broken_by(value))
        .is_some();
    line.value = Some(value);
    (line.status, line.reason) = if is_reversed {
        (Light::Red, Some(Unjudged::Reversed))
    } else if fails(line.red) {
        (Light::Red, None)
    } else if fails(line.amber) {
        (
            Light::Amber,
            line.red.broken_by(value).map(|_| Unjudged::WithinChance),
        )
    } else {
        (
            Light::Green,
            is_past_a_limit.then_some(Unjudged::WithinChance),
        )
    };
    Some(line)
}

fn judgeable(checked: &Checked) -> impl Fn(&Group) -> bool {
    let needs_outcomes = checked.check.measure != CheckedMeasure::Psi;
    let mut sizes: Vec<u64> = checked
        .periods
        .iter()
        .filter_map(|period| period.scored)
        .collect();
    sizes.sort_unstable();
    let usual = sizes.get(sizes.len() / 2).copied().unwrap_or_default();
    let least_scores = SCORES_FOR_A_SHIFT.min(usual / 2);
    move |period| {
        if needs_outcomes {
            period.judged
        } else {
            period.psi.is_some() && period.scored.is_some_and(|scored| scored >= least_scores)
        }
    }
}

fn estimate(checked: &Checked, period: &Group) -> Option<Estimate> {
    let latest = checked
        .evaluation
        .and_then(|evaluation| evaluation.latest_period.as_ref());
    let gini = || Some(latest?.auc.map(|area| 2.0 * area - 1.0));
    let at_depth = || {
        let asked = checked.check.depth?.0;
        latest?.depths.iter().find(|found| found.depth == asked)
    };
    match checked.check.measure {
        CheckedMeasure::Auc => Some(latest?.auc),
        CheckedMeasure::Gini => gini(),
        CheckedMeasure::Ks => Some(latest?.ks),
        CheckedMeasure::Lift => {
            at_depth().map(|at| Estimate::within(at.lift, Interval::new(at.lift_low, at.lift_high)))
        }
        CheckedMeasure::Gain => {
            at_depth().map(|at| Estimate::within(at.gain, Interval::new(at.gain_low, at.gain_high)))
        }
        CheckedMeasure::ObservedExpected => Some(period.level?.observed_expected),
        CheckedMeasure::Psi => Some(Estimate {
            value: period.psi,
            ..Estimate::default()
        }),
        CheckedMeasure::GiniRatio => {
            let results = checked.results;
            let reference = results.evaluation(checked.model, &checked.stability?.reference)?;
            let base = results.evaluations[reference]
                .gini
                .filter(|&gini| gini > 0.0)?;
            Some(gini()?.map(|gini| gini / base))
        }
    }
}

/// The period must show some shift at all, by the test that holds in small ones, and more than the yardstick.
fn shift_p(period: &Group, yardstick: f64) -> Option<f64> {
    let excess_p = period.psi_noise?.excess_p(period.psi?, yardstick);
    Some(excess_p.max(period.psi_p?))
}
