//! `liftreport verify`: what it accepts, and that it names each kind of change.

mod common;

use common::tamper::{
    VERSION_FIELD, assert_says, built, change, change_embedded, offered_fingerprint, verify_page,
};
use common::{FIVE_ROWS, Folder, THREE_LINES};

#[test]
fn every_example_verifies_in_every_format() {
    for name in [
        "titanic",
        "churn",
        "credit",
        "campaign",
        "uplift",
        "monitoring",
    ] {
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
    let verify = ["verify", "received.html", "--data", "files"];
    let fingerprint = offered_fingerprint(&audit.run(&verify));
    assert_says(
        audit.run(&[&verify[..], &["--accept-templates", &fingerprint]].concat()),
        0,
        &[
            "all 3 inputs",
            "files/deep/extract.txt, for the input data.csv",
            "the notes, the logo and all names are the author's own",
        ],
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
            "(model “score”, sample “data”, AUC): reported 0.8333, recomputed 1\n",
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
            "report.html, section “1 Summary”, “Ranking power (AUC)”",
            "it says:       0.933",
            "it should say: 0.833",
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
        &[
            "report.html",
            "“Figure 1 ",
            "the chart",
            "not drawn or shown as it should be",
        ],
    );
    let folder = built();
    change(&folder, "report/report.md", "Summary", "Approved");
    for named in ["report", "report/report.md"] {
        assert_says(
            folder.run(&["verify", named]),
            1,
            &["report.md", "Approved"],
        );
    }
}

#[test]
fn a_changed_figure_in_either_copy_of_the_results_is_named() {
    let folder = built();
    change_embedded(&folder, "\"gini\":0.6", "\"gini\":0.7");
    assert_says(
        verify_page(&folder),
        1,
        &["in report.html (model “score”, sample “data”, Gini): reported 0.7667"],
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
        &["in results.json (model “score”, sample “data”, Gini)"],
    );
}

#[test]
fn a_changed_spec_is_named() {
    let folder = built();
    change_embedded(&folder, "more_likely", "less_likely");
    assert_says(
        verify_page(&folder),
        1,
        &["the spec", "higher_means: less_likely", "AUC"],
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
    assert_says(verify_page(&folder), 1, &["version of liftreport"]);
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

#[test]
fn a_cell_is_named_in_each_format() {
    let spec = format!("{THREE_LINES}formats: [html, md, xlsx, csv]");
    let folder = Folder::with(&spec, FIVE_ROWS);
    folder.build();
    let other = Folder::with(&spec, FIVE_ROWS.replace("0.45", "0.65"));
    other.build();
    let workbook = std::fs::read(other.path("report/report.xlsx")).unwrap();
    folder.write("report/report.xlsx", workbook);
    change(&folder, "report/report.html", "0/read\">5<", "0/read\">6<");
    change(&folder, "report/report.md", "| 5 | 2 |\n", "| 7 | 2 |\n");
    change(
        &folder,
        "report/tables/all-cutoffs.csv",
        "0.45,2,",
        "0.45,9,",
    );

    let found = liftreport::verify(folder.path("report"), folder.path("")).unwrap();
    let said: Vec<String> = found.differences.iter().map(ToString::to_string).collect();
    let said = said.join("\n");
    for passage in [
        "Rows used, out of the rows read”, row 1 (score), column “Rows read”\n  it says:       6\n",
        "Ranking power”, row 1 (score), column “Rows”\n  it says:       7\n",
        "all-cutoffs.csv, row 3 (score, data), column “",
        "report.xlsx, sheet “Summary”, cell B",
    ] {
        assert!(said.contains(passage), "no {passage} in {said}");
    }
}

#[test]
fn a_folder_from_windows_or_a_checkout_verifies() {
    for line_end in ["\r\n", "\n"] {
        let spec = format!("{THREE_LINES}formats: [html, md, xlsx, csv]");
        let folder = Folder::with(&spec, FIVE_ROWS);
        folder.build();
        folder.end_report_lines_with(line_end);
        // APPNOTE 4.3.12 and 4.4.2: the sixth byte of a central header is the host, and 0 is Windows.
        let mut workbook = std::fs::read(folder.path("report/report.xlsx")).unwrap();
        let headers: Vec<usize> = memchr::memmem::find_iter(&workbook, b"PK\x01\x02").collect();
        for header in headers {
            workbook[header + 5] = 0;
        }
        folder.write("report/report.xlsx", workbook);
        assert_says(folder.run(&["verify", "report"]), 0, &["Verified"]);
    }
}

#[test]
fn the_record_has_the_result_the_hashes_and_an_honest_report() {
    for (language, status) in [("en", "Not verified"), ("ja", "不一致")] {
        let spec =
            format!("{THREE_LINES}language: {language}\ntemplates: house\ntitle: <b>Mine</b>");
        let folder = Folder::with(&spec, FIVE_ROWS);
        folder.write(
            &format!("house/{language}/summary.md"),
            "## title\nApproved\n",
        );
        let results = folder.build();
        change(&folder, "report/report.html", ">0.833<", ">0.933<");
        folder.write("report/notes.txt", "Fine");
        assert_says(
            folder.run(&["verify", "report", "--out", "audit"]),
            1,
            &["Wrote"],
        );

        let record = folder.read("audit/verification.html");
        let hash = results["inputs"][0]["sha256"].as_str().unwrap();
        for passage in [
            status,
            hash,
            env!("CARGO_PKG_VERSION"),
            "0.933",
            "Approved",
            "notes.txt",
            "&lt;b&gt;Mine",
        ] {
            assert!(record.contains(passage), "no {passage} in {record}");
        }
        let recomputed = folder.read("audit/recomputed/report.html");
        assert!(recomputed.contains(">0.833<") && !recomputed.contains("Approved"));
        assert_says(folder.run(&["verify", "audit/recomputed"]), 0, &[]);
    }
}

#[test]
fn the_record_never_replaces_a_report() {
    let folder = built();
    assert_says(folder.run(&["verify", "report", "--out", "audit"]), 0, &[]);
    assert_says(folder.run(&["verify", "report", "--out", "audit"]), 0, &[]);
    for (report, out) in [
        ("report", "report"),
        ("report/report.html", "report"),
        ("report", "report/audit"),
        ("audit/recomputed", "audit"),
    ] {
        assert_says(folder.run(&["verify", report, "--out", out]), 2, &["--out"]);
    }
    assert_says(folder.run(&["verify", "report"]), 0, &[]);
}
