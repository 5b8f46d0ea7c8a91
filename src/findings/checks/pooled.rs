//! A check of a whole sample.

use super::subject::{Checked, of_decision};
use crate::measure::auc::RANDOM;
use crate::results::{CheckResult, Light, Tally, Unjudged};
use crate::spec::CheckedMeasure;

/// Declined applicants and late outcomes leave many rows unmeasured in sound data, but rarely more than this share.
const MOST_UNMEASURED: f64 = 0.75;

pub fn judge(checked: &Checked) -> CheckResult {
    let mut line = checked.line(value(checked));
    line.reason = obstacle(checked);
    if line.reason.is_none() && line.value.is_none() {
        line.reason = Some(Unjudged::NotComputable);
    }
    line.status = match (line.reason, line.value) {
        (Some(Unjudged::Reversed), _) => Light::Red,
        (None, Some(value)) if line.red.broken_by(value).is_some() => Light::Red,
        (None, Some(value)) if line.amber.broken_by(value).is_some() => Light::Amber,
        (None, Some(_)) => Light::Green,
        _ => Light::Grey,
    };
    line
}

fn value(checked: &Checked) -> Option<f64> {
    let Checked {
        check,
        evaluation,
        stability,
        ..
    } = *checked;
    let at_depth = || {
        let asked = check.depth?.0;
        evaluation?.depths.iter().find(|found| found.depth == asked)
    };
    match check.measure {
        CheckedMeasure::Auc => evaluation?.auc.value,
        CheckedMeasure::Gini => evaluation?.gini,
        CheckedMeasure::Ks => evaluation?.ks.value,
        CheckedMeasure::Lift => Some(at_depth()?.shared_lift),
        CheckedMeasure::Gain => Some(at_depth()?.shared_gain),
        CheckedMeasure::ObservedExpected => {
            evaluation?.calibration.as_ref()?.observed_expected.value
        }
        CheckedMeasure::Psi => stability?.psi,
        CheckedMeasure::GiniRatio => stability?.gini_ratio,
        measure => {
            let flagged = evaluation.map_or_else(|| stability?.flagged, |found| found.flagged);
            of_decision(
                measure,
                flagged,
                evaluation.and_then(|found| found.decision),
            )?
            .value
        }
    }
}

/// Why the value cannot be taken as it stands.
fn obstacle(checked: &Checked) -> Option<Unjudged> {
    let measure = checked.check.measure;
    if measure.needs_reference() && checked.stability.is_none() {
        return Some(Unjudged::NoReference);
    }
    let tally = checked.results.tally(checked.model, checked.sample);
    if tally.is_some_and(is_mostly_unscored) {
        return Some(Unjudged::FewScores);
    }
    if !measure.needs_outcomes() {
        return None;
    }
    let Some(evaluation) = checked.evaluation else {
        return Some(Unjudged::NoOutcomes);
    };
    let enough = match measure {
        CheckedMeasure::GiniRatio => checked.stability.is_some_and(|line| line.judged),
        _ => evaluation.judged,
    };
    let has_shared_rate = checked
        .results
        .sample(checked.sample)
        .is_some_and(|sample| sample.shares_true_rate);
    // KS ignores direction, so a score that points the wrong way could pass.
    let is_reversed = evaluation.auc.value.is_some_and(|area| area < RANDOM);
    match measure {
        _ if !enough => Some(Unjudged::FewOutcomes),
        _ if tally.is_some_and(is_hardly_measured) => Some(Unjudged::FewRows),
        CheckedMeasure::ObservedExpected if has_shared_rate => Some(Unjudged::SharedRate),
        CheckedMeasure::Ks if is_reversed => Some(Unjudged::Reversed),
        _ => None,
    }
}

fn is_mostly_unscored(tally: &Tally) -> bool {
    2 * tally.unscored > tally.meant()
}

fn is_hardly_measured(tally: &Tally) -> bool {
    let unmeasured = tally.meant() - tally.used - tally.control;
    unmeasured as f64 > MOST_UNMEASURED * tally.meant() as f64
}
