//! A validator's page one: what the model in use passes and what it does not, and a line for each model.

use super::{calibration, checks, stability};
use crate::report::at::{At, at};
use crate::report::document::{Block, Cell, Prose, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about, highest};
use crate::results::{Aspect, Assessment, CheckResult, Light, Rating, Stability};

/// One sentence, with the failures first.
pub fn headline(writer: &Writer) -> Prose {
    let aspects = |rating: Rating| {
        let rated = writer
            .results
            .assessments
            .iter()
            .filter(|one| one.result == rating);
        let items: Vec<Text> = rated.map(|one| aspect_name(writer, one.aspect)).collect();
        (!items.is_empty()).then(|| writer.text("common.list", vars![items = items]))
    };
    let variables = vars![
        fails = aspects(Rating::Fails),
        attention = aspects(Rating::NeedsAttention),
        unjudged = aspects(Rating::Unjudged),
        passes = aspects(Rating::Passes),
    ];
    writer.prose(
        "validation.headline",
        [about(writer.in_use()), variables].concat(),
    )
}

fn aspect_name(writer: &Writer, aspect: Aspect) -> Text {
    writer.text("validation.aspect", vars![aspect = name_of(aspect)])
}

/// The figures behind the headline, in its order.
pub fn grounds(writer: &Writer) -> Prose {
    let lines = writer
        .results
        .assessments
        .iter()
        .filter_map(|assessment| ground(writer, assessment));
    writer.bullets(lines.collect())
}

fn ground(writer: &Writer, assessment: &Assessment) -> Option<Text> {
    let subject = writer.in_use();
    let (key, figures) = match assessment.aspect {
        Aspect::Ranking => {
            subject.gini?;
            ("validation.ranking", ranking_figures(writer, subject))
        }
        Aspect::Calibration => {
            subject.verdicts.calibration?;
            ("validation.calibration", calibration::figures(subject))
        }
        Aspect::Stability => {
            let line = largest_shift(writer, subject)?;
            let figures = vars![
                sample = &line.sample,
                reference = &line.reference,
                shift = name_of(line.shift),
                psi = show!(line.psi, stability::psi_style(&line)),
            ];
            ("validation.stability", figures)
        }
        // The checks, the warnings and the verdict's own sentences speak of the others.
        _ => return None,
    };
    Some(writer.text(key, figures))
}

fn ranking_figures(writer: &Writer, subject: &EvaluationAt) -> Variables {
    let line = change(writer, subject);
    let before = line
        .as_ref()
        .and_then(|line| writer.results.evaluation(&line.model, &line.reference));
    vars![
        gini = show!(subject.gini, Statistic),
        reference = line.as_ref().map(|line| &line.reference),
        before = before
            .map(|index| writer.evaluation(index))
            .filter(|before| before.gini.is_some())
            .map(|before| show!(before.gini, Statistic)),
    ]
}

/// From the reference to the sample that `subject` is measured on.
fn change<'a>(writer: &Writer<'a>, subject: &EvaluationAt) -> Option<At<'a, Stability>> {
    let results = &writer.results;
    at!(results.stability)
        .matching(|line| line.model == subject.model && line.sample == subject.sample)
        .pop()
}

/// Of any sample, since the latest may have no outcomes yet.
fn largest_shift<'a>(writer: &Writer<'a>, subject: &EvaluationAt) -> Option<At<'a, Stability>> {
    let results = &writer.results;
    let lines =
        at!(results.stability).matching(|line| line.model == subject.model && line.psi.is_some());
    highest(lines, |line| line.psi.unwrap_or_default())
}

/// A model's line of the table.
struct Line<'a> {
    subject: &'a EvaluationAt<'a>,
    change: Option<At<'a, Stability>>,
    shift: Option<At<'a, Stability>>,
    earlier_gini: Option<Cell>,
    worst_check: Option<At<'a, CheckResult>>,
}

pub fn models_table(writer: &Writer) -> Block {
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
            show!(subject.gini, Statistic)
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
                or_dash(
                    at!(subject.calibration)
                        .some()
                        .map(|level| show!(level.observed_expected.value, Ratio)),
                )
            })
        })
        .when(any(|line| line.shift.is_some()), |table| {
            table.number("psi", |line| {
                or_dash(
                    line.shift
                        .as_ref()
                        .map(|shift| show!(shift.psi, stability::psi_style(shift))),
                )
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
