//! Replaces a folder's earlier report, whole or not at all, and touches nothing else in it.

mod lock;
mod manifest;
mod ownership;
mod stand_in;
#[cfg(test)]
mod tests;
mod transaction;

use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Error, Place, Result};
use lock::FolderLock;
use transaction::Transaction;

/// A file to write.
pub struct Entry<'a> {
    /// Relative to the output folder, with forward slashes.
    pub path: String,
    pub content: Content<'a>,
}

/// Writes a file that is too large to hold in memory.
pub type Stream<'a> = Box<dyn FnOnce(&mut dyn io::Write) -> io::Result<()> + 'a>;

pub enum Content<'a> {
    Bytes(Vec<u8>),
    Stream(Stream<'a>),
}

/// Puts `files` in `dir` in place of the last build's, and returns their paths.
///
/// Fails, with nothing changed, if one would replace any of `inputs` or a file that no build wrote.
pub fn write(dir: &Path, files: Vec<Entry<'_>>, inputs: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let written = files.iter().map(|entry| dir.join(&entry.path)).collect();
    let _lock = FolderLock::acquire(dir).map_err(failure(dir))?;
    let transaction = Transaction::begin(dir).map_err(failure(dir))?;
    let stale = ownership::replaceable(dir, &files, inputs)?;
    transaction.commit(files, &stale)?;
    Ok(written)
}

/// Explains why `path` could not be written.
fn failure(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| {
        let remedy = match error.kind() {
            io::ErrorKind::StorageFull
            | io::ErrorKind::QuotaExceeded
            | io::ErrorKind::FileTooLarge => "free some space, or choose another folder with --out",
            _ => {
                "choose a folder that you can write to with --out, and close any program that has the report open"
            }
        };
        Diagnostic::new(format!("the report cannot be written: {error}"))
            .at(Place::file(path.display().to_string()))
            .remedy(remedy)
            .into()
    }
}

/// Counts a file that is not there as dealt with.
fn unless_absent(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| {
        if error.kind() == io::ErrorKind::NotFound {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// The folders that a relative path leads through, innermost first.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..at])
}

/// True if `path` leads through nothing but real folders, so that no link takes it out of `dir`.
fn stays_inside(dir: &Path, path: &str) -> bool {
    folders_of(path).all(|folder| {
        dir.join(folder)
            .symlink_metadata()
            .map_or(true, |found| found.is_dir())
    })
}
