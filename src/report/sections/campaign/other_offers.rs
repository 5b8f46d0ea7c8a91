//! Where each offer went to different rows, the best is no substitute for the others. Each has advice of its own.

use std::collections::BTreeSet;

use super::{contact_cost, of_advice, profits};
use crate::report::document::Text;
use crate::report::words::vars;
use crate::report::writer::{Writer, about};
use crate::results::Advice;

/// A sentence for each offer but the leading one, by its first model, and one on what the figures leave out.
pub fn advice(writer: &Writer) -> Vec<Text> {
    let offers = writer.results.offers.as_ref();
    let Some(campaign) = writer
        .spec
        .campaign
        .as_ref()
        .filter(|_| offers.is_some_and(|offers| offers.own_controls))
    else {
        return Vec::new();
    };
    let leading = writer.offer_of(&writer.lead.model);
    let mut advised = BTreeSet::from([leading]);
    let mut sentences = Vec::new();
    for (subject, profit) in profits(writer) {
        let offer = writer.offer_of(&subject.model);
        if subject.verdicts.advice.is_some() && advised.insert(offer) {
            let own = vars![
                cost = contact_cost(writer, offer),
                unproven = subject.verdicts.advice == Some(Advice::Unproven),
            ];
            let variables = [about(subject), of_advice(writer, subject, &profit), own].concat();
            sentences.push(writer.text("campaign.other_offer", variables));
        }
    }
    if !sentences.is_empty() {
        let shares_limits = campaign.fixed_cost > 0.0 || campaign.budget.is_some();
        let variables = vars![offer = leading, shares_limits = shares_limits];
        sentences.push(writer.text("campaign.offers_apart", variables));
    }
    sentences
}
