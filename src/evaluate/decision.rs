//! Sets each model's cut-off, and applies it.

use super::rank::RankedModel;
use crate::dataset::Table;
use crate::measure::cutoffs::shortest;
use crate::measure::decision::{Flagging, Quotas, cost};
use crate::measure::profit::affordable;
use crate::ranking::{Key, Weighing};
use crate::results::{CutoffInUse, DecidedList};
use crate::spec::Spec;

/// One for each model, or none without a decision.
pub fn cutoffs(spec: &Spec, ranked: &[Vec<RankedModel>], reference: &str) -> Vec<CutoffInUse> {
    if spec.decision.is_none() {
        return Vec::new();
    }
    let of_model = |model: &str| {
        let mut samples: Vec<&RankedModel> = ranked
            .iter()
            .flatten()
            .filter(|ranked| ranked.tally.model == model)
            .collect();
        samples.sort_by_key(|ranked| ranked.tally.sample != reference);
        cutoff(spec, model, &samples)
    };
    spec.model_names().into_iter().map(of_model).collect()
}

/// `samples` has the reference first. Where that cannot give a cut-off, the next that can does.
fn cutoff(spec: &Spec, model: &str, samples: &[&RankedModel]) -> CutoffInUse {
    let decision = spec.decision.clone().unwrap_or_default();
    let given = decision.cutoff.map(|cutoff| cutoff.0);
    let mut in_use = CutoffInUse {
        model: model.to_owned(),
        cutoff: given,
        cutoff_shown: given,
        chosen_on: None,
        list: None,
    };
    let choose = |ranked: &RankedModel| match (decision.depth, decision.costs) {
        (Some(depth), _) if !ranked.population().is_empty() => {
            let population = ranked.population();
            Some(population.key_above(population.edge_at_depth(depth.0).after))
        }
        (_, Some(costs)) if ranked.ranking.has_both_classes() => {
            Some(cost::cheapest(&ranked.ranking, costs))
        }
        _ => None,
    };
    let Some((chosen_on, key)) = samples
        .iter()
        .find_map(|ranked| Some((ranked, choose(ranked)?)))
    else {
        return in_use;
    };
    in_use.chosen_on = Some(chosen_on.tally.sample.clone());
    if let Some(key) = key {
        let populations = samples.iter().map(|ranked| ranked.population());
        let next = populations
            .filter_map(|population| population.key_below(population.cut_through(key)))
            .min();
        in_use.cutoff = Some(chosen_on.ranking.score(key));
        in_use.cutoff_shown = Some(shortest(&chosen_on.ranking, key, next));
    }
    in_use
}

/// The decision, for one model on one table.
pub struct Applied<'a> {
    pub flagging: Flagging<'a>,
    pub cutoff: Option<f64>,
}

/// None without a decision, or where a table lacks the dates that it goes by.
pub fn apply<'a>(
    spec: &Spec,
    cutoffs: &[CutoffInUse],
    table: &'a Table,
    weighing: &Weighing,
    ranked: &RankedModel,
) -> Option<Applied<'a>> {
    let cutoff = cutoffs
        .iter()
        .find(|in_use| in_use.model == ranked.tally.model)?
        .cutoff;
    let flagging = match (spec.decision.as_ref()?.top, cutoff) {
        (Some(top), _) => {
            let weighing = ranked.population_weighing(weighing);
            Flagging::TopOfEachSlot(Quotas::new(
                top.into(),
                table.slot.as_deref()?,
                ranked.population(),
                &weighing,
            ))
        }
        (None, Some(cutoff)) => Flagging::Cutoff(Key::of(cutoff, ranked.ranking.direction)),
        (None, None) => Flagging::Nobody,
    };
    Some(Applied { flagging, cutoff })
}

/// Counts the rows of the list that each model's cut-off selects. A mailing list goes by rows, whatever their weights.
pub fn count_list(spec: &Spec, cutoffs: &mut [CutoffInUse], table: &Table, models: &[RankedModel]) {
    let by_rows = Weighing::new(table.repeats.as_deref(), None);
    for ranked in models {
        let Some(applied) = apply(spec, cutoffs, table, &by_rows, ranked) else {
            continue;
        };
        let flagged = applied
            .flagging
            .select(&ranked.ranking, &by_rows)
            .all()
            .count
            .round();
        let paid_for = spec.campaign.as_ref().and_then(|campaign| {
            let cost = campaign.cost_of(ranked.model.offer.as_ref());
            Some(affordable(campaign.to_spend()?, cost))
        });
        let selected = flagged.min(paid_for.unwrap_or(flagged));
        if let Some(in_use) = cutoffs
            .iter_mut()
            .find(|in_use| in_use.model == ranked.tally.model)
        {
            in_use.list = Some(DecidedList {
                sample: table.sample.clone(),
                rows: ranked.tally.used,
                selected: selected as u64,
                held_back_by_budget: selected < flagged,
            });
        }
    }
}
