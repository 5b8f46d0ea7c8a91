//! Checks of each input's shift and of each grade's Jeffreys test.

use super::chance::Allowance;
use super::subject::Checked;
use crate::measure::grades::Grade;
use crate::results::{CheckResult, FeatureShift, Unjudged};
use crate::spec::CheckedMeasure;

pub fn features<'a>(checked: &Checked<'a>) -> Vec<&'a FeatureShift> {
    let check = checked.check;
    let is_meant = |line: &&FeatureShift| {
        let is_named = check
            .feature
            .as_ref()
            .is_none_or(|feature| *feature == line.feature);
        check.measure == CheckedMeasure::FeaturePsi && is_named && line.sample == checked.sample
    };
    checked.results.shifts.iter().filter(is_meant).collect()
}

pub fn judge_features(checked: &Checked, allowance: Allowance) -> Vec<CheckResult> {
    let judge = |shift: &FeatureShift| {
        let mut line = CheckResult {
            feature: Some(shift.feature.clone()),
            ..checked.line(None)
        };
        match shift.psi {
            Some(psi) => allowance.judge(&mut line, psi, None, |_| shift.p),
            None => line.reason = Some(Unjudged::NotComputable),
        }
        line
    };
    let shifts = features(checked);
    if shifts.is_empty() {
        return vec![CheckResult {
            reason: Some(Unjudged::NoReference),
            ..checked.line(None)
        }];
    }
    shifts.into_iter().map(judge).collect()
}

pub fn grades<'a>(checked: &Checked<'a>) -> &'a [Grade] {
    match checked.evaluation {
        Some(evaluation) if checked.check.measure == CheckedMeasure::JeffreysP => {
            &evaluation.grades
        }
        _ => &[],
    }
}

pub fn judge_grades(checked: &Checked, allowance: Allowance) -> Vec<CheckResult> {
    let model = checked.results.spec.model(checked.model);
    let judge = |grade: &Grade| {
        let mut line = checked.line_of(model?.grade.as_ref()?, &grade.grade);
        allowance.judge(&mut line, grade.jeffreys_p?, None, |_| grade.exact_p);
        Some(line)
    };
    grades(checked).iter().filter_map(judge).collect()
}

/// Whether the line judges one grade, or the spread of all.
pub fn is_of_grades(checked: &Checked, line: &CheckResult) -> bool {
    let model = checked.results.spec.model(checked.model);
    let column = model.and_then(|model| model.grade.as_ref());
    line.measure == CheckedMeasure::Herfindahl || line.by.as_ref() == column
}
