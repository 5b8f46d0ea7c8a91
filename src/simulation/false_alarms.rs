//! How often a report on sound models raises an alarm that rests on a test.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::world::{self, Kind, Link, World};
use crate::dataset::{Feature, Table};
use crate::results::{Code, Results, Side};
use crate::spec::SpecFile;

/// The limits lie close to the true figures, so that chance takes many a small group past them.
const ASKED: &str = "
segments: [region, channel]
period: month
decision: {depth: 20%}
protected: [channel]
features: [region, age, income]
checks:
  - {measure: gini_ratio, red: 0.9}
  - {measure: psi, amber: 0.1, by: month}
  - {measure: observed_expected, amber: 0.1, by: region}
  - {measure: share_ratio, amber: 0.9}
  - {measure: feature_psi, amber: 0.01}
";
const BLANK_SCORES: f64 = 0.02;
const CHANNELS: usize = 3;

/// The size of a report: its expected positives in each sample, and its number of regions, months and grades.
#[derive(Clone, Copy)]
struct Size {
    positives: usize,
    groups: usize,
}

/// How many reports have each kind of alarm.
#[derive(Debug, Clone, Copy, Default)]
struct Alarms {
    findings: usize,
    findings_or_checks: usize,
    gaps: usize,
}

fn sample(world: World, file: &SpecFile, name: &str, size: Size, draw: &mut ChaCha8Rng) -> Table {
    let mut table = world.sample(file, name, size.positives, draw);
    let rows = table.status.len();
    let mut at_random =
        |count| world::categories(count, (0..rows).map(|_| draw.random_range(0..count)));
    table.segments = vec![at_random(size.groups), at_random(CHANNELS)];
    table.period = Some(at_random(size.groups));
    let region = Feature::Names(table.segments[0].clone());
    let mut numbers = |most: u32| {
        Feature::Numbers(
            (0..rows)
                .map(|_| draw.random_range(0..most).into())
                .collect(),
        )
    };
    table.features = vec![region, numbers(60), numbers(100_000)];
    let graded = &mut table.models[0];
    let grade = |score: &f64| ((score.sqrt() * size.groups as f64) as usize).min(size.groups - 1);
    graded.grade = Some(world::categories(
        size.groups,
        graded.values.iter().map(grade),
    ));
    for score in &mut graded.values {
        if draw.random_bool(BLANK_SCORES) {
            *score = f64::NAN;
        }
    }
    table
}

fn has_tested_finding(results: &Results) -> bool {
    let is_fact = |code| {
        matches!(
            code,
            Code::ExcludedRows | Code::HeavyTies | Code::FewPositives
        )
    };
    results
        .findings
        .iter()
        .any(|finding| !is_fact(finding.code))
}

/// A whole sample is judged by its figure alone, with no test.
fn fails_a_group(results: &Results) -> bool {
    results
        .checks
        .iter()
        .any(|check| (check.group.is_some() || check.feature.is_some()) && check.status.is_broken())
}

/// On page one, which speaks of the first model.
fn states_a_gap(results: &Results) -> bool {
    let in_use = &results.evaluations[results.focus[0]];
    let mut lines = results
        .fairness
        .iter()
        .filter(|line| line.model == in_use.model && line.sample == in_use.sample);
    lines.any(|line| {
        { line.gaps }
            .each_mut()
            .iter()
            .any(|gap| gap.side != Side::Unclear)
    })
}

/// Over `runs` reports on two samples of one population.
fn alarms(world: World, size: Size, runs: usize, setting: usize) -> Alarms {
    let file = world::spec(ASKED);
    let run = |run: usize| {
        let mut draw = world::seeded(setting, run);
        let tables =
            ["development", "validation"].map(|name| sample(world, &file, name, size, &mut draw));
        let results = world::results(&file, tables.into());
        let found = has_tested_finding(&results);
        Alarms {
            findings: found.into(),
            findings_or_checks: (found || fails_a_group(&results)).into(),
            gaps: states_a_gap(&results).into(),
        }
    };
    (0..runs)
        .into_par_iter()
        .map(run)
        .reduce(Alarms::default, |a, b| Alarms {
            findings: a.findings + b.findings,
            findings_or_checks: a.findings_or_checks + b.findings_or_checks,
            gaps: a.gaps + b.gaps,
        })
}

#[test]
fn at_most_one_sound_report_in_ten_is_alarmed() {
    let found = alarms(
        World::new(true, Kind::Plain, false),
        Size {
            positives: 150,
            groups: 5,
        },
        80,
        50,
    );
    assert!(
        found.findings_or_checks <= 8 && found.gaps <= 8,
        "{found:?}"
    );
}

#[test]
#[ignore = "takes minutes; prints the table that the book sums up"]
fn table() {
    const RUNS: usize = 300;
    let sizes = [(50, 5), (500, 5), (500, 50), (3000, 50)]
        .map(|(positives, groups)| Size { positives, groups });
    println!(
        "| Data | Positives | Groups | A finding | A finding or a check | A gap |\n|---|---|---|---|---|---|"
    );
    let mut setting = 5000;
    for kind in [
        Kind::Plain,
        Kind::Ties,
        Kind::Weights,
        Kind::StrataAndCaseControl,
    ] {
        let worlds = [
            World::shaped(Link::Probit, -1.8, 0.7, kind, false),
            World::shaped(Link::LogLog, -1.6, 0.5, kind, false),
        ];
        for size in sizes {
            let found = worlds.map(|world| {
                setting += 1;
                alarms(world, size, RUNS, setting)
            });
            let percent = |count: fn(&Alarms) -> usize| {
                100.0 * found.iter().map(count).sum::<usize>() as f64 / (RUNS * worlds.len()) as f64
            };
            println!(
                "| {kind:?} | {} | {} | {:.1} | {:.1} | {:.1} |",
                size.positives,
                size.groups,
                percent(|found| found.findings),
                percent(|found| found.findings_or_checks),
                percent(|found| found.gaps),
            );
        }
    }
}
