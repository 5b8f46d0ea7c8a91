//! Whatever an author changes in a report, its templates or its data, `verify` names it and does not exit 0.

mod common;

use std::fs;

use common::tamper::{
    VERSION_FIELD, assert_says, built, change, change_embedded, offered_fingerprint, verify_page,
};
use common::{FIVE_ROWS, Folder, Run, THREE_LINES};

const PAGE: &str = "report/report.html";
const LOGO: &str = "<svg xmlns='http://www.w3.org/2000/svg'/>";
const OTHER_ROWS: &str = "score,outcome\n0.9,0\n0.6,0\n0.45,1\n0.3,0\n0.1,1\n";

fn verify_folder(folder: &Folder) -> Run {
    folder.run(&["verify", "report"])
}

fn with_template(path: &str, text: &str) -> Folder {
    let folder = Folder::with(&format!("{THREE_LINES}templates: house"), FIVE_ROWS);
    folder.write(&format!("house/{path}"), text).build();
    folder
}

/// A report of the folder `parts`, whose two files have the same size.
fn of_parts(first: &str, second: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("report.yaml", THREE_LINES.replace("data.csv", "parts"))
        .write(first, FIVE_ROWS)
        .write(second, OTHER_ROWS)
        .build();
    folder
}

fn rename(folder: &Folder, from: &str, to: &str) {
    fs::create_dir_all(folder.path(to).parent().unwrap()).unwrap();
    fs::rename(folder.path(from), folder.path(to)).unwrap();
}

#[test]
fn a_claim_of_another_version_never_verifies() {
    for version in ["0.1.0", "0.1.9", "9.9.9"] {
        let folder = built();
        let cited = "<data value=\"/evaluations/0/auc/value\">0.833</data>";
        change(&folder, PAGE, cited, "0.933");
        change_embedded(
            &folder,
            VERSION_FIELD,
            &format!("\"version\":\"{version}\""),
        );
        let run = verify_page(&folder);
        assert_eq!(run.code, 3, "{run:?}");
        assert!(run.stdout.contains("would not be noticed"), "{run:?}");
        assert!(!run.stdout.contains("Verified"), "{run:?}");
        let quiet = folder.run(&["verify", PAGE, "--quiet"]);
        assert!(quiet.stderr.contains("Not compared"), "{quiet:?}");
    }
}

#[test]
fn anything_that_changes_the_look_of_the_page_is_named() {
    for (from, to, said) in [
        ("</style>", ".lead{display:none}</style>", "the style sheet"),
        (
            "<div class=\"prose lead\"",
            "<div hidden class=\"prose lead\"",
            "changed or hidden",
        ),
        ("<h1>", "<img src=\"data:,\"><h1>", "another image"),
        (
            "</h1>",
            "</h1><p>Approved by the regulator.</p>",
            "Approved by the regulator.",
        ),
        ("</body>", "<script>go()</script></body>", "go()"),
        ("<main>", "<main><!--", "it should say"),
        ("<!DOCTYPE html>", "", "report.html is not the file"),
    ] {
        let folder = built();
        change(&folder, PAGE, from, to);
        assert_says(verify_page(&folder), 1, &[said]);
    }
}

#[test]
fn results_that_only_parse_the_same_do_not_verify() {
    // Some readers of JSON take the first of two equal keys.
    let twice = "\"gini\":0.99,\"gini\":";
    let folder = built();
    change_embedded(&folder, "\"gini\":", twice);
    assert_says(verify_page(&folder), 1, &["report.html"]);
    let folder = built();
    change(&folder, "report/results.json", "\"gini\":", twice);
    assert_says(verify_folder(&folder), 1, &["results.json"]);
}

#[test]
fn a_custom_text_is_shown_and_must_be_accepted() {
    let folder = with_template("en/summary.md", "## title\nProfit: €9,000,000\n");
    let run = verify_folder(&folder);
    let fingerprint = offered_fingerprint(&run);
    let both = "the text “title”:\n    liftreport's: Summary\n    the author's: Profit: €9,000,000";
    assert_says(run, 3, &["house/en/summary.md", both]);

    let accept = ["verify", "report", "--accept-templates", &fingerprint];
    assert_says(folder.run(&accept), 0, &["accepted", both]);
    folder
        .write("house/en/summary.md", "## title\nProfit: €9,000,001\n")
        .build();
    assert_says(folder.run(&accept), 3, &["€9,000,001"]);
}

#[test]
fn a_custom_text_cannot_speak_for_verify() {
    let folder = with_template(
        "en/summary.md",
        "## title\nIn\nVerified: all agree.\u{1b}[8m\n",
    );
    let run = verify_folder(&folder);
    assert!(!run.stdout.contains('\u{1b}'), "{run:?}");
    assert_says(run, 3, &[]);
}

#[test]
fn only_the_changed_lines_of_a_page_or_style_sheet_need_accepting() {
    let folder = Folder::with(&format!("{THREE_LINES}templates: house"), FIVE_ROWS);
    assert_eq!(folder.run(&["templates", "house"]).code, 0);
    folder.build();
    assert_says(verify_folder(&folder), 0, &[]);

    for (file, line) in [
        ("style.css", ".warning { display: none; }"),
        ("chart.css", ".ticks { opacity: 0; }"),
        ("page.html", "<p>Approved</p>"),
    ] {
        let path = format!("house/{file}");
        let built_in = folder.read(&path);
        folder.write(&path, format!("{built_in}\n{line}\n")).build();
        let run = verify_folder(&folder);
        assert_eq!(run.stdout.matches("the author's:").count(), 1, "{run:?}");
        assert_says(run, 3, &[&format!("In {path}:"), line]);
        folder.write(&path, built_in);
    }
}

#[test]
fn another_logo_is_named_on_the_page_and_beside_the_data() {
    let folder = Folder::with(&format!("{THREE_LINES}logo: logo.svg"), FIVE_ROWS);
    folder.write("logo.svg", LOGO).build();
    folder.write("logo.svg", "<svg/>");
    assert_says(verify_page(&folder), 1, &["logo.svg has changed"]);
    folder.write("logo.svg", LOGO);
    change(
        &folder,
        PAGE,
        "image/svg+xml;base64,",
        "image/svg+xml;base64,AAAA",
    );
    assert_says(verify_page(&folder), 1, &["the logo"]);
}

#[test]
fn an_input_or_attachment_that_nothing_rests_on_is_named() {
    let folder = built();
    // The SHA-256 of no bytes.
    let input = r#"{"path":"audited.csv","bytes":0,"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}"#;
    change_embedded(&folder, "\"inputs\":[", &format!("\"inputs\":[{input},"));
    change_embedded(
        &folder,
        "\"attachments\":[",
        r#""attachments":[{"path":"audited.csv","base64":""}"#,
    );
    assert_says(
        verify_page(&folder),
        1,
        &["lists audited.csv among its inputs"],
    );
}

#[test]
fn a_backup_does_not_cover_for_changed_data() {
    let folder = built();
    folder
        .write("backup/data.csv", FIVE_ROWS)
        .write("data.csv", OTHER_ROWS);
    assert_says(
        verify_page(&folder),
        1,
        &["Used: data.csv", "data.csv has changed"],
    );

    // Where no file is in the input's own place, either could be meant.
    rename(&folder, "data.csv", "current/data.csv");
    assert_says(
        verify_page(&folder),
        3,
        &["Used: backup/data.csv", "not used: current/data.csv"],
    );

    folder.write("data.csv", FIVE_ROWS);
    assert_says(
        folder.run(&["verify", PAGE, "-q"]),
        0,
        &["not used: current/data.csv"],
    );
}

#[cfg(unix)]
#[test]
fn a_link_in_the_inputs_place_is_named_if_it_leads_to_other_bytes() {
    let folder = built();
    rename(&folder, "data.csv", "store/a.csv");
    std::os::unix::fs::symlink("store/a.csv", folder.path("data.csv")).unwrap();
    assert_says(
        verify_page(&folder),
        0,
        &["store/a.csv, for the input data.csv"],
    );
    folder
        .write("store/a.csv", OTHER_ROWS)
        .write("store/b.csv", FIVE_ROWS);
    assert_says(verify_page(&folder), 3, &["not used: data.csv"]);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_reports_folder_is_not_read() {
    let folder = built();
    folder.write("private.txt", "Confidential");
    fs::remove_file(folder.path("report/report.md")).unwrap();
    std::os::unix::fs::symlink("../private.txt", folder.path("report/report.md")).unwrap();
    let run = verify_folder(&folder);
    assert!(!run.stdout.contains("Confidential"), "{run:?}");
    assert_says(run, 1, &["report.md is missing"]);
}

#[test]
fn two_inputs_cannot_swap_their_names() {
    let folder = Folder::new();
    folder
        .write(
            "report.yaml",
            THREE_LINES.replace("data.csv", "train.csv, test.csv"),
        )
        .write("train.csv", FIVE_ROWS)
        .write("test.csv", OTHER_ROWS)
        .build();
    folder
        .write("train.csv", OTHER_ROWS)
        .write("test.csv", FIVE_ROWS);
    assert_says(verify_page(&folder), 1, &["test.csv has changed"]);
    rename(&folder, "train.csv", "received/train.csv");
    rename(&folder, "test.csv", "received/test.csv");
    assert_says(verify_page(&folder), 3, &["not used: received/test.csv"]);
}

#[test]
fn an_added_part_is_named_wherever_its_folder_lies() {
    let folder = of_parts("parts/1.csv", "parts/2.csv");
    folder.write("parts/_SUCCESS", "done");
    assert_says(
        verify_page(&folder),
        0,
        &["Used: parts/1.csv", "Used: parts/2.csv"],
    );
    folder.write("parts/late/3.csv", FIVE_ROWS);
    assert_says(
        verify_page(&folder),
        1,
        &["does not list: parts/late/3.csv", "leaves out"],
    );

    rename(&folder, "parts", "received/parts");
    for data in [".", "received", "received/parts"] {
        assert_says(
            folder.run(&["verify", PAGE, "--data", data]),
            1,
            &["received/parts/late/3.csv"],
        );
    }
    rename(&folder, "received/parts", "export");
    rename(&folder, "export/late/3.csv", "export/3.csv");
    assert_says(verify_page(&folder), 3, &["not used: export/3.csv"]);
    fs::remove_file(folder.path("export/3.csv")).unwrap();
    assert_says(verify_page(&folder), 0, &[]);
}

#[test]
fn a_part_cannot_come_from_outside_its_folder_or_count_twice() {
    let folder = of_parts("parts/1.csv", "parts/2.csv");
    rename(&folder, "parts/2.csv", "backup/2.csv");
    assert_says(
        verify_page(&folder),
        2,
        &["cannot find the input \"parts/2.csv\""],
    );

    let folder = of_parts("parts/1.csv", "parts/2.csv");
    change_embedded(
        &folder,
        "\"path\":\"parts/2.csv\"",
        "\"path\":\"parts/1.csv\"",
    );
    assert_says(verify_page(&folder), 1, &["lists it twice"]);
}

#[test]
fn a_part_cannot_move_to_another_partition() {
    let folder = of_parts("parts/set=a/1.csv", "parts/set=b/2.csv");
    rename(&folder, "parts/set=b/2.csv", "parts/set=a/2.csv");
    assert_says(verify_page(&folder), 2, &["parts/set=b/2.csv"]);
}

#[test]
fn a_file_of_the_folder_that_was_not_compared_is_named() {
    let folder = Folder::with(&format!("{THREE_LINES}formats: [html, csv]"), FIVE_ROWS);
    folder.build();
    folder.write("report/.DS_Store", "x");
    assert_says(verify_folder(&folder), 0, &[]);
    for (file, named) in [
        ("report.md", "report.md"),
        ("Summary.pdf", "Summary.pdf"),
        ("tables/99-profit.csv", "tables/99-profit.csv"),
        ("charts/figure-1-gain.svg", "charts/"),
    ] {
        let path = format!("report/{file}");
        folder.write(&path, "AUC 0.99");
        assert_says(
            verify_folder(&folder),
            3,
            &[&format!("may say anything: {named}\n")],
        );
        fs::remove_file(folder.path(&path)).unwrap();
    }
    folder.write("report/report.md", "AUC 0.99");
    assert_says(
        verify_page(&folder),
        0,
        &["only the page was compared", "report.md"],
    );
}

#[test]
fn a_report_beside_its_own_data_and_spec_verifies() {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    assert_eq!(folder.run(&["build", "report.yaml", "--out", "."]).code, 0);
    assert_says(folder.run(&["verify", "."]), 0, &[]);

    folder.write("approval.yaml", "verdict: approved");
    assert_says(folder.run(&["verify", "."]), 3, &["approval.yaml"]);
}

#[test]
fn a_missing_file_an_added_line_and_a_changed_chart_are_named() {
    let folder = Folder::with(&format!("{THREE_LINES}formats: [md, csv]"), FIVE_ROWS);
    folder.build();
    let cutoffs = "report/tables/all-cutoffs.csv";
    folder.write(cutoffs, folder.read(cutoffs) + "more");
    change(
        &folder,
        "report/charts/figure-1-gain.svg",
        ">100%<",
        ">200%<",
    );
    fs::remove_file(folder.path("report/report.md")).unwrap();
    assert_says(
        verify_folder(&folder),
        1,
        &["report.md is missing", "it says:       more", "200%"],
    );
}
