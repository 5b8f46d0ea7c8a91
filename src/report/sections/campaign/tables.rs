//! The tables of the profit section.

use crate::measure::profit::dominant::DominantAmount;
use crate::measure::profit::{Advised, BinProfit, Mailing, Profit};
use crate::report::at::{At, at};
use crate::report::document::{Block, Cell, TableKind};
use crate::report::format::Style::*;
use crate::report::format::{plain, show};
use crate::report::words::vars;
use crate::report::writer::{EvaluationAt, Writer};

/// A table with an amount this large shows no cents.
const WHOLE_UNITS_FROM: f64 = 100.0;

type Line<'w, 'a> = (&'w EvaluationAt<'a>, At<'a, Profit>);

/// A dash where there is no such `part`.
fn cell_of<T>(part: At<Option<T>>, cell: impl Fn(At<T>) -> Cell) -> Cell {
    part.some().map_or_else(Cell::missing, cell)
}

fn depth(advice: At<Option<Advised>>) -> Cell {
    cell_of(advice, |advice| show!(advice.share, RoughPercent))
}

fn earnings(advice: At<Option<Advised>>) -> Cell {
    cell_of(advice, |advice| show!(advice.profit, Approximate))
}

/// The depths that earn about as much as the advised one, if there are others.
pub fn plateau(writer: &Writer, profit: &At<Profit>) -> Cell {
    let from = show!(profit.plateau_from, RoughPercent);
    let to = show!(profit.plateau_to, RoughPercent);
    // A round depth has no decimal, so "2%" and "2.0%" are the same too.
    let reading = |depth: &Cell| depth.text.plain().replace(".0%", "%");
    if reading(&from) == reading(&to) {
        return Cell::missing();
    }
    writer.range(from, to)
}

/// How far down outcomes are known, unless that is all the way.
pub fn known_share(subject: &EvaluationAt) -> Option<Cell> {
    let selective = at!(subject.selective).some()?;
    (selective.known_share < 1.0).then(|| show!(selective.known_share, RoughPercent))
}

pub fn plan(writer: &Writer, lines: &[Line]) -> Block {
    let advised =
        |(_, profit): &Line, cell: &dyn Fn(At<Advised>) -> Cell| cell_of(at!(profit.advice), cell);
    let offers = writer.results.offers.as_ref();
    let has_rival_offers = offers.is_some_and(|offers| offers.plan.is_some());
    let caption = writer.caption("campaign.plan_table", None);
    let table = writer.table(TableKind::BestDepth, caption, lines);
    writer
        .by_model(table, |(subject, _)| subject)
        .number("best_depth", |(_, profit)| depth(at!(profit.advice)))
        .number("profit", |(_, profit)| earnings(at!(profit.advice)))
        .number("interval", |line| {
            advised(line, &|advice| {
                writer.range(
                    show!(advice.low, Approximate),
                    show!(advice.high, Approximate),
                )
            })
        })
        .number("contacts", |line| {
            advised(line, &|advice| show!(advice.contacts, RoundedCount))
        })
        .number("responses", |line| {
            advised(line, &|advice| show!(advice.responses, Approximate))
        })
        .number("cost", |line| {
            advised(line, &|advice| show!(advice.cost, Approximate))
        })
        .number("roi", |line| {
            advised(line, &|advice| show!(advice.roi, RoughPercent))
        })
        .text("scores_selected", |line| {
            advised(line, &|advice| {
                writer.rule(
                    &line.0.model,
                    super::advised_steps(line.0),
                    at!(advice.rule),
                )
            })
        })
        .when(has_rival_offers, |table| {
            table.note(writer.text("campaign.plan_note", vars![]))
        })
        .missing("campaign.plan_missing")
        .block()
}

/// What the advice was weighed against.
pub fn alternatives(writer: &Writer, lines: &[Line]) -> Block {
    let dominant = |(_, profit): &Line, cell: &dyn Fn(At<DominantAmount>) -> Cell| {
        cell_of(at!(profit.dominant_amount), cell)
    };
    let any_dominant = lines.iter().any(|line| line.1.dominant_amount.is_some());
    let any_unknown = lines.iter().any(|line| known_share(line.0).is_some());
    let any_everyone = lines.iter().any(|line| line.1.everyone.is_some());
    let caption = writer.caption("campaign.alternatives_table", None);
    let table = writer.table(TableKind::Alternatives, caption, lines);
    writer
        .by_model(table, |(subject, _)| subject)
        .number("about_as_good", |(_, profit)| plateau(writer, profit))
        .number("peak_depth", |(_, profit)| {
            show!(profit.best.share, RoughPercent)
        })
        .number("peak_profit", |(_, profit)| {
            show!(profit.best.profit, Approximate)
        })
        .when(any_everyone, |table| {
            table
                .number("everyone_profit", |(_, profit)| {
                    show!(profit.everyone, Approximate)
                })
                .number("p", |(_, profit)| {
                    cell_of(at!(profit.advice), |advice| show!(advice.gain_p, PValue))
                })
        })
        .when(any_unknown, |table| {
            table.number("known_depth", |(subject, _)| {
                known_share(subject).unwrap_or_else(Cell::missing)
            })
        })
        .when(any_dominant, |table| {
            table
                .number("deciding_amount", |line| {
                    dominant(line, &|one| show!(one.amount, Exact))
                })
                .number("depth_without", |line| {
                    dominant(line, &|one| depth(at!(one.without)))
                })
                .number("profit_without", |line| {
                    dominant(line, &|one| earnings(at!(one.without)))
                })
        })
        .note(writer.text("campaign.alternatives_note", vars![tested = any_everyone]))
        .missing("campaign.alternatives_missing")
        .block()
}

pub fn bins(writer: &Writer, profit: &At<Profit>) -> Block {
    let bins = at!(profit.bins).items();
    let large = bins
        .iter()
        .any(|bin| bin.cost.max(bin.revenue.unwrap_or(0.0)) >= WHOLE_UNITS_FROM);
    let money = Decimals(if large { 0 } else { 2 });
    let so_far = |bin: &At<BinProfit>, cell: &dyn Fn(At<Mailing>) -> Cell| {
        cell_of(at!(bin.cumulative), cell)
    };
    let has_fixed = writer
        .spec
        .campaign
        .as_ref()
        .is_some_and(|campaign| campaign.fixed_cost > 0.0);
    writer
        .table(
            TableKind::Profit,
            writer.caption("campaign.bin_table", Some(&writer.lead)),
            &bins,
        )
        .numbered("bin")
        .number("profit", |bin| show!(bin.profit, money))
        .number("cumulative_profit", |bin| {
            so_far(bin, &|mailing| show!(mailing.profit, money))
        })
        .number("contacts", |bin| show!(bin.contacts, RoundedCount))
        .number("responses", |bin| show!(bin.responses, RoundedCount))
        .number("cost", |bin| show!(bin.cost, money))
        .number("revenue", |bin| show!(bin.revenue, money))
        .number("cumulative_cost", |bin| {
            so_far(bin, &|mailing| show!(mailing.cost, money))
        })
        .number("cumulative_revenue", |bin| {
            so_far(bin, &|mailing| show!(mailing.revenue, money))
        })
        .number("cumulative_roi", |bin| {
            so_far(bin, &|mailing| show!(mailing.roi, RoughPercent))
        })
        .note(writer.text("campaign.bin_note", vars![fixed = has_fixed]))
        .when(profit.extended, |table| {
            table.note(writer.text("campaign.extended_note", vars![]))
        })
        .missing(if profit.everyone.is_some() {
            "campaign.bin_missing"
        } else {
            "campaign.bin_unknown"
        })
        .block()
}

pub fn what_if(writer: &Writer, profit: &At<Profit>) -> Block {
    let cases = at!(profit.what_if).items();
    writer
        .table(
            TableKind::WhatIf,
            writer.caption("campaign.what_if_table", Some(&writer.lead)),
            &cases,
        )
        .text("what_if", |case| {
            let factor = case.value_factor * case.cost_factor;
            let change = plain((factor - 1.0).abs(), ExactPercent);
            writer.text(
                "campaign.what_if",
                vars![
                    of_value = case.value_factor != 1.0,
                    higher = factor > 1.0,
                    change = change
                ],
            )
        })
        .total(writer.text("campaign.as_given", vars![]))
        .number("best_depth", |case| depth(at!(case.advice)))
        .total(depth(at!(profit.advice)))
        .number("profit_there", |case| earnings(at!(case.advice)))
        .total(earnings(at!(profit.advice)))
        .number("profit_as_advised", |case| match profit.advice {
            Some(_) => show!(case.advised_profit, Approximate),
            None => Cell::missing(),
        })
        .total(earnings(at!(profit.advice)))
        .missing("campaign.what_if_missing")
        .when(
            writer
                .spec
                .campaign
                .as_ref()
                .is_some_and(|campaign| campaign.budget.is_some()),
            |table| table.note(writer.text("campaign.what_if_note", vars![])),
        )
        .block()
}
