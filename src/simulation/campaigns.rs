//! Campaigns whose true profit curve is known, and samples drawn from them.
//!
//! A row lies at a uniform depth of the list, which gives its score and its chance to respond.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use rayon::prelude::*;

use super::world;
use crate::dataset::{Scores, Status, Table};
use crate::measure::distributions::z_for;
use crate::results::Results;
use crate::spec::SpecFile;

/// So many that a budget's rounding to whole contacts does not matter.
pub const POPULATION: f64 = 1e6;
/// The rate of those who get no offer, where there is a control group.
const ANYWAY: f64 = 0.08;
/// The steps in which the true curve is summed.
const STEPS: usize = 4000;

/// The chance to respond by depth; with a control group, the chance that the offer adds.
#[derive(Debug, Clone, Copy)]
pub enum Response {
    /// The log odds of a standard normal trait.
    Logistic {
        intercept: f64,
        slope: f64,
    },
    Step {
        at: f64,
        above: f64,
        below: f64,
    },
    /// A straight line from the top to the end, and never under 0.
    Line {
        top: f64,
        end: f64,
    },
}

/// Which rows have an outcome.
#[derive(Debug, Clone, Copy)]
pub enum Outcomes {
    All,
    /// Each row has one with the chance `above` down to the depth `at`, and `below` after it.
    Blank {
        at: f64,
        above: f64,
        below: f64,
    },
    /// Every row past this depth is recorded as a negative.
    NoBelow(f64),
}

/// A response is worth 1 on average. The fixed cost and the budget are for each member of the population.
#[derive(Debug, Clone, Copy)]
pub struct Campaign {
    pub rows: usize,
    pub response: Response,
    pub cost: f64,
    pub fixed_cost: f64,
    pub budget: Option<f64>,
    /// The share of rows that get no offer.
    pub control: Option<f64>,
    /// The standard deviation of the logarithm of the amounts.
    pub skew: Option<f64>,
    /// Whether the score is only the decile.
    pub deciles: bool,
    /// Whether only each score's total amount is known.
    pub totals: bool,
    /// Weights of 1, 2 and 4, with equal chance.
    pub weighted: bool,
    /// The share of negatives that the file keeps, with `true_rate` to restate it.
    pub negatives_kept: Option<f64>,
    pub outcomes: Outcomes,
}

struct Row {
    score: f64,
    status: Status,
    treated: bool,
    amount: f64,
    weight: f64,
}

impl Campaign {
    /// A contact pays for itself at a rate of 12%.
    pub fn new(rows: usize, response: Response) -> Self {
        Self {
            rows,
            response,
            cost: 0.12,
            fixed_cost: 0.0,
            budget: None,
            control: None,
            skew: None,
            deciles: false,
            totals: false,
            weighted: false,
            negatives_kept: None,
            outcomes: Outcomes::All,
        }
    }

    /// The chance to respond in each of the steps.
    pub fn chances(&self) -> Vec<f64> {
        let at_step = |step: usize| {
            let depth = (step as f64 + 0.5) / STEPS as f64;
            match self.response {
                Response::Logistic { intercept, slope } => {
                    1.0 / (1.0 + (-intercept - slope * trait_at(depth)).exp())
                }
                Response::Step { at, above, .. } if depth < at => above,
                Response::Step { below, .. } => below,
                Response::Line { top, end } => (top + (end - top) * depth).max(0.0),
            }
        };
        let mut chances: Vec<f64> = (0..STEPS).map(at_step).collect();
        if self.deciles {
            for decile in chances.chunks_mut(STEPS / 10) {
                decile.fill(mean(decile.iter().copied()));
            }
        }
        chances
    }

    /// What contacting the top `share` truly earns, for each member of the population.
    pub fn true_profit(&self, chances: &[f64], share: f64) -> f64 {
        if share == 0.0 {
            return 0.0;
        }
        let steps = (share * STEPS as f64).round() as usize;
        let margins = chances[..steps].iter().map(|chance| chance - self.cost);
        margins.sum::<f64>() / STEPS as f64 - self.fixed_cost
    }

    /// Whether the budget pays for the top `share`, and its outcomes are known.
    pub fn allows(&self, share: f64) -> bool {
        let is_known = match self.outcomes {
            Outcomes::Blank { at, below: 0.0, .. } | Outcomes::NoBelow(at) => share <= at,
            _ => true,
        };
        is_known
            && self
                .budget
                .is_none_or(|budget| share * self.cost + self.fixed_cost <= budget)
    }

    fn spec(&self) -> SpecFile {
        let mut terms = format!(
            "cost: {}, fixed_cost: {}",
            self.cost,
            self.fixed_cost * POPULATION
        );
        if let Some(budget) = self.budget {
            terms += &format!(", budget: {}", budget * POPULATION);
        }
        let mut yaml = format!(
            "sources: [simulated]\noutcome: y\nmodels: [a]\namount: spent\n\
             campaign: {{{terms}, population: {POPULATION}}}"
        );
        if self.negatives_kept.is_some() {
            yaml += &format!("\ntrue_rate: {}", mean(self.chances()));
        }
        SpecFile::parse("simulation", &yaml).unwrap()
    }

    fn row(&self, chances: &[f64], draw: &mut ChaCha8Rng) -> Row {
        let depth: f64 = draw.random();
        let chance = chances[(depth * STEPS as f64) as usize];
        let treated = self.control.is_none_or(|share| !draw.random_bool(share));
        let responds = draw.random_bool(match self.control {
            Some(_) if treated => ANYWAY + chance,
            Some(_) => ANYWAY,
            None => chance,
        });
        let status = match self.outcomes {
            Outcomes::Blank { at, above, below }
                if !draw.random_bool(if depth < at { above } else { below }) =>
            {
                Status::BlankOutcome
            }
            Outcomes::NoBelow(at) if depth >= at => Status::Negative,
            _ if responds => Status::Positive,
            _ => Status::Negative,
        };
        let skew = self.skew.unwrap_or(0.0);
        let amount = (skew * draw.sample::<f64, _>(StandardNormal) - skew * skew / 2.0).exp();
        Row {
            score: if self.deciles {
                -(depth * 10.0).floor()
            } else {
                -depth
            },
            status,
            treated,
            amount: if status == Status::Positive {
                amount
            } else {
                0.0
            },
            weight: f64::from(1 << draw.random_range(0..3)),
        }
    }

    fn sample(&self, file: &SpecFile, chances: &[f64], draw: &mut ChaCha8Rng) -> Table {
        let mut rows: Vec<Row> = (0..self.rows).map(|_| self.row(chances, draw)).collect();
        if let Some(kept) = self.negatives_kept {
            rows.retain(|row| row.status == Status::Positive || draw.random_bool(kept));
        }
        if self.totals {
            even_out_amounts(&mut rows);
        }
        let column = |of: fn(&Row) -> f64| rows.iter().map(of).collect();
        Table {
            sample: "sample".to_owned(),
            labelled: true,
            status: rows.iter().map(|row| row.status).collect(),
            models: vec![Scores {
                model: file.spec.models[0].clone(),
                values: column(|row| row.score),
                ..Scores::default()
            }],
            weight: self.weighted.then(|| column(|row| row.weight)),
            amount: Some(column(|row| row.amount)),
            amounts_are_means: self.totals,
            treated: self
                .control
                .map(|_| rows.iter().map(|row| row.treated).collect()),
            ..Table::default()
        }
    }

    /// What `read` takes from the results of each of `runs` samples.
    pub fn runs<T: Send>(
        &self,
        runs: usize,
        setting: usize,
        read: impl Fn(&Results) -> T + Sync,
    ) -> Vec<T> {
        let file = self.spec();
        let chances = self.chances();
        let run = |run: usize| {
            let table = self.sample(&file, &chances, &mut world::seeded(setting, run));
            read(&world::results(&file, vec![table]))
        };
        (0..runs).into_par_iter().map(run).collect()
    }
}

/// Gives each response the mean amount of those with its score.
fn even_out_amounts(rows: &mut [Row]) {
    let mut responses: Vec<&mut Row> = rows
        .iter_mut()
        .filter(|row| row.status == Status::Positive)
        .collect();
    responses.sort_by(|a, b| a.score.total_cmp(&b.score));
    for line in responses.chunk_by_mut(|a, b| a.score == b.score) {
        let amount = mean(line.iter().map(|row| row.amount));
        line.iter_mut().for_each(|row| row.amount = amount);
    }
}

/// The standard normal value that so large a share exceeds.
fn trait_at(depth: f64) -> f64 {
    let size = z_for((1.0 - 2.0 * depth).abs());
    if depth < 0.5 { size } else { -size }
}

/// The percentage of `cases` that hold.
pub fn percent(cases: impl IntoIterator<Item = bool>) -> f64 {
    100.0 * mean(cases.into_iter().map(f64::from))
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}
