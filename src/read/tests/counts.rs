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

const REVENUES: &str = "score,n,events,x\n3,100,40,2000\n2,50,10,600\n1,20,0,0\n";

#[test]
fn the_spec_says_whether_an_amount_is_the_total_of_its_line() {
    let read = |keys: &str| {
        let spec = with_source(&format!("counts: {{rows: n, positives: events{keys}}}"));
        read_one(&format!("{spec}amount: x"), REVENUES)
    };
    let amounts = |keys| read(keys).unwrap().tables.remove(0).amount.unwrap();
    assert_eq!(amounts(", amount: total"), [50.0, 0.0, 60.0, 0.0, 0.0]);
    assert_eq!(amounts(", amount: each"), [2000.0, 0.0, 600.0, 0.0, 0.0]);
    assert_refused(read(""), &["`amount: total` or `amount: each`"]);
}

#[test]
fn values_that_grow_with_the_counts_are_not_taken_for_each_row_unasked() {
    let totals = "score,outcome,n,x\n3,1,40,2000\n2,1,10,600\n1,1,2,80\n1,0,50,2500\n";
    let each = "score,outcome,n,x\n3,1,40,50\n2,1,10,60\n1,1,2,40\n1,0,50,50\n";
    for key in ["amount", "weight"] {
        let read = |keys: &str, data| {
            let spec = with_source(&format!("counts: {{rows: n{keys}}}"));
            read_one(&format!("{spec}{key}: x"), data)
        };
        assert_refused(read("", totals), &[&format!("`{key}: total`")]);
        for dataset in [read(&format!(", {key}: total"), totals), read("", each)] {
            let table = dataset.unwrap().tables.remove(0);
            let values = table.amount.or(table.weight).unwrap();
            assert_eq!(values[..3], [50.0, 60.0, 40.0]);
        }
    }
}

#[test]
fn probabilities_that_rounding_has_spoiled_are_refused() {
    let read = |keys: &str, lines: &str| {
        let spec = with_source(&format!("counts: {{rows: n, positives: events, {keys}}}"))
            .replace("[score]", "[{column: score, probability: true}]");
        read_one(&spec, format!("score,n,events\n{lines}"))
    };
    let small = "0.01,1000,9\n0.02,500,11\n";
    let one_is_certain = "0,1000,1\n0.5,5000,2400\n";
    assert_refused(read("rounded: 2", small), &["too coarse"]);
    assert_refused(read("rounded: 2", one_is_certain), &["too coarse"]);
    assert!(read("rounded: 4", small).is_ok());
    assert!(read("rounded: 2, digits: 3", one_is_certain).is_ok());
}

/// The rows that the lines count, and how many lines were dropped as sums.
fn rows_and_sums(lines: &str) -> (u64, u64) {
    let spec = with_source("counts: {rows: n, positives: events}");
    let dataset = read_one(
        &spec,
        format!("score,n,events\n{}\n", lines.replace(' ', "\n")),
    )
    .unwrap();
    (
        dataset.tables[0].row_count(),
        dataset.readings[0].totals_rows,
    )
}

#[test]
fn a_line_that_adds_up_others_is_no_data() {
    let block = "0.9,100,50 0.5,100,20 0.1,100,5";
    let other_block = "0.9,50,30 0.1,150,10";
    for (lines, expected) in [
        (format!("0.5,300,75 {block}"), (300, 1)),
        (format!("{block} Insgesamt,300,75"), (300, 1)),
        (
            "0.9,100,50 ,300,75 0.5,100,20 0.1,100,5".to_owned(),
            (300, 1),
        ),
        (format!("{block} ,300,75 {other_block} ,200,40"), (500, 2)),
        (
            format!("All,500,115 A,300,75 {block} B,200,40 {other_block}"),
            (500, 3),
        ),
    ] {
        assert_eq!(rows_and_sums(&lines), expected, "{lines}");
    }
}

#[test]
fn a_band_that_happens_to_hold_half_of_everything_stays() {
    assert_eq!(rows_and_sums("0.15,100,15 0.1,200,20 0.05,100,5"), (400, 0));
    assert_eq!(rows_and_sums("0.2,100,15 0.1,100,15"), (200, 0));
}
