//! The table of a validator's page one, with a line for each model.

use super::validation::{broken_check, change, largest_shift};
use super::{checks, stability};
use crate::report::at::{At, at};
use crate::report::document::{Block, Cell, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::vars;
use crate::report::writer::{EvaluationAt, Writer};
use crate::results::{CheckResult, Light, Stability};
use crate::spec::CheckedMeasure;

/// A model's line of the table.
struct Line<'a> {
    subject: &'a EvaluationAt<'a>,
    change: Option<At<'a, Stability>>,
    shift: Option<At<'a, Stability>>,
    earlier_gini: Option<Cell>,
    worst_check: Option<At<'a, CheckResult>>,
}

pub fn table(writer: &Writer) -> Block {
    let results = &writer.results;
    let line = |subject| Line {
        subject,
        change: change(writer, subject).filter(|line| line.gini_change.is_some()),
        shift: largest_shift(writer, subject),
        earlier_gini: earlier_gini(writer, subject),
        worst_check: at!(results.checks)
            .matching(|check| check.model == subject.model)
            .into_iter()
            .min_by_key(|check| check.status.urgency()),
    };
    let lines: Vec<Line> = writer.focus.iter().map(line).collect();
    let any = |has: fn(&Line) -> bool| lines.iter().any(has);
    let or_dash = |cell: Option<Cell>| cell.unwrap_or_else(Cell::missing);
    let other_shifts = any(|line| {
        line.shift
            .as_ref()
            .is_some_and(|shift| shift.sample != line.subject.sample)
    });
    let reference = results.stability.first().map(|line| &line.reference);

    writer
        .table(
            TableKind::Models,
            writer.caption("validation.table", None),
            &lines,
        )
        .text("model", |line| Text::words(writer.name(line.subject)))
        .when(any(|line| line.worst_check.is_some()), |table| {
            table.text("worst_check", |line| {
                worst_check(writer, line.worst_check.as_ref())
            })
        })
        .number("gini", |Line { subject, .. }| {
            as_checked(
                writer,
                &subject.model,
                &subject.sample,
                CheckedMeasure::Gini,
                show!(subject.gini, Statistic),
            )
        })
        .when(any(|line| line.change.is_some()), |table| {
            table.number("gini_change", |line| {
                or_dash(
                    line.change
                        .as_ref()
                        .map(|change| show!(change.gini_change, Statistic)),
                )
            })
        })
        .when(any(|line| line.earlier_gini.is_some()), |table| {
            table.number("earlier_gini", |line| or_dash(line.earlier_gini.clone()))
        })
        .when(any(|line| line.subject.calibration.is_some()), |table| {
            table.number("observed_expected", |Line { subject, .. }| {
                or_dash(at!(subject.calibration).some().map(|level| {
                    as_checked(
                        writer,
                        &subject.model,
                        &subject.sample,
                        CheckedMeasure::ObservedExpected,
                        show!(level.observed_expected.value, Ratio),
                    )
                }))
            })
        })
        .when(any(|line| line.shift.is_some()), |table| {
            table.number("psi", |line| {
                or_dash(line.shift.as_ref().map(|shift| {
                    as_checked(
                        writer,
                        &shift.model,
                        &shift.sample,
                        CheckedMeasure::Psi,
                        show!(shift.psi, stability::psi_style(shift)),
                    )
                }))
            })
        })
        .note(writer.text(
            "validation.table_note",
            vars![reference = reference, other_shifts = other_shifts],
        ))
        .block()
}

fn earlier_gini(writer: &Writer, subject: &EvaluationAt) -> Option<Cell> {
    let results = &writer.results;
    let previous = at!(results.previous).some()?;
    let earlier = at!(previous.figures)
        .matching(|figures| figures.model == subject.model)
        .pop()?;
    Some(show!(earlier.gini, Statistic))
}

fn worst_check(writer: &Writer, check: Option<&At<CheckResult>>) -> Cell {
    let Some(check) = check else {
        return writer.text("validation.no_check", vars![]).into();
    };
    let variables = vars![
        colour = checks::colour(writer, check.status),
        measure = (check.status != Light::Green).then(|| checks::measure(writer, check)),
    ];
    Cell {
        signal: Some(checks::signal(check.status)),
        ..writer.text("validation.worst_check", variables).into()
    }
}

/// A figure that breaks a limit reads as its check does, and has its colour.
fn as_checked(
    writer: &Writer,
    model: &str,
    sample: &str,
    measure: CheckedMeasure,
    figure: Cell,
) -> Cell {
    match broken_check(writer, model, sample, measure) {
        Some(check) => Cell {
            signal: Some(checks::signal(check.status)),
            ..show!(check.value, checks::value_style(&check))
        },
        None => figure,
    }
}
