//! Which rows of the list are selected.

use std::collections::HashMap;

use super::order::{self, Entry};
use crate::dataset::{Scores, Status, Table};
use crate::diagnostic::{Diagnostic, Result};
use crate::evaluate::{headcount, scores_of};
use crate::measure::bins;
use crate::ranking::{Key, Ranking};
use crate::read::parallel;
use crate::results::{ListRole, OfferPlan, Results};
use crate::spec::{Bins, Direction, Model, Spec, SpecFile};

/// What chose the rows of a [`MailingList`](super::MailingList).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The campaign's advice for this model.
    Advice(String),
    /// The spec's `decision`, applied to this model. It goes before any advice.
    Decision(String),
    /// The plan that gives each row the offer that suits it best.
    Offers,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Selected,
    /// Chosen, and then set aside.
    Control,
    Left,
}

pub struct Chosen {
    pub basis: Basis,
    /// Best first, and then the rows that cannot be ranked.
    pub entries: Vec<Entry>,
    /// One for each entry.
    pub fates: Vec<Fate>,
    /// The entries that have a rank.
    pub ranked: usize,
    /// The entries down to the end of each bin.
    pub bin_ends: Vec<usize>,
    /// In order. They cover the ranked entries.
    pub runs: Vec<Run>,
}

impl Chosen {
    /// None for an entry that has no rank.
    #[inline]
    pub fn run_at(&self, place: usize) -> Option<&Run> {
        self.runs
            .get(self.runs.partition_point(|run| run.end <= place))
    }
}

/// Entries that one model ranks.
pub struct Run {
    pub end: usize,
    pub model: Model,
}

pub fn choose(file: &SpecFile, results: &Results, table: &Table) -> Result<Chosen> {
    let lead = &results.evaluations[results.lead];
    if lead
        .list
        .as_ref()
        .is_some_and(|list| list.role == ListRole::OtherScale)
    {
        let observation = format!(
            "the scores in \"{}\" lie outside those in \"{}\"",
            table.sample, lead.sample
        );
        let remedy = "score both files with the same model, on the same scale";
        return Err(Diagnostic::new(observation)
            .at(file.place("sources"))
            .remedy(remedy)
            .into());
    }
    let mut chosen = match (&file.spec.decision, results.advised_mix()) {
        (Some(_), _) => by_decision(file, results, table)?,
        (None, Some(plan)) => by_offers(file, &results.spec, plan, table)?,
        (None, None) => by_advice(file, results, table)?,
    };
    order::append_unranked(table, &mut chosen.entries);
    chosen.fates.resize(chosen.entries.len(), Fate::Left);
    Ok(chosen)
}

fn column<'a>(file: &SpecFile, table: &'a Table, model: &str) -> Result<&'a Scores, Diagnostic> {
    let found = table
        .models
        .iter()
        .find(|scores| scores.model.name() == model);
    found.ok_or_else(|| {
        Diagnostic::new(format!(
            "\"{}\" has no scores of \"{model}\", which the selection goes by",
            table.sample
        ))
        .at(file.place("models"))
        .remedy("add them to the list, or remove that model from the spec")
    })
}

/// The list in one model's order, with nobody selected yet.
fn ranked_by(scores: &Scores, table: &Table, spec: &Spec, basis: Basis) -> Chosen {
    let entries = order::by_score(table, scores);
    let direction = scores.model.direction();
    let sorted = parallel::map(&entries, |entry| { entry.key }.score(direction));
    Chosen {
        basis,
        fates: vec![Fate::Left; entries.len()],
        ranked: entries.len(),
        bin_ends: bin_ends(sorted, direction, &spec.bins, spec),
        runs: vec![Run {
            end: entries.len(),
            model: scores.model.clone(),
        }],
        entries,
    }
}

fn bin_ends(scores: Vec<f64>, direction: Direction, bins: &Bins, spec: &Spec) -> Vec<usize> {
    let status = vec![Status::Negative; scores.len()];
    let ranking = Ranking::of_scores(scores, &status, direction);
    let edges = bins::edges(&ranking, bins, spec.ties).unwrap_or_default();
    let ends = edges
        .into_iter()
        .skip(1)
        .map(|edge| ranking.select(edge).all().count.round() as usize);
    ends.collect()
}

fn by_advice(file: &SpecFile, results: &Results, table: &Table) -> Result<Chosen> {
    let lead = &results.evaluations[results.lead];
    if file.spec.campaign.is_none()
        && let Some(plan) = results
            .offers
            .as_ref()
            .and_then(|offers| offers.plan.as_ref())
    {
        let alone = OfferPlan {
            policy: plan.policy.only(plan.mix.single_offer),
            ..plan.clone()
        };
        return by_offers(file, &results.spec, &alone, table);
    }
    let scores = column(file, table, &lead.model)?;
    let Some(list) = lead
        .list
        .as_ref()
        .filter(|_| lead.verdicts.advice.is_some())
    else {
        return Err(
            Diagnostic::new(format!("the report gives no advice for \"{}\"", lead.model))
                .at(file.place("campaign"))
                .remedy("run `liftreport build`, whose summary says why")
                .into(),
        );
    };
    let mut chosen = ranked_by(
        scores,
        table,
        &results.spec,
        Basis::Advice(lead.model.clone()),
    );
    chosen.fates[..list.selected as usize].fill(Fate::Selected);
    Ok(chosen)
}

/// Of the first model, which is the one in use.
fn by_decision(file: &SpecFile, results: &Results, table: &Table) -> Result<Chosen> {
    let spec = &results.spec;
    let in_use = &results.cutoffs_in_use[0];
    let scores = column(file, table, &in_use.model)?;
    let mut chosen = ranked_by(scores, table, spec, Basis::Decision(in_use.model.clone()));
    let top = spec.decision.as_ref().and_then(|decision| decision.top);
    if top.is_some() && table.slot.is_none() {
        return Err(Diagnostic::new(format!(
            "\"{}\" has no dates to take the top of",
            table.sample
        ))
        .at(file.place("decision.per"))
        .remedy("add the `period` column to the list")
        .into());
    }
    let worst = in_use
        .cutoff
        .map(|cutoff| Key::of(cutoff, scores.model.direction()));
    let mut taken: HashMap<u32, u32> = HashMap::new();
    let mut is_flagged = |entry: &Entry| match top.zip(table.slot.as_ref()) {
        Some((top, slots)) => {
            let count = taken.entry(slots[entry.row as usize]).or_default();
            *count += 1;
            *count <= top
        }
        None => worst.is_some_and(|worst| { entry.key } <= worst),
    };
    let selected = in_use.list.as_ref().map_or(0, |list| list.selected);
    let flagged = chosen
        .entries
        .iter()
        .zip(&mut chosen.fates)
        .filter(|(entry, _)| is_flagged(entry));
    for (_, fate) in flagged.take(selected as usize) {
        *fate = Fate::Selected;
    }
    Ok(chosen)
}

/// By what a contact is worth, and within one decile of an offer by that offer's score.
fn by_offers(file: &SpecFile, spec: &Spec, plan: &OfferPlan, table: &Table) -> Result<Chosen> {
    let models = spec.offers();
    for model in &models {
        column(file, table, model.name())?;
    }
    let scores = scores_of(table, &models).unwrap_or_default();
    let unweighted = Table {
        status: table.status.clone(),
        ..Table::default()
    };
    let allocation = plan.policy.allocate(
        &headcount(&unweighted, &scores, &plan.deciles),
        &plan.prices,
    );
    let mut by_slot = vec![Vec::new(); allocation.slots.len()];
    for row in 0..table.status.len() {
        if let Some(cell) = plan.deciles.cell(&scores, row) {
            let place = allocation.place_of(cell);
            let (slot, _) = allocation.slots[place];
            by_slot[place].extend(Entry::ranked(table, scores[slot.offer], row));
        }
    }
    let mut entries = Vec::new();
    let mut runs = Vec::new();
    for (mut of_slot, (slot, _)) in by_slot.into_iter().zip(&allocation.slots) {
        order::best_first(&mut of_slot);
        entries.extend(of_slot);
        runs.push(Run {
            end: entries.len(),
            model: models[slot.offer].clone(),
        });
    }
    let mut fates = vec![Fate::Left; entries.len()];
    fates[..allocation.contacts() as usize].fill(Fate::Selected);
    let places = (0..entries.len()).map(|place| place as f64).collect();
    Ok(Chosen {
        basis: Basis::Offers,
        fates,
        ranked: entries.len(),
        bin_ends: bin_ends(
            places,
            Direction::LessLikely,
            &Spec::default().bins,
            &file.spec,
        ),
        runs,
        entries,
    })
}
