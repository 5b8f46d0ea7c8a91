//! Profit and uplift, and how far down the list the outcomes that they rest on are known.

use super::rank::RankedModel;
use super::scope::Scope;
use crate::dataset::stage::is_training;
use crate::diagnostic::Result;
use crate::measure::cutoffs::Rule;
use crate::measure::profit::dominant::{self, Arm};
use crate::measure::profit::{self, Caused, Covered, Observed, Profit, Projected, Returns, Terms};
use crate::measure::selective::{self, Known, Selective};
use crate::measure::standing::Standing;
use crate::measure::steps::Steps;
use crate::measure::uplift::{self, Arms, Uplift};
use crate::measure::{capture, spread};
use crate::ranking::{Class, Edge, Key, Ranking};
use crate::results::{ListAdvice, ListRole};
use crate::spec::Campaign;

#[derive(Default)]
pub struct CampaignFigures {
    pub profit: Option<Profit>,
    pub uplift: Option<Uplift>,
    pub selective: Option<Selective>,
}

impl CampaignFigures {
    /// With no advice where a score that should rank responses is unfit to.
    pub fn given(mut self, standing: Standing) -> Self {
        let is_unfit = matches!(standing, Standing::Reversed | Standing::OneClass);
        if is_unfit
            && self.uplift.is_none()
            && let Some(profit) = &mut self.profit
        {
            profit.withhold_advice();
        }
        self
    }
}

/// `edges` are those of the scope's ranking.
pub fn figures(scope: &Scope, edges: &[Edge]) -> Result<CampaignFigures> {
    let ranked = scope.ranked;
    let settings = scope.settings;
    let ties = settings.spec.ties;
    let trial = ranked.trial.as_ref().zip(scope.table.treated.as_ref());
    let labelled = trial.map_or(&ranked.ranking, |(trial, _)| &trial.both_arms);
    if labelled.is_empty() {
        return Ok(CampaignFigures::default());
    }
    let scored = ranked.scored.as_ref().map(|scored| &scored.ranking);
    let known = selective::known(labelled, scored, is_training(&scope.table.sample));
    let arms = trial.map(|(trial, is_treated)| {
        Arms::new(labelled, &ranked.ranking, &trial.control, is_treated)
    });
    let labelled_edges = match arms {
        Some(_) => settings.bin_edges(labelled, ties)?,
        None => edges.to_vec(),
    };
    let list = list_role(scope).filter(|&(_, role)| role == ListRole::Population);
    let list = list.map(|(list, _)| &list.ranking);
    let campaign = terms_of_model(scope, list.is_some());
    let list_edges = match list.or(scored) {
        Some(rows) if campaign.is_some() => settings.bin_edges(rows, ties)?,
        _ => labelled_edges.clone(),
    };
    let pricing = campaign.as_ref().map(|campaign| Pricing {
        scope,
        list,
        arms: arms.as_ref(),
        known: &known,
        terms: Terms {
            campaign,
            bin_edges: &list_edges,
            reach: known.reach,
            decided: decided_cutoff(scope),
            choice_optimism: scope.plan.map_or(0.0, |plan| plan.mix.choice_optimism),
            ties,
            z: settings.z,
        },
    });
    let uplift_of = |arms: &Arms| {
        let depth_edges = settings.depth_edges(labelled, ties);
        uplift::uplift(arms, &labelled_edges, &depth_edges, settings.z)
    };
    let (profit, uplift) = rayon::join(|| pricing?.profit(), || arms.as_ref().map(uplift_of));
    Ok(CampaignFigures {
        profit,
        uplift,
        selective: known.selective,
    })
}

/// The campaign with the cost of the model's own offer. A list needs no scaling, as it is the population.
fn terms_of_model(scope: &Scope, has_list: bool) -> Option<Campaign> {
    let campaign = scope.settings.spec.campaign.as_ref()?;
    Some(Campaign {
        cost: campaign.cost_of(scope.ranked.model.offer.as_ref()),
        population: campaign
            .population
            .or(scope.table.all_arms)
            .filter(|_| !has_list),
        ..campaign.clone()
    })
}

/// None where the cut-off was chosen on these outcomes, which would then flatter it.
fn decided_cutoff(scope: &Scope) -> Option<Key> {
    let cutoff = scope.decision.as_ref()?.cutoff?;
    let is_fitted = scope.settings.costs().is_some() && scope.reference.is_none();
    (!is_fitted).then(|| Key::of(cutoff, scope.ranked.ranking.direction))
}

/// None without a campaign or a list.
fn list_role<'a>(scope: &Scope<'a>) -> Option<(&'a RankedModel, ListRole)> {
    let population = scope.settings.spec.campaign.as_ref()?.population;
    let list = scope.list?;
    let sizes = [list.ranking.total().all().weight, list.tally.read as f64];
    let role = if profit::is_on_another_scale(&list.ranking, scope.ranked.population()) {
        ListRole::OtherScale
    } else if population.is_none_or(|population| sizes.contains(&population)) {
        ListRole::Population
    } else {
        ListRole::OtherSize
    };
    Some((list, role))
}

/// `rule` is that of the advice, and `steps` are the sample's.
pub fn list_advice(scope: &Scope, rule: Option<Rule>, steps: Option<&Steps>) -> Option<ListAdvice> {
    let (list, role) = list_role(scope)?;
    let campaign = terms_of_model(scope, true)?;
    let paid_for = campaign
        .to_spend()
        .map(|money| profit::affordable(money, campaign.cost));
    let chosen = rule.map_or(0.0, |rule| rule.rows_in(&list.ranking));
    let keys = || {
        list.ranking
            .cuts()
            .filter_map(|cut| list.ranking.key_above(cut))
    };
    Some(ListAdvice {
        sample: list.tally.sample.clone(),
        rows: list.tally.used,
        selected: chosen.min(paid_for.unwrap_or(chosen)) as u64,
        role,
        has_same_steps: steps.is_some_and(|steps| {
            keys().all(|key| steps.position(list.ranking.score(key)).is_some())
        }),
    })
}

struct Pricing<'a> {
    /// The population, where the spec has it as a source.
    list: Option<&'a Ranking>,
    scope: &'a Scope<'a>,
    arms: Option<&'a Arms<'a>>,
    known: &'a Known,
    terms: Terms<'a>,
}

impl Pricing<'_> {
    fn profit(&self) -> Option<Profit> {
        // A response is worth its own amount, unless the campaign gives them all one value.
        let has_one_value = self.terms.campaign.value.is_some();
        let amounts = self.scope.table.amount.as_deref();
        let Some(amounts) = amounts.filter(|_| !has_one_value) else {
            return self.with_worth(None, None);
        };
        let mut profit = self.with_amounts(amounts)?;
        let advice_without = |row: usize| {
            let mut amounts = amounts.to_vec();
            amounts[row] = 0.0;
            self.with_amounts(&amounts)?.advice
        };
        profit.dominant_amount = dominant::find(
            &self.each_arm(),
            self.scope.weighing,
            amounts,
            profit.advice,
            advice_without,
        );
        Some(profit)
    }

    fn each_arm(&self) -> Vec<Arm<'_>> {
        let contacted = Arm {
            ranking: &self.scope.ranked.ranking,
            is_control: false,
        };
        let control = self.arms.map(|arms| Arm {
            ranking: arms.control,
            is_control: true,
        });
        [contacted].into_iter().chain(control).collect()
    }

    fn worth(&self, ranking: &Ranking, amounts: &[f64]) -> Class {
        let worth = capture::weighing_amounts(&ranking.positives, self.scope.weighing, amounts);
        if !self.scope.table.amounts_are_means {
            return worth;
        }
        let hidden = spread::hidden(&ranking.positives, &worth);
        worth.with_spread(hidden)
    }

    fn with_amounts(&self, amounts: &[f64]) -> Option<Profit> {
        let worth = self.worth(&self.scope.ranked.ranking, amounts);
        let of_control = self.arms.map(|arms| self.worth(arms.control, amounts));
        self.with_worth(Some(&worth), of_control.as_ref())
    }

    fn with_worth(&self, worth: Option<&Class>, of_control: Option<&Class>) -> Option<Profit> {
        let contacted = observed(&self.scope.ranked.ranking, worth);
        match self.arms {
            Some(arms) => self.of_list(&Caused {
                arms,
                treated: contacted,
                control: observed(arms.control, of_control),
            }),
            None => self.of_list(&contacted),
        }
    }

    /// The profit of every scored row, from the returns of those that have an outcome.
    fn of_list(&self, labelled: &impl Returns) -> Option<Profit> {
        let Some(scored) = &self.scope.ranked.scored else {
            return self.of_population(labelled);
        };
        let covered = Covered {
            labelled,
            scored: &scored.ranking,
            stretches: &self.known.stretches,
        };
        Some(Profit {
            extended: self.list.is_none(),
            ..self.of_population(&covered)?
        })
    }

    fn of_population(&self, known: &impl Returns) -> Option<Profit> {
        let Some(list) = self.list else {
            return profit::profit(known, self.terms);
        };
        let projected = Projected::new(known, self.terms.reach, list);
        profit::profit(
            &projected,
            Terms {
                reach: projected.reach(),
                ..self.terms
            },
        )
    }
}

fn observed<'a>(ranking: &'a Ranking, worth: Option<&'a Class>) -> Observed<'a> {
    Observed {
        ranking,
        worth: worth.unwrap_or(&ranking.positives),
    }
}
