//! What segments, periods and folds have in common.

use std::collections::{HashMap, HashSet};

use crate::report::at::{At, at};
use crate::report::document::{Block, Cell, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::table::TableOf;
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about, highest};
use crate::results::{Evaluation, Group, GroupKind};

/// One group of one model.
pub struct Line<'a> {
    pub model: &'a String,
    pub sample: &'a String,
    pub group: At<'a, Group>,
}

pub fn of<'a>(subject: &EvaluationAt<'a>, role: GroupKind, by: &str) -> Vec<At<'a, Group>> {
    at!(subject.groups).matching(|group| group.role == role && group.by == by)
}

/// Each group of one column in turn, with a line for each model in focus.
pub fn in_focus<'a>(writer: &Writer<'a>, kind: GroupKind, by: &str) -> Vec<Line<'a>> {
    let mut lines: Vec<Line> = writer
        .focus
        .iter()
        .flat_map(|subject| labelled(subject, kind, by))
        .collect();
    let place: HashMap<&String, usize> = names(&lines).into_iter().zip(0..).collect();
    lines.sort_by_key(|line| place[&line.group.group]);
    lines
}

pub fn labelled<'a>(subject: &EvaluationAt<'a>, kind: GroupKind, by: &str) -> Vec<Line<'a>> {
    let Evaluation { model, sample, .. } = subject.value;
    of(subject, kind, by)
        .into_iter()
        .map(|group| Line {
            model,
            sample,
            group,
        })
        .collect()
}

/// The groups' names in order. A model may have scored none of some group's rows, so the fullest model's come first.
pub fn names<'a>(lines: &[Line<'a>]) -> Vec<&'a String> {
    let size = |model: &String| lines.iter().filter(|line| line.model == model).count() as f64;
    let mut models: Vec<&String> = lines.iter().map(|line| line.model).collect();
    models.sort();
    models.dedup();
    let fullest = highest(models, |model| size(model));
    let mut seen = HashSet::new();
    let in_order = lines
        .iter()
        .filter(|line| Some(line.model) == fullest)
        .chain(lines);
    in_order
        .map(|Line { group, .. }| &group.value.group)
        .filter(|name| seen.insert(*name))
        .collect()
}

pub fn table(writer: &Writer, kind: TableKind, caption: Text, lines: &[Line]) -> Block {
    let role = lines
        .first()
        .map_or(GroupKind::Segment, |line| line.group.role);
    let any = |has: fn(&Group) -> bool| lines.iter().any(|line| has(&line.group));
    let labelled = any(|group| group.rate.value.is_some());
    let predicted = role != GroupKind::Fold
        && !any(|group| group.mean_score.is_none() && !group.is_mostly_unscored())
        && any(|group| group.mean_score.is_some());
    let spans_samples =
        role == GroupKind::Period && lines.iter().any(|line| line.sample != lines[0].sample);
    let missing = if role == GroupKind::Period {
        "groups.period_missing"
    } else {
        "groups.missing"
    };
    writer
        .table(kind, caption, lines)
        .text(&name_of(role), |line| name(writer, &line.group))
        .when(spans_samples, |table| {
            table.name("sample", |line| line.sample)
        })
        .when(writer.many_models(), |table| {
            table.name("model", |line| line.model)
        })
        .when(labelled, |table| ranking_columns(writer, table, role))
        .when(any(|group| group.psi.is_some()), |table| {
            table.number("psi", |Line { group, .. }| {
                show!(group.psi, Statistic).strong_if(group.shifted)
            })
        })
        .when(any(has_unscored), |table| {
            table.number("blank_score", |Line { group, .. }| {
                show!(group.unscored, Count)
            })
        })
        .when(any(lacks_outcomes), |table| {
            table.number("scored", |Line { group, .. }| show!(group.scored, Count))
        })
        .number(
            if any(lacks_outcomes) {
                "measured"
            } else {
                "rows"
            },
            |Line { group, .. }| show!(group.rows, Count),
        )
        .when(labelled, |table| rate_columns(writer, table, role))
        .when(predicted, |table| {
            table.number("predicted_rate", |Line { group, .. }| {
                show!(group.mean_score, Percent)
            })
        })
        .when(any(is_too_small), |table| {
            table.note(writer.text("groups.unjudged_note", vars![]))
        })
        .when(any(|group| group.shifted), |table| {
            table.note(writer.text("groups.psi_note", vars![]))
        })
        .note(writer.text("common.plain_counts_note", vars![]))
        .missing(missing)
        .block()
}

fn has_unscored(group: &Group) -> bool {
    group.unscored.is_some_and(|rows| rows > 0)
}

fn lacks_outcomes(group: &Group) -> bool {
    group.scored.is_some_and(|scored| scored > group.rows)
}

fn is_too_small(group: &Group) -> bool {
    group.rate.value.is_some() && !group.judged
}

fn name(writer: &Writer, group: &Group) -> Text {
    writer.text(
        "groups.name",
        vars![
            name = writer.group_name(&group.group),
            marked = is_too_small(group)
        ],
    )
}

type GroupTable<'t, 'a> = TableOf<'t, Line<'a>>;

fn rate_columns<'t, 'a>(
    writer: &Writer,
    table: GroupTable<'t, 'a>,
    role: GroupKind,
) -> GroupTable<'t, 'a> {
    table
        .number("positives", |Line { group, .. }| match group.rate.value {
            Some(_) => show!(group.positives, Count),
            None => Cell::missing(),
        })
        .number("rate", |Line { group, .. }| {
            show!(group.rate.value, Percent)
        })
        .when(role != GroupKind::Fold, |table| {
            table.number("interval", |Line { group, .. }| {
                writer.interval(at!(group.rate), Percent)
            })
        })
}

/// Monitors follow Gini over time; elsewhere the AUC is usual.
fn ranking_columns<'t, 'a>(
    writer: &Writer,
    table: GroupTable<'t, 'a>,
    role: GroupKind,
) -> GroupTable<'t, 'a> {
    if role == GroupKind::Period {
        return table
            .number("gini", |Line { group, .. }| {
                show!(group.gini.value, Statistic)
            })
            .number("interval", |Line { group, .. }| {
                writer.interval(at!(group.gini), Statistic)
            });
    }
    table
        .number("auc", |Line { group, .. }| {
            show!(group.auc.value, Statistic)
        })
        .number("interval", |Line { group, .. }| {
            writer.range(
                show!(group.auc.low, Statistic),
                show!(group.auc.high, Statistic),
            )
        })
        .number("top_decile_lift", |Line { group, .. }| {
            show!(group.top_decile_lift, Ratio)
        })
}

/// What a sentence about the spread of one model's groups can say.
pub fn spread(writer: &Writer, subject: &EvaluationAt, role: GroupKind, by: &str) -> Variables {
    let groups = of(subject, role, by);
    let judged: Vec<_> = groups.iter().filter(|group| group.judged).collect();
    let area = |group: &&At<Group>| group.auc.value.unwrap_or_default();
    let lowest = highest(judged.iter().copied(), |group| -area(group));
    let top = highest(judged.iter().copied(), area);
    let figure = |group: &At<Group>| {
        if role == GroupKind::Period {
            show!(group.gini.value, Statistic)
        } else {
            show!(group.auc.value, Statistic)
        }
    };
    let grouping = subject
        .groupings
        .iter()
        .find(|grouping| grouping.role == role && grouping.by == by);
    let weakest = grouping
        .and_then(|grouping| grouping.weakest)
        .filter(|weakest| weakest.clear);
    let weak = grouping
        .map(|grouping| grouping.weak.as_slice())
        .unwrap_or_default();
    let name = |&index: &usize| writer.group_name(&subject.groups[index].group).plain();
    let lowest_is_weak = lowest.is_some_and(|lowest| {
        weak.iter()
            .any(|&index| subject.groups[index].group == lowest.group)
    });
    let variables = vars![
        by = by,
        also_weak = writer.list(weak.iter().skip(1).map(name)),
        lowest_is_weak = lowest_is_weak,
        comparable = judged.len() > 1,
        lowest = lowest.map(|group| writer.group_name(&group.group)),
        low = lowest.map(figure),
        highest = top.map(|group| writer.group_name(&group.group)),
        high = top.map(figure),
        weak = weakest.map(|weakest| writer.group_name(&subject.groups[weakest.group].group)),
        some_too_small = judged.len() < groups.len(),
    ];
    [about(subject), variables].concat()
}
