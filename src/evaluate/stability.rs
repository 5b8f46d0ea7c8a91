//! Each sample against the reference.

use super::evaluation::Subject;
use super::groups;
use crate::measure::distributions::{holm, two_sided_p, upper_tail};
use crate::measure::interval::Estimate;
use crate::measure::psi::Baseline;
use crate::measure::rank_break::rise_z;
use crate::measure::{auc, ratio};
use crate::ranking::{Mass, Selection};
use crate::results::{Evaluation, Stability, Tally, Verdict};

/// The change in scores. `add_outcomes` adds the change in AUC.
pub fn shift(subject: &Subject, baseline: &Baseline, reference: &Tally) -> Stability {
    let tally = &subject.ranked.tally;
    let shift = baseline.shift(&subject.ranked.ranking, subject.context.spec.confidence.0);
    let [before, after] = [reference, tally].map(|tally| {
        let rows = |count: u64| Mass {
            count: count as f64,
            weight: count as f64,
            square: count as f64,
        };
        Selection {
            positives: rows(tally.blank_score),
            negatives: rows(tally.used + tally.control),
        }
    });
    let blank_share =
        |rows: Selection| ratio(rows.positives.weight, rows.all().weight).unwrap_or(0.0);
    Stability {
        model: tally.model.clone(),
        reference: reference.sample.clone(),
        sample: tally.sample.clone(),
        psi: shift.psi,
        psi_critical: shift.critical,
        psi_p: shift.p,
        bins: shift.bins,
        auc_change: Estimate::default(),
        auc_z: None,
        auc_p: None,
        auc_p_adjusted: None,
        judged: false,
        verdict: Verdict::Unclear,
        gini_ratio: None,
        reference_blank_share: blank_share(before),
        blank_share: blank_share(after),
        blank_p: upper_tail(rise_z(before, after)),
        periods: if subject.table.labelled {
            Vec::new()
        } else {
            groups::all(subject).groups
        },
    }
}

pub fn add_outcomes(
    stability: &mut [Stability],
    evaluations: &[Evaluation],
    confidence: f64,
    z: f64,
) {
    for line in stability.iter_mut() {
        let find = |sample: &String| {
            evaluations
                .iter()
                .find(|found| found.model == line.model && found.sample == *sample)
        };
        let Some((before, after)) = find(&line.reference).zip(find(&line.sample)) else {
            continue;
        };
        let Some((from, to)) = before.auc.value.zip(after.auc.value) else {
            continue;
        };
        let variance = before
            .auc
            .variance
            .zip(after.auc.variance)
            .map(|(a, b)| a + b);
        line.auc_change = Estimate::normal(to - from, variance, z);
        line.auc_z = auc::unpaired_z(after.auc, before.auc);
        // A reference that separates perfectly, as an overfitted model's does, has no variance but can still fall.
        let from_perfect = after
            .auc
            .variance
            .filter(|_| from == 1.0)
            .map(|variance| (to - from) / variance.sqrt());
        line.auc_p = line.auc_z.or(from_perfect).map(two_sided_p);
        line.judged = before.is_judged() && after.is_judged();
        line.gini_ratio = after
            .gini
            .zip(before.gini.filter(|&gini| gini > 0.0))
            .map(|(after, before)| after / before);
    }
    let adjusted = holm(&stability.iter().map(|line| line.auc_p).collect::<Vec<_>>());
    for (line, p) in stability.iter_mut().zip(adjusted) {
        line.auc_p_adjusted = p;
        line.verdict = Verdict::of(
            line.auc_change.value.unwrap_or_default(),
            p.filter(|_| line.judged),
            confidence,
        );
    }
}
