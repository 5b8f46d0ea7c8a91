//! The files that lie with a report, but were not compared.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::data_folder::shown;
use crate::spec::SpecFile;

/// Windows puts these into a folder, and hides them.
const HIDDEN_ON_WINDOWS: [&str; 2] = ["Thumbs.db", "desktop.ini"];

/// What lies in `folder` besides the `compared` files and the `inputs`. A subfolder with none of them is named whole.
pub fn in_folder(folder: &Path, compared: &[String], inputs: &[PathBuf]) -> Vec<String> {
    let root = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let mut known: HashSet<PathBuf> = compared.iter().map(|file| root.join(file)).collect();
    known.extend(inputs.iter().filter_map(|input| input.canonicalize().ok()));
    let known_folders: HashSet<&Path> = known.iter().flat_map(|file| file.ancestors()).collect();

    let mut others = Vec::new();
    let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name();
    let mut entries = walk.into_iter().filter_entry(is_for_readers);
    while let Some(entry) = entries.next() {
        let name = |path: &Path| shown(path.strip_prefix(&root).unwrap_or(path));
        match entry {
            Err(error) => others.extend(error.path().map(name)),
            Ok(entry) if entry.file_type().is_dir() => {
                if !known_folders.contains(entry.path()) {
                    entries.skip_current_dir();
                    others.extend(holds_files(entry.path()).then(|| name(entry.path()) + "/"));
                }
            }
            Ok(entry) if known.contains(entry.path()) => {}
            Ok(entry) => others.push(name(entry.path())),
        }
    }
    others
}

/// Hidden files are the system's or the build's own, and a spec is not a report.
fn is_for_readers(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_yaml =
        entry.file_type().is_file() && (name.ends_with(".yaml") || name.ends_with(".yml"));
    let is_spec = is_yaml && SpecFile::load(entry.path()).is_ok();
    let is_hidden = name.starts_with('.')
        || (entry.file_type().is_file() && HIDDEN_ON_WINDOWS.contains(&&*name));
    !is_hidden && !is_spec
}

fn holds_files(folder: &Path) -> bool {
    let mut entries = WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .filter_entry(is_for_readers);
    entries.any(|entry| !entry.is_ok_and(|entry| entry.file_type().is_dir()))
}

/// What lies beside `page` under a name that a build gives.
pub fn beside(page: &Path) -> Vec<String> {
    let is_of_a_report = |entry: &DirEntry| {
        let stem = entry.path().file_stem().unwrap_or_default();
        ["report", "results", "tables", "charts"]
            .iter()
            .any(|name| stem == *name)
            && Some(entry.file_name()) != page.file_name()
    };
    let folder = Path::new(".").join(page.parent().unwrap_or(page));
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(1)
        .sort_by_file_name();
    let entries = walk
        .into_iter()
        .flatten()
        .filter(is_for_readers)
        .filter(is_of_a_report);
    entries
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect()
}
