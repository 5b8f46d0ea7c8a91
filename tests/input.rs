//! Files in several shapes give one report, through the binary. src/read/tests covers each rule of reading.

mod common;

use common::{FIVE_ROWS, Folder, THREE_LINES, assert_close};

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
        (
            "{path: data.csv, join: {path: buyers.csv, on: id, unmatched: negative}}",
            "id,score\na,9\nb,6\nc,4\nd,3\ne,1\n",
        ),
    ] {
        let folder = Folder::with(&THREE_LINES.replace("data.csv", source), data);
        let results = folder.write("buyers.csv", "id\nc\na\n").build();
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
    folder
        .write("parts/set=train/0.csv", FIVE_ROWS)
        .write("parts/set=test/0.csv", FIVE_ROWS.replace("0.45", "0.7"));
    assert_close(&folder.build()["evaluations"][1]["auc"]["value"], 1.0, 0.0);
    let run = folder.run(&["verify", "report"]);
    assert_eq!(run.code, 0, "{run:?}");
}

#[test]
fn init_shows_its_choices_and_its_spec_builds() {
    let folder = Folder::new();
    let run = folder
        .write("data.csv", FIVE_ROWS)
        .run(&["init", "data.csv"]);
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
