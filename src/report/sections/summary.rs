//! Page one: the verdict, key figures, checks, findings and the main chart.

use unicode_width::UnicodeWidthStr;

use super::{
    calibration, campaign, checks, classes, decision, fairness, features, findings, lift, offers,
    previous, stability, tally, uplift, validation,
};
use crate::report::at::{At, at};
use crate::report::document::{Block, Figure, KeyFigure, Prose, Text, plain_lines};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::{Alert, Group, Headline, Sample, Severity, Standing, Verdict};

/// More failures than this are left to the findings, so that the verdict stays short.
const MOST_ALERTS: usize = 4;

/// Checks and warnings of more characters than this would push the chart off the printed page.
const ROOM_ABOVE_CHART: usize = 420;
/// A row of a table takes the room of a line.
const CHARACTERS_IN_A_LINE: usize = 110;

/// What stands above the checks and findings.
struct Opening {
    verdict: Prose,
    figures: Option<Block>,
    chart: Option<Figure>,
}

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let mut alerts = Vec::from_iter(checks::table(writer));
    alerts.extend(findings::callouts(writer, Severity::Warning));
    if !writer.has_summary() {
        // Leaving the summary out must not hide a failed check or a warning.
        return alerts;
    }
    let Opening {
        mut verdict,
        figures,
        chart,
    } = opening(writer);
    let chart = Block::figures(chart);
    let notices = findings::callouts(writer, Severity::Notice);

    let fits_above = chart.is_none()
        || (!is_validation(writer) && alerts.iter().map(length).sum::<usize>() <= ROOM_ABOVE_CHART);
    // Checks that pass must not be the last word where there is a warning.
    if !fits_above || !writer.results.checks.is_empty() {
        verdict.extend(warning_titles(writer, &alerts));
    }
    let rest: Vec<Block> = if fits_above || alerts.is_empty() {
        alerts.into_iter().chain(chart).collect()
    } else {
        let variables = vars![
            checks = !writer.results.checks.is_empty(),
            findings = !writer.results.findings.is_empty()
        ];
        chart
            .into_iter()
            .chain([writer.heading("summary.details", variables)])
            .chain(alerts)
            .collect()
    };
    [Block::Lead(verdict)]
        .into_iter()
        .chain(figures)
        .chain(rest)
        .chain(notices)
        .collect()
}

/// Whether page one has the chart of calibration, which shows the fault, in place of the gain chart.
pub fn shows_calibration(writer: &Writer) -> bool {
    writer.page_one_shows(Headline::Ranking) && validation::level_is_off(writer)
}

fn is_validation(writer: &Writer) -> bool {
    !writer.results.assessments.is_empty()
}

/// In characters, with each paragraph or row taken up to whole lines.
fn length(alert: &Block) -> usize {
    let lines = match alert {
        Block::Table(table) => table.rows.len() + 2,
        Block::Callout(callout) => {
            let paragraphs = plain_lines(&callout.body, "");
            paragraphs
                .iter()
                .map(|line| line.width().div_ceil(CHARACTERS_IN_A_LINE))
                .sum()
        }
        _ => 0,
    };
    lines * CHARACTERS_IN_A_LINE
}

/// So that page one names every warning, even where their texts follow the chart.
fn warning_titles(writer: &Writer, alerts: &[Block]) -> Prose {
    let title = |alert: &Block| match alert {
        Block::Callout(callout) => Some(Text::link(callout.title.plain(), &callout.id)),
        _ => None,
    };
    let titles: Vec<Text> = alerts.iter().filter_map(title).collect();
    if titles.is_empty() {
        return Vec::new();
    }
    writer.prose(
        "summary.warnings",
        vars![several = titles.len() > 1, titles = titles],
    )
}

fn opening(writer: &Writer) -> Opening {
    if let Some(classifier) = classes::in_focus(writer) {
        let mut verdict = classes::verdict(writer, &classifier);
        verdict.extend(failures(writer));
        return Opening {
            verdict,
            figures: Some(Block::KeyFigures(classes::key_figures(writer, &classifier))),
            chart: classes::gain_chart(writer),
        };
    }
    let figures = if is_validation(writer) {
        Some(validation::models_table(writer))
    } else {
        offers::key_figures(writer)
            .or_else(|| campaign::key_figures(writer))
            .or_else(|| uplift::key_figures(writer))
            .or_else(|| decision::key_figures(writer))
            .or_else(|| key_figures(writer))
            .map(Block::KeyFigures)
    };
    let chart = match writer.results.headline {
        Headline::Profit => campaign::profit_chart(writer),
        Headline::Uplift => uplift::qini_chart(writer),
        Headline::Ranking if shows_calibration(writer) => calibration::chart_in_focus(writer),
        Headline::Ranking => lift::gain_chart(writer),
    };
    Opening {
        verdict: verdict(writer),
        figures,
        chart,
    }
}

fn verdict(writer: &Writer) -> Prose {
    let lead = &writer.lead;
    let training = writer
        .results
        .samples
        .iter()
        .any(|sample| sample.name == lead.sample && sample.training);
    // A validator has the Gini, and needs no lift unless the model finds nothing.
    let has_the_gini = is_validation(writer) && lead.standing == Standing::AboveChance;
    let speaks_of_ranking =
        lead.verdicts.advice.is_none() && lead.uplift.is_none() && !has_the_gini;
    let rivals_rated = if is_validation(writer) {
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
    if is_validation(writer) {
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
    [
        campaign::decided::sentences(writer),
        offers::advice(writer),
        of_one_model,
        uplift::cautions(writer),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// They come first, since the figures that follow read well in spite of them.
fn failures(writer: &Writer) -> Prose {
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

fn key_figures(writer: &Writer) -> Option<Vec<KeyFigure>> {
    let lead = &writer.lead;
    let depth = at!(lead.depths).first()?;
    let mut variables = writer.at_depth(lead, &depth);
    variables.extend(lift::possible_gain(writer, lead, &depth));
    variables.extend(vars![gini = show!(lead.gini, Statistic)]);
    let figures = [
        ("summary.gain", show!(depth.gain, Percent)),
        ("summary.lift", show!(depth.lift, Ratio)),
        ("summary.base_rate", show!(lead.base_rate, Percent)),
        ("summary.auc", show!(lead.auc.value, Statistic)),
    ];
    Some(writer.key_figures(figures, &variables))
}
