//! What an auditor needs: the inputs, the fate of every row, the definitions and the full spec.

use serde_yaml::Value;

use crate::dataset::{JoinReading, Reading};
use crate::report::at::{At, at};
use crate::report::document::{Block, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::{cite, show};
use crate::report::words::vars;
use crate::report::writer::Writer;
use crate::results::{Evaluation, Tally};
use crate::spec::{SectionId, Spec, Ties};

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let results = &writer.results;
    let spec = writer.spec;
    let inputs = at!(results.inputs).items();
    let any = |has: fn(&Evaluation) -> bool| results.evaluations.iter().any(has);
    let order = super::order(writer);
    let shows = |id: SectionId| order.contains(&id);
    let used = vars![
        measures = shows(SectionId::Discrimination) || shows(SectionId::Cutoffs),
        shared_ties = spec.ties == Ties::Share,
        comparisons = shows(SectionId::Comparison) && !results.comparisons.is_empty(),
        calibration =
            shows(SectionId::Calibration) && any(|evaluation| evaluation.calibration.is_some()),
        grades = shows(SectionId::Calibration) && any(|evaluation| !evaluation.grades.is_empty()),
        stability = !results.stability.is_empty() || spec.period.is_some(),
        campaign = spec.campaign.is_some(),
        counts = spec.sources.iter().any(|source| source.counts.is_some()),
    ];
    let in_memory = spec.sources.iter().any(|source| {
        !inputs
            .iter()
            .any(|input| input.path.starts_with(&source.path))
    });
    let mut blocks = vec![writer.paragraph(
        "evidence.introduction",
        vars![version = &results.version, in_memory = in_memory],
    )];
    if !inputs.is_empty() {
        let table = writer
            .table(
                TableKind::Inputs,
                writer.text("evidence.inputs_table", vars![]),
                &inputs,
            )
            .name("file", |input| &input.path)
            .number("bytes", |input| show!(input.bytes, Count))
            .name("sha256", |input| &input.sha256);
        blocks.push(table.block());
    }
    blocks.push(sources_table(writer));
    blocks.extend(joins_table(writer));
    blocks.extend([
        reconciliation(writer),
        writer.heading("evidence.definitions_heading", vars![]),
        writer.paragraph("evidence.definitions", used),
        writer.heading("evidence.spec_heading", vars![]),
        Block::Code(spec_text(spec)),
        Block::AttachedResults {
            label: writer.label("front.download"),
        },
    ]);
    blocks
}

/// A reason for leaving a row out.
pub struct Reason {
    /// Its name in the templates.
    pub name: &'static str,
    pub count: for<'a> fn(&At<'a, Tally>) -> At<'a, u64>,
    /// Whether the table has its column even where no row has it, since readers ask.
    always_shown: bool,
}

pub const REASONS: [Reason; 6] = [
    Reason {
        name: "blank_outcome",
        count: |tally| at!(tally.blank_outcome),
        always_shown: true,
    },
    Reason {
        name: "other_outcome",
        count: |tally| at!(tally.other_outcome),
        always_shown: false,
    },
    Reason {
        name: "unmatched",
        count: |tally| at!(tally.unmatched),
        always_shown: false,
    },
    Reason {
        name: "blank_treatment",
        count: |tally| at!(tally.blank_treatment),
        always_shown: false,
    },
    Reason {
        name: "zero_weight",
        count: |tally| at!(tally.zero_weight),
        always_shown: false,
    },
    Reason {
        name: "blank_score",
        count: |tally| at!(tally.blank_score),
        always_shown: true,
    },
];

fn sources_table(writer: &Writer) -> Block {
    let results = &writer.results;
    let lines: Vec<_> = writer
        .spec
        .sources
        .iter()
        .zip(at!(results.sources).items())
        .collect();
    let any = |has: fn(&Reading) -> bool| results.sources.iter().any(has);
    let or_empty = |text: &Option<String>| Text::from(text.as_deref().unwrap_or_default());
    writer
        .table(
            TableKind::Sources,
            writer.text("evidence.sources_table", vars![]),
            &lines,
        )
        .name("file", |(source, _)| &source.path)
        .when(any(|reading| reading.sheet.is_some()), |table| {
            table.text("sheet", |(_, reading)| sheets(writer, &reading.sheets))
        })
        .when(any(|reading| reading.positive.is_some()), |table| {
            table.text("positive_label", |(_, reading)| or_empty(&reading.positive))
        })
        .number("read", |(_, reading)| show!(reading.rows, Count))
        .when(any(|reading| reading.totals_rows > 0), |table| {
            table.number("totals_rows", |(_, reading)| {
                show!(reading.totals_rows, Count)
            })
        })
        .when(any(|reading| reading.blank_sample > 0), |table| {
            table.number("blank_sample", |(_, reading)| {
                show!(reading.blank_sample, Count)
            })
        })
        .block()
}

/// A line of the table of joins.
struct JoinLine<'a> {
    source: &'a String,
    file: &'a String,
    reading: At<'a, JoinReading>,
}

fn joins_table(writer: &Writer) -> Option<Block> {
    let results = &writer.results;
    let mut lines = Vec::new();
    for (source, reading) in writer.spec.sources.iter().zip(at!(results.sources).items()) {
        for (join, reading) in source.join.iter().zip(at!(reading.joins).items()) {
            lines.push(JoinLine {
                source: &source.path,
                file: &join.path,
                reading,
            });
        }
    }
    if lines.is_empty() {
        return None;
    }
    let any_sheet = lines.iter().any(|line| !line.reading.sheets.is_empty());
    let caption = writer.text("evidence.joins_table", vars![]);
    let table = writer
        .table(TableKind::Joins, caption, &lines)
        .name("file", |line| line.file)
        .when(any_sheet, |table| {
            table.text("sheet", |line| sheets(writer, &line.reading.sheets))
        })
        .number("matched", |JoinLine { reading, .. }| {
            show!(reading.matched, Count).strong_if(true)
        })
        .number("unmatched", |JoinLine { reading, .. }| {
            show!(reading.unmatched, Count)
        })
        .name("joined_to", |line| line.source)
        .number("read", |JoinLine { reading, .. }| {
            show!(reading.rows, Count)
        })
        .number("unused_join_rows", |JoinLine { reading, .. }| {
            show!(reading.unused, Count)
        })
        .when(lines.iter().any(|line| line.reading.summed > 0), |table| {
            table.number("summed", |JoinLine { reading, .. }| {
                show!(reading.summed, Count)
            })
        })
        .note(writer.text("evidence.joins_note", vars![]));
    Some(table.block())
}

fn sheets(writer: &Writer, names: &[String]) -> Text {
    match names {
        [only] => only.as_str().into(),
        _ => writer.list(names).unwrap_or_default(),
    }
}

fn reconciliation(writer: &Writer) -> Block {
    let results = &writer.results;
    let tallies = at!(results.reconciliation).items();
    let table = writer.table(
        TableKind::Reconciliation,
        writer.text("evidence.reconciliation_table", vars![]),
        &tallies,
    );
    let mut table = writer
        .by_model_and_sample(table, |tally| (&tally.model, &tally.sample))
        .number("used", |tally| {
            show!(tally.used_with_control, Count).strong_if(true)
        })
        .when(writer.spec.treatment.is_some(), |table| {
            table
                .number("used_treated", |tally| show!(tally.used, Count))
                .number("used_control", |tally| show!(tally.control, Count))
        })
        .number("read", |tally| show!(tally.read, Count));
    for reason in REASONS {
        if reason.always_shown || tallies.iter().any(|tally| *(reason.count)(tally) > 0) {
            table = table.number(reason.name, |tally| cite(&(reason.count)(tally), Count));
        }
    }
    table
        .when(!writer.spec.offers().is_empty(), |table| {
            table.note(writer.text("offers.rows_note", vars![]))
        })
        .block()
}

/// The spec as YAML, without the keys that are not set.
fn spec_text(spec: &Spec) -> String {
    let is_empty = |value: &Value| match value {
        Value::Sequence(items) => items.is_empty(),
        Value::Mapping(entries) => entries.is_empty(),
        _ => false,
    };
    // An empty list of formats is a choice: results.json alone.
    let tree = spec.yaml_tree(|key, value| key == "formats" || !is_empty(value));
    serde_yaml::to_string(&tree).unwrap_or_default()
}
