//! The spec's checks, on page one.

use crate::report::at::{At, at};
use crate::report::document::{Block, Cell, Signal, TableKind, Text};
use crate::report::format::Style::{self, *};
use crate::report::format::{plain, show};
use crate::report::words::{name_of, vars};
use crate::report::writer::Writer;
use crate::results::{CheckResult, Light};
use crate::spec::{CheckedMeasure, Ties};

/// How many checks have each colour.
pub fn tally(writer: &Writer) -> Option<Text> {
    let checks = &writer.results.checks;
    let count = |light| {
        Some(checks.iter().filter(|check| check.status == light).count())
            .filter(|&count| count > 0)
            .map(|count| count.to_string())
    };
    let variables = vars![
        all = checks.len().to_string(),
        red = count(Light::Red),
        amber = count(Light::Amber),
        grey = count(Light::Grey)
    ];
    (!checks.is_empty()).then(|| writer.text("checks.tally", variables))
}

pub fn table(writer: &Writer) -> Option<Block> {
    let results = &writer.results;
    let checks = at!(results.checks).items();
    let first = checks.first()?;
    let one_sample = checks.iter().all(|check| check.sample == first.sample);
    let sample = (one_sample && writer.many_samples()).then_some(&first.sample);
    let caption = writer.caption_naming(writer.text("checks.caption", vars![]), None, sample);
    let limit = |check: &CheckResult, limits: At<(Option<f64>, Option<f64>)>| {
        let style = if check.measure == CheckedMeasure::Gain {
            ExactPercent
        } else {
            given_or(limits.value, style(check))
        };
        writer.text(
            "checks.limit",
            vars![
                least = show!(limits.0, style),
                most = show!(limits.1, style)
            ],
        )
    };
    let table = (writer.table(TableKind::Checks, caption, &checks))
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
        .number("value", |check| {
            show!(check.value, distinct_from_limits(check))
        })
        .text("amber_limit", |check| limit(check, at!(check.amber)))
        .text("red_limit", |check| limit(check, at!(check.red)))
        .when(
            writer.spec.ties == Ties::Together && checks.iter().any(|check| check.depth.is_some()),
            |table| table.note(writer.text("common.shared_ties_note", vars![])),
        )
        .missing("checks.missing");
    Some(table.block())
}

fn style(check: &CheckResult) -> Style<'static> {
    match check.measure {
        CheckedMeasure::Gain => Percent,
        CheckedMeasure::Lift | CheckedMeasure::ObservedExpected | CheckedMeasure::GiniRatio => {
            Ratio
        }
        _ => Statistic,
    }
}

/// A limit keeps the digits that it was given.
fn given_or(limits: &(Option<f64>, Option<f64>), usual: Style<'static>) -> Style<'static> {
    let is_short = |limit: &f64| limit.to_string().len() < 8;
    if limits.0.iter().chain(&limits.1).all(is_short) {
        Exact
    } else {
        usual
    }
}

/// A value that fails a limit must not read the same as that limit.
fn distinct_from_limits(check: &CheckResult) -> Style<'static> {
    let Some(value) = check.value.filter(|_| check.status != Light::Green) else {
        return style(check);
    };

    let limits = [check.amber.0, check.amber.1, check.red.0, check.red.1];
    let distinct = |style: &Style| {
        limits
            .into_iter()
            .flatten()
            .all(|limit| plain(limit, *style) != plain(value, *style))
    };
    [style(check)]
        .into_iter()
        .chain((4..12).map(Decimals))
        .find(distinct)
        .unwrap_or(Exact)
}

fn status(writer: &Writer, check: &CheckResult) -> Text {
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
