//! `liftreport verify`: what it accepts, and that it names each kind of change.

mod common;

use base64::prelude::{BASE64_STANDARD, Engine};
use common::{FIVE_ROWS, Folder, Run, THREE_LINES, repository};

const VERSION_FIELD: &str = concat!("\"version\":\"", env!("CARGO_PKG_VERSION"), "\"");

fn built() -> Folder {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    folder.build();
    folder
}

fn change(folder: &Folder, file: &str, from: &str, to: &str) {
    let text = folder.read(file);
    assert!(text.contains(from), "{file} lacks {from}");
    folder.write(file, text.replacen(from, to, 1));
}

/// Changes the results inside report.html.
fn change_embedded(folder: &Folder, from: &str, to: &str) {
    let page = folder.read("report/report.html");
    let encoded = page
        .split("application/json;base64,")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    let json = String::from_utf8(BASE64_STANDARD.decode(encoded).unwrap()).unwrap();
    assert!(json.contains(from), "the results lack {from}");
    change(
        folder,
        "report/report.html",
        encoded,
        &BASE64_STANDARD.encode(json.replacen(from, to, 1)),
    );
}

#[track_caller]
fn assert_says(run: Run, code: i32, passages: &[&str]) {
    assert_eq!(run.code, code, "{run:?}");
    for passage in passages {
        assert!(
            run.stdout.contains(passage) || run.stderr.contains(passage),
            "no \"{passage}\" in {run:?}"
        );
    }
}

fn verify_page(folder: &Folder) -> Run {
    folder.run(&["verify", "report/report.html"])
}

#[test]
fn every_example_verifies_in_every_format() {
    for name in ["titanic", "churn", "credit", "campaign", "uplift"] {
        let folder = Folder::example(name);
        assert_eq!(
            folder
                .run(&["build", "report.yaml", "--format", "html,md,xlsx,csv"])
                .code,
            0
        );
        assert_says(folder.run(&["verify", "report"]), 0, &["Verified"]);
    }
}

#[test]
fn the_page_alone_verifies_against_renamed_data_with_its_templates_and_logo() {
    let home = Folder::with(
        &format!("{THREE_LINES}templates: house\nlogo: logo.svg"),
        FIVE_ROWS,
    );
    home.write("house/en/summary.md", "## title\nIn short\n")
        .write("logo.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
    assert_eq!(home.build()["inputs"][1]["path"], "house/en/summary.md");
    let audit = Folder::new();
    audit
        .write("received.html", home.read("report/report.html"))
        .write("files/deep/extract.txt", FIVE_ROWS);
    assert_says(
        audit.run(&["verify", "received.html", "--data", "files"]),
        0,
        &["all 3 inputs"],
    );
    assert_eq!(
        walkdir::WalkDir::new(audit.path("")).into_iter().count(),
        5,
        "verify wrote something"
    );
}

#[test]
fn the_hash_is_that_of_sha256sum_and_no_path_of_the_machine_is_kept() {
    let folder = Folder::with("", FIVE_ROWS);
    folder.write(
        "report.yaml",
        THREE_LINES.replace(
            "data.csv",
            &format!("'{}'", folder.path("data.csv").display()),
        ),
    );
    assert_eq!(
        folder.build()["inputs"][0]["sha256"],
        "d2f5e711b1e3d012e328590cac467fd248be88014b18cca8cffc6486859e5bb7"
    );
    let scratch = folder
        .path("")
        .file_name()
        .unwrap()
        .to_string_lossy()
        .into_owned();
    assert!(
        ["report.html", "report.md", "results.json"]
            .iter()
            .all(|file| !folder.read(&format!("report/{file}")).contains(&scratch))
    );
    assert_says(verify_page(&folder), 0, &[]);
}

#[test]
fn a_changed_value_names_the_input_and_the_figure() {
    let folder = built();
    change(&folder, "data.csv", "0.45", "0.65");
    assert_says(
        verify_page(&folder),
        1,
        &[
            "data.csv has changed",
            "/evaluations/0/auc/value",
            "reported 0.833",
            "recomputed 1.0",
        ],
    );
}

#[test]
fn a_file_that_was_only_saved_again_is_told_apart() {
    let folder = built();
    folder.write(
        "data.csv",
        "outcome;score\r\n0;0,1\r\n1;0,9\r\n0;0,6\r\n1;0,45\r\n0;0,3\r\n",
    );
    let run = verify_page(&folder);
    assert_eq!(run.stdout.matches("Differs").count(), 1, "{run:?}");
    assert_says(run, 1, &["only saved again", "the figures agree"]);
}

#[test]
fn data_that_no_longer_reads_is_a_changed_input() {
    let folder = built();
    change(&folder, "data.csv", "score", "points");
    assert_says(
        verify_page(&folder),
        1,
        &["data.csv has changed", "no longer fits"],
    );
}

#[test]
fn a_changed_number_on_the_page_is_named() {
    let folder = built();
    change(&folder, "report/report.html", ">0.833<", ">0.933<");
    assert_says(
        verify_page(&folder),
        1,
        &[
            "shows 0.933",
            "/evaluations/0/auc/value",
            "recomputed 0.833",
        ],
    );
}

#[test]
fn a_changed_chart_or_sentence_is_named() {
    let folder = built();
    change(&folder, "report/report.html", " d=\"M", " d=\"M1 1L");
    assert_says(
        verify_page(&folder),
        1,
        &["report.html", "figure-1", "M1 1L"],
    );
    let folder = built();
    change(&folder, "report/report.md", "Summary", "Approved");
    assert_says(
        folder.run(&["verify", "report"]),
        1,
        &["report.md", "Approved"],
    );
}

#[test]
fn a_changed_figure_in_either_copy_of_the_results_is_named() {
    let folder = built();
    change_embedded(&folder, "\"gini\":0.6", "\"gini\":0.7");
    assert_says(
        verify_page(&folder),
        1,
        &["/evaluations/0/gini in report.html", "reported 0.76"],
    );
    let folder = built();
    change(
        &folder,
        "report/results.json",
        "\"gini\":0.6",
        "\"gini\":0.7",
    );
    assert_says(
        folder.run(&["verify", "report"]),
        1,
        &["/evaluations/0/gini in results.json"],
    );
}

#[test]
fn a_changed_spec_is_named() {
    let folder = built();
    change_embedded(&folder, "more_likely", "less_likely");
    assert_says(
        verify_page(&folder),
        1,
        &["the spec", "higher_means: less_likely", "/evaluations/0/"],
    );
    let folder = built();
    change(
        &folder,
        "report/report.html",
        "ties: share",
        "ties: together",
    );
    assert_says(verify_page(&folder), 1, &["the spec", "ties: together"]);
}

#[test]
fn inputs_are_sought_under_the_data_folder_only() {
    for absolute in [false, true] {
        let folder = built();
        folder.write("elsewhere/note.txt", "");
        let path = if absolute {
            folder
                .path("data.csv")
                .display()
                .to_string()
                .replace('\\', "/")
        } else {
            "../data.csv".to_owned()
        };
        (0..2).for_each(|_| {
            change_embedded(
                &folder,
                "\"path\":\"data.csv\"",
                &format!("\"path\":\"{path}\""),
            )
        });
        assert_says(
            folder.run(&["verify", "report/report.html", "--data", "elsewhere"]),
            2,
            &["cannot find", "--data"],
        );
    }
}

#[test]
fn a_damaged_version_does_not_switch_off_the_comparison_of_pages() {
    let folder = built();
    change_embedded(
        &folder,
        VERSION_FIELD,
        concat!("\"version\":\"", env!("CARGO_PKG_VERSION"), " \""),
    );
    assert_says(verify_page(&folder), 1, &["/version"]);
}

#[test]
fn what_is_no_report_or_too_new_is_refused() {
    let folder = built();
    assert_says(
        folder.run(&["verify", "data.csv"]),
        2,
        &["holds no results"],
    );
    change_embedded(&folder, "\"format\":1", "\"format\":2");
    assert_says(verify_page(&folder), 2, &["format 2", "newer"]);
}

/// The stored page must never be rebuilt: it stands for the reports that users keep.
/// A figure that changes fails here until src/verify/corrections.rs lists it.
#[test]
fn a_stored_report_of_format_1_verifies() {
    let stored = repository().join("tests/fixtures/format-1");
    let folder = Folder::new();
    folder.write(
        "report/report.html",
        std::fs::read(stored.join("report.html")).unwrap(),
    );
    let verify = || {
        folder.run(&[
            "verify",
            "report/report.html",
            "--data",
            stored.to_str().unwrap(),
        ])
    };
    assert_says(verify(), 3, &["Not compared", "prose, charts", "Corrected"]);
    change(
        &folder,
        "report/report.html",
        "/auc/value\">0.",
        "/auc/value\">1.",
    );
    assert_says(verify(), 1, &["/auc/value"]);
}

/// 0.1.0 wrote these results. It took 50, 60 and 40 for the amount of each of 40, 20 and 5 positives.
#[test]
fn an_amount_on_a_line_of_counts_is_each_positives_in_a_report_of_0_1_0() {
    let stored = repository().join("tests/fixtures/line-amount");
    let stored = stored.to_str().unwrap();
    let run = Folder::new().run(&["verify", stored, "--data", stored]);
    assert!(matches!(run.code, 0 | 3), "{run:?}");
    assert!(!run.stdout.contains("amount"), "{run:?}");
}
