//! Profit and uplift.

use super::rank::Trial;
use super::scope::Scope;
use crate::diagnostic::Result;
use crate::measure::capture::Capture;
use crate::measure::profit::{self, Caused, Observed, Profit, Returns};
use crate::measure::uplift::{self, Arms, Uplift};
use crate::ranking::{Edge, Ranking};

#[derive(Default)]
pub struct CampaignFigures {
    pub profit: Option<Profit>,
    pub uplift: Option<Uplift>,
}

pub fn figures(scope: &Scope, edges: &[Edge], capture: &Capture) -> Result<CampaignFigures> {
    let observed = observed(scope, &scope.ranked.ranking, capture);
    match (&scope.ranked.trial, &scope.table.treated) {
        (Some(trial), Some(is_treated)) => of_trial(scope, trial, is_treated, observed),
        _ => Ok(CampaignFigures {
            profit: priced(scope, &observed, edges),
            uplift: None,
        }),
    }
}

fn of_trial(
    scope: &Scope,
    trial: &Trial,
    is_treated: &[bool],
    treated: Observed,
) -> Result<CampaignFigures> {
    if trial.both_arms.is_empty() {
        return Ok(CampaignFigures::default());
    }
    let settings = scope.settings;
    let arms = Arms::new(
        &trial.both_arms,
        treated.ranking,
        &trial.control,
        is_treated,
    );
    let bin_edges = settings.bin_edges(arms.both, settings.spec.ties)?;
    let depth_edges = settings.depth_edges(arms.both, settings.spec.ties);
    let control_capture = scope.capture(&trial.control);
    let caused = Caused {
        arms: &arms,
        treated,
        control: observed(scope, &trial.control, &control_capture),
    };
    let (profit, uplift) = rayon::join(
        || priced(scope, &caused, &bin_edges),
        || uplift::uplift(&arms, &bin_edges, &depth_edges, settings.z),
    );
    Ok(CampaignFigures {
        profit,
        uplift: Some(uplift),
    })
}

fn priced(scope: &Scope, returns: &impl Returns, edges: &[Edge]) -> Option<Profit> {
    let settings = scope.settings;
    let campaign = settings.spec.campaign.as_ref()?;
    if returns.ranking().is_empty() {
        return None;
    }
    profit::profit(returns, campaign, edges, settings.spec.ties, settings.z)
}

/// A response is worth its own amount, unless the campaign gives them all one value.
fn observed<'a>(scope: &Scope, ranking: &'a Ranking, capture: &'a Capture) -> Observed<'a> {
    let campaign = scope.settings.spec.campaign.as_ref();
    let one_value = campaign.is_some_and(|campaign| campaign.value.is_some());
    let worth = match &capture.amounts {
        Some(amounts) if !one_value => amounts,
        _ => &ranking.positives,
    };
    Observed { ranking, worth }
}
