//! Writes the query that counts rows where they are stored, and the spec that reports on its result.

mod counts_spec;
mod dialect;
mod files;
mod layout;
mod obstacles;
mod query;
mod rounding;
mod tables;

use std::path::{Path, PathBuf};

pub use dialect::Dialect;

use crate::diagnostic::{Diagnostic, Result};
use crate::spec::SpecFile;
use layout::Layout;
use query::Query;

/// More decimals than a score has would promise a smaller result and not give it.
const MOST_DECIMALS: u8 = 15;

/// Writes `counts.sql` and `counts.yaml` into `out`, and returns their paths.
///
/// The query counts the rows of `table` by model, sample, group, outcome and score. Once its result is saved as
/// `counts.csv` in the same folder, `counts.yaml` builds the report that `spec` would build from the rows.
/// If the spec has several sources, `table` names one table for each, with commas between them.
/// `round` is a number of decimals for the scores, which keeps the result small. A probability keeps that many
/// significant digits instead, and at least three.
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
    obstacles::check(&file)?;
    let tables = tables::parse(table)?;
    check_table_count(&file, tables.len())?;
    check_decimals(round)?;

    let layout = Layout::of(&file.spec);
    let base = spec.parent().unwrap_or(Path::new(""));
    let query = Query {
        spec: &file.spec,
        layout: &layout,
        dialect,
        round,
        base,
    };
    let yaml = counts_spec::yaml(&file.spec, &layout, round, base, out);
    Ok(files::write(out, &query.text(&tables)?, &yaml)?)
}

fn check_table_count(file: &SpecFile, tables: usize) -> Result<(), Diagnostic> {
    let sources = file.spec.sources.len();
    if tables == sources {
        return Ok(());
    }
    let observation = format!("the number of tables is {tables}, and that of sources is {sources}");
    let remedy = "name one table for each source, in the spec's order, with commas between them";
    Err(Diagnostic::new(observation)
        .at(file.place("sources"))
        .remedy(remedy))
}

fn check_decimals(round: Option<u8>) -> Result<(), Diagnostic> {
    if let Some(decimals) = round
        && decimals > MOST_DECIMALS
    {
        let observation = format!("scores cannot be rounded to {decimals} decimals");
        let remedy = format!("round to at most {MOST_DECIMALS}, or not at all");
        return Err(Diagnostic::new(observation).remedy(remedy));
    }
    Ok(())
}
