//! Segments, periods and folds.

use rayon::prelude::*;

use super::evaluation::Subject;
use crate::dataset::Categories;
use crate::measure::calibration::score_sum;
use crate::measure::distributions::upper_tail;
use crate::measure::folds::{self, Folds};
use crate::measure::psi::{Baseline, Shift};
use crate::measure::{auc, interval, ks};
use crate::ranking::{Cut, Mass, Ranking};
use crate::results::{FEW, Group, GroupKind, Grouping, Weakest};

#[derive(Default)]
pub struct Grouped {
    pub groups: Vec<Group>,
    pub groupings: Vec<Grouping>,
    pub folds: Option<Folds>,
}

pub fn all(subject: &Subject) -> Grouped {
    let (spec, table) = (subject.context.spec, subject.table);
    let segments = spec
        .segments
        .iter()
        .zip(&table.segments)
        .map(|column| (GroupKind::Segment, column));
    let period = spec
        .period
        .as_ref()
        .zip(table.period.as_ref())
        .map(|column| (GroupKind::Period, column));
    let fold = spec
        .fold
        .as_ref()
        .zip(table.fold.as_ref())
        .map(|column| (GroupKind::Fold, column));
    let mut grouped = Grouped::default();
    for (role, (by, column)) in segments.chain(period).chain(fold) {
        if !table.labelled && role != GroupKind::Period {
            continue;
        }
        let parts = parts(subject, column);
        let first_period =
            first_full(&parts).filter(|_| role == GroupKind::Period && subject.baseline.is_none());
        let own_baseline =
            first_period.and_then(|index| subject.context.baseline(&parts[index].1).ok());
        let baseline = subject
            .baseline
            .or(own_baseline.as_ref())
            .filter(|_| role == GroupKind::Period);
        let groups: Vec<Group> = (parts.par_iter().enumerate())
            .map(|(index, (name, ranking))| {
                let is_baseline = first_period == Some(index);
                Group {
                    by: by.clone(),
                    group: (*name).clone(),
                    ..group(subject, role, ranking, baseline.filter(|_| !is_baseline))
                }
            })
            .collect();
        let areas: Vec<_> = groups
            .iter()
            .zip(&parts)
            .map(|(group, (_, part))| (group.auc, part.total().positives))
            .collect();
        grouped.groupings.push(Grouping {
            by: by.clone(),
            role,
            within: auc::within(&areas, subject.context.z),
            weakest: weakest(&groups, &areas).map(|weakest| Weakest {
                group: weakest.group + grouped.groups.len(),
                ..weakest
            }),
        });
        grouped.groups.extend(groups);
        if role == GroupKind::Fold {
            grouped.folds = folds::folds(
                parts
                    .iter()
                    .filter(|(name, _)| !name.is_empty())
                    .map(|(_, ranking)| ranking),
            );
        }
    }
    grouped
}

/// The groups that have rows.
fn parts<'a>(subject: &Subject, column: &'a Categories) -> Vec<(&'a String, Ranking)> {
    let rankings = subject
        .ranked
        .ranking
        .split(column.names.len(), subject.weighing, |row| {
            Some(column.codes[row])
        });
    column
        .names
        .iter()
        .zip(rankings)
        .filter(|(_, ranking)| !ranking.is_empty())
        .collect()
}

/// The first period with at least half the usual rows. A stub of a period would hide any drift in its own noise.
fn first_full(periods: &[(&String, Ranking)]) -> Option<usize> {
    let sizes: Vec<u64> = periods
        .iter()
        .map(|(_, ranking)| ranking.total().all().count as u64)
        .collect();
    let mut rising = sizes.clone();
    rising.sort_unstable();
    sizes
        .iter()
        .position(|&size| 2 * size >= rising[rising.len() / 2])
}

fn group(
    subject: &Subject,
    role: GroupKind,
    ranking: &Ranking,
    baseline: Option<&Baseline>,
) -> Group {
    let (context, rows) = (subject.context, ranking.total());
    let auc = auc::auc(ranking, context.z);
    let shift = baseline.map_or_else(Shift::default, |baseline| {
        baseline.shift(ranking, context.spec.confidence.0)
    });
    let top_decile = || ranking.select(ranking.edge_at_depth(0.1).settle(context.spec.ties));
    Group {
        by: String::new(),
        role,
        group: String::new(),
        rows: rows.all().count as u64,
        positives: rows.positives.count as u64,
        judged: rows.positives.count.min(rows.negatives.count) >= FEW as f64,
        rate: if subject.table.labelled {
            interval::rate(rows, &subject.ranked.ranking, context.z)
        } else {
            Default::default()
        },
        mean_score: (subject.ranked.model.is_probability())
            .then(|| score_sum(ranking, Cut::default(), ranking.end()) / rows.all().weight),
        auc,
        gini: auc.gini(),
        ks: ranking.has_both_classes().then(|| ks::widest(ranking).1),
        top_decile_lift: ranking
            .has_both_classes()
            .then(|| top_decile().rate() / rows.rate()),
        psi: shift.psi,
        psi_critical: shift.critical,
    }
}

/// `areas` holds each group's AUC and its positives.
fn weakest(groups: &[Group], areas: &[(auc::Auc, Mass)]) -> Option<Weakest> {
    let judged: Vec<usize> = (0..groups.len())
        .filter(|&index| groups[index].judged)
        .collect();
    let against_others = |&group: &usize| {
        let others: Vec<_> = judged
            .iter()
            .filter(|&&other| other != group)
            .map(|&other| areas[other])
            .collect();
        let others = auc::within(&others, 0.0);
        let p = upper_tail(-auc::unpaired_z(groups[group].auc, others)?) * judged.len() as f64;
        Some(Weakest {
            group,
            others: others.value?,
            p,
        })
    };
    let weakest = judged
        .iter()
        .filter_map(against_others)
        .min_by(|a, b| a.p.total_cmp(&b.p))?;
    Some(Weakest {
        p: weakest.p.min(1.0),
        ..weakest
    })
}
