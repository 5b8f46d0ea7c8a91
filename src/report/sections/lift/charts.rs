//! The gain chart and the lift chart.

use crate::measure::depth::possible_gains;
use crate::report::at::at;
use crate::report::chart::{Interval, Mark, Pen, Plot, Scale};
use crate::report::document::{ChartKind, Figure, Text};
use crate::report::figure::{band, path, path_from_origin};
use crate::report::format::Style::*;
use crate::report::format::{plain, show};
use crate::report::words::vars;
use crate::report::writer::{EvaluationAt, Writer, highest};

use super::answers::best_reach;

/// More marked points than this would hide the curves.
const MARKED: usize = 4;
/// The very top is a handful of rows, whose lift is mostly noise. The lift chart starts at this many rows, but no
/// earlier and no later than the two shares, unless a marked point lies before.
const FIRST_ROWS: f64 = 10.0;
const EARLIEST_START: f64 = 0.01;
const EARLIEST_RARE_START: f64 = 0.001;
const LATEST_START: f64 = 0.1;
/// A curve is drawn from a hair before its start, whose share was rounded.
const JUST_BEFORE: f64 = 0.999;
/// The highest possible lift is drawn if it is at most this many times a curve's, so that it flattens none.
const CEILING_IN_VIEW: f64 = 1.5;

pub fn gain_chart(writer: &Writer) -> Option<Figure> {
    let lead = writer.marked_on_gain_chart()?;
    let pen = writer.pen(&lead.model);
    let depth = at!(lead.depths).item(0);
    let mut marks = vec![
        Mark::Band {
            pen,
            path: [vec![(0.0, Interval::new(0.0, 0.0))], gain_band(lead)?].concat(),
        },
        writer.diagonal("random"),
        writer.yardstick(
            "perfect",
            Pen::Ceiling,
            vec![(0.0, 0.0), (lead.base_rate?, 1.0), (1.0, 1.0)],
        ),
    ];
    let line = |subject: &EvaluationAt| {
        writer.model_line(
            ChartKind::Gain,
            subject,
            path_from_origin(&subject.curve.share, &subject.curve.gain),
            Percent,
        )
    };
    marks.extend(writer.ranked.iter().map(line));
    marks.push(Mark::Note {
        pen,
        x: depth.share,
        y: depth.gain,
        label: writer
            .text("lift.gain_note", writer.at_depth(lead, &depth))
            .plain(),
    });
    let deepest = highest(at!(lead.depths).items(), |depth| depth.depth)?;
    let reading = writer.prose("lift.gain_reading", writer.at_depth(lead, &deepest));
    let plot = Plot::Cartesian {
        x: writer.whole_axis("depth"),
        y: writer.whole_axis("gain"),
        marks,
    };
    Some(writer.figure(ChartKind::Gain, None, plot, reading))
}

/// The intervals along the gain curve, cut to what this data allows.
fn gain_band(subject: &EvaluationAt) -> Option<Vec<(f64, Interval)>> {
    let curve = &subject.curve;
    let base_rate = subject.base_rate?;
    let mut gains = band(&curve.share, &curve.gain_low, &curve.gain_high);
    for (share, gain) in &mut gains {
        let possible = possible_gains(*share, base_rate);
        *gain = Interval::new(gain.low.max(possible.low), gain.high.min(possible.high));
    }
    Some(gains)
}

pub fn lift_chart(writer: &Writer) -> Option<Figure> {
    let lead = writer.ranked_lead()?;
    let ceiling = lead.lift_ceiling?;
    let start = first_share(writer, lead);
    let lifts = |subject: &EvaluationAt| {
        let mut points = path(&subject.curve.share, &subject.curve.lift);
        points.retain(|&(share, _)| share >= start);
        points
    };
    let gains = gain_band(lead)?
        .into_iter()
        .filter(|&(share, _)| share >= start);
    let bounds =
        gains.map(|(share, gain)| (share, Interval::new(gain.low / share, gain.high / share)));
    let left = if lead.is_rare() { start } else { 0.0 };
    let x = if lead.is_rare() {
        writer.axis("depth", Scale::LogPercent).between(start, 1.0)
    } else {
        writer.whole_axis("depth")
    };
    let mut marks = vec![
        Mark::Band {
            pen: writer.pen(&lead.model),
            path: bounds.collect(),
        },
        writer.yardstick("random", Pen::Baseline, vec![(left, 1.0), (1.0, 1.0)]),
    ];
    if writer
        .ranked
        .iter()
        .flat_map(lifts)
        .any(|(_, lift)| lift * CEILING_IN_VIEW >= ceiling)
    {
        marks.push(writer.yardstick(
            "ceiling",
            Pen::Ceiling,
            vec![(left, ceiling), (1.0, ceiling)],
        ));
    }
    for subject in &writer.ranked {
        marks.push(writer.model_line(ChartKind::Lift, subject, lifts(subject), Ratio));
    }
    marks.extend(answer_notes(writer));
    let mut variables = writer.at_depth(lead, &at!(lead.depths).item(0));
    variables.extend(vars![
        ceiling = show!(lead.lift_ceiling, Ratio),
        logarithmic = lead.is_rare()
    ]);
    let plot = Plot::Cartesian {
        x,
        y: writer.axis("lift", Scale::Number).starting_at_zero(),
        marks,
    };
    Some(writer.figure(
        ChartKind::Lift,
        None,
        plot,
        writer.prose("lift.lift_reading", variables),
    ))
}

/// Where the lift chart starts.
fn first_share(writer: &Writer, lead: &EvaluationAt) -> f64 {
    let earliest = if lead.is_rare() {
        EARLIEST_RARE_START
    } else {
        EARLIEST_START
    };
    let usual = (FIRST_ROWS / lead.rows as f64).clamp(earliest, LATEST_START);
    let depths = lead.depths.iter().map(|depth| depth.share);
    let reaches = writer
        .ranked
        .iter()
        .flat_map(|subject| &subject.reach)
        .filter_map(|reach| reach.share);
    depths.chain(reaches).fold(usual, f64::min) * JUST_BEFORE
}

/// The best model's point at each depth and at each lift target.
fn answer_notes(writer: &Writer) -> Vec<Mark> {
    let answers = &writer.results.answers;
    let note = |subject: &EvaluationAt, x, y, label: Text| Mark::Note {
        pen: writer.pen(&subject.model),
        x,
        y,
        label: label.plain(),
    };
    let mut notes = Vec::new();
    for (index, leader) in answers.depths.iter().enumerate().take(MARKED) {
        let subject = writer.evaluation(leader.first);
        let depth = at!(subject.depths).item(index);
        let label = writer.text("lift.depth_note", writer.at_depth(&subject, &depth));
        notes.push(note(&subject, depth.share, depth.lift, label));
    }
    for (subject, reach) in
        (0..answers.reach.len().min(MARKED)).filter_map(|index| best_reach(writer, index))
    {
        let Some((share, lift)) = reach.share.zip(reach.lift) else {
            continue;
        };
        let variables = vars![
            target = plain(reach.target, Exact),
            share = show!(reach.share, RoughPercent)
        ];
        notes.push(note(
            &subject,
            share,
            lift,
            writer.text("lift.reach_note", variables),
        ));
    }
    notes
}
