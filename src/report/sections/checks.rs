//! The spec's checks, on page one.

use crate::report::at::{At, at};
use crate::report::contrast::{as_shown, fine_enough};
use crate::report::document::{Block, Cell, Signal, TableKind, Text};
use crate::report::format::Style::{self, *};
use crate::report::format::{cite, show};
use crate::report::words::{name_of, vars};
use crate::report::writer::Writer;
use crate::results::{CheckResult, Light, Unjudged};
use crate::spec::{Allowed, Audience, CheckedMeasure, Ties};

/// In a longer table, and in any for a validator, the checks that do not pass come first.
const SEEN_AT_A_GLANCE: usize = 10;

pub fn table(writer: &Writer) -> Option<Block> {
    let results = &writer.results;
    let mut checks = at!(results.checks).items();
    if checks.len() > SEEN_AT_A_GLANCE || writer.spec.audience() == Audience::Validation {
        checks.sort_by_key(|check| check.status.urgency());
    }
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
        .text("check", |check| measure(writer, check))
        .when(writer.many_models(), |table| {
            table.text(
                if writer.spec.classes().is_some() {
                    "class"
                } else {
                    "model"
                },
                |check| {
                    Text::from(if check.feature.is_none() {
                        check.model.as_str()
                    } else {
                        ""
                    })
                },
            )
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

pub fn measure(writer: &Writer, check: &At<CheckResult>) -> Text {
    measure_name(
        writer,
        check.measure,
        show!(check.depth, ExactPercent),
        check.feature.as_ref(),
    )
}

pub fn measure_name(
    writer: &Writer,
    measure: CheckedMeasure,
    depth: Cell,
    feature: Option<&String>,
) -> Text {
    writer.text(
        &format!("checks.{}", name_of(measure)),
        vars![depth = depth, feature = feature],
    )
}

pub fn colour(writer: &Writer, light: Light) -> Text {
    writer.text(
        "checks.status",
        vars![status = name_of(light), reason = false],
    )
}

pub fn scope(writer: &Writer, check: &CheckResult) -> Text {
    match (&check.by, &check.group) {
        (by, Some(period)) if *by == writer.spec.period => writer.group_name(period),
        (Some(by), Some(group)) => writer.text(
            "checks.group",
            vars![by = by, group = writer.group_name(group)],
        ),
        _ => writer.text("checks.whole", vars![]),
    }
}

pub fn style_of(measure: CheckedMeasure) -> Style<'static> {
    match measure {
        CheckedMeasure::Gain => Percent,
        CheckedMeasure::JeffreysP => PValue,
        measure if measure.compares_groups() => Ratio,
        measure if measure.needs_decision() => Percent,
        CheckedMeasure::Lift | CheckedMeasure::ObservedExpected | CheckedMeasure::GiniRatio => {
            Ratio
        }
        _ => Statistic,
    }
}

pub fn limit(writer: &Writer, check: &CheckResult, allowed: At<Allowed>) -> Text {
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
    if style_of(check.measure) == Percent {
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
pub fn value_style(check: &CheckResult) -> Style<'static> {
    let Some(value) = check
        .value
        .filter(|_| check.measure != CheckedMeasure::JeffreysP)
    else {
        return style_of(check.measure);
    };
    let reads_right = |style: Style<'static>| {
        let shown = as_shown(value, style);
        [check.amber, check.red].into_iter().all(|allowed| {
            let is_broken = allowed.broken_by(value).is_some();
            let reads_as_a_limit = ends(allowed).any(|limit| as_shown(limit, style) == shown);
            allowed.broken_by(shown).is_some() == is_broken && !(is_broken && reads_as_a_limit)
        })
    };
    fine_enough(style_of(check.measure), value, reads_right)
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

pub fn signal(light: Light) -> Signal {
    match light {
        Light::Green => Signal::Green,
        Light::Amber => Signal::Amber,
        Light::Red => Signal::Red,
        Light::Grey => Signal::Grey,
    }
}
