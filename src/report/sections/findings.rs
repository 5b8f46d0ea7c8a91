//! The findings, on page one: what was seen, the likely cause, and what to do.

use crate::report::at::at;
use crate::report::document::{Block, Callout, Text, Tone};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer};
use crate::results::{Code, Finding, GroupKind, Severity};

/// More cases of one finding than this would bury the verdict.
const SHOWN: usize = 4;

/// One callout for each kind of finding whose worst case has this severity.
pub fn callouts(writer: &Writer, severity: Severity) -> Vec<Block> {
    let kinds = writer.results.findings.chunk_by(|a, b| a.code == b.code);
    let callout = |cases: &[Finding]| {
        let key = format!("findings.{}", name_of(cases[0].code));
        let mut cases: Vec<&Finding> = cases.iter().collect();
        cases.sort_by_key(|case| (case.severity, case.sample != writer.lead.sample));
        let mut seen: Vec<Text> = Vec::new();
        for case in cases {
            let whose = vars![model = case.model.as_ref(), sample = &case.sample];
            let observation = writer.text(
                &key,
                [whose, figures(writer, case).unwrap_or_default()].concat(),
            );
            if !seen
                .iter()
                .any(|earlier| earlier.plain() == observation.plain())
            {
                seen.push(observation);
            }
        }
        let more = (seen.len() > SHOWN).then(|| (seen.len() - SHOWN).to_string());
        seen.truncate(SHOWN);
        let mut body = writer.prose("findings.cases", vars![cases = seen, more = more]);
        body.extend(writer.prose(&format!("{key}_advice"), vars![]));
        let tone = if severity == Severity::Warning {
            Tone::Warning
        } else {
            Tone::Notice
        };
        Block::Callout(Callout {
            tone,
            title: writer.text(&format!("{key}_title"), vars![]),
            body,
        })
    };
    kinds
        .filter(|cases| cases.iter().map(|case| case.severity).min() == Some(severity))
        .map(callout)
        .collect()
}

fn figures(writer: &Writer, finding: &Finding) -> Option<Variables> {
    let (results, record) = (&writer.results, finding.record);
    Some(match finding.code {
        Code::SharedIds => {
            let overlap = at!(results.overlaps).item(record);
            vars![
                reference = &overlap.reference,
                count = show!(overlap.shared_ids, Count)
            ]
        }
        Code::RepeatedIds => {
            let sample = at!(results.samples).item(record);
            vars![count = show!(sample.repeated_ids, Count)]
        }
        Code::PerformanceDrop | Code::PopulationShift | Code::MoreBlanks => {
            let line = at!(results.stability).item(record);
            let [before, after] = [&line.reference, &line.sample].map(|sample| {
                let evaluation =
                    at!(results.evaluations).item(results.evaluation(&line.model, sample)?);
                Some(show!(evaluation.auc.value, Statistic))
            });
            vars![
                reference = &line.reference,
                before = before,
                after = after,
                psi = show!(line.psi, Statistic),
                critical = show!(line.psi_critical, Statistic),
                marked = finding.severity == Severity::Warning,
                blank_before = show!(line.reference_blank_share, Percent),
                blank_after = show!(line.blank_share, Percent),
            ]
        }
        Code::ExcludedRows => {
            let tally = at!(results.reconciliation).item(record);
            let reasons = super::evidence::reasons(&tally)
                .into_iter()
                .filter(|(_, count)| *count.value > 0);
            let reasons = reasons.map(|(reason, count)| {
                writer.text(
                    &format!("findings.{reason}"),
                    vars![count = crate::report::format::cite(&count, Count)],
                )
            });
            vars![
                count = show!(tally.excluded, Count),
                read = show!(tally.read, Count),
                reasons = writer.text("common.list", vars![items = reasons.collect::<Vec<_>>()]),
                own = tally.blank_score > 0,
            ]
        }
        Code::DroppedRows => {
            let reading = at!(results.sources).item(record);
            vars![
                file = &writer.spec.sources[record].path,
                totals = reading.totals_rows > 0,
                blank_sample =
                    (reading.blank_sample > 0).then(|| show!(reading.blank_sample, Count)),
                unused =
                    (reading.unused_join_rows > 0).then(|| show!(reading.unused_join_rows, Count)),
            ]
        }
        _ => of_evaluation(writer, &at!(results.evaluations).item(record), finding)?,
    })
}

fn of_evaluation(writer: &Writer, subject: &EvaluationAt, finding: &Finding) -> Option<Variables> {
    let auc = show!(subject.auc.value, Statistic);
    Some(match finding.code {
        Code::RankBreak => super::deciles::break_figures(subject)?,
        Code::Miscalibration => super::calibration::figures(writer, subject)?,
        Code::GradeUnderstated => {
            let grade = at!(subject.grades).item(finding.item?);
            vars![
                grade = writer.group_name(&grade.grade),
                rate = show!(grade.rate.value, Percent),
                predicted = show!(grade.mean_score, Percent)
            ]
        }
        Code::PooledAuc => {
            let grouping = at!(subject.groupings).item(finding.item?);
            vars![
                auc = auc,
                by = &grouping.by,
                period = grouping.role == GroupKind::Period,
                within = show!(grouping.within.value, Statistic)
            ]
        }
        Code::WeakGroup => {
            let grouping = at!(subject.groupings).item(finding.item?);
            let weakest = at!(grouping.weakest).some()?;
            let group = at!(subject.groups).item(weakest.group);
            vars![
                by = &group.by,
                group = writer.group_name(&group.group),
                auc = show!(group.auc.value, Statistic),
                others = show!(weakest.others, Statistic)
            ]
        }
        _ => vars![
            auc = auc,
            worst = show!(subject.auc.worst, Statistic),
            best = show!(subject.auc.best, Statistic),
            higher = writer.higher_is_better(&subject.model),
            found = show!(subject.positives, Count),
            others = show!(subject.negatives, Count),
            any_positive = subject.positives > 0,
            any_row = subject.rows > 0,
        ],
    })
}
