use super::*;

#[test]
fn the_hash_is_that_of_the_file() {
    let text = b"score,outcome\n0.9,1\n0.1,0\n";
    // From `printf 'score,outcome\n0.9,1\n0.1,0\n' | sha256sum`.
    let sha256 = "850f786ad93f1dea2109136323257674eacdb4e3acab9df231a9b75bbd331a2d";
    let plain = read_one(SPEC, text).unwrap();
    assert_eq!(plain.inputs[0].bytes, 26);
    assert_eq!(plain.inputs[0].sha256, sha256);
    let packed = gzip(text);
    let unpacked = read_one(SPEC, &packed).unwrap();
    assert_eq!(unpacked.inputs[0].bytes, packed.len() as u64);
}

#[test]
fn a_gzip_file_that_is_cut_short_is_refused() {
    let packed = gzip(b"score,outcome\n0.9,1\n0.1,0\n");
    assert_refused(
        read_one(SPEC, &packed[..packed.len() - 5]),
        &["cannot read"],
    );
}

#[test]
fn a_column_settles_its_own_decimal_mark() {
    let data = |last: &str| format!("score;outcome\n1,234;1\n{last};0\n");
    assert_eq!(first_rows(read_one(SPEC, data("0,5"))), "+1.234 -0.5");
    assert_eq!(first_rows(read_one(SPEC, data("0.5"))), "+1234 -0.5");
    assert_eq!(
        first_rows(read_one(&with_source("decimal: point"), data("5"))),
        "+1234 -5"
    );
    assert_refused(
        read_one(SPEC, data("5")),
        &["\"1,234\"", "data:2", "decimal"],
    );
    assert_refused(
        read_one(SPEC, "score;outcome\n0,5;1\n0.5;0\n"),
        &["\"0,5\"", "\"0.5\""],
    );
    assert_refused(
        read_one(&with_source("decimal: comma"), data("0.5")),
        &["\"0.5\"", "`decimal`"],
    );
}

#[test]
fn a_point_before_three_digits_is_doubted_only_among_semicolons() {
    assert_eq!(
        first_rows(read_one(SPEC, "score,outcome\n1.234,1\n5,0\n")),
        "+1.234 -5"
    );
    assert_refused(
        read_one(SPEC, "score;outcome\n1.234;1\n5;0\n"),
        &["two ways"],
    );
}

#[test]
fn row_names_must_be_quoted_and_unique() {
    assert_eq!(
        first_rows(read_one(
            SPEC,
            "score outcome\n\"a\"  0.9 1\n\"b\" 0.1   0\n"
        )),
        "+0.9 -0.1"
    );
    assert_refused(
        read_one(SPEC, "score,outcome\n\"0\",9,1\n\"0\",1,0\n"),
        &["row name", "data:3"],
    );
    assert_refused(
        read_one(SPEC, "score,outcome\n0,9,1\n0,1,0\n"),
        &["3 fields", "decimal comma"],
    );
}

#[test]
fn a_short_line_may_lack_only_columns_that_are_not_used() {
    assert_eq!(
        first_rows(read_one(SPEC, "score,outcome,note\n0.9,1\n0.1,0,x\n")),
        "+0.9 -0.1"
    );
    assert_refused(
        read_one(SPEC, "score,outcome\n0.9,1\n0.1,0\n0.4"),
        &["1 field", "data:4"],
    );
}

#[test]
fn lost_quotes_do_not_swallow_rows() {
    assert_refused(
        read_one(SPEC, "score,outcome,note\n0.9,1,\"a\n0.1,0,b\n"),
        &["quote", "data:2"],
    );
    assert_refused(
        read_one(
            SPEC,
            "score,outcome,note\n0.9,1,\"a\n0.5,1,\"b\"\n0.1,0,c\n",
        ),
        &["quote", "data:2"],
    );
    assert_eq!(
        first_rows(read_one(
            SPEC,
            "score,outcome,note\n0.9,1,5\" disk\n0.1,0,\"a \\\"b\\\" c\"\n"
        )),
        "+0.9 -0.1"
    );
}

#[test]
fn a_totals_line_is_dropped_only_at_the_end() {
    let dataset = read_one(
        SPEC,
        "id,score,outcome\na,0.9,1\nb,0.1,0\nTotal,1.0,1\n,,\n",
    )
    .unwrap();
    assert_eq!(rows(&dataset.tables[0]), "+0.9 -0.1");
    assert_eq!(dataset.readings[0].rows, 3);
    assert_eq!(dataset.readings[0].totals_rows, 1);
    assert_eq!(
        first_rows(read_one(SPEC, "id,score,outcome\nTotal,0.9,1\nb,0.1,0\n")),
        "+0.9 -0.1"
    );
}

#[test]
fn several_faults_are_told_in_one_run_with_their_lines() {
    let data = "note,score,outcome\r\n\"a\r\nb\",high,1\r\n\r\nc,inf,0\r\nd,0.2,maybe\r\n";
    assert_refused(
        read_one(SPEC, data),
        &[
            "\"high\"",
            "data:3",
            "not a finite",
            "data:5",
            "\"maybe\"",
            "data:6",
        ],
    );
}

#[test]
fn labels_in_another_encoding_ask_for_it() {
    let data = b"score,outcome,town\n0.9,1,K\xf6ln\n0.1,0,Ulm\n";
    let segments = "segments: [town]";
    assert_eq!(first_rows(read_one(SPEC, data)), "+0.9 -0.1");
    assert_refused(
        read_one(&format!("{SPEC}{segments}"), data),
        &["`encoding`", "data:2"],
    );
    let dataset = read_one(&(with_source("encoding: latin-1") + segments), data).unwrap();
    assert_eq!(names(&dataset.tables[0].segments[0]), ["Köln", "Ulm"]);
}

#[test]
fn composed_and_decomposed_letters_are_the_same() {
    let data = "score,outcome,la\u{308}nder\n1,1,Zu\u{308}rich\n2,0,Zürich\n";
    let dataset = read_one(&format!("{SPEC}segments: [Ｌänder]"), data).unwrap();
    assert_eq!(dataset.tables[0].segments[0].names, ["Zürich"]);
}

#[test]
fn without_a_header_every_line_is_a_row() {
    let spec = "sources: [{path: data, header: false}]\noutcome: 2\nmodels: [1]";
    assert_eq!(
        first_rows(read_one(spec, "\n;no\n0,9;yes\nNA;no\n0,1;no\n")),
        "-NaN +0.9 -NaN -0.1"
    );
}

#[test]
fn a_missing_file_or_column_suggests_the_nearest() {
    assert_refused(
        read_files(SPEC, &[("data.csv", "")]),
        &["did you mean \"data.csv\"", "report.yaml:1"],
    );
    assert_refused(
        read_one(SPEC, "scores,outcome\n1,1\n"),
        &["did you mean \"scores\"", "report.yaml:3"],
    );
    assert_refused(read_one(SPEC, "0.9,1\n0.1,0\n"), &["header: false"]);
}

#[test]
fn a_line_past_the_limit_is_refused() {
    let data = format!(
        "score,outcome\n0.9,1\n{}",
        "9".repeat(crate::read::limits::LINE_BYTES * 2)
    );
    assert_refused(read_one(SPEC, data), &["past the limit"]);
}

#[test]
fn shown_names_hold_nothing_of_the_machine() {
    let shown = |sources: &str| {
        let spec = SpecFile::parse("report.yaml", &SPEC.replace("data", sources)).unwrap();
        let shown = crate::read::shown_paths(&spec.spec);
        spec.spec
            .sources
            .iter()
            .map(|source| shown[&source.path].clone())
            .collect::<Vec<_>>()
    };
    let sources =
        "{path: ../x/a.csv, name: p}, {path: ./a.csv, name: q}, /home/b.csv, 'old\\c.csv'";
    assert_eq!(shown(sources), ["2/a.csv", "a.csv", "b.csv", "old/c.csv"]);
    assert_eq!(
        shown("{path: 2/a.csv, name: p}, a.csv"),
        ["2/a.csv", "a.csv"]
    );
}
