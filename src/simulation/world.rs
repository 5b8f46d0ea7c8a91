//! A population whose every figure is known, and samples drawn from it.
//!
//! A row has a standard normal trait x, and a chance of being positive that rises with a + bx. The first model's score
//! is that chance, so it is calibrated; the second sees x through noise.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use crate::dataset::{Categories, Dataset, Scores, Status, Table};
use crate::measure::distributions::upper_tail;
use crate::ranking::PerClass;
use crate::results::Results;
use crate::spec::SpecFile;
use crate::{evaluate, findings};

/// A fifth of the rows have a trait above this, and form the upper stratum.
const UPPER_STRATUM: f64 = 0.84;
/// With ties, x is only known to lie between two of these.
const BANDS: [f64; 9] = [-6.0, -1.1, -0.45, 0.1, 0.65, 1.05, 1.5, 2.0, 6.0];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    Ties,
    /// Weights of 1, 2 and 4, with equal chance.
    Weights,
    /// Half of the file is positive, and `true_rate` restates it.
    Oversampled,
    /// Every positive is kept, and about two negatives for each. The weights undo that.
    CaseControl,
    /// The upper stratum is kept, and an eighth of the rest.
    Strata,
    /// Every positive is kept, with a third of the upper stratum's negatives and a twentieth of the others.
    StrataOfNegatives,
    /// A quarter of the lower stratum is kept, and then a fifth of all negatives.
    StrataAndCaseControl,
}

/// How the chance of a positive rises with a + bx.
#[derive(Debug, Clone, Copy)]
pub enum Link {
    Logit,
    Probit,
    /// The complementary log-log, which is not symmetric.
    LogLog,
}

#[derive(Debug, Clone, Copy)]
pub struct World {
    pub kind: Kind,
    /// Whether half of the rows are treated, which adds to their a + bx.
    pub treatment: bool,
    link: Link,
    intercept: f64,
    slope: f64,
    /// The negatives for each positive.
    odds_against: f64,
}

#[derive(Debug, Clone, Copy)]
struct Row {
    x: f64,
    noise: f64,
    positive: bool,
    treated: bool,
    weight: f64,
}

/// Points and probabilities that stand for the standard normal distribution.
fn normal_grid(points: usize) -> impl Iterator<Item = (f64, f64)> + Clone {
    let step = 12.0 / points as f64;
    (0..points)
        .map(move |point| -6.0 + step * point as f64)
        .map(move |from| {
            (
                from + step / 2.0,
                upper_tail(from) - upper_tail(from + step),
            )
        })
}

impl World {
    /// A tenth of the rows are positive. The first model has an AUC of 0.65 or, if `strong`, 0.85, before any ties.
    pub fn new(strong: bool, kind: Kind, treatment: bool) -> Self {
        let intercept = if strong { -3.098 } else { -2.316 };
        let slope = if strong { 1.664 } else { 0.553 };
        Self::shaped(Link::Logit, intercept, slope, kind, treatment)
    }

    pub fn shaped(link: Link, intercept: f64, slope: f64, kind: Kind, treatment: bool) -> Self {
        let mut world = Self {
            kind,
            treatment,
            link,
            intercept,
            slope,
            odds_against: 0.0,
        };
        world.odds_against = 1.0 / world.mean(|x| world.chance(x, false)) - 1.0;
        world
    }

    /// The mean of a function of the trait.
    fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        normal_grid(600).map(|(x, share)| share * of(x)).sum()
    }

    /// One row in this many is kept.
    fn thinning(&self, x: f64, positive: bool) -> f64 {
        let by_stratum = |upper, lower| if x > UPPER_STRATUM { upper } else { lower };
        match (self.kind, positive) {
            (Kind::CaseControl, false) => (self.odds_against / 2.0).max(1.0),
            (Kind::Strata, _) => by_stratum(1.0, 8.0),
            (Kind::StrataOfNegatives, false) => by_stratum(3.0, 20.0),
            (Kind::StrataAndCaseControl, true) => by_stratum(1.0, 4.0),
            (Kind::StrataAndCaseControl, false) => by_stratum(5.0, 20.0),
            _ => 1.0,
        }
    }

    /// What the models see of a trait: with ties, the middle of its band.
    fn seen(&self, x: f64) -> f64 {
        if self.kind != Kind::Ties {
            return x;
        }
        let band = BANDS
            .partition_point(|&edge| edge <= x)
            .clamp(1, BANDS.len() - 1);
        (BANDS[band - 1].max(-2.0) + BANDS[band].min(2.8)) / 2.0
    }

    fn chance(&self, x: f64, treated: bool) -> f64 {
        let effect = if treated {
            0.3 + 0.2 * self.seen(x)
        } else {
            0.0
        };
        let index = self.intercept + self.slope * self.seen(x) + effect;
        match self.link {
            Link::Logit => 1.0 / (1.0 + (-index).exp()),
            Link::Probit => upper_tail(-index),
            Link::LogLog => -(-index.exp()).exp_m1(),
        }
    }

    /// A sample in which `positives` are expected.
    pub fn sample(
        &self,
        file: &SpecFile,
        name: &str,
        positives: usize,
        draw: &mut ChaCha8Rng,
    ) -> Table {
        let rows: Vec<Row> = if self.kind == Kind::Oversampled {
            self.half_positive(positives, draw)
        } else {
            let arms = if self.treatment { 2 } else { 1 };
            let kept_positives = self.mean(|x| self.chance(x, false) / self.thinning(x, true));
            let size = (positives as f64 / kept_positives).round() as usize * arms;
            (0..size).filter_map(|_| self.row_if_kept(draw)).collect()
        };
        let weighted = rows.iter().any(|row| row.weight != 1.0);
        self.table(file, name, &rows, weighted)
    }

    fn row_if_kept(&self, draw: &mut ChaCha8Rng) -> Option<Row> {
        let row = self.row(draw);
        let thinning = self.thinning(row.x, row.positive);
        let is_kept = thinning == 1.0 || draw.random_bool(1.0 / thinning);
        is_kept.then_some(Row {
            weight: row.weight * thinning,
            ..row
        })
    }

    fn row(&self, draw: &mut ChaCha8Rng) -> Row {
        let x = draw.sample(StandardNormal);
        let treated = self.treatment && draw.random_bool(0.5);
        let weight = if self.kind == Kind::Weights {
            f64::from(1 << draw.random_range(0..3))
        } else {
            1.0
        };
        Row {
            x,
            noise: draw.sample(StandardNormal),
            positive: draw.random_bool(self.chance(x, treated)),
            treated,
            weight,
        }
    }

    /// The first so many rows of each class.
    fn half_positive(&self, of_each: usize, draw: &mut ChaCha8Rng) -> Vec<Row> {
        let mut taken = PerClass::<usize>::default();
        let mut rows = Vec::new();
        while rows.len() < 2 * of_each {
            let row = self.row(draw);
            let taken = taken.of_mut(row.positive);
            if *taken < of_each {
                *taken += 1;
                rows.push(row);
            }
        }
        rows
    }

    /// The whole population, as a fine grid of weighted rows.
    pub fn population(&self, file: &SpecFile) -> Table {
        let arms: &[bool] = if self.treatment {
            &[false, true]
        } else {
            &[false]
        };
        let mut rows = Vec::new();
        for (x, of_x) in normal_grid(1200) {
            for ((noise, of_noise), &treated) in
                normal_grid(60).flat_map(|noise| arms.iter().map(move |arm| (noise, arm)))
            {
                let chance = self.chance(x, treated);
                let row = |positive, share: f64| Row {
                    x,
                    noise,
                    positive,
                    treated,
                    weight: of_x * of_noise * share,
                };
                rows.extend([row(true, chance), row(false, 1.0 - chance)]);
            }
        }
        self.table(file, "population", &rows, true)
    }

    fn table(&self, file: &SpecFile, name: &str, rows: &[Row], weighted: bool) -> Table {
        let scores = |(index, model): (usize, &crate::spec::Model)| {
            let score = |row: &Row| {
                if index == 0 {
                    self.chance(row.x, false)
                } else {
                    self.seen(0.85 * row.x + 0.527 * row.noise)
                }
            };
            Scores {
                model: model.clone(),
                values: rows.iter().map(score).collect(),
                ..Scores::default()
            }
        };
        Table {
            sample: name.to_owned(),
            labelled: true,
            status: rows
                .iter()
                .map(|row| {
                    if row.positive {
                        Status::Positive
                    } else {
                        Status::Negative
                    }
                })
                .collect(),
            models: file.spec.models.iter().enumerate().map(scores).collect(),
            weight: weighted.then(|| rows.iter().map(|row| row.weight).collect()),
            treated: self
                .treatment
                .then(|| rows.iter().map(|row| row.treated).collect()),
            ..Table::default()
        }
    }
}

pub fn categories(count: usize, codes: impl Iterator<Item = usize>) -> Categories {
    Categories {
        has_declared_order: false,
        names: (1..=count).map(|name| name.to_string()).collect(),
        codes: codes.map(|code| code as u16).collect(),
    }
}

/// A spec for the two models, with `more` lines.
pub fn spec(more: &str) -> SpecFile {
    let yaml = format!(
        "sources: [simulated]\noutcome: y\nmodels: [{{column: a, probability: true}}, b]\n{more}"
    );
    SpecFile::parse("simulation", &yaml).unwrap()
}

pub fn results(file: &SpecFile, tables: Vec<Table>) -> Results {
    let (mut results, _) = evaluate::evaluate(
        file,
        Dataset {
            tables,
            ..Dataset::default()
        },
    )
    .unwrap();
    findings::conclude(&mut results);
    results
}

pub fn seeded(setting: usize, run: usize) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(((setting as u64) << 32) + run as u64)
}
