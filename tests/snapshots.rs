//! Each example's report.md and results.json, whole, so that no change to a report goes unseen.
//!
//! After a change that is meant, run `UPDATE_EXPECT=1 cargo test --test snapshots` and read the diff.

mod common;

use common::{Folder, repository};
use expect_test::expect_file;

fn assert_unchanged(example: &str) {
    let folder = Folder::example(example);
    let run = folder.run(&["build", "report.yaml", "--format", "md"]);
    assert!(run.code < 2, "{}", run.stderr);
    for file in ["report.md", "results.json"] {
        let snapshot = repository().join(format!("tests/snapshots/{example}.{file}"));
        expect_file![snapshot].assert_eq(&folder.read(&format!("report/{file}")));
    }
}

#[test]
fn campaign() {
    assert_unchanged("campaign");
}

#[test]
fn churn() {
    assert_unchanged("churn");
}

#[test]
fn credit() {
    assert_unchanged("credit");
}

#[test]
fn monitoring() {
    assert_unchanged("monitoring");
}

#[test]
fn titanic() {
    assert_unchanged("titanic");
}

#[test]
fn uplift() {
    assert_unchanged("uplift");
}

#[test]
fn catalogue() {
    assert_unchanged("catalogue");
}

#[test]
fn offers() {
    assert_unchanged("offers");
}
