//! The findings, on page one: what was seen, the likely cause, and what to do.

use std::collections::HashSet;

use super::{calibration, campaign, deciles, evidence, grades, stability};
use crate::dataset::Reading;
use crate::report::at::{At, at};
use crate::report::contrast::apart;
use crate::report::document::{Block, Callout, Text, Tone};
use crate::report::format::Style::*;
use crate::report::format::{cite, show};
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer};
use crate::results::{
    Code, Evidence, Finding, Group, GroupKind, Grouping, Severity, Stability, Tally,
};

/// More cases of one finding than this would bury the verdict.
const SHOWN: usize = 4;

/// One callout for each kind of finding whose worst case has this severity.
pub fn callouts(writer: &Writer, severity: Severity) -> Vec<Block> {
    let worst = |cases: &[Finding]| cases.iter().map(|case| case.severity).min();
    let kinds = writer.results.findings.chunk_by(|a, b| a.code == b.code);
    kinds
        .filter(|cases| worst(cases) == Some(severity))
        .map(|cases| callout(writer, cases, severity))
        .collect()
}

fn callout(writer: &Writer, cases: &[Finding], severity: Severity) -> Block {
    let key = format!("findings.{}", name_of(cases[0].code));
    let mut seen = observations(writer, cases);
    let more = (seen.len() > SHOWN).then(|| (seen.len() - SHOWN).to_string());
    seen.truncate(SHOWN);
    let is_latest = |case: &Finding| case.code == Code::WeakGroup && case.group.is_some();
    let any_source = |has: fn(&Reading) -> bool| writer.results.sources.iter().any(has);
    let kind = vars![
        several = cases.len() > 1,
        latest = cases.iter().any(is_latest),
        any_blank = any_source(|source| source.blank_amounts + source.partly_blank_amounts > 0),
        any_refunded = any_source(|source| source.zero_sums + source.negative_sums > 0),
        any_lone_refund =
            any_source(|source| source.joins.iter().any(|join| join.only_refunds > 0)),
    ];
    let mut body = writer.prose("findings.cases", vars![cases = seen, more = more]);
    body.extend(writer.prose(&format!("{key}_advice"), kind.clone()));
    let tone = match severity {
        Severity::Warning => Tone::Warning,
        Severity::Notice => Tone::Notice,
    };
    Block::Callout(Callout {
        id: format!("finding-{}", name_of(cases[0].code)),
        tone,
        title: writer.text(&format!("{key}_title"), kind),
        body,
    })
}

/// What was seen, each once: the gravest first, and of those the ones on page one's sample.
fn observations(writer: &Writer, cases: &[Finding]) -> Vec<Text> {
    let mut cases: Vec<&Finding> = cases.iter().collect();
    cases.sort_by(|a, b| p_of_grade(writer, a).total_cmp(&p_of_grade(writer, b)));
    cases.sort_by_key(|case| (case.severity, case.sample != writer.lead.sample));
    let mut seen: Vec<Text> = Vec::new();
    let mut wordings = HashSet::new();
    for case in cases {
        let whose = vars![model = case.model.as_ref(), sample = &case.sample];
        let mut observation = writer.text(
            &key_of(case),
            [whose.clone(), figures(writer, case)].concat(),
        );
        if writer.withheld.is_cited_in(&observation) {
            observation = writer.text("findings.withheld", whose);
        }
        if wordings.insert(observation.plain()) {
            seen.push(observation);
        }
    }
    seen
}

/// Grades come in their own order, which would put the clearest case last. Other cases keep theirs.
fn p_of_grade(writer: &Writer, finding: &Finding) -> f64 {
    match finding.evidence {
        Evidence::Grade { evaluation, grade } => writer.results.evaluations[evaluation].grades
            [grade]
            .jeffreys_p
            .unwrap_or(1.0),
        _ => 1.0,
    }
}

/// A finding of samples has other words where it is about one period.
fn key_of(finding: &Finding) -> String {
    match finding.code {
        Code::PopulationShift if finding.group.is_some() => "findings.period_shift".to_owned(),
        Code::MoreBlanks if finding.group.is_some() => "findings.period_blanks".to_owned(),
        Code::WeakGroup if finding.group.is_some() => "findings.weak_latest_period".to_owned(),
        code => format!("findings.{}", name_of(code)),
    }
}

fn figures(writer: &Writer, finding: &Finding) -> Variables {
    let results = &writer.results;
    match finding.evidence {
        Evidence::Evaluation(index) => {
            of_evaluation(writer, &writer.evaluation(index), finding.code)
        }
        Evidence::Grade { evaluation, grade } => {
            let subject = writer.evaluation(evaluation);
            let grade = at!(subject.grades).item(grade);
            let style = apart(grade.rate.value, grade.mean_score, Percent);
            vars![
                grade = writer.group_name(&grade.grade),
                rate = show!(grade.rate.value, style),
                predicted = show!(grade.mean_score, style),
            ]
        }
        Evidence::Grouping {
            evaluation,
            grouping,
        } => {
            let subject = writer.evaluation(evaluation);
            of_grouping(
                writer,
                &subject,
                &at!(subject.groupings).item(grouping),
                finding.code,
            )
        }
        Evidence::Stability(index) => of_stability(
            writer,
            &at!(results.stability).item(index),
            finding.severity,
        ),
        Evidence::Group { evaluation, group } => {
            let subject = writer.evaluation(evaluation);
            of_group(writer, finding, &at!(subject.groups).item(group))
        }
        Evidence::Recent(evaluation) => {
            let subject = writer.evaluation(evaluation);
            at!(subject.recent)
                .some()
                .map(|recent| of_group(writer, finding, &recent))
                .unwrap_or_default()
        }
        Evidence::Period { stability, period } => {
            let line = at!(results.stability).item(stability);
            of_group(writer, finding, &at!(line.periods).item(period))
        }
        Evidence::Tally(index) => of_tally(writer, &at!(results.reconciliation).item(index)),
        Evidence::Reading(index) => {
            let reading = at!(results.sources).item(index);
            vars![
                file = &writer.spec.sources[index].path,
                totals = reading.totals_rows > 0,
                several_totals = reading.totals_rows > 1,
                filtered = show!(reading.filtered_rows, Count),
                blank_amounts =
                    (reading.blank_amounts > 0).then(|| show!(reading.blank_amounts, Count)),
                partly_blank = (reading.partly_blank_amounts > 0)
                    .then(|| show!(reading.partly_blank_amounts, Count)),
                zero_sums = (reading.zero_sums > 0).then(|| show!(reading.zero_sums, Count)),
                negative_sums =
                    (reading.negative_sums > 0).then(|| show!(reading.negative_sums, Count)),
                only_refunds = at!(reading.joins)
                    .matching(|join| join.only_refunds > 0)
                    .first()
                    .map(|join| show!(join.only_refunds, Count)),
                amount = writer.spec.amount.as_ref(),
                label = reading.positive.as_deref(),
                others = writer.list(&reading.commonest_other_outcomes),
                more_others = (reading.other_outcomes
                    > reading.commonest_other_outcomes.len() as u64)
                    .then(|| show!(reading.other_outcomes, Count)),
                blank_sample =
                    (reading.blank_sample > 0).then(|| show!(reading.blank_sample, Count)),
                unused =
                    (reading.unused_join_rows > 0).then(|| show!(reading.unused_join_rows, Count)),
            ]
        }
        Evidence::Sample(index) => {
            let sample = at!(results.samples).item(index);
            vars![count = show!(sample.repeated_ids, Count)]
        }
        Evidence::Overlap(index) => {
            let overlap = at!(results.overlaps).item(index);
            vars![
                reference = &overlap.reference,
                count = show!(overlap.shared_ids, Count)
            ]
        }
    }
}

fn of_evaluation(writer: &Writer, subject: &EvaluationAt, code: Code) -> Variables {
    match code {
        Code::SelectiveOutcomes => campaign::selective_figures(subject),
        Code::DominantAmount => campaign::dominant_figures(writer, subject),
        Code::RankBreak => deciles::break_figures(subject),
        Code::Miscalibration => calibration::figures(subject),
        Code::GradesOffScore => grades::power_figures(subject),
        _ => vars![
            auc = show!(subject.auc.value, Statistic),
            worst = show!(subject.auc.worst, Statistic),
            best = show!(subject.auc.best, Statistic),
            higher = writer.higher_is_better(&subject.model),
            found = show!(subject.positives, Count),
            others = show!(subject.negatives, Count),
            any_positive = subject.positives > 0,
            any_row = subject.rows > 0,
        ],
    }
}

fn of_grouping(
    writer: &Writer,
    subject: &EvaluationAt,
    grouping: &At<Grouping>,
    code: Code,
) -> Variables {
    if code == Code::WeakGroup
        && let Some(weakest) = at!(grouping.weakest).some()
    {
        let group = at!(subject.groups).item(weakest.group);
        return vars![
            by = &group.by,
            group = writer.group_name(&group.group),
            auc = show!(group.auc.value, Statistic),
            others = show!(weakest.others, Statistic),
            also = writer.list(
                grouping
                    .weak
                    .iter()
                    .skip(1)
                    .map(|&other| writer.group_name(&subject.groups[other].group).plain())
            ),
        ];
    }
    vars![
        auc = show!(subject.auc.value, Statistic),
        by = &grouping.by,
        period = grouping.role == GroupKind::Period,
        within = show!(grouping.within.value, Statistic),
    ]
}

fn of_group(writer: &Writer, finding: &Finding, group: &At<Group>) -> Variables {
    let compared = finding
        .model
        .as_ref()
        .and_then(|model| writer.results.stability_of(model, &finding.sample));
    let rates = apart(group.rate.value, group.mean_score, Percent);
    vars![
        by = &group.by,
        group = writer.group_name(&group.group),
        period = group.role == GroupKind::Period,
        reference = compared.map(|line| &line.reference),
        rate = show!(group.rate.value, rates),
        predicted = show!(group.mean_score, rates),
        gini = show!(group.gini.value, Statistic),
        others = at!(group.shortfall)
            .some()
            .map(|shortfall| show!(shortfall.others_gini, Statistic)),
        psi = show!(group.psi, Statistic),
        critical = show!(group.psi_critical, Statistic),
        scored = show!(group.scored, Count),
        unscored = show!(group.unscored, Count),
    ]
}

fn of_stability(writer: &Writer, line: &At<Stability>, severity: Severity) -> Variables {
    let in_files = at!(line.file_rates).some();
    let variables = vars![
        reference = &line.reference,
        psi = show!(line.psi, stability::psi_style(line)),
        critical = show!(line.psi_critical, stability::psi_style(line)),
        marked = severity == Severity::Warning,
        blank_before = show!(line.reference_blank_share, Percent),
        blank_after = show!(line.blank_share, Percent),
        rate_before = in_files
            .as_ref()
            .map(|rates| show!(rates.reference, Percent)),
        rate_after = in_files.as_ref().map(|rates| show!(rates.sample, Percent)),
    ];
    [writer.auc_change(line), variables].concat()
}

fn of_tally(writer: &Writer, tally: &At<Tally>) -> Variables {
    let mut reasons = Vec::new();
    for reason in evidence::REASONS {
        let count = (reason.count)(tally);
        if *count > 0 {
            reasons.push(writer.text(
                &format!("findings.{}", reason.name),
                vars![count = cite(&count, Count)],
            ));
        }
    }
    vars![
        count = show!(tally.excluded, Count),
        read = show!(tally.read, Count),
        reasons = writer.text("common.list", vars![items = reasons]),
        own = tally.blank_score > 0,
    ]
}
