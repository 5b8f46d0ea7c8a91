//! Each sample against the reference.

use super::reference::Reference;
use super::scope::Scope;
use super::settings::Settings;
use super::{grading, groups, mix};
use crate::measure::binomial;
use crate::measure::design::Design;
use crate::measure::distributions::upper_tail;
use crate::measure::significance::holm;
use crate::measure::{auc_groups, rates, ratio};
use crate::ranking::{Mass, Selection};
use crate::results::{
    Evaluation, FileRates, GroupKind, Sample, ShiftSize, Stability, Tally, Verdict,
};

/// The change in scores. `add_outcomes` adds the change in AUC.
pub fn shift(scope: &Scope, reference: &Reference) -> Stability {
    let tally = &scope.ranked.tally;
    let shift = reference
        .baseline
        .shift(scope.ranked.population(), scope.settings.confidence);
    let before = blanks(&reference.model.tally);
    let after = blanks(tally);
    let share = |rows: Selection| ratio(rows.positives.weight, rows.all().weight).unwrap_or(0.0);
    // A labelled sample's evaluation holds these.
    let mut groups = Vec::new();
    let mut flagged = None;
    let mut grades = Vec::new();
    if !scope.table.labelled {
        groups = groups::all(scope).groups;
        grades = grading::shares(scope);
        flagged = scope.flagged(scope.ranked.population());
    }
    let (periods, segments) = groups
        .into_iter()
        .partition(|group| group.role == GroupKind::Period);
    Stability {
        model: tally.model.clone(),
        reference: reference.model.tally.sample.clone(),
        sample: tally.sample.clone(),
        psi: shift.psi,
        psi_critical: shift.critical,
        psi_p: shift.p,
        shift: ShiftSize::of(shift.psi, shift.is_beyond_chance()),
        mix: match shift.psi {
            Some(psi) if shift.is_beyond_chance() => mix::all(scope, reference, psi),
            _ => Vec::new(),
        },
        bins: shift.bins,
        reference_blank_share: share(before),
        blank_share: share(after),
        blank_p: upper_tail(rates::rise_z(before, after)),
        periods,
        segments,
        flagged,
        grades,
        ..Stability::default()
    }
}

/// The rows, with those that have no score as the positives.
fn blanks(tally: &Tally) -> Selection {
    Selection {
        positives: Mass::of_count(tally.unscored as f64),
        negatives: Mass::of_count((tally.meant() - tally.unscored) as f64),
    }
}

pub fn add_outcomes(
    stability: &mut [Stability],
    evaluations: &[Evaluation],
    samples: &[Sample],
    settings: &Settings,
) {
    for line in stability.iter_mut() {
        let find = |sample: &str| {
            evaluations
                .iter()
                .find(|found| found.model == line.model && found.sample == sample)
        };
        let Some((before, after)) = find(&line.reference).zip(find(&line.sample)) else {
            continue;
        };
        let shares_rate = |name: &str| {
            samples
                .iter()
                .any(|sample| sample.name == name && sample.shares_true_rate)
        };
        if shares_rate(&line.reference) && shares_rate(&line.sample) {
            line.file_rates = file_rates(before, after);
        }
        let Some(change) = auc_groups::change(before.auc, after.auc, settings.z) else {
            continue;
        };
        line.auc_change = change.estimate;
        line.gini_change = change.estimate.value.map(auc_groups::gini_change);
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

fn file_rates(before: &Evaluation, after: &Evaluation) -> Option<FileRates> {
    let counted = |found: &Evaluation| Selection {
        positives: Mass::of_count(found.positives as f64),
        negatives: Mass::of_count(found.negatives as f64),
    };
    let rate = |found: &Evaluation| ratio(found.positives as f64, found.rows as f64);
    let rise = rates::rise_z(counted(before), counted(after));
    let fall = rates::rise_z(counted(after), counted(before));
    let from_reference = 2.0 * upper_tail(rise.max(fall));
    // A sample that has the true rate as it stands, beside an oversampled reference, hides nothing.
    let from_given = binomial::tails(counted(after), after.true_rate?, Design::EVEN).two_sided_p();
    Some(FileRates {
        reference: rate(before)?,
        sample: rate(after)?,
        p: from_reference.max(from_given).min(1.0),
    })
}
