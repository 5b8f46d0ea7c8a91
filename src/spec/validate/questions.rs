//! Faults in the bins, depths, rates and campaign.

use std::ops::{Range, RangeInclusive};

use super::review::Review;
use crate::spec::limits;
use crate::spec::questions::{Bins, Campaign, Share};
use crate::spec::top_level::Spec;

/// Positives are weighted by the true rate, and must not vanish in rounding.
const TRUE_RATES: Range<f64> = 1e-12..1.0;
/// Below this range an interval is more often wrong than right, and at 1 it has no ends.
const CONFIDENCE_LEVELS: RangeInclusive<f64> = 0.5..=0.9999;
/// A currency stands beside every sum of money, so it has to be short.
const CURRENCY_CHARACTERS: usize = 12;
/// Characters that would be taken for a part of the number, or for the marks around it.
const NOT_IN_A_CURRENCY: &str = "%<=-\u{f8f0}\u{f8f1}\u{f8f2}";

pub fn validate(spec: &Spec, review: &mut Review) {
    bins(&spec.bins, review);
    depths(&spec.depths, review);
    for (index, &lift) in spec.lift_targets.iter().flatten().enumerate() {
        let path = format!("lift_targets.{index}");
        review.number(&path, lift, lift > 0.0, "a lift above 0, such as 2");
    }
    for &cutoff in &spec.cutoffs {
        review.finite("cutoffs", cutoff, "finite scores");
    }
    true_rate("true_rate", spec.true_rate, review);
    for (index, source) in spec.sources.iter().enumerate() {
        true_rate(
            &format!("sources.{index}.true_rate"),
            source.true_rate,
            review,
        );
    }
    confidence(spec.confidence, review);
    if let Some(economics) = &spec.campaign {
        campaign(economics, spec, review);
    }
}

fn true_rate(path: &str, given: Option<Share>, review: &mut Review) {
    if let Some(Share(rate)) = given {
        let wanted = "a share between 0 and 1, such as 0.02 or 2%";
        review.number(path, rate, TRUE_RATES.contains(&rate), wanted);
    }
}

fn bins(bins: &Bins, review: &mut Review) {
    match bins {
        &Bins::Count(count) => {
            let in_range = (1..=limits::BINS).contains(&(count as usize));
            let wanted = format!("a count from 1 to the limit of {}", limits::BINS);
            review.number("bins", count.into(), in_range, &wanted);
        }
        &Bins::Rows(rows) => review.number("bins.rows", rows as f64, rows > 0, "1 or more"),
        &Bins::Width(width) => review.number("bins.width", width, width > 0.0, "a width above 0"),
        Bins::Edges(edges) => {
            if edges.is_empty() {
                let remedy = "list the scores at which bands start";
                review.fault("bins.edges", "`edges` is empty", remedy);
            }
            for &edge in edges {
                review.finite("bins.edges", edge, "finite scores");
            }
        }
    }
}

fn depths(depths: &[Share], review: &mut Review) {
    if depths.is_empty() {
        let remedy = "list at least one, or remove the key";
        review.fault("depths", "`depths` is empty", remedy);
    }
    for (index, &depth) in depths.iter().enumerate() {
        review.depth(&format!("depths.{index}"), depth);
    }
}

fn confidence(Share(level): Share, review: &mut Review) {
    let in_range = CONFIDENCE_LEVELS.contains(&level);
    let wanted = "a level from 0.5 to 0.9999, such as 0.95";
    review.number("confidence", level, in_range, wanted);
}

fn campaign(campaign: &Campaign, spec: &Spec, review: &mut Review) {
    for (path, cost) in [
        ("campaign.cost", campaign.cost),
        ("campaign.fixed_cost", campaign.fixed_cost),
    ] {
        review.number(path, cost, cost >= 0.0, "0 or more");
    }
    for (path, value) in [
        ("campaign.value", campaign.value),
        ("campaign.budget", campaign.budget),
        ("campaign.population", campaign.population),
    ] {
        if let Some(value) = value {
            review.number(path, value, value > 0.0, "a number above 0");
        }
    }
    if let Some(Share(margin)) = campaign.margin {
        let wanted = "a share above 0 and up to 1, such as 0.3 or 30%";
        review.number(
            "campaign.margin",
            margin,
            margin > 0.0 && margin <= 1.0,
            wanted,
        );
    }
    if let Some(currency) = &campaign.currency
        && !is_currency(currency)
    {
        let observation = format!("\"{currency}\" is not a currency");
        let remedy = "write a symbol or a code, such as € or CHF";
        review.fault("campaign.currency", &observation, remedy);
    }
    if campaign.value.is_none() && spec.amount.is_none() {
        let observation = "the campaign does not say what a response is worth";
        let remedy = "add `value` to it, or name an `amount` column";
        review.fault("campaign", observation, remedy);
    }
}

fn is_currency(text: &str) -> bool {
    let is_barred = |c: char| c.is_ascii_digit() || c.is_control() || NOT_IN_A_CURRENCY.contains(c);
    text.chars().count() <= CURRENCY_CHARACTERS && !text.contains(is_barred)
}
