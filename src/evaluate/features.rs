//! The shift in each input column, from the reference to every other sample.

use std::collections::BTreeMap;

use foldhash::HashSet;
use rayon::prelude::*;

use super::population::{Masses, Population};
use super::rank::RankedModel;
use super::settings::Settings;
use crate::dataset::{Feature, Table};
use crate::measure::bins;
use crate::measure::psi::{self, Baseline, Spread};
use crate::measure::significance::{holm, is_significant};
use crate::ranking::{Mass, Ranking};
use crate::results::{FeatureBin, FeatureShift, ShiftSize, Values, ValuesKind};
use crate::spec::{Bins, Ties, limits};

const DECILE_COUNT: usize = 10;
const DECILES: Bins = Bins::Count(DECILE_COUNT as u32);
/// A name gets a bin of its own from this share of either sample. Rarer ones would add only noise.
const LEAST_SHARE: f64 = 0.005;
/// It needs so many rows too, so that no report shows the value of a single person.
const LEAST_ROWS: f64 = 10.0;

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
        (Feature::Numbers(old), Feature::Numbers(new))
            if has_more_values(old, DECILE_COUNT) || has_more_values(new, limits::GROUPS) =>
        {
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
    // An input with the same single value in both samples has not moved.
    let is_constant = pairs.len() == 1;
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
        psi: if is_constant { Some(0.0) } else { found.psi },
        psi_critical: found.critical,
        p: found.p,
        p_adjusted: None,
        shift: ShiftSize::Unknown,
        bins: bins.collect(),
    }
}

/// Flags and codes are counted by value, since deciles would pool a new value with an old one.
fn has_more_values(values: &[f64], most: usize) -> bool {
    let mut seen = HashSet::default();
    let known = values.iter().filter(|value| !value.is_nan());
    known
        .filter(|value| seen.insert(value.to_bits()))
        .nth(most)
        .is_some()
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
    let number = |pair: &Pair| {
        pair.values
            .name
            .as_ref()
            .and_then(|name| name.parse().ok())
            .unwrap_or(f64::INFINITY)
    };
    pairs.sort_by(|a, b| number(a).total_cmp(&number(b)));
    pairs.extend([rare, blank]);
    pairs
}
