//! Choosing a cut-off: precision against recall, the scores of each class, and the cut-off table.

use crate::report::at::at;
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::document::{Block, ChartKind, CutoffFigures, CutoffHeadings, Figure, TableKind};
use crate::report::figure::path;
use crate::report::format::Style::*;
use crate::report::format::{digits_apart, plain, show};
use crate::report::words::vars;
use crate::report::writer::{EvaluationAt, Writer, about};

pub fn all_cutoffs_headings(writer: &Writer) -> CutoffHeadings {
    CutoffHeadings {
        model: writer.label("columns.model"),
        sample: writer.label("columns.sample"),
        figures: CutoffFigures {
            cutoff: writer.label("columns.cutoff"),
            true_positives: writer.label("columns.true_positives"),
            false_positives: writer.label("columns.false_positives"),
            gain: writer.label("columns.gain"),
            false_positive_rate: writer.label("columns.false_positive_rate"),
            share_flagged: writer.label("columns.share_flagged"),
            precision: writer.label("columns.precision"),
            lift: writer.label("columns.lift"),
        },
    }
}

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let Some(precision) = precision_chart(writer) else {
        return Vec::new();
    };
    let mut charts = vec![precision];
    charts.extend(
        writer
            .ranked
            .iter()
            .map(|subject| histogram(writer, subject)),
    );
    let mut blocks = vec![Block::Figures(charts)];
    blocks.extend(writer.ranked.iter().map(|subject| table(writer, subject)));
    blocks.push(writer.explanation("cutoffs.explanation", vars![]));
    blocks
}

fn precision_chart(writer: &Writer) -> Option<Figure> {
    let lead = writer.ranked_lead()?;
    let line = |subject: &EvaluationAt| {
        writer.model_line(
            ChartKind::Precision,
            subject,
            path(&subject.curve.gain, &subject.curve.precision),
            Percent,
        )
    };
    let marks = [Mark::Horizontal(writer.guide(
        "random",
        lead.base_rate?,
        Pen::Baseline,
    ))]
    .into_iter()
    .chain(writer.ranked.iter().map(line));
    let variables = vars![
        average = show!(lead.average_precision, Statistic),
        base_rate = show!(lead.base_rate, Statistic)
    ];
    let y = writer.axis("precision", Scale::Percent).starting_at_zero();
    let plot = Plot::Cartesian {
        x: writer.whole_axis("recall"),
        y,
        marks: marks.collect(),
    };
    Some(writer.figure(
        ChartKind::Precision,
        None,
        plot,
        writer.prose(
            "cutoffs.precision_reading",
            [about(lead), variables].concat(),
        ),
    ))
}

fn histogram(writer: &Writer, subject: &EvaluationAt) -> Figure {
    let histogram = at!(subject.histogram);
    let marks = vec![
        outline(
            writer,
            writer.label("axes.negatives"),
            &histogram.edges,
            Pen::Negative,
            &histogram.negatives,
        ),
        outline(
            writer,
            writer.label("axes.positives"),
            &histogram.edges,
            Pen::Positive,
            &histogram.positives,
        ),
    ];
    let digits = digits_apart(
        &[histogram.positive_median, histogram.negative_median].map(Option::unwrap_or_default),
    );
    let variables = vars![
        of_positives = show!(histogram.positive_median, digits),
        of_negatives = show!(histogram.negative_median, digits)
    ];
    let plot = Plot::Cartesian {
        x: writer.axis("score", Scale::Number),
        y: writer
            .axis("class_share", Scale::Percent)
            .starting_at_zero(),
        marks,
    };
    writer.figure(
        ChartKind::Scores,
        Some(subject),
        plot,
        writer.prose(
            "cutoffs.scores_reading",
            [about(subject), variables].concat(),
        ),
    )
}

/// One class's histogram, as a line that steps from band to band.
fn outline(writer: &Writer, name: String, edges: &[f64], pen: Pen, shares: &[f64]) -> Mark {
    let mut path = vec![(edges[0], 0.0)];
    let mut tips = Vec::new();
    for (&[low, high], &share) in edges.array_windows().zip(shares) {
        path.extend([(low, share), (high, share)]);
        let variables = vars![
            name = &name,
            low = plain(low, Exact),
            high = plain(high, Exact)
        ];
        let label = writer.text("cutoffs.band_tip", variables);
        tips.push(writer.point(label, low.midpoint(high), share, None, Percent));
    }
    path.push((edges[edges.len() - 1], 0.0));
    Mark::Line {
        name,
        pen,
        path,
        tips,
    }
}

fn table(writer: &Writer, subject: &EvaluationAt) -> Block {
    let mut lines = at!(subject.cutoffs).matching(|line| line.landmark);
    let is_selection = lines.len() < subject.cutoffs.len();
    let advised = at!(subject.advised_cutoff).some();
    if let Some(advised) = &advised
        && lines
            .iter()
            .all(|line| line.cutoff_shown != advised.cutoff_shown)
    {
        lines.retain(|line| line.requested || line.share != advised.share);
        let place = lines.partition_point(|line| line.share < advised.share);
        lines.insert(place, advised.clone());
    }
    let is_advised = |cutoff: f64| {
        advised
            .as_ref()
            .is_some_and(|advised| advised.cutoff_shown == cutoff)
    };
    let variables = vars![
        higher = writer.higher_is_better(&subject.model),
        requested = lines.iter().any(|line| line.requested),
        selection = is_selection || lines.iter().any(|line| line.cutoff != line.cutoff_shown),
    ];
    writer
        .table(
            TableKind::Cutoffs,
            writer.caption("cutoffs.table", Some(subject)),
            &lines,
        )
        .text("cutoff", |line| {
            let is_marked = line.requested || is_advised(line.cutoff_shown);
            writer
                .score(subject, show!(line.cutoff_shown, Exact))
                .strong_if(is_marked)
        })
        .when(advised.is_some(), |table| {
            table.text("advice", |line| {
                writer.text(
                    "cutoffs.advised",
                    vars![is_advised = is_advised(line.cutoff_shown)],
                )
            })
        })
        .number("share_flagged", |line| show!(line.share, Percent))
        .number("gain", |line| show!(line.gain, Percent))
        .number("precision", |line| show!(line.precision, Percent))
        .number("lift", |line| show!(line.lift, Ratio))
        .number("true_positives", |line| show!(line.true_positives, Count))
        .number("false_positives", |line| show!(line.false_positives, Count))
        .number("false_positive_rate", |line| {
            show!(line.false_positive_rate, Percent)
        })
        .note(writer.text("cutoffs.table_note", variables))
        .note(writer.weights_note())
        .missing("cutoffs.missing")
        .block()
}
