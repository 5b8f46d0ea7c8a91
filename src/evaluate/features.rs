//! The shift in each input column, from the reference to every other sample.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::rank::{self, RankedModel};
use super::scored::restated_weights;
use super::settings::Settings;
use crate::dataset::{Feature, Status, Table};
use crate::measure::bins;
use crate::measure::psi::{self, Baseline, Spread};
use crate::measure::significance::{holm, is_significant};
use crate::ranking::{Mass, MassSum, Ranking, Weighing};
use crate::results::{FeatureBin, FeatureShift, ShiftSize, Values, ValuesKind};
use crate::spec::{Bins, Direction, Ties};

const DECILES: Bins = Bins::Count(10);
/// A name gets a bin of its own from this share of either sample. Rarer ones would add only noise.
const LEAST_SHARE: f64 = 0.005;
/// It needs so many rows too, so that no report shows the value of a single person.
const LEAST_ROWS: f64 = 10.0;

/// The rows of one sample, as they count towards its population.
struct Population<'a> {
    table: &'a Table,
    restated: Option<Vec<f64>>,
    /// `Negative` for every row that counts.
    status: Vec<Status>,
}

/// What both samples have in one bin.
struct Pair {
    values: Values,
    before: f64,
    after: f64,
}

/// Sample by sample, the largest first.
pub fn shifts(
    settings: &Settings,
    tables: &[Table],
    ranked: &[Vec<RankedModel>],
    reference: &str,
) -> Vec<FeatureShift> {
    if settings.spec.features.is_empty() {
        return Vec::new();
    }
    let mut samples: Vec<_> = tables.iter().zip(ranked).collect();
    samples.dedup_by_key(|(table, _)| table.sample.clone());
    let populations = samples
        .into_iter()
        .map(|(table, models)| Population::new(table, &models[0].ranking));
    let (references, others): (Vec<_>, Vec<_>) =
        populations.partition(|population| population.table.sample == reference);
    let mut all = Vec::new();
    for sample in &others {
        let features = (0..settings.spec.features.len()).into_par_iter();
        let mut own: Vec<FeatureShift> = features
            .map(|feature| shift(settings, feature, &references[0], sample))
            .collect();
        own.sort_by(|a, b| {
            b.psi
                .unwrap_or_default()
                .total_cmp(&a.psi.unwrap_or_default())
        });
        all.extend(own);
    }
    judge(&mut all, settings.confidence);
    all
}

fn judge(shifts: &mut [FeatureShift], confidence: f64) {
    let p_values: Vec<Option<f64>> = shifts.iter().map(|line| line.p).collect();
    for (line, adjusted) in shifts.iter_mut().zip(holm(&p_values)) {
        line.p_adjusted = adjusted;
        line.shift = ShiftSize::of(line.psi, is_significant(adjusted, confidence));
    }
}

fn shift(
    settings: &Settings,
    feature: usize,
    reference: &Population,
    sample: &Population,
) -> FeatureShift {
    let before = reference.mass_where(|_| true);
    let after = sample.mass_where(|_| true);
    let mut pairs = match (
        &reference.table.features[feature],
        &sample.table.features[feature],
    ) {
        (Feature::Numbers(old), Feature::Numbers(new)) => {
            let blank = Pair {
                values: Values::default(),
                before: reference.mass_where(|row| old[row].is_nan()).weight,
                after: sample.mass_where(|row| new[row].is_nan()).weight,
            };
            let mut pairs = by_deciles(&reference.ranking(old), &sample.ranking(new));
            pairs.push(blank);
            pairs
        }
        (old, new) => by_name(&reference.masses(old), &sample.masses(new), before, after),
    };
    pairs.retain(|pair| pair.before > 0.0 || pair.after > 0.0);
    let spread = |whole: Mass, weight: fn(&Pair) -> f64| Spread {
        shares: pairs
            .iter()
            .map(|pair| weight(pair) / whole.weight)
            .collect(),
        size: whole.effective(),
    };
    let found = psi::between(
        &spread(before, |pair| pair.before),
        &spread(after, |pair| pair.after),
        settings.confidence,
    );
    let bins = pairs
        .into_iter()
        .zip(found.bins)
        .map(|(pair, bin)| FeatureBin {
            values: pair.values,
            reference_share: bin.reference_share,
            share: bin.share,
            contribution: bin.contribution,
        });
    FeatureShift {
        feature: settings.spec.features[feature].clone(),
        reference: reference.table.sample.clone(),
        sample: sample.table.sample.clone(),
        psi: found.psi,
        psi_critical: found.critical,
        p: found.p,
        p_adjusted: None,
        shift: ShiftSize::Unknown,
        bins: bins.collect(),
    }
}

fn by_deciles(old: &Ranking, new: &Ranking) -> Vec<Pair> {
    let edges = if old.is_empty() {
        Vec::new()
    } else {
        bins::edges(old, &DECILES, Ties::Share).unwrap_or_default()
    };
    let baseline = Baseline::new(old, &edges);
    let weights = baseline.weights(old).into_iter().zip(baseline.weights(new));
    let pair = |(index, (before, after))| {
        let end = baseline.end_of(index);
        let kind = match end {
            Some(end) if end.is_included => ValuesKind::UpTo,
            Some(_) => ValuesKind::Below,
            None => ValuesKind::Higher,
        };
        Pair {
            values: Values {
                kind,
                bound: end.map(|end| end.value),
                name: None,
            },
            before,
            after,
        }
    };
    weights.enumerate().map(pair).collect()
}

/// A name as it is written, and its rows. They are listed by the name in lower case.
type Masses = BTreeMap<String, (String, Mass)>;

fn by_name(old: &Masses, new: &Masses, before: Mass, after: Mass) -> Vec<Pair> {
    let pooled = |kind| Pair {
        values: Values {
            kind,
            ..Values::default()
        },
        before: 0.0,
        after: 0.0,
    };
    let mut rare = pooled(ValuesKind::Rare);
    let mut blank = pooled(ValuesKind::Blank);
    let mut pairs = Vec::new();
    let names: BTreeMap<&String, &String> = new
        .iter()
        .chain(old)
        .map(|(key, (name, _))| (key, name))
        .collect();
    for (key, name) in names {
        let mass_in = |masses: &Masses| masses.get(key).map(|(_, mass)| *mass).unwrap_or_default();
        let is_common = |mass: Mass, whole: Mass| {
            mass.count >= LEAST_ROWS && mass.weight >= LEAST_SHARE * whole.weight
        };
        let pair = if name.is_empty() {
            &mut blank
        } else if is_common(mass_in(old), before) || is_common(mass_in(new), after) {
            let values = Values {
                kind: ValuesKind::Name,
                bound: None,
                name: Some(name.clone()),
            };
            pairs.push(Pair {
                values,
                before: mass_in(old).weight,
                after: mass_in(new).weight,
            });
            continue;
        } else {
            &mut rare
        };
        pair.before += mass_in(old).weight;
        pair.after += mass_in(new).weight;
    }
    pairs.extend([rare, blank]);
    pairs
}

impl<'a> Population<'a> {
    /// `labelled` tells how `true_rate` reweights the classes.
    fn new(table: &'a Table, labelled: &Ranking) -> Self {
        let weighing = rank::weighing(table);
        let status_of = |row| {
            if weighing.weight_of(row) > 0.0 {
                Status::Negative
            } else {
                Status::ZeroWeight
            }
        };
        Self {
            table,
            restated: restated_weights(table, &weighing, labelled),
            status: (0..table.status.len()).map(status_of).collect(),
        }
    }

    fn weighing(&self) -> Weighing<'_> {
        let weights = self.restated.as_deref().or(self.table.weight.as_deref());
        Weighing::new(self.table.repeats.as_deref(), weights)
    }

    fn rows(&self) -> impl Iterator<Item = usize> {
        (0..self.status.len()).filter(|&row| self.status[row] == Status::Negative)
    }

    fn mass_where(&self, keep: impl Fn(usize) -> bool) -> Mass {
        let weighing = self.weighing();
        let mut sum = MassSum::default();
        for row in self.rows().filter(|&row| keep(row)) {
            weighing.add_row(&mut sum, row);
        }
        weighing.mass(&sum)
    }

    /// The lowest value first.
    fn ranking(&self, values: &[f64]) -> Ranking {
        let weighing = self.weighing();
        if weighing.is_plain() {
            Ranking::of_scores(values.to_vec(), &self.status, Direction::LessLikely)
        } else {
            Ranking::of_rows(
                values.to_vec(),
                &self.status,
                Direction::LessLikely,
                &weighing,
            )
        }
    }

    /// Numbers count as names where the other sample has text among them, such as "4+".
    fn masses(&self, feature: &Feature) -> Masses {
        let weighing = self.weighing();
        let mut sums: BTreeMap<String, MassSum> = BTreeMap::new();
        match feature {
            Feature::Names(column) => {
                let mut by_code = vec![MassSum::default(); column.names.len()];
                for row in self.rows() {
                    weighing.add_row(&mut by_code[usize::from(column.codes[row])], row);
                }
                sums.extend(column.names.iter().cloned().zip(by_code));
            }
            Feature::Numbers(values) => {
                for row in self.rows() {
                    let name = if values[row].is_nan() {
                        String::new()
                    } else {
                        values[row].to_string()
                    };
                    weighing.add_row(sums.entry(name).or_default(), row);
                }
            }
        }
        let entry =
            |(name, sum): (String, MassSum)| (name.to_lowercase(), (name, weighing.mass(&sum)));
        sums.into_iter().map(entry).collect()
    }
}
