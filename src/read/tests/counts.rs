use super::*;

#[test]
fn a_line_makes_a_positive_and_a_negative_row() {
    let spec = with_source("counts: {rows: n, positives: events}");
    let dataset = read_one(&spec, "score,n,events\n3,5,2\n2,0,0\n1,4,0\n").unwrap();
    assert_eq!(rows(&dataset.tables[0]), "+3 -3 -1");
    assert_eq!(dataset.readings[0].rows, 9);
    assert_eq!(dataset.tables[0].repeats, Some(vec![2, 3, 4]));
    assert_refused(
        read_one(&spec, "score,n,events\n3,5,6\n"),
        &["\"6\"", "more than"],
    );
    assert_refused(
        read_one(&spec, "score,n,events\n3,1.5,1\n2,,0\n"),
        &["\"1.5\"", "a blank", "not a count"],
    );
}

#[test]
fn lines_may_count_for_one_model_each() {
    let models =
        "[{column: score, name: a, probability: true, grade: g}, {column: score, name: b}]";
    let spec = with_source("counts: {rows: n, model: m}").replace("[score]", models);
    let data = "m,outcome,score,g,n\na,1,0.9,A,2\nb,1,700,,2\na,0,0.1,B,3\nb,0,500,,3\n";
    let dataset = read_one(&spec, data).unwrap();
    assert_eq!(
        dataset.tables.iter().map(rows).collect::<Vec<_>>(),
        ["+0.9 -0.1", "+700 -500"]
    );
    assert_eq!(
        dataset.tables[0].models[0].grade.as_ref().unwrap().names,
        ["A", "B"]
    );
    assert_eq!(dataset.readings[0].rows, 5);
    assert_refused(
        read_one(&spec, format!("{data}c,0,1,,1\n")),
        &["\"c\"", "data:6"],
    );
}
