//! The figures of each segment, period and fold.

use rayon::prelude::*;

use super::parts::{self, Divider, Part};
use super::periods;
use super::scope::Scope;
use crate::measure::auc_groups::{self, GroupArea};
use crate::measure::folds::{self, Folds};
use crate::measure::interval::{self, Estimate};
use crate::measure::psi::Shift;
use crate::measure::significance::{bonferroni, enough_of_each_class, is_significant};
use crate::measure::{auc, calibration, depth, group_level, ks, ratio};
use crate::ranking::Ranking;
use crate::results::{CheckedFigures, Group, GroupKind, Grouping, Weakest};
use crate::spec::Ties;

#[derive(Default)]
pub struct Grouped {
    pub groups: Vec<Group>,
    pub groupings: Vec<Grouping>,
    pub latest_period: Option<usize>,
    pub recent: Option<Group>,
    pub folds: Option<Folds>,
}

pub fn all(scope: &Scope) -> Grouped {
    let mut grouped = Grouped::default();
    for divider in parts::dividers(scope) {
        let parts = parts::parts(scope, divider);
        let first = grouped.groups.len();
        let mut groups = groups(scope, divider, &parts);
        grouped
            .groupings
            .push(compare(scope, divider, &parts, &mut groups, first));
        let mut latest = None;
        match divider.kind {
            GroupKind::Segment => {}
            GroupKind::Period => {
                latest = periods::latest(&groups);
                grouped.latest_period = latest.map(|index| first + index);
                grouped.recent = recent(scope, divider, &groups);
            }
            GroupKind::Fold => {
                let named = parts.iter().filter(|part| !part.name.is_empty());
                grouped.folds = folds::folds(named.map(|part| &part.ranking));
            }
        }
        let each_is_checked = scope.settings.is_checked_by(divider.by);
        for (index, (group, part)) in groups.iter_mut().zip(&parts).enumerate() {
            let is_checked = each_is_checked
                || (latest == Some(index) && !scope.settings.spec.checks.is_empty());
            if is_checked && group.judged {
                group.checked = checked_figures(scope, part, group);
            }
        }
        grouped.groups.extend(groups);
    }
    grouped
}

fn groups(scope: &Scope, divider: Divider, parts: &[Part]) -> Vec<Group> {
    let shifts = match divider.kind {
        GroupKind::Period => periods::shifts(scope, parts),
        GroupKind::Segment => parts
            .iter()
            .map(|part| segment_shift(scope, divider, part).unwrap_or_default())
            .collect(),
        GroupKind::Fold => vec![Shift::default(); parts.len()],
    };
    let mut groups: Vec<Group> = parts
        .par_iter()
        .zip(shifts)
        .map(|(part, shift)| group(scope, divider, part, &shift))
        .collect();
    if scope.table.labelled && divider.kind != GroupKind::Fold {
        add_levels(scope, parts, &mut groups);
    }
    groups
}

fn group(scope: &Scope, divider: Divider, part: &Part, shift: &Shift) -> Group {
    let settings = scope.settings;
    let ranking = &part.ranking;
    let rows = ranking.total();
    let auc = auc::auc(ranking, settings.z);
    let rate = if scope.table.labelled {
        interval::rate(rows, &scope.ranked.ranking, settings.z)
    } else {
        Estimate::default()
    };
    // The prediction stands beside the observed rate, so it is of the same rows wherever there are any.
    let predicted_on = if ranking.is_empty() {
        part.population()
    } else {
        ranking
    };
    let predicts = scope.ranked.model.is_probability() && !predicted_on.is_empty();
    Group {
        by: divider.by.to_owned(),
        role: divider.kind,
        group: part.name.to_owned(),
        rows: rows.all().count as u64,
        scored: divider
            .counts_scores
            .then(|| part.population().total().all().count as u64),
        unscored: part.unscored,
        positives: rows.positives.count as u64,
        judged: enough_of_each_class(rows),
        rate,
        mean_score: predicts.then(|| calibration::mean_score(predicted_on)),
        level: None,
        auc,
        shortfall: None,
        gini: auc.gini(),
        ks: ks::ks(ranking).value,
        top_decile_lift: depth::lift_at(ranking, depth::TOP_DECILE, settings.spec.ties),
        psi: shift.psi,
        psi_critical: shift.critical,
        shifted: shift.is_beyond_chance(),
        psi_p: shift.p,
        psi_noise: shift.noise,
        flagged: if divider.counts_scores {
            scope.flagged(part.population())
        } else {
            None
        },
        decision: if divider.counts_scores {
            scope.confusion(ranking)
        } else {
            None
        },
        checked: None,
    }
}

/// The last few periods as one, against all earlier ones.
fn recent(scope: &Scope, divider: Divider, periods: &[Group]) -> Option<Group> {
    let stretch = periods::last_stretch(periods);
    let members: Vec<&str> = stretch.iter().map(|period| period.group.as_str()).collect();
    let name = format!("{} – {}", members.first()?, members.last()?);
    let (part, earlier) = parts::pooled(scope, divider, &members, &name)?;
    let mut group = Group {
        scored: None,
        flagged: None,
        ..group(scope, divider, &part, &Shift::default())
    };
    let area = |ranking: &Ranking| GroupArea {
        auc: auc::auc(ranking, scope.settings.z),
        positives: ranking.total().positives,
    };
    group.shortfall = auc_groups::shortfall(&[area(&part.ranking), area(&earlier)], 0);
    // Nothing is asked of its level beside the whole sample's.
    let level = |predicted| {
        group_level::level(
            &part.ranking,
            group.rate,
            predicted,
            1.0,
            &scope.ranked.ranking,
        )
    };
    group.level = group.mean_score.and_then(level);
    group.checked = checked_figures(scope, &part, &group);
    group.judged.then_some(group)
}

fn segment_shift(scope: &Scope, divider: Divider, part: &Part) -> Option<Shift> {
    let baseline = scope.reference?.of_segment(divider.by, part.name)?;
    Some(baseline.shift(part.population(), scope.settings.confidence))
}

fn checked_figures(scope: &Scope, part: &Part, group: &Group) -> Option<CheckedFigures> {
    let settings = scope.settings;
    let ranking = &part.ranking;
    let area = GroupArea {
        auc: group.auc,
        positives: ranking.total().positives,
    };
    let auc = match area.auc.variance {
        Some(_) => area.auc.estimate(),
        None => Estimate::normal(area.auc.value?, Some(area.variance()), settings.z),
    };
    let depths = settings.spec.checks.iter().filter_map(|check| check.depth);
    Some(CheckedFigures {
        auc,
        ks: ks::estimate(ranking, settings.z),
        depths: depths
            .map(|depth| depth::at(ranking, depth.0, Ties::Share, settings.z))
            .collect(),
    })
}

/// Tests each group's predicted rate, where the score is a probability.
fn add_levels(scope: &Scope, parts: &[Part], groups: &mut [Group]) {
    let whole = &scope.ranked.ranking;
    let expected = parts
        .iter()
        .zip(&*groups)
        .filter_map(|(part, group)| Some(group.mean_score? * part.ranking.total().all().weight));
    let Some(overall) = ratio(whole.total().positives.weight, expected.sum()) else {
        return;
    };
    for (part, group) in parts.iter().zip(groups) {
        if !part.ranking.is_empty()
            && let Some(predicted) = group.mean_score
        {
            group.level = group_level::level(&part.ranking, group.rate, predicted, overall, whole);
        }
    }
}

/// Sets each group against the others. `first` is the index that the first of them has among all of the evaluation's.
fn compare(
    scope: &Scope,
    divider: Divider,
    parts: &[Part],
    groups: &mut [Group],
    first: usize,
) -> Grouping {
    let settings = scope.settings;
    let area = |(part, group): (&Part, &Group)| GroupArea {
        auc: group.auc,
        positives: part.ranking.total().positives,
    };
    let areas: Vec<GroupArea> = parts.iter().zip(&*groups).map(area).collect();
    let mut judged: Vec<usize> = (0..groups.len())
        .filter(|&index| groups[index].judged)
        .collect();
    let value = |index: usize| areas[index].auc.value.unwrap_or_default();
    judged.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
    let judged_areas: Vec<GroupArea> = judged.iter().map(|&index| areas[index]).collect();

    let mut lowest_first = Vec::new();
    for (place, &index) in judged.iter().enumerate() {
        let Some(shortfall) = auc_groups::shortfall(&judged_areas, place) else {
            continue;
        };
        groups[index].shortfall = Some(shortfall);
        let p = bonferroni(shortfall.p, judged.len());
        lowest_first.push(Weakest {
            group: first + index,
            others: shortfall.others,
            p,
            clear: is_significant(p, settings.confidence),
        });
    }
    let weak = || lowest_first.iter().filter(|group| group.clear);
    Grouping {
        by: divider.by.to_owned(),
        role: divider.kind,
        within: auc_groups::within(&areas, settings.z),
        weakest: weak().next().or(lowest_first.first()).copied(),
        weak: weak().map(|weak| weak.group).collect(),
    }
}
