//! Rating grades, within the calibration section.

use crate::measure::grades::Grade;
use crate::report::at::at;
use crate::report::document::{Block, TableKind};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::vars;
use crate::report::writer::{EvaluationAt, Writer, about, highest};

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let graded: Vec<&EvaluationAt> = writer
        .focus
        .iter()
        .filter(|subject| !subject.grades.is_empty())
        .collect();
    if graded.is_empty() {
        return Vec::new();
    }
    let mut blocks = vec![writer.heading("grades.heading", vars![])];
    for subject in graded {
        blocks.extend(reading(writer, subject));
        blocks.push(table(writer, subject));
    }
    blocks.push(writer.explanation("grades.explanation", vars![]));
    blocks
}

fn understated<'a>(subject: &EvaluationAt<'a>) -> impl Iterator<Item = &'a Grade> {
    let subject = subject.value;
    subject
        .verdicts
        .understated_grades
        .iter()
        .map(|&index| &subject.grades[index])
}

fn reading(writer: &Writer, subject: &EvaluationAt) -> Option<Block> {
    let largest = highest(at!(subject.grades).items(), |grade| grade.share)?;
    let failing = &subject.verdicts.understated_grades;
    let flagged = failing
        .iter()
        .map(|&index| at!(subject.grades).item(index))
        .filter(|grade| !writer.withheld.hides(&at!(grade.rate).pointer))
        .map(|grade| writer.group_name(&grade.grade).plain());
    let variables = vars![
        tested = largest.jeffreys_p.is_some() && failing.is_empty(),
        flagged = writer.list(flagged),
        largest = writer.group_name(&largest.grade),
        share = show!(largest.share, Percent),
        herfindahl = show!(subject.herfindahl, Statistic),
    ];
    Some(writer.paragraph("grades.reading", [about(subject), variables].concat()))
}

fn table(writer: &Writer, subject: &EvaluationAt) -> Block {
    let grades = at!(subject.grades).items();
    let largest = grades.iter().map(|grade| grade.share).fold(0.0, f64::max);
    writer
        .table(
            TableKind::Grades,
            writer.caption("grades.table", Some(subject)),
            &grades,
        )
        .text("grade", |grade| writer.group_name(&grade.grade))
        .total(writer.text("common.total", vars![]))
        .number("rows", |grade| show!(grade.rows, Count))
        .total(show!(subject.rows, Count))
        .number("share", |grade| {
            show!(grade.share, Percent).with_bar(grade.share, largest)
        })
        .number("positives", |grade| show!(grade.positives, Count))
        .total(show!(subject.positives, Count))
        .number("observed_rate", |grade| show!(grade.rate.value, Percent))
        .total(show!(subject.base_rate, Percent))
        .number("interval", |grade| {
            writer.interval(at!(grade.rate), Percent)
        })
        .when(subject.calibration.is_some(), |table| {
            let table = table.number("predicted_rate", |grade| show!(grade.mean_score, Percent));
            table.number("jeffreys_p", |grade| {
                show!(grade.jeffreys_p, PValue)
                    .strong_if(understated(subject).any(|other| other.grade == grade.grade))
            })
        })
        .note(writer.text("common.plain_counts_note", vars![]))
        .block()
}
