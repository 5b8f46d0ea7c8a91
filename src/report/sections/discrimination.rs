//! How well the scores separate the classes: ROC, AUC, Gini and KS.

use crate::report::at::at;
use crate::report::chart::{Mark, Pen, Plot};
use crate::report::document::{Block, Cell, ChartKind, Figure, TableKind};
use crate::report::figure::path_from_origin;
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about};

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let all = writer.evaluations();
    if !all.iter().any(|subject| subject.is_ranked()) {
        return Vec::new();
    }
    let ks_charts = writer
        .ranked
        .iter()
        .map(|subject| ks_chart(writer, subject));
    let mut blocks = vec![table(writer, &all)];
    blocks.extend(ties_table(writer, &all));
    blocks.extend(Block::figures(
        roc_chart(writer).into_iter().chain(ks_charts),
    ));
    blocks.push(writer.explanation("discrimination.explanation", vars![]));
    blocks
}

fn table(writer: &Writer, all: &[EvaluationAt]) -> Block {
    let table = writer.table(
        TableKind::Measures,
        writer.text("discrimination.table", vars![]),
        all,
    );
    writer
        .by_model_and_sample(table, |subject| (&subject.model, &subject.sample))
        .number("auc", |subject| show!(subject.auc.value, Statistic))
        .number("interval", |subject| {
            writer.range(
                show!(subject.auc.low, Statistic),
                show!(subject.auc.high, Statistic),
            )
        })
        .number("gini", |subject| show!(subject.gini, Statistic))
        .number("interval", |subject| {
            writer.range(
                show!(subject.gini_low, Statistic),
                show!(subject.gini_high, Statistic),
            )
        })
        .number("ks", |subject| show!(subject.ks.value, Statistic))
        .number("average_precision", |subject| {
            show!(subject.average_precision, Statistic)
        })
        .number("top_decile_lift", |subject| {
            at!(subject.top_decile)
                .some()
                .map_or_else(Cell::missing, |top| show!(top.lift, Ratio))
        })
        .number("rows", |subject| show!(subject.rows, Count))
        .number("positives", |subject| show!(subject.positives, Count))
        .note(writer.text("common.plain_counts_note", vars![]))
        .missing("discrimination.missing")
        .block()
}

fn ties_table(writer: &Writer, all: &[EvaluationAt]) -> Option<Block> {
    let counted = writer.spec.sources.iter().flat_map(|source| &source.counts);
    let rounded = counted.clone().filter_map(|counts| counts.rounded).min();
    let digits = counted.filter_map(|counts| counts.digits).min();
    let tied: Vec<&EvaluationAt> = all
        .iter()
        .filter(|subject| {
            subject.verdicts.ties_matter || (rounded.is_some() && subject.is_ranked())
        })
        .collect();
    if tied.is_empty() {
        return None;
    }
    let table = writer.table(
        TableKind::Ties,
        writer.text("discrimination.ties_table", vars![]),
        &tied,
    );
    let table = writer
        .by_model_and_sample(table, |subject| (&subject.model, &subject.sample))
        .number("auc_worst", |subject| show!(subject.auc.worst, Statistic))
        .number("auc", |subject| show!(subject.auc.value, Statistic))
        .number("auc_best", |subject| show!(subject.auc.best, Statistic))
        .when(rounded.is_some(), |table| {
            table.number("rounding_bound", |subject| {
                show!(subject.auc.tie_margin, SignificantDigits(2))
            })
        })
        .note(writer.text(
            "discrimination.ties_note",
            vars![
                decimals = rounded.map(|decimals| decimals.to_string()),
                digits = digits.map(|digits| digits.to_string())
            ],
        ));
    Some(table.block())
}

fn roc_chart(writer: &Writer) -> Option<Figure> {
    let lead = writer.ranked_lead()?;
    let line = |subject: &EvaluationAt| {
        writer.model_line(
            ChartKind::Roc,
            subject,
            path_from_origin(&subject.curve.false_positive_rate, &subject.curve.gain),
            Percent,
        )
    };
    let marks = [writer.diagonal("random")]
        .into_iter()
        .chain(writer.ranked.iter().map(line))
        .collect();
    let variables = vars![
        auc = show!(lead.auc.value, Statistic),
        interval = writer.range(
            show!(lead.auc.low, Statistic),
            show!(lead.auc.high, Statistic)
        ),
        chance = show!(lead.auc.value, RoughPercent),
        standing = name_of(lead.standing),
    ];
    let plot = Plot::Cartesian {
        x: writer.whole_axis("false_positive_rate"),
        y: writer.whole_axis("gain").squared(),
        marks,
    };
    Some(writer.figure(
        ChartKind::Roc,
        None,
        plot,
        writer.prose(
            "discrimination.roc_reading",
            [about(lead), variables].concat(),
        ),
    ))
}

fn ks_chart(writer: &Writer, subject: &EvaluationAt) -> Figure {
    let curve = &subject.curve;
    let line = |label: &str, pen, found: &[f64]| {
        writer.line(
            ChartKind::Ks,
            writer.label(label),
            pen,
            path_from_origin(&curve.share, found),
            Percent,
        )
    };
    let mut marks = vec![
        line("axes.positives", Pen::Positive, &curve.gain),
        line("axes.negatives", Pen::Negative, &curve.false_positive_rate),
    ];
    let ks = || vars![ks = show!(subject.ks.value, Statistic)];
    let reading = match at!(subject.ks.at).some() {
        Some(at) => {
            let label = writer.text("discrimination.ks_gap", ks()).plain();
            marks.push(Mark::Gap {
                x: at.share,
                from: at.false_positive_rate,
                to: at.gain,
                label,
            });
            let variables = vars![
                cutoff = writer.down_to(subject, show!(at.cutoff_shown, Exact)),
                named = subject.steps.is_some(),
                gain = show!(at.gain, Percent),
                false_positive_rate = show!(at.false_positive_rate, Percent),
                wrong_way = subject.verdicts.ks_is_reversed,
            ];
            writer.prose(
                "discrimination.ks_reading",
                [about(subject), ks(), variables].concat(),
            )
        }
        None => writer.prose("discrimination.no_gap", about(subject)),
    };
    let plot = Plot::Cartesian {
        x: writer.whole_axis("depth"),
        // It stands beside the ROC chart, and so has its shape.
        y: writer.whole_axis("class_selected").squared(),
        marks,
    };
    writer.figure(ChartKind::Ks, Some(subject), plot, reading)
}
