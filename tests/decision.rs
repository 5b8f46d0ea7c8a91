//! The cut-off in use, protected groups, and checks of single groups.

mod common;

use common::{Folder, assert_close};
use serde_json::Value;

const SPEC: &str = "sources: [{path: data.csv, split_by: sample, counts: {rows: n}}]\noutcome: outcome\nmodels: [{column: score, probability: true}]\n";
/// Score, rows and outcome. From 0.3 up: 300 of 450 positives, and 700 of 2,550 negatives.
const SOUND: &str = "0.3,300,1 0.3,700,0 0.1,100,1 0.1,900,0 0.05,50,1 0.05,950,0";
/// From 0.3 up: 600 of 675 positives, and 1,400 of 2,325 negatives.
const RISKIER: &str = "0.3,600,1 0.3,1400,0 0.1,50,1 0.1,450,0 0.05,25,1 0.05,475,0";
const DEAD: &str = "0.3,150,1 0.3,850,0 0.1,150,1 0.1,850,0 0.05,150,1 0.05,850,0";

/// Each part is a sample's name, a group's name and their lines.
fn folder(more: &str, parts: &[(&str, &str, &str)]) -> Folder {
    let mut data = String::from("score,n,outcome,sample,group\n");
    for (sample, group, lines) in parts {
        for line in lines.split(' ') {
            data += &format!("{line},{sample},{group}\n");
        }
    }
    Folder::with(&format!("{SPEC}{more}"), data)
}

/// Builds in both languages, verifies, and gives the English results and text.
fn build(folder: &Folder) -> (Value, String) {
    let spec = folder.read("report.yaml");
    for language in ["ja", "en"] {
        folder.write("report.yaml", format!("{spec}\nlanguage: {language}"));
        let run = folder.run(&["build", "report.yaml", "--format", "html,md,xlsx,csv"]);
        assert!(run.code < 2, "{}", run.stderr);
        let verified = folder.run(&["verify", "report"]);
        assert_eq!(verified.code, 0, "{verified:?}");
    }
    let text = folder.read("report/report.md");
    (
        folder.results(),
        text.split_whitespace().collect::<Vec<_>>().join(" "),
    )
}

fn counts(decision: &Value) -> [f64; 4] {
    [
        "true_positives",
        "false_positives",
        "false_negatives",
        "true_negatives",
    ]
    .map(|field| decision[field].as_f64().unwrap())
}

fn checks(results: &Value) -> Vec<String> {
    let describe = |check: &Value| {
        ["group", "status", "reason"]
            .iter()
            .filter_map(|&field| check[field].as_str())
            .collect::<Vec<_>>()
            .join(" ")
    };
    results["checks"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

#[test]
fn every_rule_gives_its_cut_off_on_the_reference_and_holds_it_on_the_next_sample() {
    // Flagging a score p pays where p * miss > (1 - p) * false_alarm: at 4 to 1, from 0.2 up.
    for rule in [
        "cutoff: 30%",
        "depth: 0.2",
        "costs: {miss: 4, false_alarm: 1}",
    ] {
        let parts = [("dev", "", SOUND), ("test", "", RISKIER)];
        let (results, text) = build(&folder(&format!("decision: {{{rule}}}"), &parts));
        let decision = &results["evaluations"][1]["decision"];
        assert_eq!(decision["cutoff"], 0.3, "{rule}");
        assert_eq!(counts(decision), [600.0, 1400.0, 75.0, 925.0]);
        assert!(
            text.contains("They hold 600 positives, or 88.9% of all; the other 75 are missed."),
            "{text}"
        );
        assert!(!text.contains("picked to suit"));
    }
}

#[test]
fn a_cut_off_that_was_chosen_on_the_same_rows_is_said_to_be() {
    let (results, text) = build(&folder(
        "decision: {costs: {miss: 4, false_alarm: 1}}",
        &[("all", "", SOUND)],
    ));
    assert_close(
        &results["evaluations"][0]["decision"]["cost"],
        150.0 * 4.0 + 700.0,
        1e-12,
    );
    assert!(text.contains("picked to suit these same rows"));
}

#[test]
fn flagging_nobody_can_be_the_cheapest() {
    let (results, text) = build(&folder(
        "decision: {costs: {miss: 1, false_alarm: 1}}",
        &[("all", "", SOUND)],
    ));
    assert_eq!(
        counts(&results["evaluations"][0]["decision"]),
        [0.0, 0.0, 450.0, 2550.0]
    );
    assert!(text.contains("is cheaper than flagging nobody"));
}

#[test]
fn the_top_of_each_span_is_taken_among_all_scored_rows() {
    // A Sunday, and the Monday and Tuesday after it. The best row of the Monday has no outcome yet.
    let parts = [
        ("all", "2026-03-01", "0.2,1,1 0.1,1,0 0.05,1,0"),
        ("all", "2026-03-02", "0.9,1, 0.8,1,1 0.7,1,1"),
        ("all", "2026-03-03", "0.85,1,0 0.6,1,1 0.5,1,0"),
    ];
    for (per, flagged, expected) in [
        ("day", 6.0, [3.0, 2.0, 1.0, 2.0]),
        ("week", 4.0, [1.0, 2.0, 3.0, 2.0]),
        ("month", 2.0, [0.0, 1.0, 4.0, 3.0]),
    ] {
        let (results, _) = build(&folder(
            &format!("period: group\ndecision: {{top: 2, per: {per}}}"),
            &parts,
        ));
        assert_eq!(
            counts(&results["evaluations"][0]["decision"]),
            expected,
            "{per}"
        );
        assert_eq!(results["evaluations"][0]["flagged"]["rows"], flagged);
    }
}

#[test]
fn periods_with_no_outcomes_have_their_number_flagged_on_one_timeline() {
    let parts = [
        ("live", "Feb 2026", "0.3,2400, 0.1,600,"),
        ("dev", "Dec 2025", SOUND),
        ("live", "Jan 2026", "0.3,1000, 0.1,2000,"),
    ];
    let more =
        "period: group\ndecision: {cutoff: 0.3}\nchecks: [{measure: share_flagged, red: 60%}]";
    let (results, text) = build(&folder(more, &parts));
    assert_eq!(
        results["timeline"],
        serde_json::json!(["Dec 2025", "Jan 2026", "Feb 2026"])
    );
    assert!(text.contains("flags 1,000 rows (33.3%) in Dec 2025, and 2,400 (80.0%) in Feb 2026"));
    assert_eq!(checks(&results), ["green", "green", "Feb 2026 red"]);
}

#[test]
fn gaps_are_stated_against_the_reference_group_and_nothing_is_pronounced() {
    let parts = [
        ("all", "a", SOUND),
        ("all", "a", SOUND),
        ("all", "b", RISKIER),
        ("all", "c", SOUND),
    ];
    let more =
        "decision: {cutoff: 0.3}\nprotected: [group]\nchecks: [{measure: share_ratio, red: 0.8}]";
    let (results, text) = build(&folder(more, &parts));
    let gap = &results["fairness"][0];
    assert_eq!([&gap["group"], &gap["reference"]], ["b", "a"]);
    assert_close(&gap["share_ratio"], 2.0, 1e-12);
    assert_close(
        &gap["gain_difference"],
        600.0 / 675.0 - 300.0 / 450.0,
        1e-12,
    );
    assert_close(
        &gap["false_positive_rate_difference"],
        1400.0 / 2325.0 - 700.0 / 2550.0,
        1e-12,
    );
    assert_eq!(checks(&results), ["b red", "c green"]);
    assert!(
        text.contains(
            "60.2% of those that are not positives are flagged all the same, against 27.5% where it is “a”"
        )
    );
    assert!(!text.contains("is “c”, against"));

    let (named, _) = build(&folder(
        "decision: {cutoff: 0.3}\nprotected: [{column: group, reference: B}]",
        &parts,
    ));
    assert_close(&named["fairness"][0]["share_ratio"], 0.5, 1e-12);
}

#[test]
fn a_check_by_a_column_judges_each_of_its_groups() {
    let parts = [
        ("dev", "a", SOUND),
        ("dev", "b", SOUND),
        ("dev", "c", SOUND),
        ("test", "a", SOUND),
        ("test", "a", SOUND),
        ("test", "b", DEAD),
        ("test", "c", RISKIER),
        ("test", "d", "0.3,5,1 0.1,9,0"),
    ];
    for (check, expected) in [
        (
            "gini, red: 0.2",
            [
                "green",
                "a green",
                "b red",
                "c green",
                "d grey few_outcomes",
            ],
        ),
        (
            "gini_ratio, red: 0.5",
            [
                "green",
                "a green",
                "b red",
                "c green",
                "d grey few_outcomes",
            ],
        ),
        (
            "psi, red: 0.25",
            ["green", "a green", "b green", "c red", "d grey small_group"],
        ),
        (
            "sensitivity, red: 50%",
            [
                "green",
                "a green",
                "b red",
                "c green",
                "d grey few_outcomes",
            ],
        ),
    ] {
        let more = format!("decision: {{cutoff: 0.3}}\nchecks: [{{measure: {check}, by: group}}]");
        assert_eq!(
            checks(&build(&folder(&more, &parts)).0),
            expected,
            "{check}"
        );
    }
}

#[test]
fn a_one_sided_check_lets_the_other_side_pass() {
    let cautious = "0.3,150,1 0.3,850,0 0.1,50,1 0.1,950,0";
    for (side, expected) in [("above", "green"), ("below", "red")] {
        let more = format!("checks: [{{measure: observed_expected, red: 0.2, side: {side}}}]");
        assert_eq!(
            checks(&build(&folder(&more, &[("all", "", cautious)])).0),
            [expected]
        );
    }
}

#[test]
fn a_decision_that_cannot_be_carried_out_is_refused_with_its_cause() {
    for (more, message) in [
        ("decision: {cutoff: 0.3, depth: 10%}", "exactly one rule"),
        ("decision: {cutoff: 30}", "a probability from 0 to 1"),
        (
            "decision: {top: 5, per: day}",
            "name the column of dates as `period`",
        ),
        (
            "period: group\ndecision: {top: 5, per: day}",
            "does not say which day",
        ),
        (
            "protected: [{column: group, reference: x}]",
            "no row has \"x\"",
        ),
        ("checks: [{measure: precision, red: 0.5}]", "add `decision"),
    ] {
        let refusal = folder(more, &[("all", "2026-01", SOUND)]).refusal();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_query_cannot_count_the_top_of_each_day() {
    let spec =
        "sources: [data.csv]\noutcome: y\nmodels: [p]\nperiod: day\ndecision: {top: 1, per: day}";
    let folder = Folder::with(spec, "p,y,day\n0.9,1,2024-01-15\n0.1,0,2024-01-15");
    let run = folder.run(&[
        "sql",
        "report.yaml",
        "-d",
        "duckdb",
        "-t",
        "scores",
        "-o",
        "counts",
    ]);
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("keep no dates"), "{}", run.stderr);
}
