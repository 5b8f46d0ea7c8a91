//! Checks of each protected group's figure over the reference group's.

use super::chance::Allowance;
use super::subject::Checked;
use crate::results::{CheckResult, Fairness, Unjudged};
use crate::spec::CheckedMeasure;

/// The ratio of two groups that fare alike.
const PARITY: f64 = 1.0;

pub fn judged_by<'a>(checked: &Checked<'a>) -> Vec<&'a Fairness> {
    let is_meant = |line: &&Fairness| {
        let is_column = checked.check.by.as_ref().is_none_or(|by| *by == line.by);
        // The rows whose group is not known are no group that a limit protects.
        is_column
            && line.model == checked.model
            && line.sample == checked.sample
            && !line.group.is_empty()
    };
    if checked.check.measure.compares_groups() {
        checked.results.fairness.iter().filter(is_meant).collect()
    } else {
        Vec::new()
    }
}

pub fn judge(checked: &Checked, allowance: Allowance) -> Vec<CheckResult> {
    let groups = judged_by(checked);
    if groups.is_empty() {
        return vec![CheckResult {
            reason: Some(Unjudged::NotComputable),
            ..checked.line(None)
        }];
    }
    groups
        .into_iter()
        .map(|group| judge_one(checked, group, allowance))
        .collect()
}

fn judge_one(checked: &Checked, group: &Fairness, allowance: Allowance) -> CheckResult {
    let measure = checked.check.measure;
    let gap = match measure {
        CheckedMeasure::SensitivityRatio => group.gaps.sensitivity,
        CheckedMeasure::FalsePositiveRateRatio => group.gaps.false_positive_rate,
        CheckedMeasure::PrecisionRatio => group.gaps.precision,
        _ => group.gaps.share_flagged,
    };
    let mut line = checked.line_of(&group.by, &group.group);
    match gap.ratio.value {
        _ if !group.share_judged => line.reason = Some(Unjudged::SmallGroup),
        _ if measure.needs_outcomes() && !group.judged => line.reason = Some(Unjudged::FewOutcomes),
        None => line.reason = Some(Unjudged::NotComputable),
        // Parity passes any limit, so the test is that the two groups differ at all.
        Some(ratio) => allowance.judge(&mut line, ratio, Some(PARITY), |_| {
            allowance.p(gap.difference, 0.0)
        }),
    }
    line
}
