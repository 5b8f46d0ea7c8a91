//! An earlier report's key figures, checks and findings, beside this one's.

use super::checks;
use crate::report::at::{At, at};
use crate::report::contrast::apart;
use crate::report::document::{Block, Cell, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{name_of, vars};
use crate::report::writer::{EvaluationAt, Writer};
use crate::results::{CheckResult, Code, EarlierCheck, EarlierFigures, Previous, Verdict};

/// One figure of one model in both reports.
struct FigureLine<'a> {
    model: &'a String,
    figure: Text,
    before: Cell,
    now: Cell,
}

/// A check in either report, or in both.
struct CheckLine<'a> {
    name: Text,
    model: &'a String,
    before: Option<At<'a, EarlierCheck>>,
    now: Option<At<'a, CheckResult>>,
}

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let results = &writer.results;
    let Some(previous) = at!(results.previous).some() else {
        return Vec::new();
    };
    let figures = at!(previous.figures).items();
    let variables = vars![
        title = previous.title.as_ref(),
        date = previous.date.as_ref()
    ];
    let mut blocks = vec![
        writer.paragraph("previous.introduction", variables),
        Block::Prose(writer.bullets(figures.iter().map(|line| reading(writer, line)).collect())),
        figure_table(writer, &figures),
    ];
    blocks.extend(check_table(writer, &previous));
    blocks.extend(finding_table(writer, &previous));
    blocks.push(writer.explanation("previous.explanation", vars![]));
    blocks
}

/// For page one: the model in use.
pub fn summary(writer: &Writer) -> Option<Text> {
    let results = &writer.results;
    let previous = at!(results.previous).some()?;
    let in_use = at!(previous.figures).matching(|line| line.now == Some(results.focus[0]));
    Some(reading(writer, in_use.first()?))
}

fn reading(writer: &Writer, line: &At<EarlierFigures>) -> Text {
    let Some(now) = line.now.map(|index| writer.evaluation(index)) else {
        return writer.text("previous.gone", vars![model = &line.model]);
    };
    let style = if line.verdict == Verdict::Unclear {
        Statistic
    } else {
        apart(line.auc, now.auc.value, Statistic)
    };
    let variables = vars![
        model = &now.model,
        before = show!(line.auc, style),
        after = show!(now.auc.value, style),
        judged = line.judged,
        same = line.is_same_data,
        change = name_of(line.verdict),
    ];
    writer.text("previous.reading", variables)
}

fn figure_table(writer: &Writer, figures: &[At<EarlierFigures>]) -> Block {
    let paired = figures
        .iter()
        .filter_map(|line| Some((line, writer.evaluation(line.now?))));
    let lines: Vec<FigureLine> = paired
        .flat_map(|(line, now)| figure_lines(writer, line, &now))
        .collect();
    writer
        .table(
            TableKind::PreviousFigures,
            writer.text("previous.figure_table", vars![]),
            &lines,
        )
        .when(writer.many_models(), |table| {
            table.name("model", |line| line.model)
        })
        .text("measure", |line| line.figure.clone())
        .number("previous", |line| line.before.clone())
        .number("now", |line| line.now.clone())
        .missing("previous.missing")
        .block()
}

fn figure_lines<'a>(
    writer: &Writer<'a>,
    before: &At<EarlierFigures>,
    now: &EvaluationAt<'a>,
) -> Vec<FigureLine<'a>> {
    let results = &writer.results;
    let shift = at!(results.stability)
        .matching(|line| line.model == now.model && line.sample == now.sample)
        .pop();
    let calibration = at!(now.calibration).some();
    let name = |sample: &String| Cell::from(Text::from(sample.as_str()));
    let figures = [
        ("columns.sample", name(&before.sample), name(&now.sample)),
        (
            "columns.rows",
            show!(before.rows, Count),
            show!(now.rows, Count),
        ),
        (
            "columns.observed_rate",
            show!(before.base_rate, Percent),
            show!(now.base_rate, Percent),
        ),
        (
            "columns.auc",
            show!(before.auc, Statistic),
            show!(now.auc.value, Statistic),
        ),
        (
            "columns.gini",
            show!(before.gini, Statistic),
            show!(now.gini, Statistic),
        ),
        (
            "columns.ks",
            show!(before.ks, Statistic),
            show!(now.ks.value, Statistic),
        ),
        (
            "columns.observed_expected",
            show!(before.observed_expected, Ratio),
            calibration.map_or_else(Cell::missing, |found| {
                show!(found.observed_expected.value, Ratio)
            }),
        ),
        (
            "columns.psi",
            show!(before.psi, Statistic),
            shift.map_or_else(Cell::missing, |line| show!(line.psi, Statistic)),
        ),
    ];
    let model = &now.value.model;
    let known = figures
        .into_iter()
        .filter(|(_, before, now)| !before.is_missing() || !now.is_missing());
    known
        .map(|(key, before, now)| FigureLine {
            model,
            figure: writer.text(key, vars![]),
            before,
            now,
        })
        .collect()
}

fn check_lines<'a>(writer: &Writer<'a>, previous: &At<'a, Previous>) -> Vec<CheckLine<'a>> {
    let results = &writer.results;
    let name_now = |earlier: &'a String| {
        let paired = previous
            .figures
            .iter()
            .find(|line| line.model == *earlier)
            .and_then(|line| line.now);
        paired.map_or(earlier, |index| &results.value.evaluations[index].model)
    };
    let mut unmatched = at!(previous.checks).items();
    let mut lines = Vec::new();
    // The samples' names change from year to year, so those of a check are paired from the last one back.
    for now in at!(results.checks)
        .matching(|check| check.group.is_none())
        .into_iter()
        .rev()
    {
        let same = unmatched.iter().rposition(|before| {
            before.measure == now.measure
                && before.depth == now.depth
                && before.feature == now.feature
                && *name_now(&before.value.model) == now.model
        });
        lines.push(CheckLine {
            name: checks::measure(writer, &now),
            model: &now.value.model,
            before: same.map(|index| unmatched.remove(index)),
            now: Some(now),
        });
    }
    lines.reverse();
    for before in unmatched {
        let depth = show!(before.depth, ExactPercent);
        lines.push(CheckLine {
            name: checks::measure_name(writer, before.measure, depth, before.feature.as_ref()),
            model: &before.value.model,
            before: Some(before),
            now: None,
        });
    }
    lines
}

fn check_table(writer: &Writer, previous: &At<Previous>) -> Option<Block> {
    let lines = check_lines(writer, previous);
    if lines.is_empty() {
        return None;
    }
    let result = |light, sample: &String, value: Cell| Cell {
        signal: Some(checks::signal(light)),
        ..writer
            .text(
                "previous.result",
                vars![
                    status = checks::colour(writer, light),
                    value = value,
                    sample = sample
                ],
            )
            .into()
    };
    let fails_in_part = writer
        .results
        .checks
        .iter()
        .any(|check| check.group.is_some() && !check.passes());
    let table = writer
        .table(
            TableKind::PreviousChecks,
            writer.text("previous.check_table", vars![]),
            &lines,
        )
        .text("check", |line| line.name.clone())
        .when(writer.many_models(), |table| {
            table.name("model", |line| line.model)
        })
        .text("previous", |line| {
            line.before.as_ref().map_or_else(Cell::missing, |check| {
                result(
                    check.status,
                    &check.sample,
                    show!(check.value, checks::style_of(check.measure)),
                )
            })
        })
        .text("now", |line| {
            line.now.as_ref().map_or_else(Cell::missing, |check| {
                result(
                    check.status,
                    &check.sample,
                    show!(check.value, checks::value_style(check)),
                )
            })
        })
        .when(fails_in_part, |table| {
            table.note(writer.text("previous.fails_in_part", vars![]))
        })
        .missing("previous.missing");
    Some(table.block())
}

fn finding_table(writer: &Writer, previous: &Previous) -> Option<Block> {
    let raised = &previous.findings_now;
    let mut codes: Vec<Code> = [previous.findings.clone(), raised.clone()].concat();
    codes.sort();
    codes.dedup();
    if codes.is_empty() {
        return None;
    }
    let table = writer
        .table(
            TableKind::PreviousFindings,
            writer.text("previous.finding_table", vars![]),
            &codes,
        )
        .text("finding", |&code| {
            writer.text(
                &format!("findings.{}_title", name_of(code)),
                vars![latest = false],
            )
        })
        .text("since_previous", |code| {
            writer.text(
                "previous.standing",
                vars![
                    before = previous.findings.contains(code),
                    now = raised.contains(code)
                ],
            )
        });
    Some(table.block())
}
