//! `predicted`, `element` and `model_by`. Each file holds the five rows of `FIVE_ROWS`, whose AUC is 5/6.

mod common;

use common::{Folder, assert_close};

const CONFIDENCES: &str =
    "y,guess,sure\nbad,bad,0.9\ngood,bad,0.6\nbad,good,0.55\ngood,good,0.8\ngood,good,0.9\n";
const LISTS: &str = "y,p\n1,\"[0.1,0.9]\"\n0,[0.4  0.6 ]\n1,\"{0.55,0.45}\"\n0,\"c(0.7, 0.3)\"\n0,\"DenseVector([0.9, 1e-1])\"\n1,\n";
const STACKED: &str = "id,m,y,p\n1,a,1,0.9\n2,a,0,0.6\n3,a,1,0.45\n4,a,0,0.3\n5,a,0,0.1\n\
                       5,b,0,0.1\n4,b,0,0.2\n3,b,1,0.7\n2,b,0,0.3\n1,b,1,0.8\n";

const CONFIDENCE_SPEC: &str = "sources: data.csv\noutcome: {column: y, positive: bad}\n\
                               models: {column: sure, predicted: guess, probability: true}\n";
const LIST_SPEC: &str = "sources: data.csv\noutcome: y\nmodels: {column: p, element: 2}\n";
const STACKED_SPEC: &str = "sources: {path: data.csv, model_by: m}\noutcome: y\nid: id\n\
                            models: [{column: p, name: a}, {column: p, name: b}]\n";
const LAYOUTS: [(&str, &str); 3] = [
    (CONFIDENCE_SPEC, CONFIDENCES),
    (LIST_SPEC, LISTS),
    (STACKED_SPEC, STACKED),
];

#[track_caller]
fn assert_auc(spec: &str, data: &str) {
    let results = Folder::with(spec, data).build();
    assert_close(&results["evaluations"][0]["auc"]["value"], 5.0 / 6.0, 1e-12);
}

#[track_caller]
fn assert_refused(spec: &str, data: &str, expected: &str) {
    let message = Folder::with(spec, data).refusal();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn each_layout_builds_and_verifies() {
    for (spec, data) in LAYOUTS {
        let folder = Folder::with(spec, data);
        assert_close(
            &folder.build()["evaluations"][0]["auc"]["value"],
            5.0 / 6.0,
            1e-12,
        );
        let run = folder.run(&["verify", "report", "--data", "."]);
        assert_eq!(run.code, 0, "{run:?}");
    }
}

#[test]
fn sql_refuses_each_layout() {
    for (spec, data) in LAYOUTS {
        let run = Folder::with(spec, data).run(&[
            "sql",
            "report.yaml",
            "--dialect",
            "duckdb",
            "--table",
            "t",
            "--out",
            "q",
        ]);
        assert!(run.code == 2 && run.stderr.contains("in a view"), "{run:?}");
    }
}

#[test]
fn a_confidence_may_be_a_percentage_beside_other_labels() {
    let spec = "sources: data.csv\noutcome: y\nmodels: {column: sure, predicted: guess}\n";
    assert_auc(
        spec,
        "y,guess,sure\nyes,1,90\nno,1,60\nyes,0,55\nno,0,80\nno,0,90\nno,,70\n",
    );
}

#[test]
fn the_negative_class_may_be_the_positive_outcome() {
    assert_auc(
        &CONFIDENCE_SPEC.replace("positive: bad", "positive: good"),
        CONFIDENCES,
    );
}

#[test]
fn stacked_models_are_paired_by_id() {
    let results = Folder::with(STACKED_SPEC, STACKED).build();
    assert_close(&results["evaluations"][1]["auc"]["value"], 1.0, 1e-12);
    assert_eq!(results["evaluations"][1]["rows"], 5);
    assert_eq!(results["sources"][0]["rows"], 10);
    assert_eq!(results["comparisons"].as_array().unwrap().len(), 1);
}

#[test]
fn data_that_does_not_fit_its_layout_is_refused() {
    let confidences = |line: &str| format!("{CONFIDENCES}{line}\n");
    assert_refused(
        CONFIDENCE_SPEC,
        &confidences("bad,ugly,0.5"),
        "only where there are two",
    );
    assert_refused(
        CONFIDENCE_SPEC,
        &confidences("bad,bad,7"),
        "is not a confidence",
    );
    assert_refused(
        CONFIDENCE_SPEC,
        "y,guess,sure\nbad,1,0.9\ngood,0,0.6\n",
        "not clear which is the positive",
    );
    for cell in ["0.4", "[0.4]", "\"(2,[1],[1.0])\""] {
        assert_refused(
            LIST_SPEC,
            &format!("{LISTS}1,{cell}\n"),
            "is not a list with a number",
        );
    }
    assert_refused(
        "sources: data.csv\noutcome: y\nmodels: p\n",
        LISTS,
        "add `element`",
    );
    assert_refused(
        STACKED_SPEC,
        &format!("{STACKED}6,c,0,0.5\n"),
        "is not the name of a model",
    );
}

#[test]
fn keys_that_contradict_each_other_are_refused() {
    for (model, expected) in [
        ("element: 0", "counted from 1"),
        ("element: 1, predicted: guess", "keep either"),
        (
            "predicted: guess, higher_means: less_likely",
            "remove `higher_means`",
        ),
        ("predicted: sure", "are the same"),
        ("predicted: y", "both the outcome and"),
    ] {
        let spec = format!("sources: data.csv\noutcome: y\nmodels: {{column: sure, {model}}}\n");
        assert_refused(&spec, CONFIDENCES, expected);
    }
}
