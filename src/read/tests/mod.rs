//! Reading, from a spec and files to columns. Expected values are those written into each test's own data.

mod counts;
mod dialects;
mod exports;
mod joins;
mod labels;
mod mangled;
mod parquet;
mod purposes;
mod text;
mod weights;
mod workbooks;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{locate, read};
use crate::dataset::{Categories, Dataset, Status, Table};
use crate::diagnostic::Result;
use crate::spec::SpecFile;

const SPEC: &str = "sources: [data]\noutcome: outcome\nmodels: [score]\n";

fn read_files<B: AsRef<[u8]>>(spec: &str, files: &[(&str, B)]) -> Result<Dataset> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let spec = SpecFile::parse("report.yaml", spec)?;
    read(
        &spec,
        &locate(&spec, folder.path(), &BTreeMap::new())?,
        &|_| {},
    )
}

/// Reads one file, named `data`.
fn read_one(spec: &str, data: impl AsRef<[u8]>) -> Result<Dataset> {
    read_files(spec, &[("data", data)])
}

/// The usual spec, with more keys in its source.
fn with_source(keys: &str) -> String {
    SPEC.replace("[data]", &format!("[{{path: data, {keys}}}]"))
}

/// A positive, a negative and a blank row with the given values in a column `x`, which `key` gives a use.
fn with_column(key: &str, [a, b, c]: [&str; 3]) -> Result<Dataset> {
    read_one(
        &format!("{SPEC}{key}"),
        format!("score,outcome,x\n3,1,{a}\n2,0,{b}\n1,,{c}\n"),
    )
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!(
        "{}/tests/fixtures/input/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// A table's rows as text: each class, as `+`, `-` or the reason for leaving it out, and then its scores.
fn rows(table: &Table) -> String {
    let rows: Vec<String> = (0..table.status.len())
        .map(|index| row(table, index))
        .collect();
    rows.join(" ")
}

fn row(table: &Table, index: usize) -> String {
    let class = match table.status[index] {
        Status::Positive => "+".to_owned(),
        Status::Negative => "-".to_owned(),
        other => format!("{other:?}:"),
    };
    let scores: Vec<String> = table
        .models
        .iter()
        .map(|scores| scores.values[index].to_string())
        .collect();
    class + &scores.join("/")
}

#[track_caller]
fn first_rows(dataset: Result<Dataset>) -> String {
    let dataset = dataset.unwrap_or_else(|error| panic!("{error}"));
    rows(&dataset.tables[0])
}

fn names(categories: &Categories) -> Vec<&str> {
    categories
        .codes
        .iter()
        .map(|&code| categories.names[usize::from(code)].as_str())
        .collect()
}

#[track_caller]
fn assert_refused(dataset: Result<Dataset>, phrases: &[&str]) {
    let message = dataset.expect_err("the data should be refused").to_string();
    for phrase in phrases {
        assert!(message.contains(phrase), "no {phrase:?} in:\n{message}");
    }
}
