//! How deep to go, and what it earns.

use crate::measure::profit::{BinProfit, Mailing, Profit};
use crate::report::at::{At, at};
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::document::{Block, Cell, ChartKind, Figure, KeyFigure, TableKind, Text};
use crate::report::figure::path;
use crate::report::format::Style::{self, *};
use crate::report::format::{plain, show};
use crate::report::words::{Variables, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::{Advice, Headline};

/// The return on cost of a handful of rows is mostly noise, so its curve starts just under 1%, or at a shallower best depth.
const ROI_FROM: f64 = 0.0099;
/// The first point that any curve has.
const SHALLOWEST: f64 = 0.001;
/// A table with an amount this large shows no cents.
const WHOLE_UNITS_FROM: f64 = 100.0;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let lead = &writer.lead;
    if writer.spec.campaign.is_none() {
        return Vec::new();
    }
    let Some(profit) = lead_profit(writer) else {
        return vec![writer.paragraph("campaign.unknown", about(lead))];
    };
    let mut blocks = Vec::from_iter(terms(writer, &profit));
    if !writer.page_one_shows(Headline::Profit) {
        blocks.extend(Block::figures(profit_chart(writer)));
    }
    blocks.extend([
        plan_table(writer),
        bin_table(writer, &profit),
        Block::Figures(vec![roi_chart(writer, &profit)]),
        what_if_table(writer, &profit),
        writer.explanation("campaign.explanation", vars![]),
    ]);
    blocks
}

/// None where it cannot be estimated.
fn lead_profit<'a>(writer: &Writer<'a>) -> Option<At<'a, Profit>> {
    let lead = &writer.lead;
    if writer.results.headline == Headline::Profit {
        at!(lead.profit).some()
    } else {
        None
    }
}

fn terms(writer: &Writer, profit: &At<Profit>) -> Option<Block> {
    let results = &writer.results;
    let campaign = at!(results.spec.campaign).some()?;
    let exact = Money(&Exact, currency(writer));
    let terms = vars![
        cost = show!(campaign.cost, exact),
        value = show!(campaign.value, exact),
        amount = writer.spec.amount.as_ref(),
        fixed_cost = (campaign.fixed_cost > 0.0).then(|| show!(campaign.fixed_cost, exact)),
        budget = show!(campaign.budget, exact),
        population = show!(campaign.population, RoundedCount),
        break_even_rate = show!(profit.break_even_rate, Percent),
        break_even_share = show!(profit.break_even_share, RoughPercent),
    ];
    Some(writer.paragraph("campaign.terms", [about(&writer.lead), terms].concat()))
}

fn currency<'a>(writer: &Writer<'a>) -> &'a str {
    writer
        .spec
        .campaign
        .as_ref()
        .and_then(|campaign| campaign.currency.as_deref())
        .unwrap_or_default()
}

fn rough_money<'a>(writer: &Writer<'a>) -> Style<'a> {
    Money(&Approximate, currency(writer))
}

fn profits<'w, 'a>(writer: &'w Writer<'a>) -> Vec<(&'w EvaluationAt<'a>, At<'a, Profit>)> {
    writer
        .focus
        .iter()
        .filter_map(|subject| Some((subject, at!(subject.profit).some()?)))
        .collect()
}

/// What a sentence about the leading model's best plan can say.
fn figures(writer: &Writer, profit: &At<Profit>) -> Variables {
    let lead = &writer.lead;
    let best = at!(profit.best);
    let money = rough_money(writer);
    let variables = vars![
        nobody = best.share == 0.0,
        everybody = best.share >= 1.0,
        top = show!(best.share, RoughPercent),
        contacts = show!(best.contacts, RoundedCount),
        rule = writer.rule(&lead.model, at!(best.rule)),
        in_tie = best.rule.is_some_and(|rule| rule.tied.is_some()),
        responses = show!(best.responses, Approximate),
        profit = show!(best.profit, money),
        interval = writer.range(
            show!(profit.best_low, money),
            show!(profit.best_high, money)
        ),
        may_lose = profit.best_low.is_some_and(|low| low < 0.0),
        everyone = show!(profit.everyone, money),
        spend = show!(best.cost, money),
        roi = show!(best.roi, RoughPercent),
        limited = profit.held_back_by_budget,
        has_budget = profit.budget_share.is_some(),
        plateau = (profit.plateau_from != profit.plateau_to).then(|| writer.range(
            show!(profit.plateau_from, RoughPercent),
            show!(profit.plateau_to, RoughPercent)
        )),
        few = profit.few,
        everyone_loses = profit.everyone <= 0.0,
        plateau_to_end = profit.plateau_to.is_some_and(|share| share >= 1.0),
        everyone_pays = profit.everyone > 0.0 && profit.budget_share.is_none(),
        weights_as_people = writer.spec.weight.is_some()
            && writer
                .spec
                .campaign
                .as_ref()
                .is_some_and(|campaign| campaign.population.is_none()),
        unproven = !lead.verdicts.proven,
    ];
    [about(lead), variables].concat()
}

pub fn advice(writer: &Writer) -> Option<Text> {
    let lead = &writer.lead;
    let profit = at!(lead.profit).some()?;
    lead.verdicts
        .advice
        .map(|_| writer.text("campaign.advice", figures(writer, &profit)))
}

pub fn key_figures(writer: &Writer) -> Option<Vec<KeyFigure>> {
    if !matches!(
        writer.lead.verdicts.advice,
        Some(Advice::Everybody | Advice::Selection)
    ) {
        return None;
    }
    let profit = lead_profit(writer)?;
    let variables = figures(writer, &profit);
    let figures = [
        (
            "campaign.contacts",
            show!(profit.best.contacts, RoundedCount),
        ),
        (
            "campaign.responses",
            show!(profit.best.responses, Approximate),
        ),
        (
            "campaign.profit",
            show!(profit.best.profit, rough_money(writer)),
        ),
        ("campaign.roi", show!(profit.best.roi, RoughPercent)),
    ];
    Some(
        figures
            .into_iter()
            .filter_map(|(key, value)| writer.key_figure(key, value, &variables))
            .collect(),
    )
}

pub fn profit_chart(writer: &Writer) -> Option<Figure> {
    let lead = &writer.lead;
    let profit = lead_profit(writer)?;
    let fixed = -writer.spec.campaign.as_ref()?.fixed_cost;
    let mut marks = vec![writer.yardstick(
        "random",
        Pen::Baseline,
        vec![(0.0, fixed), (1.0, profit.everyone)],
    )];
    for (subject, profit) in profits(writer) {
        let path = [
            vec![(0.0, fixed)],
            path(&profit.curve.share, &profit.curve.profit),
        ]
        .concat();
        marks.push(writer.model_line(ChartKind::Profit, subject, path, rough_money(writer)));
    }
    marks.extend(
        profit
            .budget_share
            .map(|share| Mark::Vertical(writer.guide("budget", share, Pen::Ceiling))),
    );
    if profit.best.share > 0.0 {
        let label = writer
            .text("campaign.best_note", figures(writer, &profit))
            .plain();
        marks.push(Mark::Note {
            pen: writer.pen(&lead.model),
            x: profit.best.share,
            y: profit.best.profit,
            label,
        });
    }
    let plot = Plot::Cartesian {
        x: writer.whole_axis("contacted"),
        y: writer.axis("profit", Scale::Number),
        marks,
    };
    Some(writer.figure(
        ChartKind::Profit,
        None,
        plot,
        writer.prose("campaign.profit_reading", figures(writer, &profit)),
    ))
}

fn roi_chart(writer: &Writer, lead: &At<Profit>) -> Figure {
    let line = |(subject, profit): (&EvaluationAt, At<Profit>)| {
        let points = profit
            .curve
            .share
            .iter()
            .zip(&profit.curve.roi)
            .filter(|(share, _)| **share >= ROI_FROM.min(lead.best.share.max(SHALLOWEST)));
        writer.model_line(
            ChartKind::Roi,
            subject,
            points
                .filter_map(|(&share, &roi)| Some((share, roi?)))
                .collect(),
            RoughPercent,
        )
    };
    let mut marks: Vec<Mark> = profits(writer).into_iter().map(line).collect();
    marks.push(Mark::Horizontal(writer.guide(
        "break_even",
        0.0,
        Pen::Baseline,
    )));
    let plot = Plot::Cartesian {
        x: writer.whole_axis("contacted"),
        y: writer.axis("roi", Scale::Percent),
        marks,
    };
    writer.figure(
        ChartKind::Roi,
        None,
        plot,
        writer.prose("campaign.roi_reading", figures(writer, lead)),
    )
}

fn plan_table(writer: &Writer) -> Block {
    let lines = profits(writer);
    let table = writer.table(
        TableKind::BestDepth,
        writer.caption("campaign.plan_table", None),
        &lines,
    );
    writer
        .by_model(table, |(subject, _)| subject)
        .number("best_depth", |(_, profit)| {
            show!(profit.best.share, RoughPercent)
        })
        .number("contacts", |(_, profit)| {
            show!(profit.best.contacts, RoundedCount)
        })
        .number("responses", |(_, profit)| {
            show!(profit.best.responses, Approximate)
        })
        .number("cost", |(_, profit)| show!(profit.best.cost, Approximate))
        .number("profit", |(_, profit)| {
            show!(profit.best.profit, Approximate)
        })
        .number("interval", |(_, profit)| {
            writer.range(
                show!(profit.best_low, Approximate),
                show!(profit.best_high, Approximate),
            )
        })
        .text("scores_selected", |(subject, profit)| {
            writer.rule(&subject.model, at!(profit.best.rule))
        })
        .missing("campaign.plan_missing")
        .block()
}

fn bin_table(writer: &Writer, profit: &At<Profit>) -> Block {
    let bins = at!(profit.bins).items();
    let large = bins
        .iter()
        .any(|bin| bin.cost.max(bin.revenue.unwrap_or(0.0)) >= WHOLE_UNITS_FROM);
    let money = Decimals(if large { 0 } else { 2 });
    let so_far = |bin: &At<BinProfit>, cell: &dyn Fn(At<Mailing>) -> Cell| {
        at!(bin.cumulative).some().map_or_else(Cell::missing, cell)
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
        .number("contacts", |bin| show!(bin.contacts, RoundedCount))
        .number("responses", |bin| show!(bin.responses, RoundedCount))
        .number("cost", |bin| show!(bin.cost, money))
        .number("revenue", |bin| show!(bin.revenue, money))
        .number("profit", |bin| show!(bin.profit, money))
        .number("cumulative_cost", |bin| {
            so_far(bin, &|mailing| show!(mailing.cost, money))
        })
        .number("cumulative_revenue", |bin| {
            so_far(bin, &|mailing| show!(mailing.revenue, money))
        })
        .number("cumulative_profit", |bin| {
            so_far(bin, &|mailing| show!(mailing.profit, money))
        })
        .number("cumulative_roi", |bin| {
            so_far(bin, &|mailing| show!(mailing.roi, RoughPercent))
        })
        .note(writer.text("campaign.bin_note", vars![fixed = has_fixed]))
        .missing("campaign.bin_missing")
        .block()
}

fn what_if_table(writer: &Writer, profit: &At<Profit>) -> Block {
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
        .number("best_depth", |case| show!(case.best.share, RoughPercent))
        .total(show!(profit.best.share, RoughPercent))
        .number("profit_there", |case| show!(case.best.profit, Approximate))
        .total(show!(profit.best.profit, Approximate))
        .number("profit_as_advised", |case| {
            show!(case.advised_profit, Approximate)
        })
        .total(show!(profit.best.profit, Approximate))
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
