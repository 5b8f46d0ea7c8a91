//! What a report was made from, and so must not be written over or into.

use std::path::{Path, PathBuf};

use same_file::is_same_file;

use crate::diagnostic::{Diagnostic, Place};

/// No file is held open, since there may be more of them than a process may open.
pub struct Inputs<'a> {
    files: Vec<InputFile<'a>>,
    folders: Vec<&'a Path>,
}

struct InputFile<'a> {
    path: &'a Path,
    bytes: u64,
}

impl<'a> Inputs<'a> {
    /// `paths` are files, and folders of parts.
    pub fn new(paths: &'a [PathBuf]) -> Self {
        let mut files = Vec::new();
        let mut folders = Vec::new();
        for path in paths {
            match plain_size(path) {
                Some(bytes) => files.push(InputFile { path, bytes }),
                None => folders.push(path.as_path()),
            }
        }
        Self { files, folders }
    }

    /// Whether the file at `path` is an input, under whatever name.
    pub fn include(&self, path: &Path) -> bool {
        let size = plain_size(path);
        self.files
            .iter()
            .filter(|input| Some(input.bytes) == size)
            .any(|input| is_same_file(input.path, path).unwrap_or(false))
    }

    /// The next build would take a report in a folder of parts for data. `dir` must exist.
    pub fn check_outside(&self, dir: &Path) -> Result<(), Diagnostic> {
        let Ok(real_dir) = dir.canonicalize() else {
            return Ok(());
        };
        let holds_dir = |folder: &Path| {
            let real_folder = folder.canonicalize();
            real_folder.is_ok_and(|folder| real_dir.starts_with(folder))
        };
        let Some(source) = self.folders.iter().find(|folder| holds_dir(folder)) else {
            return Ok(());
        };
        let observation = format!(
            "the output would be written into \"{}\", which is one of its sources",
            source.display()
        );
        Err(Diagnostic::new(observation)
            .at(Place::path(dir))
            .remedy("choose a folder outside it with --out"))
    }
}

/// None for anything but a plain file.
fn plain_size(path: &Path) -> Option<u64> {
    let found = path.metadata().ok()?;
    found.is_file().then_some(found.len())
}
