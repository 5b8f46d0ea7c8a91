//! Each sample against the reference.

use super::groups;
use super::scope::Scope;
use super::settings::Settings;
use crate::measure::distributions::upper_tail;
use crate::measure::psi::{self, Baseline, Shift};
use crate::measure::significance::holm;
use crate::measure::{auc_groups, rates, ratio};
use crate::ranking::{Mass, Selection};
use crate::results::{Evaluation, ShiftSize, Stability, Tally, Verdict};

/// One model on the reference sample.
pub struct Reference<'a> {
    pub tally: &'a Tally,
    pub baseline: Baseline,
}

/// The change in scores. `add_outcomes` adds the change in AUC.
pub fn shift(scope: &Scope, reference: &Reference) -> Stability {
    let tally = &scope.ranked.tally;
    let shift = reference
        .baseline
        .shift(scope.ranked.population(), scope.settings.confidence);
    let before = blanks(reference.tally);
    let after = blanks(tally);
    let share = |rows: Selection| ratio(rows.positives.weight, rows.all().weight).unwrap_or(0.0);
    Stability {
        model: tally.model.clone(),
        reference: reference.tally.sample.clone(),
        sample: tally.sample.clone(),
        psi: shift.psi,
        psi_critical: shift.critical,
        psi_p: shift.p,
        shift: size_of(&shift),
        bins: shift.bins,
        reference_blank_share: share(before),
        blank_share: share(after),
        blank_p: upper_tail(rates::rise_z(before, after)),
        periods: if scope.table.labelled {
            Vec::new()
        } else {
            groups::all(scope).groups
        },
        ..Stability::default()
    }
}

fn size_of(shift: &Shift) -> ShiftSize {
    match shift.psi {
        None => ShiftSize::Unknown,
        Some(_) if !shift.is_beyond_chance() => ShiftSize::Chance,
        Some(index) if index < psi::MARKED => ShiftSize::Small,
        Some(_) => ShiftSize::Marked,
    }
}

/// The rows, with those that have no score as the positives.
fn blanks(tally: &Tally) -> Selection {
    Selection {
        positives: Mass::of_count(tally.blank_score as f64),
        negatives: Mass::of_count((tally.used + tally.control) as f64),
    }
}

pub fn add_outcomes(stability: &mut [Stability], evaluations: &[Evaluation], settings: &Settings) {
    for line in stability.iter_mut() {
        let find = |sample: &str| {
            evaluations
                .iter()
                .find(|found| found.model == line.model && found.sample == sample)
        };
        let Some((before, after)) = find(&line.reference).zip(find(&line.sample)) else {
            continue;
        };
        let Some(change) = auc_groups::change(before.auc, after.auc, settings.z) else {
            continue;
        };
        line.auc_change = change.estimate;
        line.auc_z = change.z;
        line.auc_p = change.p;
        line.gini_ratio = change.gini_ratio;
        line.judged = before.judged && after.judged;
    }
    let p_values: Vec<Option<f64>> = stability.iter().map(|line| line.auc_p).collect();
    for (line, adjusted) in stability.iter_mut().zip(holm(&p_values)) {
        line.auc_p_adjusted = adjusted;
        if line.judged {
            line.verdict = Verdict::of(line.auc_change.value, adjusted, settings.confidence);
        }
    }
}
