//! What must hold for any data.

use liftreport::{Columns, Direction, Job, Ranked};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

#[derive(Debug, Clone, Copy)]
struct Row {
    score: f64,
    other: f64,
    positive: bool,
    weight: f64,
    treated: bool,
    repeats: u8,
}

/// Few distinct scores, so that ties are common, and both classes.
fn rows() -> impl Strategy<Value = Vec<Row>> {
    let row = (
        0..=12u8,
        0..=40u8,
        any::<bool>(),
        0.1..5.0f64,
        any::<bool>(),
        1..4u8,
    )
        .prop_map(|(score, other, positive, weight, treated, repeats)| Row {
            score: f64::from(score) / 12.0,
            other: if other == 0 {
                f64::NAN
            } else {
                f64::from(other)
            },
            positive,
            weight,
            treated,
            repeats,
        });
    prop::collection::vec(row, 4..60).prop_map(|mut rows| {
        for (index, row) in rows.iter_mut().take(4).enumerate() {
            (row.positive, row.treated, row.other) = (index % 2 == 0, index < 2, 1.0);
        }
        rows
    })
}

fn ranked(rows: &[Row], score: impl Fn(f64) -> f64, direction: Direction) -> Ranked {
    let (scores, outcomes): (Vec<f64>, Vec<bool>) = rows
        .iter()
        .map(|row| (score(row.score), row.positive))
        .unzip();
    Ranked::new(&scores, &outcomes, direction).unwrap()
}

fn area_and_gap(ranked: &Ranked) -> [i64; 2] {
    [ranked.auc().value, ranked.ks().value].map(|figure| (figure.unwrap() * 1e11).round() as i64)
}

fn expanded(rows: &[Row]) -> Vec<Row> {
    rows.iter()
        .flat_map(|&row| vec![row; row.repeats.into()])
        .collect()
}

/// The figures of a report with most features on.
fn figures(rows: &[Row], source: &str, more: &str) -> Value {
    let numbers = |column: fn(&Row) -> f64| rows.iter().map(column).collect::<Vec<_>>();
    let columns = Columns::new()
        .numbers("score", numbers(|row| row.score))
        .numbers("other", numbers(|row| row.other))
        .numbers("weight", numbers(|row| row.weight))
        .numbers("n", numbers(|row| row.repeats.into()))
        .booleans("treated", rows.iter().map(|row| row.treated))
        .booleans("outcome", rows.iter().map(|row| row.positive));
    let spec = format!(
        "sources: [{source}]\noutcome: outcome\nmodels: [{{column: score, probability: true}}, other]\nsegments: treated\n\
         campaign: {{cost: 1, value: 2.5, population: 1000}}\nsections: [summary]\n{more}"
    );
    let results = Job::from_yaml(&spec, ".")
        .unwrap()
        .columns("data", columns)
        .build()
        .unwrap()
        .results();
    ["evaluations", "comparisons", "findings", "reconciliation"]
        .map(|key| results[key].clone())
        .to_vec()
        .into()
}

fn options() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec![
        "",
        "weight: weight",
        "true_rate: 0.1",
        "amount: weight\ntreatment: treated",
        "ties: together\ncluster: other",
    ])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_auc_is_the_share_of_pairs_in_order(rows in rows()) {
        let (positives, negatives): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| row.positive);
        let pairs = positives.iter().flat_map(|a| negatives.iter().map(|b| (a.score.total_cmp(&b.score) as i8 + 1) as f64 / 2.0));
        let expected = pairs.sum::<f64>() / (positives.len() * negatives.len()) as f64;
        prop_assert!((ranked(&rows, |score| score, Direction::MoreLikely).auc().value.unwrap() - expected).abs() < 1e-12);
    }

    #[test]
    fn a_monotone_transform_or_repeating_every_row_changes_no_auc_or_ks(rows in rows()) {
        let plain = area_and_gap(&ranked(&rows, |score| score, Direction::MoreLikely));
        prop_assert_eq!(plain, area_and_gap(&ranked(&rows, |score| (9.0 * score).exp() - 40.0, Direction::MoreLikely)));
        prop_assert_eq!(plain, area_and_gap(&ranked(&rows, |score| 600.0 - 70.0 * score, Direction::LessLikely)));
        prop_assert_eq!(plain, area_and_gap(&ranked(&rows.repeat(3), |score| score, Direction::MoreLikely)));
    }

    #[test]
    fn bins_add_up_to_the_totals_and_the_first_decile_is_the_top_tenth(rows in rows(), count in 1..80u32) {
        let ranked = ranked(&rows, |score| score, Direction::MoreLikely);
        let bins = ranked.bins(count).unwrap();
        let positives = rows.iter().filter(|row| row.positive).count() as f64;
        prop_assert!((bins.iter().map(|bin| bin.rows).sum::<f64>() - rows.len() as f64).abs() < 1e-9);
        prop_assert!((bins.iter().map(|bin| bin.positives).sum::<f64>() - positives).abs() < 1e-9);
        prop_assert_eq!(ranked.bins(10).unwrap()[0].positives, ranked.at_depth(0.1).unwrap().positives);
    }

    #[test]
    fn row_order_changes_no_bit((rows, shuffled) in rows().prop_flat_map(|rows| (Just(rows.clone()), Just(rows).prop_shuffle())), more in options()) {
        prop_assert_eq!(figures(&rows, "data", more), figures(&shuffled, "data", more));
    }

    #[test]
    fn counts_give_exactly_what_their_rows_give(rows in rows(), more in options()) {
        prop_assert_eq!(figures(&rows, "{path: data, counts: {rows: n}}", more), figures(&expanded(&rows), "data", more));
    }

    #[test]
    fn scaling_the_weights_changes_no_ratio_or_interval(rows in rows()) {
        let scaled: Vec<Row> = rows.iter().map(|&row| Row { weight: row.weight * 1234.5, ..row }).collect();
        let plain = figures(&rows, "data", "weight: weight");
        let scaled = figures(&scaled, "data", "weight: weight");
        for pointer in ["/0/0/auc/low", "/0/0/depths/1/lift_high", "/0/0/bins/2/rate_low", "/0/0/calibration/spiegelhalter_z", "/0/0/groups/0/rate/high", "/0/0/profit/everyone", "/1/0/z"] {
            let a = plain.pointer(pointer).unwrap().as_f64().unwrap_or(f64::MAX);
            let b = scaled.pointer(pointer).unwrap().as_f64().unwrap_or(f64::MAX);
            prop_assert!((a - b).abs() < 1e-7, "{pointer}: {a} and {b}");
        }
    }
}
