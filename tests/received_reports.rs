//! What `liftreport verify` tells an auditor about a report that suffered on its way, and what it keeps to itself.

mod common;

use std::fs;

use common::tamper::{assert_says, built, change, verify_page};
use common::{FIVE_ROWS, Folder, THREE_LINES};

#[test]
fn a_report_that_arrived_in_part_is_not_called_wrong() {
    let folder = built();
    let page = folder.read("report/report.html");
    folder.write("report/report.html", &page.as_bytes()[..page.len() / 2]);
    fs::remove_file(folder.path("report/report.md")).unwrap();
    let run = folder.run(&["verify", "report"]);
    assert_eq!(run.stdout.matches("Differs").count(), 2, "{run:?}");
    assert_says(run, 1, &["report.html lacks its end", "is not all there"]);
    assert_says(verify_page(&folder), 2, &["cut short"]);

    change(&folder, "report/report.html", ">0.833<", ">0.933<");
    assert_says(folder.run(&["verify", "report"]), 1, &["does not follow"]);
}

#[test]
fn what_windows_adds_unseen_is_no_difference() {
    let folder = built();
    for file in ["report/report.html", "report/report.md"] {
        folder.write(file, format!("\u{feff}{}", folder.read(file)));
    }
    folder.write("report/charts/Thumbs.db", "x");
    assert_says(folder.run(&["verify", "report"]), 0, &["Verified"]);
}

#[test]
fn a_fingerprint_of_other_templates_is_called_so() {
    let folder = Folder::with(&format!("{THREE_LINES}templates: house"), FIVE_ROWS);
    folder.write("house/en/summary.md", "## title\nIn short\n");
    folder.build();
    let run = folder.run(&["verify", "report", "--accept-templates", "abc"]);
    assert_says(run, 3, &["the fingerprint that you gave is not"]);
}

#[test]
fn no_figure_of_a_small_group_is_quoted() {
    let large = "1,0.9,large\n0,0.6,large\n1,0.4,large\n0,0.2,large\n".repeat(15);
    let data = format!("outcome,score,town\n{large}1,0.7,tiny\n1,0.8,tiny\n0,0.3,tiny\n");
    let spec = format!("{THREE_LINES}protected: [town]\ndecision: {{cutoff: 0.5}}");
    let folder = Folder::with(&spec, &data);
    folder.build();
    change(&folder, "data.csv", "1,0.7,tiny", "0,0.7,tiny");
    let found = liftreport::verify(folder.path("report"), folder.path("")).unwrap();
    let said = found.differences.iter().map(ToString::to_string);
    let of_tiny: Vec<String> = said
        .filter(|line| line.starts_with("a figure") && line.contains("group “tiny”"))
        .collect();
    assert!(of_tiny.iter().any(|line| line.contains("positives")));
    assert!(of_tiny.iter().any(|line| line.contains("fairness")));
    for line in of_tiny {
        assert!(line.ends_with("reported †, recomputed †"), "{line}");
    }
    assert_says(folder.run(&["verify", "report"]), 1, &["† stands for"]);
}
