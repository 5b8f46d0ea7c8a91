//! A validator's page one: what the model in use passes and what it does not, and a line for each model.

use super::{calibration, checks, stability};
use crate::report::at::{At, at};
use crate::report::document::{Block, Cell, Prose, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about, highest};
use crate::results::{Aspect, Assessment, CheckResult, Light, Rating, Side, Stability};
use crate::spec::CheckedMeasure;

/// Only so many further models get a sentence. The table has them all.
const NAMED_RIVALS: usize = 2;

/// One sentence on the model in use, with the failures first.
pub fn headline(writer: &Writer) -> Prose {
    writer.prose(
        "validation.headline",
        vars![rating = rating(writer, writer.in_use())],
    )
}

/// The same of the other models.
pub fn rivals(writer: &Writer) -> Vec<Text> {
    let others = writer.focus.iter().skip(1).take(NAMED_RIVALS);
    others.map(|subject| rating(writer, subject)).collect()
}

fn assessments<'a>(
    writer: &Writer<'a>,
    subject: &EvaluationAt<'a>,
) -> impl Iterator<Item = &'a Assessment> + use<'a> {
    let model = &subject.value.model;
    writer
        .results
        .value
        .assessments
        .iter()
        .filter(move |one| one.model == *model)
}

/// Whether the worst that is known of the model in use is that it predicts too many or too few.
pub fn level_is_off(writer: &Writer) -> bool {
    let subject = writer.in_use();
    let worst = assessments(writer, subject).next();
    let is_off = subject
        .verdicts
        .calibration
        .is_some_and(|verdict| verdict.level != Side::Unclear);
    is_off
        && subject.is_ranked()
        && worst.is_some_and(|worst| {
            worst.aspect == Aspect::Calibration && worst.result < Rating::Unjudged
        })
}

fn rating<'a>(writer: &Writer<'a>, subject: &EvaluationAt<'a>) -> Text {
    let aspects = |rating: Rating| {
        let rated = assessments(writer, subject).filter(|one| one.result == rating);
        let items: Vec<Text> = rated.map(|one| aspect_name(writer, one.aspect)).collect();
        (!items.is_empty()).then(|| writer.text("common.list", vars![items = items]))
    };
    let variables = vars![
        fails = aspects(Rating::Fails),
        attention = aspects(Rating::NeedsAttention),
        unjudged = aspects(Rating::Unjudged),
        passes = aspects(Rating::Passes),
    ];
    writer.text("validation.rating", [about(subject), variables].concat())
}

/// The check of this measure on the whole of a sample, if it is amber or red.
fn broken_check<'a>(
    writer: &Writer<'a>,
    model: &str,
    sample: &str,
    measure: CheckedMeasure,
) -> Option<At<'a, CheckResult>> {
    let results = &writer.results;
    let is_broken = |check: &CheckResult| matches!(check.status, Light::Amber | Light::Red);
    let is_it = |check: &CheckResult| {
        check.measure == measure
            && check.model == model
            && check.sample == sample
            && check.by.is_none()
    };
    at!(results.checks)
        .matching(|check| is_it(check) && is_broken(check))
        .pop()
}

/// Such as "amber if below 0.55".
fn broken_limit(writer: &Writer, model: &str, sample: &str, measure: CheckedMeasure) -> Variables {
    let limit = broken_check(writer, model, sample, measure).map(|check| {
        let allowed = if check.status == Light::Red {
            at!(check.red)
        } else {
            at!(check.amber)
        };
        let variables = vars![
            red = check.status == Light::Red,
            limit = checks::limit(writer, &check, allowed)
        ];
        writer.text("validation.limit", variables)
    });
    vars![limit = limit]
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

fn aspect_name(writer: &Writer, aspect: Aspect) -> Text {
    writer.text("validation.aspect", vars![aspect = name_of(aspect)])
}

/// The figures behind the headline, in its order.
pub fn grounds(writer: &Writer) -> Prose {
    let lines =
        assessments(writer, writer.in_use()).filter_map(|assessment| ground(writer, assessment));
    writer.bullets(lines.collect())
}

fn ground(writer: &Writer, assessment: &Assessment) -> Option<Text> {
    let subject = writer.in_use();
    let (key, figures) = match assessment.aspect {
        Aspect::Ranking => {
            subject.gini?;
            let limit = broken_limit(
                writer,
                &subject.model,
                &subject.sample,
                CheckedMeasure::Gini,
            );
            (
                "validation.ranking",
                [ranking_figures(writer, subject), limit].concat(),
            )
        }
        Aspect::Calibration => {
            subject.verdicts.calibration?;
            let level = at!(subject.calibration).some()?;
            let ratio = vars![ratio = show!(level.observed_expected.value, Ratio)];
            let limit = broken_limit(
                writer,
                &subject.model,
                &subject.sample,
                CheckedMeasure::ObservedExpected,
            );
            (
                "validation.calibration",
                [calibration::figures(subject), ratio, limit].concat(),
            )
        }
        Aspect::Stability => {
            let line = largest_shift(writer, subject)?;
            let figures = vars![
                sample = &line.sample,
                reference = &line.reference,
                shift = name_of(line.shift),
                psi = show!(line.psi, stability::psi_style(&line)),
            ];
            let limit = broken_limit(writer, &line.model, &line.sample, CheckedMeasure::Psi);
            ("validation.stability", [figures, limit].concat())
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
