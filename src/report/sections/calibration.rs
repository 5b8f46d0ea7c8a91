//! Predicted probabilities against observed rates.

use super::{grades, summary};
use crate::measure::calibration::Calibration;
use crate::report::at::{At, at};
use crate::report::chart::{Axis, Interval, Mark, Pen, Plot, Point, Scale};
use crate::report::contrast::apart;
use crate::report::document::{Block, ChartKind, Figure, TableKind};
use crate::report::format::Style::*;
use crate::report::format::{counts, plain, show};
use crate::report::words::{Variables, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::{Code, Finding, Side};

/// Predictions that span this factor crowd together on even axes.
const CROWDED: f64 = 10.0;
/// The most that logarithmic axes span, so that one tiny prediction does not squeeze the rest.
const WIDEST_RANGE: f64 = 1e5;

/// One evaluation of a score that is a probability.
struct Line<'a> {
    subject: EvaluationAt<'a>,
    calibration: At<'a, Calibration>,
}

fn lines<'a>(subjects: &[EvaluationAt<'a>]) -> Vec<Line<'a>> {
    let line = |subject: &EvaluationAt<'a>| {
        Some(Line {
            calibration: at!(subject.calibration).some()?,
            subject: subject.clone(),
        })
    };
    subjects.iter().filter_map(line).collect()
}

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let all = lines(&writer.evaluations());
    let in_focus = lines(&writer.ranked);
    let mut blocks = Vec::new();
    if !all.is_empty() {
        if !summary::shows_calibration(writer) {
            blocks.extend(Block::figures(chart(writer, &in_focus)));
        }
        blocks.extend([level_table(writer, &all), accuracy_table(writer, &all)]);
        let binned = in_focus.iter().chain(
            all.iter()
                .filter(|line| is_only_warned_of(writer, &line.subject)),
        );
        blocks.extend(binned.map(|line| bin_table(writer, &line.subject, &line.calibration)));
        blocks.push(writer.explanation("calibration.explanation", vars![]));
    }
    blocks.extend(grades::blocks(writer));
    blocks
}

/// Whether a finding quotes the bins of a sample that the report does not otherwise dwell on.
fn is_only_warned_of(writer: &Writer, subject: &EvaluationAt) -> bool {
    let is_about_it = |finding: &Finding| {
        finding.code == Code::Miscalibration
            && finding.model.as_ref() == Some(&subject.model)
            && finding.sample == subject.sample
    };
    let is_in_focus = writer
        .focus
        .iter()
        .any(|other| other.pointer == subject.pointer);
    !is_in_focus && subject.is_ranked() && writer.results.findings.iter().any(is_about_it)
}

/// What a sentence about one model's calibration can say.
pub fn figures(subject: &EvaluationAt) -> Variables {
    let Some((calibration, verdict)) = at!(subject.calibration)
        .some()
        .zip(subject.verdicts.calibration)
    else {
        return Vec::new();
    };
    // With one class there is no decile table to point to.
    let worst = calibration
        .worst_bin
        .filter(|&bin| bin < subject.bins.len());
    let observed = worst.map(|bin| at!(subject.bins).item(bin));
    let expected = worst.map(|bin| at!(calibration.bins).item(bin));
    let bin_style = apart(
        observed.as_ref().map(|bin| bin.rate),
        expected.as_ref().map(|bin| bin.mean_score),
        Percent,
    );
    let level_style = if verdict.level == Side::Unclear {
        Percent
    } else {
        apart(calibration.mean_score, subject.base_rate, Percent)
    };
    vars![
        true_rate = show!(subject.true_rate, ExactPercent),
        bin = worst.map(|bin| (bin + 1).to_string()),
        bin_observed = observed.map(|bin| show!(bin.rate, bin_style)),
        bin_predicted = expected.map(|bin| show!(bin.mean_score, bin_style)),
        predicted = show!(calibration.mean_score, level_style),
        observed = show!(subject.base_rate, level_style),
        slope = show!(
            calibration.slope,
            if verdict.slope == Side::Unclear {
                Ratio
            } else {
                apart(calibration.slope, 1.0, Ratio)
            }
        ),
        too_low = verdict.level == Side::Above,
        too_high = verdict.level == Side::Below,
        too_timid = verdict.slope == Side::Above,
        too_bold = verdict.slope == Side::Below,
        judged = subject.judged,
        differs = verdict.differs,
        wrong = (calibration.certain_and_wrong > 0.0)
            .then(|| show!(calibration.certain_and_wrong, Count)),
    ]
}

pub fn chart_in_focus(writer: &Writer) -> Option<Figure> {
    chart(writer, &lines(&writer.ranked))
}

fn chart(writer: &Writer, lines: &[Line]) -> Option<Figure> {
    let predicted = lines
        .iter()
        .flat_map(|line| &line.calibration.bins)
        .map(|bin| bin.mean_score);
    let observed = lines
        .iter()
        .flat_map(|line| &line.subject.bins)
        .map(|bin| bin.rate_high);
    let top = predicted.clone().chain(observed).reduce(f64::max)?;
    let lowest = predicted.filter(|&rate| rate > 0.0).fold(top, f64::min);
    // With a rare outcome, all bins but the first would crowd into the corner.
    let is_logarithmic = lines[0].subject.is_rare() && top > CROWDED * lowest;
    let bottom = if is_logarithmic {
        (lowest / 2.0).max(top / WIDEST_RANGE)
    } else {
        0.0
    };
    let scale = if is_logarithmic {
        Scale::LogPercent
    } else {
        Scale::Percent
    };
    let axis = |title: &str| Axis {
        from: Some(bottom),
        ..writer.axis(title, scale.clone())
    };
    let mut marks = vec![writer.yardstick(
        "as_predicted",
        Pen::Baseline,
        vec![(bottom, bottom), (top, top)],
    )];
    marks.extend(lines.iter().map(|line| markers(writer, line, bottom)));
    let reading = |Line { subject, .. }: &Line| {
        writer.text(
            "calibration.reading",
            [about(subject), figures(subject)].concat(),
        )
    };
    let mut prose = writer.bullets(lines.iter().map(reading).collect());
    if is_logarithmic {
        prose.extend(writer.prose("calibration.logarithmic", vars![]));
    }
    let plot = Plot::Cartesian {
        x: axis("predicted"),
        y: axis("observed"),
        marks,
    };
    Some(writer.figure(ChartKind::Reliability, None, plot, prose))
}

/// A rate below `bottom` is drawn there, so that a bin with no positives stays in sight.
fn markers(writer: &Writer, line: &Line, bottom: f64) -> Mark {
    let name = writer.name(&line.subject);
    let mut points = Vec::new();
    for (expected, bin) in line.calibration.bins.iter().zip(&line.subject.bins) {
        let predicted = expected.mean_score;
        let label = writer.text(
            "calibration.chart_tip",
            vars![name = &name, predicted = plain(predicted, Percent)],
        );
        let point = writer.point(
            label,
            predicted,
            bin.rate,
            Some(Interval::new(bin.rate_low, bin.rate_high)),
            Percent,
        );
        let interval = Interval::new(bin.rate_low.max(bottom), bin.rate_high.max(bottom));
        points.push(Point {
            x: point.x.max(bottom),
            y: point.y.max(bottom),
            interval: Some(interval),
            ..point
        });
    }
    Mark::Points {
        name,
        pen: writer.pen(&line.subject.model),
        points,
    }
}

fn level_table(writer: &Writer, lines: &[Line]) -> Block {
    let table = writer.table(
        TableKind::Calibration,
        writer.text("calibration.level_table", vars![]),
        lines,
    );
    writer
        .by_model_and_sample(table, |Line { subject, .. }| {
            (&subject.model, &subject.sample)
        })
        .number("observed_expected", |Line { calibration, .. }| {
            show!(calibration.observed_expected.value, Ratio)
        })
        .number("interval", |Line { calibration, .. }| {
            writer.interval(at!(calibration.observed_expected), Ratio)
        })
        .number("observed", |Line { calibration, .. }| {
            show!(calibration.observed, RoundedCount)
        })
        .number("expected", |Line { calibration, .. }| {
            show!(calibration.expected, RoundedCount)
        })
        .number("intercept", |Line { calibration, .. }| {
            show!(calibration.intercept, Decimals(2))
        })
        .number("interval", |Line { calibration, .. }| {
            writer.range(
                show!(calibration.intercept_low, Decimals(2)),
                show!(calibration.intercept_high, Decimals(2)),
            )
        })
        .number("slope", |Line { calibration, .. }| {
            show!(calibration.slope, Ratio)
        })
        .number("interval", |Line { calibration, .. }| {
            writer.range(
                show!(calibration.slope_low, Ratio),
                show!(calibration.slope_high, Ratio),
            )
        })
        .note(writer.weights_note())
        .missing("calibration.level_missing")
        .block()
}

fn accuracy_table(writer: &Writer, lines: &[Line]) -> Block {
    let table = writer.table(
        TableKind::Accuracy,
        writer.text("calibration.accuracy_table", vars![]),
        lines,
    );
    writer
        .by_model_and_sample(table, |Line { subject, .. }| {
            (&subject.model, &subject.sample)
        })
        .number("brier", |Line { calibration, .. }| {
            show!(calibration.brier, Decimals(4))
        })
        .number("brier_of_base_rate", |Line { calibration, .. }| {
            show!(calibration.brier_of_base_rate, Decimals(4))
        })
        .number("log_loss", |Line { calibration, .. }| {
            show!(calibration.log_loss, Decimals(4))
        })
        .number("spiegelhalter_z", |Line { calibration, .. }| {
            show!(calibration.spiegelhalter_z, Decimals(2))
        })
        .number("p", |Line { calibration, .. }| {
            show!(calibration.spiegelhalter_p, PValue)
        })
        .number("hosmer_lemeshow_p", |Line { calibration, .. }| {
            show!(calibration.hosmer_lemeshow_p, PValue)
        })
        .when(
            lines
                .iter()
                .any(|Line { calibration, .. }| calibration.certain > 0.0),
            |table| {
                let table = table.number("certain", |Line { calibration, .. }| {
                    show!(calibration.certain, Count)
                });
                table.note(writer.text("calibration.certain_note", vars![]))
            },
        )
        .missing("calibration.accuracy_missing")
        .block()
}

fn bin_table(writer: &Writer, subject: &EvaluationAt, calibration: &At<Calibration>) -> Block {
    let lines: Vec<_> = at!(subject.bins)
        .items()
        .into_iter()
        .zip(at!(calibration.bins).items())
        .collect();
    let found = counts(
        lines
            .iter()
            .flat_map(|(bin, expected)| [bin.positives, expected.expected]),
    );
    writer
        .table(
            TableKind::ObservedExpected,
            writer.caption("calibration.bin_table", Some(subject)),
            &lines,
        )
        .numbered("bin")
        .total(writer.text("common.total", vars![]))
        .number("observed_expected", |(_, expected)| {
            show!(expected.observed_expected, Ratio)
        })
        .total(show!(calibration.observed_expected.value, Ratio))
        .number("observed", |(bin, _)| {
            show!(
                bin.positives,
                counts(subject.bins.iter().map(|bin| bin.positives))
            )
        })
        .total(show!(calibration.observed, Count))
        .number("expected", |(_, expected)| show!(expected.expected, found))
        .total(show!(calibration.expected, found))
        .number("predicted_rate", |(_, expected)| {
            show!(expected.mean_score, Percent)
        })
        .total(show!(calibration.mean_score, Percent))
        .number("observed_rate", |(bin, _)| show!(bin.rate, Percent))
        .total(show!(subject.base_rate, Percent))
        .number("interval", |(bin, _)| {
            writer.range(show!(bin.rate_low, Percent), show!(bin.rate_high, Percent))
        })
        .number("rows", |(bin, _)| show!(bin.rows, Count))
        .total(show!(subject.weighted_rows, Count))
        .note(writer.weights_note())
        .missing("calibration.bin_missing")
        .block()
}
