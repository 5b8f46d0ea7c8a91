//! The spec's checks, on page one.

use crate::report::at::{At, at};
use crate::report::contrast::{as_shown, fine_enough};
use crate::report::document::{Block, Cell, Signal, TableKind, Text};
use crate::report::format::Style::{self, *};
use crate::report::format::{cite, show};
use crate::report::words::{name_of, vars};
use crate::report::writer::Writer;
use crate::results::{CheckResult, Light, Unjudged};
use crate::spec::{Allowed, CheckedMeasure, Ties};

/// How many checks have each colour.
pub fn tally(writer: &Writer) -> Option<Text> {
    let checks = &writer.results.checks;
    if checks.is_empty() {
        return None;
    }
    let count = |light| {
        let count = checks.iter().filter(|check| check.status == light).count();
        (count > 0).then(|| count.to_string())
    };
    let variables = vars![
        all = checks.len().to_string(),
        red = count(Light::Red),
        amber = count(Light::Amber),
        grey = count(Light::Grey)
    ];
    let mut sentences = vec![writer.text("checks.tally", variables)];
    sentences.extend(failed_groups(writer));
    sentences.extend(latest_periods(writer));
    writer.sentences(sentences)
}

/// Whether it is the last line on a period that its check has for its model and sample.
fn is_of_latest(writer: &Writer, check: &CheckResult) -> bool {
    let is_peer = |other: &&CheckResult| {
        other.by == check.by
            && other.measure == check.measure
            && other.model == check.model
            && other.sample == check.sample
    };
    let last = writer.results.checks.iter().rfind(is_peer);
    check.by.is_some()
        && check.by == writer.spec.period
        && last.is_some_and(|last| last.group == check.group)
}

/// Names the segments and earlier periods with a red check.
fn failed_groups(writer: &Writer) -> Option<Text> {
    // The table has the rest.
    const NAMED: usize = 3;
    let mut names: Vec<String> = Vec::new();
    for check in &writer.results.checks {
        if check.status == Light::Red && check.group.is_some() && !is_of_latest(writer, check) {
            let name = scope(writer, check).plain();
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    let groups = writer.list(names.iter().take(NAMED))?;
    Some(writer.text(
        "checks.failed_groups",
        vars![groups = groups, more = names.len() > NAMED],
    ))
}

/// A sentence for each latest period that was judged on its own.
fn latest_periods(writer: &Writer) -> Vec<Text> {
    let checks = &writer.results.checks;
    let mut periods: Vec<&String> = Vec::new();
    for period in checks
        .iter()
        .filter(|check| is_of_latest(writer, check))
        .filter_map(|check| check.group.as_ref())
    {
        if !periods.contains(&period) {
            periods.push(period);
        }
    }
    let sentence = |period: &String| {
        let own = || {
            checks.iter().filter(|check| {
                check.by == writer.spec.period && check.group.as_ref() == Some(period)
            })
        };
        let has = |light| own().any(|check| check.status == light);
        let variables = vars![
            period = period,
            earlier = own().any(|check| has_later_period(writer, check)),
            red = has(Light::Red),
            amber = has(Light::Amber),
            grey = has(Light::Grey),
            within_chance = own().any(|check| check.reason == Some(Unjudged::WithinChance)),
        ];
        writer.text("checks.latest", variables)
    };
    periods.into_iter().map(sentence).collect()
}

fn has_later_period(writer: &Writer, check: &CheckResult) -> bool {
    let last = writer.results.periods(&check.model, &check.sample).last();
    last.is_some_and(|last| check.group.as_ref() != Some(&last.group))
}

pub fn table(writer: &Writer) -> Option<Block> {
    let results = &writer.results;
    let checks = at!(results.checks).items();
    let first = checks.first()?;
    let has_groups = checks.iter().any(|check| check.group.is_some());
    let only_periods = checks
        .iter()
        .all(|check| check.by.is_none() || check.by == writer.spec.period);
    let one_sample = checks.iter().all(|check| check.sample == first.sample);
    let sample = (one_sample && writer.many_samples()).then_some(&first.sample);
    let caption = writer.caption_naming(writer.text("checks.caption", vars![]), None, sample);
    let table = writer
        .table(TableKind::Checks, caption, &checks)
        .text("result", |check| Cell {
            signal: Some(signal(check.status)),
            ..status(writer, check).into()
        })
        .text("check", |check| {
            writer.text(
                &format!("checks.{}", name_of(check.measure)),
                vars![depth = show!(check.depth, ExactPercent)],
            )
        })
        .when(writer.many_models(), |table| {
            table.name("model", |check| &check.model)
        })
        .when(!one_sample, |table| {
            table.name("sample", |check| &check.sample)
        })
        .when(has_groups, |table| {
            table.text(if only_periods { "period" } else { "group" }, |check| {
                scope(writer, check)
            })
        })
        .number("value", |check| show!(check.value, value_style(check)))
        .text("amber_limit", |check| {
            limit(writer, check, at!(check.amber))
        })
        .text("red_limit", |check| limit(writer, check, at!(check.red)))
        .when(
            writer.spec.ties == Ties::Together && checks.iter().any(|check| check.depth.is_some()),
            |table| table.note(writer.text("common.shared_ties_note", vars![])),
        )
        .when(has_groups, |table| {
            table.note(writer.text("checks.group_note", vars![]))
        })
        .missing("checks.missing");
    Some(table.block())
}

fn scope(writer: &Writer, check: &CheckResult) -> Text {
    match (&check.by, &check.group) {
        (by, Some(period)) if *by == writer.spec.period => writer.group_name(period),
        (Some(by), Some(group)) => writer.text(
            "checks.group",
            vars![by = by, group = writer.group_name(group)],
        ),
        _ => writer.text("checks.whole", vars![]),
    }
}

fn style(check: &CheckResult) -> Style<'static> {
    match check.measure {
        CheckedMeasure::Gain => Percent,
        measure if measure.compares_groups() => Ratio,
        measure if measure.needs_decision() => Percent,
        CheckedMeasure::Lift | CheckedMeasure::ObservedExpected | CheckedMeasure::GiniRatio => {
            Ratio
        }
        _ => Statistic,
    }
}

fn limit(writer: &Writer, check: &CheckResult, allowed: At<Allowed>) -> Text {
    let style = limit_style(check, *allowed);
    // The results hold the two ends as a pair.
    let end = |index: usize, value: &Option<f64>| {
        cite(
            &At {
                value,
                pointer: format!("{}/{index}", allowed.pointer),
            },
            style,
        )
    };
    writer.text(
        "checks.limit",
        vars![
            least = end(0, &allowed.least),
            most = end(1, &allowed.greatest)
        ],
    )
}

/// A limit keeps the digits that it was given.
fn limit_style(check: &CheckResult, allowed: Allowed) -> Style<'static> {
    // A longer one was computed, as 1 / 1.3 is.
    const LONGEST_TYPED: usize = 7;
    let is_typed = |limit: f64| limit.to_string().len() <= LONGEST_TYPED;
    if style(check) == Percent {
        ExactPercent
    } else if ends(allowed).all(is_typed) {
        Exact
    } else {
        value_style(check)
    }
}

fn ends(allowed: Allowed) -> impl Iterator<Item = f64> {
    allowed.least.into_iter().chain(allowed.greatest)
}

/// Digits enough that the value reads as breaking just the limits that it breaks.
fn value_style(check: &CheckResult) -> Style<'static> {
    let Some(value) = check.value else {
        return style(check);
    };
    let reads_right = |style: Style<'static>| {
        let shown = as_shown(value, style);
        [check.amber, check.red].into_iter().all(|allowed| {
            let is_broken = allowed.broken_by(value).is_some();
            let reads_as_a_limit = ends(allowed).any(|limit| as_shown(limit, style) == shown);
            allowed.broken_by(shown).is_some() == is_broken && !(is_broken && reads_as_a_limit)
        })
    };
    fine_enough(style(check), value, reads_right)
}

fn status(writer: &Writer, check: &CheckResult) -> Text {
    // Calling it green would say that the value meets the limit.
    if check.status == Light::Green && check.reason == Some(Unjudged::WithinChance) {
        return writer.text("checks.excused", vars![]);
    }
    let reason = check
        .reason
        .map(|reason| writer.text(&format!("checks.{}", name_of(reason)), vars![]));
    writer.text(
        "checks.status",
        vars![status = name_of(check.status), reason = reason],
    )
}

fn signal(light: Light) -> Signal {
    match light {
        Light::Green => Signal::Green,
        Light::Amber => Signal::Amber,
        Light::Red => Signal::Red,
        Light::Grey => Signal::Grey,
    }
}
