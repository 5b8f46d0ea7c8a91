//! What segments, periods and folds have in common.

use crate::report::at::{At, at};
use crate::report::document::{Block, Cell, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about, highest};
use crate::results::{Group, GroupKind};

/// One group of one model.
pub type Line<'a> = (&'a String, At<'a, Group>);

pub fn of<'a>(subject: &EvaluationAt<'a>, role: GroupKind, by: &str) -> Vec<At<'a, Group>> {
    at!(subject.groups).matching(|group| group.role == role && group.by == by)
}

/// Each group in turn, with a line for each model.
pub fn lines<'a>(
    models: impl IntoIterator<Item = (&'a String, Vec<At<'a, Group>>)>,
) -> Vec<Line<'a>> {
    let mut lines: Vec<Line> = models
        .into_iter()
        .flat_map(|(model, groups)| groups.into_iter().map(move |group| (model, group)))
        .collect();
    let order = names(&lines);
    lines.sort_by_cached_key(|(_, group)| order.iter().position(|name| **name == group.group));
    lines
}

/// The groups' names in order. A model may have scored none of some group's rows, so the fullest model's come first.
pub fn names<'a>(lines: &[Line<'a>]) -> Vec<&'a String> {
    let size = |model: &String| lines.iter().filter(|line| line.0 == model).count() as f64;
    let mut models: Vec<&String> = lines.iter().map(|line| line.0).collect();
    models.sort();
    models.dedup();
    let fullest = highest(models, |model| size(model));
    let mut seen = std::collections::HashSet::new();
    let in_order = lines
        .iter()
        .filter(|line| Some(line.0) == fullest)
        .chain(lines);
    in_order
        .map(|(_, group)| &group.value.group)
        .filter(|name| seen.insert(*name))
        .collect()
}

pub fn table(writer: &Writer, kind: TableKind, caption: Text, lines: &[Line]) -> Block {
    let role = lines
        .first()
        .map_or(GroupKind::Segment, |(_, group)| group.role);
    let any = |has: fn(&Group) -> bool| lines.iter().any(|(_, group)| has(group));
    let unjudged = |group: &Group| group.rate.value.is_some() && !group.judged;
    let name = |group: &Group| {
        writer.text(
            "groups.name",
            vars![
                name = writer.group_name(&group.group),
                marked = unjudged(group)
            ],
        )
    };
    let or_gini = |auc: Cell, gini: Cell| if role == GroupKind::Period { gini } else { auc };
    let labelled = any(|group| group.rate.value.is_some());
    (writer.table(kind, caption, lines))
        .text(&name_of(role), |(_, group)| name(group))
        .when(writer.many_models(), |table| {
            table.name("model", |line| line.0)
        })
        .number("rows", |(_, group)| show!(group.rows, Count))
        .when(labelled, |table| {
            let table = table.number("positives", |(_, group)| show!(group.positives, Count));
            let table = table.number("rate", |(_, group)| show!(group.rate.value, Percent));
            table.when(role != GroupKind::Fold, |table| {
                table.number("interval", |(_, group)| {
                    writer.interval(at!(group.rate), Percent)
                })
            })
        })
        .when(
            role != GroupKind::Fold && lines.iter().all(|(_, group)| group.mean_score.is_some()),
            |table| {
                table.number("predicted_rate", |(_, group)| {
                    show!(group.mean_score, Percent)
                })
            },
        )
        .when(labelled, |table| {
            table
                .number(
                    if role == GroupKind::Period {
                        "gini"
                    } else {
                        "auc"
                    },
                    |(_, group)| {
                        or_gini(
                            show!(group.auc.value, Statistic),
                            show!(group.gini.value, Statistic),
                        )
                    },
                )
                .number("interval", |(_, group)| {
                    or_gini(
                        writer.range(
                            show!(group.auc.low, Statistic),
                            show!(group.auc.high, Statistic),
                        ),
                        writer.interval(at!(group.gini), Statistic),
                    )
                })
                .when(role != GroupKind::Period, |table| {
                    table.number("top_decile_lift", |(_, group)| {
                        show!(group.top_decile_lift, Ratio)
                    })
                })
        })
        .when(any(|group| group.psi.is_some()), |table| {
            table.number("psi", |(_, group)| {
                show!(group.psi, Statistic).strong_if(group.psi > group.psi_critical)
            })
        })
        .when(lines.iter().any(|(_, group)| unjudged(group)), |table| {
            table.note(writer.text("groups.unjudged_note", vars![]))
        })
        .when(any(|group| group.psi > group.psi_critical), |table| {
            table.note(writer.text("groups.psi_note", vars![]))
        })
        .note(writer.text("common.plain_counts_note", vars![]))
        .missing(if role == GroupKind::Period {
            "groups.period_missing"
        } else {
            "groups.missing"
        })
        .block()
}

/// What a sentence about the spread of one model's groups can say.
pub fn spread(writer: &Writer, subject: &EvaluationAt, role: GroupKind, by: &str) -> Variables {
    let groups = of(subject, role, by);
    let judged: Vec<_> = groups.iter().filter(|group| group.judged).collect();
    let [lowest, top] = [-1.0, 1.0].map(|sign| {
        highest(judged.iter().copied(), |group| {
            sign * group.auc.value.unwrap_or_default()
        })
    });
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
        .filter(|weakest| writer.is_significant(weakest.p));
    let variables = vars![
        by = by,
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
