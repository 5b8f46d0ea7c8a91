//! Sets each protected group against its column's reference group.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::settings::Settings;
use crate::diagnostic::{Diagnostic, Result, suggestion};
use crate::measure::decision::Confusion;
use crate::measure::gap::gap;
use crate::measure::interval::Estimate;
use crate::measure::significance::{FEW, Side, holm, is_significant};
use crate::results::{Evaluation, Fairness, Gaps, Group, GroupKind, Stability};
use crate::spec::{Protected, SpecFile};

/// One model's groups on one sample.
struct Divided<'a> {
    model: &'a str,
    sample: &'a str,
    groups: &'a [Group],
}

/// Fails if the spec names a reference group that no sample has.
pub fn compare(
    file: &SpecFile,
    settings: &Settings,
    evaluations: &[Evaluation],
    stability: &[Stability],
) -> Result<Vec<Fairness>> {
    let labelled = evaluations.iter().map(|found| Divided {
        model: &found.model,
        sample: &found.sample,
        groups: &found.groups,
    });
    let unlabelled = stability.iter().map(|line| Divided {
        model: &line.model,
        sample: &line.sample,
        groups: &line.segments,
    });
    let all: Vec<Divided> = labelled.chain(unlabelled).collect();
    let mut references = Vec::new();
    for (index, protected) in file.spec.protected.iter().enumerate() {
        let reference = reference_group(protected, &all)
            .map_err(|fault| fault.at(file.place(&format!("protected.{index}.reference"))))?;
        references.extend(reference.map(|name| (protected.column.as_str(), name)));
    }
    let mut compared = Vec::new();
    for divided in &all {
        let mut lines: Vec<Fairness> = references
            .iter()
            .flat_map(|&(by, reference)| of_column(settings, divided, by, reference))
            .collect();
        judge(&mut lines, settings.confidence);
        compared.extend(lines);
    }
    Ok(compared)
}

fn groups_of<'a>(divided: &Divided<'a>, by: &'a str) -> impl Iterator<Item = &'a Group> + use<'a> {
    divided
        .groups
        .iter()
        .filter(move |group| group.role == GroupKind::Segment && group.by == by)
}

/// The same group for every model and sample: the one that is named, or else the largest. None if all are blank.
fn reference_group<'a>(
    protected: &'a Protected,
    all: &[Divided<'a>],
) -> Result<Option<&'a str>, Diagnostic> {
    let mut sizes: BTreeMap<&str, u64> = BTreeMap::new();
    for group in all
        .iter()
        .flat_map(|divided| groups_of(divided, &protected.column))
    {
        *sizes.entry(&group.group).or_default() += group.rows;
    }
    sizes.remove("");
    let Some(named) = &protected.reference else {
        let largest = sizes.into_iter().min_by_key(|&(_, rows)| Reverse(rows));
        return Ok(largest.map(|(name, _)| name));
    };
    match sizes
        .keys()
        .find(|name| name.to_lowercase() == named.to_lowercase())
    {
        Some(name) => Ok(Some(name)),
        None => Err(Diagnostic::new(format!(
            "no row has \"{named}\" in the column \"{}\"",
            protected.column
        ))
        .remedy(suggestion(named, sizes.keys().copied()))),
    }
}

fn of_column(settings: &Settings, divided: &Divided, by: &str, reference: &str) -> Vec<Fairness> {
    let Some(reference) = groups_of(divided, by).find(|group| group.group == reference) else {
        return Vec::new();
    };
    let others = groups_of(divided, by).filter(|group| group.group != reference.group);
    others
        .map(|group| against(settings, divided, group, reference))
        .collect()
}

fn against(settings: &Settings, divided: &Divided, group: &Group, reference: &Group) -> Fairness {
    let gap_in = |figure: &dyn Fn(&Group) -> Option<Estimate>| {
        gap(
            figure(group).unwrap_or_default(),
            figure(reference).unwrap_or_default(),
            settings.z,
        )
    };
    let of_decision =
        |figure: fn(Confusion) -> Estimate| gap_in(&|group| group.decision.map(figure));
    let gaps = Gaps {
        share_flagged: gap_in(&|group| Some(group.flagged?.share)),
        false_positive_rate: of_decision(|decision| decision.estimates.false_positive_rate),
        sensitivity: of_decision(|decision| decision.estimates.sensitivity),
        precision: of_decision(|decision| decision.estimates.precision),
        observed_expected: gap_in(&|group| Some(group.level?.observed_expected)),
        rate: gap_in(&|group| Some(group.rate)),
    };
    let has_scores = |group: &Group| group.scored.unwrap_or(group.rows) >= FEW;
    Fairness {
        model: divided.model.to_owned(),
        sample: divided.sample.to_owned(),
        by: group.by.clone(),
        group: group.group.clone(),
        reference: reference.group.clone(),
        judged: group.judged && reference.judged,
        share_judged: has_scores(group) && has_scores(reference),
        share_ratio: gaps.share_flagged.ratio.value,
        gain_difference: gaps.sensitivity.difference.value,
        false_positive_rate_difference: gaps.false_positive_rate.difference.value,
        gaps,
    }
}

/// Gives each gap its side, by Holm's method over all gaps of one model and sample. A tiny group's are not tested.
fn judge(lines: &mut [Fairness], confidence: f64) {
    let tested = lines.iter_mut().filter(|line| line.share_judged);
    let mut gaps: Vec<_> = tested.flat_map(|line| line.gaps.each_mut()).collect();
    let p_values: Vec<Option<f64>> = gaps.iter().map(|gap| gap.p).collect();
    for (gap, adjusted) in gaps.iter_mut().zip(holm(&p_values)) {
        if is_significant(adjusted, confidence) {
            gap.side = Side::of(gap.difference, 0.0);
        }
    }
}
