//! How deep to go, and what it earns.

pub mod decided;
mod other_offers;
mod tables;

use crate::measure::profit::{Advised, Profit};
use crate::measure::selective::Coverage;
use crate::measure::steps::Steps;
use crate::report::at::{At, at};
use crate::report::chart::{Mark, Pen, Plot, Scale};
use crate::report::document::{Block, Cell, ChartKind, Figure, KeyFigure, Text};
use crate::report::figure::path;
use crate::report::format::Style::{self, *};
use crate::report::format::{cite, show};
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::{EvaluationAt, Writer, about};
use crate::results::{Advice, Headline, ListRole};

/// The return on cost of a handful of rows is mostly noise, so its curve starts just under 1%, or at a shallower advised depth.
const ROI_FROM: f64 = 0.0099;
/// The first point that any curve has.
const SHALLOWEST: f64 = 0.001;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    if writer.spec.campaign.is_none() {
        return Vec::new();
    }
    let Some(profit) = lead_profit(writer) else {
        return vec![writer.paragraph("campaign.unknown", obstacle(writer))];
    };
    let mut blocks = Vec::from_iter(terms(writer, &profit));
    if !writer.page_one_shows(Headline::Profit) {
        blocks.extend(Block::figures(profit_chart(writer)));
    }
    blocks.extend([
        tables::plan(writer, &profits(writer)),
        tables::alternatives(writer, &profits(writer)),
        tables::bins(writer, &profit),
        Block::Figures(vec![roi_chart(writer, &profit)]),
        tables::what_if(writer, &profit),
        writer.explanation("campaign.explanation", vars![]),
    ]);
    blocks
}

/// Why a campaign has no profit. None without a campaign.
pub fn why_unknown(writer: &Writer) -> Option<Text> {
    writer.spec.campaign.as_ref()?;
    Some(writer.text("campaign.unknown", obstacle(writer)))
}

fn obstacle(writer: &Writer) -> Variables {
    let selective = writer.lead.selective.as_ref();
    let top_unknown = selective.is_some_and(|selective| selective.known_share == 0.0);
    [about(&writer.lead), vars![top_unknown = top_unknown]].concat()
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
    let break_even = vars![
        break_even_rate = show!(
            profit.break_even_rate,
            if writer.spec.treatment.is_some() {
                PercentPoints
            } else {
                Percent
            }
        ),
        break_even_share = show!(profit.break_even_share, RoughPercent),
        mixed = writer.results.advised_mix().is_some(),
    ];
    Some(writer.paragraph(
        "campaign.terms",
        [given_terms(writer)?, break_even].concat(),
    ))
}

/// What the spec says of the campaign.
pub(super) fn given_terms(writer: &Writer) -> Option<Variables> {
    let results = &writer.results;
    let campaign = at!(results.spec.campaign).some()?;
    let exact = Money(&Exact, currency(writer));
    let lead = &writer.lead;
    let list = at!(lead.list).some();
    let terms = vars![
        cost = contact_cost(writer, writer.offer_of(&lead.model)),
        offer = writer.offer_of(&lead.model),
        each_offer = false,
        list = list.as_ref().map(|list| &list.value.sample),
        list_rows = list.as_ref().map(|list| show!(list.rows, Count)),
        list_selected = list.as_ref().map(|list| show!(list.selected, Count)),
        list_role = list.as_ref().map(|list| name_of(list.role)),
        sample_rows = at!(lead.profit)
            .some()
            .map(|profit| show!(profit.population, RoundedCount)),
        value = show!(campaign.value, exact),
        margin = show!(campaign.margin, ExactPercent),
        amount = writer.spec.amount.as_ref(),
        fixed_cost = (campaign.fixed_cost > 0.0).then(|| show!(campaign.fixed_cost, exact)),
        budget = show!(campaign.budget, exact),
        population = show!(campaign.population, RoundedCount),
    ];
    Some([about(&writer.lead), terms].concat())
}

/// What one contact with this offer costs.
pub(super) fn contact_cost(writer: &Writer, offer: Option<&String>) -> Cell {
    let results = &writer.results;
    let Some(campaign) = at!(results.spec.campaign).some() else {
        return Cell::missing();
    };
    let exact = Money(&Exact, currency(writer));
    match offer.and_then(|offer| at!(campaign.costs).under(offer)) {
        Some(own) => cite(&own, exact),
        None => show!(campaign.cost, exact),
    }
}

/// The advice goes by deciles or bands only if the list that it is applied to has them too.
fn advised_steps<'a>(subject: &EvaluationAt<'a>) -> Option<&'a Steps> {
    let has_own_scores = subject
        .list
        .as_ref()
        .is_some_and(|list| list.role == ListRole::Population && !list.has_same_steps);
    subject.value.steps.as_ref().filter(|_| !has_own_scores)
}

pub(super) fn currency<'a>(writer: &Writer<'a>) -> &'a str {
    writer
        .spec
        .campaign
        .as_ref()
        .and_then(|campaign| campaign.currency.as_deref())
        .unwrap_or_default()
}

pub(super) fn rough_money<'a>(writer: &Writer<'a>) -> Style<'a> {
    Money(&Approximate, currency(writer))
}

fn profits<'w, 'a>(writer: &'w Writer<'a>) -> Vec<(&'w EvaluationAt<'a>, At<'a, Profit>)> {
    writer
        .focus
        .iter()
        .filter_map(|subject| Some((subject, at!(subject.profit).some()?)))
        .collect()
}

/// What a sentence about the leading model's advice can say.
fn figures(writer: &Writer, profit: &At<Profit>) -> Variables {
    let lead = &writer.lead;
    [
        about(lead),
        of_advice(writer, lead, profit),
        of_everyone(writer, profit),
        of_limits(writer, profit),
        vars![
            plateau = tables::plateau(writer, profit),
            plateau_to_end = profit.plateau_to.is_some_and(|share| share >= 1.0),
            unproven = lead.verdicts.advice == Some(Advice::Unproven),
            is_alternative = writer.spec.decision.is_some(),
            high_rate = lead.verdicts.may_be_oversampled.then(|| rate_in_file(lead)),
            peaks_above_zero = profit.best.profit > 0.0,
            dominant = profit
                .dominant_amount
                .map(|_| writer.text("campaign.dominant", dominant_figures(writer, lead))),
        ],
    ]
    .concat()
}

/// The rate that `true_rate` would replace.
fn rate_in_file(subject: &EvaluationAt) -> Cell {
    match at!(subject.uplift).some() {
        Some(uplift) => show!(uplift.pooled_rate, Percent),
        None => show!(subject.base_rate, Percent),
    }
}

fn of_advice(writer: &Writer, subject: &EvaluationAt, profit: &At<Profit>) -> Variables {
    let advice = at!(profit.advice).some();
    let money = rough_money(writer);
    let cell = |cell: &dyn Fn(&At<Advised>) -> Cell| advice.as_ref().map(cell);
    let holds = |fact: fn(Advised) -> bool| profit.advice.is_some_and(fact);
    vars![
        nobody = advice.is_none(),
        everybody = holds(|advice| advice.share >= 1.0),
        top = cell(&|advice| show!(advice.share, RoughPercent)),
        contacts = cell(&|advice| show!(advice.contacts, RoundedCount)),
        rule =
            cell(&|advice| writer.rule(&subject.model, advised_steps(subject), at!(advice.rule))),
        named = advised_steps(subject).is_some(),
        offer = writer.offer_of(&subject.model),
        mixed = writer.results.advised_mix().is_some(),
        in_tie = holds(|advice| advice.rule.is_some_and(|rule| rule.tied.is_some())),
        responses = cell(&|advice| show!(advice.responses, Approximate)),
        profit = cell(&|advice| show!(advice.profit, money)),
        interval =
            cell(&|advice| writer.range(show!(advice.low, money), show!(advice.high, money))),
        may_lose = holds(|advice| advice.low.is_some_and(|low| low < 0.0)),
        spend = cell(&|advice| show!(advice.cost, money)),
        roi = cell(&|advice| show!(advice.roi, RoughPercent)),
        few = holds(|advice| advice.few),
        under_curve = holds(|advice| advice.profit < advice.observed_profit),
    ]
}

fn of_everyone(writer: &Writer, profit: &At<Profit>) -> Variables {
    let everyone = profit.everyone;
    let shown = show!(profit.everyone, rough_money(writer));
    let reads_less = at!(profit.advice).some().is_some_and(|advice| {
        let advised = show!(advice.profit, rough_money(writer));
        everyone < Some(advice.profit) && advised.text.plain() != shown.text.plain()
    });
    vars![
        everyone = shown,
        everyone_interval = writer.range(
            show!(profit.everyone_low, rough_money(writer)),
            show!(profit.everyone_high, rough_money(writer))
        ),
        everyone_known = everyone.is_some(),
        everyone_less = reads_less,
        everyone_loses = everyone.is_some_and(|profit| profit <= 0.0),
        everyone_pays =
            everyone.is_some_and(|profit| profit > 0.0) && profit.budget_share.is_none(),
        beats_everyone = writer.lead.verdicts.beats_everyone,
    ]
}

/// The budget, the end of the known outcomes, and what the list is taken to be.
fn of_limits(writer: &Writer, profit: &At<Profit>) -> Variables {
    let stops_at_limit = profit.advice.is_none_or(|advice| advice.at_limit);
    let campaign = writer.spec.campaign.as_ref();
    let list = writer
        .lead
        .list
        .as_ref()
        .filter(|list| list.role == ListRole::Population);
    let has_population = campaign.is_some_and(|campaign| campaign.population.is_some());
    vars![
        limited = profit.held_back_by_budget && stops_at_limit,
        has_budget = profit.budget_share.is_some(),
        known = tables::known_share(&writer.lead),
        weights_as_people = writer.spec.weight.is_some() && !has_population && list.is_none(),
        list = list.map(|list| &list.sample),
    ]
}

/// What a sentence about the amount that decides the advice can say.
pub fn dominant_figures(writer: &Writer, subject: &EvaluationAt) -> Variables {
    let profit = at!(subject.profit).some();
    let Some(dominant) = profit.and_then(|profit| at!(profit.dominant_amount).some()) else {
        return Variables::new();
    };
    let money = rough_money(writer);
    let without = at!(dominant.without).some();
    let without = without.as_ref();
    vars![
        amount = show!(dominant.amount, Money(&Exact, currency(writer))),
        usual = show!(dominant.usual, money),
        in_control = dominant.in_control,
        everybody = without.is_some_and(|advice| advice.share >= 1.0),
        top = without.map(|advice| show!(advice.share, RoughPercent)),
        profit = without.map(|advice| show!(advice.profit, money)),
    ]
}

/// What a sentence about outcomes that depend on the score can say.
pub fn selective_figures(subject: &EvaluationAt) -> Variables {
    let Some(selective) = at!(subject.selective).some() else {
        return Variables::new();
    };
    let uneven = at!(selective.uneven).some();
    let fullest = uneven.as_ref().map(|uneven| at!(uneven.fullest));
    let emptiest = uneven.as_ref().map(|uneven| at!(uneven.emptiest));
    let percent =
        |part: &Option<At<Coverage>>, cell: fn(&At<Coverage>) -> Cell| part.as_ref().map(cell);
    let tail = at!(selective.empty_tail).some();
    let tail = tail.as_ref();
    vars![
        full = percent(&fullest, |part| show!(part.with_outcome, RoughPercent)),
        full_from = percent(&fullest, |part| show!(part.from, RoughPercent)),
        full_to = percent(&fullest, |part| show!(part.to, RoughPercent)),
        empty = percent(&emptiest, |part| show!(part.with_outcome, RoughPercent)),
        empty_from = percent(&emptiest, |part| show!(part.from, RoughPercent)),
        empty_to = percent(&emptiest, |part| show!(part.to, RoughPercent)),
        tail = tail.map(|tail| show!(tail.rows, Count)),
        rate_above = tail.map(|tail| show!(tail.rate_above, Percent)),
        priced = subject.profit.is_some(),
        known = tables::known_share(subject),
        top_unknown = selective.known_share == 0.0,
    ]
}

pub fn advice(writer: &Writer) -> Option<Text> {
    let lead = &writer.lead;
    let profit = at!(lead.profit).some()?;
    lead.verdicts.advice?;
    let mut sentences = vec![
        writer.text("campaign.advice", figures(writer, &profit)),
        writer.text("campaign.assumptions", given_terms(writer)?),
    ];
    sentences.extend(other_offers::advice(writer));
    writer.sentences(sentences)
}

pub fn key_figures(writer: &Writer) -> Option<Vec<KeyFigure>> {
    if writer.spec.decision.is_some() {
        return decided::key_figures(writer);
    }
    if !matches!(
        writer.lead.verdicts.advice,
        Some(Advice::Everybody | Advice::Selection)
    ) {
        return None;
    }
    let profit = lead_profit(writer)?;
    if profit.dominant_amount.is_some() {
        // In large type, the profit would promise that the one amount recurs.
        return None;
    }
    let advice = at!(profit.advice).some()?;
    Some(writer.key_figures(in_large_type(writer, &advice), &figures(writer, &profit)))
}

fn in_large_type(writer: &Writer, advice: &At<Advised>) -> [(&'static str, Cell); 4] {
    [
        ("campaign.contacts", show!(advice.contacts, RoundedCount)),
        ("campaign.responses", show!(advice.responses, Approximate)),
        ("campaign.profit", show!(advice.profit, rough_money(writer))),
        ("campaign.roi", show!(advice.roi, RoughPercent)),
    ]
}

pub fn profit_chart(writer: &Writer) -> Option<Figure> {
    let lead = &writer.lead;
    let profit = lead_profit(writer)?;
    let fixed = -writer.spec.campaign.as_ref()?.fixed_cost;
    let random =
        |everyone| writer.yardstick("random", Pen::Baseline, vec![(0.0, fixed), (1.0, everyone)]);
    let mut marks = Vec::from_iter(profit.everyone.map(random));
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
    let mix = writer.results.advised_mix().map(|plan| plan.mix.all.profit);
    marks.extend(mix.map(|profit| Mark::Horizontal(writer.guide("mix", profit, Pen::Ceiling))));
    if let Some(advice) = profit.advice {
        let label = writer
            .text("campaign.best_note", figures(writer, &profit))
            .plain();
        marks.push(Mark::Note {
            pen: writer.pen(&lead.model),
            x: advice.share,
            y: advice.profit,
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
    let advised = lead.advice.map_or(ROI_FROM, |advice| advice.share);
    let line = |(subject, profit): (&EvaluationAt, At<Profit>)| {
        let points = profit
            .curve
            .share
            .iter()
            .zip(&profit.curve.roi)
            .filter(|(share, _)| **share >= ROI_FROM.min(advised.max(SHALLOWEST)));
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
