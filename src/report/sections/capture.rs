//! What a depth finds besides positives: their amounts, distinct clusters, and enrichment at the very top.

use crate::measure::curve::Curve;
use crate::report::at::at;
use crate::report::chart::{Axis, Mark, Pen, Plot, Scale};
use crate::report::document::{Block, ChartKind, Figure, TableKind};
use crate::report::figure::{path, path_from_origin};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::vars;
use crate::report::writer::{EvaluationAt, Writer};

/// A curve is drawn from a hair before its first depth, whose share was rounded.
const JUST_BEFORE: f64 = 0.999;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let Some(lead) = writer.ranked_lead() else {
        return Vec::new();
    };
    let amounts = !lead.curve.amount_gain.is_empty();
    let clusters = !lead.curve.cluster_gain.is_empty();
    let enrichment = !lead.enrichment.is_empty();
    let mut charts = Vec::new();
    if amounts {
        charts.push(share_chart(
            writer,
            lead,
            ChartKind::Amount,
            writer.whole_axis("amount"),
            |curve| &curve.amount_gain,
        ));
    }
    if clusters {
        charts.push(share_chart(
            writer,
            lead,
            ChartKind::Cluster,
            writer.whole_axis("clusters"),
            |curve| &curve.cluster_gain,
        ));
    }
    charts.extend(enrichment_chart(writer, lead));
    if charts.is_empty() {
        return Vec::new();
    }
    let variables = vars![
        amounts = amounts,
        clusters = clusters,
        enrichment = enrichment
    ];
    vec![
        Block::Figures(charts),
        table(writer, lead),
        writer.explanation("capture.explanation", variables),
    ]
}

fn table(writer: &Writer, lead: &EvaluationAt) -> Block {
    let mut lines = Vec::new();
    for subject in &writer.ranked {
        let depths = [at!(subject.enrichment).items(), at!(subject.depths).items()].concat();
        lines.extend(depths.into_iter().map(|depth| (subject, depth)));
    }
    lines.sort_by(|(_, a), (_, b)| a.depth.total_cmp(&b.depth));
    lines.dedup_by_key(|(subject, depth)| (&subject.value.model, depth.depth));
    let table = writer
        .table(
            TableKind::Capture,
            writer.caption("capture.table", None),
            &lines,
        )
        .text("depth", |(_, depth)| show!(depth.depth, ExactPercent));
    writer
        .by_model(table, |(subject, _)| subject)
        .number("gain", |(_, depth)| show!(depth.gain, Percent))
        .when(!lead.enrichment.is_empty(), |table| {
            table
                .number("enrichment", |(_, depth)| show!(depth.lift, Ratio))
                .number("interval", |(_, depth)| {
                    writer.range(show!(depth.lift_low, Ratio), show!(depth.lift_high, Ratio))
                })
        })
        .when(!lead.curve.amount_gain.is_empty(), |table| {
            table.number("amount_gain", |(_, depth)| {
                show!(depth.amount_gain, Percent)
            })
        })
        .when(!lead.curve.cluster_gain.is_empty(), |table| {
            table.number("cluster_gain", |(_, depth)| {
                show!(depth.cluster_gain, Percent)
            })
        })
        .number("rows", |(_, depth)| show!(depth.rows, Count))
        .note(writer.weights_note())
        .block()
}

fn share_chart(
    writer: &Writer,
    lead: &EvaluationAt,
    kind: ChartKind,
    y: Axis,
    column: fn(&Curve) -> &Vec<f64>,
) -> Figure {
    let mut marks = Vec::new();
    // Clusters are not found in proportion by a random pick, so only amounts get the diagonal.
    if kind == ChartKind::Amount {
        marks.push(writer.diagonal("random"));
    }
    for subject in &writer.ranked {
        let path = path_from_origin(&subject.curve.share, column(&subject.curve));
        marks.push(writer.model_line(kind, subject, path, Percent));
    }
    let depth = at!(lead.depths).item(0);
    let variables = vars![
        amount = writer.spec.amount.as_ref(),
        amount_gain = show!(depth.amount_gain, Percent),
        total_amount = show!(lead.total_amount, RoundedCount),
        cluster = writer.spec.cluster.as_ref(),
        cluster_gain = show!(depth.cluster_gain, Percent),
        clusters = show!(lead.clusters, Count),
    ];
    let key = kind.key();
    let reading = writer.prose(
        &format!("{key}_reading"),
        [writer.at_depth(lead, &depth), variables].concat(),
    );
    writer.figure(
        kind,
        None,
        Plot::Cartesian {
            x: writer.whole_axis("depth"),
            y,
            marks,
        },
        reading,
    )
}

fn enrichment_chart(writer: &Writer, lead: &EvaluationAt) -> Option<Figure> {
    let first = at!(lead.enrichment).first()?;
    let line = |subject: &EvaluationAt| {
        let lifts = path(&subject.curve.share, &subject.curve.lift)
            .into_iter()
            .filter(|&(share, _)| share >= first.depth * JUST_BEFORE);
        writer.model_line(ChartKind::Lift, subject, lifts.collect(), Ratio)
    };
    let mut marks: Vec<Mark> = writer.ranked.iter().map(line).collect();
    marks.push(Mark::Horizontal(writer.guide("random", 1.0, Pen::Baseline)));
    let x = writer
        .axis("depth", Scale::LogPercent)
        .between(first.depth, 1.0);
    let plot = Plot::Cartesian {
        x,
        y: writer.axis("enrichment", Scale::Number).starting_at_zero(),
        marks,
    };
    Some(writer.figure(
        ChartKind::Enrichment,
        None,
        plot,
        writer.prose("capture.enrichment_reading", writer.at_depth(lead, &first)),
    ))
}
