//! Sums up the checks and warnings of each model, aspect by aspect. The worst one decides.

use std::collections::BTreeMap;

use crate::results::{
    Alert, Aspect, Assessment, Code, Evaluation, Light, Rating, Results, Severity, ShiftSize,
    Standing,
};
use crate::spec::{Audience, CheckedMeasure};

pub fn of_each_model(results: &Results) -> Vec<Assessment> {
    if results.spec.audience() != Audience::Validation || results.spec.classes().is_some() {
        return Vec::new();
    }
    let subjects = results
        .focus
        .iter()
        .map(|&index| &results.evaluations[index]);
    subjects
        .flat_map(|subject| of_model(results, subject))
        .collect()
}

fn of_model(results: &Results, subject: &Evaluation) -> Vec<Assessment> {
    let mut worst: BTreeMap<Aspect, Rating> = BTreeMap::new();
    let evidence = measured(results, subject)
        .into_iter()
        .chain(checked(results, &subject.model))
        .chain(warned(results, subject));
    for (aspect, rating) in evidence {
        let so_far = worst.entry(aspect).or_insert(rating);
        *so_far = rating.min(*so_far);
    }
    let mut assessments: Vec<Assessment> = worst
        .into_iter()
        .map(|(aspect, result)| Assessment {
            model: subject.model.clone(),
            aspect,
            result,
        })
        .collect();
    assessments.sort_by_key(|assessment| assessment.result);
    assessments
}

/// What the data lets one judge, even where no limit is set.
fn measured(results: &Results, subject: &Evaluation) -> Vec<(Aspect, Rating)> {
    let passes_if = |is_judged: bool| {
        if is_judged {
            Rating::Passes
        } else {
            Rating::Unjudged
        }
    };
    let ranking = match subject.standing {
        Standing::Reversed | Standing::Constant => Rating::Fails,
        Standing::Unclear if subject.judged => Rating::NeedsAttention,
        Standing::AboveChance => passes_if(subject.judged),
        Standing::Unclear | Standing::OneClass => Rating::Unjudged,
    };
    let mut found = vec![(Aspect::Ranking, ranking)];
    if subject.calibration.is_some() {
        found.push((Aspect::Calibration, passes_if(subject.judged)));
    }
    let lines = results
        .stability
        .iter()
        .filter(|line| line.model == subject.model);
    found.extend(lines.map(|line| {
        (
            Aspect::Stability,
            passes_if(line.shift != ShiftSize::Unknown),
        )
    }));

    let is_about_it = |alert: &&Alert| match **alert {
        Alert::NoBetterThanChance { evaluation } | Alert::WeakLatestPeriod { evaluation, .. } => {
            results.evaluations[evaluation].model == subject.model
        }
        Alert::Fell { stability } => results.stability[stability].model == subject.model,
        // That is a fault of the data, and has a finding.
        Alert::SelectiveOutcomes { .. } => false,
    };
    found.extend(
        results
            .alerts
            .iter()
            .filter(is_about_it)
            .map(|_| (Aspect::Ranking, Rating::NeedsAttention)),
    );
    found
}

fn checked<'a>(results: &'a Results, model: &'a str) -> impl Iterator<Item = (Aspect, Rating)> {
    let own = results
        .checks
        .iter()
        .filter(move |check| check.model == model || check.feature.is_some());
    own.map(|check| {
        let rating = match check.status {
            Light::Red => Rating::Fails,
            Light::Amber => Rating::NeedsAttention,
            Light::Grey => Rating::Unjudged,
            Light::Green => Rating::Passes,
        };
        (aspect_of_check(check.measure), rating)
    })
}

/// The reference is the model's past, so only faults of its data count.
fn warned<'a>(
    results: &'a Results,
    subject: &'a Evaluation,
) -> impl Iterator<Item = (Aspect, Rating)> {
    let model = &subject.model;
    let is_reference = |sample: &str| {
        let is_judged = subject.sample == sample;
        !is_judged
            && results
                .stability
                .iter()
                .any(|line| line.reference == sample)
    };
    results
        .findings
        .iter()
        .filter(|finding| finding.severity == Severity::Warning)
        .filter(move |finding| finding.model.as_ref().is_none_or(|whose| whose == model))
        .filter(move |finding| {
            aspect_of_finding(finding.code) == Aspect::Data || !is_reference(&finding.sample)
        })
        .map(|finding| (aspect_of_finding(finding.code), Rating::NeedsAttention))
}

fn aspect_of_check(measure: CheckedMeasure) -> Aspect {
    use CheckedMeasure::*;
    match measure {
        Auc | Gini | Ks | Lift | Gain | GiniRatio => Aspect::Ranking,
        ObservedExpected | JeffreysP => Aspect::Calibration,
        Psi | FeaturePsi => Aspect::Stability,
        Herfindahl => Aspect::Grades,
        Sensitivity
        | Specificity
        | Precision
        | NegativePredictiveValue
        | FalsePositiveRate
        | ShareFlagged => Aspect::Decision,
        ShareRatio | SensitivityRatio | FalsePositiveRateRatio | PrecisionRatio => Aspect::Fairness,
    }
}

fn aspect_of_finding(code: Code) -> Aspect {
    use Code::*;
    match code {
        Reversed | ConstantScore | NearPerfect | PerformanceDrop | RankBreak | PooledAuc
        | WeakGroup | HeavyTies | GradesOffScore => Aspect::Ranking,
        Miscalibration | GroupMiscalibration | GradeUnderstated => Aspect::Calibration,
        PopulationShift | MoreBlanks => Aspect::Stability,
        _ => Aspect::Data,
    }
}
