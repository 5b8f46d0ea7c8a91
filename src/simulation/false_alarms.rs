//! How often a report on sound models carries a finding that rests on a test.

use rand::RngExt;
use rayon::prelude::*;

use super::world::{self, Kind, World};
use crate::results::Code;

/// Two samples of one population, with `groups` segments, periods and grades, and 2% of scores blank.
fn false_alarm_rate(
    world: World,
    positives: usize,
    groups: usize,
    runs: usize,
    setting: usize,
) -> f64 {
    let file = world::spec("segments: [region, channel]\nperiod: month");
    let alarmed = |&run: &usize| {
        let mut draw = world::seeded(setting, run);
        let tables = ["development", "validation"].map(|name| {
            let mut table = world.sample(&file, name, positives, &mut draw);
            let rows = table.status.len();
            let [region, channel, month] = [groups, 3, groups].map(|count| {
                world::categories(count, (0..rows).map(|_| draw.random_range(0..count)))
            });
            table.segments = vec![region, channel];
            table.period = Some(month);
            let graded = &mut table.models[0];
            graded.grade = Some(world::categories(
                groups,
                graded
                    .values
                    .iter()
                    .map(|score| (score.sqrt() * groups as f64) as usize),
            ));
            graded
                .values
                .iter_mut()
                .filter(|_| draw.random_bool(0.02))
                .for_each(|score| *score = f64::NAN);
            table
        });
        let is_fact = |code| {
            matches!(
                code,
                Code::ExcludedRows | Code::HeavyTies | Code::FewPositives
            )
        };
        world::results(&file, tables.into())
            .findings
            .iter()
            .any(|finding| !is_fact(finding.code))
    };
    (0..runs).into_par_iter().filter(alarmed).count() as f64 / runs as f64
}

#[test]
fn at_most_one_sound_report_in_ten_is_alarmed() {
    assert!(false_alarm_rate(World::new(true, Kind::Plain, false), 150, 20, 80, 50) <= 0.1);
}

#[test]
#[ignore = "takes minutes; prints the book's table"]
fn table() {
    println!("| Data | Segments, periods and grades | 50 | 500 | 5000 |\n|---|---|---|---|---|");
    let mut setting = 1000;
    for kind in [Kind::Plain, Kind::Ties, Kind::Weights] {
        for groups in [5, 50] {
            let cells = [50, 500, 5000].map(|positives| {
                setting += 2;
                let rates = [false, true].map(|strong| {
                    false_alarm_rate(
                        World::new(strong, kind, false),
                        positives,
                        groups,
                        500,
                        setting + usize::from(strong),
                    )
                });
                format!("{:.1}", 50.0 * (rates[0] + rates[1]))
            });
            println!("| {kind:?} | {groups} of each | {} |", cells.join(" | "));
        }
    }
}
