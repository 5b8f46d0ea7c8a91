//! The verdict's sentences on the checks: how many fail, which, and how the latest period does.

use super::checks;
use crate::report::at::{At, at};
use crate::report::document::Text;
use crate::report::words::{name_of, vars};
use crate::report::writer::Writer;
use crate::results::{CheckResult, Light, Unjudged};

/// So many failures of a kind are named. The table has the rest.
const NAMED: usize = 3;

/// None without checks.
pub fn sentences(writer: &Writer) -> Option<Text> {
    let results = &writer.results;
    let worst = results
        .checks
        .iter()
        .map(|check| check.status)
        .min_by_key(|light| light.urgency())?;
    let mut sentences = vec![counts(writer)];
    if worst != Light::Green && results.checks.len() > 1 {
        sentences.push(failed_measures(writer, worst));
    }
    sentences.extend(latest_period(writer));
    writer.sentences(sentences)
}

pub fn counts(writer: &Writer) -> Text {
    let checks = &writer.results.checks;
    let count = |light| {
        let count = checks.iter().filter(|check| check.status == light).count();
        (count > 0).then(|| count.to_string())
    };
    let variables = vars![
        all = checks.len().to_string(),
        red = count(Light::Red),
        amber = count(Light::Amber),
        grey = count(Light::Grey)
    ];
    writer.text("checks.tally", variables)
}

/// Names each measure that has this `light`, with its model and its group.
fn failed_measures(writer: &Writer, light: Light) -> Text {
    let name = |check: &At<CheckResult>| {
        let variables = vars![
            measure = checks::measure(writer, check),
            group = (check.group.is_some() && !check.latest).then(|| checks::scope(writer, check)),
            model = (writer.many_models() && check.feature.is_none()).then_some(&check.model),
            sample = (check.sample != writer.lead.sample).then_some(&check.sample),
        ];
        writer.text("checks.failed_measure", variables)
    };
    let results = &writer.results;
    let failed = at!(results.checks).matching(|check| check.status == light);
    let (names, more) = first_distinct(failed.iter().map(name));
    let variables = vars![status = name_of(light), items = names, more = more];
    writer.text("checks.failed_measures", variables)
}

/// The first few different ones, and whether there are more.
fn first_distinct(texts: impl Iterator<Item = Text>) -> (Vec<Text>, bool) {
    let mut distinct: Vec<Text> = Vec::new();
    for text in texts {
        if distinct.iter().all(|other| other.plain() != text.plain()) {
            if distinct.len() == NAMED {
                return (distinct, true);
            }
            distinct.push(text);
        }
    }
    (distinct, false)
}

/// The worst result of any latest period. Where all pass, it speaks of the last outcomes of page one's sample.
fn latest_period(writer: &Writer) -> Option<Text> {
    let latest = || writer.results.checks.iter().filter(|check| check.latest);
    let is_own = |check: &CheckResult| check.sample == writer.lead.sample;
    let failing = latest().filter(|check| check.status != Light::Green);
    let check = failing
        .min_by_key(|check| check.status.urgency())
        .or_else(|| latest().rfind(|check| is_own(check) && check.measure.needs_outcomes()))
        .or_else(|| latest().next_back())?;
    let period = check.group.as_ref()?;
    let last = writer.results.periods(&check.model, &check.sample).last()?;
    let is_excused = |other: &CheckResult| {
        other.group == check.group && other.reason == Some(Unjudged::WithinChance)
    };
    let variables = vars![
        period = period,
        sample = (!is_own(check)).then_some(&check.sample),
        earlier = !period.ends_with(&last.group),
        status = name_of(check.status),
        within_chance = latest().any(is_excused),
    ];
    Some(writer.text("checks.latest", variables))
}
