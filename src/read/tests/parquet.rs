//! The fixtures are written by pyarrow, in tests/fixtures/input/make.py.

use super::*;

#[test]
fn every_type_gives_the_same_rows() {
    for file in ["scores.parquet", "spark-types.parquet"] {
        for (outcome, period) in [("outcome", "day"), ("flag", "time")] {
            let spec = format!(
                "sources: [data]\noutcome: {outcome}\nmodels: [score, narrow, wide]\nperiod: {period}\nsegments: [region]"
            );
            let dataset = read_one(&spec, fixture(file)).unwrap();
            let table = &dataset.tables[0];
            assert_eq!(
                rows(table),
                "+0.9/0.9/0.9 -0.6/0.6/0.6 +NaN/NaN/NaN -0.3/0.3/0.3 -0.1/0.1/0.1"
            );
            assert_eq!(
                names(&table.segments[0]),
                ["north", "north", "south", "", "south"]
            );
            assert_eq!(
                table.period.as_ref().unwrap().names,
                ["2023-12-31", "2024-01-15", "2024-02-01", ""]
            );
            assert_eq!(dataset.inputs[0].bytes, fixture(file).len() as u64);
        }
    }
}

#[test]
fn faults_name_the_row_or_the_cause() {
    let bytes = fixture("scores.parquet");
    assert_refused(
        read_one(&SPEC.replace("[score]", "[endless]"), &bytes),
        &["\"inf\"", "row 4"],
    );
    assert_refused(
        read_one(&SPEC.replace("[score]", "[vector]"), &bytes),
        &["[0.1,0.9]", "row 1"],
    );
    assert_refused(read_one(SPEC, &bytes[..bytes.len() - 20]), &["cut short"]);
}

#[test]
fn a_folder_of_parts_is_one_table_with_columns_from_folder_names() {
    let files = [
        ("data/_SUCCESS", Vec::new()),
        ("data/set=train/.part-0.parquet.crc", vec![1]),
        ("data/set=train/part-0.parquet", fixture("scores.parquet")),
        (
            "data/set=test%20b/part-0.parquet",
            fixture("spark-types.parquet"),
        ),
        (
            "data/set=test%20b/part-1.csv",
            b"outcome,score\n1,0.5\n".to_vec(),
        ),
    ];
    let dataset = read_files(&with_source("split_by: set"), &files).unwrap();
    let samples: Vec<_> = dataset
        .tables
        .iter()
        .map(|table| (table.sample.as_str(), table.status.len()))
        .collect();
    assert_eq!(samples, [("train", 5), ("test b", 6)]);
    assert_eq!(dataset.inputs[2].path, "data/set=train/part-0.parquet");
    let faulty = [
        ("data/a.csv", "score,outcome\n1,1\n"),
        ("data/b.csv", "outcome,score\n0,1\n0,x\n"),
    ];
    assert_refused(read_files(SPEC, &faulty), &["\"x\"", "data/b.csv:3"]);
}

#[test]
fn a_page_with_a_wrong_checksum_is_refused() {
    let mut bytes = fixture("checksums.parquet");
    assert_eq!(first_rows(read_one(SPEC, &bytes)), "+0.7 -0.1");
    let at = memchr::memmem::find(&bytes, &0.7_f32.to_le_bytes()).unwrap();
    bytes[at] ^= 1;
    assert_refused(read_one(SPEC, bytes), &["checksum"]);
}

#[test]
fn month_starts_in_a_time_zone_stay_in_their_months() {
    let dataset = read_one(
        &format!("{SPEC}period: month"),
        fixture("checksums.parquet"),
    )
    .unwrap();
    let periods = dataset.tables[0].period.as_ref().unwrap();
    assert_eq!(periods.names, ["2024-03-01", "2024-04-01"]);
}

#[test]
fn an_element_of_a_list_is_a_score() {
    let models = "[{column: probability.values, element: 2}, {column: narrow, element: 2}]";
    let dataset = read_one(&SPEC.replace("[score]", models), fixture("lists.parquet"));
    assert_eq!(
        first_rows(dataset),
        "+0.9/0.9 -0.6/0.6 +NaN/NaN -0.3/0.3 -0.1/NaN"
    );
    for file in ["scores.parquet", "spark-types.parquet"] {
        let spec = SPEC.replace("[score]", "[{column: vector, element: 1}]");
        assert_eq!(
            first_rows(read_one(&spec, fixture(file))),
            "+0.1 -0.1 +0.1 -0.1 -0.1"
        );
    }
    let words = SPEC.replace("[score]", "[words]");
    assert_refused(read_one(&words, fixture("lists.parquet")), &["lists"]);
}
