//! How often each 95% interval holds the population's figure, and each test at 5% lets a true claim stand.

use std::collections::BTreeMap;

use rand::RngExt;
use rayon::prelude::*;

use super::world::{self, Kind, Link, World};
use crate::measure::auc_groups;
use crate::measure::calibration::Calibration;
use crate::measure::distributions::z_for;
use crate::measure::interval::Interval;
use crate::measure::uplift::Uplift;
use crate::results::{Evaluation, Results};

const CONFIDENCE: f64 = 0.95;
/// A depth or a bin counts where it expects this many positives on each side.
const LEAST_POSITIVES: f64 = 10.0;
const SPEC: &str = "depths: [0.1, 0.2, 0.3, 0.5]\nsegments: [half]\n";
const KINDS: [Kind; 8] = [
    Kind::Plain,
    Kind::Ties,
    Kind::Weights,
    Kind::Oversampled,
    Kind::CaseControl,
    Kind::Strata,
    Kind::StrataOfNegatives,
    Kind::StrataAndCaseControl,
];

/// An interval's kind, and which of that kind it is.
type Name = (&'static str, usize);

/// The intervals of one sample, and whether each holds.
struct Trial {
    /// How many positives the sample expects.
    positives: f64,
    held: Vec<(Name, bool)>,
}

impl Trial {
    fn of(found: &Results, truth: &Results, positives: usize) -> Self {
        let mut trial = Self {
            positives: positives as f64,
            held: Vec::new(),
        };
        let ours = &found.evaluations[0];
        let theirs = &truth.evaluations[0];
        if let Some((uplift, true_uplift)) = ours.uplift.as_ref().zip(theirs.uplift.as_ref()) {
            trial.uplift(uplift, true_uplift);
        } else {
            trial.ranking(ours, theirs);
            trial.comparison(found, truth);
            trial.calibration(ours.calibration.as_ref().unwrap());
        }
        trial
    }

    /// An interval that is missing does not hold.
    fn note(&mut self, name: Name, interval: Option<Interval>, truth: impl Into<Option<f64>>) {
        let truth = truth.into().unwrap();
        let holds = interval.is_some_and(|Interval { low, high }| low <= truth && truth <= high);
        self.held.push((name, holds));
    }

    fn note_test(&mut self, kind: &'static str, p: Option<f64>) {
        self.held
            .extend(p.map(|p| ((kind, 0), p >= 1.0 - CONFIDENCE)));
    }

    fn counts(&self, share_of_positives: f64) -> bool {
        share_of_positives.min(1.0 - share_of_positives) * self.positives >= LEAST_POSITIVES
    }

    fn uplift(&mut self, ours: &Uplift, truth: &Uplift) {
        self.note(
            ("Overall uplift", 0),
            ours.all.uplift.interval(),
            truth.overall,
        );
        for (index, (bin, true_bin)) in ours.bins.iter().zip(&truth.bins).enumerate() {
            let lift = true_bin.control_rate.unwrap() / truth.all.control_rate.unwrap();
            if self.counts(lift * true_bin.share) {
                self.note(
                    ("Uplift in a bin", index),
                    bin.uplift.interval(),
                    true_bin.uplift.value,
                );
            }
        }
    }

    fn ranking(&mut self, ours: &Evaluation, truth: &Evaluation) {
        self.note(
            ("AUC and Gini", 0),
            ours.auc.estimate().interval(),
            truth.auc.value,
        );
        self.note(
            ("Rate in a group or grade", 0),
            ours.groups[0].rate.interval(),
            truth.base_rate,
        );
        for (index, (depth, truth)) in ours.depths.iter().zip(&truth.depths).enumerate() {
            if self.counts(truth.gain) {
                let interval = Interval::new(depth.gain_low, depth.gain_high);
                self.note(
                    ("Gain and lift at a depth", index),
                    Some(interval),
                    truth.gain,
                );
            }
        }
        for (index, (bin, truth)) in ours.bins.iter().zip(&truth.bins).enumerate() {
            if self.counts(truth.lift / 10.0) {
                let interval = Interval::new(bin.rate_low, bin.rate_high);
                self.note(("Rate in a bin", index), Some(interval), truth.rate);
            }
        }
    }

    fn comparison(&mut self, found: &Results, truth: &Results) {
        let pair = &found.comparisons[0];
        let true_pair = &truth.comparisons[0];
        self.note(
            ("Difference in AUC", 0),
            Interval::of(pair.low, pair.high),
            true_pair.auc_difference,
        );
        for (index, depth) in truth.evaluations[0].depths.iter().enumerate() {
            if self.counts(depth.gain) {
                self.note(
                    ("Difference in gain", index),
                    pair.depths[index].gain_difference.interval(),
                    true_pair.depths[index].gain_difference.value,
                );
            }
        }
    }

    fn calibration(&mut self, ours: &Calibration) {
        let intercept = Interval::of(ours.intercept_low, ours.intercept_high);
        self.note(
            ("Observed ÷ expected", 0),
            ours.observed_expected.interval(),
            1.0,
        );
        self.note(("Calibration intercept", 0), intercept, 0.0);
        self.note(
            ("Calibration slope", 0),
            ours.slope_estimate().interval(),
            1.0,
        );
        self.note_test("Spiegelhalter's test", ours.spiegelhalter_p);
        self.note_test("Hosmer–Lemeshow test", ours.hosmer_lemeshow_p);
        self.note_test("Calibration tests together", ours.p);
    }
}

/// The share of `runs` samples in which each interval held.
fn coverage(world: World, positives: usize, runs: usize, setting: usize) -> BTreeMap<Name, f64> {
    let mut file = world::spec(SPEC);
    let truth = world::results(&file, vec![world.population(&file)]);
    if world.kind == Kind::Oversampled {
        let rate = truth.evaluations[0].base_rate.unwrap();
        file = world::spec(&format!("{SPEC}true_rate: {rate}"));
    }
    let run = |run: usize| {
        let mut draw = world::seeded(setting, run);
        let mut table = world.sample(&file, "sample", positives, &mut draw);
        let halves = (0..table.status.len()).map(|_| draw.random_range(0..2));
        table.segments = vec![world::categories(2, halves)];
        let found = world::results(&file, vec![table]);
        (
            Trial::of(&found, &truth, positives),
            found.evaluations[0].auc,
        )
    };
    let (mut trials, areas): (Vec<_>, Vec<_>) = (0..runs).into_par_iter().map(run).unzip();
    if !world.treatment {
        let z = z_for(CONFIDENCE);
        for (pair, trial) in areas.windows(2).zip(&mut trials) {
            let change = auc_groups::change(pair[0], pair[1], z).unwrap();
            trial.note(("Change in AUC", 0), change.estimate.interval(), 0.0);
        }
    }
    let mut outcomes: BTreeMap<Name, Vec<bool>> = BTreeMap::new();
    for (name, held) in trials.into_iter().flat_map(|trial| trial.held) {
        outcomes.entry(name).or_default().push(held);
    }
    let share =
        |held: &[bool]| held.iter().filter(|&&held| held).count() as f64 / held.len() as f64;
    outcomes
        .into_iter()
        // A test that mostly has no value is measured on too few runs.
        .filter(|(_, held)| held.len() > runs / 2)
        .map(|(name, held)| (name, share(&held)))
        .collect()
}

#[test]
fn intervals_hold_about_as_often_as_they_claim() {
    let settings = [
        (Kind::Ties, false),
        (Kind::Weights, false),
        (Kind::Plain, true),
        (Kind::StrataAndCaseControl, false),
    ];
    // 150 runs leave a standard error of 1.8 points, so only a real fault falls to 88%.
    for (setting, (kind, treatment)) in settings.into_iter().enumerate() {
        for (name, share) in coverage(World::new(true, kind, treatment), 100, 150, setting) {
            assert!(share > 0.88, "{name:?} with {kind:?} held in {share}");
        }
    }
}

/// Worlds unlike those of `World::new`, on which the methods were chosen.
fn other_worlds(kind: Kind, treatment: bool) -> [World; 3] {
    [
        World::shaped(Link::Probit, -2.04, 0.6, kind, treatment),
        World::shaped(Link::LogLog, -1.7, 0.9, kind, treatment),
        World::shaped(Link::Logit, -0.9, 0.8, kind, treatment),
    ]
}

/// For each kind of interval, its least coverage in any of the other worlds, at any depth or bin.
fn least_coverage(kind: Kind, positives: usize, runs: usize) -> BTreeMap<&'static str, f64> {
    let mut worlds = other_worlds(kind, false).to_vec();
    if kind != Kind::Oversampled {
        worlds.extend(other_worlds(kind, true));
    }
    let mut least = BTreeMap::new();
    for (index, world) in worlds.into_iter().enumerate() {
        let setting = 100 * positives + 10 * kind as usize + index;
        for ((name, _), share) in coverage(world, positives, runs, setting) {
            let lowest = least.entry(name).or_insert(share);
            *lowest = share.min(*lowest);
        }
    }
    least
}

#[test]
#[ignore = "takes minutes; prints the book's table"]
fn table() {
    const RUNS: usize = 600;
    let columns =
        KINDS.map(|kind| [50, 300].map(|positives| least_coverage(kind, positives, RUNS)));
    println!(
        "| Interval or test | {} |",
        KINDS.map(|kind| format!("{kind:?}")).join(" | ")
    );
    for name in columns[0][1].keys() {
        let percent = |least: &BTreeMap<&str, f64>| {
            least
                .get(name)
                .map_or("–".to_owned(), |share| format!("{:.0}", 100.0 * share))
        };
        let cells = columns
            .each_ref()
            .map(|sizes| sizes.each_ref().map(percent).join(" / "));
        println!("| {name} | {} |", cells.join(" | "));
    }
}
