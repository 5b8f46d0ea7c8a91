//! The decision's counts and rates, for each sample, segment or period.

use crate::measure::decision::{Confusion, Flagged};
use crate::measure::interval::Estimate;
use crate::report::at::{At, at};
use crate::report::document::{Block, Cell, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::{counts, show};
use crate::report::sections::groups::Line;
use crate::report::table::TableOf;
use crate::report::words::vars;
use crate::report::writer::Writer;

/// One model on one sample, segment or period.
pub struct Decided<'a> {
    pub name: Text,
    pub model: &'a String,
    pub flagged: Option<At<'a, Flagged>>,
    pub confusion: Option<At<'a, Confusion>>,
}

pub fn of_samples<'a>(writer: &Writer<'a>) -> Vec<Decided<'a>> {
    let results = &writer.results;
    let mut lines = Vec::new();
    for sample in &results.value.samples {
        let name = Text::from(sample.name.as_str());
        for subject in at!(results.evaluations).matching(|subject| subject.sample == sample.name) {
            lines.push(Decided {
                name: name.clone(),
                model: &subject.value.model,
                flagged: at!(subject.flagged).some(),
                confusion: at!(subject.decision).some(),
            });
        }
        for line in at!(results.stability)
            .matching(|line| line.sample == sample.name && line.flagged.is_some())
        {
            lines.push(Decided {
                name: name.clone(),
                model: &line.value.model,
                flagged: at!(line.flagged).some(),
                confusion: None,
            });
        }
    }
    lines
}

pub fn of_groups<'a>(writer: &Writer, groups: &[Line<'a>]) -> Vec<Decided<'a>> {
    let line = |Line { model, group, .. }: &Line<'a>| Decided {
        name: writer.group_name(&group.group),
        model,
        flagged: at!(group.flagged).some(),
        confusion: at!(group.decision).some(),
    };
    groups.iter().map(line).collect()
}

/// A cell of a part that a line may lack.
fn of<T>(part: &Option<At<T>>, cell: impl Fn(&At<T>) -> Cell) -> Cell {
    part.as_ref().map_or_else(Cell::missing, cell)
}

fn start<'t, 'a>(
    writer: &'t Writer,
    kind: TableKind,
    caption: Text,
    heading: &str,
    lines: &'t [Decided<'a>],
) -> TableOf<'t, Decided<'a>> {
    writer
        .table(kind, caption, lines)
        .text(heading, |line| line.name.clone())
        .when(writer.many_models(), |table| {
            table.name("model", |line| line.model)
        })
}

pub fn count_table(writer: &Writer, caption: Text, heading: &str, lines: &[Decided]) -> Block {
    let measured = || lines.iter().filter_map(|line| line.confusion.as_ref());
    let style = counts(measured().flat_map(|found| [found.true_positives, found.false_positives]));
    let lacks_outcomes = |line: &Decided| {
        let measured = line
            .confusion
            .as_ref()
            .map_or(0.0, |found| found.flagged + found.unflagged);
        line.flagged
            .as_ref()
            .is_some_and(|flagged| flagged.scored.round() > measured.round())
    };
    start(writer, TableKind::DecisionCounts, caption, heading, lines)
        .number("flagged", |line| {
            of(&line.flagged, |flagged| show!(flagged.rows, Count))
        })
        .number("share_flagged", |line| {
            of(&line.flagged, |flagged| show!(flagged.share.value, Percent))
        })
        .when(measured().next().is_some(), |table| {
            table
                .number("found", |line| {
                    of(&line.confusion, |found| show!(found.true_positives, style))
                })
                .number("false_alarms", |line| {
                    of(&line.confusion, |found| show!(found.false_positives, style))
                })
                .number("missed", |line| {
                    of(&line.confusion, |found| show!(found.false_negatives, style))
                })
                .number("rightly_left", |line| {
                    of(&line.confusion, |found| show!(found.true_negatives, style))
                })
        })
        .when(measured().any(|found| found.cost.is_some()), |table| {
            table.number("cost_of_mistakes", |line| {
                of(&line.confusion, |found| show!(found.cost, RoundedCount))
            })
        })
        .when(lines.iter().any(lacks_outcomes), |table| {
            table.note(writer.text("decision.outcomes_note", vars![]))
        })
        .when(style == FractionalCount && !writer.lead.weighted, |table| {
            table.note(writer.text("decision.shared_place_note", vars![]))
        })
        .note(writer.weights_note())
        .missing("decision.missing")
        .block()
}

/// None if no line has outcomes.
pub fn rate_table<'a>(
    writer: &Writer,
    caption: Text,
    heading: &str,
    mut lines: Vec<Decided<'a>>,
) -> Option<Block> {
    lines.retain(|line| line.confusion.is_some());
    if lines.is_empty() {
        return None;
    }
    let table = start(writer, TableKind::DecisionRates, caption, heading, &lines);
    let table = with_interval(writer, table, "sensitivity", |found| {
        at!(found.estimates.sensitivity)
    });
    let table = with_interval(writer, table, "specificity", |found| {
        at!(found.estimates.specificity)
    });
    let table = with_interval(writer, table, "precision", |found| {
        at!(found.estimates.precision)
    });
    let table = with_interval(writer, table, "negative_predictive_value", |found| {
        at!(found.estimates.negative_predictive_value)
    });
    Some(table.missing("decision.rate_missing").block())
}

fn with_interval<'t, 'a>(
    writer: &Writer,
    table: TableOf<'t, Decided<'a>>,
    heading: &str,
    figure: for<'f> fn(&At<'f, Confusion>) -> At<'f, Estimate>,
) -> TableOf<'t, Decided<'a>> {
    let value = |found: &At<Confusion>| {
        let estimate = figure(found);
        show!(estimate.value, Percent)
    };
    table
        .number(heading, |line| of(&line.confusion, value))
        .number("interval", |line| {
            of(&line.confusion, |found| {
                writer.interval(figure(found), Percent)
            })
        })
}

/// The four counts of one model, as two lines of two.
pub fn matrix(writer: &Writer, caption: Text, found: &At<Confusion>) -> Block {
    let style = counts([found.true_positives, found.false_positives]);
    let either = |flagged: bool, yes: Cell, no: Cell| if flagged { yes } else { no };
    writer
        .table(TableKind::Confusion, caption, &[true, false])
        .text("decision", |&flagged| {
            writer.text(
                if flagged {
                    "decision.flagged"
                } else {
                    "decision.not_flagged"
                },
                vars![],
            )
        })
        .number("positives", |&flagged| {
            either(
                flagged,
                show!(found.true_positives, style),
                show!(found.false_negatives, style),
            )
        })
        .number("negatives", |&flagged| {
            either(
                flagged,
                show!(found.false_positives, style),
                show!(found.true_negatives, style),
            )
        })
        .number("rows", |&flagged| {
            either(
                flagged,
                show!(found.flagged, style),
                show!(found.unflagged, style),
            )
        })
        .note(writer.weights_note())
        .block()
}
