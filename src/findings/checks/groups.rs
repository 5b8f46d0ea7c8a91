//! Checks of single segments and periods, which the whole sample's figure can hide.

use super::chance::Allowance;
use super::subject::{Checked, of_decision};
use crate::measure::auc::{RANDOM, gini_of};
use crate::measure::interval::{Estimate, Interval};
use crate::measure::usual_size;
use crate::results::{CheckResult, FEW, Group, GroupKind, Light, Unjudged};
use crate::spec::CheckedMeasure;

/// A period of this many scores has about ten in each bin. A smaller one is judged only if it is no stub.
const SCORES_FOR_A_SHIFT: u64 = 100;

/// Each group of the check's `by`, the latest period that can be judged, and the last few as one.
pub fn judged_by<'a>(checked: &Checked<'a>) -> Vec<&'a Group> {
    if !checked.check.measure.is_of_any_group() {
        return Vec::new();
    }
    let mut groups = single_groups(checked);
    groups.extend(recent(checked));
    groups
}

fn recent<'a>(checked: &Checked<'a>) -> Option<&'a Group> {
    let recent = checked.evaluation?.recent.as_ref();
    recent.filter(|_| checked.check.measure.needs_outcomes())
}

fn single_groups<'a>(checked: &Checked<'a>) -> Vec<&'a Group> {
    let periods: Vec<&Group> = checked
        .results
        .periods(checked.model, checked.sample)
        .collect();
    let usual = usual_size(periods.iter().filter_map(|period| period.scored));
    let latest = periods
        .iter()
        .rposition(|period| period.is_mostly_unscored() || has_enough(checked, period, usual));
    let by = checked.check.by.as_ref();
    if by.is_some() && by == checked.results.spec.period.as_ref() {
        // Later periods are still to be filled, and the first is the yardstick of the others' drift.
        let is_yardstick = |period: &Group| {
            checked.check.measure == CheckedMeasure::Psi
                && period.psi.is_none()
                && !period.is_mostly_unscored()
        };
        let filled = &periods[..latest.map_or(periods.len(), |latest| latest + 1)];
        return filled
            .iter()
            .copied()
            .filter(|period| !is_yardstick(period))
            .collect();
    }
    let all = checked.results.groups(checked.model, checked.sample);
    let mut groups: Vec<&Group> = all
        .filter(|group| group.role == GroupKind::Segment && Some(&group.by) == by)
        .collect();
    let with_figures = periods.iter().filter(|period| {
        period.rows > 0 || !checked.check.measure.needs_outcomes() || period.is_mostly_unscored()
    });
    if with_figures.count() > 1 {
        groups.extend(latest.map(|index| periods[index]));
    }
    groups
}

/// `usual` is the number of scores that most periods have.
fn has_enough(checked: &Checked, group: &Group, usual: u64) -> bool {
    let measure = checked.check.measure;
    if measure.needs_outcomes() {
        return group.judged;
    }
    let least = SCORES_FOR_A_SHIFT.min(usual / 2).max(FEW);
    let has_figure = measure != CheckedMeasure::Psi || group.psi.is_some();
    has_figure && group.scored.is_some_and(|scored| scored >= least)
}

pub fn judge(checked: &Checked, pooled: &CheckResult, allowance: Allowance) -> Vec<CheckResult> {
    let has_no_yardstick = pooled.reason == Some(Unjudged::NoReference)
        && checked.check.measure != CheckedMeasure::Psi;
    if has_no_yardstick || pooled.reason == Some(Unjudged::SharedRate) {
        return Vec::new();
    }
    let groups = judged_by(checked).into_iter();
    let mut lines: Vec<CheckResult> = groups
        .map(|group| judge_one(checked, group, pooled.value, allowance))
        .collect();
    let of_periods = lines
        .iter_mut()
        .rev()
        .filter(|line| line.by == checked.results.spec.period);
    for line in of_periods.take(1 + recent(checked).iter().count()) {
        line.latest = true;
    }
    lines
}

fn judge_one(
    checked: &Checked,
    group: &Group,
    pooled: Option<f64>,
    allowance: Allowance,
) -> CheckResult {
    let measure = checked.check.measure;
    let mut line = checked.line_of(&group.by, &group.group);
    line.reason = obstacle(checked, group);
    if line.reason == Some(Unjudged::FewOutcomes) && measure == CheckedMeasure::ObservedExpected {
        return exact_failure(&line, group, allowance).unwrap_or(line);
    }
    if line.reason.is_some() {
        return line;
    }
    let estimate = estimate(checked, group).unwrap_or_default();
    let Some(value) = estimate.value else {
        line.reason = Some(Unjudged::NotComputable);
        return line;
    };
    allowance.judge(&mut line, value, pooled, |yardstick| match measure {
        CheckedMeasure::Psi => shift_p(group, yardstick),
        _ => allowance.p(estimate, yardstick),
    });
    let is_reversed = group
        .auc
        .high
        .or(group.auc.value)
        .is_some_and(|area| area < RANDOM);
    if measure == CheckedMeasure::Ks && is_reversed {
        line.status = Light::Red;
        line.reason = Some(Unjudged::Reversed);
    }
    line
}

/// A few positives cannot show that a level is right, but the exact test can show that it is wrong.
fn exact_failure(
    unjudged: &CheckResult,
    group: &Group,
    allowance: Allowance,
) -> Option<CheckResult> {
    let level = group.level.filter(|_| group.rows >= FEW)?;
    let mut line = unjudged.clone();
    allowance.judge(&mut line, level.observed_expected.value?, None, |_| {
        Some(level.p)
    });
    (line.status == Light::Red).then_some(line)
}

fn obstacle(checked: &Checked, group: &Group) -> Option<Unjudged> {
    if group.is_mostly_unscored() {
        Some(Unjudged::FewScores)
    } else if checked.check.measure.needs_outcomes() {
        (!group.judged).then_some(Unjudged::FewOutcomes)
    } else {
        (group.scored.unwrap_or(group.rows) < FEW).then_some(Unjudged::SmallGroup)
    }
}

fn estimate(checked: &Checked, group: &Group) -> Option<Estimate> {
    let figures = group.checked.as_ref();
    let gini = || Some(figures?.auc.map(gini_of));
    let at_depth = || {
        let asked = checked.check.depth?.0;
        figures?.depths.iter().find(|found| found.depth == asked)
    };
    match checked.check.measure {
        CheckedMeasure::Auc => Some(figures?.auc),
        CheckedMeasure::Gini => gini(),
        CheckedMeasure::Ks => Some(figures?.ks),
        CheckedMeasure::Lift => {
            at_depth().map(|at| Estimate::within(at.lift, Interval::new(at.lift_low, at.lift_high)))
        }
        CheckedMeasure::Gain => {
            at_depth().map(|at| Estimate::within(at.gain, Interval::new(at.gain_low, at.gain_high)))
        }
        CheckedMeasure::ObservedExpected => Some(group.level?.observed_expected),
        CheckedMeasure::Psi => Some(Estimate::bare(group.psi)),
        CheckedMeasure::GiniRatio => {
            let base = reference_gini(checked, group).filter(|&gini| gini > 0.0)?;
            Some(gini()?.map(|gini| gini / base))
        }
        measure => of_decision(measure, group.flagged, group.decision),
    }
}

/// A period is set against the whole reference, and a segment against the same segment of it.
fn reference_gini(checked: &Checked, group: &Group) -> Option<f64> {
    let results = checked.results;
    let reference =
        &results.evaluations[results.evaluation(checked.model, &checked.stability?.reference)?];
    if group.role == GroupKind::Period {
        return reference.gini;
    }
    let same = reference
        .groups
        .iter()
        .find(|other| other.by == group.by && other.group == group.group && other.judged)?;
    same.gini.value
}

/// The group must show some shift at all, by the test that holds in small ones, and more than the yardstick.
fn shift_p(group: &Group, yardstick: f64) -> Option<f64> {
    let excess_p = group.psi_noise?.excess_p(group.psi?, yardstick);
    Some(excess_p.max(group.psi_p?))
}
