//! Page one: the verdict, key figures, checks, findings and the main chart.

use unicode_width::UnicodeWidthStr;

use super::{
    calibration, campaign, checks, classes, decision, findings, lift, models, offers, uplift,
    validation, verdict,
};
use crate::report::at::at;
use crate::report::document::{Block, Figure, KeyFigure, Prose, Text, plain_lines};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::vars;
use crate::report::writer::Writer;
use crate::results::{Headline, Severity};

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
        || (!writer.is_validation()
            && alerts.iter().map(length).sum::<usize>() <= ROOM_ABOVE_CHART);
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
        verdict.extend(verdict::failures(writer));
        return Opening {
            verdict,
            figures: Some(Block::KeyFigures(classes::key_figures(writer, &classifier))),
            chart: classes::gain_chart(writer),
        };
    }
    let figures = if writer.is_validation() {
        Some(models::table(writer))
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
        verdict: verdict::prose(writer),
        figures,
        chart,
    }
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
