//! The advice among several offers, against what it truly earns.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::campaigns::{mean, percent};
use super::world;
use crate::dataset::{Scores, Status, Table};
use crate::results::{OfferPlan, Results};
use crate::spec::SpecFile;

/// The rate of those who get no offer.
const ANYWAY: f64 = 0.1;
/// A response is worth 1.
const COST: f64 = 0.035;
/// The rows on which the true profit of a plan is summed.
const POPULATION: usize = 20_000;

/// The chance that an offer adds, which runs straight from its worst score to its best.
#[derive(Debug, Clone, Copy)]
struct Effect {
    worst: f64,
    best: f64,
}

const FLAT: Effect = Effect {
    worst: 0.06,
    best: 0.06,
};
const FAINT: Effect = Effect {
    worst: 0.03,
    best: 0.07,
};
const STEEP: Effect = Effect {
    worst: -0.02,
    best: 0.14,
};
const LOSING: Effect = Effect {
    worst: 0.015,
    best: 0.015,
};

impl Effect {
    fn at(self, score: f64) -> f64 {
        self.worst + (self.best - self.worst) * score
    }
}

/// Equal arms. Each offer's score is uniform from 0 to 1, and independent of the others.
struct Trial {
    rows_per_arm: usize,
    effects: Vec<Effect>,
}

/// Advising nothing promises and earns 0.
#[derive(Default)]
struct Run {
    promised: f64,
    earned: f64,
    /// None where nothing is advised.
    covered: Option<bool>,
}

/// Percentages: of the runs, or for money, of the best true profit.
#[derive(Debug)]
struct Summary {
    advises: f64,
    overstates: f64,
    covers: f64,
    earns: f64,
}

impl Trial {
    fn new(rows_per_arm: usize, effects: &[Effect]) -> Self {
        Self {
            rows_per_arm,
            effects: effects.to_vec(),
        }
    }

    /// The offers are called 1, 2 and so on, and the control group has the next number.
    fn spec(&self) -> SpecFile {
        let offers = self.effects.len();
        let models: Vec<String> = (1..=offers)
            .map(|offer| format!("{{column: s{offer}, offer: {offer}}}"))
            .collect();
        let yaml = format!(
            "sources: [simulated]\noutcome: y\nmodels: [{}]\ntreatment: {{column: arm, control: {}}}\n\
             campaign: {{cost: {COST}, value: 1, population: {POPULATION}}}",
            models.join(", "),
            offers + 1
        );
        SpecFile::parse("simulation", &yaml).unwrap()
    }

    /// For each row, the score of each offer.
    fn scores(&self, rows: usize, draw: &mut ChaCha8Rng) -> Vec<Vec<f64>> {
        let mut row = || self.effects.iter().map(|_| draw.random()).collect();
        (0..rows).map(|_| row()).collect()
    }

    fn sample(&self, file: &SpecFile, draw: &mut ChaCha8Rng) -> Table {
        let control = self.effects.len();
        let scores = self.scores(self.rows_per_arm * (control + 1), draw);
        let arms = (0..=control).cycle().take(scores.len());
        let status = |(scores, arm): (&Vec<f64>, usize)| {
            let added = self
                .effects
                .get(arm)
                .map_or(0.0, |effect| effect.at(scores[arm]));
            if draw.random_bool(ANYWAY + added) {
                Status::Positive
            } else {
                Status::Negative
            }
        };
        let models = file
            .spec
            .models
            .iter()
            .enumerate()
            .map(|(offer, model)| Scores {
                model: model.clone(),
                values: scores.iter().map(|row| row[offer]).collect(),
                ..Scores::default()
            });
        Table {
            sample: "sample".to_owned(),
            labelled: true,
            status: scores.iter().zip(arms.clone()).map(status).collect(),
            models: models.collect(),
            treated: Some(arms.clone().map(|arm| arm != control).collect()),
            arm: Some(world::categories(control + 1, arms)),
            ..Table::default()
        }
    }

    /// What the `population` truly brings, if each row gets the offer that `choose` gives for its scores.
    fn true_profit(
        &self,
        population: &[Vec<f64>],
        choose: impl Fn(&[f64]) -> Option<usize>,
    ) -> f64 {
        let of_row = |scores: &Vec<f64>| {
            choose(scores).map(|offer| self.effects[offer].at(scores[offer]) - COST)
        };
        population.iter().filter_map(of_row).sum()
    }

    fn run(&self, results: &Results, population: &[Vec<f64>]) -> Run {
        let judged = |promised: f64, low: f64, high: f64, earned: f64| Run {
            promised,
            earned,
            covered: Some((low..=high).contains(&earned)),
        };
        if let Some(plan) = results.advised_mix() {
            let earned = self.true_profit(population, |scores| offer_by(plan, scores));
            return judged(plan.mix.all.profit, plan.mix.low, plan.mix.high, earned);
        }
        // There is one evaluation for each offer, in order.
        let offer = results.lead;
        let Some(advice) = results.evaluations[offer].profit.as_ref().unwrap().advice else {
            return Run::default();
        };
        let earned = self.true_profit(population, |scores| {
            (scores[offer] >= advice.cutoff).then_some(offer)
        });
        judged(
            advice.profit,
            advice.low.unwrap(),
            advice.high.unwrap(),
            earned,
        )
    }

    fn measure(&self, runs: usize, setting: usize) -> Summary {
        let file = self.spec();
        let population = self.scores(POPULATION, &mut world::seeded(setting, runs));
        let run = |run: usize| {
            let table = self.sample(&file, &mut world::seeded(setting, run));
            self.run(&world::results(&file, vec![table]), &population)
        };
        let runs: Vec<Run> = (0..runs).into_par_iter().map(run).collect();
        let best = self.true_profit(&population, |scores| {
            most_gainful(
                self.effects
                    .iter()
                    .zip(scores)
                    .map(|(effect, &score)| effect.at(score) - COST),
            )
        });
        // Where nothing pays, money is measured against the cost of contacting everyone.
        let yardstick = if best > 0.0 {
            best
        } else {
            COST * POPULATION as f64
        };
        let money = |of: fn(&Run) -> f64| 100.0 * mean(runs.iter().map(of)) / yardstick;
        Summary {
            advises: percent(runs.iter().map(|run| run.covered.is_some())),
            overstates: money(|run| run.promised - run.earned),
            covers: percent(runs.iter().filter_map(|run| run.covered)),
            earns: money(|run| run.earned),
        }
    }
}

/// As a reader would follow the plan's table.
fn offer_by(plan: &OfferPlan, scores: &[f64]) -> Option<usize> {
    most_gainful(plan.offers.iter().zip(scores).map(|(offer, &score)| {
        let above = offer.bins.partition_point(|bin| bin.cutoff > score);
        offer.bins[above.min(offer.bins.len() - 1)].gain
    }))
}

fn most_gainful(gains: impl Iterator<Item = f64>) -> Option<usize> {
    let paying = gains.enumerate().filter(|&(_, gain)| gain > 0.0);
    paying
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(offer, _)| offer)
}

#[test]
fn the_best_of_equal_offers_promises_what_it_earns() {
    // 40 runs leave a standard error of about 8 points. The highest of the offers' own estimates overstates by 42.
    let found = Trial::new(1500, &[FLAT; 3]).measure(40, 3000);
    assert!(found.overstates.abs() < 16.0, "{found:?}");
}

#[test]
#[ignore = "takes minutes; prints the book's table"]
fn table() {
    println!(
        "| Offers | Advises | Advice overstates | Interval holds | Earns |\n|---|---|---|---|---|"
    );
    let trials: [(&str, &[Effect]); 7] = [
        ("Two equal ones, with useless scores", &[FLAT; 2]),
        ("Four of those", &[FLAT; 4]),
        ("Two, with faint scores", &[FAINT; 2]),
        ("Two, with good scores", &[STEEP; 2]),
        ("Three of those", &[STEEP; 3]),
        ("One good, and one that loses money", &[STEEP, LOSING]),
        ("Two that lose money", &[LOSING; 2]),
    ];
    for (index, (name, effects)) in trials.into_iter().enumerate() {
        let found = Trial::new(2500, effects).measure(600, 3100 + index);
        println!(
            "| {name} | {:.0} | {:.1} | {:.1} | {:.0} |",
            found.advises, found.overstates, found.covers, found.earns
        );
    }
}
