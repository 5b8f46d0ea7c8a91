//! Replaces a folder's earlier report, whole or not at all, and touches nothing else in it.

mod access;
mod disk;
mod entry;
mod inputs;
mod lock;
mod manifest;
mod ownership;
mod stand_in;
#[cfg(test)]
mod tests;
mod transaction;
mod whole_files;

use std::path::{Path, PathBuf};

pub use entry::{Content, Entry};
pub use whole_files::{Unwritten, write_one, write_whole};

use crate::diagnostic::Result;
use disk::failure;
use inputs::Inputs;
use lock::FolderLock;
use transaction::Transaction;

/// Puts `files` in `dir` in place of the last build's, and returns their paths.
///
/// Fails, with nothing changed, if one would replace a file that no build wrote, or any of `inputs`, or if `dir` is in
/// a folder among those.
pub fn write(dir: &Path, files: Vec<Entry<'_>>, inputs: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let written = files.iter().map(|entry| dir.join(&entry.path)).collect();
    let _lock = FolderLock::acquire(dir).map_err(failure(dir))?;
    let inputs = Inputs::new(inputs);
    inputs.check_outside(dir)?;
    let transaction = Transaction::begin(dir).map_err(failure(dir))?;
    let stale = ownership::replaceable(dir, &files, &inputs)?;
    transaction.commit(files, &stale)?;
    Ok(written)
}
