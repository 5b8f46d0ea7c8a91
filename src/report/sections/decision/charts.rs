//! The cost curve, the decision curve, and the number flagged over time.

use crate::measure::decision::net_benefit::NetBenefit;
use crate::measure::interval::Estimate;
use crate::report::at::at;
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::document::{ChartKind, Figure};
use crate::report::figure::path;
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::sections::timeline::{self, Timeline};
use crate::report::words::{name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::spec::CheckedMeasure;

/// The decision curve ends where a model keeps less than this share of its greatest benefit, or past the cut-off in use.
const LAST_BENEFIT: f64 = 0.05;
const PAST_THE_CUTOFF: f64 = 1.5;
/// It shows this much below zero, as a share of its height. Flagging everyone falls far lower, and is cut off.
const BELOW_ZERO: f64 = 0.25;

pub fn cost(writer: &Writer, subject: &EvaluationAt) -> Option<Figure> {
    let own = at!(subject.cost_curve).some()?;
    let decision = at!(subject.decision).some()?;
    let mut marks = vec![writer.yardstick(
        "random",
        Pen::Baseline,
        vec![(0.0, own.nobody), (1.0, own.everyone)],
    )];
    for other in &writer.ranked {
        let Some(curve) = &other.cost_curve else {
            continue;
        };
        let points = [vec![(0.0, curve.nobody)], path(&curve.share, &curve.cost)].concat();
        marks.push(writer.model_line(ChartKind::Cost, other, points, Approximate));
    }
    marks.push(Mark::Note {
        pen: writer.pen(&subject.model),
        x: decision.share?,
        y: decision.cost?,
        label: writer.label("axes.in_use"),
    });
    let variables = vars![
        cost = show!(decision.cost, RoundedCount),
        nobody = show!(own.nobody, RoundedCount),
        everyone = show!(own.everyone, RoundedCount),
        least = (Some(own.least) != decision.cost).then(|| show!(own.least, RoundedCount)),
    ];
    let plot = Plot::Cartesian {
        x: writer.whole_axis("flagged"),
        y: writer
            .axis("cost_of_mistakes", Scale::Number)
            .starting_at_zero(),
        marks,
    };
    Some(writer.figure(
        ChartKind::Cost,
        None,
        plot,
        writer.prose(
            "decision.cost_reading",
            [about(subject), variables].concat(),
        ),
    ))
}

pub fn net_benefit(writer: &Writer, subject: &EvaluationAt) -> Option<Figure> {
    let first = subject.net_benefit.first()?;
    let cutoff = subject.decision.and_then(|decision| decision.cutoff);
    let top = subject.base_rate?;
    let useful = subject
        .net_benefit
        .iter()
        .rfind(|point| point.value > LAST_BENEFIT * top)
        .unwrap_or(first);
    let end = useful
        .threshold
        .max(cutoff.unwrap_or_default() * PAST_THE_CUTOFF)
        .max(top)
        .min(1.0);
    let points = |curve: &[NetBenefit], height: fn(&NetBenefit) -> f64| -> Vec<(f64, f64)> {
        curve
            .iter()
            .take_while(|point| point.threshold <= end)
            .map(|point| (point.threshold, height(point)))
            .collect()
    };
    let mut marks = vec![
        writer.yardstick(
            "flag_everyone",
            Pen::Baseline,
            points(&subject.net_benefit, |point| point.everyone),
        ),
        Mark::Horizontal(writer.guide("flag_nobody", 0.0, Pen::Ceiling)),
    ];
    for other in writer
        .ranked
        .iter()
        .filter(|other| !other.net_benefit.is_empty())
    {
        marks.push(writer.model_line(
            ChartKind::NetBenefit,
            other,
            points(&other.net_benefit, |point| point.value),
            Percent,
        ));
    }
    let in_use = at!(subject.net_benefit)
        .matching(|point| Some(point.threshold) == cutoff)
        .pop();
    if let Some(point) = &in_use {
        marks.push(Mark::Note {
            pen: writer.pen(&subject.model),
            x: point.threshold,
            y: point.value.value,
            label: writer.label("axes.in_use"),
        });
    }
    let variables = vars![
        threshold = in_use.as_ref().map(|point| show!(point.threshold, Percent)),
        benefit = in_use.as_ref().map(|point| show!(point.value, Percent)),
        everyone = in_use.as_ref().map(|point| show!(point.everyone, Percent)),
        stands = name_of(subject.verdicts.net_benefit),
    ];
    let mut y = writer.axis("net_benefit", Scale::Percent);
    y.from = Some(-BELOW_ZERO * top);
    let plot = Plot::Cartesian {
        x: writer.axis("threshold", Scale::Percent).starting_at_zero(),
        y,
        marks,
    };
    let reading = writer.prose(
        "decision.net_benefit_reading",
        [about(subject), variables].concat(),
    );
    Some(writer.figure(ChartKind::NetBenefit, None, plot, reading))
}

pub fn flagged_trend(writer: &Writer, timeline: &Timeline, model: &String) -> Option<Figure> {
    let own = timeline.of(model);
    let first = &own.first()?.group;
    let last = &own.last()?.group;
    let from = at!(first.flagged).some()?;
    let to = at!(last.flagged).some()?;
    if own.len() < 2 {
        return None;
    }
    // A team's size is fixed, so chance has no part in the share that it reviews.
    let is_by_cutoff = writer
        .spec
        .decision
        .as_ref()
        .is_some_and(|rule| rule.top.is_none());
    let mut marks = timeline.of_each_model(Percent, |line| match line.group.flagged {
        Some(flagged) if line.model == model && is_by_cutoff => flagged.share,
        Some(flagged) => Estimate::bare(flagged.share.value),
        None => Estimate::default(),
    });
    marks.extend(
        timeline::limits(
            writer,
            CheckedMeasure::ShareFlagged,
            model,
            std::convert::identity,
        )
        .into_iter()
        .map(Mark::Horizontal),
    );
    let variables = vars![
        model = model,
        first = &first.group,
        first_count = show!(from.rows, RoundedCount),
        first_share = show!(from.share.value, Percent),
        last = &last.group,
        last_count = show!(to.rows, RoundedCount),
        last_share = show!(to.share.value, Percent),
    ];
    let y = writer
        .axis("share_flagged", Scale::Percent)
        .starting_at_zero();
    timeline.figure(
        ChartKind::FlaggedTrend,
        y,
        marks,
        writer.prose("decision.flagged_trend_reading", variables),
    )
}
