//! What the campaign caused, against a control group.

use super::summary::key_figure;
use crate::measure::uplift::{Effect, Uplift};
use crate::report::at::{At, at};
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::document::{Block, ChartKind, Figure, KeyFigure, TableKind, Text};
use crate::report::figure::path_from_origin;
use crate::report::format::Style::*;
use crate::report::format::{cite, digits_apart, show};
use crate::report::table::TableOf;
use crate::report::words::{Variables, vars};
use crate::report::writer::{EvaluationAt, Writer, about};

pub fn blocks(writer: &Writer) -> Option<Vec<Block>> {
    let lead = &writer.lead;
    let uplift = at!(lead.uplift).some()?;
    let Some(qini) = qini_chart(writer) else {
        return Some(vec![writer.paragraph("uplift.one_arm", about(lead))]);
    };
    let on_page_one = lead.profit.is_none() && super::has_summary(writer.spec);
    let mut blocks = if on_page_one {
        Vec::new()
    } else {
        vec![Block::Figures(vec![qini])]
    };
    blocks.extend([
        model_table(writer),
        Block::Figures(vec![bin_chart(writer, &uplift)?]),
    ]);
    blocks.extend(
        uplifts(writer)
            .iter()
            .map(|(subject, uplift)| bin_table(writer, subject, uplift)),
    );
    blocks.extend([
        depth_table(writer),
        writer.explanation("uplift.explanation", vars![]),
    ]);
    Some(blocks)
}

fn uplifts<'w, 'a>(writer: &'w Writer<'a>) -> Vec<(&'w EvaluationAt<'a>, At<'a, Uplift>)> {
    let all = writer
        .focus
        .iter()
        .filter_map(|subject| Some((subject, at!(subject.uplift).some()?)));
    all.filter(|(_, uplift)| uplift.overall.is_some()).collect()
}

/// Whether the order matters beyond chance. The best of several models was picked, so the level is shared among them.
fn targeting_matters(writer: &Writer, uplift: &Uplift) -> bool {
    let level = (1.0 - writer.spec.confidence.0) / writer.focus.len() as f64;
    let enough = uplift.all.treated.min(uplift.all.control) > 0.0 && writer.lead.is_judged();
    enough && uplift.targeting_p.is_some_and(|p| p < level)
}

pub fn targeting_helps(writer: &Writer, uplift: &Uplift) -> bool {
    targeting_matters(writer, uplift) && uplift.targeting_z > Some(0.0)
}

fn targeting(writer: &Writer, uplift: &Uplift) -> &'static str {
    match (
        targeting_matters(writer, uplift),
        targeting_helps(writer, uplift),
    ) {
        (_, true) => "better",
        (true, false) => "worse",
        (false, _) => "unclear",
    }
}

/// What a sentence about the leading model's uplift can say.
fn figures(writer: &Writer, uplift: &At<Uplift>) -> Variables {
    let (all, results) = (at!(uplift.all), &writer.results);
    let deepest = crate::report::writer::highest(0..uplift.depths.len(), |&index| {
        writer.spec.depths[index].0
    })
    .unwrap_or(0);
    let top = at!(uplift.depths).item(deepest);
    let variables = vars![
        treated_rate = show!(all.treated_rate, Percent),
        control_rate = show!(all.control_rate, Percent),
        uplift = show!(all.uplift.value, PercentPoints),
        interval = writer.interval(at!(all.uplift), PercentPoints),
        raised = all.uplift.low > Some(0.0),
        lowered = all.uplift.high.is_some_and(|high| high < 0.0),
        incremental = show!(all.incremental.value, Approximate),
        treated = show!(all.treated, RoundedCount),
        control = show!(all.control, RoundedCount),
        targeting = targeting(writer, uplift),
        qini = show!(uplift.qini_auc, Statistic),
        p = show!(uplift.targeting_p, PValueClause),
        top = cite(&at!(results.spec.depths).item(deepest), ExactPercent),
        top_uplift = show!(top.uplift.value, PercentPoints),
        top_incremental = show!(top.incremental.value, Approximate),
    ];
    [about(&writer.lead), variables].concat()
}

pub fn verdict(writer: &Writer) -> Option<Text> {
    let lead = &writer.lead;
    let uplift = at!(lead.uplift).some()?;
    Some(if uplift.overall.is_some() {
        writer.text("uplift.verdict", figures(writer, &uplift))
    } else {
        writer.text("uplift.one_arm", about(lead))
    })
}

pub fn key_figures(writer: &Writer) -> Option<Vec<KeyFigure>> {
    let lead = &writer.lead;
    let uplift = at!(lead.uplift)
        .some()
        .filter(|uplift| uplift.overall.is_some())?;
    let figures = [
        ("uplift.treated", show!(uplift.all.treated_rate, Percent)),
        ("uplift.control", show!(uplift.all.control_rate, Percent)),
        (
            "uplift.caused",
            show!(uplift.all.incremental.value, Approximate),
        ),
        ("uplift.qini", show!(uplift.qini_auc, Statistic)),
    ]
    .map(|(key, value)| key_figure(writer, key, value, figures(writer, &uplift)));
    Some(figures.into_iter().flatten().collect())
}

pub fn qini_chart(writer: &Writer) -> Option<Figure> {
    let lead = &writer.lead;
    let uplift = at!(lead.uplift).some()?;
    let mut marks = vec![writer.yardstick(
        "random",
        Pen::Baseline,
        vec![(0.0, 0.0), (1.0, uplift.all.incremental.value?)],
    )];
    for (subject, uplift) in uplifts(writer) {
        marks.push(writer.model_line(
            ChartKind::Qini,
            subject,
            path_from_origin(&uplift.curve.share, &uplift.curve.incremental),
            Approximate,
        ));
    }
    let plot = Plot::Cartesian {
        x: writer.whole_axis("depth"),
        y: writer.axis("incremental", Scale::Number),
        marks,
    };
    Some(writer.figure(
        ChartKind::Qini,
        None,
        plot,
        writer.prose("uplift.qini_reading", figures(writer, &uplift)),
    ))
}

fn bin_chart(writer: &Writer, uplift: &At<Uplift>) -> Option<Figure> {
    let (lead, name) = (&writer.lead, writer.name(&writer.lead));
    let point = |(index, bin): (usize, &Effect)| {
        Some(writer.bin_point(
            &name,
            index,
            bin.uplift.value?,
            bin.uplift.interval(),
            Percent,
        ))
    };
    let points = uplift.bins.iter().enumerate().filter_map(point).collect();
    let marks = vec![
        Mark::Bars {
            name: name.clone(),
            pen: writer.pen(&lead.model),
            points,
        },
        Mark::Horizontal(writer.guide("average", uplift.overall?, Pen::Baseline)),
    ];
    let (first, last) = (
        at!(uplift.bins).item(0),
        at!(uplift.bins).item(uplift.bins.len() - 1),
    );
    let variables = vars![
        first = show!(first.uplift.value, PercentPoints),
        last = show!(last.uplift.value, PercentPoints),
        gaps = uplift.bins.iter().any(|bin| bin.uplift.value.is_none()),
    ];
    let plot = Plot::Cartesian {
        x: writer.bin_axis(uplift.bins.len()),
        y: writer.axis("uplift", Scale::Percent),
        marks,
    };
    Some(writer.figure(
        ChartKind::Uplift,
        Some(lead),
        plot,
        writer.prose("uplift.bin_reading", variables),
    ))
}

fn model_table(writer: &Writer) -> Block {
    let lines = uplifts(writer);
    (writer.table(
        TableKind::Qini,
        writer.caption("uplift.model_table", None),
        &lines,
    ))
    .text("model", |(subject, _)| Text::words(writer.name(subject)))
    .number("qini_auc", |(_, uplift)| show!(uplift.qini_auc, Statistic))
    .number("p", |(_, uplift)| show!(uplift.targeting_p, PValue))
    .text("against_random", |(_, uplift)| {
        writer.text(&format!("common.{}", targeting(writer, uplift)), vars![])
    })
    .when(lines.len() > 1, |table| {
        table.note(writer.text("uplift.models_note", vars![]))
    })
    .block()
}

fn effects<'t, 'a, R>(
    writer: &Writer,
    table: TableOf<'t, R>,
    effect: impl Fn(&R) -> &At<'a, Effect>,
) -> Block {
    macro_rules! cell {
        ($($field:tt).+, $style:expr) => {
            |line| {
                let effect = effect(line);
                show!(effect.$($field).+, $style)
            }
        };
    }
    let interval = |effect: &At<Effect>| writer.interval(at!(effect.uplift), PercentPoints);
    table
        .number("treated", cell!(treated, RoundedCount))
        .number("control", cell!(control, RoundedCount))
        .number("treated_rate", cell!(treated_rate, Percent))
        .number("control_rate", cell!(control_rate, Percent))
        .number("uplift", cell!(uplift.value, PercentPoints))
        .number("interval", |line| interval(effect(line)))
        .number("incremental", cell!(incremental.value, Approximate))
        .note(writer.weights_note())
        .missing("uplift.missing")
        .block()
}

fn bin_table(writer: &Writer, subject: &EvaluationAt, uplift: &At<Uplift>) -> Block {
    let bins = at!(uplift.bins).items();
    let digits = digits_apart(&bins.iter().map(|bin| bin.min_score).collect::<Vec<_>>());
    let table = (writer.table(
        TableKind::Uplift,
        writer.caption("uplift.bin_table", Some(subject)),
        &bins,
    ))
    .numbered("bin")
    .number("scores", |bin| {
        writer.range(show!(bin.min_score, digits), show!(bin.max_score, digits))
    });
    effects(writer, table, |bin| bin)
}

fn depth_table(writer: &Writer) -> Block {
    let (results, uplifts) = (&writer.results, uplifts(writer));
    let at_depth = |index| {
        uplifts.iter().map(move |(subject, uplift)| {
            (
                *subject,
                at!(uplift.depths).item(index),
                at!(results.spec.depths).item(index),
            )
        })
    };
    let lines: Vec<_> = (0..writer.spec.depths.len()).flat_map(at_depth).collect();
    let table = writer
        .table(
            TableKind::UpliftDepths,
            writer.caption("uplift.depth_table", None),
            &lines,
        )
        .text("depth", |line| cite(&line.2, ExactPercent));
    effects(writer, writer.by_model(table, |line| line.0), |line| {
        &line.1
    })
}
