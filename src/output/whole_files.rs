//! Writes files that are no report, so that a full disk leaves none of them cut short.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::access::create_like;
use super::disk::make_parent;
use super::inputs::Inputs;
use crate::diagnostic::{Diagnostic, Place, Result};

/// The file that could not be written, and why.
pub struct Unwritten {
    pub path: PathBuf,
    pub error: io::Error,
}

/// Every text is on the disk in full before the first takes its name, in place of any file of that name.
pub fn write_whole(files: &[(PathBuf, impl AsRef<str>)]) -> Result<(), Unwritten> {
    let unwritten = |path: &Path, error| Unwritten {
        path: path.to_owned(),
        error,
    };
    let mut drafts = Vec::new();
    for (path, text) in files {
        let written = draft(path, |file| file.write_all(text.as_ref().as_bytes()));
        let (draft, ()) = written.map_err(|error| unwritten(path, error))?;
        drafts.push(draft);
    }
    for (draft, (path, _)) in drafts.into_iter().zip(files) {
        draft
            .persist(path)
            .map_err(|failed| unwritten(path, failed.error))?;
    }
    Ok(())
}

/// Writes one file of any size. It takes another's place only with `replace`, and never that of one of the `inputs`.
pub fn write_one<T>(
    path: &Path,
    replace: bool,
    inputs: &[PathBuf],
    fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>,
) -> Result<T> {
    let fault = |observation: &str, remedy: &str| {
        Diagnostic::new(observation)
            .at(Place::path(path))
            .remedy(remedy)
    };
    let inputs = Inputs::new(inputs);
    inputs.check_outside(Path::new(".").join(path).parent().unwrap_or(path))?;
    if inputs.include(path) {
        return Err(fault(
            "this file is an input, and is never replaced",
            "name another file",
        )
        .into());
    }
    if !replace && path.symlink_metadata().is_ok() {
        return Err(fault(
            "this file exists",
            "name another file, or add --force to replace it",
        )
        .into());
    }
    let written = draft(path, fill).and_then(|(draft, value)| {
        let placed = if replace {
            draft.persist(path)
        } else {
            draft.persist_noclobber(path)
        };
        placed.map(|()| value).map_err(|failed| failed.error)
    });
    written.map_err(|error| {
        let remedy = "check that its folder can be written to and has space, and close any program that has it open";
        fault(&format!("the file cannot be written: {error}"), remedy).into()
    })
}

/// A hidden file beside `path`, which is removed when it is dropped.
fn draft<T>(
    path: &Path,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>,
) -> io::Result<(TempPath, T)> {
    make_parent(path)?;
    let folder = path.parent().unwrap_or(path);
    let (mut file, draft) = Builder::new()
        .make_in(folder, |draft| create_like(draft, path))?
        .into_parts();
    Ok((draft, fill(&mut file)?))
}
