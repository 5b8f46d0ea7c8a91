//! Judges the spec's limits: on each sample that matters, and on its latest period.

mod latest;
mod pooled;
mod subject;

use subject::Checked;

use crate::results::{CheckResult, Results, Unjudged};

pub fn judge(results: &Results) -> Vec<CheckResult> {
    let all = subject::all(results);
    // The periods share the chance that one side of an interval leaves.
    let with_periods = all
        .iter()
        .filter(|checked| !checked.periods.is_empty())
        .count();
    let level = (1.0 - results.spec.confidence.0) / 2.0 / with_periods as f64;
    all.iter()
        .flat_map(|checked| lines(checked, level))
        .collect()
}

fn lines(checked: &Checked, level: f64) -> Vec<CheckResult> {
    let pooled = pooled::judge(checked);
    match latest::judge(checked, &pooled, level) {
        None => vec![pooled],
        // With no other sample, a check of drift is one of the periods, against the first.
        Some(latest) if pooled.reason == Some(Unjudged::NoReference) => vec![latest],
        Some(latest) => vec![pooled, latest],
    }
}
