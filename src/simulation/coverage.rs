//! How often each 95% interval holds the population's figure.

use std::collections::BTreeMap;

use rand::RngExt;
use rayon::prelude::*;

use super::world::{self, Kind, World};
use crate::measure::interval::{Estimate, Interval};
use crate::results::{Results, Side};

const SIZES: [usize; 4] = [50, 200, 1000, 5000];
const RUNS: [usize; SIZES.len()] = [10_000, 5000, 5000, 5000];

/// An interval's kind, and which of that kind it is.
type Name = (&'static str, usize);

/// Every interval in `found` where the population lets `positives` rows expect ten on each side, and whether it holds.
fn held(found: &Results, truth: &Results, positives: f64) -> Vec<(Name, bool)> {
    let ours = &found.evaluations[0];
    let theirs = &truth.evaluations[0];
    let mut all = Vec::new();
    let mut note = |kind, index, interval: Option<Interval>, truth: Option<f64>| {
        all.push((
            (kind, index),
            interval
                .zip(truth)
                .is_some_and(|(Interval { low, high }, truth)| low <= truth && truth <= high),
        ));
    };
    let enough = |gain: f64| gain.min(1.0 - gain) * positives >= 10.0;
    if let Some((uplift, true_uplift)) = ours.uplift.as_ref().zip(theirs.uplift.as_ref()) {
        note(
            "Overall uplift",
            0,
            uplift.all.uplift.interval(),
            true_uplift.overall,
        );
        for (index, (bin, truth)) in uplift.bins.iter().zip(&true_uplift.bins).enumerate() {
            if truth.control_rate.unwrap() * positives >= 10.0 {
                note(
                    "Uplift in a bin",
                    index,
                    bin.uplift.interval(),
                    truth.uplift.value,
                );
            }
        }
        return all;
    }
    note(
        "AUC and Gini",
        0,
        ours.auc.estimate().interval(),
        theirs.auc.value,
    );
    for (index, (depth, true_depth)) in ours
        .depths
        .iter()
        .zip(&theirs.depths)
        .enumerate()
        .filter(|(_, (_, truth))| enough(truth.gain))
    {
        note(
            "Gain and lift at a depth",
            index,
            Some(Interval::new(depth.gain_low, depth.gain_high)),
            Some(true_depth.gain),
        );
        let [ours, theirs] =
            [found, truth].map(|results| results.comparisons[0].depths[index].gain_difference);
        note("Difference in gain", index, ours.interval(), theirs.value);
    }
    for (index, (bin, truth)) in ours
        .bins
        .iter()
        .zip(&theirs.bins)
        .enumerate()
        .filter(|(_, (_, truth))| enough(truth.lift / 10.0))
    {
        note(
            "Rate in a bin",
            index,
            Some(Interval::new(bin.rate_low, bin.rate_high)),
            Some(truth.rate),
        );
    }
    let pair = &found.comparisons[0];
    note(
        "Difference in AUC",
        0,
        Interval::of(pair.low, pair.high),
        Some(truth.comparisons[0].auc_difference),
    );
    let calibration = ours.calibration.as_ref().unwrap();
    note(
        "Observed ÷ expected",
        0,
        calibration.observed_expected.interval(),
        Some(1.0),
    );
    note(
        "Calibration intercept",
        0,
        Interval::of(calibration.intercept_low, calibration.intercept_high),
        Some(0.0),
    );
    note(
        "Calibration slope",
        0,
        Interval::of(calibration.slope_low, calibration.slope_high),
        Some(1.0),
    );
    let half = &ours.groups[0];
    note(
        "Rate in a group or grade",
        0,
        half.rate.interval(),
        theirs.base_rate,
    );
    all
}

/// The share of `runs` samples in which each interval held.
fn coverage(world: World, positives: usize, runs: usize, setting: usize) -> BTreeMap<Name, f64> {
    let common = "depths: [0.1, 0.2, 0.3, 0.5]\nsegments: [half]\n".to_owned();
    let truth = world::results(
        &world::spec(&common),
        vec![world.population(&world::spec(&common))],
    );
    let restated = format!("true_rate: {}", truth.evaluations[0].base_rate.unwrap());
    let file = world::spec(
        &(common
            + if world.kind == Kind::Oversampled {
                &restated
            } else {
                ""
            }),
    );
    let run = |run: usize| {
        let mut draw = world::seeded(setting, run);
        let mut table = world.sample(&file, "sample", positives, &mut draw);
        table.segments = vec![world::categories(
            2,
            (0..table.status.len()).map(|_| draw.random_range(0..2)),
        )];
        let found = world::results(&file, vec![table]);
        (
            held(&found, &truth, positives as f64),
            found.evaluations[0].auc,
        )
    };
    let (mut outcomes, areas): (Vec<_>, Vec<_>) = (0..runs).into_par_iter().map(run).unzip();
    for (pair, outcome) in areas
        .windows(2)
        .zip(&mut outcomes)
        .filter(|_| !world.treatment)
    {
        let change = Estimate::normal(
            pair[1].value.unwrap() - pair[0].value.unwrap(),
            Some(pair[0].variance.unwrap() + pair[1].variance.unwrap()),
            1.959964,
        );
        outcome.push((("Change in AUC", 0), Side::of(change, 0.0) == Side::Unclear));
    }
    let mut counts: BTreeMap<Name, (f64, f64)> = BTreeMap::new();
    for (name, held) in outcomes.into_iter().flatten() {
        let (hits, all) = counts.entry(name).or_default();
        *hits += f64::from(held);
        *all += 1.0;
    }
    counts
        .into_iter()
        .map(|(name, (hits, all))| (name, hits / all))
        .collect()
}

#[test]
fn intervals_hold_about_as_often_as_they_claim() {
    // 150 runs leave a standard error of 1.8 points, so only a real fault falls to 88%.
    for (setting, (kind, treatment)) in [
        (Kind::Ties, false),
        (Kind::Weights, false),
        (Kind::Plain, true),
    ]
    .into_iter()
    .enumerate()
    {
        for (name, share) in coverage(World::new(true, kind, treatment), 100, 150, setting) {
            assert!(share > 0.88, "{name:?} with {kind:?} held in {share}");
        }
    }
}

#[test]
#[ignore = "takes minutes; prints the book's table"]
fn table() {
    let mut cells: BTreeMap<(&str, usize), [Vec<f64>; SIZES.len()]> = BTreeMap::new();
    let kinds = [Kind::Plain, Kind::Ties, Kind::Weights, Kind::Oversampled];
    let mut setting = 100;
    for (column, positives) in SIZES.into_iter().enumerate() {
        for (row, kind) in kinds.into_iter().enumerate() {
            for (strong, treatment) in [(false, false), (true, false), (false, true), (true, true)]
            {
                setting += 1;
                let runs = RUNS[column];
                if !treatment || kind != Kind::Oversampled {
                    for ((name, _), share) in coverage(
                        World::new(strong, kind, treatment),
                        positives,
                        runs,
                        setting,
                    ) {
                        cells.entry((name, row)).or_default()[column].push(100.0 * share);
                    }
                }
            }
        }
    }
    println!(
        "| Interval | Data | {} |\n|---|---|---|---|---|---|",
        SIZES.map(|size| size.to_string()).join(" | ")
    );
    for ((name, row), columns) in cells {
        let spread = |shares: Vec<f64>| {
            let ends = [f64::min, f64::max].map(|end| shares.iter().copied().reduce(end));
            ends[0]
                .zip(ends[1])
                .map_or("–".to_owned(), |(least, most)| {
                    format!("{least:.1}–{most:.1}")
                })
        };
        println!(
            "| {name} | {:?} | {} |",
            kinds[row],
            columns.map(spread).join(" | ")
        );
    }
}
