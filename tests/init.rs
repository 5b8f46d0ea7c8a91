//! What `init` chooses. Each AUC is the share of rightly ordered pairs, counted by hand from the test's rows.

use std::fs;
use std::path::PathBuf;

use liftreport::{Draft, Result, init};

/// The draft, and the spec's lines without comments.
fn draft(files: &[(&str, &str)]) -> Result<(Draft, String)> {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<PathBuf> = files
        .iter()
        .map(|(name, _)| folder.path().join(name))
        .collect();
    paths
        .iter()
        .zip(files)
        .for_each(|(path, (_, text))| fs::write(path, text).unwrap());
    let spec = folder.path().join("report.yaml");
    let draft = init(&paths, &spec).inspect_err(|_| assert!(!spec.exists()))?;
    let text = fs::read_to_string(spec).unwrap();
    let keys: Vec<&str> = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(str::trim)
        .collect();
    Ok((draft, keys.join(" ")))
}

#[track_caller]
fn keys(data: &str) -> String {
    draft(&[("a.csv", data)])
        .unwrap_or_else(|error| panic!("{error}"))
        .1
}

fn refusal(data: &str) -> String {
    draft(&[("a.csv", data)]).unwrap_err().to_string()
}

#[test]
fn finds_each_role() {
    let data = "customer_id,set,age,sample_weight,churn,prob,points\n\
                a,train,31,1,yes,0.9,400\nb,train,52,2,no,0.6,500\nc,test,47,1,yes,0.4,450\nd,test,23,2,no,0.1,600\n";
    let (draft, keys) = draft(&[("a.csv", data)]).unwrap();
    assert_eq!(
        keys,
        "sources: - {path: a.csv, split_by: set} outcome: churn \
         models: - {column: prob, probability: true} - {column: points, higher_means: less_likely} \
         id: customer_id weight: sample_weight"
    );
    assert_eq!(
        (draft.models[0].auc, draft.models[1].auc),
        (Some(0.75), Some(1.0))
    );
    assert_eq!(
        (draft.positive.as_deref(), draft.samples),
        (Some("yes"), vec!["train".into(), "test".into()])
    );
}

#[test]
fn takes_the_probability_of_the_positive_class() {
    assert_eq!(
        keys("status,p(good),p(bad)\nbad,0.1,0.9\ngood,0.7,0.3\ngood,0.8,0.2\n"),
        "sources: - a.csv outcome: {column: status, positive: bad} models: - {column: \"p(bad)\", probability: true}"
    );
    assert!(
        keys("y,prob_a,prob_b\n1,0.1,0.9\n0,0.7,0.3\n0,0.8,0.2\n")
            .ends_with("models: - {column: prob_b, probability: true}")
    );
}

#[test]
fn does_not_take_a_predicted_class_for_the_outcome() {
    let data = "predicted_class,class,score\n1,1,9\n1,0,7\n0,0,2\n";
    assert_eq!(
        keys(data),
        "sources: - a.csv outcome: class models: - score"
    );
    let message = refusal("smoker,prediction,score\n1,1,9\n0,1,7\n1,0,2\n");
    assert!(
        message.contains("no observed outcome") && message.contains("\"smoker\""),
        "{message}"
    );
}

#[test]
fn a_predicted_class_is_the_score_where_there_is_no_other() {
    assert!(
        keys("subject,y_pred,y_true\n4,1,1\n9,1,0\n2,0,0\n")
            .ends_with("outcome: y_true models: - y_pred")
    );
}

#[test]
fn lists_the_candidates_where_it_cannot_tell() {
    assert!(refusal("u,v,score\n1,1,9\n0,1,7\n1,0,2\n").contains("it may be \"v\", \"u\""));
    assert!(
        refusal("y,u,v\n1,1.5,9.5\n0,3.5,7\n1,2,2\n").contains("the score; it may be \"u\", \"v\"")
    );
}

#[test]
fn a_fault_in_the_data_comes_with_the_draft() {
    let message = refusal("y;score\n1;1,234\n0;2\n0;5\n");
    assert!(
        message.contains("`decimal") && message.contains("outcome: y"),
        "{message}"
    );
}

#[test]
fn sees_that_a_file_has_no_header() {
    assert_eq!(
        keys("1 0.9\n-1 -0.7\n-1 nan\n1 0.2\n"),
        "sources: - {path: a.csv, header: false} outcome: \"1\" models: - \"2\""
    );
}

#[test]
fn a_body_weight_is_not_a_sampling_weight() {
    assert!(
        !keys("height,weight,y,score\n170,80.5,1,9\n160,55,0,7\n181,70,0,2\n").contains("weight")
    );
}

#[test]
fn a_large_file_may_be_sorted_by_outcome() {
    let lines: Vec<String> = (0..60_000)
        .map(|row| {
            format!(
                "{},{}.5\n",
                if row < 59_000 { "Good" } else { "Bad" },
                row % 997
            )
        })
        .collect();
    let (draft, _) = draft(&[("a.csv", &format!("status,score\n{}", lines.concat()))]).unwrap();
    assert_eq!(draft.positive.as_deref(), Some("Bad"));
}

#[test]
fn joins_outcomes_and_marks_files_without_them() {
    let scores = ("a.csv", "id,score\n1,9\n2,7\n3,2\n");
    let (joined, keys) = draft(&[scores, ("b.csv", "id,bought\n3,0\n1,1\n2,0\n")]).unwrap();
    assert!(
        keys.contains("join: {path: b.csv, on: id, unmatched: exclude}} outcome: bought"),
        "{keys}"
    );
    assert_eq!(joined.models[0].auc, Some(1.0));
    assert_eq!(
        draft(&[scores, ("b.csv", "id\n2\n")]).unwrap().0.models[0].auc,
        Some(0.5)
    );
    let (_, keys) = draft(&[("old.csv", "y,score\n1,9\n0,7\n0,3\n"), scores]).unwrap();
    assert!(
        keys.starts_with("sources: - old.csv - {path: a.csv, unlabelled: true}"),
        "{keys}"
    );
}

#[test]
fn files_with_the_same_rows_are_one_model_each() {
    let (draft, _) = draft(&[
        ("a.csv", "y,score\n1,9\n0,7\n1,8\n0,1\n1,6\n"),
        ("b.csv", "y,score\n1,5\n0,1\n1,4\n0,2\n1,3\n"),
    ])
    .unwrap();
    let models: Vec<_> = draft
        .models
        .iter()
        .map(|model| (model.name.as_str(), model.auc))
        .collect();
    assert_eq!(
        (models, draft.samples.len()),
        (vec![("a", Some(5.0 / 6.0)), ("b", Some(1.0))], 1)
    );
}

#[test]
fn names_the_data_from_the_specs_folder_and_never_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let data = [folder.path().join("a.csv")];
    let spec = folder.path().join("specs/report.yaml");
    fs::write(&data[0], "y,score\n1,9\n0,7\n0,3\n").unwrap();
    init(&data, &spec).unwrap();
    assert!(fs::read_to_string(&spec).unwrap().contains("- ../a.csv"));
    fs::write(&spec, "mine").unwrap();
    assert!(
        init(&data, &spec)
            .unwrap_err()
            .to_string()
            .contains("never overwrites")
    );
    assert_eq!(fs::read_to_string(&spec).unwrap(), "mine");
}

#[test]
fn counts_with_a_mark_between_thousands_are_known_for_counts() {
    let table = "Decile,Mailed,Responders,Revenue\n1,\"10,000\",410,37720\n2,\"10,000\",290,25520\n3,\"10,000\",95,8100\n";
    let message = refusal(table);
    assert!(message.contains("can be read two ways"), "{message}");
    assert!(message.contains("counts: {rows: Mailed, positives: Responders}"));

    let (draft, _) = draft(&[("a.csv", &table.replace("10,000", "10000"))]).unwrap();
    assert!(draft.doubts[0].starts_with("\"Revenue\" is not used"));
}
