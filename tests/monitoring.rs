//! Why the scores moved, how the grades did, and how the report stands against an earlier one.

mod common;

use common::{Folder, assert_close, repository};
use serde_json::{Value, json};

const SPLIT: &str = "sources: [{path: data.csv, split_by: sample}]\noutcome: outcome\n";

/// Each line so many times, with a running id in front that starts anew in each sample.
fn repeated(header: &str, samples: &[(&str, &[(&str, u32)])]) -> String {
    let mut data = format!("id,sample,{header}\n");
    for (sample, lines) in samples {
        let rows = lines
            .iter()
            .flat_map(|&(line, times)| (0..times).map(move |_| line));
        for (id, line) in rows.enumerate() {
            data += &format!("{id},{sample},{line}\n");
        }
    }
    data
}

fn psi(before: &[f64], after: &[f64]) -> f64 {
    before
        .iter()
        .zip(after)
        .map(|(r, a)| (a - r) * (a / r).ln())
        .sum()
}

/// The report on one line, once it has been built and verified.
fn built(folder: &Folder) -> (Value, String) {
    let run = folder.run(&["build", "report.yaml"]);
    assert!(run.code < 2, "{}", run.stderr);
    let verified = folder.run(&["verify", "report"]);
    assert_eq!(verified.code, 0, "{verified:?}");
    let text = folder.read("report/report.md");
    (
        folder.results(),
        text.split_whitespace().collect::<Vec<_>>().join(" "),
    )
}

/// The app's share goes from 20% to 60%, and each channel keeps its scores. Ages go missing, and sizes stay.
fn moved(more: &str) -> Folder {
    let before: &[_] = &[
        ("0.1,0,web,30,1", 400),
        ("0.2,1,web,,2+", 400),
        ("0.3,1,app,40,1", 100),
        ("0.4,0,app,40,2+", 100),
    ];
    let after: &[_] = &[
        ("0.1,,WEB,30,1", 200),
        ("0.2,,WEB,,2+", 200),
        ("0.3,,app,,1", 300),
        ("0.4,,app,40,2+", 300),
    ];
    let data = repeated(
        "score,outcome,channel,age,size",
        &[("dev", before), ("live", after)],
    );
    Folder::with(
        &format!("{SPLIT}models: [score]\nfeatures: [size, age, channel]\n{more}"),
        data,
    )
}

#[test]
fn inputs_are_ranked_by_their_shift_with_blanks_as_a_bin() {
    let (results, text) = built(&moved(""));
    let shifts = &results["shifts"];
    assert_eq!(
        [0, 1, 2].map(|index| &shifts[index]["feature"]),
        ["channel", "age", "size"]
    );
    assert_close(&shifts[0]["psi"], psi(&[0.2, 0.8], &[0.6, 0.4]), 1e-12);
    assert_close(
        &shifts[1]["psi"],
        psi(&[0.4, 0.2, 0.4], &[0.2, 0.3, 0.5]),
        1e-12,
    );
    assert_eq!(shifts[2]["shift"], "chance");
    assert!(
        text.contains("The inputs “channel” and “age” have shifted markedly in “live”."),
        "{text}"
    );
}

#[test]
fn a_change_of_mix_alone_explains_the_whole_shift() {
    for language in ["en", "ja"] {
        let (results, _) = built(&moved(&format!(
            "segments: [channel, size]\nlanguage: {language}"
        )));
        let mix = &results["stability"][0]["mix"];
        assert_close(&mix[0]["explained"], 1.0, 1e-9);
        assert_close(&mix[1]["explained"], 0.0, 1e-9);
    }
}

#[test]
fn a_check_judges_each_input() {
    let (results, text) = built(&moved(
        "checks: [{measure: feature_psi, amber: 0.1, red: 0.25}]",
    ));
    assert_eq!(
        [0, 1, 2].map(|index| &results["checks"][index]["status"]),
        ["red", "amber", "green"]
    );
    assert!(
        text.contains("Red: Shift in “channel” (PSI) in “live”."),
        "{text}"
    );
}

#[test]
fn text_among_many_numbers_is_refused_in_its_line() {
    let rows: String = (0..200)
        .map(|row| format!("0.{row},{},dev,{row}\n", row % 2))
        .collect();
    let data = format!("score,outcome,sample,income\n{rows}0.5,1,live,unknown\n");
    let message =
        Folder::with(&format!("{SPLIT}models: [score]\nfeatures: [income]"), data).refusal();
    assert!(
        message.contains("is text among numbers") && message.contains("data.csv:202"),
        "{message}"
    );
}

/// The same 500 loans in two years. A hundred move from B to A, and a hundred from C to B.
fn book(years: [&str; 2], more: &str) -> Folder {
    let before: &[_] = &[
        ("0.05,A,10,1", 5),
        ("0.05,A,10,0", 95),
        ("0.1,B,10,1", 20),
        ("0.1,B,10,0", 180),
        ("0.2,C,10,1", 40),
        ("0.2,C,10,0", 160),
    ];
    let after: &[_] = &[
        ("0.05,A,30,1", 40),
        ("0.05,A,10,0", 160),
        ("0.1,B,10,1", 4),
        ("0.1,B,10,0", 196),
        ("0.2,C,10,1", 16),
        ("0.2,C,10,0", 84),
    ];
    let data = repeated(
        "score,grade,balance,outcome",
        &[(years[0], before), (years[1], after)],
    );
    let spec = format!(
        "{SPLIT}models: [{{column: score, grade: grade, probability: true}}]\nid: id\namount: balance\n{more}"
    );
    Folder::with(&spec, data)
}

fn has_finding(results: &Value, code: &str) -> bool {
    results["findings"]
        .as_array()
        .unwrap()
        .iter()
        .any(|finding| finding["code"] == code)
}

#[test]
fn a_loan_book_gets_a_migration_matrix_and_a_split_keeps_its_warning() {
    let (results, text) = built(&book(["2025", "2026"], ""));
    let cells: Vec<&Value> = results["migrations"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| &cell["rows"])
        .collect();
    assert_eq!(cells, [100, 0, 0, 100, 100, 0, 0, 100, 100]);
    assert!(
        text.contains(
            "60.0% kept their grade, 0.0% moved to a riskier one and 40.0% to a safer one"
        ),
        "{text}"
    );
    assert!(!has_finding(&results, "shared_ids"));
    assert!(has_finding(
        &built(&book(["train", "test"], "language: ja")).0,
        "shared_ids"
    ));
}

#[test]
fn grades_get_a_portfolio_test_their_exposure_and_a_word_on_their_order() {
    let (results, text) = built(&book(
        ["2025", "2026"],
        "checks: [{measure: jeffreys_p, red: 0.01}, {measure: herfindahl, red: 0.35}]",
    ));
    let latest = &results["evaluations"][1];
    // SciPy: beta.cdf(0.1, 60.5, 440.5).
    assert_close(&latest["jeffreys_p"], 0.07089847585957354, 1e-9);
    assert_eq!(
        latest["grades"][0]["exposure"]["amount"],
        40.0 * 30.0 + 160.0 * 10.0
    );
    assert_close(
        &latest["grades"][0]["exposure"]["rate"],
        1200.0 / 2800.0,
        1e-12,
    );
    assert!(text.contains("“A” and “B” are out of order: the first has the safer scores, but a rate of 20.0% against 2.0%. Chance does not explain that."), "{text}");
    let lights: Vec<&Value> = results["checks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|check| &check["status"])
        .collect();
    // All grades, then A, B and C, and last the index, which is 0.4² + 0.4² + 0.2².
    assert_eq!(lights, ["green", "red", "green", "green", "red"]);
    assert!(
        text.contains("Among its grades, it predicts too few positives in “A”."),
        "{text}"
    );
}

#[test]
fn an_earlier_report_stands_beside_this_one_as_an_input() {
    let spec = "sources: [data.csv]\noutcome: outcome\nmodels: [score]\nchecks: [{measure: auc, red: 0.6}]\n";
    let year = |hits: u32| {
        let lines: &[_] = &[
            ("0.9,1", hits),
            ("0.9,0", 200 - hits),
            ("0.1,1", 200 - hits),
            ("0.1,0", hits),
        ];
        repeated("score,outcome", &[("all", lines)])
    };
    let folder = Folder::with(spec, year(160));
    assert_eq!(
        folder.run(&["build", "report.yaml", "--out", "2025"]).code,
        0
    );
    folder.write("data.csv", year(110));
    for (named, language) in [("2025", "ja"), ("2025/report.html", "en")] {
        folder.write(
            "report.yaml",
            format!("{spec}previous: {named}\nlanguage: {language}"),
        );
        assert_eq!(built(&folder).0["inputs"][1]["path"], "2025/results.json");
    }
    let (results, text) = built(&folder);
    // With two scores and equal classes, the AUC is the share of rows that are ranked rightly.
    assert_close(
        &results["previous"]["figures"][0]["auc_change"]["value"],
        0.55 - 0.8,
        1e-12,
    );
    assert!(
        text.contains("was 0.800 in the previous report, and is 0.550 now: a clear fall."),
        "{text}"
    );
    assert!(
        text.contains("Green: 0.800 (data)") && text.contains("Red: 0.550 (data)"),
        "{text}"
    );

    folder.write("2025/results.json", folder.read("2025/results.json") + " ");
    assert_eq!(folder.run(&["verify", "report"]).code, 1);
    folder.write("2025/results.json", json!({"format": 1}).to_string());
    let refused = folder.run(&["build", "report.yaml"]);
    assert!(
        refused
            .stderr
            .contains("cannot be read as a report's results"),
        "{refused:?}"
    );
}

#[test]
fn the_earlier_report_may_be_one_of_the_first_release() {
    let page =
        std::fs::read_to_string(repository().join("tests/fixtures/format-1/report.html")).unwrap();
    let (_, embedded) = page.split_once("application/json;base64,").unwrap();
    let stored = base64::Engine::decode(
        &base64::prelude::BASE64_STANDARD,
        embedded.split('"').next().unwrap(),
    )
    .unwrap();
    let folder = moved("previous: old.json");
    folder.write("old.json", &stored);
    let old: Value = serde_json::from_slice(&stored).unwrap();
    let in_use = &old["evaluations"][old["focus"][0].as_u64().unwrap() as usize];
    assert_eq!(
        built(&folder).0["previous"]["figures"][0]["auc"],
        in_use["auc"]["value"]
    );
}

#[test]
fn flags_and_codes_are_counted_by_value_however_they_are_spelled() {
    let before: &[_] = &[("0.1,0,TRUE,0,1,7", 900), ("0.2,1,FALSE,1,1,7", 100)];
    let after: &[_] = &[("0.1,,1,0,1,7", 900), ("0.2,,0,6,0,7", 100)];
    let data = repeated(
        "score,outcome,flag,late,was_constant,constant",
        &[("dev", before), ("live", after)],
    );
    let spec = format!("{SPLIT}models: [score]\nfeatures: [flag, late, was_constant, constant]");
    let (results, _) = built(&Folder::with(&spec, data));
    let shifts = results["shifts"].as_array().unwrap().iter();
    let sizes: Vec<String> = shifts
        .map(|line| format!("{} {}", line["feature"], line["shift"]).replace('"', ""))
        .collect();
    assert_eq!(
        sizes,
        [
            "late marked",
            "was_constant marked",
            "flag chance",
            "constant chance"
        ]
    );
}

#[test]
fn an_earlier_report_outside_the_specs_folder_is_not_taken_for_this_one() {
    let folder = Folder::with(
        "sources: [data.csv]\noutcome: outcome\nmodels: [score]",
        "score,outcome\n0.9,1\n0.1,0",
    );
    assert_eq!(folder.run(&["build", "report.yaml"]).code, 0);
    folder.write("next/data.csv", "score,outcome\n0.8,1\n0.3,0\n0.2,0");
    folder.write(
        "next/report.yaml",
        folder.read("report.yaml") + "\nprevious: ../report",
    );
    std::fs::remove_file(folder.path("data.csv")).unwrap();
    assert_eq!(folder.run(&["build", "next/report.yaml"]).code, 0);
    let verified = folder.run(&["verify", "next/report"]);
    assert_eq!(verified.code, 0, "{verified:?}");
    assert_eq!(
        folder
            .run(&["verify", "next/report", "--data", "next"])
            .code,
        2
    );
}

#[test]
fn a_repeated_or_blank_id_is_not_followed() {
    let rows = [
        "1,2025,A", "2,2025,A", "2,2025,B", ",2025,B", "1,2026,B", "2,2026,B", ",2026,A",
    ];
    let lines: String = (0..)
        .zip(rows)
        .map(|(row, line)| format!("{line},0.{row},{}\n", row % 2))
        .collect();
    let spec = format!("{SPLIT}models: [{{column: score, grade: grade}}]\nid: id");
    let moves = &built(&Folder::with(
        &spec,
        format!("id,sample,grade,score,outcome\n{lines}"),
    ))
    .0["grade_moves"][0];
    assert_eq!(
        [
            &moves["rows"],
            &moves["only_in_reference"],
            &moves["only_in_sample"]
        ],
        [1, 3, 2]
    );
}
