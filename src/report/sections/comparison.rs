//! Champion and challenger: paired tests of the AUC and of gain, and the swap set.

use crate::report::at::{At, at};
use crate::report::document::{Block, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::table::TableOf;
use crate::report::words::{name_of, vars};
use crate::report::writer::Writer;
use crate::results::{Comparison, GainComparison};
use crate::spec::Ties;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let results = &writer.results;
    let lead = &writer.lead;
    // Scores for uplift are not meant to rank responses, so testing that would name the wrong winner.
    if writer.ranked.len() < 2 || lead.uplift.is_some() {
        return Vec::new();
    }
    let pairs = at!(results.comparisons).items();
    let mut blocks = Vec::new();
    if writer
        .ranked
        .iter()
        .any(|other| !writer.is_lead(other) && results.comparison(lead, other).is_none())
    {
        let counts = writer
            .spec
            .sources
            .iter()
            .any(|source| source.counts.is_some());
        blocks.push(writer.paragraph("comparison.unpaired", vars![counts = counts]));
    }
    if pairs.is_empty() {
        return blocks;
    }
    let with_lead = at!(results.comparisons)
        .matching(|pair| pair.sample == lead.sample && pair.models.contains(&lead.model));
    let readings: Vec<Text> = with_lead.iter().map(|pair| reading(writer, pair)).collect();
    blocks.extend([
        Block::Prose(writer.bullets(readings)),
        auc_table(writer, &pairs),
    ]);
    let depths: Vec<_> = with_lead
        .iter()
        .flat_map(|pair| {
            at!(pair.depths)
                .items()
                .into_iter()
                .map(move |depth| (pair, depth))
        })
        .collect();
    if !depths.is_empty() {
        blocks.extend([gain_table(writer, &depths), swap_table(writer, &depths)]);
    }
    blocks.push(writer.explanation("comparison.explanation", vars![]));
    blocks
}

fn reading(writer: &Writer, pair: &At<Comparison>) -> Text {
    let variables = vars![
        a = &pair.models[0],
        b = &pair.models[1],
        sample = &pair.sample,
        judged = pair.judged,
        verdict = name_of(pair.verdict),
        difference = show!(pair.auc_difference, Statistic),
        p = show!(pair.p_adjusted, PValueClause),
    ];
    writer.text("comparison.reading", variables)
}

fn auc_table(writer: &Writer, pairs: &[At<Comparison>]) -> Block {
    let adjusted = pairs.iter().any(|pair| pair.p != pair.p_adjusted);
    writer
        .table(
            TableKind::Comparisons,
            writer.text("comparison.auc_table", vars![]),
            pairs,
        )
        .when(writer.many_samples(), |table| {
            table.name("sample", |pair| &pair.sample)
        })
        .name("model_a", |pair| &pair.models[0])
        .name("model_b", |pair| &pair.models[1])
        .text("a_is", |pair| writer.verdict(pair.verdict, pair.judged))
        .number("auc_difference", |pair| {
            show!(pair.auc_difference, Statistic)
        })
        .number("interval", |pair| {
            writer.range(show!(pair.low, Statistic), show!(pair.high, Statistic))
        })
        .number("p", |pair| show!(pair.p, PValue))
        .when(adjusted, |table| {
            table.number("p_adjusted", |pair| show!(pair.p_adjusted, PValue))
        })
        .when(adjusted, |table| {
            table.note(writer.text("comparison.adjusted_note", vars![]))
        })
        .missing("comparison.missing")
        .block()
}

type DepthLine<'p, 'a> = (&'p At<'a, Comparison>, At<'a, GainComparison>);

fn by_depth<'t, 'p, 'a>(
    writer: &'t Writer,
    kind: TableKind,
    caption: &str,
    lines: &'t [DepthLine<'p, 'a>],
) -> TableOf<'t, DepthLine<'p, 'a>> {
    writer
        .table(kind, writer.caption(caption, None), lines)
        .name("model_a", |(pair, _)| &pair.models[0])
        .name("model_b", |(pair, _)| &pair.models[1])
        .text("depth", |(_, depth)| show!(depth.depth, ExactPercent))
        .when(writer.spec.ties == Ties::Together, |table| {
            table.note(writer.text("common.shared_ties_note", vars![]))
        })
}

fn gain_table(writer: &Writer, lines: &[DepthLine]) -> Block {
    by_depth(
        writer,
        TableKind::GainComparisons,
        "comparison.gain_table",
        lines,
    )
    .text("a_is", |(pair, depth)| {
        writer.verdict(depth.verdict, pair.judged)
    })
    .number("gain_difference", |(_, depth)| {
        show!(depth.gain_difference.value, PercentPoints)
    })
    .number("interval", |(_, depth)| {
        writer.interval(at!(depth.gain_difference), PercentPoints)
    })
    .number("p_adjusted", |(_, depth)| show!(depth.p_adjusted, PValue))
    .note(writer.text("comparison.adjusted_note", vars![]))
    .missing("comparison.missing")
    .block()
}

fn swap_table(writer: &Writer, lines: &[DepthLine]) -> Block {
    let rate_of = |side: &str| writer.text("columns.their_rate", vars![side = side]);
    by_depth(writer, TableKind::SwapSets, "comparison.swap_table", lines)
        .number_under(&rate_of("A"), |(_, depth)| {
            show!(depth.only_a.rate, Percent)
        })
        .number_under(&rate_of("B"), |(_, depth)| {
            show!(depth.only_b.rate, Percent)
        })
        .number("only_a", |(_, depth)| {
            show!(depth.only_a.rows, RoundedCount)
        })
        .number("only_b", |(_, depth)| {
            show!(depth.only_b.rows, RoundedCount)
        })
        .note(writer.weights_note())
        .missing("comparison.swap_missing")
        .block()
}
