//! The message of a section in one sentence, where its first words would not do as a slide's title.

use super::{calibration, campaign, offers, stability, summary, uplift};
use crate::report::at::at;
use crate::report::document::{ChartKind, TableKind, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{name_of, vars};
use crate::report::writer::{Writer, about, highest};
use crate::results::Headline;
use crate::spec::SectionId;

pub struct Message {
    pub text: Text,
    pub shown_by: Exhibit,
}

/// One of the section's charts or tables.
pub enum Exhibit {
    /// So many others of its kind come before it.
    Chart(ChartKind, usize),
    Table(TableKind),
}

pub fn message(writer: &Writer, id: SectionId) -> Option<Message> {
    match id {
        SectionId::Offers => of_offers(writer),
        SectionId::Summary if summary::shows_calibration(writer) => of_calibration(writer),
        SectionId::Summary if writer.results.headline == Headline::Uplift => of_targeting(writer),
        SectionId::Summary if writer.results.headline == Headline::Ranking => of_gain(writer),
        SectionId::Lift if writer.results.headline != Headline::Ranking => of_gain(writer),
        SectionId::Uplift => Some(Message {
            text: uplift::verdict(writer)?,
            shown_by: Exhibit::Chart(ChartKind::Uplift, 0),
        }),
        SectionId::Calibration => of_calibration(writer),
        SectionId::Campaign => of_worst_case(writer),
        SectionId::Discrimination => of_ranking(writer),
        SectionId::Stability => of_largest_shift(writer),
        _ => None,
    }
}

fn of_offers(writer: &Writer) -> Option<Message> {
    let (text, table) = match offers::mix_message(writer) {
        Some(text) => (text, TableKind::OfferPlan),
        None => (offers::verdict(writer)?, TableKind::Offers),
    };
    Some(Message {
        text,
        shown_by: Exhibit::Table(table),
    })
}

/// At the depth that the chart marks.
fn of_gain(writer: &Writer) -> Option<Message> {
    let subject = writer
        .marked_on_gain_chart()
        .filter(|_| writer.spec.classes().is_none())?;
    let depth = at!(subject.depths).first()?;
    Some(Message {
        text: writer.text("slides.gain", writer.at_depth(subject, &depth)),
        shown_by: Exhibit::Chart(ChartKind::Gain, 0),
    })
}

fn of_targeting(writer: &Writer) -> Option<Message> {
    let lead = &writer.lead;
    let variables = vars![
        model = &lead.model,
        targeting = name_of(lead.verdicts.targeting)
    ];
    Some(Message {
        text: writer.text("slides.targeting", variables),
        shown_by: Exhibit::Chart(ChartKind::Qini, 0),
    })
}

fn of_calibration(writer: &Writer) -> Option<Message> {
    let subject = writer
        .ranked
        .iter()
        .find(|subject| subject.verdicts.calibration.is_some())?;
    Some(Message {
        text: writer.text(
            "slides.calibration",
            [about(subject), calibration::figures(subject)].concat(),
        ),
        shown_by: Exhibit::Chart(ChartKind::Reliability, 0),
    })
}

/// None where the list follows another plan than the advice of one model.
fn of_worst_case(writer: &Writer) -> Option<Message> {
    let lead = &writer.lead;
    let is_the_plan = writer.spec.decision.is_none() && writer.results.advised_mix().is_none();
    let profit = at!(lead.profit)
        .some()
        .filter(|profit| is_the_plan && profit.advice.is_some())?;
    let worst = highest(at!(profit.what_if).items(), |case| -case.advised_profit)?;
    let variables = vars![
        of_value = worst.value_factor != 1.0,
        profit = show!(worst.advised_profit, campaign::rough_money(writer)),
    ];
    Some(Message {
        text: writer.text("slides.worst_case", variables),
        shown_by: Exhibit::Table(TableKind::WhatIf),
    })
}

fn of_ranking(writer: &Writer) -> Option<Message> {
    let lead = writer.ranked_lead()?;
    let variables = vars![
        model = &lead.model,
        chance = show!(lead.auc.value, PercentDecimals(0))
    ];
    Some(Message {
        text: writer.text("slides.ranking", variables),
        shown_by: Exhibit::Chart(ChartKind::Roc, 0),
    })
}

fn of_largest_shift(writer: &Writer) -> Option<Message> {
    let charted = stability::charted(writer).into_iter().enumerate();
    let (index, line) = highest(charted, |(_, line)| line.psi.unwrap_or_default())?;
    let variables = vars![
        model = &line.model,
        sample = &line.sample,
        reference = &line.reference,
        shift = name_of(line.shift)
    ];
    Some(Message {
        text: writer.text("slides.stability", variables),
        shown_by: Exhibit::Chart(ChartKind::Shift, index),
    })
}
