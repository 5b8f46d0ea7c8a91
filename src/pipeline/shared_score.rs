//! A score that serves several offers becomes a model for each, since the offers pooled have no profit that anyone can earn.

use std::borrow::Cow;

use crate::dataset::{Dataset, Scores};
use crate::diagnostic::{Diagnostic, Result, quoted_list, suggestion};
use crate::read::is_control;
use crate::spec::{Check, Model, SpecFile, limits};

/// The spec, with such models in place of the shared ones. `data` gets their columns.
pub fn for_each_offer<'a>(file: &'a SpecFile, data: &mut Dataset) -> Result<Cow<'a, SpecFile>> {
    let spec = &file.spec;
    let control = spec
        .treatment
        .as_ref()
        .and_then(|treatment| treatment.control.as_ref());
    let Some((campaign, control)) = spec.campaign.as_ref().zip(control) else {
        return Ok(Cow::Borrowed(file));
    };
    let offers = offers_in(data, control);
    if !spec.offers().is_empty() || (offers.len() < 2 && campaign.costs.is_empty()) {
        return Ok(Cow::Borrowed(file));
    }
    if let Some(offer) = campaign.costs.keys().find(|offer| !offers.contains(offer)) {
        let fault = Diagnostic::new(format!("the data has no offer \"{offer}\""))
            .at(file.place(&format!("campaign.costs.{offer}")))
            .remedy(suggestion(offer, offers.iter().map(String::as_str)));
        return Err(fault.into());
    }
    check_can_be_divided(file, &offers)?;

    let mut file = file.clone();
    let spec = &mut file.spec;
    let own_models = spec.sources.iter_mut().map(|source| &mut source.models);
    for models in own_models.chain([&mut spec.models]) {
        *models = one_for_each(models, &offers, model_for);
    }
    let check_for = |check: &Check, offer: &str| Check {
        model: check.model.as_ref().map(|model| name_for(model, offer)),
        ..check.clone()
    };
    let (named, general): (Vec<Check>, Vec<Check>) = spec
        .checks
        .drain(..)
        .partition(|check| check.model.is_some());
    spec.checks = [general, one_for_each(&named, &offers, check_for)].concat();
    let scores_for = |scores: &Scores, offer: &str| Scores {
        model: model_for(&scores.model, offer),
        ..scores.clone()
    };
    for table in &mut data.tables {
        table.models = one_for_each(&table.models, &offers, scores_for);
    }
    Ok(Cow::Owned(file))
}

/// Those that every sample with outcomes names.
fn offers_in(data: &Dataset, control: &str) -> Vec<String> {
    let mut samples = data.tables.iter().filter_map(|table| table.arm.as_ref());
    let mut offers = samples
        .next()
        .map(|arms| arms.names.clone())
        .unwrap_or_default();
    offers.retain(|arm| !arm.is_empty() && !is_control(arm, control));
    for arms in samples {
        offers.retain(|offer| arms.names.contains(offer));
    }
    offers
}

fn check_can_be_divided(file: &SpecFile, offers: &[String]) -> Result<(), Diagnostic> {
    let spec = &file.spec;
    let mut sources = spec.sources.iter();
    let has_true_rate =
        spec.true_rate.is_some() || sources.clone().any(|source| source.true_rate.is_some());
    let is_stacked = sources.any(|source| {
        let counts = source.counts.as_ref();
        source.model_by.is_some() || counts.is_some_and(|counts| counts.model.is_some())
    });
    let remedy = if has_true_rate {
        "one true rate cannot hold for every offer: give each row a `weight` instead".to_owned()
    } else if is_stacked || offers.len() > limits::OFFERS {
        format!(
            "say which offer each model is for, as in `{{column: score, offer: OFFER}}`, for at most {} offers",
            limits::OFFERS
        )
    } else {
        return Ok(());
    };
    let names = quoted_list(offers.iter().map(String::as_str));
    Err(
        Diagnostic::new(format!("the offers {names} cannot be priced one by one"))
            .at(file.place("models"))
            .remedy(remedy),
    )
}

fn one_for_each<T>(items: &[T], offers: &[String], copy: impl Fn(&T, &str) -> T) -> Vec<T> {
    let copies = items
        .iter()
        .flat_map(|item| offers.iter().map(|offer| copy(item, offer)));
    copies.collect()
}

fn model_for(model: &Model, offer: &str) -> Model {
    Model {
        name: Some(name_for(model.name(), offer)),
        offer: Some(offer.to_owned()),
        ..model.clone()
    }
}

fn name_for(model: &str, offer: &str) -> String {
    format!("{model} ({offer})")
}
