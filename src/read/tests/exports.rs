//! What other tools write, and what must not be misread.

use super::*;

const THREE_ROWS: &str = "+0.9 -0.5 +0.1";

#[test]
fn lines_around_the_rows_are_no_rows() {
    for data in [
        "score|outcome\n0.9|t\n0.5|f\n0.1|t\n(3 rows)\n",
        " score | outcome\n-------+--------\n 0.9 | t\n 0.5 | f\n 0.1 | t\n(3 Zeilen)\n\n",
        "+--+--+\n| score | outcome |\n+--+--+\n| 0.9 | 1 |\n| 0.5 | 0 |\n| 0.1 | 1 |\n+--+--+\n",
        "score outcome\n----- -----\n0.9 1\n0.5 0\n0.1 1\n\n(3 rows affected)\n",
        "score\toutcome\ncontinuous\t0 1\nmeta\tclass\n0.9\t1\n0.5\t0\n0.1\t1\n",
        "```csv\nscore,outcome\n0.9,1\0\n0.5,0\n0.1,1\n```\n",
        "score,outcome\nc,d\n,\n0.9,WAHR\n0.5,FALSCH\n0.1,wahr\n",
    ] {
        let dataset = read_one(SPEC, data);
        assert!(
            dataset
                .iter()
                .all(|dataset| dataset.readings[0].totals_rows == 0)
        );
        assert_eq!(first_rows(dataset), THREE_ROWS, "{data}");
    }
    assert_refused(
        read_one(SPEC, "score|outcome\n0.9|t\n0.5|f\n(200 rows)\n"),
        &["200 rows", "has 2"],
    );
}

#[test]
fn a_boolean_is_found_by_either_of_its_names() {
    for (named, [yes, no]) in [("t", ["true", "false"]), ("true", ["t", "f"])] {
        let spec = SPEC.replace(
            ": outcome",
            &format!(": {{column: outcome, positive: {named}}}"),
        );
        let data = format!("score,outcome\n0.9,{yes}\n0.5,{no}\n0.1,{yes}\n");
        assert_eq!(first_rows(read_one(&spec, data)), THREE_ROWS);
    }
}

#[test]
fn two_stray_quotes_do_not_swallow_rows() {
    let stray = "score,outcome,note\n0.9,1,\"big\n0.5,0,plain\n0.3,0,a 5\"\n0.1,1,x\n";
    let prose = "score,outcome,note\n0.9,1,\"big\nred, round, 5\"\n0.5,0,plain\n0.1,1,x\n";
    let halves = "outcome,n,note,score,x\n1,2,\"a\nb\",0.9,x\n0,2,c,0.5,x\n1,2,d,0.1,x\n";
    assert_eq!(first_rows(read_one(SPEC, halves)), THREE_ROWS);
    assert_refused(read_one(SPEC, stray), &["swallow", "data:2"]);
    assert_eq!(first_rows(read_one(SPEC, prose)), THREE_ROWS);
}

#[test]
fn decimal_commas_elsewhere_make_a_point_group_thousands() {
    let data = "score\toutcome\tx\n0,9\t1\t12.500\n0,5\t0\t1.200\n0,1\t1\t850\n";
    let dataset = read_one(&format!("{SPEC}amount: x"), data).unwrap();
    assert_eq!(dataset.tables[0].amount, Some(vec![12_500.0, 0.0, 850.0]));
}

#[test]
fn plain_numbers_beside_percentages_must_be_shares() {
    let read =
        |[a, b, c]: [&str; 3]| read_one(SPEC, format!("score,outcome\n{a},1\n{b},0\n{c},1\n"));
    assert_eq!(first_rows(read(["90%", "0.5", "10%"])), THREE_ROWS);
    assert_refused(read(["90%", "50.5", "10%"]), &["\"50.5\"", "% sign"]);
    assert_refused(read(["0.9%", "0.5", "0.1%"]), &["\"0.5\"", "% sign"]);
}

#[test]
fn others_negative_does_not_swallow_a_slip() {
    let read = |positive: &str, other: &str| {
        let outcome = format!(": {{column: outcome, positive: {positive}, others: negative}}");
        let usual = format!("2,{positive}\n1,paid\n").repeat(6);
        read_one(
            &SPEC.replace(": outcome", &outcome),
            format!("score,outcome\n{usual}1,{other}\n"),
        )
    };
    for (positive, slip) in [
        ("default", "defualt"),
        ("bad", "bad."),
        ("yes", "Y"),
        ("1", "yes"),
    ] {
        assert_refused(read(positive, slip), &[&format!("\"{slip}\""), "data:14"]);
    }
    for (positive, other) in [
        ("stage 3", "stage 2"),
        ("grade B", "grade C"),
        ("active", "inactive"),
    ] {
        assert!(read(positive, other).is_ok(), "{other}");
    }
}

#[test]
fn a_folder_must_hold_each_row_once() {
    let part = "score,outcome\n0.9,1\n0.5,0\n0.1,1\n";
    let read = |source: &str, other: &str| {
        let spec = SPEC.replace("[data]", &format!("[{source}]"));
        read_files(&spec, &[("t/data/day=1/a.csv", part), (other, part)])
    };
    assert!(read("t", "t/data/day=2/a.csv").is_ok());
    assert_refused(read("t", "t/data/day=1/a (1).csv"), &["a copy of"]);
    assert_refused(read("t/data/day=1", "t/_delta_log/0.json"), &["Delta"]);
    assert_refused(read("t", "t/data/.hoodie/hoodie.properties"), &["Hudi"]);
    assert_refused(read("t/data", "t/metadata/v1.metadata.json"), &["Iceberg"]);
}

#[test]
fn json_records_are_rows() {
    let records = [
        r#"{"score": 0.9, "outcome": true, "id": 12345678901234567891}"#,
        r#"{"outcome": "f\u0061lse", "score": "0.5", "note": {"a": [1]}}"#,
        r#"{"score": 1e-1, "outcome": 1, "id": null}"#,
    ];
    let array = format!("[\n  {}\n]", records.join(",\n  "));
    assert_eq!(first_rows(read_one(SPEC, records.join("\r\n"))), THREE_ROWS);
    assert_eq!(
        first_rows(read_one(SPEC, gzip(array.as_bytes()))),
        THREE_ROWS
    );

    let late_key = "{\"outcome\": 0}\n".repeat(1500) + r#"{"outcome": 1, "a": {"score": 2}}"#;
    let dataset = read_one(&SPEC.replace("[score]", "[a.score]"), late_key);
    assert!(first_rows(dataset).ends_with("-NaN +2"));

    assert_refused(
        read_one(SPEC, array.replace("0.5", "high")),
        &["\"high\"", "record 2, on line 3"],
    );
    let from_python = r#"{"a": "\"NaN\\", "score": NaN, "outcome": 1} {"score": 2, "outcome": 0}"#;
    assert_eq!(first_rows(read_one(SPEC, from_python)), "+NaN -2");
    assert_refused(
        read_one(SPEC, array.replace("0.9", "None")),
        &["line 2", "null"],
    );
    assert_refused(read_one(SPEC, records[0].to_owned() + " 7"), &["record 2"]);
    assert_refused(
        read_one(SPEC, r#"{"score": {"0": 0.9}, "outcome": {"0": 1}}"#),
        &["orient"],
    );
}

#[test]
fn respelled_keys_do_not_turn_responders_into_negatives() {
    let spec = with_source("join: {path: list, on: id, unmatched: negative}");
    let scores = "id,score\n007,4\nAb1,3\n123456789012,2\n500,1\n";
    let read = |list: &str| {
        read_files(
            &spec,
            &[
                ("data", scores),
                ("list", &format!("id\n500\n500\n{list}\n")),
            ],
        )
    };
    assert_refused(read("7"), &["\"7\"", "\"007\" in data", "list:4"]);
    assert_refused(read("AB1"), &["\"Ab1\""]);
    assert_refused(read("1.23457E+11"), &["lost its last digits"]);
    assert_eq!(read("8").unwrap().readings[0].unused_join_rows, 1);
}

#[test]
fn a_header_may_be_written_as_a_comment() {
    let from_numpy = "# outcome score\n1.0e+00 9.0e-01\n0.0e+00 1.0e-01\n";
    assert_eq!(first_rows(read_one(SPEC, from_numpy)), "+0.9 -0.1");
}
