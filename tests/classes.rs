//! A model with a probability for each of several classes.

mod common;

use common::{Folder, assert_close};
use serde_json::json;

const ROWS: &str = "a,.7,.2,.1\na,.5,.3,.2\na,.3,.6,.1\nb,.2,.7,.1\nb,.5,.4,.1\nb,.1,.5,.4\nc,.1,.2,.7\nc,.4,.35,.25\n";
const SPEC: &str = "sources: [data.csv]\noutcome: kind\nmodels: [{classes: [a, b, c]}]\n";

#[test]
fn the_figures_are_scikit_learns() {
    // A row with a blank probability, and one with no class, are left out.
    let folder = Folder::with(SPEC, format!("kind,a,b,c\n{ROWS}c,.9,,.1\n,.2,.2,.6\n"));
    let found = &folder.build()["classifiers"][0];
    // accuracy_score, roc_auc_score(multi_class="ovr"), recall_score and precision_score.
    assert_close(&found["accuracy"], 0.625, 1e-12);
    assert_close(&found["macro_auc"], 0.8722222222222222, 1e-12);
    for (index, (auc, recall, precision)) in [
        (5.0 / 6.0, 2.0 / 3.0, 0.5),
        (13.0 / 15.0, 2.0 / 3.0, 2.0 / 3.0),
        (11.0 / 12.0, 0.5, 1.0),
    ]
    .into_iter()
    .enumerate()
    {
        let class = &found["classes"][index];
        assert_close(&class["auc"]["value"], auc, 1e-12);
        assert_close(&class["recall"], recall, 1e-12);
        assert_close(&class["precision"], precision, 1e-12);
    }
    assert_eq!(found["classes"][2]["predicted"], json!([1.0, 0.0, 1.0]));
    assert!(
        folder
            .read("report/report.md")
            .contains("is the right one for 62.5% of the rows")
    );
    assert_eq!(folder.run(&["verify", "report"]).code, 0);
}

#[test]
fn numbered_classes_are_mapped_to_their_columns_in_either_language() {
    let rows = ROWS.replace('a', "0").replace('b', "1").replace('c', "2");
    for language in ["en", "ja"] {
        let spec = format!(
            "sources: [data.csv]\noutcome: kind\nmodels: [{{classes: {{2: z, 0: x, 1: y}}}}]\nlanguage: {language}"
        );
        let folder = Folder::with(&spec, format!("kind,x,y,z\n{rows}"));
        assert_close(
            &folder.build()["classifiers"][0]["macro_auc"],
            0.8722222222222222,
            1e-12,
        );
        assert_eq!(folder.run(&["verify", "report"]).code, 0);
    }
}

#[test]
fn an_unknown_class_and_a_key_for_two_classes_are_refused() {
    let stray = Folder::with(SPEC, format!("kind,a,b,c\n{ROWS}d,.1,.1,.8\n")).refusal();
    assert!(
        stray.contains("is none of the classes") && stray.contains("data.csv:10"),
        "{stray}"
    );
    let decided = Folder::with(
        &format!("{SPEC}decision: {{cutoff: 0.5}}"),
        format!("kind,a,b,c\n{ROWS}"),
    )
    .refusal();
    assert!(decided.contains("an outcome of two classes"), "{decided}");
}
