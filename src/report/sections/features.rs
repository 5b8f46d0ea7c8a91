//! The inputs, ranked by their shift, and the bins of the few that moved.

use crate::measure::psi::MARKED;
use crate::report::at::{At, at};
use crate::report::contrast::apart;
use crate::report::document::{Block, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{name_of, vars};
use crate::report::writer::{Writer, highest};
use crate::results::{FeatureBin, FeatureShift, ShiftSize};

/// So many inputs are named on page one, and get a sentence and a table of bins.
const IN_DETAIL: usize = 4;
/// Large samples show even a shift that is too slight to speak of.
const LEAST_SHIFT: f64 = 0.01;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    if writer.spec.features.is_empty() {
        return Vec::new();
    }
    let results = &writer.results;
    let lines = at!(results.shifts).items();
    let Some(first) = lines.first() else {
        return vec![writer.paragraph("features.no_reference", vars![])];
    };
    let moved = largest(writer, &[ShiftSize::Marked, ShiftSize::Small]);
    let mut readings: Vec<Text> = moved
        .iter()
        .filter_map(|line| reading(writer, line))
        .collect();
    if readings.is_empty() {
        readings.push(writer.text("features.none_moved", vars![reference = &first.reference]));
    }
    let mut blocks = vec![
        Block::Prose(writer.bullets(readings)),
        table(writer, &lines, &first.reference),
    ];
    blocks.extend(moved.iter().map(|line| bin_table(writer, line)));
    blocks.push(writer.explanation("features.explanation", vars![]));
    blocks
}

/// For page one: the inputs that moved markedly in the sample that has the largest shift.
pub fn summary(writer: &Writer) -> Option<Text> {
    let marked = largest(writer, &[ShiftSize::Marked]);
    let sample = &marked.first()?.sample;
    let own: Vec<&String> = marked
        .iter()
        .filter(|line| line.sample == *sample)
        .map(|line| &line.feature)
        .collect();
    let variables = vars![
        several = own.len() > 1,
        features = writer.list(own),
        sample = sample
    ];
    Some(writer.text("features.summary", variables))
}

fn largest<'a>(writer: &Writer<'a>, sizes: &[ShiftSize]) -> Vec<At<'a, FeatureShift>> {
    let results = &writer.results;
    let mut lines = at!(results.shifts).matching(|line| {
        sizes.contains(&line.shift) && line.psi.is_some_and(|psi| psi >= LEAST_SHIFT)
    });
    lines.sort_by(|a, b| {
        b.psi
            .unwrap_or_default()
            .total_cmp(&a.psi.unwrap_or_default())
    });
    lines.truncate(IN_DETAIL);
    lines
}

fn reading(writer: &Writer, line: &At<FeatureShift>) -> Option<Text> {
    let bins = at!(line.bins).items();
    let (index, most) = highest(bins.iter().enumerate(), |(_, bin)| {
        (bin.share - bin.reference_share).abs()
    })?;
    let style = apart(most.share, most.reference_share, Percent);
    let variables = vars![
        feature = &line.feature,
        sample = &line.sample,
        reference = &line.reference,
        marked = line.shift == ShiftSize::Marked,
        psi = show!(line.psi, apart(line.psi, MARKED, Statistic)),
        values = values(writer, &bins, index),
        share = show!(most.share, style),
        reference_share = show!(most.reference_share, style),
    ];
    Some(writer.text("features.reading", variables))
}

/// What the bin at `index` holds, in words.
fn values(writer: &Writer, bins: &[At<FeatureBin>], index: usize) -> Text {
    let bin = &bins[index];
    let earlier = bins[..index]
        .last()
        .filter(|earlier| earlier.values.bound.is_some());
    let variables = vars![
        kind = name_of(bin.values.kind),
        name = bin.values.name.as_ref(),
        bound = show!(bin.values.bound, Exact),
        after = earlier.map(|earlier| show!(earlier.values.bound, Exact)),
        after_kind = earlier.map(|earlier| name_of(earlier.values.kind)),
        exactly = earlier.is_some_and(|earlier| earlier.values.bound == bin.values.bound),
    ];
    writer.text("features.values", variables)
}

fn table(writer: &Writer, lines: &[At<FeatureShift>], reference: &String) -> Block {
    let caption = writer.text("features.table", vars![reference = reference]);
    let largest = lines
        .iter()
        .filter_map(|line| line.psi)
        .fold(MARKED, f64::max);
    writer
        .table(TableKind::Features, caption, lines)
        .name("sample", |line| &line.sample)
        .name("feature", |line| &line.feature)
        .number("psi", |line| {
            show!(line.psi, apart(line.psi, MARKED, Statistic))
                .with_bar(line.psi.unwrap_or_default(), largest)
        })
        .text("feature_shift", |line| {
            writer.text("stability.shift", vars![shift = name_of(line.shift)])
        })
        .number("p_adjusted", |line| show!(line.p_adjusted, PValue))
        .missing("features.missing")
        .block()
}

fn bin_table(writer: &Writer, line: &At<FeatureShift>) -> Block {
    let bins = at!(line.bins).items();
    let numbered: Vec<_> = bins.iter().enumerate().collect();
    let caption = writer.text("features.bin_table", vars![feature = &line.feature]);
    writer
        .table(
            TableKind::FeatureBins,
            writer.caption_naming(caption, None, Some(&line.sample)),
            &numbered,
        )
        .text("values", |&(index, _)| values(writer, &bins, index))
        .total(writer.text("common.total", vars![]))
        .number("psi_part", |(_, bin)| show!(bin.contribution, Decimals(4)))
        .total(show!(line.psi, Decimals(4)))
        .number("reference_share", |(_, bin)| {
            show!(bin.reference_share, Percent)
        })
        .number("sample_share", |(_, bin)| show!(bin.share, Percent))
        .block()
}
