//! Cross-validation: each fold's AUC, and the mean ROC curve.

use super::groups;
use crate::report::at::at;
use crate::report::chart::{Mark, Plot};
use crate::report::document::{Block, ChartKind, Figure, TableKind};
use crate::report::figure::{band, path_from_origin};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::vars;
use crate::report::writer::{Writer, about};
use crate::results::GroupKind;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let Some(by) = &writer.spec.fold else {
        return Vec::new();
    };
    let lines = groups::in_focus(writer, GroupKind::Fold, by);
    if lines.is_empty() {
        return Vec::new();
    }
    vec![
        Block::figures(chart(writer)).unwrap_or_else(|| writer.paragraph("folds.too_few", vars![])),
        groups::table(
            writer,
            TableKind::Folds,
            writer.caption("folds.table", None),
            &lines,
        ),
        writer.explanation("folds.explanation", vars![]),
    ]
}

/// None unless some model has a mean curve.
fn chart(writer: &Writer) -> Option<Figure> {
    let mut marks = vec![writer.diagonal("random")];
    let mut readings = Vec::new();
    for subject in &writer.focus {
        let Some(folds) = at!(subject.folds).some() else {
            continue;
        };
        let curve = &folds.curve;
        marks.push(Mark::Band {
            pen: writer.pen(&subject.model),
            path: band(
                &curve.false_positive_rate,
                &curve.gain_low,
                &curve.gain_high,
            ),
        });
        let mean = path_from_origin(&curve.false_positive_rate, &curve.gain);
        marks.push(writer.model_line(ChartKind::Roc, subject, mean, Percent));
        let variables = vars![
            count = show!(folds.count, Count),
            mean = show!(folds.mean_auc, Statistic),
            deviation = show!(folds.auc_deviation, Statistic),
        ];
        readings.push(writer.text("folds.reading", [about(subject), variables].concat()));
    }
    if readings.is_empty() {
        return None;
    }
    let plot = Plot::Cartesian {
        x: writer.whole_axis("false_positive_rate"),
        y: writer.whole_axis("gain").squared(),
        marks,
    };
    Some(writer.figure(ChartKind::MeanRoc, None, plot, writer.bullets(readings)))
}
