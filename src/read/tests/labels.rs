use super::*;

/// The classes that `labels` get, with every score 1.
fn classes(outcome_keys: &str, labels: &[&str]) -> Result<Dataset> {
    let outcome = format!("outcome: {{column: outcome, {outcome_keys}}}");
    let spec = SPEC.replace("outcome: outcome", &outcome);
    let lines: String = labels.iter().map(|label| format!("1,{label}\n")).collect();
    read_one(&spec, format!("score,outcome\n{lines}"))
}

#[test]
fn spellings_of_one_label_are_one_class() {
    assert_eq!(
        first_rows(classes("", &["1.0", "TRUE", "0", " false", "NA", "#N/A"])),
        "+1 +1 -1 -1 BlankOutcome:1 BlankOutcome:1"
    );
    assert_eq!(
        first_rows(classes("positive: bad", &["BAD", "Good", "Bad "])),
        "+1 -1 +1"
    );
    assert_eq!(first_rows(classes("positive: 0", &["0.0", "1"])), "+1 -1");
    assert_eq!(
        first_rows(classes("negative: good", &["bad", "good"])),
        "+1 -1"
    );
}

#[test]
fn the_spelling_that_is_shown_does_not_depend_on_row_order() {
    for labels in [["yes", "YES", "no"], ["no", "YES", "yes"]] {
        let dataset = classes("", &labels).unwrap();
        assert_eq!(dataset.readings[0].positive.as_deref(), Some("YES"));
    }
}

#[test]
fn a_third_value_needs_a_rule() {
    let labels = ["B", "G", "G", "I"];
    assert_refused(
        classes("positive: B", &labels),
        &["\"I\" in column", "data:5", "others"],
    );
    assert_refused(classes("", &["1", "0", "-1"]), &["\"-1\" in column"]);
    assert_refused(
        classes("positive: B, others: exclude", &labels),
        &["`negative`"],
    );
    assert_eq!(
        first_rows(classes("positive: B, others: negative", &labels)),
        "+1 -1 -1 -1"
    );
    assert_eq!(
        first_rows(classes(
            "positive: B, negative: G, others: exclude",
            &labels
        )),
        "+1 -1 -1 OtherOutcome:1"
    );
}

#[test]
fn a_threshold_makes_classes_of_numbers() {
    assert_eq!(
        first_rows(classes("at_least: 90", &["89.5", "90", ""])),
        "-1 +1 BlankOutcome:1"
    );
    assert_refused(
        classes("at_least: 90", &["3", "60"]),
        &["no row", "3 to 60"],
    );
}

#[test]
fn labels_that_cannot_be_told_are_listed() {
    assert_refused(classes("", &["1", "2"]), &["\"1\", \"2\"", "positive"]);
    assert_refused(
        classes("positive: churn", &["churned", "stayed"]),
        &["did you mean \"churned\""],
    );
    assert_refused(
        classes("", &["0", "0"]),
        &["no row that can be used is positive", "\"0\""],
    );
}

#[test]
fn one_sample_of_one_class_is_allowed_among_others() {
    let files = [
        ("a", "score,outcome\n1,1\n2,0\n"),
        ("b", "score,outcome\n3,0\n"),
    ];
    let dataset = read_files(&SPEC.replace("data", "a, b"), &files).unwrap();
    assert_eq!(rows(&dataset.tables[1]), "-3");
}
