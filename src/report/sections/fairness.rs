//! How the protected groups fare: each one's figures, and its gaps to the reference group.

use super::groups::{self, Line};
use crate::measure::decision::Confusion;
use crate::measure::gap::Gap;
use crate::report::at::{At, at};
use crate::report::contrast::apart;
use crate::report::document::{Block, Cell, TableKind, Text};
use crate::report::format::Style::{self, *};
use crate::report::format::show;
use crate::report::words::{name_of, vars};
use crate::report::writer::Writer;
use crate::results::{Fairness, GroupKind, Side};

/// Page one states this many gaps of each column, and leaves the rest to this section.
const ON_PAGE_ONE: usize = 2;
const RATE: &str = "fairness.rate";

/// One measure of one group against the reference group.
struct GapLine<'a> {
    of: &'a Fairness,
    /// Its name among the columns, and the text that states it.
    measure: &'static str,
    sentence: &'static str,
    style: Style<'static>,
    gap: At<'a, Gap>,
}

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let mut blocks = Vec::new();
    for by in writer
        .spec
        .protected
        .iter()
        .map(|protected| &protected.column)
    {
        let lines = groups::in_focus(writer, GroupKind::Segment, by);
        if lines.is_empty() {
            continue;
        }
        if writer.spec.protected.len() > 1 {
            blocks.push(writer.heading("fairness.heading", vars![by = by]));
        }
        let gaps = gap_lines(writer, by);
        blocks.push(Block::Prose(writer.bullets(statements(
            writer,
            by,
            &gaps,
            usize::MAX,
        ))));
        blocks.push(group_table(writer, by, &lines));
        if !gaps.is_empty() {
            blocks.push(gap_table(writer, by, &gaps));
        }
    }
    if !blocks.is_empty() {
        blocks.push(writer.explanation(
            "fairness.explanation",
            vars![decision = writer.spec.decision.is_some()],
        ));
    }
    blocks
}

/// For page one: the clearest gaps of the model in use.
pub fn summary(writer: &Writer) -> Vec<Text> {
    let of_column = |by: &String| statements(writer, by, &gap_lines(writer, by), ON_PAGE_ONE);
    writer
        .spec
        .protected
        .iter()
        .flat_map(|protected| of_column(&protected.column))
        .collect()
}

/// Those of the samples in focus, and of the samples without outcomes.
fn gap_lines<'a>(writer: &Writer<'a>, by: &str) -> Vec<GapLine<'a>> {
    let results = &writer.results;
    let is_shown = |line: &Fairness| {
        let evaluation = results.evaluation(&line.model, &line.sample);
        line.by == by
            && line.share_judged
            && evaluation.is_none_or(|index| results.focus.contains(&index))
    };
    let mut lines = Vec::new();
    for line in at!(results.fairness).matching(is_shown) {
        let measures = [
            (
                "share_flagged",
                "fairness.share_flagged",
                Percent,
                at!(line.gaps.share_flagged),
            ),
            (
                "false_positive_rate",
                "fairness.false_positive_rate",
                Percent,
                at!(line.gaps.false_positive_rate),
            ),
            (
                "sensitivity",
                "fairness.sensitivity",
                Percent,
                at!(line.gaps.sensitivity),
            ),
            (
                "precision",
                "fairness.precision",
                Percent,
                at!(line.gaps.precision),
            ),
            (
                "observed_expected",
                "fairness.observed_expected",
                Ratio,
                at!(line.gaps.observed_expected),
            ),
            ("observed_rate", RATE, Percent, at!(line.gaps.rate)),
        ];
        for (measure, sentence, style, gap) in measures {
            if gap.difference.value.is_some() {
                lines.push(GapLine {
                    of: line.value,
                    measure,
                    sentence,
                    style,
                    gap,
                });
            }
        }
    }
    lines
}

/// A sentence for each clear gap of the model in use, up to `most`; or one that says that there is none.
fn statements(writer: &Writer, by: &str, gaps: &[GapLine], most: usize) -> Vec<Text> {
    let subject = writer.in_use();
    let own: Vec<&GapLine> = gaps
        .iter()
        .filter(|line| line.of.model == subject.model && line.of.sample == subject.sample)
        .collect();
    let clear: Vec<&&GapLine> = own
        .iter()
        .filter(|line| line.gap.side != Side::Unclear)
        .collect();
    // A group's gaps mislead without the rate of positives that lies behind them.
    let is_stated = |&(place, line): &(usize, &&&GapLine)| {
        place < most || (line.sentence == RATE && line.of.group == clear[0].of.group)
    };
    let stated = clear.iter().enumerate().filter(is_stated);
    let mut sentences: Vec<Text> = stated.map(|(_, line)| statement(writer, line)).collect();
    let variables = vars![by = by, model = &subject.model, compared = !own.is_empty()];
    if clear.is_empty() {
        sentences.push(writer.text("fairness.no_clear_gap", variables));
    } else if clear.len() > sentences.len() {
        sentences.push(writer.text("fairness.more_gaps", variables));
    }
    sentences
}

fn statement(writer: &Writer, line: &GapLine) -> Text {
    let gap = &line.gap;
    let style = apart(gap.group.value, gap.reference.value, line.style);
    let variables = vars![
        model = &line.of.model,
        by = &line.of.by,
        group = writer.group_name(&line.of.group),
        reference = &line.of.reference,
        own = show!(gap.group.value, style),
        theirs = show!(gap.reference.value, style),
    ];
    let sentence = writer.text(line.sentence, variables.clone());
    if !writer.withheld.is_cited_in(&sentence) {
        return sentence;
    }
    let in_words = vars![
        measure = writer.text(&format!("columns.{}", line.measure), vars![]),
        side = name_of(gap.side)
    ];
    writer.text("fairness.withheld", [variables, in_words].concat())
}

fn group_table(writer: &Writer, by: &str, lines: &[Line]) -> Block {
    let caption = writer.caption_naming(
        writer.text("fairness.group_table", vars![by = by]),
        None,
        writer.shared_sample(),
    );
    let decided = |line: &Line, cell: fn(At<Confusion>) -> Cell| {
        let group = &line.group;
        at!(group.decision).some().map_or_else(Cell::missing, cell)
    };
    writer
        .table(TableKind::FairnessGroups, caption, lines)
        .text("group", |line| writer.group_name(&line.group.group))
        .when(writer.many_models(), |table| {
            table.name("model", |line| line.model)
        })
        .when(writer.spec.decision.is_some(), |table| {
            table
                .number("share_flagged", |Line { group, .. }| {
                    at!(group.flagged)
                        .some()
                        .map_or_else(Cell::missing, |flagged| show!(flagged.share.value, Percent))
                })
                .number("false_positive_rate", |line| {
                    decided(line, |found| show!(found.false_positive_rate, Percent))
                })
                .number("sensitivity", |line| {
                    decided(line, |found| show!(found.gain, Percent))
                })
                .number("precision", |line| {
                    decided(line, |found| show!(found.precision, Percent))
                })
        })
        .when(
            lines.iter().any(|line| line.group.level.is_some()),
            |table| {
                table.number("observed_expected", |Line { group, .. }| {
                    at!(group.level).some().map_or_else(Cell::missing, |level| {
                        show!(level.observed_expected.value, Ratio)
                    })
                })
            },
        )
        .number("observed_rate", |Line { group, .. }| {
            show!(group.rate.value, Percent)
        })
        .number("rows", |Line { group, .. }| show!(group.rows, Count))
        .note(writer.text("common.plain_counts_note", vars![]))
        .block()
}

fn gap_table(writer: &Writer, by: &str, lines: &[GapLine]) -> Block {
    let first = lines[0].of;
    let spans_samples = lines.iter().any(|line| line.of.sample != first.sample);
    let caption = writer.text(
        "fairness.gap_table",
        vars![by = by, reference = &first.reference],
    );
    let sample = (!spans_samples && writer.many_samples()).then_some(&first.sample);
    let difference = |line: &GapLine| {
        if line.style == Percent {
            PercentPoints
        } else {
            Decimals(2)
        }
    };
    writer
        .table(
            TableKind::FairnessGaps,
            writer.caption_naming(caption, None, sample),
            lines,
        )
        .text("group", |line| writer.group_name(&line.of.group))
        .when(spans_samples, |table| {
            table.name("sample", |line| &line.of.sample)
        })
        .when(writer.many_models(), |table| {
            table.name("model", |line| &line.of.model)
        })
        .text("measure", |line| {
            writer.text(&format!("columns.{}", line.measure), vars![])
        })
        .text("against_reference", |line| {
            writer.text("fairness.side", vars![side = name_of(line.gap.side)])
        })
        .number("gap", |line @ GapLine { gap, .. }| {
            show!(gap.difference.value, difference(line))
        })
        .number("interval", |line @ GapLine { gap, .. }| {
            writer.interval(at!(gap.difference), difference(line))
        })
        .number("ratio", |GapLine { gap, .. }| show!(gap.ratio.value, Ratio))
        .number("interval", |GapLine { gap, .. }| {
            writer.interval(at!(gap.ratio), Ratio)
        })
        .note(writer.text("fairness.gap_note", vars![]))
        .missing("fairness.missing")
        .block()
}
