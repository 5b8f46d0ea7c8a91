//! Several offers: each against the control group, and who should get which.

use super::campaign;
use crate::measure::offers::Expected;
use crate::report::at::{At, at};
use crate::report::document::{Block, Cell, KeyFigure, TableKind, Text};
use crate::report::format::Style::{self, *};
use crate::report::format::{digits_apart, show};
use crate::report::words::{Variables, name_of, vars};
use crate::report::writer::Writer;
use crate::results::{Advice, OfferEffect, OfferPlan, Offers, ScoredOffer, Side};

/// Page one names so many. The table has the rest.
const NAMED: usize = 4;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let Some(offers) = offers(writer) else {
        return Vec::new();
    };
    let mut blocks = vec![effects_table(writer, &offers)];
    if let Some(plan) = plan(writer) {
        // A single offer's figures stand in the section on profit.
        if plan.mix.has_several_offers() {
            blocks.push(plan_table(writer, &plan));
        }
        blocks.push(gains_table(writer, &plan));
        let variables = vars![campaign = writer.spec.campaign.is_some()];
        blocks.push(writer.explanation("offers.explanation", variables));
    }
    blocks
}

fn offers<'a>(writer: &Writer<'a>) -> Option<At<'a, Offers>> {
    let results = &writer.results;
    at!(results.offers).some()
}

fn plan<'a>(writer: &Writer<'a>) -> Option<At<'a, OfferPlan>> {
    let offers = offers(writer)?;
    at!(offers.plan).some()
}

/// What each offer did to the rate.
pub fn verdict(writer: &Writer) -> Option<Text> {
    let offers = offers(writer)?;
    let of_offer = |effect: &At<OfferEffect>| {
        let variables = vars![
            offer = &effect.offer,
            rate = show!(effect.treated_rate, Percent),
            control_rate = show!(effect.control_rate, Percent),
            side = name_of(effect.effect)
        ];
        let key = if offers.own_controls {
            "offers.own_effect"
        } else {
            "offers.effect"
        };
        writer.text(key, variables)
    };
    let mut effects = at!(offers.effects).matching(|effect| effect.treated_rate.is_some());
    effects.sort_by(|a, b| {
        b.treated_rate
            .unwrap_or_default()
            .total_cmp(&a.treated_rate.unwrap_or_default())
    });
    let variables = vars![
        control_rate = show!(offers.control_rate, Percent),
        effects = effects.iter().take(NAMED).map(of_offer).collect::<Vec<_>>(),
        more = effects.len() > NAMED,
        own_controls = offers.own_controls,
    ];
    Some(writer.text("offers.verdict", variables))
}

/// The mix with its assumptions, or else why one offer is enough. None without a plan.
pub fn advice(writer: &Writer) -> Option<Text> {
    let plan = plan(writer)?;
    if !plan.advised {
        return Some(writer.text("offers.single", figures(writer, &plan)));
    }
    let mut sentences = vec![writer.text("offers.mix", figures(writer, &plan))];
    if let Some(terms) = campaign::given_terms(writer) {
        let of_offer = |scored: &ScoredOffer| {
            let cost = campaign::contact_cost(writer, Some(&scored.offer));
            writer.text("offers.cost", vars![offer = &scored.offer, cost = cost])
        };
        let costs = writer.text(
            "common.list",
            vars![items = plan.offers.iter().map(of_offer).collect::<Vec<_>>()],
        );
        let of_mix = vars![cost = costs, each_offer = true];
        sentences.push(writer.text("campaign.assumptions", [terms, of_mix].concat()));
    }
    writer.sentences(sentences)
}

/// What the advised mix brings, as a slide's title.
pub fn mix_message(writer: &Writer) -> Option<Text> {
    let plan = plan(writer).filter(|plan| plan.advised && writer.spec.decision.is_none())?;
    Some(writer.text("slides.mix", figures(writer, &plan)))
}

/// Without a campaign, a plan earns responses.
fn earnings<'a>(writer: &Writer<'a>) -> Style<'a> {
    if writer.spec.campaign.is_some() {
        campaign::rough_money(writer)
    } else {
        Approximate
    }
}

/// The best single offer and what it earns. With a campaign, that is the leading model's advice.
fn single<'a>(
    writer: &Writer<'a>,
    plan: &At<'a, OfferPlan>,
    style: Style,
) -> Option<(&'a String, Cell)> {
    let lead = &writer.lead;
    if writer.spec.campaign.is_none() {
        let offer = &plan.value.offers[plan.mix.single_offer].offer;
        return Some((offer, show!(plan.mix.single_profit, style)));
    }
    let profit = at!(lead.profit).some()?;
    let advice = at!(profit.advice).some()?;
    Some((writer.offer_of(&lead.model)?, show!(advice.profit, style)))
}

fn parts<'a>(plan: &At<'a, OfferPlan>) -> Vec<(&'a ScoredOffer, At<'a, Expected>)> {
    plan.value
        .offers
        .iter()
        .zip(at!(plan.mix.by_offer).items())
        .collect()
}

fn figures(writer: &Writer, plan: &At<OfferPlan>) -> Variables {
    let mix = at!(plan.mix);
    let money = earnings(writer);
    let given = parts(plan)
        .into_iter()
        .filter(|(_, part)| part.contacts > 0.0);
    let given: Vec<Text> = given
        .map(|(scored, part)| {
            writer.text(
                "offers.given",
                vars![
                    offer = &scored.offer,
                    contacts = show!(part.contacts, RoundedCount)
                ],
            )
        })
        .collect();
    let (single_offer, single_profit) = single(writer, plan, money).unzip();
    vars![
        campaign = writer.spec.campaign.is_some(),
        given = writer.text("common.list", vars![items = given]),
        left_alone = (mix.left_alone >= 1.0).then(|| show!(mix.left_alone, RoundedCount)),
        responses = show!(mix.all.responses, Approximate),
        profit = show!(mix.all.profit, money),
        interval = writer.range(show!(mix.low, money), show!(mix.high, money)),
        may_lose = mix.low < 0.0,
        spend = show!(mix.all.cost, money),
        single_offer = single_offer,
        single_profit = single_profit,
        beats_single = plan.beats_single,
        unproven = writer.lead.verdicts.advice == Some(Advice::Unproven),
    ]
}

/// None unless a campaign is advised to mix its offers, and no decision goes before that.
pub fn key_figures(writer: &Writer) -> Option<Vec<KeyFigure>> {
    let follows_advice = writer.spec.campaign.is_some() && writer.spec.decision.is_none();
    let plan = plan(writer).filter(|plan| plan.advised && follows_advice)?;
    let mix = at!(plan.mix);
    let shown = [
        ("offers.contacts", show!(mix.all.contacts, RoundedCount)),
        ("campaign.responses", show!(mix.all.responses, Approximate)),
        ("campaign.profit", show!(mix.all.profit, earnings(writer))),
        ("campaign.roi", show!(mix.roi, RoughPercent)),
    ];
    Some(writer.key_figures(shown, &figures(writer, &plan)))
}

fn effects_table(writer: &Writer, offers: &At<Offers>) -> Block {
    let effects = at!(offers.effects).items();
    writer
        .table(
            TableKind::Offers,
            writer.caption("offers.effects_table", None),
            &effects,
        )
        .name("offer", |effect| &effect.offer)
        .total(writer.text("offers.control", vars![]))
        .text("effect", |effect| {
            writer.text(
                "offers.side",
                vars![
                    raises = effect.effect == Side::Above,
                    lowers = effect.effect == Side::Below
                ],
            )
        })
        .number("uplift", |effect| show!(effect.uplift.value, PercentPoints))
        .number("interval", |effect| {
            writer.interval(at!(effect.uplift), PercentPoints)
        })
        .number("rate", |effect| show!(effect.treated_rate, Percent))
        .total(show!(offers.control_rate, Percent))
        .when(offers.own_controls, |table| {
            table.number("control_rate", |effect| show!(effect.control_rate, Percent))
        })
        .number("rows", |effect| show!(effect.treated, RoundedCount))
        .total(show!(offers.control, RoundedCount))
        .note(writer.text("offers.effects_note", vars![]))
        .note(writer.weights_note())
        .missing("offers.too_few")
        .block()
}

fn plan_table(writer: &Writer, plan: &At<OfferPlan>) -> Block {
    let mix = at!(plan.mix);
    let parts = parts(plan);
    let campaign = writer.spec.campaign.as_ref();
    let note = vars![
        advised = plan.advised,
        fixed = campaign.is_some_and(|campaign| campaign.fixed_cost > 0.0)
    ];
    writer
        .table(
            TableKind::OfferPlan,
            writer.text("offers.plan_table", vars![advised = plan.advised]),
            &parts,
        )
        .name("offer", |(scored, _)| &scored.offer)
        .total(writer.text("common.total", vars![]))
        .number("contacts", |(_, part)| show!(part.contacts, RoundedCount))
        .total(show!(mix.all.contacts, RoundedCount))
        .number("responses", |(_, part)| show!(part.responses, Approximate))
        .total(show!(mix.all.responses, Approximate))
        .when(campaign.is_some(), |table| {
            table
                .number("profit", |(_, part)| show!(part.profit, Approximate))
                .total(show!(mix.all.profit, Approximate))
                .number("cost", |(_, part)| show!(part.cost, Approximate))
                .total(show!(mix.all.cost, Approximate))
                .number("roi", |_| Cell::default())
                .total(show!(mix.roi, RoughPercent))
        })
        .note(writer.text("offers.plan_note", [figures(writer, plan), note].concat()))
        .block()
}

fn gains_table(writer: &Writer, plan: &At<OfferPlan>) -> Block {
    let offers = at!(plan.offers).items();
    let depth = offers
        .iter()
        .map(|scored| scored.bins.len())
        .max()
        .unwrap_or(0);
    let lines: Vec<usize> = (0..depth).collect();
    let has_campaign = writer.spec.campaign.is_some();
    let gain = if has_campaign {
        Decimals(2)
    } else {
        PercentPoints
    };
    let caption = writer.text("offers.gains_table", vars![campaign = has_campaign]);
    let mut table = writer
        .table(TableKind::OfferGains, caption, &lines)
        .numbered("rank_group");
    for scored in &offers {
        let bins = at!(scored.bins).items();
        let digits = digits_apart(&bins.iter().map(|bin| bin.cutoff).collect::<Vec<_>>());
        let names = || {
            vars![
                offer = &scored.offer,
                model = &scored.model,
                higher = writer.higher_is_better(&scored.model)
            ]
        };
        table = table
            .number_under(&writer.text("offers.gain_heading", names()), |&line| {
                bins.get(line).map_or_else(Cell::default, |bin| {
                    show!(bin.gain, gain).strong_if(bin.gain > 0.0)
                })
            })
            .number_under(&writer.text("offers.score_heading", names()), |&line| {
                bins.get(line)
                    .map_or_else(Cell::default, |bin| show!(bin.cutoff, digits))
            });
    }
    table
        .note(writer.text("offers.gains_note", vars![]))
        .block()
}
