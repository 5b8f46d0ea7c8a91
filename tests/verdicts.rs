//! Page one is never green on a broken model, and never red by chance.
//!
//! The data is lines of counts, so every expected figure follows by hand.

mod common;

use common::{Folder, assert_close};
use serde_json::Value;

/// Rows and outcome at each of three scores. The Gini is 0.44, and every score is the rate of its rows.
const SOUND: &str = "0.3,300,1 0.3,700,0 0.1,100,1 0.1,900,0 0.05,50,1 0.05,950,0";
/// The same scores and the same overall rate, with a Gini of 0.
const DEAD: &str = "0.3,150,1 0.3,850,0 0.1,150,1 0.1,850,0 0.05,150,1 0.05,850,0";
const NO_OUTCOMES: &str = "0.3,1000, 0.1,1000, 0.05,1000,";
/// Shares of 80%, 10% and 10% where the others have thirds.
const SHIFTED: &str = "0.3,2400, 0.1,300, 0.05,300,";
const GINI_CHECK: &str = "checks: [{measure: gini, red: 0.25}]";
const PSI_CHECK: &str = "checks: [{measure: psi, red: 0.25}]";

fn shifted_psi() -> f64 {
    let part = |share: f64| (share - 1.0 / 3.0) * (3.0 * share).ln();
    part(0.8) + 2.0 * part(0.1)
}

struct Built {
    code: i32,
    results: Value,
    verdict: String,
    text: String,
}

/// Each part is a sample's name, a group's name and their lines.
fn rows(parts: &[(&str, &str, &str)]) -> String {
    let mut data = String::from("score,n,outcome,sample,group\n");
    for (sample, group, lines) in parts {
        for line in lines.split(' ') {
            data += &format!("{line},{sample},{group}\n");
        }
    }
    data
}

fn build(more: &str, parts: &[(&str, &str, &str)]) -> Built {
    let spec = format!(
        "sources: [{{path: data.csv, split_by: sample, counts: {{rows: n}}}}]\noutcome: outcome\nmodels: [{{column: score, probability: true}}]\n{more}"
    );
    built(&Folder::with(&spec, rows(parts)))
}

fn built(folder: &Folder) -> Built {
    let run = folder.run(&["build", "report.yaml"]);
    assert!(run.code < 2, "{}", run.stderr);
    let verified = folder.run(&["verify", "report"]);
    assert_eq!(verified.code, 0, "{verified:?}");
    let on_one_line = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    Built {
        code: run.code,
        results: folder.results(),
        verdict: on_one_line(run.stdout),
        text: on_one_line(folder.read("report/report.md")),
    }
}

impl Built {
    /// Each check as its sample, its period if any, its status and its reason if any.
    fn checks(&self) -> Vec<String> {
        self.described("checks", &["sample", "group", "status", "reason"])
    }

    fn warnings(&self) -> Vec<String> {
        let all = self.described("findings", &["severity", "code", "group"]);
        all.iter()
            .filter_map(|finding| finding.strip_prefix("warning "))
            .map(str::to_owned)
            .collect()
    }

    fn described(&self, list: &str, fields: &[&str]) -> Vec<String> {
        let describe = |record: &Value| {
            fields
                .iter()
                .filter_map(|&field| record[field].as_str())
                .collect::<Vec<_>>()
                .join(" ")
        };
        self.results[list]
            .as_array()
            .unwrap()
            .iter()
            .map(describe)
            .collect()
    }

    #[track_caller]
    fn concludes(&self, passage: &str) {
        assert!(
            self.verdict.contains(passage),
            "no \"{passage}\" in {}",
            self.verdict
        );
    }
}

/// A development sample, and five sound months before the `latest` ones.
fn monitored(more: &str, latest: &[&str]) -> Built {
    let months: Vec<String> = (1..=5 + latest.len())
        .map(|month| format!("2026-{month:02}"))
        .collect();
    let lines = [SOUND; 5].into_iter().chain(latest.iter().copied());
    let mut parts = vec![("dev", "2025-12", SOUND)];
    parts.extend(
        months
            .iter()
            .zip(lines)
            .map(|(month, lines)| ("live", month.as_str(), lines)),
    );
    build(&format!("period: group\n{more}"), &parts)
}

#[test]
fn drift_counts_the_rows_that_have_no_outcome() {
    let late = format!("{SOUND} 0.3,7000,");
    let drifted = build(PSI_CHECK, &[("dev", "", SOUND), ("live", "", &late)]);
    assert_close(
        &drifted.results["stability"][0]["psi"],
        shifted_psi(),
        1e-12,
    );
    assert_eq!(drifted.code, 1);

    let declined = "0.3,1000, 0.1,100,1 0.1,900,0 0.05,50,1 0.05,950,0";
    let steady = build(PSI_CHECK, &[("dev", "", SOUND), ("live", "", declined)]);
    assert_close(&steady.results["stability"][0]["psi"], 0.0, 1e-12);
}

#[test]
fn a_row_with_no_outcome_keeps_its_weight() {
    let spec = "sources: [{path: data.csv, split_by: sample}]\noutcome: outcome\nmodels: [score]\nweight: n";
    let twice = |lines: &str| format!("{lines} {lines}");
    let late = twice(&format!("{SOUND} 0.3,7000,"));
    let found = built(&Folder::with(
        spec,
        rows(&[("dev", "", &twice(SOUND)), ("live", "", &late)]),
    ));
    assert_close(&found.results["stability"][0]["psi"], shifted_psi(), 1e-12);
}

#[test]
fn a_sample_with_no_outcomes_yet_is_shown_and_the_reference_does_not_pass_for_it() {
    let alone = build(GINI_CHECK, &[("dev", "", SOUND), ("live", "", SHIFTED)]);
    assert_close(&alone.results["stability"][0]["psi"], shifted_psi(), 1e-12);
    assert_eq!(alone.checks(), ["dev green", "live grey no_outcomes"]);
    alone.concludes("no outcomes yet in “live”");

    let beside_a_test = build(
        GINI_CHECK,
        &[
            ("dev", "", SOUND),
            ("test", "", SOUND),
            ("live", "", NO_OUTCOMES),
        ],
    );
    assert_eq!(beside_a_test.checks(), ["test green"]);
}

#[test]
fn where_no_order_is_known_every_sample_is_judged() {
    let parts = [("north", "", DEAD), ("south", "", SOUND)];
    let guessed = build(GINI_CHECK, &parts);
    assert_eq!(guessed.checks(), ["north red", "south green"]);
    guessed.concludes("In “north”, “score” does no better than a random pick");
    assert_eq!(
        build(&format!("primary: south\n{GINI_CHECK}"), &parts).checks(),
        ["south green"]
    );
}

#[test]
fn files_that_are_listed_by_alphabet_are_taken_by_their_stage() {
    let spec = "sources: [{path: test.csv, counts: {rows: n}}, {path: train.csv, counts: {rows: n}}]\noutcome: outcome\nmodels: [score]\n";
    let folder = Folder::with(&format!("{spec}{GINI_CHECK}"), "");
    folder
        .write("test.csv", rows(&[("", "", DEAD)]))
        .write("train.csv", rows(&[("", "", SOUND)]));
    assert_eq!(built(&folder).checks(), ["test red"]);
}

#[test]
fn a_dead_latest_period_fails_every_check_of_ranking() {
    let constant = "0.1,450,1 0.1,2550,0";
    for check in [
        "gini, red: 0.25",
        "auc, red: 0.62",
        "ks, red: 0.2",
        "gini_ratio, red: 0.6",
        "lift, depth: 0.2, red: 1.4",
        "gain, depth: 0.2, red: 0.28",
    ] {
        for latest in [DEAD, constant] {
            let found = monitored(
                &format!("checks: [{{measure: {check}}}]"),
                &[latest, NO_OUTCOMES],
            );
            assert_eq!(
                found.checks(),
                ["live green", "live 2026-06 red"],
                "{check}"
            );
            found.concludes("The latest period with data enough, 2026-06, fails.");
        }
    }
}

#[test]
fn a_dead_latest_period_is_in_the_verdict_without_any_check() {
    let found = monitored("", &[DEAD]);
    assert!(found.warnings().contains(&"weak_group 2026-06".to_owned()));
    found
        .concludes("In 2026-06, the latest period that can be judged, “score” ranks clearly worse");
}

#[test]
fn a_small_period_past_the_limit_passes_where_chance_explains_it() {
    // 30 positives, with a Gini of 0.24 and a standard error near 0.11.
    let small = "0.3,16,1 0.3,50,0 0.1,7,1 0.1,60,0 0.05,7,1 0.05,60,0";
    let found = monitored(GINI_CHECK, &[small]);
    assert_eq!(
        found.checks(),
        [
            "live green",
            "live 2026-06 green within_chance",
            "live 2026-05 – 2026-06 green"
        ]
    );
    assert_eq!(found.code, 0);
    assert!(found.text.contains("Passes: within chance"));
}

#[test]
fn a_shift_in_a_period_with_no_outcomes_is_raised_and_fails_its_check() {
    let found = monitored(PSI_CHECK, &[SHIFTED]);
    assert_eq!(found.checks(), ["live green", "live 2026-06 red"]);
    assert_close(&found.results["checks"][1]["value"], shifted_psi(), 1e-12);
    assert!(
        found
            .warnings()
            .contains(&"population_shift 2026-06".to_owned())
    );
}

#[test]
fn with_one_sample_a_check_of_drift_is_one_of_the_periods() {
    let parts = [("all", "2026-01", SOUND), ("all", "2026-02", SOUND)];
    assert_eq!(
        build(&format!("period: group\n{PSI_CHECK}"), &parts).checks(),
        ["all 2026-02 green"]
    );
}

#[test]
fn a_latest_period_without_scores_is_grey() {
    let found = monitored(GINI_CHECK, &[",450,1 ,2550,0"]);
    assert_eq!(
        found.checks(),
        ["live green", "live 2026-06 grey few_scores"]
    );
    assert!(found.warnings().contains(&"more_blanks 2026-06".to_owned()));
}

#[test]
fn the_weakest_period_is_the_lowest_of_the_weak_ones() {
    // The first is the lower, and the second, ten times as large, the more certain.
    let low = "0.3,45,1 0.3,255,0 0.1,45,1 0.1,255,0 0.05,45,1 0.05,255,0";
    let certain = "0.3,1800,1 0.3,8200,0 0.1,1400,1 0.1,8600,0 0.05,1300,1 0.05,8700,0";
    let found = monitored("", &[low, certain, SOUND]);
    let evaluation = &found.results["evaluations"][1];
    let weakest = evaluation["groupings"][0]["weakest"]["group"]
        .as_u64()
        .unwrap() as usize;
    assert_eq!(evaluation["groups"][weakest]["group"], "2026-06");
}

#[test]
fn the_fall_of_the_first_model_is_told_when_another_leads() {
    let mut data = String::from("champion,rival,outcome,sample\n");
    for row in 0..400 {
        let outcome = u8::from(row % 4 == 0);
        let sound = row % 7 + 3 * usize::from(outcome);
        data += &format!(
            "{sound},{sound},{outcome},dev\n{},{sound},{outcome},test\n",
            row % 7
        );
    }
    let spec = "sources: [{path: data.csv, split_by: sample}]\noutcome: outcome\nmodels: [champion, rival]";
    built(&Folder::with(spec, data)).concludes("“champion” ranks worse in “test” than in “dev”");
}

#[test]
fn segments_whose_errors_cancel_are_raised_and_a_shared_error_is_told_once() {
    let high = "0.3,450,1 0.3,550,0 0.1,150,1 0.1,850,0";
    let low = "0.3,150,1 0.3,850,0 0.1,50,1 0.1,950,0";
    let mut cancelling = build(
        "segments: [group]",
        &[("all", "a", high), ("all", "b", low)],
    )
    .warnings();
    cancelling.sort();
    assert_eq!(
        cancelling,
        ["group_miscalibration a", "group_miscalibration b"]
    );
    let shared = build(
        "segments: [group]",
        &[("all", "a", high), ("all", "b", high)],
    );
    assert_eq!(shared.warnings(), ["miscalibration"]);
}

#[test]
fn one_true_rate_cannot_pass_a_check_of_the_rate_but_a_sources_own_can_fail_it() {
    let check = "checks: [{measure: observed_expected, red: 1.25}]";
    let risen = "0.3,900,1 0.3,100,0 0.1,300,1 0.1,700,0 0.05,150,1 0.05,850,0";
    let shared = build(
        &format!("true_rate: 15%\n{check}"),
        &[("dev", "", SOUND), ("test", "", risen)],
    );
    assert_eq!(shared.checks(), ["test grey shared_rate"]);
    assert!(shared.warnings().contains(&"shared_true_rate".to_owned()));

    let spec = "sources: [{path: dev.csv, counts: {rows: n}}, {path: test.csv, counts: {rows: n}, true_rate: 45%}]\noutcome: outcome\nmodels: [{column: score, probability: true}]\ntrue_rate: 15%\n";
    let folder = Folder::with(&format!("{spec}{check}"), "");
    folder
        .write("dev.csv", rows(&[("", "", SOUND)]))
        .write("test.csv", rows(&[("", "", risen)]));
    let own = built(&folder);
    assert_eq!(own.checks(), ["test red"]);
    assert_close(&own.results["checks"][0]["value"], 3.0, 1e-9);
    assert!(own.text.contains("restated to a true rate of 45%"));
}

#[test]
fn a_check_on_a_small_part_of_the_rows_is_grey() {
    for (missing, expected) in [
        (",27000,0", "all grey few_scores"),
        ("0.1,27000,", "all grey few_rows"),
        ("0.3,3000,", "all green"),
    ] {
        assert_eq!(
            build(GINI_CHECK, &[("all", "", &format!("{SOUND} {missing}"))]).checks(),
            [expected]
        );
    }
}

#[test]
fn a_value_reads_as_breaking_just_the_limits_that_it_breaks() {
    // The AUC is 0.717865, by counting the pairs.
    for (limit, shown) in [(0.718, "0.7179"), (0.7179, "0.71786"), (0.7178, "0.718")] {
        let found = build(
            &format!("checks: [{{measure: auc, red: {limit}}}]"),
            &[("all", "", SOUND)],
        );
        assert_close(
            &found.results["checks"][0]["value"],
            823_750.0 / 1_147_500.0,
            1e-12,
        );
        assert!(
            found.text.contains(&format!("(AUC) | {shown} |")),
            "{limit}: {}",
            found.text
        );
    }
}

#[test]
fn dates_tell_the_latest_sample_where_its_name_does_not() {
    let parts = [
        ("Development", "2023-05", SOUND),
        ("Test", "2023-05", SOUND),
        ("Validation", "2025-05", DEAD),
    ];
    let found = build(&format!("period: group\n{GINI_CHECK}"), &parts);
    assert_eq!(found.checks(), ["Validation red"]);
}

#[test]
fn a_stub_of_a_month_does_not_hide_a_dead_one_before_it() {
    let stub = "0.3,20,1 0.3,40,0 0.1,6,1 0.1,54,0 0.05,3,1 0.05,57,0";
    let found = monitored(GINI_CHECK, &[DEAD, stub]);
    assert_eq!(
        found.checks(),
        [
            "live green",
            "live 2026-07 green",
            "live 2026-06 – 2026-07 red"
        ]
    );
    found.concludes("The latest period, 2026-06 – 2026-07, fails.");
    assert!(
        monitored("", &[DEAD, stub])
            .warnings()
            .contains(&"weak_group 2026-06 – 2026-07".to_owned())
    );
}

#[test]
fn thin_last_periods_are_judged_together() {
    let dead = "0.3,4,1 0.3,96,0 0.1,5,1 0.1,95,0 0.05,6,1 0.05,94,0";
    let sound = "0.3,12,1 0.3,88,0 0.1,4,1 0.1,96,0 0.05,2,1 0.05,98,0";
    assert_eq!(monitored(GINI_CHECK, &[dead; 6]).code, 1);
    assert_eq!(monitored(GINI_CHECK, &[sound; 6]).code, 0);
}

#[test]
fn few_positives_can_fail_a_check_of_their_level_but_never_pass_it() {
    let check = "checks: [{measure: observed_expected, red: 0.2}]";
    // Against 6.5 expected. The exact interval of 19 starts at 11.4.
    assert_eq!(
        build(check, &[("all", "", "0.005,19,1 0.005,1281,0")]).checks(),
        ["all red"]
    );
    assert_eq!(
        build(check, &[("all", "", "0.005,7,1 0.005,1293,0")]).checks(),
        ["all grey few_outcomes"]
    );
}

#[test]
fn a_sound_model_is_not_blamed_for_the_applicants_that_it_declined() {
    let declined = "0.3,1000, 0.1,100,1 0.1,900,0 0.05,50,1 0.05,950,0";
    let found = build(GINI_CHECK, &[("dev", "", SOUND), ("oot", "", declined)]);
    assert_eq!(found.checks(), ["oot grey selective_outcomes"]);
    assert!(!found.warnings().contains(&"performance_drop".to_owned()));
    found.concludes("hold for that part alone, and cannot be compared with “dev”.");
}
