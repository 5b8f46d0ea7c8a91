//! A check of a whole sample.

use super::subject::{Checked, of_decision};
use crate::measure::auc::RANDOM;
use crate::results::{CheckResult, Evaluation, FEW, Light, Side, Tally, Unjudged};
use crate::spec::CheckedMeasure;

/// Declined applicants and late outcomes leave many rows unmeasured in sound data, but rarely more than this share.
const MOST_UNMEASURED: f64 = 0.75;

pub fn judge(checked: &Checked) -> CheckResult {
    let mut line = checked.line(value(checked));
    line.reason = obstacle(checked);
    if line.reason == Some(Unjudged::FewOutcomes) && is_surely_red(checked, &line) {
        line.reason = None;
    }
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

/// A few positives cannot show that a level is right, but its exact interval can show that it is wrong.
fn is_surely_red(checked: &Checked, line: &CheckResult) -> bool {
    let calibration = checked
        .evaluation
        .and_then(|found| found.calibration.as_ref());
    let is_off = calibration
        .is_some_and(|figures| Side::of(figures.observed_expected, 1.0) != Side::Unclear);
    let is_past = line
        .value
        .is_some_and(|value| line.red.broken_by(value).is_some());
    line.measure == CheckedMeasure::ObservedExpected
        && is_off
        && is_past
        && !has_shared_rate(checked)
}

fn has_shared_rate(checked: &Checked) -> bool {
    checked
        .results
        .sample(checked.sample)
        .is_some_and(|sample| sample.shares_true_rate)
}

/// Where only the flagged rows are looked into, their precision is known all the same.
fn flags_have_outcomes(evaluation: &Evaluation) -> bool {
    let both = evaluation.decision.zip(evaluation.flagged);
    both.is_some_and(|(measured, all)| 2.0 * measured.flagged >= all.rows)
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
        CheckedMeasure::JeffreysP => evaluation?.jeffreys_p,
        CheckedMeasure::Herfindahl => evaluation?.herfindahl,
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
        // The Jeffreys test is made for few positives, and the index needs none.
        CheckedMeasure::JeffreysP | CheckedMeasure::Herfindahl => evaluation.rows >= FEW,
        _ => evaluation.judged,
    };
    // KS ignores direction, so a score that points the wrong way could pass.
    let is_reversed = evaluation.auc.value.is_some_and(|area| area < RANDOM);
    match measure {
        _ if !enough => Some(Unjudged::FewOutcomes),
        CheckedMeasure::Precision if flags_have_outcomes(evaluation) => None,
        _ if tally.is_some_and(is_hardly_measured) => Some(Unjudged::FewRows),
        CheckedMeasure::ObservedExpected | CheckedMeasure::JeffreysP
            if has_shared_rate(checked) =>
        {
            Some(Unjudged::SharedRate)
        }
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
