//! Faults in a test of several offers.

use super::review::Review;
use crate::diagnostic::suggestion;
use crate::spec::limits;
use crate::spec::top_level::Spec;

pub fn validate(spec: &Spec, review: &mut Review) {
    let offers: Vec<&str> = spec
        .offers()
        .into_iter()
        .filter_map(|model| model.offer.as_deref())
        .collect();
    if !offers.is_empty() {
        scored_offers(spec, offers.len(), review);
    }
    for (offer, &cost) in spec.campaign.iter().flat_map(|campaign| &campaign.costs) {
        let path = format!("campaign.costs.{offer}");
        review.number(&path, cost, cost >= 0.0, "0 or more");
        if offers.is_empty() && !spec.names_control() {
            let remedy = "name the column of offers with `treatment: {column: COLUMN, control: VALUE}`, or give one `cost` for all";
            review.fault(
                &path,
                "`costs` are those of offers, and the spec has none",
                remedy,
            );
        } else if !offers.is_empty() && !offers.contains(&offer.as_str()) {
            let observation = format!("no model is for the offer \"{offer}\"");
            review.fault(&path, &observation, &suggestion(offer, offers.clone()));
        }
    }
}

fn scored_offers(spec: &Spec, count: usize, review: &mut Review) {
    if !spec.names_control() {
        let remedy = "write `treatment: {column: COLUMN, control: VALUE}`";
        review.fault("treatment", "offers need a control group", remedy);
    }
    let mut models = spec.models_of_all_sources();
    if let Some(model) = models.find(|model| model.offer.is_none()) {
        let observation = format!("\"{}\" does not say which offer it is for", model.name());
        review.fault("models", &observation, "give every model an `offer`");
    }
    if count > limits::OFFERS {
        let observation = format!("{count} offers are past the limit of {}", limits::OFFERS);
        review.fault("models", &observation, "leave out the weakest offers");
    }
    let mut sources = spec.sources.iter();
    if spec.true_rate.is_some() || sources.any(|source| source.true_rate.is_some()) {
        let remedy = "give each row a `weight` instead";
        review.fault(
            "true_rate",
            "one true rate cannot hold for every offer",
            remedy,
        );
    }
}
