//! Page one: the verdict, key figures, checks, findings and the main chart.

use super::{campaign, checks, findings, lift, uplift};
use crate::report::at::at;
use crate::report::document::{Block, Cell, KeyFigure, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::{Severity, Verdict};

pub fn blocks(writer: &Writer) -> Option<Vec<Block>> {
    if !super::has_summary(writer.spec) {
        // Leaving the summary out must not hide a failed check or a warning.
        return Some(
            checks::table(writer)
                .into_iter()
                .chain(findings::callouts(writer, Severity::Warning))
                .collect(),
        );
    }
    let lead = &writer.lead;
    let training = writer
        .results
        .samples
        .iter()
        .any(|sample| sample.name == lead.sample && sample.training);
    let advice = campaign::advice(writer);
    let sentences = vars![
        caused = uplift::verdict(writer),
        ranking = (advice.is_none() && lead.uplift.is_none()).then(|| ranking(writer)),
        advice = advice,
        rivals = rivals(writer),
        drift = drift(writer),
        checks = checks::tally(writer),
        training = training,
        judged = lead.is_judged() || !lead.is_ranked(),
    ];
    let mut blocks = vec![Block::Lead(
        writer.prose("summary.verdict", [about(lead), sentences].concat()),
    )];
    let key_figures = campaign::key_figures(writer)
        .or_else(|| uplift::key_figures(writer))
        .or_else(|| key_figures(writer));
    blocks.extend(key_figures.map(Block::KeyFigures));
    blocks.extend(checks::table(writer));
    blocks.extend(findings::callouts(writer, Severity::Warning));
    let chart = campaign::profit_chart(writer)
        .or_else(|| uplift::qini_chart(writer))
        .or_else(|| lift::gain_chart(writer));
    blocks.extend(chart.map(|chart| Block::Figures(vec![chart])));
    blocks.extend(findings::callouts(writer, Severity::Notice));
    Some(blocks)
}

fn ranking(writer: &Writer) -> Text {
    let lead = &writer.lead;
    let Some(depth) = at!(lead.depths).items().into_iter().next() else {
        return writer.text("summary.one_class", about(lead));
    };
    writer.text(
        &format!("summary.{}", name_of(lead.standing)),
        writer.at_depth(lead, &depth),
    )
}

/// How the leading model stands against each other one.
fn rivals(writer: &Writer) -> Option<Text> {
    let lead = &writer.lead;
    let others: Vec<&EvaluationAt> = writer
        .ranked
        .iter()
        .filter(|other| !writer.is_lead(other))
        .collect();
    if others.is_empty() || !lead.is_ranked() || lead.uplift.is_some() {
        return None;
    }
    let pair = |other: &EvaluationAt| {
        writer
            .results
            .comparison(lead, other)
            .map(|index| &writer.results.comparisons[index])
    };
    let verdict = |other: &EvaluationAt| {
        pair(other)
            .filter(|pair| pair.judged)
            .map(|pair| pair.as_seen_by(&lead.model, pair.verdict))
    };
    let named = |keep: &dyn Fn(&EvaluationAt) -> bool| {
        writer.list(
            others
                .iter()
                .filter(|other| keep(other))
                .map(|other| writer.name(other)),
        )
    };
    let variables = vars![
        model = writer.name(lead),
        beaten = named(&|other| verdict(other) == Some(Verdict::Better)),
        level = named(&|other| verdict(other) == Some(Verdict::Unclear)),
        ahead = named(&|other| verdict(other) == Some(Verdict::Worse)),
        too_few = named(&|other| pair(other).is_some_and(|pair| !pair.judged)),
        unpaired = named(&|other| pair(other).is_none()),
    ];
    Some(writer.text("summary.rivals", variables))
}

fn drift(writer: &Writer) -> Option<Text> {
    let lead = &writer.lead;
    let line = writer
        .results
        .stability
        .iter()
        .find(|line| line.model == lead.model && line.sample == lead.sample && line.judged)?;
    let variables = vars![reference = &line.reference, change = name_of(line.verdict)];
    lead.uplift
        .is_none()
        .then(|| writer.text("summary.drift", [about(lead), variables].concat()))
}

fn key_figures(writer: &Writer) -> Option<Vec<KeyFigure>> {
    let lead = &writer.lead;
    let depth = at!(lead.depths).items().into_iter().next()?;
    let with_interval = |low, high| {
        [
            writer.at_depth(lead, &depth),
            vars![interval = writer.range(low, high)],
        ]
        .concat()
    };
    let figures = [
        key_figure(
            writer,
            "summary.gain",
            show!(depth.gain, Percent),
            with_interval(
                show!(depth.gain_low, Percent),
                show!(depth.gain_high, Percent),
            ),
        ),
        key_figure(
            writer,
            "summary.lift",
            show!(depth.lift, Ratio),
            writer.at_depth(lead, &depth),
        ),
        key_figure(
            writer,
            "summary.base_rate",
            show!(lead.base_rate, Percent),
            writer.at_depth(lead, &depth),
        ),
        key_figure(
            writer,
            "summary.auc",
            show!(lead.auc.value, Statistic),
            vars![gini = show!(lead.gini, Statistic)],
        ),
    ];
    Some(figures.into_iter().flatten().collect())
}

/// A figure with the texts `KEY` and `KEY_note`; None if it could not be computed.
pub fn key_figure(
    writer: &Writer,
    key: &str,
    value: Cell,
    variables: Variables,
) -> Option<KeyFigure> {
    (!value.is_missing()).then(|| KeyFigure {
        label: writer.text(key, variables.clone()).plain(),
        value: value.text,
        note: writer.text(&format!("{key}_note"), variables),
    })
}
