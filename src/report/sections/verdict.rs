//! The words that page one opens with.

use super::{
    campaign, decision, fairness, features, offers, previous, stability, tally, uplift, validation,
};
use crate::report::at::{At, at};
use crate::report::document::{Prose, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::{Alert, Group, Headline, Sample, Standing, Verdict};

/// More failures than this are left to the findings, so that the verdict stays short.
const MOST_ALERTS: usize = 4;

pub fn prose(writer: &Writer) -> Prose {
    let lead = &writer.lead;
    let training = writer
        .results
        .samples
        .iter()
        .any(|sample| sample.name == lead.sample && sample.training);
    // A validator has the Gini, and needs no lift unless the model finds nothing.
    let has_the_gini = writer.is_validation() && lead.standing == Standing::AboveChance;
    let speaks_of_ranking =
        lead.verdicts.advice.is_none() && lead.uplift.is_none() && !has_the_gini;
    let rivals_rated = if writer.is_validation() {
        validation::rivals(writer)
    } else {
        Vec::new()
    };
    let sentences = vars![
        caused = offers::verdict(writer).or_else(|| uplift::verdict(writer)),
        ranking = speaks_of_ranking.then(|| ranking(writer)),
        advice = writer.sentences(advice(writer)),
        rivals = writer.sentences(rivals_rated.into_iter().chain(rivals(writer)).collect()),
        drift = writer.sentences(changes(writer)),
        checks = tally::sentences(writer),
        priced = writer.results.headline == Headline::Profit,
        training = training,
        judged = lead.judged || !lead.is_ranked(),
    ];
    let mut verdict = failures(writer);
    if writer.is_validation() {
        verdict = [
            validation::headline(writer),
            verdict,
            validation::grounds(writer),
        ]
        .concat();
    }
    let at_the_cutoff = Vec::from_iter(decision::reading(writer, writer.in_use()));
    let paragraph =
        |sentences: Vec<Text>| writer.prose("common.sentences", vars![items = sentences]);
    let of_the_decision = [
        paragraph(at_the_cutoff),
        paragraph(fairness::summary(writer)),
    ]
    .concat();
    let of_the_model = writer.prose("summary.verdict", [about(lead), sentences].concat());
    // A campaign's reader asks first whom to contact and what that earns.
    if writer.results.headline == Headline::Profit {
        [verdict, of_the_model, of_the_decision].concat()
    } else {
        [verdict, of_the_decision, of_the_model].concat()
    }
}

fn advice(writer: &Writer) -> Vec<Text> {
    let of_one_model = campaign::advice(writer).filter(|_| writer.results.advised_mix().is_none());
    let mut of_plans = [offers::advice(writer), of_one_model];
    // What to do with the one offer comes before why there is only one.
    let lead = &writer.lead;
    if lead
        .profit
        .as_ref()
        .is_some_and(|profit| profit.advice.is_some())
    {
        of_plans.reverse();
    }
    let [first, second] = of_plans;
    [
        campaign::decided::sentences(writer),
        campaign::why_unknown(writer).filter(|_| lead.profit.is_none() && lead.is_ranked()),
        first,
        second,
        uplift::cautions(writer),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// They come first, since the figures that follow read well in spite of them.
pub fn failures(writer: &Writer) -> Prose {
    let mut alerts = writer.results.alerts.iter().take(MOST_ALERTS);
    let mut sentences: Vec<Text> = alerts.clone().map(|&found| alert(writer, found)).collect();
    if alerts.any(|alert| matches!(alert, Alert::WeakLatestPeriod { .. })) {
        sentences.push(writer.text("summary.pools_periods", vars![]));
    }
    writer.prose("common.sentences", vars![items = sentences])
}

fn ranking(writer: &Writer) -> Text {
    let lead = &writer.lead;
    let Some(depth) = at!(lead.depths).first() else {
        return writer.text("summary.one_class", about(lead));
    };
    writer.text(
        &format!("summary.{}", name_of(lead.standing)),
        writer.at_depth(lead, &depth),
    )
}

/// How the leading model stands against another.
#[derive(Clone, Copy, PartialEq)]
enum Against {
    Tested(Verdict),
    TooFew,
    Unpaired,
}

fn against(writer: &Writer, other: &EvaluationAt) -> Against {
    let results = &writer.results;
    match results
        .comparison(&writer.lead, other)
        .map(|index| &results.comparisons[index])
    {
        Some(pair) if pair.judged => {
            Against::Tested(pair.as_seen_by(&writer.lead.model, pair.verdict))
        }
        Some(_) => Against::TooFew,
        None => Against::Unpaired,
    }
}

fn rivals(writer: &Writer) -> Option<Text> {
    let lead = &writer.lead;
    let others: Vec<&EvaluationAt> = writer
        .ranked
        .iter()
        .filter(|other| !writer.is_lead(other))
        .collect();
    if others.is_empty() || !lead.is_ranked() || lead.uplift.is_some() {
        return None;
    }
    let named = |wanted: Against| {
        let those = others
            .iter()
            .filter(|other| against(writer, other) == wanted);
        writer.list(those.map(|other| writer.name(other)))
    };
    let variables = vars![
        model = writer.name(lead),
        beaten = named(Against::Tested(Verdict::Better)),
        level = named(Against::Tested(Verdict::Unclear)),
        ahead = named(Against::Tested(Verdict::Worse)),
        too_few = named(Against::TooFew),
        unpaired = named(Against::Unpaired),
    ];
    Some(writer.text("summary.rivals", variables))
}

/// What other samples and periods add to the lead's own figures.
fn changes(writer: &Writer) -> Vec<Text> {
    let results = &writer.results;
    let mut sentences = Vec::from_iter(drift(writer));
    sentences.extend(previous::summary(writer));
    sentences.extend(stability::mix_summary(writer));
    sentences.extend(features::summary(writer));
    let named = |keep: fn(&Sample) -> bool| {
        writer.list(
            results
                .samples
                .iter()
                .filter(|sample| keep(sample))
                .map(|sample| &sample.name),
        )
    };
    if let Some(samples) = named(|sample| sample.awaits_outcomes) {
        sentences.push(writer.text("summary.awaits_outcomes", vars![samples = samples]));
    }
    if results.samples.iter().any(|sample| sample.may_be_latest) {
        let variables = vars![
            sample = &writer.lead.sample,
            checks = !results.checks.is_empty()
        ];
        sentences.push(writer.text("summary.unknown_order", variables));
    }
    sentences
}

fn alert(writer: &Writer, alert: Alert) -> Text {
    match alert {
        Alert::NoBetterThanChance { evaluation } => {
            let subject = writer.evaluation(evaluation);
            let variables = vars![reversed = subject.standing == Standing::Reversed];
            writer.text(
                "summary.no_better_than_chance",
                [about(&subject), variables].concat(),
            )
        }
        Alert::Fell { stability } => {
            let line = &writer.results.stability[stability];
            let variables = vars![
                model = &line.model,
                sample = &line.sample,
                reference = &line.reference
            ];
            writer.text(
                "summary.fell",
                [writer.auc_change(line), variables].concat(),
            )
        }
        Alert::WeakLatestPeriod { evaluation, group } => {
            let subject = writer.evaluation(evaluation);
            let period = match group {
                Some(group) => Some(at!(subject.groups).item(group)),
                None => at!(subject.recent).some(),
            };
            let variables = period
                .map(|period| weak_period(&period))
                .unwrap_or_default();
            writer.text(
                "summary.weak_latest_period",
                [about(&subject), variables].concat(),
            )
        }
        Alert::SelectiveOutcomes { evaluation } => {
            let subject = writer.evaluation(evaluation);
            let line = writer.results.stability_of(&subject.model, &subject.sample);
            let unlike = line.filter(|line| writer.results.is_newly_selective(line));
            let variables = vars![reference = unlike.map(|line| &line.reference)];
            writer.text(
                "summary.selective_outcomes",
                [about(&subject), variables].concat(),
            )
        }
    }
}

fn weak_period(period: &At<Group>) -> Variables {
    vars![
        period = &period.group,
        gini = show!(period.gini.value, Statistic),
        others = at!(period.shortfall)
            .some()
            .map(|shortfall| show!(shortfall.others_gini, Statistic)),
    ]
}

fn drift(writer: &Writer) -> Option<Text> {
    let lead = &writer.lead;
    let line = writer.results.stability_of(&lead.model, &lead.sample)?;
    let hides_latest_period = |alert: &Alert| matches!(*alert, Alert::WeakLatestPeriod { evaluation, .. } if evaluation == writer.results.lead);
    let would_reassure =
        line.verdict != Verdict::Worse && writer.results.alerts.iter().any(hides_latest_period);
    if !line.judged
        || lead.uplift.is_some()
        || would_reassure
        || writer.results.is_newly_selective(line)
    {
        return None;
    }
    let variables = vars![reference = &line.reference, change = name_of(line.verdict)];
    Some(writer.text("summary.drift", [about(lead), variables].concat()))
}
