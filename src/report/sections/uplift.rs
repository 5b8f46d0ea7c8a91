//! What the campaign caused, against a control group.

use crate::measure::uplift::{Effect, Uplift};
use crate::report::at::{At, at};
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::contrast::apart;
use crate::report::document::{Block, ChartKind, Figure, KeyFigure, TableKind, Text};
use crate::report::figure::path_from_origin;
use crate::report::format::Style::*;
use crate::report::format::{cite, digits_apart, show};
use crate::report::table::TableOf;
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about, highest};
use crate::results::{Headline, Side};
use crate::spec;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let lead = &writer.lead;
    let Some(uplift) = at!(lead.uplift).some() else {
        return Vec::new();
    };
    if uplift.overall.is_none() {
        return vec![writer.paragraph("uplift.one_arm", about(lead))];
    }
    let mut blocks = Vec::new();
    if !writer.page_one_shows(Headline::Uplift) {
        blocks.extend(Block::figures(qini_chart(writer)));
    }
    blocks.push(model_table(writer));
    blocks.extend(Block::figures(bin_chart(writer, &uplift)));
    for (subject, uplift) in uplifts(writer) {
        blocks.push(bin_table(writer, subject, &uplift));
    }
    blocks.extend([
        depth_table(writer),
        writer.explanation("uplift.explanation", vars![]),
    ]);
    blocks
}

fn uplifts<'w, 'a>(writer: &'w Writer<'a>) -> Vec<(&'w EvaluationAt<'a>, At<'a, Uplift>)> {
    let all = writer
        .focus
        .iter()
        .filter_map(|subject| Some((subject, at!(subject.uplift).some()?)));
    all.filter(|(_, uplift)| uplift.overall.is_some()).collect()
}

/// What a sentence about the leading model's uplift can say.
fn figures(writer: &Writer, uplift: &At<Uplift>) -> Variables {
    let results = &writer.results;
    let verdicts = &writer.lead.verdicts;
    let all = at!(uplift.all);
    let deepest =
        highest(0..uplift.depths.len(), |&index| writer.spec.depths[index].0).unwrap_or(0);
    let top = at!(uplift.depths).item(deepest);
    // A true rate reweights the arms, whose sizes then differ from the rows counted elsewhere.
    let has_own_sizes = writer.lead.true_rate.is_none();
    let rates = if verdicts.effect == Side::Unclear {
        Percent
    } else {
        apart(all.treated_rate, all.control_rate, Percent)
    };
    let variables = vars![
        offer = writer.offer_of(&writer.lead.model),
        treated_rate = show!(all.treated_rate, rates),
        control_rate = show!(all.control_rate, rates),
        uplift = show!(all.uplift.value, PercentPoints),
        interval = writer.interval(at!(all.uplift), PercentPoints),
        raised = verdicts.effect == Side::Above,
        lowered = verdicts.effect == Side::Below,
        incremental = show!(all.incremental.value, Approximate),
        treated = has_own_sizes.then(|| show!(all.treated, RoundedCount)),
        control = has_own_sizes.then(|| show!(all.control, RoundedCount)),
        targeting = name_of(verdicts.targeting),
        qini = show!(uplift.qini_auc, Statistic),
        p = show!(uplift.targeting_p, PValueClause),
        top = cite(&at!(results.spec.depths).item(deepest), ExactPercent),
        top_uplift = show!(top.uplift.value, PercentPoints),
        top_incremental = show!(top.incremental.value, Approximate),
    ];
    [about(&writer.lead), variables].concat()
}

/// Whom to leave alone, how to state an outcome that the campaign is meant to lower, and who was not tested.
pub fn cautions(writer: &Writer) -> Option<Text> {
    let lead = &writer.lead;
    let uplift = at!(lead.uplift).some()?;
    let verdicts = &lead.verdicts;
    let harm = at!(uplift.harm)
        .some()
        .filter(|_| verdicts.harms && verdicts.effect != Side::Below);
    let mut sentences = Vec::from_iter(harm.as_ref().map(|harm| {
        let rates = apart(harm.effect.treated_rate, harm.effect.control_rate, Percent);
        let variables = vars![
            first = harm.first_bin.to_string(),
            last = (uplift.bins.len() > harm.first_bin).then(|| uplift.bins.len().to_string()),
            share = show!(harm.effect.share, RoughPercent),
            treated_rate = show!(harm.effect.treated_rate, rates),
            control_rate = show!(harm.effect.control_rate, rates),
            offer = writer.offer_of(&lead.model),
        ];
        writer.text("uplift.harm", [about(lead), variables].concat())
    }));
    let mut effects = writer
        .results
        .offers
        .iter()
        .flat_map(|offers| &offers.effects);
    let any_raises =
        verdicts.effect == Side::Above || effects.any(|offer| offer.effect == Side::Above);
    if !any_raises && (harm.is_some() || verdicts.effect == Side::Below) {
        let outcome = writer
            .spec
            .sources
            .iter()
            .find_map(|source| writer.spec.outcome_of(source));
        sentences.push(writer.text(
            "uplift.meant_to_lower",
            vars![outcome = outcome.map(|outcome| &outcome.column)],
        ));
    }
    let results = &writer.results;
    for list in at!(results.sources).matching(|source| source.not_selected > 0) {
        let variables = vars![count = show!(list.not_selected, Count)];
        sentences.push(writer.text("uplift.not_selected", variables));
    }
    writer.sentences(sentences)
}

pub fn verdict(writer: &Writer) -> Option<Text> {
    let lead = &writer.lead;
    let uplift = at!(lead.uplift).some()?;
    Some(if uplift.overall.is_some() {
        writer.text("uplift.verdict", figures(writer, &uplift))
    } else {
        writer.text("uplift.one_arm", about(lead))
    })
}

pub fn key_figures(writer: &Writer) -> Option<Vec<KeyFigure>> {
    let lead = &writer.lead;
    let uplift = at!(lead.uplift)
        .some()
        .filter(|uplift| uplift.overall.is_some())?;
    let variables = figures(writer, &uplift);
    let figures = [
        ("uplift.treated", show!(uplift.all.treated_rate, Percent)),
        ("uplift.control", show!(uplift.all.control_rate, Percent)),
        (
            "uplift.caused",
            show!(uplift.all.incremental.value, Approximate),
        ),
        ("uplift.qini", show!(uplift.qini_auc, Statistic)),
    ];
    Some(writer.key_figures(figures, &variables))
}

pub fn qini_chart(writer: &Writer) -> Option<Figure> {
    let lead = &writer.lead;
    let uplift = at!(lead.uplift).some()?;
    let mut marks = vec![writer.yardstick(
        "random",
        Pen::Baseline,
        vec![(0.0, 0.0), (1.0, uplift.all.incremental.value?)],
    )];
    for (subject, uplift) in uplifts(writer) {
        marks.push(writer.model_line(
            ChartKind::Qini,
            subject,
            path_from_origin(&uplift.curve.share, &uplift.curve.incremental),
            Approximate,
        ));
    }
    let plot = Plot::Cartesian {
        x: writer.whole_axis("depth"),
        y: writer.axis("incremental", Scale::Number),
        marks,
    };
    Some(writer.figure(
        ChartKind::Qini,
        None,
        plot,
        writer.prose("uplift.qini_reading", figures(writer, &uplift)),
    ))
}

fn bin_chart(writer: &Writer, uplift: &At<Uplift>) -> Option<Figure> {
    let lead = &writer.lead;
    let name = writer.name(lead);
    let point = |(index, bin): (usize, &Effect)| {
        Some(writer.bin_point(
            &name,
            index,
            bin.uplift.value?,
            bin.uplift.interval(),
            Percent,
        ))
    };
    let points = uplift.bins.iter().enumerate().filter_map(point).collect();
    let marks = vec![
        Mark::Bars {
            name: name.clone(),
            pen: writer.pen(&lead.model),
            points,
        },
        Mark::Horizontal(writer.guide("average", uplift.overall?, Pen::Baseline)),
    ];
    let first = at!(uplift.bins).item(0);
    let last = at!(uplift.bins).item(uplift.bins.len() - 1);
    let variables = vars![
        first = show!(first.uplift.value, PercentPoints),
        last = show!(last.uplift.value, PercentPoints),
        gaps = uplift.bins.iter().any(|bin| bin.uplift.value.is_none()),
    ];
    let plot = Plot::Cartesian {
        x: writer.bin_axis(uplift.bins.len()),
        y: writer.axis("uplift", Scale::Percent),
        marks,
    };
    Some(writer.figure(
        ChartKind::Uplift,
        Some(lead),
        plot,
        writer.prose("uplift.bin_reading", variables),
    ))
}

fn model_table(writer: &Writer) -> Block {
    let lines = uplifts(writer);
    writer
        .table(
            TableKind::Qini,
            writer.caption("uplift.model_table", None),
            &lines,
        )
        .text("model", |(subject, _)| Text::words(writer.name(subject)))
        .text("against_random", |(subject, _)| {
            writer.verdict(subject.verdicts.targeting, true)
        })
        .number("qini_auc", |(_, uplift)| show!(uplift.qini_auc, Statistic))
        .number("p", |(_, uplift)| show!(uplift.targeting_p, PValue))
        .when(lines.len() > 1, |table| {
            table.note(writer.text("uplift.models_note", vars![]))
        })
        .block()
}

fn effects<'t, 'a, R>(
    writer: &Writer,
    table: TableOf<'t, R>,
    effect: impl Fn(&R) -> &At<'a, Effect>,
) -> TableOf<'t, R> {
    macro_rules! cell {
        ($($field:tt).+, $style:expr) => {
            |line| {
                let effect = effect(line);
                show!(effect.$($field).+, $style)
            }
        };
    }
    let interval = |effect: &At<Effect>| writer.interval(at!(effect.uplift), PercentPoints);
    table
        .number("uplift", cell!(uplift.value, PercentPoints))
        .number("interval", |line| interval(effect(line)))
        .number("incremental", cell!(incremental.value, Approximate))
        .number("treated", cell!(treated, RoundedCount))
        .number("control", cell!(control, RoundedCount))
        .number("treated_rate", cell!(treated_rate, Percent))
        .number("control_rate", cell!(control_rate, Percent))
        .note(writer.weights_note())
        .missing("uplift.missing")
}

fn bin_table(writer: &Writer, subject: &EvaluationAt, uplift: &At<Uplift>) -> Block {
    let bins = at!(uplift.bins).items();
    let digits = digits_apart(&bins.iter().map(|bin| bin.min_score).collect::<Vec<_>>());
    let table = writer
        .table(
            TableKind::Uplift,
            writer.caption("uplift.bin_table", Some(subject)),
            &bins,
        )
        .numbered("bin");
    effects(writer, table, |bin| bin)
        .number("scores", |bin| {
            writer.scores(
                subject,
                show!(bin.min_score, digits),
                show!(bin.max_score, digits),
            )
        })
        .block()
}

/// One model down to one depth.
struct DepthLine<'w, 'a> {
    subject: &'w EvaluationAt<'a>,
    depth: At<'a, spec::Share>,
    effect: At<'a, Effect>,
}

fn depth_table(writer: &Writer) -> Block {
    let results = &writer.results;
    let uplifts = uplifts(writer);
    let mut lines = Vec::new();
    for (index, depth) in at!(results.spec.depths).items().into_iter().enumerate() {
        for (subject, uplift) in &uplifts {
            lines.push(DepthLine {
                subject,
                depth: depth.clone(),
                effect: at!(uplift.depths).item(index),
            });
        }
    }
    let table = writer
        .table(
            TableKind::UpliftDepths,
            writer.caption("uplift.depth_table", None),
            &lines,
        )
        .text("depth", |line| cite(&line.depth, ExactPercent));
    effects(
        writer,
        writer.by_model(table, |line| line.subject),
        |line| &line.effect,
    )
    .block()
}
