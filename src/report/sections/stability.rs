//! Each sample against the reference: the change in AUC, and the shift in scores.

use crate::measure::psi::{MARKED, ShiftBin};
use crate::report::at::{At, at};
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::contrast::apart;
use crate::report::document::{Block, Cell, ChartKind, Figure, TableKind, Text};
use crate::report::format::Style::{self, *};
use crate::report::format::show;
use crate::report::words::{name_of, vars};
use crate::report::writer::{Writer, highest};
use crate::results::{ShiftSize, Stability, Verdict};

/// With more comparisons than this, only the leading model's get a sentence and a table of bins.
const IN_DETAIL: usize = 6;
/// A change of mix that explains less of a shift is not worth a figure.
const LEAST_MIX: f64 = 0.1;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let results = &writer.results;
    let lines = at!(results.stability).items();
    let Some(first) = lines.first() else {
        return Vec::new();
    };
    let detailed = in_detail(writer);
    let with_mix = |line: &At<Stability>| {
        writer.sentences(
            [reading(writer, line)]
                .into_iter()
                .chain(mix(writer, line))
                .collect(),
        )
    };
    let readings = detailed.iter().filter_map(with_mix).collect();
    let mut blocks = vec![
        Block::Prose(writer.bullets(readings)),
        table(writer, &lines, &first.reference),
    ];
    blocks.extend(Block::figures(
        charted(writer)
            .iter()
            .filter_map(|line| chart(writer, line)),
    ));
    let binned = detailed.iter().filter(|line| line.psi.is_some());
    blocks.extend(binned.map(|line| bin_table(writer, line)));
    blocks.push(writer.explanation("stability.explanation", vars![]));
    blocks
}

fn in_detail<'a>(writer: &Writer<'a>) -> Vec<At<'a, Stability>> {
    let results = &writer.results;
    at!(results.stability).matching(|line| {
        results.stability.len() <= IN_DETAIL
            || line.model == writer.lead.model
            || (writer.spec.classes().is_some() && line.verdict == Verdict::Worse)
    })
}

/// The comparisons that have a chart, in the charts' order.
pub fn charted<'a>(writer: &Writer<'a>) -> Vec<At<'a, Stability>> {
    let binned = in_detail(writer)
        .into_iter()
        .filter(|line| line.psi.is_some());
    binned.take(IN_DETAIL).collect()
}

/// A small shift reads neither as what chance gives nor as a marked one.
pub fn psi_style(line: &Stability) -> Style<'static> {
    if line.shift != ShiftSize::Small {
        return Statistic;
    }
    let from_chance = apart(line.psi, line.psi_critical, Statistic);
    apart(line.psi, MARKED, from_chance)
}

fn reading(writer: &Writer, line: &At<Stability>) -> Text {
    let variables = vars![
        model = &line.model,
        sample = &line.sample,
        reference = &line.reference,
        judged = line.judged,
        change = name_of(line.verdict),
        shift = name_of(line.shift),
        psi = show!(line.psi, psi_style(line)),
    ];
    writer.text(
        "stability.reading",
        [writer.auc_change(line), variables].concat(),
    )
}

/// On the segment column that explains most of the shift.
fn mix(writer: &Writer, line: &At<Stability>) -> Option<Text> {
    let most = highest(at!(line.mix).items(), |mix| mix.explained)?;
    let variables = vars![
        by = &most.by,
        several = line.mix.len() > 1,
        any = most.explained >= LEAST_MIX,
        explained = show!(most.explained, PercentDecimals(0)),
        left = show!(most.psi_at_same_mix, Statistic),
    ];
    Some(writer.text("stability.mix", variables))
}

fn table(writer: &Writer, lines: &[At<Stability>], reference: &String) -> Block {
    let table = writer.table(
        TableKind::Stability,
        writer.text("stability.table", vars![reference = reference]),
        lines,
    );
    let adjusted = lines.iter().any(|line| line.auc_p != line.auc_p_adjusted);
    writer
        .by_model_and_sample(table, |line| (&line.model, &line.sample))
        .number("psi", |line| show!(line.psi, psi_style(line)))
        .text("shift_is", |line| {
            writer.text("stability.shift", vars![shift = name_of(line.shift)])
        })
        .number("psi_critical", |line| {
            show!(line.psi_critical, psi_style(line))
        })
        .when(
            lines.iter().any(|line| line.auc_change.value.is_some()),
            |table| {
                table
                    .number("auc_change", |line| show!(line.auc_change.value, Statistic))
                    .number("interval", |line| {
                        writer.interval(at!(line.auc_change), Statistic)
                    })
                    .number(if adjusted { "p_adjusted" } else { "p" }, |line| {
                        show!(line.auc_p_adjusted, PValue)
                    })
                    .text("ranking_is", |line| {
                        line.auc_change.value.map_or_else(Cell::missing, |_| {
                            writer.verdict(line.verdict, line.judged).into()
                        })
                    })
            },
        )
        .missing("stability.missing")
        .block()
}

fn caption(writer: &Writer, key: &str, line: &Stability) -> Text {
    let model = writer.many_models().then_some(&line.model);
    writer.caption_naming(writer.text(key, vars![]), model, Some(&line.sample))
}

fn chart(writer: &Writer, line: &At<Stability>) -> Option<Figure> {
    let bars = |sample: &String, pen, share: fn(&ShiftBin) -> f64| Mark::Bars {
        name: Text::from(sample.as_str()).plain(),
        pen,
        points: line
            .bins
            .iter()
            .enumerate()
            .map(|(index, bin)| writer.bin_point(sample, index, share(bin), None, Percent))
            .collect(),
    };
    let marks = vec![
        bars(&line.reference, Pen::Baseline, |bin| bin.reference_share),
        bars(&line.sample, writer.pen(&line.model), |bin| bin.share),
    ];
    let (number, most) = highest(
        (1..).zip(at!(line.bins).items()),
        |(_, bin): &(usize, _)| (bin.share - bin.reference_share).abs(),
    )?;
    let variables = vars![
        bin = number.to_string(),
        sample = &line.sample,
        reference = &line.reference,
        share = show!(most.share, Percent),
        reference_share = show!(most.reference_share, Percent),
        same = most.share == most.reference_share,
        ties = line.bins.iter().any(|bin| !bin.includes_bound),
    ];
    let x = writer.axis("reference_bin", writer.bin_axis(line.bins.len()).scale);
    let plot = Plot::Cartesian {
        x,
        y: writer
            .axis("share_of_sample", Scale::Percent)
            .starting_at_zero(),
        marks,
    };
    let figure = writer.figure(
        ChartKind::Shift,
        None,
        plot,
        writer.prose("stability.shift_reading", variables),
    );
    Some(Figure {
        caption: caption(writer, ChartKind::Shift.key(), line),
        ..figure
    })
}

fn bin_table(writer: &Writer, line: &At<Stability>) -> Block {
    let bins = at!(line.bins).items();
    let higher = writer.higher_is_better(&line.model);
    let is_tie = |bin: &ShiftBin| {
        bin.includes_bound
            && line
                .bins
                .iter()
                .any(|other| other.bound == bin.bound && !other.includes_bound)
    };
    writer
        .table(
            TableKind::Psi,
            caption(writer, "stability.bin_table", line),
            &bins,
        )
        .numbered("reference_bin")
        .total(writer.text("common.total", vars![]))
        .text("scores", |bin| {
            writer.text(
                "stability.bound",
                vars![
                    bound = show!(bin.bound, Exact),
                    included = bin.includes_bound,
                    tie = is_tie(bin),
                    higher = higher
                ],
            )
        })
        .number("psi_part", |bin| show!(bin.contribution, Decimals(4)))
        .total(show!(line.psi, Decimals(4)))
        .number("reference_share", |bin| show!(bin.reference_share, Percent))
        .number("sample_share", |bin| show!(bin.share, Percent))
        .note(writer.text(
            "stability.bin_note",
            vars![
                ties = bins.iter().any(|bin| is_tie(bin)),
                empty = bins.iter().any(|bin| bin.share == 0.0)
            ],
        ))
        .block()
}

/// For page one: a marked shift of the leading model's scores that is mostly a change of mix.
pub fn mix_summary(writer: &Writer) -> Option<Text> {
    let lines = writer.results.stability.iter();
    let marked =
        lines.filter(|line| line.model == writer.lead.model && line.shift == ShiftSize::Marked);
    let line = highest(marked, |line| line.psi.unwrap_or_default())?;
    let most = highest(&line.mix, |mix| mix.explained).filter(|mix| mix.explained > 0.5)?;
    Some(writer.text(
        "stability.mix_summary",
        vars![sample = &line.sample, by = &most.by],
    ))
}
