//! Which files in the output folder a build may replace or remove.

use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::manifest::{self, Fingerprint, Manifest};
use super::{Content, Entry, folders_of, stays_inside};
use crate::diagnostic::{Diagnostic, Error, Place, Result};

/// Refuses `files` if any is in another's way. Returns the last build's files that this one has no use for.
pub fn replaceable(dir: &Path, files: &[Entry<'_>], inputs: &[PathBuf]) -> Result<Vec<String>> {
    let refusal = |path: &str, why: &str| {
        Diagnostic::new(format!("the report would replace {path}, which {why}"))
            .at(Place::file(dir.join(path).display().to_string()))
            .remedy("move it away, or choose another folder with --out")
    };
    const FOREIGN: &str = "liftreport did not write";
    let earlier = Manifest::read(&dir.join(manifest::NAME))
        .ok_or_else(|| refusal(manifest::NAME, FOREIGN))?;
    // Opening a pipe would wait for a writer.
    let identity = |path: &Path| {
        path.is_file()
            .then(|| Handle::from_path(path).ok())
            .flatten()
    };
    let inputs: Vec<Handle> = inputs.iter().filter_map(|path| identity(path)).collect();
    let is_input =
        |path: &str| identity(&dir.join(path)).is_some_and(|file| inputs.contains(&file));
    let is_ours = |path: &str| {
        earlier
            .0
            .get(path)
            .is_some_and(|written| written.matches(&dir.join(path)))
    };

    let obstacle = |entry: &Entry<'_>| {
        let path = entry.path.as_str();
        if !stays_inside(dir, path) {
            folders_of(path)
                .last()
                .map(|folder| refusal(folder, "is not a folder of its own"))
        } else if dir.join(path).symlink_metadata().is_err() {
            None
        } else if is_input(path) {
            Some(refusal(path, "is one of its inputs"))
        } else if is_ours(path) || holds_already(&dir.join(path), &entry.content) {
            None
        } else {
            Some(refusal(
                path,
                if earlier.0.contains_key(path) {
                    "was changed after the last build"
                } else {
                    FOREIGN
                },
            ))
        }
    };
    let mut obstacles: Vec<Diagnostic> = files.iter().filter_map(obstacle).collect();
    obstacles.dedup();
    Error::check(obstacles)?;

    let unused = earlier
        .0
        .keys()
        .filter(|&path| files.iter().all(|entry| entry.path != *path));
    Ok(unused
        .filter(|path| stays_inside(dir, path) && is_ours(path) && !is_input(path))
        .cloned()
        .collect())
}

/// Nothing is lost by replacing a file with its own bytes, as in a copy of a report that lacks the list.
fn holds_already(path: &Path, content: &Content<'_>) -> bool {
    let Content::Bytes(bytes) = content else {
        return false;
    };
    Fingerprint::of(io::sink(), |out| out.write_all(bytes)).is_ok_and(|new| new.matches(path))
}
