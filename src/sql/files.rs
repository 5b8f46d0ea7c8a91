//! Writes the query and its spec, over nothing but an earlier run's.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Place};
use crate::output::{Unwritten, write_whole};

/// The first line of both files, by which a later run knows them as its own.
const SIGNATURE: &str =
    "Written by `liftreport sql`, which replaces this file unless this line is removed.";

/// Writes both files into `out`, and gives their paths.
pub fn write(out: &Path, query: &str, yaml: &str) -> Result<Vec<PathBuf>, Diagnostic> {
    let advice = "Save the result, with its header, as counts.csv in this folder.";
    let query = format!("-- {SIGNATURE}\n-- {advice}\n{query}");
    let yaml = format!("# {SIGNATURE}\n{yaml}");
    let files = [
        (out.join("counts.sql"), query),
        (out.join("counts.yaml"), yaml),
    ];
    for (path, _) in &files {
        if !may_write(path) {
            let observation = "a file that `liftreport sql` did not write is in the way";
            return Err(fault(path, observation));
        }
    }
    write_whole(&files).map_err(|Unwritten { path, error }| {
        fault(&path, &format!("the file cannot be written: {error}"))
    })?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

fn fault(path: &Path, observation: &str) -> Diagnostic {
    Diagnostic::new(observation)
        .at(Place::path(path))
        .remedy("choose another folder with --out")
}

fn may_write(path: &Path) -> bool {
    match path.symlink_metadata() {
        Ok(found) => found.is_file() && is_signed(path).unwrap_or(false),
        Err(_) => true,
    }
}

fn is_signed(path: &Path) -> io::Result<bool> {
    let longest_first_line = "-- ".len() + SIGNATURE.len();
    let mut start = Vec::new();
    File::open(path)?
        .take(longest_first_line as u64)
        .read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).contains(SIGNATURE))
}
