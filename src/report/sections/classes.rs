//! A model of several classes: its page one, its confusion matrix, and each class against the rest.

use super::{features, tally};
use crate::report::at::{At, at};
use crate::report::chart::Plot;
use crate::report::contrast::apart;
use crate::report::document::{Block, ChartKind, Figure, KeyFigure, Prose, TableKind, Text};
use crate::report::figure::path_from_origin;
use crate::report::format::Style::*;
use crate::report::format::{cite, show};
use crate::report::words::{name_of, vars};
use crate::report::writer::{Writer, highest};
use crate::results::Classifier;

/// The one on page one's sample; None for a model of two classes.
pub fn in_focus<'a>(writer: &Writer<'a>) -> Option<At<'a, Classifier>> {
    let results = &writer.results;
    at!(results.classifiers)
        .matching(|found| found.sample == writer.lead.sample)
        .pop()
}

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let results = &writer.results;
    let mut blocks = Vec::new();
    for classifier in at!(results.classifiers).items() {
        blocks.extend([
            class_table(writer, &classifier),
            matrix(writer, &classifier),
        ]);
    }
    if !blocks.is_empty() {
        blocks.push(writer.explanation("classes.explanation", vars![]));
    }
    blocks
}

pub fn verdict(writer: &Writer, classifier: &At<Classifier>) -> Prose {
    let mut classes = at!(classifier.classes).items();
    classes.retain(|class| class.recall.is_some());
    let best = highest(&classes, |class| class.recall.unwrap_or_default());
    let worst = highest(&classes, |class| -class.recall.unwrap_or_default());
    let style = apart(classifier.accuracy, classifier.commonest_share, Percent);
    let variables = vars![
        model = &classifier.model,
        sample = &classifier.sample,
        accuracy = show!(classifier.accuracy, style),
        commonest = show!(classifier.commonest_share, style),
        side = name_of(classifier.against_commonest),
        differ = best.map(|class| class.recall) != worst.map(|class| class.recall),
        best = best.map(|class| &class.class),
        best_recall = best.map(|class| show!(class.recall, Percent)),
        worst = worst.map(|class| &class.class),
        worst_recall = worst.map(|class| show!(class.recall, Percent)),
        inputs = features::summary(writer),
        checks = tally::sentences(writer),
    ];
    writer.prose("classes.verdict", variables)
}

pub fn key_figures(writer: &Writer, classifier: &At<Classifier>) -> Vec<KeyFigure> {
    let interval = writer.range(
        show!(classifier.accuracy_low, Percent),
        show!(classifier.accuracy_high, Percent),
    );
    let variables = vars![interval = interval];
    let figures = [
        ("classes.accuracy", show!(classifier.accuracy, Percent)),
        (
            "classes.commonest",
            show!(classifier.commonest_share, Percent),
        ),
        ("classes.macro_auc", show!(classifier.macro_auc, Statistic)),
    ];
    writer.key_figures(figures, &variables)
}

pub fn gain_chart(writer: &Writer) -> Option<Figure> {
    writer.ranked_lead()?;
    let mut marks = vec![writer.diagonal("random")];
    for class in &writer.ranked {
        let path = path_from_origin(&class.curve.share, &class.curve.gain);
        marks.push(writer.model_line(ChartKind::Gain, class, path, Percent));
    }
    let plot = Plot::Cartesian {
        x: writer.whole_axis("depth"),
        y: writer.whole_axis("class_gain"),
        marks,
    };
    Some(writer.figure(
        ChartKind::ClassGain,
        None,
        plot,
        writer.prose("classes.gain_reading", vars![]),
    ))
}

fn caption(writer: &Writer, key: &str, classifier: &Classifier) -> Text {
    let sample = writer.many_samples().then_some(&classifier.sample);
    writer.caption_naming(writer.text(key, vars![]), None, sample)
}

fn class_table(writer: &Writer, classifier: &At<Classifier>) -> Block {
    let classes = at!(classifier.classes).items();
    writer
        .table(
            TableKind::Classes,
            caption(writer, "classes.table", classifier),
            &classes,
        )
        .name("class", |class| &class.class)
        .total(writer.text("classes.all", vars![]))
        .number("recall", |class| show!(class.recall, Percent))
        .total(show!(classifier.accuracy, Percent))
        .number("precision", |class| show!(class.precision, Percent))
        .number("auc", |class| show!(class.auc.value, Statistic))
        .total(show!(classifier.macro_auc, Statistic))
        .number("interval", |class| {
            writer.range(
                show!(class.auc.low, Statistic),
                show!(class.auc.high, Statistic),
            )
        })
        .number("rows", |class| show!(class.rows, Count))
        .total(show!(classifier.rows, Count))
        .note(writer.text("classes.table_note", vars![]))
        .block()
}

fn matrix(writer: &Writer, classifier: &At<Classifier>) -> Block {
    let classes = at!(classifier.classes).items();
    let mut table = writer
        .table(
            TableKind::Confusion,
            caption(writer, "classes.matrix", classifier),
            &classes,
        )
        .name("actual_class", |class| &class.class);
    for (index, predicted) in classifier.classes.iter().enumerate() {
        let heading = writer.text("classes.predicted", vars![class = &predicted.class]);
        table = table.number_under(&heading, |class| {
            cite(&at!(class.predicted).item(index), RoundedCount)
                .strong_if(class.class == predicted.class)
        });
    }
    table.note(writer.weights_note()).block()
}
