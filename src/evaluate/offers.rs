//! A test of several offers: each against the control group, the plan for all of them, and a table for each.

use rayon::prelude::*;

use super::rank;
use super::settings::Settings;
use crate::dataset::{Categories, Scores, Status, Table};
use crate::measure::interval::{self, Estimate};
use crate::measure::offers::{self, ArmRows, Deciles, Headcount, Prices, Test};
use crate::measure::rates;
use crate::measure::significance::{HANDFUL, Side, bonferroni, is_significant, p_against};
use crate::ranking::{MassSum, PerClass, Selection};
use crate::read::{class_key, is_control, own_control};
use crate::results::{OfferBin, OfferEffect, OfferPlan, Offers, ScoredOffer};
use crate::spec::{Model, Spec};

/// None unless the sample has several offers. `tables` must still hold their scores.
pub fn compare(settings: &Settings, tables: &[Table], sample: &str) -> Option<Offers> {
    let table = tables.iter().find(|table| table.sample == sample)?;
    let arms = table.arm.as_ref()?;
    let control_name = settings.spec.treatment.as_ref()?.control.as_ref()?;
    let ArmTotals { by_arm, control } = ArmTotals::of(table, arms, control_name);
    let named = arms.names.iter().zip(&by_arm);
    let offers: Vec<_> = named
        .filter(|(arm, rows)| rows.all().count > 0.0 && !is_control(arm, control_name))
        .collect();
    let own_controls = has_own_controls(arms, control_name);
    if offers.len() < 2 {
        return None;
    }
    let rate = |rows: Selection| {
        let can_be_shown = rows.all().count >= HANDFUL;
        if can_be_shown {
            interval::rate_of_unranked(rows, settings.z)
        } else {
            Estimate::default()
        }
    };
    let effect = |&(offer, &rows): &(&String, &Selection)| {
        let held_back = control_code(arms, control_name, offer)
            .map(|code| rate(by_arm[usize::from(code)]))
            .unwrap_or_default();
        let uplift = rates::difference(rate(rows), held_back).unwrap_or_default();
        OfferEffect {
            offer: offer.clone(),
            treated: rows.all().weight,
            treated_rate: rate(rows).value,
            control_rate: held_back.value,
            uplift,
            effect: side(settings, uplift, offers.len()),
        }
    };
    Some(Offers {
        sample: sample.to_owned(),
        control: control.all().weight,
        control_rate: rate(control).value,
        effects: offers.iter().map(effect).collect(),
        own_controls,
        // Where each offer went to other rows, nothing shows how those would have taken another.
        plan: if own_controls {
            None
        } else {
            plan(settings, table, tables)
        },
    })
}

/// The rows that have an outcome.
struct ArmTotals {
    by_arm: Vec<Selection>,
    /// Of all control groups together.
    control: Selection,
}

impl ArmTotals {
    fn of(table: &Table, arms: &Categories, control_name: &str) -> Self {
        let weighing = rank::weighing(table);
        let mut by_arm = vec![PerClass::<MassSum>::default(); arms.names.len()];
        for row in (0..table.status.len()).filter(|&row| table.status[row].is_class()) {
            let positive = table.status[row] == Status::Positive;
            weighing.add_row(by_arm[usize::from(arms.codes[row])].of_mut(positive), row);
        }
        let mut control = PerClass::<MassSum>::default();
        let named = arms.names.iter().zip(&by_arm);
        for (_, sums) in named.filter(|(arm, _)| is_control(arm, control_name)) {
            control.positives = control.positives + sums.positives;
            control.negatives = control.negatives + sums.negatives;
        }
        Self {
            by_arm: by_arm.iter().map(|sums| weighing.selection(sums)).collect(),
            control: weighing.selection(&control),
        }
    }
}

fn side(settings: &Settings, uplift: Estimate, offers: usize) -> Side {
    let p = p_against(uplift, 0.0, settings.z).map(|p| bonferroni(p, 2 * offers));
    if is_significant(p, settings.confidence) {
        Side::of(uplift, 0.0)
    } else {
        Side::Unclear
    }
}

fn code_of(arms: &Categories, named: &str) -> Option<u16> {
    let position = arms
        .names
        .iter()
        .position(|name| class_key(name) == class_key(named));
    position.map(|position| position as u16)
}

/// The offer's own control group, or else the shared one.
fn control_code(arms: &Categories, control: &str, offer: &str) -> Option<u16> {
    code_of(arms, &own_control(control, offer)).or_else(|| code_of(arms, control))
}

fn has_own_controls(arms: &Categories, control: &str) -> bool {
    let mut names = arms.names.iter();
    names.any(|offer| code_of(arms, &own_control(control, offer)).is_some())
}

/// The table's column of each of `models`; None if it lacks one.
pub fn scores_of<'a>(table: &'a Table, models: &[&Model]) -> Option<Vec<&'a Scores>> {
    let column = |model: &&Model| {
        table
            .models
            .iter()
            .find(|scores| scores.model.name() == model.name())
    };
    models.iter().map(column).collect()
}

/// The rows of `table` that count, by their cells.
pub fn headcount(table: &Table, scores: &[&Scores], deciles: &Deciles) -> Headcount {
    let rows = (0..table.status.len()).filter(|&row| table.status[row].is_class());
    let cells = rows.filter_map(|row| Some((row, deciles.cell(scores, row)?)));
    Headcount::of(cells, &rank::weighing(table))
}

fn plan(settings: &Settings, table: &Table, tables: &[Table]) -> Option<OfferPlan> {
    let spec = settings.spec;
    let models = Some(spec.offers()).filter(|models| models.len() > 1)?;
    let scores = scores_of(table, &models)?;
    let deciles = Deciles::of(&scores, &table.status, &rank::weighing(table))?;
    let (test, population) = rayon::join(
        || test(spec, table, &scores, &deciles),
        || population(settings, table, tables, &deciles),
    );

    let prices = prices(spec, &models);
    let (policy, mix) = offers::plan(&test?, &population?, &prices, settings.z);
    let scored = |(index, model): (usize, &&Model)| {
        let bins = deciles.cutoffs(index).into_iter().zip(&policy.gains[index]);
        ScoredOffer {
            offer: model.offer.clone().unwrap_or_default(),
            model: model.name().to_owned(),
            bins: bins
                .map(|(cutoff, &gain)| OfferBin { cutoff, gain })
                .collect(),
        }
    };
    Some(OfferPlan {
        offers: models.iter().enumerate().map(scored).collect(),
        mix,
        advised: false,
        beats_single: false,
        deciles,
        policy,
        prices,
    })
}

/// Those whom the plan is for: the list if there is one of the right size, or else the test's own rows.
fn population(
    settings: &Settings,
    test: &Table,
    tables: &[Table],
    deciles: &Deciles,
) -> Option<Headcount> {
    let spec = settings.spec;
    let count = |table: &Table| {
        Some(headcount(
            table,
            &scores_of(table, &spec.offers())?,
            deciles,
        ))
    };
    let given = spec
        .campaign
        .as_ref()
        .and_then(|campaign| campaign.population);
    let is_population =
        |list: &Headcount| list.total() > 0.0 && given.is_none_or(|given| given == list.total());
    let list = tables.iter().find(|table| settings.is_list(table));
    if let Some(list) = list.and_then(count).filter(is_population) {
        return Some(list);
    }
    let sample = count(test)?;
    Some(match given {
        Some(given) => sample.scaled_to(given),
        None => sample,
    })
}

fn test(spec: &Spec, table: &Table, scores: &[&Scores], deciles: &Deciles) -> Option<Test> {
    let arms = table.arm.as_ref()?;
    let treated = table.treated.as_ref()?;
    let code_of_offer = |scores: &&Scores| code_of(arms, scores.model.offer.as_ref()?);
    let codes: Vec<u16> = scores.iter().map(code_of_offer).collect::<Option<_>>()?;
    let place = |row: usize| {
        let offer = codes.iter().position(|&code| code == arms.codes[row]);
        let counts = table.status[row].is_class() && (offer.is_some() || !treated[row]);
        Some((row, deciles.cell(scores, row).filter(|_| counts)?, offer))
    };
    let prices_amounts = spec
        .campaign
        .as_ref()
        .is_some_and(|campaign| campaign.value.is_none());
    let rows = ArmRows {
        status: &table.status,
        weighing: &rank::weighing(table),
        amounts: table.amount.as_deref().filter(|_| prices_amounts),
    };
    Some(Test::of(
        deciles,
        &rows,
        (0..table.status.len()).filter_map(place),
    ))
}

fn prices(spec: &Spec, models: &[&Model]) -> Prices {
    let campaign = spec.campaign.clone().unwrap_or_default();
    Prices {
        value: campaign.kept_value(),
        costs: models
            .iter()
            .map(|model| campaign.cost_of(model.offer.as_ref()))
            .collect(),
        fixed_cost: campaign.fixed_cost,
        to_spend: campaign.to_spend(),
    }
}

/// A table for each offer that has a score, with its models, its rows and the control group's.
pub fn divide(spec: &Spec, mut table: Table) -> Vec<Table> {
    let offers = spec.offers();
    let control = spec
        .treatment
        .as_ref()
        .and_then(|treatment| treatment.control.as_ref());
    let Some((arms, control)) = table
        .arm
        .as_ref()
        .zip(control)
        .filter(|_| !offers.is_empty())
    else {
        return vec![table];
    };
    let models = std::mem::take(&mut table.models);
    let weighing = rank::weighing(&table);
    let mut all_arms = MassSum::default();
    for row in (0..table.status.len()).filter(|&row| table.status[row].is_class()) {
        weighing.add_row(&mut all_arms, row);
    }
    let of_offer = |first: &Model| {
        let rows = rows_of_offer(arms, first.offer.as_ref()?, control)?;
        let own_models = models
            .iter()
            .filter(|scores| scores.model.offer == first.offer);
        let own = Table {
            models: own_models.map(|scores| scores.take(&rows)).collect(),
            all_arms: (!has_own_controls(arms, control)).then(|| weighing.mass(&all_arms).weight),
            ..table.take(&rows)
        };
        (!own.models.is_empty()).then_some(own)
    };
    offers.into_par_iter().filter_map(of_offer).collect()
}

/// Those of its arm, of its control group and of no arm. None if no arm has its name.
fn rows_of_offer(arms: &Categories, offer: &str, control: &str) -> Option<Vec<u32>> {
    let mut belongs: Vec<bool> = arms.names.iter().map(String::is_empty).collect();
    belongs[usize::from(code_of(arms, offer)?)] = true;
    if let Some(code) = control_code(arms, control, offer) {
        belongs[usize::from(code)] = true;
    }
    let rows = arms.codes.iter().zip(0..);
    let own = rows.filter(|&(&code, _)| belongs[usize::from(code)]);
    Some(own.map(|(_, row)| row).collect())
}
