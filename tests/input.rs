//! Inputs in several shapes give one report, from files and from bytes. src/read/tests covers each rule of reading.

mod common;

use std::fs;
use std::io::Write;
use std::sync::Mutex;

use common::{FIVE_ROWS, Folder, THREE_LINES, assert_close, repository};
use flate2::Compression;
use flate2::write::GzEncoder;
use liftreport::{Format, Job};

const JOINED: &str = "{path: data.csv, join: {path: buyers.csv, on: id, unmatched: negative}}";
const SCORES_BY_ID: &str = "id,score\na,9\nb,6\nc,4\nd,3\ne,1\n";
const BUYERS: &str = "id\nc\na\n";

#[test]
fn each_shape_of_the_five_rows_gives_their_auc() {
    for (source, data) in [
        (
            "data.csv",
            "\u{feff}sep=;\r\nScores\r\n\r\nScore;Outcome\r\n90%;Yes\r\n0,6;no\r\n0,45;YES\r\n0,3;no\r\n0,1;no\r\n",
        ),
        (
            "data.csv",
            "\"score\" \"outcome\"\n\"1\" .9 TRUE\n\"2\" .6 FALSE\n\"3\" .45 TRUE\n\"4\" .3 FALSE\n\"5\" .1 FALSE",
        ),
        (
            "{path: data.csv, counts: {rows: n, positives: k}}",
            "score,n,k\n.9,1,1\n.6,1,0\n.45,1,1\n.2,2,0\n",
        ),
        (JOINED, SCORES_BY_ID),
    ] {
        let folder = Folder::with(&THREE_LINES.replace("data.csv", source), data);
        let results = folder.write("buyers.csv", BUYERS).build();
        assert_eq!(results["evaluations"][0]["rows"], 5, "{source}");
        assert_close(&results["evaluations"][0]["auc"]["value"], 5.0 / 6.0, 1e-12);
    }
}

#[test]
fn a_fault_shows_its_line_value_and_remedy() {
    let message = Folder::with(THREE_LINES, FIVE_ROWS.replace("0.45", "see note")).refusal();
    let expected = "\
error: \"see note\" in column \"score\" is not a number
 --> data.csv:4:1
  |
4 | see note,1
  | ^^^^^^^^
  |
  = help: write a number, or leave the cell empty to leave the row out
";
    assert_eq!(message, expected);
}

#[test]
fn a_report_from_a_folder_of_parts_verifies() {
    let folder = Folder::new();
    folder.write(
        "report.yaml",
        THREE_LINES.replace("data.csv", "{path: parts, split_by: set}"),
    );
    folder.write("parts/set=train/0.csv", FIVE_ROWS);
    folder.write("parts/set=test/0.csv", FIVE_ROWS.replace("0.45", "0.7"));
    assert_close(&folder.build()["evaluations"][1]["auc"]["value"], 1.0, 0.0);
    let run = folder.run(&["verify", "report"]);
    assert_eq!(run.code, 0, "{run:?}");
}

#[test]
fn init_shows_its_choices_and_its_spec_builds() {
    let folder = Folder::new();
    folder.write("data.csv", FIVE_ROWS);
    let run = folder.run(&["init", "data.csv"]);
    let expected = "\
Outcome: outcome, positive when 1
Model:   score, higher means more likely, AUC about 0.83
Samples: data

Wrote report.yaml
Next: liftreport build report.yaml
";
    assert_eq!(run.stdout, expected);
    assert_close(
        &folder.build()["evaluations"][0]["auc"]["value"],
        5.0 / 6.0,
        1e-12,
    );
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(repository().join("tests/fixtures/input").join(name)).unwrap()
}

/// Builds in a folder without the `files`, from their bytes, and compares with a build in a folder that has them.
fn assert_bytes_stand_in(source: &str, files: &[(&str, &[u8])]) {
    let spec = THREE_LINES.replace("data.csv", source);
    let with_files = Folder::new();
    let without_files = Folder::new();
    let mut job = Job::from_yaml(&spec, without_files.path("")).unwrap();
    for &(path, bytes) in files {
        with_files.write(path, bytes);
        job = job.bytes(path, bytes);
    }
    let from_bytes = job.build().unwrap();
    let from_files = Job::from_yaml(&spec, with_files.path(""))
        .unwrap()
        .build()
        .unwrap();

    assert_eq!(from_bytes.results_json(), from_files.results_json());
    for format in [Format::Html, Format::Md, Format::Xlsx, Format::Csv] {
        let rendered = |report: &liftreport::Report| -> Vec<Vec<u8>> {
            report
                .render(format)
                .unwrap()
                .into_iter()
                .map(|file| file.bytes)
                .collect()
        };
        assert!(rendered(&from_bytes) == rendered(&from_files), "{format:?}");
    }
    let report = without_files.path("report");
    from_bytes.write(&report).unwrap();
    let verification = liftreport::verify(&report, with_files.path("")).unwrap();
    assert!(verification.differences.is_empty(), "{verification:?}");
    assert_eq!(verification.inputs, files.len());
}

#[test]
fn bytes_stand_in_for_a_text_file() {
    assert_bytes_stand_in("in/data.csv", &[("in/data.csv", FIVE_ROWS.as_bytes())]);
}

#[test]
fn bytes_stand_in_for_a_gzip_file() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(FIVE_ROWS.as_bytes()).unwrap();
    assert_bytes_stand_in("data.gz", &[("data.gz", &encoder.finish().unwrap())]);
}

#[test]
fn bytes_stand_in_for_a_workbook() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["score", "outcome"]).unwrap();
    sheet
        .write_row_matrix(1, 0, [[0.9, 1.0], [0.1, 0.0]])
        .unwrap();
    let xlsx = workbook.save_to_buffer().unwrap();
    assert_bytes_stand_in("data.xlsx", &[("data.xlsx", &xlsx)]);
    for name in ["scores.ods", "scores.xls"] {
        assert_bytes_stand_in(name, &[(name, &fixture(name))]);
    }
}

#[test]
fn bytes_stand_in_for_a_parquet_file() {
    assert_bytes_stand_in("data", &[("data", &fixture("scores.parquet"))]);
}

#[test]
fn bytes_stand_in_for_a_joined_file() {
    assert_bytes_stand_in(
        JOINED,
        &[
            ("data.csv", SCORES_BY_ID.as_bytes()),
            ("buyers.csv", BUYERS.as_bytes()),
        ],
    );
}

#[test]
fn bytes_come_before_a_file_of_their_name_and_count_towards_progress() {
    let folder = Folder::with(&THREE_LINES.replace("data.csv", JOINED), SCORES_BY_ID);
    folder.write("buyers.csv", "id\ne\n");
    let total = (SCORES_BY_ID.len() + BUYERS.len()) as u64;
    let consumed = Mutex::new(0);
    let job = Job::from_file(folder.path("report.yaml")).unwrap();
    let report = job
        .bytes("buyers.csv", BUYERS)
        .build_with_progress(|bytes, of| {
            assert_eq!(of, total);
            *consumed.lock().unwrap() += bytes;
        });
    // Of the six pairs of a buyer and another, only c and b are in the wrong order.
    let results = report.unwrap().results();
    assert_close(&results["evaluations"][0]["auc"]["value"], 5.0 / 6.0, 1e-12);
    assert_eq!(*consumed.lock().unwrap(), total);
}

#[test]
fn a_fault_in_bytes_is_told_as_in_the_file() {
    let faulty_text = FIVE_ROWS.replace("0.45", "see note").into_bytes();
    for (model, data, place) in [
        ("score", faulty_text, "data.csv:4"),
        ("endless", fixture("scores.parquet"), "row 4"),
    ] {
        let spec = THREE_LINES.replace("[score]", &format!("[{model}]"));
        let in_file = Folder::with(&spec, &data).refusal();
        let job = Job::from_yaml(&spec, ".").unwrap().bytes("data.csv", data);
        let in_bytes = job.build().err().unwrap().to_string();
        assert!(in_bytes.contains(place), "{in_bytes}");
        assert_eq!(in_bytes.trim_end(), in_file.trim_end());
    }
}

#[test]
fn bytes_for_a_path_that_the_spec_lacks_are_refused() {
    let job = Job::from_yaml(THREE_LINES, ".").unwrap();
    let message = job
        .bytes("data.cvs", FIVE_ROWS)
        .build()
        .err()
        .unwrap()
        .to_string();
    assert!(
        message.contains("no source \"data.cvs\" for these bytes"),
        "{message}"
    );
    assert!(message.contains("did you mean \"data.csv\"?"), "{message}");
}

#[test]
fn a_missing_file_beside_bytes_is_shown_where_the_spec_names_it() {
    let folder = Folder::new();
    let spec = "sources:\n- given.csv\n- missing.csv\noutcome: outcome\nmodels: [score]\n";
    let job = Job::from_yaml(spec, folder.path("")).unwrap();
    let error = job.bytes("given.csv", FIVE_ROWS).build().err().unwrap();
    assert_eq!(error.diagnostics[0].place.as_ref().unwrap().line, Some(3));
}

#[test]
fn the_report_warns_of_rows_that_a_filter_hides() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["score", "y"]).unwrap();
    sheet
        .write_row_matrix(1, 0, [[3, 1], [2, 0], [1, 0]])
        .unwrap();
    sheet
        .autofilter(0, 0, 3, 1)
        .unwrap()
        .set_row_hidden(3)
        .unwrap();
    let folder = common::Folder::new();
    folder.write("scores.xlsx", workbook.save_to_buffer().unwrap());
    folder.write(
        "report.yaml",
        "sources: [scores.xlsx]\noutcome: y\nmodels: [score]\n",
    );
    folder.build();
    let text = folder.read("report/report.md");
    assert!(text.contains("A filter hides 1 of the rows"), "{text}");
}
