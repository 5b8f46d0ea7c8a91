//! The score in use: what the decision flags, finds and misses.

mod charts;
mod tables;

use tables::Decided;

use super::{groups, timeline};
use crate::report::at::at;
use crate::report::document::{Block, KeyFigure, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::GroupKind;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    if writer.spec.decision.is_none() {
        return Vec::new();
    }
    let subject = writer.in_use();
    let readings = writer
        .focus
        .iter()
        .filter_map(|subject| reading(writer, subject));
    let mut blocks = vec![Block::Prose(writer.bullets(readings.collect()))];
    if let Some(confusion) = at!(subject.decision).some() {
        blocks.push(tables::matrix(
            writer,
            writer.caption("decision.matrix", Some(subject)),
            &confusion,
        ));
    }
    let caption = |key: &str| writer.text(key, vars![]);
    blocks.extend(both_tables(
        writer,
        caption,
        "sample",
        tables::of_samples(writer),
    ));
    blocks.extend(Block::figures(
        charts::cost(writer, subject)
            .into_iter()
            .chain(charts::net_benefit(writer, subject)),
    ));
    for timeline in timeline::all(writer) {
        let model = timeline.model_or_first(&subject.model);
        blocks.push(writer.heading("decision.periods_heading", vars![]));
        blocks.extend(Block::figures(charts::flagged_trend(
            writer, &timeline, model,
        )));
        blocks.extend(both_tables(
            writer,
            |key| timeline.caption(key),
            "period",
            tables::of_groups(writer, &timeline.lines),
        ));
    }
    for by in &writer.spec.segments {
        let lines = groups::in_focus(writer, GroupKind::Segment, by);
        if lines.is_empty() {
            continue;
        }
        blocks.push(writer.heading("decision.segments_heading", vars![by = by]));
        blocks.extend(both_tables(
            writer,
            |key| writer.caption(key, None),
            "segment",
            tables::of_groups(writer, &lines),
        ));
    }
    let drawn = vars![net_benefit = !subject.net_benefit.is_empty()];
    blocks.push(writer.explanation("decision.explanation", drawn));
    blocks
}

fn both_tables(
    writer: &Writer,
    caption: impl Fn(&str) -> Text,
    heading: &str,
    lines: Vec<Decided>,
) -> Vec<Block> {
    let mut blocks = vec![tables::count_table(
        writer,
        caption("decision.count_table"),
        heading,
        &lines,
    )];
    blocks.extend(tables::rate_table(
        writer,
        caption("decision.rate_table"),
        heading,
        lines,
    ));
    blocks
}

/// The confusion matrix in words. None without a decision, or rows to measure it on.
pub fn reading(writer: &Writer, subject: &EvaluationAt) -> Option<Text> {
    let results = &writer.results;
    let rule = at!(results.spec.decision).some()?;
    let found = at!(subject.decision).some()?;
    let flagged = at!(subject.flagged).some()?;
    let in_use = at!(results.cutoffs_in_use)
        .matching(|in_use| in_use.model == subject.model)
        .pop()?;
    let costs = at!(rule.costs).some();
    let variables = vars![
        cutoff = writer.cutoff(&subject.model, show!(in_use.cutoff_shown, Exact)),
        depth = show!(rule.depth, ExactPercent),
        miss = costs.as_ref().map(|costs| show!(costs.miss, Exact)),
        false_alarm = costs.as_ref().map(|costs| show!(costs.false_alarm, Exact)),
        top = show!(rule.top, Count),
        per = rule.per.map(name_of),
        chosen_on = in_use.chosen_on.as_ref(),
        chosen_here = in_use.chosen_on.as_ref() == Some(&subject.sample),
        flagged = show!(flagged.rows, RoundedCount),
        share = show!(flagged.share.value, Percent),
        none_flagged = flagged.rows == 0.0,
        all_flagged = flagged.rows == flagged.scored,
        partly_measured = (subject.excluded > 0 || subject.uplift.is_some())
            && flagged.rows.round() > found.flagged.round(),
        measured = show!(found.flagged, RoundedCount),
        found = show!(found.true_positives, RoundedCount),
        false_alarms = show!(found.false_positives, RoundedCount),
        missed = show!(found.false_negatives, RoundedCount),
        sensitivity = subject
            .selective
            .is_none()
            .then(|| show!(found.gain, Percent)),
        precision = show!(found.precision, Percent),
    ];
    let variables = [about(subject), variables].concat();
    writer.sentences(vec![
        writer.text("decision.rule", variables.clone()),
        writer.text("decision.reading", variables),
    ])
}

/// Those of the model in use at its cut-off. None where its misses are not known.
pub fn key_figures(writer: &Writer) -> Option<Vec<KeyFigure>> {
    let subject = writer.in_use();
    let found = at!(subject.decision).some()?;
    let flagged = at!(subject.flagged).some()?;
    if subject.selective.is_some() {
        return None;
    }
    let variables = about(subject);
    let figures = [
        ("decision.key_share", show!(flagged.share.value, Percent)),
        ("decision.key_sensitivity", show!(found.gain, Percent)),
        ("decision.key_precision", show!(found.precision, Percent)),
        ("summary.auc", show!(subject.auc.value, Statistic)),
    ];
    Some(writer.key_figures(figures, &variables))
}
