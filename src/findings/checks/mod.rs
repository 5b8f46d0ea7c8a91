//! Judges the spec's limits: on each sample that matters, and on its latest period or on each of its groups.

mod chance;
mod fairness;
mod groups;
mod parts;
mod pooled;
mod subject;

use chance::Allowance;
use subject::Checked;

use crate::results::{CheckResult, Evaluation, Light, Results, Unjudged};
use crate::spec::CheckedMeasure;

pub fn judge(results: &Results) -> Vec<CheckResult> {
    let all = subject::all(results);
    let tests = all.iter().map(|checked| {
        groups::judged_by(checked).len()
            + fairness::judged_by(checked).len()
            + parts::features(checked).len()
            + parts::grades(checked).len()
    });
    let allowance = Allowance::among(tests.sum(), results.spec.confidence.0);
    all.iter()
        .flat_map(|checked| lines(checked, allowance))
        .collect()
}

fn lines(checked: &Checked, allowance: Allowance) -> Vec<CheckResult> {
    if checked.check.measure.compares_groups() {
        return fairness::judge(checked, allowance);
    }
    if checked.check.measure == CheckedMeasure::FeaturePsi {
        return parts::judge_features(checked, allowance);
    }
    let pooled = pooled::judge(checked);
    let mut lines = groups::judge(checked, &pooled, allowance);
    if pooled.reason.is_none() {
        lines.extend(parts::judge_grades(checked, allowance));
    }
    // With no other sample, a check of drift is one of the periods, against the first.
    let periods_stand_in = pooled.reason == Some(Unjudged::NoReference)
        && lines.iter().any(|line| line.value.is_some());
    if !periods_stand_in {
        lines.insert(0, pooled);
    }
    let is_newly_selective = checked
        .stability
        .is_some_and(|line| checked.results.is_newly_selective(line));
    if is_newly_selective && checked.check.measure.needs_whole_list() {
        for line in lines.iter_mut().filter(|line| line.status == Light::Red) {
            line.status = Light::Grey;
            line.reason = Some(Unjudged::SelectiveOutcomes);
        }
    }
    // Grades that mix all risks each come out at the average, and so pass.
    if checked
        .evaluation
        .is_some_and(Evaluation::has_grades_off_score)
    {
        let passed = lines.iter_mut().filter(|line| line.status == Light::Green);
        for line in passed.filter(|line| parts::is_of_grades(checked, line)) {
            line.status = Light::Grey;
            line.reason = Some(Unjudged::GradesOffScore);
        }
    }
    lines
}
