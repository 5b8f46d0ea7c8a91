//! How deep to go, and what it earns.

use super::summary::key_figure;
use crate::measure::profit::{BinProfit, Mailing, Profit};
use crate::report::at::{At, at};
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::document::{Block, Cell, ChartKind, Figure, KeyFigure, TableKind, Text};
use crate::report::figure::path_from_origin;
use crate::report::format::Style::{self, *};
use crate::report::format::{plain, show};
use crate::report::words::{Variables, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::Standing;

pub fn blocks(writer: &Writer) -> Option<Vec<Block>> {
    let (lead, results) = (&writer.lead, &writer.results);
    let campaign = at!(results.spec.campaign).some()?;
    let Some(profit) = at!(lead.profit)
        .some()
        .filter(|_| lead.is_ranked() || lead.uplift.is_some())
    else {
        return Some(vec![writer.paragraph("campaign.unknown", about(lead))]);
    };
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
    let mut blocks = vec![writer.paragraph("campaign.terms", [about(lead), terms].concat())];
    let on_page_one = super::has_summary(writer.spec);
    blocks.extend(
        profit_chart(writer)
            .filter(|_| !on_page_one)
            .map(|chart| Block::Figures(vec![chart])),
    );
    blocks.extend([
        plan_table(writer),
        bin_table(writer, &profit),
        Block::Figures(vec![roi_chart(writer, &profit)]),
        what_if_table(writer, &profit),
    ]);
    blocks.push(writer.explanation("campaign.explanation", vars![]));
    Some(blocks)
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
    let (lead, best, money) = (&writer.lead, at!(profit.best), rough_money(writer));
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
        few = profit.sample_positives < 10.0,
        everyone_loses = profit.everyone <= 0.0,
        plateau_to_end = profit.plateau_to >= Some(1.0),
        everyone_pays = profit.everyone > 0.0 && profit.budget_share.is_none(),
        weights_as_people = writer.spec.weight.is_some()
            && writer
                .spec
                .campaign
                .as_ref()
                .is_some_and(|campaign| campaign.population.is_none()),
        unproven = !is_proven(writer),
    ];
    [about(lead), variables].concat()
}

/// Whether the data shows that the leading model picks better than chance.
fn is_proven(writer: &Writer) -> bool {
    let lead = &writer.lead;
    lead.uplift
        .as_ref()
        .map_or(lead.standing == Standing::AboveChance, |uplift| {
            super::uplift::targeting_helps(writer, uplift)
        })
}

/// None where the score is reversed or the outcomes are not in, since page one must then say that and give no advice.
fn advisable<'a>(writer: &Writer<'a>) -> Option<At<'a, Profit>> {
    let lead = &writer.lead;
    at!(lead.profit).some().filter(|_| {
        lead.uplift.is_some() || !matches!(lead.standing, Standing::Reversed | Standing::OneClass)
    })
}

pub fn advice(writer: &Writer) -> Option<Text> {
    Some(writer.text("campaign.advice", figures(writer, &advisable(writer)?)))
}

pub fn key_figures(writer: &Writer) -> Option<Vec<KeyFigure>> {
    let profit = advisable(writer).filter(|profit| {
        profit.best.share >= 1.0 || profit.best.share > 0.0 && is_proven(writer)
    })?;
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
    ]
    .map(|(key, value)| key_figure(writer, key, value, figures(writer, &profit)));
    Some(figures.into_iter().flatten().collect())
}

pub fn profit_chart(writer: &Writer) -> Option<Figure> {
    let lead = &writer.lead;
    let profit = at!(lead.profit)
        .some()
        .filter(|_| lead.is_ranked() || lead.uplift.is_some())?;
    let fixed = -writer.spec.campaign.as_ref()?.fixed_cost;
    let mut marks = vec![writer.yardstick(
        "random",
        Pen::Baseline,
        vec![(0.0, fixed), (1.0, profit.everyone)],
    )];
    for (subject, profit) in profits(writer) {
        let mut path = path_from_origin(&profit.curve.share, &profit.curve.profit);
        path[0].1 = fixed;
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
            .filter(|(share, _)| **share >= 0.0099f64.min(lead.best.share.max(0.001)));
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
    (writer.by_model(table, |line| line.0))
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
        .any(|bin| bin.cost.max(bin.revenue.unwrap_or(0.0)) >= 100.0);
    let money = Decimals(if large { 0 } else { 2 });
    let so_far = |bin: &At<BinProfit>, cell: &dyn Fn(At<Mailing>) -> Cell| {
        at!(bin.cumulative).some().map_or_else(Cell::missing, cell)
    };
    let has_fixed = writer
        .spec
        .campaign
        .as_ref()
        .is_some_and(|campaign| campaign.fixed_cost > 0.0);
    (writer.table(
        TableKind::Profit,
        writer.caption("campaign.bin_table", Some(&writer.lead)),
        &bins,
    ))
    .numbered("bin")
    .number("contacts", |bin| show!(bin.contacts, RoundedCount))
    .number("responses", |bin| show!(bin.responses, RoundedCount))
    .number("cost", |bin| show!(bin.cost, money))
    .number("revenue", |bin| show!(bin.revenue, money))
    .number("profit", |bin| show!(bin.profit, money))
    .number("cumulative_cost", |bin| {
        so_far(bin, &|plan| show!(plan.cost, money))
    })
    .number("cumulative_revenue", |bin| {
        so_far(bin, &|plan| show!(plan.revenue, money))
    })
    .number("cumulative_profit", |bin| {
        so_far(bin, &|plan| show!(plan.profit, money))
    })
    .number("cumulative_roi", |bin| {
        so_far(bin, &|plan| show!(plan.roi, RoughPercent))
    })
    .note(writer.text("campaign.bin_note", vars![fixed = has_fixed]))
    .missing("campaign.bin_missing")
    .block()
}

fn what_if_table(writer: &Writer, profit: &At<Profit>) -> Block {
    let cases = at!(profit.what_if).items();
    (writer.table(
        TableKind::WhatIf,
        writer.caption("campaign.what_if_table", Some(&writer.lead)),
        &cases,
    ))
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
