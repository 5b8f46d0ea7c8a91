//! Cross-validation: each fold's AUC, and the mean ROC curve.

use super::groups;
use crate::report::at::at;
use crate::report::chart::{Mark, Plot};
use crate::report::document::{Block, ChartKind, TableKind};
use crate::report::figure::{band, path_from_origin};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::vars;
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::GroupKind;

pub fn blocks(writer: &Writer) -> Option<Vec<Block>> {
    let by = writer.spec.fold.as_ref()?;
    let lines = groups::lines(writer.focus.iter().map(|subject| {
        (
            &subject.value.model,
            groups::of(subject, GroupKind::Fold, by),
        )
    }));
    lines.first()?;
    let (mut marks, mut readings) = (vec![writer.diagonal("random")], Vec::new());
    for (subject, folds) in writer
        .focus
        .iter()
        .filter_map(|subject: &EvaluationAt| Some((subject, at!(subject.folds).some()?)))
    {
        let curve = &folds.curve;
        marks.push(Mark::Band {
            pen: writer.pen(&subject.model),
            path: band(
                &curve.false_positive_rate,
                &curve.gain_low,
                &curve.gain_high,
            ),
        });
        marks.push(writer.model_line(
            ChartKind::Roc,
            subject,
            path_from_origin(&curve.false_positive_rate, &curve.gain),
            Percent,
        ));
        let variables = vars![
            count = show!(folds.count, Count),
            mean = show!(folds.mean_auc, Statistic),
            deviation = show!(folds.auc_deviation, Statistic)
        ];
        readings.push(writer.text("folds.reading", [about(subject), variables].concat()));
    }
    let chart = if readings.is_empty() {
        writer.paragraph("folds.too_few", vars![])
    } else {
        let plot = Plot::Cartesian {
            x: writer.whole_axis("false_positive_rate"),
            y: writer.whole_axis("gain"),
            marks,
        };
        Block::Figures(vec![writer.figure(
            ChartKind::MeanRoc,
            None,
            plot,
            writer.prose("common.bullets", vars![items = readings]),
        )])
    };
    Some(vec![
        chart,
        groups::table(
            writer,
            TableKind::Folds,
            writer.caption("folds.table", None),
            &lines,
        ),
        writer.explanation("folds.explanation", vars![]),
    ])
}
