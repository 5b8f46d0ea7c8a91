//! Gain and lift by depth, and the two questions of a campaign: what a depth gives, and how far a lift reaches.

use crate::measure::depth::Depth;
use crate::measure::reach::Reach;
use crate::report::at::{At, at};
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::document::{Block, ChartKind, Figure, TableKind, Text};
use crate::report::figure::{band, path, path_from_origin};
use crate::report::format::Style::*;
use crate::report::format::{counts, plain, show};
use crate::report::words::{name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about, highest, is_as_asked};

/// More marked points than this would hide the curves.
const MARKED: usize = 4;

pub fn blocks(writer: &Writer) -> Option<Vec<Block>> {
    let lift = lift_chart(writer)?;
    let has_summary = super::has_summary(writer.spec);
    let on_page_one = has_summary && writer.lead.profit.is_none() && writer.lead.uplift.is_none();
    let mut blocks = vec![writer.paragraph("lift.treated_only", vars![])];
    blocks.extend(
        gain_chart(writer)
            .filter(|_| !on_page_one)
            .map(|gain| Block::Figures(vec![gain])),
    );
    blocks.push(Block::Figures(vec![lift]));
    blocks.extend([
        writer.heading("lift.depths_heading", vars![]),
        depth_answers(writer),
        depth_table(writer),
    ]);
    if !writer.lead.reach.is_empty() {
        blocks.extend([
            writer.heading("lift.reach_heading", vars![]),
            reach_answers(writer),
            reach_table(writer),
        ]);
    }
    blocks.push(writer.explanation("lift.explanation", vars![]));
    Some(blocks)
}

pub fn gain_chart(writer: &Writer) -> Option<Figure> {
    let lead = writer.ranked_lead()?;
    let (curve, pen, depth) = (
        &lead.curve,
        writer.pen(&lead.model),
        at!(lead.depths).item(0),
    );
    let mut marks = vec![
        Mark::Band {
            pen,
            path: [
                vec![(0.0, 0.0, 0.0)],
                band(&curve.share, &curve.gain_low, &curve.gain_high),
            ]
            .concat(),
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

fn lift_chart(writer: &Writer) -> Option<Figure> {
    let lead = writer.ranked_lead()?;
    // The very top is a handful of rows, whose lift is mostly noise.
    let reaches = writer
        .ranked
        .iter()
        .flat_map(|subject| &subject.reach)
        .filter_map(|reach| reach.share);
    let start = lead
        .depths
        .iter()
        .map(|depth| depth.share)
        .chain(reaches)
        .fold(0.01f64.max(10.0 / lead.rows as f64).min(0.1), f64::min)
        * 0.999;
    let lifts = |subject: &EvaluationAt| {
        path(&subject.curve.share, &subject.curve.lift)
            .into_iter()
            .filter(|point| point.0 >= start)
            .collect::<Vec<_>>()
    };
    let curve = &lead.curve;
    let gains = band(&curve.share, &curve.gain_low, &curve.gain_high)
        .into_iter()
        .filter(|point| point.0 >= start);
    let ceiling = lead.lift_ceiling?;
    let bounds = gains.map(|(share, low, high)| (share, low / share, (high / share).min(ceiling)));
    let mut marks = vec![
        Mark::Band {
            pen: writer.pen(&lead.model),
            path: bounds.collect(),
        },
        writer.yardstick("random", Pen::Baseline, vec![(0.0, 1.0), (1.0, 1.0)]),
    ];
    if writer
        .ranked
        .iter()
        .flat_map(lifts)
        .any(|(_, lift)| lift * 1.5 >= ceiling)
    {
        marks.push(writer.yardstick(
            "ceiling",
            Pen::Ceiling,
            vec![(0.0, ceiling), (1.0, ceiling)],
        ));
    }
    marks.extend(
        writer
            .ranked
            .iter()
            .map(|subject| writer.model_line(ChartKind::Lift, subject, lifts(subject), Ratio)),
    );
    let note = |subject: &EvaluationAt, x, y, label: Text| Mark::Note {
        pen: writer.pen(&subject.model),
        x,
        y,
        label: label.plain(),
    };
    for (subject, depth) in
        (0..lead.depths.len().min(MARKED)).filter_map(|index| best_at_depth(writer, index, None))
    {
        marks.push(note(
            subject,
            depth.share,
            depth.lift,
            writer.text("lift.depth_note", writer.at_depth(subject, &depth)),
        ));
    }
    for (subject, reach) in
        (0..lead.reach.len().min(MARKED)).filter_map(|index| best_reach(writer, index))
    {
        let label = writer.text(
            "lift.reach_note",
            vars![
                target = plain(reach.target, Exact),
                share = show!(reach.share, RoughPercent)
            ],
        );
        marks.push(note(subject, reach.share?, reach.lift?, label));
    }
    let variables = [
        writer.at_depth(lead, &at!(lead.depths).item(0)),
        vars![ceiling = show!(lead.lift_ceiling, Ratio)],
    ]
    .concat();
    let plot = Plot::Cartesian {
        x: writer.whole_axis("depth"),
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

fn best_at_depth<'w, 'a>(
    writer: &'w Writer<'a>,
    index: usize,
    except: Option<&EvaluationAt>,
) -> Option<(&'w EvaluationAt<'a>, At<'a, Depth>)> {
    let others = writer
        .ranked
        .iter()
        .filter(|subject| except.is_none_or(|except| except.model != subject.model));
    highest(
        others.map(|subject| (subject, at!(subject.depths).item(index))),
        |(_, depth)| depth.lift,
    )
}

fn best_reach<'w, 'a>(
    writer: &'w Writer<'a>,
    index: usize,
) -> Option<(&'w EvaluationAt<'a>, At<'a, Reach>)> {
    let reaches = writer
        .ranked
        .iter()
        .map(|subject| (subject, at!(subject.reach).item(index)));
    highest(
        reaches.filter(|(_, reach)| reach.share.is_some()),
        |(_, reach)| reach.share.unwrap_or_default(),
    )
}

/// Whether keeping a tie together changed the selection.
fn is_moved(depth: &Depth) -> bool {
    depth.lift != depth.shared_lift || depth.gain != depth.shared_gain
}

fn depth_answers(writer: &Writer) -> Block {
    let answer = |index: usize| {
        let (subject, depth) = best_at_depth(writer, index, None)?;
        let second = best_at_depth(writer, index, Some(subject));
        let pair = second
            .as_ref()
            .and_then(|(other, _)| writer.results.comparison(subject, other))
            .map(|pair| &writer.results.comparisons[pair]);
        let variables = vars![
            second = second.as_ref().map(|(other, _)| writer.name(other)),
            level = second
                .as_ref()
                .is_some_and(|(_, other)| (other.lift - depth.lift).abs() < 1e-9),
            tested = pair.is_some_and(|pair| pair.judged)
                && second
                    .as_ref()
                    .is_some_and(|(_, other)| !is_moved(other) && !is_moved(&depth)),
            verdict = pair
                .map(|pair| name_of(pair.as_seen_by(&subject.model, pair.depths[index].verdict))),
        ];
        Some(writer.text(
            "lift.depth_answer",
            [writer.at_depth(subject, &depth), variables].concat(),
        ))
    };
    let mut answers: Vec<Text> = (0..writer.spec.depths.len()).filter_map(answer).collect();
    answers.dedup_by_key(|answer| answer.plain());
    writer.paragraph("common.bullets", vars![items = answers])
}

fn depth_table(writer: &Writer) -> Block {
    let at_depth = |index| {
        writer
            .ranked
            .iter()
            .map(move |subject| (subject, at!(subject.depths).item(index), index))
    };
    let lines: Vec<_> = (0..writer.spec.depths.len()).flat_map(at_depth).collect();
    let is_best = |depth: &Depth, index| {
        writer.ranked.len() > 1
            && best_at_depth(writer, index, None).is_some_and(|best| best.1.lift == depth.lift)
    };
    let found = counts(lines.iter().map(|(_, depth, _)| depth.positives));
    let table = writer
        .table(
            TableKind::Depths,
            writer.caption("lift.depth_table", None),
            &lines,
        )
        .text("depth", |(_, depth, _)| show!(depth.depth, ExactPercent));
    (writer.by_model(table, |line| line.0))
        .number("rows", |(_, depth, _)| show!(depth.rows, Count))
        .when(
            lines.iter().any(|(_, depth, _)| !is_as_asked(depth)),
            |table| table.number("share", |(_, depth, _)| show!(depth.share, RoughPercent)),
        )
        .number("positives", |(_, depth, _)| show!(depth.positives, found))
        .number("gain", |(_, depth, _)| show!(depth.gain, Percent))
        .number("interval", |(_, depth, _)| {
            writer.range(
                show!(depth.gain_low, Percent),
                show!(depth.gain_high, Percent),
            )
        })
        .number("lift", |(_, depth, index)| {
            show!(depth.lift, Ratio).strong_if(is_best(depth, *index))
        })
        .number("interval", |(_, depth, _)| {
            writer.range(show!(depth.lift_low, Ratio), show!(depth.lift_high, Ratio))
        })
        .text("scores_selected", |(subject, depth, _)| {
            writer.rule(&subject.model, at!(depth.rule))
        })
        .when(
            lines
                .iter()
                .any(|(subject, depth, _)| Some(depth.lift_high - 0.005) > subject.lift_ceiling),
            |table| table.note(writer.text("lift.past_ceiling", vars![])),
        )
        .when(found == FractionalCount && !writer.lead.weighted, |table| {
            table.note(writer.text("deciles.shared_ties", vars![]))
        })
        .when(writer.ranked.len() > 1, |table| {
            table.note(writer.text("lift.highest_in_bold", vars![]))
        })
        .note(writer.weights_note())
        .block()
}

fn reach_answers(writer: &Writer) -> Block {
    let lead = &writer.lead;
    let answer = |(index, target): (usize, &At<Reach>)| {
        let Some((subject, reach)) = best_reach(writer, index) else {
            let variables = vars![
                target = show!(target.target, Exact),
                impossible = Some(target.target) > lead.lift_ceiling,
                ceiling = show!(lead.lift_ceiling, Ratio)
            ];
            return writer.text("lift.out_of_reach", variables);
        };
        let level = writer
            .ranked
            .iter()
            .filter(|other| other.reach[index].share == reach.share);
        let variables = vars![
            target = show!(reach.target, Exact),
            selected = show!(reach.rows, RoundedCount),
            share = show!(reach.share, Percent),
            cutoff = writer.cutoff(&subject.model, show!(reach.cutoff_shown, Exact)),
            level = level.count() > 1,
            few = reach.positives.unwrap_or(0.0) * (subject.positives as f64)
                < 10.0 * subject.weighted_positives,
        ];
        writer.text("lift.reach_answer", [about(subject), variables].concat())
    };
    writer.paragraph(
        "common.bullets",
        vars![
            items = at!(lead.reach)
                .items()
                .iter()
                .enumerate()
                .map(answer)
                .collect::<Vec<_>>()
        ],
    )
}

fn reach_table(writer: &Writer) -> Block {
    let at_target = |index| {
        writer
            .ranked
            .iter()
            .map(move |subject| (subject, at!(subject.reach).item(index)))
    };
    let lines: Vec<_> = (0..writer.lead.reach.len()).flat_map(at_target).collect();
    let table = writer
        .table(
            TableKind::Reach,
            writer.caption("lift.reach_table", None),
            &lines,
        )
        .text("lift_target", |(_, reach)| show!(reach.target, Exact));
    (writer.by_model(table, |line| line.0))
        .number("rows", |(_, reach)| show!(reach.rows, Count))
        .number("share", |(_, reach)| show!(reach.share, Percent))
        .number("positives", |(_, reach)| show!(reach.positives, Count))
        .number("lift", |(_, reach)| show!(reach.lift, Ratio))
        .text("scores_selected", |(subject, reach)| {
            writer.cutoff(&subject.model, show!(reach.cutoff_shown, Exact))
        })
        .note(writer.weights_note())
        .missing("lift.reach_missing")
        .block()
}
