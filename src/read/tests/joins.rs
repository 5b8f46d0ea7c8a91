use super::*;

const SCORES: &str = "id,score\n1,0.9\n2,0.6\n3,0.1\n";

fn joined(keys: &str, other: &str) -> Result<Dataset> {
    read_files(
        &with_source(&format!("join: {{path: other, on: id, {keys}}}")),
        &[("data", SCORES), ("other", other)],
    )
}

#[test]
fn outcomes_are_matched_by_key() {
    let dataset = joined("", "outcome;ID\n0;3\nunknown;9\n1;1.0\n0;2\n").unwrap();
    assert_eq!(rows(&dataset.tables[0]), "+0.9 -0.6 -0.1");
    assert_eq!(dataset.readings[0].unused_join_rows, 1);
    let paths: Vec<&String> = dataset.inputs.iter().map(|input| &input.path).collect();
    assert_eq!(paths, ["data", "other"]);
}

#[test]
fn a_row_without_a_partner_needs_a_rule() {
    let other = "id,outcome\n3,0\n1,1\n";
    assert_refused(joined("", other), &["\"2\"", "data:3", "unmatched"]);
    assert_eq!(
        first_rows(joined("unmatched: exclude", other)),
        "+0.9 Unmatched:0.6 -0.1"
    );
    assert_eq!(
        first_rows(joined("unmatched: negative", other)),
        "+0.9 -0.6 -0.1"
    );
}

#[test]
fn a_bare_list_names_the_positives() {
    assert_eq!(
        first_rows(joined("unmatched: negative", "id\n2\n2\n")),
        "-0.9 +0.6 -0.1"
    );
    assert_refused(
        joined("unmatched: negative", "id,outcomes\n1,0\n2,1\n"),
        &["did you mean \"outcomes\""],
    );
    assert_refused(
        joined("unmatched: negative", "id\nC-2\n"),
        &["no key at all"],
    );
}

#[test]
fn faults_point_into_the_joined_file() {
    assert_refused(
        joined("", "id,outcome\n1,1\n2,0\n3,0\n2,1\n"),
        &["more than once", "other:3", "other:5"],
    );
    assert_refused(
        joined("", "id,outcome\n3,maybe\n2,0\n1,1\n"),
        &["\"maybe\"", "other:2"],
    );
}

#[test]
fn a_joined_file_may_hold_another_model() {
    let spec = with_source("join: {path: other, on: id, unmatched: negative}")
        .replace("[score]", "[score, new]");
    let files = [
        ("data", "id,score,outcome\na,9,1\nb,6,1\nc,1,0\n"),
        ("other", "id,new\nc,2\na,8\n"),
    ];
    assert_eq!(first_rows(read_files(&spec, &files)), "+9/8 +6/NaN -1/2");
}

#[test]
fn sources_of_one_sample_are_merged_by_id() {
    let spec = "sources: [{path: a, name: s, models: [x]}, {path: b, name: s, models: [y]}]\noutcome: outcome\n";
    let files = |last: &str| {
        [
            ("a", "id,x,outcome\n1,9,1\n2,6,0\n".to_owned()),
            ("b", format!("id,y,outcome\n3,4,0\n1,8,{last}\n")),
        ]
    };
    assert_eq!(read_files(spec, &files("1")).unwrap().tables.len(), 2);
    assert_eq!(
        first_rows(read_files(&format!("{spec}id: id"), &files("1"))),
        "+9/8 -6/NaN -NaN/4"
    );
    assert_refused(
        read_files(&format!("{spec}id: id"), &files("0")),
        &["disagree"],
    );
}
