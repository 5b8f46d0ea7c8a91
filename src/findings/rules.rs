//! When each finding is raised.
//!
//! A finding that rests on a test needs a p-value under `FALSE_ALARMS` divided by the number of such tests in the
//! report, and an effect large enough to act on. Eight kinds do, so a sound model raises any of them in at most
//! about 8% of reports, however many models, samples, grades and groups there are.

use crate::measure::distributions::upper_tail;
use crate::results::{
    Code, Evaluation, FEW, Finding, GroupKind, Grouping, Results, Severity, Stability, Standing,
};

const FALSE_ALARMS: f64 = 0.01;
const NEAR_PERFECT_AUC: f64 = 0.99;
/// The order within ties moves the AUC by this much, either way.
const HEAVY_TIE_MARGIN: f64 = 0.05;
const LEAST_AUC_DROP: f64 = 0.01;
const LEAST_GROUP_SHORTFALL: f64 = 0.05;
/// Pooling matters when groups keep less than this share of the pooled Gini.
const POOLED_GINI_KEPT: f64 = 2.0 / 3.0;
const LEAST_SHIFT: f64 = 0.01;
/// The PSI from which a shift is a warning, by the usual rule of thumb.
pub const MARKED_SHIFT: f64 = 0.1;
/// How far from 1 the ratio of observed to expected, or the slope, must be; and how large the bins' gaps.
const LEAST_MISCALIBRATION: f64 = 0.05;
const LEAST_BLANK_RISE: f64 = 0.01;
/// Leaving out more than this share of the rows is a warning.
const MANY_EXCLUDED: f64 = 0.05;

pub fn findings(results: &Results) -> Vec<Finding> {
    let mut found = Vec::new();
    let mut raise = |code, severity, model: Option<&String>, sample: &str, record, item| {
        found.push(Finding {
            code,
            model: model.cloned(),
            sample: sample.to_owned(),
            severity,
            record,
            item,
        });
    };
    for (record, evaluation) in results.evaluations.iter().enumerate() {
        for (code, severity, item) in of_evaluation(results, evaluation) {
            raise(
                code,
                severity,
                Some(&evaluation.model),
                &evaluation.sample,
                record,
                item,
            );
        }
    }
    for (record, line) in results.stability.iter().enumerate() {
        for (code, severity) in of_stability(line, FALSE_ALARMS / results.stability.len() as f64) {
            raise(
                code,
                severity,
                Some(&line.model),
                &line.sample,
                record,
                None,
            );
        }
    }
    for (record, tally) in results
        .reconciliation
        .iter()
        .enumerate()
        .filter(|(_, tally)| tally.excluded > 0)
    {
        let severity = warning_if(tally.excluded as f64 > MANY_EXCLUDED * tally.read as f64);
        raise(
            Code::ExcludedRows,
            severity,
            Some(&tally.model),
            &tally.sample,
            record,
            None,
        );
    }
    for (record, (reading, source)) in results
        .sources
        .iter()
        .zip(&results.spec.sources)
        .enumerate()
    {
        if reading.totals_rows + reading.blank_sample + reading.unused_join_rows > 0 {
            raise(
                Code::DroppedRows,
                Severity::Notice,
                None,
                source.sample_name(),
                record,
                None,
            );
        }
    }
    for (record, sample) in results
        .samples
        .iter()
        .enumerate()
        .filter(|(_, sample)| sample.repeated_ids > Some(0))
    {
        raise(
            Code::RepeatedIds,
            Severity::Warning,
            None,
            &sample.name,
            record,
            None,
        );
    }
    for (record, overlap) in results
        .overlaps
        .iter()
        .enumerate()
        .filter(|(_, overlap)| overlap.shared_ids > 0)
    {
        raise(
            Code::SharedIds,
            Severity::Warning,
            None,
            &overlap.sample,
            record,
            None,
        );
    }
    found.sort_by_key(|finding| finding.code);
    found
}

fn warning_if(serious: bool) -> Severity {
    if serious {
        Severity::Warning
    } else {
        Severity::Notice
    }
}

fn of_evaluation(
    results: &Results,
    evaluation: &Evaluation,
) -> Vec<(Code, Severity, Option<usize>)> {
    let level = |tests_in: fn(&Evaluation) -> usize| {
        FALSE_ALARMS / results.evaluations.iter().map(tests_in).sum::<usize>() as f64
    };
    let Evaluation { standing, auc, .. } = *evaluation;
    // A score for uplift is not meant to rank responses, so how it ranks them is no fault.
    let ranks_responses = evaluation.uplift.is_none();
    let orders = ranks_responses && matches!(standing, Standing::AboveChance | Standing::Unclear);
    let broken = evaluation
        .rank_break
        .is_some_and(|rank_break| rank_break.p < level(|_| 1));
    let warnings = [
        (Code::OneClass, standing == Standing::OneClass),
        (
            Code::Reversed,
            standing == Standing::Reversed && ranks_responses,
        ),
        (Code::ConstantScore, standing == Standing::Constant),
        (
            Code::NearPerfect,
            evaluation.is_judged() && auc.value >= Some(NEAR_PERFECT_AUC),
        ),
        (
            Code::FewPositives,
            evaluation.is_ranked() && evaluation.positives < FEW,
        ),
        (
            Code::FewNegatives,
            evaluation.is_ranked() && evaluation.positives >= FEW && evaluation.negatives < FEW,
        ),
        (Code::RankBreak, orders && broken),
        (
            Code::Miscalibration,
            miscalibrated(evaluation, level(|other| other.calibration.iter().len())),
        ),
    ];
    let mut found: Vec<_> = warnings
        .into_iter()
        .filter(|rule| rule.1)
        .map(|(code, _)| (code, Severity::Warning, None))
        .collect();
    if standing != Standing::Constant
        && evaluation.grades.is_empty()
        && auc.tie_margin >= Some(HEAVY_TIE_MARGIN)
    {
        found.push((Code::HeavyTies, Severity::Notice, None));
    }
    for (item, grade) in evaluation.grades.iter().enumerate() {
        let excess = grade.rate.value > Some(grade.mean_score * (1.0 + LEAST_MISCALIBRATION));
        if excess
            && grade
                .exact_p
                .is_some_and(|p| p < level(|other| other.grades.len()))
        {
            found.push((Code::GradeUnderstated, Severity::Warning, Some(item)));
        }
    }
    for (item, grouping) in evaluation
        .groupings
        .iter()
        .enumerate()
        .filter(|(_, grouping)| orders && grouping.role != GroupKind::Fold)
    {
        let level = level(|other| other.groupings.len());
        if standing == Standing::AboveChance && mostly_between_groups(evaluation, grouping, level) {
            found.push((Code::PooledAuc, Severity::Warning, Some(item)));
        }
        let short = |others: f64, group: usize| {
            evaluation.groups[group].auc.value <= Some(others - LEAST_GROUP_SHORTFALL)
        };
        if grouping
            .weakest
            .is_some_and(|weakest| weakest.p < level && short(weakest.others, weakest.group))
        {
            found.push((Code::WeakGroup, Severity::Notice, Some(item)));
        }
    }
    found
}

fn miscalibrated(evaluation: &Evaluation, level: f64) -> bool {
    let Some(calibration) = &evaluation.calibration else {
        return false;
    };
    let off =
        |ratio: Option<f64>| ratio.is_some_and(|ratio| (ratio - 1.0).abs() >= LEAST_MISCALIBRATION);
    let bends = calibration.hosmer_lemeshow_p.is_some_and(|p| p < level)
        && calibration.bin_gap >= Some(LEAST_MISCALIBRATION);
    let expects_enough = calibration.mean_score * evaluation.effective_rows >= FEW as f64;
    (evaluation.is_judged() || expects_enough && evaluation.negatives >= FEW)
        && calibration.p.is_some_and(|p| p < level)
        && (off(calibration.observed_expected.value)
            || off(calibration.slope)
            || bends
            || calibration.certain_and_wrong > 0.0)
}

fn mostly_between_groups(evaluation: &Evaluation, grouping: &Grouping, level: f64) -> bool {
    let (Some(pooled), Some(within), Some(variance)) = (
        evaluation.auc.value,
        grouping.within.value,
        grouping.within.variance,
    ) else {
        return false;
    };
    within - 0.5 < POOLED_GINI_KEPT * (pooled - 0.5)
        && upper_tail((pooled - within) / variance.sqrt()) < level
}

fn of_stability(line: &Stability, level: f64) -> impl Iterator<Item = (Code, Severity)> {
    let fell = line.judged
        && line
            .auc_change
            .value
            .is_some_and(|change| change <= -LEAST_AUC_DROP);
    [
        (
            Code::PerformanceDrop,
            Severity::Warning,
            fell && line.auc_p.is_some_and(|p| p / 2.0 < level),
        ),
        (
            Code::PopulationShift,
            warning_if(line.psi >= Some(MARKED_SHIFT)),
            line.psi >= Some(LEAST_SHIFT)
                && line.psi > line.psi_critical
                && line.psi_p.is_some_and(|p| p < level),
        ),
        (
            Code::MoreBlanks,
            Severity::Warning,
            line.blank_share - line.reference_blank_share >= LEAST_BLANK_RISE
                && line.blank_p < level,
        ),
    ]
    .into_iter()
    .filter(|rule| rule.2)
    .map(|(code, severity, _)| (code, severity))
}
