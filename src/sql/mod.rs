//! Writes the query that counts rows where they are stored, and the spec that reports on its result.

mod counts_spec;
mod dialect;
mod layout;
mod query;
mod tables;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use dialect::Dialect;

use crate::diagnostic::{Diagnostic, Place, Result};
use crate::spec::SpecFile;
use layout::Layout;
use query::Query;

/// The first line of both files, by which a later run knows them as its own.
const SIGNATURE: &str =
    "Written by `liftreport sql`, which replaces this file unless this line is removed.";

/// More decimals than a score has would promise a smaller result and not give it.
const MOST_DECIMALS: u8 = 15;

/// Writes `counts.sql` and `counts.yaml` into `out`, and returns their paths.
///
/// The query counts the rows of `table` by model, sample, group, outcome and score. Once its result is saved as
/// `counts.csv` in the same folder, `counts.yaml` builds the report that `spec` would build from the rows.
/// If the spec has several sources, `table` names one table for each, with commas between them.
/// `round` is a number of decimals for the scores, which keeps the result small.
///
/// # Errors
///
/// If the spec is invalid or cannot be counted by one query, or if a file that this function did not write is in the way.
pub fn sql(
    spec: &Path,
    dialect: Dialect,
    table: &str,
    round: Option<u8>,
    out: &Path,
) -> Result<Vec<PathBuf>> {
    let file = SpecFile::load(spec)?;
    let layout = Layout::of(&file)?;
    let tables = tables::parse(table)?;
    if tables.len() != file.spec.sources.len() {
        let observation = format!(
            "the number of tables is {}, and that of sources is {}",
            tables.len(),
            file.spec.sources.len()
        );
        let remedy =
            "name one table for each source, in the spec's order, with commas between them";
        return Err(Diagnostic::new(observation)
            .at(file.place("sources"))
            .remedy(remedy)
            .into());
    }
    if let Some(decimals) = round.filter(|&decimals| decimals > MOST_DECIMALS) {
        let remedy = format!("round to at most {MOST_DECIMALS}, or not at all");
        return Err(
            Diagnostic::new(format!("scores cannot be rounded to {decimals} decimals"))
                .remedy(remedy)
                .into(),
        );
    }
    let query = Query {
        spec: &file.spec,
        layout: &layout,
        dialect,
        round,
    }
    .text(&tables)?;
    let yaml = counts_spec::yaml(
        &file.spec,
        &layout,
        round,
        spec.parent().unwrap_or(Path::new("")),
        out,
    );
    let files = [
        (
            out.join("counts.sql"),
            format!(
                "-- {SIGNATURE}\n-- Save the result, with its header, as counts.csv in this folder.\n{query}"
            ),
        ),
        (out.join("counts.yaml"), format!("# {SIGNATURE}\n{yaml}")),
    ];
    let fault = |path: &Path, observation: String| {
        Diagnostic::new(observation)
            .at(Place::file(path.display().to_string()))
            .remedy("choose another folder with --out")
    };
    if let Some((path, _)) = files.iter().find(|(path, _)| !may_write(path)) {
        return Err(fault(
            path,
            "a file that `liftreport sql` did not write is in the way".to_owned(),
        )
        .into());
    }
    for (path, text) in &files {
        let written = fs::create_dir_all(out).and_then(|()| fs::write(path, text));
        written.map_err(|error| fault(path, format!("the file cannot be written: {error}")))?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

fn may_write(path: &Path) -> bool {
    let is_signed = || -> io::Result<bool> {
        let mut start = Vec::new();
        File::open(path)?
            .take(SIGNATURE.len() as u64 + 3)
            .read_to_end(&mut start)?;
        Ok(String::from_utf8_lossy(&start).contains(SIGNATURE))
    };
    path.symlink_metadata().map_or(true, |found| {
        found.is_file() && is_signed().unwrap_or(false)
    })
}
