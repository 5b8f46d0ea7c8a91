//! Writes a few small files that are no report, so that a full disk leaves none of them cut short.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::access::create_like;
use super::disk::make_parent;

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
        drafts.push(draft(path, text.as_ref()).map_err(|error| unwritten(path, error))?);
    }
    for (draft, (path, _)) in drafts.into_iter().zip(files) {
        draft
            .persist(path)
            .map_err(|failed| unwritten(path, failed.error))?;
    }
    Ok(())
}

/// A hidden file beside `path`, which is removed when it is dropped.
fn draft(path: &Path, text: &str) -> io::Result<TempPath> {
    make_parent(path)?;
    let folder = path.parent().unwrap_or(path);
    let (mut file, draft) = Builder::new()
        .make_in(folder, |draft| create_like(draft, path))?
        .into_parts();
    file.write_all(text.as_bytes())?;
    Ok(draft)
}
