//! The two questions of a campaign: what a depth gives, and how far a lift reaches.

use crate::measure::depth::{Depth, possible_gains};
use crate::measure::reach::Reach;
use crate::report::at::{At, at};
use crate::report::document::{Block, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::{counts, show};
use crate::report::words::{Variables, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::{DepthLeader, Lead};

/// Half of the last decimal of a lift as it is shown.
const UNSEEN: f64 = 0.005;

pub fn best_reach<'a>(
    writer: &Writer<'a>,
    index: usize,
) -> Option<(EvaluationAt<'a>, At<'a, Reach>)> {
    let subject = writer.evaluation(writer.results.answers.reach[index]?);
    let reach = at!(subject.reach).item(index);
    Some((subject, reach))
}

pub fn depth_answers(writer: &Writer) -> Block {
    let leaders = writer.results.answers.depths.iter().enumerate();
    let mut answers: Vec<Text> = leaders
        .map(|(index, leader)| depth_answer(writer, index, leader))
        .collect();
    answers.dedup_by_key(|answer| answer.plain());
    Block::Prose(writer.bullets(answers))
}

fn depth_answer(writer: &Writer, index: usize, leader: &DepthLeader) -> Text {
    let subject = writer.evaluation(leader.first);
    let depth = at!(subject.depths).item(index);
    let verdict = match leader.lead {
        Lead::Clear => "better",
        Lead::Reversed => "worse",
        Lead::Unclear | Lead::Level | Lead::Untested => "unclear",
    };
    let variables = vars![
        second = leader
            .second
            .map(|second| writer.name(&writer.evaluation(second))),
        level = leader.lead == Lead::Level,
        tested = leader.lead != Lead::Untested,
        verdict = verdict,
    ];
    writer.text(
        "lift.depth_answer",
        [writer.at_depth(&subject, &depth), variables].concat(),
    )
}

/// One model at one depth.
struct DepthLine<'w, 'a> {
    subject: &'w EvaluationAt<'a>,
    depth: At<'a, Depth>,
    is_highest: bool,
}

fn depth_lines<'w, 'a>(writer: &'w Writer<'a>) -> Vec<DepthLine<'w, 'a>> {
    let mut lines = Vec::new();
    for (index, leader) in writer.results.answers.depths.iter().enumerate() {
        let highest = writer.results.evaluations[leader.first].depths[index].lift;
        for subject in &writer.ranked {
            let depth = at!(subject.depths).item(index);
            let is_highest = leader.second.is_some() && depth.lift == highest;
            lines.push(DepthLine {
                subject,
                depth,
                is_highest,
            });
        }
    }
    lines
}

/// Whether the interval passes what a perfect ranking would find, as it may since the overall rate is uncertain too.
fn passes_ceiling(subject: &EvaluationAt, depth: &Depth) -> bool {
    subject
        .lift_ceiling
        .is_some_and(|ceiling| depth.lift_high - UNSEEN > ceiling)
}

/// The gain's interval as `interval`, or only that end of it which this data allows, as `at_least` or `at_most`.
pub fn possible_gain(writer: &Writer, subject: &EvaluationAt, depth: &At<Depth>) -> Variables {
    let base_rate = subject.base_rate.unwrap_or(1.0);
    let possible = possible_gains(depth.share, base_rate);
    let unseen = UNSEEN * depth.share;
    let low = (depth.gain_low + unseen >= possible.low).then(|| show!(depth.gain_low, Percent));
    let high = (!passes_ceiling(subject, depth)).then(|| show!(depth.gain_high, Percent));
    let interval = low.clone().zip(high.clone());
    vars![
        interval = interval.map(|(low, high)| writer.range(low, high)),
        at_least = low,
        at_most = high,
    ]
}

pub fn depth_table(writer: &Writer) -> Block {
    let lines = depth_lines(writer);
    let found = counts(lines.iter().map(|DepthLine { depth, .. }| depth.positives));
    let table = writer
        .table(
            TableKind::Depths,
            writer.caption("lift.depth_table", None),
            &lines,
        )
        .text("depth", |DepthLine { depth, .. }| {
            show!(depth.depth, ExactPercent)
        });
    writer
        .by_model(table, |line| line.subject)
        .number(
            "lift",
            |DepthLine {
                 depth, is_highest, ..
             }| { show!(depth.lift, Ratio).strong_if(*is_highest) },
        )
        .number("interval", |DepthLine { depth, .. }| {
            writer.range(show!(depth.lift_low, Ratio), show!(depth.lift_high, Ratio))
        })
        .number("gain", |DepthLine { depth, .. }| show!(depth.gain, Percent))
        .number("interval", |DepthLine { depth, .. }| {
            writer.range(
                show!(depth.gain_low, Percent),
                show!(depth.gain_high, Percent),
            )
        })
        .number("rows", |DepthLine { depth, .. }| show!(depth.rows, Count))
        .when(
            lines
                .iter()
                .any(|DepthLine { depth, .. }| !depth.is_as_asked()),
            |table| {
                table.number("share", |DepthLine { depth, .. }| {
                    show!(depth.share, RoughPercent)
                })
            },
        )
        .number("positives", |DepthLine { depth, .. }| {
            show!(depth.positives, found)
        })
        .text("scores_selected", |DepthLine { subject, depth, .. }| {
            writer.rule(&subject.model, subject.steps.as_ref(), at!(depth.rule))
        })
        .when(
            lines
                .iter()
                .any(|line| passes_ceiling(line.subject, &line.depth)),
            |table| table.note(writer.text("lift.past_ceiling", vars![])),
        )
        .when(found == FractionalCount && !writer.lead.weighted, |table| {
            table.note(writer.text("deciles.shared_ties", vars![]))
        })
        .when(writer.ranked.len() > 1, |table| {
            table.note(writer.text("lift.highest_in_bold", vars![]))
        })
        .note(writer.weights_note())
        .block()
}

pub fn reach_answers(writer: &Writer) -> Block {
    let answers = (0..writer.lead.reach.len()).map(|index| reach_answer(writer, index));
    Block::Prose(writer.bullets(answers.collect()))
}

fn reach_answer(writer: &Writer, index: usize) -> Text {
    let Some((subject, reach)) = best_reach(writer, index) else {
        let lead = &writer.lead;
        let wanted = at!(lead.reach).item(index);
        let variables = vars![
            target = show!(wanted.target, Exact),
            impossible = !wanted.possible,
            ceiling = show!(lead.lift_ceiling, Ratio),
        ];
        return writer.text("lift.out_of_reach", variables);
    };
    let as_far = writer
        .ranked
        .iter()
        .filter(|other| other.reach[index].share == reach.share);
    let variables = vars![
        target = show!(reach.target, Exact),
        selected = show!(reach.rows, RoundedCount),
        share = show!(reach.share, Percent),
        cutoff = writer.down_to(&subject, show!(reach.cutoff_shown, Exact)),
        named = subject.steps.is_some(),
        level = as_far.count() > 1,
        few = reach.few,
    ];
    writer.text("lift.reach_answer", [about(&subject), variables].concat())
}

pub fn reach_table(writer: &Writer) -> Block {
    let at_target = |index| {
        writer
            .ranked
            .iter()
            .map(move |subject| (subject, at!(subject.reach).item(index)))
    };
    let lines: Vec<_> = (0..writer.lead.reach.len()).flat_map(at_target).collect();
    let table = writer
        .table(
            TableKind::Reach,
            writer.caption("lift.reach_table", None),
            &lines,
        )
        .text("lift_target", |(_, reach)| show!(reach.target, Exact));
    writer
        .by_model(table, |(subject, _)| subject)
        .number("share", |(_, reach)| show!(reach.share, Percent))
        .number("rows", |(_, reach)| show!(reach.rows, Count))
        .number("positives", |(_, reach)| show!(reach.positives, Count))
        .number("lift", |(_, reach)| show!(reach.lift, Ratio))
        .text("scores_selected", |(subject, reach)| {
            writer.down_to(subject, show!(reach.cutoff_shown, Exact))
        })
        .note(writer.weights_note())
        .missing("lift.reach_missing")
        .block()
}
