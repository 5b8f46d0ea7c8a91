//! Trends of rate, Gini and PSI over periods.

use std::convert::identity;

use super::groups::{self, Line};
use super::timeline::{self, Timeline};
use crate::measure::auc;
use crate::measure::interval::Estimate;
use crate::measure::psi::MARKED;
use crate::report::at::at;
use crate::report::chart::{Mark, Pen, Scale};
use crate::report::document::{Block, ChartKind, Figure, TableKind};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::vars;
use crate::report::writer::{Writer, highest};
use crate::results::GroupKind;
use crate::spec::CheckedMeasure;

/// The PSI's axis reaches at least the customary red limit, so that noise looks as small as it is.
const LEAST_PSI_AXIS: f64 = 0.25;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let mut blocks = Vec::new();
    for timeline in timeline::all(writer) {
        let model = timeline.model_or_first(&writer.lead.model);
        let charts = [
            rate_chart(writer, &timeline, model),
            gini_chart(writer, &timeline, model),
            psi_chart(writer, &timeline, model),
        ];
        blocks.extend(Block::figures(charts.into_iter().flatten()));
        blocks.push(groups::table(
            writer,
            TableKind::Periods,
            timeline.caption("periods.table"),
            &timeline.lines,
        ));
    }
    if !blocks.is_empty() {
        blocks.push(writer.explanation("periods.explanation", vars![]));
    }
    blocks
}

fn rate_chart(writer: &Writer, timeline: &Timeline, model: &String) -> Option<Figure> {
    let is_shown = |Line { group, .. }: &Line| !writer.withheld.hides(&at!(group.rate).pointer);
    let mut measured = timeline.of(model);
    measured.retain(|line| line.group.rate.value.is_some() && is_shown(line));
    if measured.iter().filter(|line| line.group.judged).count() > 1 {
        measured.retain(|line| line.group.judged);
    }
    let first = &measured.first()?.group;
    let last = &measured.last()?.group;
    let observed = writer.label("axes.observed_series");
    let predicted = writer
        .text("periods.predicted_series", vars![model = model])
        .plain();
    let mut marks = timeline.series(model, observed, Pen::Positive, Percent, |line| {
        if is_shown(line) {
            line.group.rate
        } else {
            Estimate::default()
        }
    });
    marks.extend(timeline.series(
        model,
        predicted,
        writer.pen(model),
        Percent,
        |Line { group, .. }| {
            if writer.withheld.hides(&at!(group.mean_score).pointer) {
                Estimate::default()
            } else {
                Estimate::bare(group.mean_score)
            }
        },
    ));
    let variables = vars![
        first = &first.group,
        first_rate = show!(first.rate.value, Percent),
        last = &last.group,
        last_rate = show!(last.rate.value, Percent),
        single = measured.len() == 1,
    ];
    let y = writer.axis("rate", Scale::Percent).starting_at_zero();
    timeline.figure(
        ChartKind::RateTrend,
        y,
        marks,
        writer.prose("periods.rate_reading", variables),
    )
}

fn gini_chart(writer: &Writer, timeline: &Timeline, model: &String) -> Option<Figure> {
    let own = timeline.of(model);
    // The reading is of the latest sample that has outcomes.
    let latest = own
        .iter()
        .rev()
        .find_map(|line| writer.results.evaluation(model, line.sample))?;
    let subject = writer.evaluation(latest);
    let mut marks = timeline.of_each_model(Statistic, |line| match line.group.gini {
        _ if !line.group.judged => Estimate::default(),
        gini if line.model == model => gini,
        gini => Estimate::bare(gini.value),
    });
    let mut guides = timeline::limits(writer, CheckedMeasure::Gini, model, identity);
    if guides.is_empty() {
        guides = timeline::limits(writer, CheckedMeasure::Auc, model, auc::gini_of);
    }
    guides.push(writer.guide("random", 0.0, Pen::Baseline));
    marks.extend(guides.into_iter().map(Mark::Horizontal));
    let mut variables = groups::spread(writer, &subject, GroupKind::Period, &own[0].group.by);
    variables.extend(vars![
        pooled = show!(subject.gini, Statistic),
        among_samples = own.iter().any(|line| *line.sample != subject.sample)
    ]);
    timeline.figure(
        ChartKind::GiniTrend,
        writer.axis("gini", Scale::Number),
        marks,
        writer.prose("periods.gini_reading", variables),
    )
}

fn psi_chart(writer: &Writer, timeline: &Timeline, model: &String) -> Option<Figure> {
    let compared = |line: &Line| writer.results.stability_of(line.model, line.sample);
    let own = timeline.of(model);
    let reference = own
        .iter()
        .find_map(|line| compared(line))
        .map(|line| &line.reference);
    // The reference's own periods have another yardstick, so they are left out beside those of other samples.
    let index = |line: &Line| {
        if compared(line).is_some() == reference.is_some() {
            line.group.psi
        } else {
            None
        }
    };
    let drawn = own.iter().filter(|line| index(line).is_some());
    let most = &highest(drawn, |line| index(line).unwrap_or_default())?.group;
    let variables = vars![
        model = model,
        reference = reference,
        first = own
            .iter()
            .find(|line| line.group.psi.is_none())
            .map(|line| &line.group.group),
        period = &most.group,
        psi = show!(most.psi, Statistic),
        beyond_chance = most.shifted,
    ];
    let mut guides = timeline::limits(writer, CheckedMeasure::Psi, model, identity);
    if guides.is_empty() {
        guides.push(writer.guide("marked_shift", MARKED, Pen::Ceiling));
    }
    let mut heights = timeline
        .lines
        .iter()
        .filter_map(index)
        .chain(guides.iter().map(|guide| guide.at));
    let mut y = writer.axis("psi", Scale::Number).starting_at_zero();
    if heights.all(|height| height < LEAST_PSI_AXIS) {
        y = y.between(0.0, LEAST_PSI_AXIS);
    }
    let mut marks = timeline.of_each_model(Statistic, |line| Estimate::bare(index(line)));
    marks.extend(guides.into_iter().map(Mark::Horizontal));
    timeline.figure(
        ChartKind::PsiTrend,
        y,
        marks,
        writer.prose("periods.psi_reading", variables),
    )
}
