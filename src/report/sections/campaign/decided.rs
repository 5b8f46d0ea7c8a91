//! The list that the spec's decision selects, which goes before any advice.

use super::rough_money;
use crate::measure::profit::Advised;
use crate::report::at::{At, at};
use crate::report::document::{KeyFigure, Text};
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{Variables, vars};
use crate::report::writer::{Writer, about};
use crate::results::ListRole;

fn mailing<'a>(writer: &Writer<'a>) -> Option<At<'a, Advised>> {
    let subject = writer.in_use();
    let profit = at!(subject.profit).some()?;
    at!(profit.decided).some()
}

fn figures(writer: &Writer, mailing: &At<Advised>) -> Variables {
    let subject = writer.in_use();
    let money = rough_money(writer);
    let role = subject.list.as_ref().map(|list| list.role);
    let variables = vars![
        of_list = role == Some(ListRole::Population),
        everybody = mailing.share >= 1.0,
        top = show!(mailing.share, RoughPercent),
        contacts = show!(mailing.contacts, RoundedCount),
        responses = show!(mailing.responses, Approximate),
        profit = show!(mailing.profit, money),
        interval = writer.range(show!(mailing.low, money), show!(mailing.high, money)),
        spend = show!(mailing.cost, money),
        few = mailing.few,
    ];
    [about(subject), variables].concat()
}

/// Its size and what it earns. None without a decision.
pub fn sentences(writer: &Writer) -> Option<Text> {
    let results = &writer.results;
    let in_use = at!(results.cutoffs_in_use).first()?;
    let offer = writer.offer_of(&in_use.model);
    let size = at!(in_use.list).some().map(|list| {
        let variables = vars![
            list = &list.sample,
            list_rows = show!(list.rows, Count),
            selected = show!(list.selected, Count),
            limited = list.held_back_by_budget,
            offer = offer,
        ];
        writer.text("campaign.decided_list", variables)
    });
    let earnings =
        mailing(writer).map(|mailing| writer.text("campaign.decided", figures(writer, &mailing)));
    let is_advised = writer.lead.verdicts.advice.is_some() || results.advised_mix().is_some();
    let alternative = is_advised.then(|| writer.text("campaign.alternative", vars![]));
    writer.sentences(
        [size, earnings, alternative]
            .into_iter()
            .flatten()
            .collect(),
    )
}

pub fn key_figures(writer: &Writer) -> Option<Vec<KeyFigure>> {
    let mailing = mailing(writer)?;
    Some(writer.key_figures(
        super::in_large_type(writer, &mailing),
        &figures(writer, &mailing),
    ))
}
