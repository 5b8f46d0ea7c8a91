//! Judges the spec's limits: on each sample that matters, and on its latest period or on each of its groups.

mod chance;
mod fairness;
mod groups;
mod pooled;
mod subject;

use chance::Allowance;
use subject::Checked;

use crate::results::{CheckResult, Results, Unjudged};

pub fn judge(results: &Results) -> Vec<CheckResult> {
    let all = subject::all(results);
    let tests = all
        .iter()
        .map(|checked| groups::judged_by(checked).len() + fairness::judged_by(checked).len());
    let allowance = Allowance::among(tests.sum(), results.spec.confidence.0);
    all.iter()
        .flat_map(|checked| lines(checked, allowance))
        .collect()
}

fn lines(checked: &Checked, allowance: Allowance) -> Vec<CheckResult> {
    if checked.check.measure.compares_groups() {
        return fairness::judge(checked, allowance);
    }
    let pooled = pooled::judge(checked);
    let mut lines = groups::judge(checked, &pooled, allowance);
    // With no other sample, a check of drift is one of the periods, against the first.
    let periods_stand_in = pooled.reason == Some(Unjudged::NoReference)
        && lines.iter().any(|line| line.value.is_some());
    if !periods_stand_in {
        lines.insert(0, pooled);
    }
    lines
}
