//! Whether to give different offers to different rows, or the best single offer.

use crate::measure::significance::is_significant;
use crate::results::Results;

/// The lead must be chosen already: with a campaign, its advice is the best single offer.
pub fn decide(results: &mut Results) {
    let confidence = results.spec.confidence.0;
    let profit = results.evaluations[results.lead].profit.as_ref();
    let alone = profit
        .and_then(|profit| profit.advice)
        .map_or(0.0, |advice| advice.profit);
    let has_campaign = results.spec.campaign.is_some();
    let Some(plan) = results
        .offers
        .as_mut()
        .and_then(|offers| offers.plan.as_mut())
    else {
        return;
    };
    let mix = &plan.mix;
    let earns_most = mix.all.profit > mix.single_profit.max(alone);
    // Where no offer pays alone, a mix that only may is no reason to spend money.
    let is_safe = !has_campaign || alone > 0.0 || mix.low > 0.0;
    plan.advised = mix.has_several_offers() && earns_most && is_safe;
    plan.beats_single = plan.advised && is_significant(mix.gain_p.map(|p| 2.0 * p), confidence);
}
