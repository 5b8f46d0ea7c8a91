//! Predicted probabilities against observed rates.

use super::grades;
use crate::measure::calibration::Calibration;
use crate::report::at::{At, at};
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::document::{Block, ChartKind, Figure, TableKind};
use crate::report::format::Style::*;
use crate::report::format::{counts, plain, show};
use crate::report::words::{Variables, vars};
use crate::report::writer::{EvaluationAt, Writer, about};

pub fn blocks(writer: &Writer) -> Option<Vec<Block>> {
    let all: Vec<_> = writer
        .evaluations()
        .into_iter()
        .filter_map(|subject| Some((at!(subject.calibration).some()?, subject)))
        .collect();
    let in_focus: Vec<_> = writer
        .ranked
        .iter()
        .filter_map(|subject| Some((at!(subject.calibration).some()?, subject.clone())))
        .collect();
    let mut blocks = Vec::new();
    if !all.is_empty() {
        blocks.extend(chart(writer, &in_focus).map(|chart| Block::Figures(vec![chart])));
        blocks.extend([level_table(writer, &all), accuracy_table(writer, &all)]);
        blocks.extend(
            in_focus
                .iter()
                .map(|(calibration, subject)| bin_table(writer, subject, calibration)),
        );
        blocks.push(writer.explanation("calibration.explanation", vars![]));
    }
    blocks.extend(grades::blocks(writer).unwrap_or_default());
    Some(blocks)
}

/// What a sentence about one model's calibration can say.
pub fn figures(writer: &Writer, subject: &EvaluationAt) -> Option<Variables> {
    let calibration = at!(subject.calibration).some()?;
    let off = |low: Option<f64>, high: Option<f64>| {
        (low > Some(1.0), high.is_some_and(|high| high < 1.0))
    };
    let (too_low, too_high) = off(
        calibration.observed_expected.low,
        calibration.observed_expected.high,
    );
    let (too_timid, too_bold) = off(calibration.slope_low, calibration.slope_high);
    let worst = calibration
        .worst_bin
        .filter(|&bin| bin < subject.bins.len());
    let (bin, expected) = worst
        .map(|bin| (at!(subject.bins).item(bin), at!(calibration.bins).item(bin)))
        .unzip();
    Some(vars![
        bin = worst.map(|bin| (bin + 1).to_string()),
        bin_observed = bin.map(|bin| show!(bin.rate, Percent)),
        bin_predicted = expected.map(|expected| show!(expected.mean_score, Percent)),
        predicted = show!(calibration.mean_score, Percent),
        observed = show!(subject.base_rate, Percent),
        slope = show!(calibration.slope, Ratio),
        too_low = too_low,
        too_high = too_high || calibration.observed == 0.0,
        too_timid = too_timid,
        too_bold = too_bold,
        judged = subject.is_judged(),
        differs = calibration.p.is_some_and(|p| writer.is_significant(p)),
        wrong = (calibration.certain_and_wrong > 0.0)
            .then(|| show!(calibration.certain_and_wrong, Count)),
    ])
}

type Line<'a> = (At<'a, Calibration>, EvaluationAt<'a>);

fn chart(writer: &Writer, lines: &[Line]) -> Option<Figure> {
    let bins = |(calibration, subject): &Line| {
        calibration
            .bins
            .iter()
            .zip(&subject.bins)
            .map(|(expected, bin)| (expected.mean_score, *bin))
            .collect::<Vec<_>>()
    };
    let top = lines
        .iter()
        .flat_map(bins)
        .map(|(predicted, bin)| predicted.max(bin.rate_high))
        .reduce(f64::max)?;
    let mut marks =
        vec![writer.yardstick("as_predicted", Pen::Baseline, vec![(0.0, 0.0), (top, top)])];
    for line in lines {
        let (name, pen) = (writer.name(&line.1), writer.pen(&line.1.model));
        let point = |(predicted, bin): (f64, crate::measure::bins::Bin)| {
            let label = writer.text(
                "calibration.chart_tip",
                vars![name = &name, predicted = plain(predicted, Percent)],
            );
            writer.point(
                label,
                predicted,
                bin.rate,
                Some((bin.rate_low, bin.rate_high)),
                Percent,
            )
        };
        let points = bins(line).into_iter().map(point).collect();
        marks.push(Mark::Points { name, pen, points });
    }
    let readings = lines.iter().filter_map(|(_, subject)| {
        Some(writer.text(
            "calibration.reading",
            [about(subject), figures(writer, subject)?].concat(),
        ))
    });
    let [x, y] = ["predicted", "observed"]
        .map(|title| writer.axis(title, Scale::Percent).starting_at_zero());
    let reading = writer.prose(
        "common.bullets",
        vars![items = readings.collect::<Vec<_>>()],
    );
    Some(writer.figure(
        ChartKind::Reliability,
        None,
        Plot::Cartesian { x, y, marks },
        reading,
    ))
}

fn level_table(writer: &Writer, lines: &[Line]) -> Block {
    let table = writer.table(
        TableKind::Calibration,
        writer.text("calibration.level_table", vars![]),
        lines,
    );
    (writer.by_model_and_sample(table, |(_, subject)| (&subject.model, &subject.sample)))
        .number("observed", |(calibration, _)| {
            show!(calibration.observed, RoundedCount)
        })
        .number("expected", |(calibration, _)| {
            show!(calibration.expected, RoundedCount)
        })
        .number("observed_expected", |(calibration, _)| {
            show!(calibration.observed_expected.value, Ratio)
        })
        .number("interval", |(calibration, _)| {
            writer.interval(at!(calibration.observed_expected), Ratio)
        })
        .number("intercept", |(calibration, _)| {
            show!(calibration.intercept, Decimals(2))
        })
        .number("interval", |(fit, _)| {
            writer.range(
                show!(fit.intercept_low, Decimals(2)),
                show!(fit.intercept_high, Decimals(2)),
            )
        })
        .number("slope", |(calibration, _)| show!(calibration.slope, Ratio))
        .number("interval", |(fit, _)| {
            writer.range(show!(fit.slope_low, Ratio), show!(fit.slope_high, Ratio))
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
    (writer.by_model_and_sample(table, |(_, subject)| (&subject.model, &subject.sample)))
        .number("brier", |(calibration, _)| {
            show!(calibration.brier, Decimals(4))
        })
        .number("brier_of_base_rate", |(calibration, _)| {
            show!(calibration.brier_of_base_rate, Decimals(4))
        })
        .number("log_loss", |(calibration, _)| {
            show!(calibration.log_loss, Decimals(4))
        })
        .number("spiegelhalter_z", |(calibration, _)| {
            show!(calibration.spiegelhalter_z, Decimals(2))
        })
        .number("p", |(calibration, _)| {
            show!(calibration.spiegelhalter_p, PValue)
        })
        .number("hosmer_lemeshow_p", |(calibration, _)| {
            show!(calibration.hosmer_lemeshow_p, PValue)
        })
        .when(
            lines
                .iter()
                .any(|(calibration, _)| calibration.certain > 0.0),
            |table| {
                let table = table.number("certain", |(calibration, _)| {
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
    (writer.table(
        TableKind::ObservedExpected,
        writer.caption("calibration.bin_table", Some(subject)),
        &lines,
    ))
    .numbered("bin")
    .total(writer.text("common.total", vars![]))
    .number("rows", |(bin, _)| show!(bin.rows, Count))
    .total(show!(subject.weighted_rows, Count))
    .number("predicted_rate", |(_, expected)| {
        show!(expected.mean_score, Percent)
    })
    .total(show!(calibration.mean_score, Percent))
    .number("observed_rate", |(bin, _)| show!(bin.rate, Percent))
    .total(show!(subject.base_rate, Percent))
    .number("interval", |(bin, _)| {
        writer.range(show!(bin.rate_low, Percent), show!(bin.rate_high, Percent))
    })
    .number("observed", |(bin, _)| {
        show!(
            bin.positives,
            counts(subject.bins.iter().map(|bin| bin.positives))
        )
    })
    .total(show!(calibration.observed, Count))
    .number("expected", |(_, expected)| show!(expected.expected, found))
    .total(show!(calibration.expected, found))
    .number("observed_expected", |(_, expected)| {
        show!(expected.observed_expected, Ratio)
    })
    .total(show!(calibration.observed_expected.value, Ratio))
    .note(writer.weights_note())
    .missing("calibration.bin_missing")
    .block()
}
