//! A validator's page one: what each model passes and what it does not.

use super::{calibration, checks, stability};
use crate::report::at::{At, at};
use crate::report::document::{Prose, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about, highest};
use crate::results::{Aspect, Assessment, CheckResult, Light, Rating, Side, Stability};
use crate::spec::CheckedMeasure;

/// Only so many further models get a sentence. The table has them all.
const NAMED_RIVALS: usize = 2;

/// One sentence on the model in use, with the failures first.
pub fn headline(writer: &Writer) -> Prose {
    writer.prose(
        "validation.headline",
        vars![rating = rating(writer, writer.in_use())],
    )
}

/// The same of the other models.
pub fn rivals(writer: &Writer) -> Vec<Text> {
    let others = writer.focus.iter().skip(1).take(NAMED_RIVALS);
    others.map(|subject| rating(writer, subject)).collect()
}

fn assessments<'a>(
    writer: &Writer<'a>,
    subject: &EvaluationAt<'a>,
) -> impl Iterator<Item = &'a Assessment> + use<'a> {
    let model = &subject.value.model;
    writer
        .results
        .value
        .assessments
        .iter()
        .filter(move |one| one.model == *model)
}

/// Whether the worst that is known of the model in use is that it predicts too many or too few.
pub fn level_is_off(writer: &Writer) -> bool {
    let subject = writer.in_use();
    let worst = assessments(writer, subject).next();
    let is_off = subject
        .verdicts
        .calibration
        .is_some_and(|verdict| verdict.level != Side::Unclear);
    is_off
        && subject.is_ranked()
        && worst.is_some_and(|worst| {
            worst.aspect == Aspect::Calibration && worst.result < Rating::Unjudged
        })
}

fn rating<'a>(writer: &Writer<'a>, subject: &EvaluationAt<'a>) -> Text {
    let aspects = |rating: Rating| {
        let rated = assessments(writer, subject).filter(|one| one.result == rating);
        let items: Vec<Text> = rated.map(|one| aspect_name(writer, one.aspect)).collect();
        (!items.is_empty()).then(|| writer.text("common.list", vars![items = items]))
    };
    let variables = vars![
        fails = aspects(Rating::Fails),
        attention = aspects(Rating::NeedsAttention),
        unjudged = aspects(Rating::Unjudged),
        passes = aspects(Rating::Passes),
    ];
    writer.text("validation.rating", [about(subject), variables].concat())
}

/// The check of this measure on the whole of a sample, if it is amber or red.
pub fn broken_check<'a>(
    writer: &Writer<'a>,
    model: &str,
    sample: &str,
    measure: CheckedMeasure,
) -> Option<At<'a, CheckResult>> {
    let results = &writer.results;
    let is_it = |check: &CheckResult| {
        check.measure == measure
            && check.model == model
            && check.sample == sample
            && check.by.is_none()
    };
    at!(results.checks)
        .matching(|check| is_it(check) && check.status.is_broken())
        .pop()
}

/// Such as "amber if below 0.55".
fn broken_limit(writer: &Writer, model: &str, sample: &str, measure: CheckedMeasure) -> Variables {
    let limit = broken_check(writer, model, sample, measure).map(|check| {
        let allowed = if check.status == Light::Red {
            at!(check.red)
        } else {
            at!(check.amber)
        };
        let variables = vars![
            red = check.status == Light::Red,
            limit = checks::limit(writer, &check, allowed)
        ];
        writer.text("validation.limit", variables)
    });
    vars![limit = limit]
}

fn aspect_name(writer: &Writer, aspect: Aspect) -> Text {
    writer.text("validation.aspect", vars![aspect = name_of(aspect)])
}

/// The figures behind the headline, in its order.
pub fn grounds(writer: &Writer) -> Prose {
    let lines =
        assessments(writer, writer.in_use()).filter_map(|assessment| ground(writer, assessment));
    writer.bullets(lines.collect())
}

fn ground(writer: &Writer, assessment: &Assessment) -> Option<Text> {
    let subject = writer.in_use();
    let (key, figures) = match assessment.aspect {
        Aspect::Ranking => {
            subject.gini?;
            let limit = broken_limit(
                writer,
                &subject.model,
                &subject.sample,
                CheckedMeasure::Gini,
            );
            (
                "validation.ranking",
                [ranking_figures(writer, subject), limit].concat(),
            )
        }
        Aspect::Calibration => {
            subject.verdicts.calibration?;
            let level = at!(subject.calibration).some()?;
            let ratio = vars![
                ratio = show!(level.observed_expected.value, Ratio),
                grades = failing_grades(writer, subject)
            ];
            let limit = broken_limit(
                writer,
                &subject.model,
                &subject.sample,
                CheckedMeasure::ObservedExpected,
            );
            (
                "validation.calibration",
                [calibration::figures(subject), ratio, limit].concat(),
            )
        }
        Aspect::Stability => {
            let line = largest_shift(writer, subject)?;
            let figures = vars![
                sample = &line.sample,
                reference = &line.reference,
                shift = name_of(line.shift),
                psi = show!(line.psi, stability::psi_style(&line)),
            ];
            let limit = broken_limit(writer, &line.model, &line.sample, CheckedMeasure::Psi);
            ("validation.stability", [figures, limit].concat())
        }
        // The checks, the warnings and the verdict's own sentences speak of the others.
        _ => return None,
    };
    Some(writer.text(key, figures))
}

/// Those whose own check is amber or red.
fn failing_grades(writer: &Writer, subject: &EvaluationAt) -> Option<Text> {
    let results = &writer.results;
    let failing = at!(results.checks).matching(|check| {
        check.measure == CheckedMeasure::JeffreysP
            && check.model == subject.model
            && check.sample == subject.sample
            && check.status.is_broken()
    });
    let shown = failing
        .iter()
        .filter(|check| !writer.withheld.hides(&at!(check.value).pointer));
    writer.list(
        shown
            .filter_map(|check| check.group.as_ref())
            .map(|grade| writer.group_name(grade).plain()),
    )
}

fn ranking_figures(writer: &Writer, subject: &EvaluationAt) -> Variables {
    let line = change(writer, subject);
    let before = line
        .as_ref()
        .and_then(|line| writer.results.evaluation(&line.model, &line.reference));
    let power = at!(subject.grade_power)
        .some()
        .filter(|_| subject.has_grades_off_score());
    vars![
        gini = show!(subject.gini, Statistic),
        gini_of_grades = power.map(|power| show!(power.gini, Statistic)),
        reference = line.as_ref().map(|line| &line.reference),
        before = before
            .map(|index| writer.evaluation(index))
            .filter(|before| before.gini.is_some())
            .map(|before| show!(before.gini, Statistic)),
    ]
}

/// From the reference to the sample that `subject` is measured on.
pub fn change<'a>(writer: &Writer<'a>, subject: &EvaluationAt) -> Option<At<'a, Stability>> {
    let results = &writer.results;
    at!(results.stability)
        .matching(|line| line.model == subject.model && line.sample == subject.sample)
        .pop()
}

/// Of any sample, since the latest may have no outcomes yet.
pub fn largest_shift<'a>(writer: &Writer<'a>, subject: &EvaluationAt) -> Option<At<'a, Stability>> {
    let results = &writer.results;
    let lines =
        at!(results.stability).matching(|line| line.model == subject.model && line.psi.is_some());
    highest(lines, |line| line.psi.unwrap_or_default())
}
