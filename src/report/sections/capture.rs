//! What a depth finds besides positives: their amounts, distinct clusters, and enrichment at the very top.

use crate::measure::curve::Curve;
use crate::report::at::at;
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::document::{Block, ChartKind, Figure, TableKind};
use crate::report::figure::{path, path_from_origin};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::vars;
use crate::report::writer::{EvaluationAt, Writer};

pub fn blocks(writer: &Writer) -> Option<Vec<Block>> {
    let lead = writer.ranked_lead()?;
    let charts: Vec<Figure> = [
        share_chart(writer, lead, ChartKind::Amount, "amount", |curve| {
            &curve.amount_gain
        }),
        share_chart(writer, lead, ChartKind::Cluster, "clusters", |curve| {
            &curve.cluster_gain
        }),
        enrichment_chart(writer, lead),
    ]
    .into_iter()
    .flatten()
    .collect();
    let (amounts, clusters, enrichment) = (
        !lead.curve.amount_gain.is_empty(),
        !lead.curve.cluster_gain.is_empty(),
        !lead.enrichment.is_empty(),
    );
    let mut lines: Vec<_> = (writer.ranked.iter())
        .flat_map(|subject| {
            [at!(subject.enrichment).items(), at!(subject.depths).items()]
                .concat()
                .into_iter()
                .map(move |depth| (subject, depth))
        })
        .collect();
    lines.sort_by(|a, b| a.1.depth.total_cmp(&b.1.depth));
    lines.dedup_by(|a, b| a.1.depth == b.1.depth && a.0.model == b.0.model);
    let table = writer
        .table(
            TableKind::Capture,
            writer.caption("capture.table", None),
            &lines,
        )
        .text("depth", |(_, depth)| show!(depth.depth, ExactPercent));
    let table = (writer.by_model(table, |line| line.0))
        .number("rows", |(_, depth)| show!(depth.rows, Count))
        .number("gain", |(_, depth)| show!(depth.gain, Percent))
        .when(enrichment, |table| {
            let table = table.number("enrichment", |(_, depth)| show!(depth.lift, Ratio));
            table.number("interval", |(_, depth)| {
                writer.range(show!(depth.lift_low, Ratio), show!(depth.lift_high, Ratio))
            })
        })
        .when(amounts, |table| {
            table.number("amount_gain", |(_, depth)| {
                show!(depth.amount_gain, Percent)
            })
        })
        .when(clusters, |table| {
            table.number("cluster_gain", |(_, depth)| {
                show!(depth.cluster_gain, Percent)
            })
        })
        .note(writer.weights_note());
    let explanation = writer.explanation(
        "capture.explanation",
        vars![
            amounts = amounts,
            clusters = clusters,
            enrichment = enrichment
        ],
    );
    (!charts.is_empty()).then(|| vec![Block::Figures(charts), table.block(), explanation])
}

fn share_chart(
    writer: &Writer,
    lead: &EvaluationAt,
    kind: ChartKind,
    axis: &str,
    column: fn(&Curve) -> &Vec<f64>,
) -> Option<Figure> {
    column(&lead.curve).first()?;
    let line = |subject: &EvaluationAt| {
        writer.model_line(
            kind,
            subject,
            path_from_origin(&subject.curve.share, column(&subject.curve)),
            Percent,
        )
    };
    // Clusters are not found in proportion by a random pick, so only amounts get the diagonal.
    let random = (axis == "amount").then(|| writer.diagonal("random"));
    let marks = random
        .into_iter()
        .chain(writer.ranked.iter().map(line))
        .collect();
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
    Some(writer.figure(
        kind,
        None,
        Plot::Cartesian {
            x: writer.whole_axis("depth"),
            y: writer.whole_axis(axis),
            marks,
        },
        reading,
    ))
}

fn enrichment_chart(writer: &Writer, lead: &EvaluationAt) -> Option<Figure> {
    let first = at!(lead.enrichment).items().into_iter().next()?;
    let line = |subject: &EvaluationAt| {
        let lifts = path(&subject.curve.share, &subject.curve.lift)
            .into_iter()
            .filter(|point| point.0 >= first.depth * 0.999);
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
