//! Small steps on paths and files that the rest of this module shares.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::diagnostic::{Diagnostic, Error, Place};

/// Explains why `path` could not be written.
pub fn failure(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| {
        let is_full = matches!(
            error.kind(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge
        );
        let remedy = if is_full {
            "free some space, or choose another folder with --out"
        } else {
            "choose a folder that you can write to with --out, and close any program that has the report open"
        };
        Diagnostic::new(format!("the report cannot be written: {error}"))
            .at(Place::path(path))
            .remedy(remedy)
            .into()
    }
}

/// Counts a file that is not there as dealt with.
pub fn unless_absent(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

/// Fails if a program holds the file open so that no name of it can be removed, not even a link made since.
#[cfg(windows)]
pub fn check_not_held(file: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE: u32 = 0x1_0000;
    fs::File::options().access_mode(DELETE).open(file).map(drop)
}

#[cfg(not(windows))]
pub fn check_not_held(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// The folders that a relative path leads through, innermost first.
pub fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..at])
}

/// True if `path` leads through nothing but real folders, so that no link takes it out of `dir`.
pub fn stays_inside(dir: &Path, path: &str) -> bool {
    folders_of(path).all(|folder| match dir.join(folder).symlink_metadata() {
        Ok(found) => found.is_dir(),
        Err(_) => true,
    })
}
