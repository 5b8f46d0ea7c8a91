//! `liftreport verify` on reports that 0.1.0 wrote. They stand for those that users keep, and must never be rebuilt.

mod common;

use common::tamper::{assert_says, change, change_embedded, verify_page};
use common::{Folder, assert_close, repository};
use liftreport::{Gap, Status};

/// The page in report/, beside its data.
fn stored_page() -> Folder {
    let stored = repository().join("tests/fixtures/format-1");
    let read = |file| std::fs::read(stored.join(file)).unwrap();
    let folder = Folder::new();
    folder
        .write("report/report.html", read("report.html"))
        .write("simulated.csv", read("simulated.csv"));
    folder
}

#[test]
fn no_figure_has_changed_without_being_listed_as_corrected() {
    let folder = stored_page();
    let found = liftreport::verify(folder.path("report"), folder.path("")).unwrap();
    let unlisted: Vec<String> = found.differences.iter().map(ToString::to_string).collect();
    assert!(
        unlisted.is_empty(),
        "if these changes are meant, list them in src/verify/corrections.rs: {unlisted:#?}"
    );
    assert_eq!(found.status(), Status::Incomplete);
    assert!(
        !found
            .gaps
            .iter()
            .any(|gap| matches!(gap, Gap::Refused { .. }))
    );
}

#[test]
fn a_corrected_figure_is_named_with_both_values() {
    let folder = stored_page();
    let run = folder.run(&["verify", "report", "--out", "audit"]);
    let results: serde_json::Value =
        serde_json::from_str(&folder.read("audit/recomputed/results.json")).unwrap();
    let line = run
        .stdout
        .lines()
        .find(|line| line.contains("“train”, PSI: "))
        .unwrap();
    let (reported, now) = line
        .split_once("reported ")
        .unwrap()
        .1
        .split_once(", now ")
        .unwrap();
    // The stored page shows 0.048.
    assert_close(&reported.parse::<f64>().unwrap().into(), 0.048, 5e-4);
    assert_close(&results["stability"][0]["psi"], now.parse().unwrap(), 1e-5);
    assert!(folder.read("audit/verification.html").contains(line.trim()));
    assert_says(run, 3, &["Not compared", "0.1.0 made it", "Corrected"]);
}

#[test]
fn a_changed_number_or_figure_is_no_correction() {
    let folder = stored_page();
    change(
        &folder,
        "report/report.html",
        "/auc/value\">0.",
        "/auc/value\">1.",
    );
    assert_says(
        verify_page(&folder),
        1,
        &["the page, section", "it shows 1."],
    );

    let folder = stored_page();
    change_embedded(&folder, "\"gini\":0.", "\"gini\":1.");
    assert_says(verify_page(&folder), 1, &["Gini): reported 1."]);

    // The page must show the report's own value even of a figure that is corrected.
    let folder = stored_page();
    change(
        &folder,
        "report/report.html",
        "/0/psi\">0.048",
        "/0/psi\">0.001",
    );
    assert_says(verify_page(&folder), 1, &["it shows 0.001"]);
}

#[test]
fn a_check_cannot_be_turned_green_or_dropped() {
    let folder = stored_page();
    change_embedded(&folder, "\"status\":\"amber\"", "\"status\":\"green\"");
    assert_says(
        verify_page(&folder),
        1,
        &["reported green, recomputed amber"],
    );

    let folder = stored_page();
    change_embedded(
        &folder,
        "\"measure\":\"gini\",\"model\"",
        "\"measure\":\"ks\",\"model\"",
    );
    assert_says(
        verify_page(&folder),
        1,
        &["check, measure “gini”, model “first”, sample “test”): reported nothing"],
    );
}

#[test]
fn a_forged_value_of_a_corrected_figure_is_shown_beside_the_true_one() {
    let folder = stored_page();
    change_embedded(&folder, "\"blank_p\":0.", "\"blank_p\":7.");
    assert_says(verify_page(&folder), 3, &["blank p: reported 7."]);
}

#[test]
fn the_record_holds_the_report_as_this_release_makes_it() {
    let folder = stored_page();
    assert_says(folder.run(&["verify", "report", "--out", "audit"]), 3, &[]);
    assert_says(folder.run(&["verify", "audit/recomputed"]), 0, &[]);
}

/// 0.1.0 took 50, 60 and 40 for the amount of each of 40, 20 and 5 positives.
#[test]
fn an_amount_on_a_line_of_counts_is_each_positives_and_that_is_said() {
    let stored = repository().join("tests/fixtures/line-amount");
    let stored = stored.to_str().unwrap();
    let run = Folder::new().run(&["verify", stored, "--data", stored]);
    assert!(!run.stdout.contains("amount: reported"), "{run:?}");
    assert_says(run, 3, &["If it is the line's total"]);
}

#[test]
fn a_long_list_of_corrections_is_whole_only_in_the_record() {
    let folder = stored_page();
    let run = folder.run(&["verify", "report", "--out", "audit"]);
    let record = folder.read("audit/verification.html");
    let (_, appendix) = record.split_once("every corrected figure").unwrap();
    assert!(appendix.matches(", now ").count() > run.stdout.matches(", now ").count());
    assert_says(run, 3, &["more, which the record"]);
}

#[test]
fn a_grey_check_that_the_exact_test_makes_red_is_a_correction() {
    let stored = repository().join("tests/fixtures/few-positives");
    let stored = stored.to_str().unwrap();
    let run = Folder::new().run(&["verify", stored, "--data", stored]);
    assert_says(run, 3, &["reported grey, now red"]);
}
