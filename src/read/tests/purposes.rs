use super::*;
use crate::read::{Columns, Location};

#[test]
fn a_treatment_has_two_arms() {
    let treated = with_column(
        "treatment: {column: x, treated: mail}",
        ["Mail", "none", "none"],
    )
    .unwrap();
    assert_eq!(treated.tables[0].treated, Some(vec![true, false, false]));
    assert_refused(
        with_column("treatment: x", ["mail", "none", "none"]),
        &["treated: VALUE"],
    );
    assert_refused(
        with_column("treatment: x", ["1", "1", "1"]),
        &["both treated and control"],
    );
}

#[test]
fn groups_are_in_natural_order_with_the_blank_last() {
    let dataset = with_column("segments: [x]", ["", " b10", "b9"]).unwrap();
    assert_eq!(dataset.tables[0].segments[0].names, ["b9", "b10", ""]);
    let dataset = with_column("fold: x", ["1.0", "1", "NA"]).unwrap();
    assert_eq!(
        names(dataset.tables[0].fold.as_ref().unwrap()),
        ["1", "1", "NA"]
    );
}

#[test]
fn an_id_is_not_a_segment() {
    let lines: Vec<String> = (0..1001)
        .map(|row| format!("1,{},{row}\n", row % 2))
        .collect();
    let data = format!("score,outcome,x\n{}", lines.concat());
    assert_refused(
        read_one(&format!("{SPEC}segments: [x]"), &data),
        &["1001 different values", "limit of 1000"],
    );
    assert_refused(
        read_one(&with_source("split_by: x"), &data),
        &["limit of 100"],
    );
}

#[test]
fn scores_must_exist_and_probabilities_must_fit() {
    assert_refused(
        read_one(SPEC, "score,outcome\n,1\nNA,0\n"),
        &["no score in any row"],
    );
    let spec = SPEC.replace("[score]", "[{column: score, probability: true}]");
    assert_refused(
        read_one(&spec, "score,outcome\n1,1\n1.5,0\n"),
        &["\"1.5\"", "data:3", "probability"],
    );
}

#[test]
fn split_samples_come_in_the_order_of_their_stages() {
    let data = "score,outcome,x\n1,1,Test\n2,0,2024\n3,1,validation\n4,0,train\n5,1,\n6,0,Test\n";
    let dataset = read_one(&with_source("split_by: x"), data).unwrap();
    let samples: Vec<String> = dataset
        .tables
        .iter()
        .map(|table| format!("{} {}", table.sample, rows(table)))
        .collect();
    assert_eq!(
        samples,
        ["train -4", "validation +3", "Test +1 -6", "2024 -2"]
    );
    assert_eq!(dataset.readings[0].rows, 6);
    assert_eq!(dataset.readings[0].blank_sample, 1);
}

#[test]
fn samples_of_the_same_name_take_their_source_as_a_prefix() {
    let data = "score,outcome,x\n1,1,test\n2,0,test\n";
    let spec = SPEC.replace(
        "data",
        "{path: a.csv, split_by: x}, {path: b.csv, split_by: x}",
    );
    let dataset = read_files(&spec, &[("a.csv", data), ("b.csv", data)]).unwrap();
    assert_eq!(
        [&dataset.tables[0].sample, &dataset.tables[1].sample],
        ["a test", "b test"]
    );
}

#[test]
fn an_unlabelled_source_needs_only_its_scores() {
    let spec = SPEC.replace("data", "a, {path: b, unlabelled: true}") + "weight: w\nsegments: [w]";
    let dataset = read_files(
        &spec,
        &[
            ("a", "score,outcome,w\n1,1,1\n2,0,1\n"),
            ("b", "score\n0.5\n"),
        ],
    )
    .unwrap();
    let table = &dataset.tables[1];
    assert_eq!(rows(table), "-0.5");
    assert!(!table.labelled);
    assert_eq!(table.weight, None);
    assert_eq!(table.segments.len(), 0);
}

#[test]
fn columns_in_memory_follow_the_same_rules() {
    let read_columns = |columns| {
        read(
            &SpecFile::parse("spec", SPEC).unwrap(),
            &[(
                "data".into(),
                Location::Columns {
                    shown: "data".into(),
                    columns,
                },
            )]
            .into(),
            &|_| {},
        )
    };
    let scores = Columns::new().numbers("Score", [0.9, f64::NAN, 0.1]);
    assert_eq!(
        first_rows(read_columns(
            scores.clone().texts("outcome", ["Yes", "no", ""])
        )),
        "+0.9 -NaN BlankOutcome:0.1"
    );
    assert_eq!(
        first_rows(read_columns(
            scores.clone().numbers("outcome", [1.0, -0.0, 0.0])
        )),
        "+0.9 -NaN -0.1"
    );
    assert_refused(
        read_columns(scores.booleans("outcome", [true])),
        &["has 1 values"],
    );
    let endless = Columns::new()
        .numbers("score", [0.9, f64::INFINITY])
        .booleans("outcome", [true, false]);
    assert_refused(read_columns(endless), &["not a finite number", "index 1"]);
}
