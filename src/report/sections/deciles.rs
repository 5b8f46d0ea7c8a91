//! The decile table, and lift and rate per bin.

use crate::measure::bins::Bin;
use crate::report::at::{At, at};
use crate::report::chart::{Interval, Mark, Pen, Plot, Scale};
use crate::report::contrast::apart;
use crate::report::document::{Block, ChartKind, Figure, Prose, TableKind};
use crate::report::format::Style::*;
use crate::report::format::{counts, digits_apart, show};
use crate::report::words::{Variables, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::Order;
use crate::spec::{Bins, Ties};

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let Some(lead) = writer.ranked_lead() else {
        return Vec::new();
    };
    let by_rank = matches!(writer.spec.bins, Bins::Count(_) | Bins::Rows(_))
        && writer.spec.ties == Ties::Share;
    // Score bands of different models hold different shares, so their bars cannot stand side by side.
    let overlaid = if by_rank {
        writer.ranked.iter().collect()
    } else {
        vec![lead]
    };
    let mut charts = Vec::from_iter(rate_chart(writer, lead));
    charts.push(lift_chart(writer, &overlaid));
    let mut blocks = vec![Block::Figures(charts), table(writer, lead)];
    for rival in writer.ranked.iter().filter(|other| !writer.is_lead(other)) {
        blocks.push(table(writer, rival));
    }
    for other in writer.evaluations() {
        if other.model == lead.model && other.sample != lead.sample && other.is_ranked() {
            blocks.push(table(writer, &other));
        }
    }
    blocks.push(writer.explanation(
        "deciles.explanation",
        vars![index = writer.spec.campaign.is_some()],
    ));
    blocks
}

/// The two bins that are furthest out of order.
pub fn break_figures(subject: &EvaluationAt) -> Variables {
    let Some(rank_break) = subject.rank_break else {
        return Vec::new();
    };
    let better = at!(subject.bins).item(rank_break.better);
    let worse = at!(subject.bins).item(rank_break.worse);
    let style = apart(better.rate, worse.rate, Percent);
    vars![
        better = (rank_break.better + 1).to_string(),
        worse = (rank_break.worse + 1).to_string(),
        better_rate = show!(better.rate, style),
        worse_rate = show!(worse.rate, style),
    ]
}

fn rate_chart(writer: &Writer, subject: &EvaluationAt) -> Option<Figure> {
    let name = writer.name(subject);
    let cumulative = writer.label("axes.cumulative_rate");
    let mut bars = Vec::new();
    let mut tips = Vec::new();
    for (index, bin) in subject.bins.iter().enumerate() {
        bars.push(writer.bin_point(
            &name,
            index,
            bin.rate,
            Some(Interval::new(bin.rate_low, bin.rate_high)),
            Percent,
        ));
        tips.push(writer.bin_point(&cumulative, index, bin.cumulative_rate, None, Percent));
    }
    let marks = vec![
        Mark::Bars {
            name: writer.label("axes.bin_rate"),
            pen: writer.pen(&subject.model),
            points: bars,
        },
        Mark::Horizontal(writer.guide("average", subject.base_rate?, Pen::Baseline)),
        Mark::Line {
            name: cumulative,
            pen: Pen::Positive,
            path: tips.iter().map(|tip| (tip.x, tip.y)).collect(),
            tips,
        },
    ];
    let plot = Plot::Cartesian {
        x: writer.bin_axis(subject.bins.len()),
        y: writer.axis("rate", Scale::Percent).starting_at_zero(),
        marks,
    };
    Some(writer.figure(
        ChartKind::Rate,
        Some(subject),
        plot,
        rate_reading(writer, subject),
    ))
}

fn rate_reading(writer: &Writer, subject: &EvaluationAt) -> Prose {
    let bins = at!(subject.bins);
    let first = bins.item(0);
    let last = bins.item(bins.len() - 1);
    let order = subject.verdicts.order;
    let variables = vars![
        first = show!(first.rate, Percent),
        last = show!(last.rate, Percent),
        base_rate = show!(subject.base_rate, Percent),
        single = bins.len() == 1,
        level = order == Order::Level,
        dips = !matches!(order, Order::Level | Order::NeverRises),
        broken = order == Order::Broken,
        doubtful = matches!(order, Order::Doubtful | Order::Broken),
    ];
    writer.prose(
        "deciles.rate_reading",
        [about(subject), variables, break_figures(subject)].concat(),
    )
}

fn lift_chart(writer: &Writer, subjects: &[&EvaluationAt]) -> Figure {
    let bars = |subject: &&EvaluationAt| {
        let name = writer.name(subject);
        let points = subject
            .bins
            .iter()
            .enumerate()
            .map(|(index, bin)| writer.bin_point(&name, index, bin.lift, None, Ratio))
            .collect();
        Mark::Bars {
            name,
            pen: writer.pen(&subject.model),
            points,
        }
    };
    let mut marks: Vec<Mark> = subjects.iter().map(bars).collect();
    marks.push(Mark::Horizontal(writer.guide("random", 1.0, Pen::Baseline)));
    let lead = &writer.lead;
    let first = at!(lead.bins).item(0);
    let above = lead.verdicts.bins_above_average;
    let variables = vars![
        lift = show!(first.lift, Ratio),
        above = (above > 1).then(|| show!(lead.verdicts.bins_above_average, Count))
    ];
    let reading = writer.prose("deciles.lift_reading", [about(lead), variables].concat());
    let x = writer.bin_axis(
        subjects
            .iter()
            .map(|subject| subject.bins.len())
            .max()
            .unwrap_or(0),
    );
    let plot = Plot::Cartesian {
        x,
        y: writer.axis("bin_lift", Scale::Number).starting_at_zero(),
        marks,
    };
    writer.figure(
        ChartKind::BinLift,
        (subjects.len() == 1).then_some(lead),
        plot,
        reading,
    )
}

fn table(writer: &Writer, subject: &EvaluationAt) -> Block {
    let bins: Vec<At<Bin>> = at!(subject.bins).items();
    let highest = bins.iter().map(|bin| bin.rate).fold(0.0, f64::max);
    let found = counts(bins.iter().map(|bin| bin.positives));
    let digits = digits_apart(&bins.iter().map(|bin| bin.min_score).collect::<Vec<_>>());
    let as_index = writer.spec.campaign.is_some();
    let last = &bins[bins.len() - 1];
    writer
        .table(
            TableKind::Deciles,
            writer.caption("deciles.table", Some(subject)),
            &bins,
        )
        .numbered("bin")
        .total(writer.text("common.total", vars![]))
        .when(as_index, |table| {
            table.number("index", |bin| show!(bin.index, Decimals(0)))
        })
        .when(!as_index, |table| {
            table
                .number("lift", |bin| show!(bin.lift, Ratio))
                .total(show!(last.cumulative_lift, Ratio))
        })
        .number("rate", |bin| {
            show!(bin.rate, Percent).with_bar(bin.rate, highest)
        })
        .total(show!(subject.base_rate, Percent))
        .number("interval", |bin| {
            writer.range(show!(bin.rate_low, Percent), show!(bin.rate_high, Percent))
        })
        .number("positives", |bin| show!(bin.positives, found))
        .total(show!(subject.weighted_positives, found))
        .number("rows", |bin| show!(bin.rows, Count))
        .total(show!(subject.weighted_rows, Count))
        .when(!subject.has_bins_of_its_deciles(), |table| {
            table.number("scores", |bin| {
                writer.scores(
                    subject,
                    show!(bin.min_score, digits),
                    show!(bin.max_score, digits),
                )
            })
        })
        .number("cumulative_rows", |bin| show!(bin.cumulative_rows, Count))
        .number("cumulative_gain", |bin| {
            show!(bin.cumulative_gain, Percent).with_bar(bin.cumulative_gain, 1.0)
        })
        .number("cumulative_lift", |bin| show!(bin.cumulative_lift, Ratio))
        .when(bins.iter().any(|bin| bin.shares_tie), |table| {
            table.note(writer.text("deciles.shared_ties", vars![]))
        })
        .note(writer.weights_note())
        .block()
}
