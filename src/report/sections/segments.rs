//! Figures per segment, as a forest plot and a table.

use super::groups::{self, Line};
use crate::measure::auc::{self, Auc};
use crate::report::chart::{ForestRow, Pen, Plot, Scale};
use crate::report::document::{Block, ChartKind, Figure, TableKind, Text};
use crate::report::format::Style::Statistic;
use crate::report::words::vars;
use crate::report::writer::Writer;
use crate::results::GroupKind;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let mut blocks = Vec::new();
    for by in &writer.spec.segments {
        let lines = groups::in_focus(writer, GroupKind::Segment, by);
        let caption = |key| {
            writer.caption_naming(
                writer.text(key, vars![by = by]),
                None,
                writer.shared_sample(),
            )
        };
        if !lines.is_empty() {
            blocks.push(Block::Figures(vec![forest(
                writer,
                by,
                &lines,
                caption("segments.forest_caption"),
            )]));
            blocks.push(groups::table(
                writer,
                TableKind::Segments,
                caption("segments.table"),
                &lines,
            ));
        }
    }
    if !blocks.is_empty() {
        blocks.push(writer.explanation("segments.explanation", vars![]));
    }
    blocks
}

fn forest(writer: &Writer, by: &str, lines: &[Line], caption: Text) -> Figure {
    let estimate = |model: &String, name: &Text, auc: Auc| {
        let label = writer.text(
            "common.model_and_sample",
            vars![model = model, sample = name.clone()],
        );
        Some(writer.estimate_point(label, auc.value?, auc.estimate().interval(), Statistic))
    };
    let whole = writer.text("segments.whole", vars![]);
    let estimates = writer
        .focus
        .iter()
        .map(|subject| estimate(&subject.model, &whole, subject.auc))
        .collect();
    let mut rows = vec![ForestRow {
        label: whole.plain(),
        estimates,
        remark: None,
        strong: true,
    }];
    for same_group in lines.chunk_by(|a, b| a.group.group == b.group.group) {
        let name = writer.group_name(&same_group[0].group.group);
        let of_model = |model: &String| {
            let Line { group, .. } = same_group
                .iter()
                .find(|line| line.model == model && line.group.judged)?;
            estimate(model, &name, group.auc)
        };
        let estimates: Vec<_> = writer
            .focus
            .iter()
            .map(|subject| of_model(&subject.model))
            .collect();
        let remark = estimates
            .iter()
            .all(Option::is_none)
            .then(|| writer.label("common.too_few"));
        rows.push(ForestRow {
            label: name.plain(),
            estimates,
            remark,
            strong: false,
        });
    }
    let plot = Plot::Forest {
        x: writer.axis("auc", Scale::Number),
        series: writer
            .focus
            .iter()
            .map(|subject| (writer.name(subject), writer.pen(&subject.model)))
            .collect(),
        rows,
        guides: vec![writer.guide("random", auc::RANDOM, Pen::Baseline)],
    };
    let reading = writer.prose(
        "segments.reading",
        groups::spread(writer, &writer.lead, GroupKind::Segment, by),
    );
    Figure {
        caption,
        ..writer.figure(ChartKind::Segments, None, plot, reading)
    }
}
