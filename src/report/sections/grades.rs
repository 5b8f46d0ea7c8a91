//! Rating grades, within the calibration section.

use super::migration;
use crate::measure::grades::{Grade, Inversion};
use crate::report::at::{At, at};
use crate::report::contrast::apart;
use crate::report::document::{Block, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{Variables, vars};
use crate::report::writer::{EvaluationAt, Writer, about, highest};
use crate::results::Stability;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let results = &writer.results;
    let mut graded = at!(results.evaluations).matching(|subject| !subject.grades.is_empty());
    if graded.is_empty() {
        return Vec::new();
    }
    graded.sort_by_key(|subject| subject.sample != writer.lead.sample);
    let mut blocks = vec![writer.heading("grades.heading", vars![])];
    for subject in &graded {
        blocks.extend(reading(writer, subject));
        blocks.push(table(writer, subject));
        blocks.extend(exposure_table(writer, subject));
    }
    let unlabelled = at!(results.stability).matching(|line| !line.grades.is_empty());
    blocks.extend(unlabelled.iter().map(|line| share_table(writer, line)));
    blocks.extend(migration::blocks(writer));
    blocks.push(writer.explanation("grades.explanation", vars![]));
    blocks
}

pub fn power_figures(subject: &EvaluationAt) -> Variables {
    let Some(power) = at!(subject.grade_power).some() else {
        return Variables::new();
    };
    vars![
        gini = show!(power.gini, Statistic),
        gini_of_bands = show!(power.gini_of_bands, Statistic),
    ]
}

/// The clearest pair of grades whose rates are the wrong way round, unless one of them is withheld.
fn inversion(writer: &Writer, subject: &EvaluationAt) -> Option<Text> {
    let worded = |found: &Inversion| {
        let safer = at!(subject.grades).item(found.safer);
        let riskier = at!(subject.grades).item(found.safer + 1);
        let style = apart(safer.rate.value, riskier.rate.value, Percent);
        let variables = vars![
            safer = &safer.grade,
            riskier = &riskier.grade,
            safer_rate = show!(safer.rate.value, style),
            riskier_rate = show!(riskier.rate.value, style),
            clear = found.clear,
            more = subject.inversions.len() > 1,
        ];
        writer.text("grades.inversion", variables)
    };
    subject
        .inversions
        .iter()
        .map(worded)
        .find(|text| !writer.withheld.is_cited_in(text))
}

fn exposure_table(writer: &Writer, subject: &EvaluationAt) -> Option<Block> {
    let grades = at!(subject.grades).items();
    let lines: Vec<_> = grades
        .iter()
        .filter_map(|grade| Some((grade, at!(grade.exposure).some()?)))
        .collect();
    if lines.is_empty() {
        return None;
    }
    let caption = writer.caption("grades.exposure_table", Some(subject));
    let table = writer
        .table(TableKind::Exposure, caption, &lines)
        .text("grade", |(grade, _)| writer.group_name(&grade.grade))
        .number("exposure", |(_, exposure)| {
            show!(exposure.amount, RoundedCount)
        })
        .number("exposure_share", |(_, exposure)| {
            show!(exposure.share, Percent)
        })
        .number("exposure_rate", |(_, exposure)| {
            show!(exposure.rate, Percent)
        })
        .note(writer.text(
            "grades.exposure_note",
            vars![column = writer.spec.amount.as_ref()],
        ));
    Some(table.block())
}

fn share_table(writer: &Writer, line: &At<Stability>) -> Block {
    let grades = at!(line.grades).items();
    let model = writer.many_models().then_some(&line.model);
    let caption = writer.caption_naming(
        writer.text("grades.table", vars![]),
        model,
        Some(&line.sample),
    );
    writer
        .table(TableKind::Grades, caption, &grades)
        .text("grade", |grade| writer.group_name(&grade.grade))
        .number("rows", |grade| show!(grade.rows, Count))
        .number("share", |grade| show!(grade.share, Percent))
        .block()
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
        by_chance = subject.verdicts.grades_within_chance,
        portfolio_p = show!(subject.jeffreys_p, PValueClause),
        portfolio_fails = subject.verdicts.understated_portfolio,
        inversion = inversion(writer, subject),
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
        .number("observed_rate", |grade| show!(grade.rate.value, Percent))
        .total(show!(subject.base_rate, Percent))
        .number("interval", |grade| {
            writer.interval(at!(grade.rate), Percent)
        })
        .when(subject.calibration.is_some(), |table| {
            let table = table.number("predicted_rate", |grade| show!(grade.mean_score, Percent));
            table
                .number("jeffreys_p", |grade| {
                    show!(grade.jeffreys_p, PValue)
                        .strong_if(understated(subject).any(|other| other.grade == grade.grade))
                })
                .total(
                    show!(subject.jeffreys_p, PValue)
                        .strong_if(subject.verdicts.understated_portfolio),
                )
        })
        .number("positives", |grade| show!(grade.positives, Count))
        .total(show!(subject.positives, Count))
        .number("rows", |grade| show!(grade.rows, Count))
        .total(show!(subject.rows, Count))
        .number("share", |grade| {
            show!(grade.share, Percent).with_bar(grade.share, largest)
        })
        .note(writer.text("common.plain_counts_note", vars![]))
        .block()
}
