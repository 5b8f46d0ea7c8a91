//! The verdicts that sentences about one evaluation rest on.

use crate::measure::calibration::Calibration;
use crate::measure::grades::Grade;
use crate::measure::profit::{Advised, Profit};
use crate::measure::significance::{bonferroni, is_significant};
use crate::results::{
    Advice, CalibrationVerdict, Code, Evaluation, Evidence, Order, Results, Side, Standing,
    Unjudged, Verdict, Verdicts,
};
use crate::spec::CheckedMeasure;

/// Rates or lifts that differ by less than this are equal but for rounding.
const ROUNDING: f64 = 1e-9;
/// From this margin, the order within ties shows in the AUC's second decimal.
const TIES_MATTER: f64 = 0.005;
/// Few campaigns get this response from a whole list, and files that are oversampled mostly hold more.
/// Oversampling stops at about half and half, so a clear majority of positives is real.
const OVERSAMPLED_RATES: std::ops::Range<f64> = 0.2..0.55;

/// The findings must be in `results` already.
pub fn of(results: &Results, index: usize) -> Verdicts {
    let evaluation = &results.evaluations[index];
    let confidence = results.spec.confidence.0;
    let targeting = targeting(results, evaluation);
    let proven = match evaluation.uplift {
        Some(_) => targeting == Verdict::Better,
        None => evaluation.standing == Standing::AboveChance,
    };
    let grades = &evaluation.grades;
    Verdicts {
        proven,
        order: order(results, index),
        bins_above_average: evaluation
            .bins
            .iter()
            .take_while(|bin| bin.lift > 1.0 + ROUNDING)
            .count(),
        ties_matter: evaluation
            .auc
            .tie_margin
            .is_some_and(|margin| margin >= TIES_MATTER),
        ks_is_reversed: evaluation
            .ks
            .at
            .is_some_and(|at| at.gain < at.false_positive_rate),
        calibration: evaluation
            .calibration
            .as_ref()
            .map(|figures| calibration(figures, confidence)),
        understated_grades: (0..grades.len())
            .filter(|&grade| is_significant(grades[grade].jeffreys_p, confidence))
            .collect(),
        grades_within_chance: grades_within_chance(results, evaluation),
        understated_portfolio: is_significant(evaluation.jeffreys_p, confidence),
        net_benefit: net_benefit(evaluation),
        effect: evaluation
            .uplift
            .as_ref()
            .map_or(Side::Unclear, |uplift| Side::of(uplift.all.uplift, 0.0)),
        harms: harms(results, evaluation),
        targeting,
        advice: advice(evaluation, proven),
        beats_everyone: beats_everyone(results, evaluation),
        may_be_oversampled: may_be_oversampled(results, evaluation),
    }
}

/// Page one picks the best of several models, so they share the level of the test.
fn targeting(results: &Results, evaluation: &Evaluation) -> Verdict {
    match &evaluation.uplift {
        Some(uplift) if evaluation.judged => {
            let p = uplift
                .targeting_p
                .map(|p| bonferroni(p, results.focus.len()));
            Verdict::of(uplift.targeting_z, p, results.spec.confidence.0)
        }
        _ => Verdict::Unclear,
    }
}

fn harms(results: &Results, evaluation: &Evaluation) -> bool {
    let harm = evaluation.uplift.as_ref().and_then(|uplift| uplift.harm);
    let p = harm.map(|harm| bonferroni(harm.p, results.focus.len()));
    evaluation.judged && is_significant(p, results.spec.confidence.0)
}

fn order(results: &Results, index: usize) -> Order {
    let bins = &results.evaluations[index].bins;
    if bins
        .iter()
        .all(|bin| (bin.rate - bins[0].rate).abs() < ROUNDING)
    {
        return Order::Level;
    }
    let Some(rank_break) = results.evaluations[index].rank_break else {
        return Order::NeverRises;
    };
    let is_raised = results.findings.iter().any(|finding| {
        finding.code == Code::RankBreak && finding.evidence == Evidence::Evaluation(index)
    });
    if is_raised {
        Order::Broken
    } else if is_significant(rank_break.p, results.spec.confidence.0) {
        Order::Doubtful
    } else {
        Order::RisesByChance
    }
}

fn calibration(figures: &Calibration, confidence: f64) -> CalibrationVerdict {
    // Where the test is exact, the rows are too few to say anything of the slope.
    let slope = match figures.exact_p {
        Some(_) => Side::Unclear,
        None => Side::of(figures.slope_estimate(), 1.0),
    };
    CalibrationVerdict {
        differs: is_significant(figures.p, confidence),
        level: Side::of(figures.observed_expected, 1.0),
        slope,
    }
}

fn advice(evaluation: &Evaluation, proven: bool) -> Option<Advice> {
    let profit = evaluation.profit.as_ref()?;
    let is_unusable = matches!(evaluation.standing, Standing::Reversed | Standing::OneClass);
    if is_unusable && evaluation.uplift.is_none() {
        return None;
    }
    Some(match profit.advice {
        None => Advice::Nobody,
        Some(advice) if advice.share >= 1.0 => Advice::Everybody,
        Some(_) if proven => Advice::Selection,
        Some(advice) if pays_without_targeting(evaluation, profit, advice) => Advice::Selection,
        Some(_) => Advice::Unproven,
    })
}

fn beats_everyone(results: &Results, evaluation: &Evaluation) -> bool {
    let p = evaluation.profit.as_ref().and_then(|profit| {
        let advice = profit.advice?;
        let p = advice.gain_p?;
        (advice.profit > profit.everyone?).then(|| bonferroni(p, results.focus.len()))
    });
    is_significant(p, results.spec.confidence.0)
}

fn may_be_oversampled(results: &Results, evaluation: &Evaluation) -> bool {
    let is_advised = evaluation
        .profit
        .as_ref()
        .is_some_and(|profit| profit.advice.is_some());
    let is_restated = evaluation.true_rate.is_some() || results.spec.weight.is_some();
    // Where only the best were contacted, a high rate is to be expected.
    let is_mailing = results.sources.iter().any(|source| source.not_selected > 0);
    let is_whole_list = evaluation.selective.is_none() && !is_mailing;
    let rate = evaluation
        .uplift
        .as_ref()
        .map_or(evaluation.base_rate, |uplift| uplift.pooled_rate);
    let is_high = rate.is_some_and(|rate| OVERSAMPLED_RATES.contains(&rate));
    is_advised && is_whole_list && !is_restated && is_high
}

fn net_benefit(evaluation: &Evaluation) -> Side {
    let cutoff = evaluation.decision.and_then(|decision| decision.cutoff);
    match evaluation
        .net_benefit
        .iter()
        .find(|point| Some(point.threshold) == cutoff)
    {
        Some(point) if point.value > point.everyone.max(0.0) + ROUNDING => Side::Above,
        Some(_) => Side::Below,
        None => Side::Unclear,
    }
}

/// Whether a test shows a clear profit that is the treatment's own, and so needs no proof that the score picks well.
fn pays_without_targeting(evaluation: &Evaluation, profit: &Profit, advice: Advised) -> bool {
    let all_tested_pay = advice.at_limit || profit.everyone_low > Some(0.0);
    let is_clear = advice.low > Some(0.0);
    evaluation.uplift.is_some() && profit.budget_share.is_none() && all_tested_pay && is_clear
}

/// A check shares its level among more tests than the grades', and the section must not contradict it.
fn grades_within_chance(results: &Results, evaluation: &Evaluation) -> bool {
    let is_excused = |grade: &Grade| {
        results.checks.iter().any(|check| {
            check.measure == CheckedMeasure::JeffreysP
                && check.reason == Some(Unjudged::WithinChance)
                && check.model == evaluation.model
                && check.sample == evaluation.sample
                && check.group.as_ref() == Some(&grade.grade)
        })
    };
    let is_clear = |grade: &Grade| {
        let p = grade
            .exact_p
            .map(|p| bonferroni(p, evaluation.grades.len()));
        is_significant(p, results.spec.confidence.0) && !is_excused(grade)
    };
    !evaluation.grades.iter().any(is_clear)
}
