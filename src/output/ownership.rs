//! Which files in the output folder a build may replace or remove.

use std::io;
use std::path::Path;

use super::disk::{folders_of, stays_inside};
use super::entry::{Content, Entry};
use super::inputs::Inputs;
use super::manifest::{self, Fingerprint, Manifest};
use crate::diagnostic::{Diagnostic, Error, Place, Result};

const FOREIGN: &str = "liftreport did not write";

/// Refuses `files` if any is in another's way. Returns the last build's files that this one has no use for.
pub fn replaceable(dir: &Path, files: &[Entry<'_>], inputs: &Inputs) -> Result<Vec<String>> {
    let Some(earlier) = Manifest::read(&dir.join(manifest::NAME)) else {
        return Err(refusal(dir, manifest::NAME, FOREIGN).into());
    };
    let folder = Folder {
        dir,
        earlier,
        inputs,
    };

    let mut obstacles: Vec<Diagnostic> = files
        .iter()
        .filter_map(|entry| folder.obstacle(entry))
        .collect();
    obstacles.dedup();
    Error::check(obstacles)?;

    let is_unused = |path: &str| files.iter().all(|entry| entry.path != path);
    let stale = folder
        .earlier
        .paths()
        .filter(|path| is_unused(path) && folder.may_remove(path));
    Ok(stale.cloned().collect())
}

/// The output folder before the build.
struct Folder<'a> {
    dir: &'a Path,
    /// What the last build wrote.
    earlier: Manifest,
    inputs: &'a Inputs<'a>,
}

impl Folder<'_> {
    /// Why `entry` may not be written.
    fn obstacle(&self, entry: &Entry<'_>) -> Option<Diagnostic> {
        let path = entry.path.as_str();
        if !stays_inside(self.dir, path) {
            let outermost = folders_of(path).last().unwrap_or(path);
            return Some(refusal(self.dir, outermost, "is not a folder of its own"));
        }
        let target = self.dir.join(path);
        if target.symlink_metadata().is_err() {
            return None;
        }
        if self.is_input(path) {
            return Some(refusal(self.dir, path, "is one of its inputs"));
        }
        if self.is_as_written(path) || holds_already(&target, &entry.content) {
            return None;
        }
        if self.earlier.files.contains_key(path) {
            return Some(refusal(self.dir, path, "was changed after the last build"));
        }
        Some(refusal(self.dir, path, FOREIGN))
    }

    fn may_remove(&self, path: &str) -> bool {
        stays_inside(self.dir, path) && self.is_as_written(path) && !self.is_input(path)
    }

    fn is_input(&self, path: &str) -> bool {
        self.inputs.include(&self.dir.join(path))
    }

    /// Whether the last build wrote the file, and nobody has changed it since.
    fn is_as_written(&self, path: &str) -> bool {
        let written = self.earlier.files.get(path);
        written.is_some_and(|written| written.matches(&self.dir.join(path)))
    }
}

fn refusal(dir: &Path, path: &str, why: &str) -> Diagnostic {
    Diagnostic::new(format!("the report would replace {path}, which {why}"))
        .at(Place::path(&dir.join(path)))
        .remedy("move it away, or choose another folder with --out")
}

/// Nothing is lost by replacing a file with its own bytes, as in a copy of a report that lacks the list.
fn holds_already(path: &Path, content: &Content<'_>) -> bool {
    let Content::Bytes(bytes) = content else {
        return false;
    };
    Fingerprint::of(io::sink(), |out| out.write_all(bytes)).is_ok_and(|new| new.matches(path))
}
