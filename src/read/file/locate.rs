//! From the paths in a spec to files.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::input_file::InputFile;
use super::location::{InMemory, Location, Locations};
use super::paths::{shown_paths, spec_paths, with_forward_slashes};
use super::versioned;
use crate::diagnostic::{Diagnostic, Error, Result, did_you_mean, suggestion};
use crate::read::limits;
use crate::spec::SpecFile;

/// Finds the data for every path of the spec: in `in_memory`, or else on disk, where relative paths start at `base`.
pub fn locate(
    spec: &SpecFile,
    base: &Path,
    in_memory: &BTreeMap<String, InMemory>,
) -> Result<Locations> {
    let shown = shown_paths(&spec.spec);
    check_all_are_named(in_memory, &shown)?;
    let mut locations = Locations::new();
    let mut faults = Vec::new();
    for named in spec_paths(&spec.spec) {
        let shown = &shown[named.path];
        let location = match in_memory.get(named.path) {
            Some(InMemory::Columns(columns)) => Location::Columns {
                shown: shown.clone(),
                columns: columns.clone(),
            },
            Some(InMemory::Bytes(bytes)) => {
                Location::Files(vec![InputFile::in_memory(shown, bytes.clone())])
            }
            None => match files_at(&base.join(with_forward_slashes(named.path)), shown) {
                Ok(files) => Location::Files(files),
                Err(fault) => {
                    faults.push(fault.at(spec.place(&named.key)));
                    continue;
                }
            },
        };
        locations.insert(named.path.to_owned(), location);
    }
    Error::check(faults)?;
    Ok(locations)
}

/// Data under a path that the spec lacks would be passed over, and a file on disk might be read in its place.
fn check_all_are_named(
    in_memory: &BTreeMap<String, InMemory>,
    shown: &BTreeMap<String, String>,
) -> Result<(), Diagnostic> {
    let Some((path, data)) = in_memory
        .iter()
        .find(|(path, _)| !shown.contains_key(*path))
    else {
        return Ok(());
    };
    let what = match data {
        InMemory::Bytes(_) => "bytes",
        InMemory::Columns(_) => "columns",
    };
    let observation = format!("the spec has no source \"{path}\" for these {what}");
    Err(Diagnostic::new(observation).remedy(suggestion(path, shown.keys().map(String::as_str))))
}

/// The file at `path`, or the parts under it.
pub fn files_at(path: &Path, shown: &str) -> Result<Vec<InputFile>, Diagnostic> {
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => parts(path, shown),
        Ok(_) => Ok(vec![InputFile::on_disk(shown, path)]),
        Err(error) => Err(not_found(path, &error)),
    }
}

fn not_found(path: &Path, error: &io::Error) -> Diagnostic {
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    let neighbours = names_beside(path);
    let remedy =
        did_you_mean(&wanted, neighbours.iter().map(String::as_str)).unwrap_or_else(|| {
            "check the name; a path in a spec starts at the spec's folder".to_owned()
        });
    Diagnostic::new(format!("cannot find \"{}\": {error}", path.display())).remedy(remedy)
}

/// The sorted names in the folder that should hold `path`.
fn names_beside(path: &Path) -> Vec<String> {
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    let Ok(entries) = folder.read_dir() else {
        return Vec::new();
    };
    let mut names: Vec<String> = entries
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort();
    names
}

fn parts(folder: &Path, shown: &str) -> Result<Vec<InputFile>, Diagnostic> {
    let fault = |observation: &str, remedy: &str| {
        Diagnostic::new(format!("the folder \"{shown}\" {observation}")).remedy(remedy)
    };
    let holds_old_rows = |relation: &str, table: &str| {
        fault(
            &format!("{relation} {table}, whose files may hold old or deleted rows"),
            "write its current rows out as plain Parquet, or count them with `liftreport sql`",
        )
    };
    if let Some(table) = versioned::table_around(folder) {
        return Err(holds_old_rows("belongs to", table));
    }
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(may_hold_data) {
        let entry = entry
            .map_err(|error| fault(&format!("cannot be read: {error}"), "check its permissions"))?;
        if entry.file_type().is_dir()
            && let Some(table) = versioned::table_at(entry.path())
        {
            return Err(holds_old_rows("holds", table));
        }
        let is_filled_file = entry
            .metadata()
            .is_ok_and(|found| found.is_file() && found.len() > 0);
        if !is_filled_file {
            continue;
        }
        if files.len() == limits::PARTS {
            let observation = format!("is past the limit of {} files", limits::PARTS);
            return Err(fault(&observation, "write fewer, larger parts"));
        }
        let name = part_name(entry.path(), folder, shown);
        files.push(InputFile::on_disk(name, entry.into_path()));
    }
    if files.is_empty() {
        return Err(fault(
            "holds no data file",
            "name a file, or a folder of Parquet parts",
        ));
    }
    Ok(files)
}

/// False for hidden files, checksums and markers such as `_SUCCESS`. A folder such as `_day=1` holds data.
fn may_hold_data(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_marker = name.starts_with('_') && !name.contains('=');
    !is_marker && !name.starts_with('.') && !name.ends_with(".crc")
}

/// What the report calls a part of the folder that it calls `shown_folder`.
fn part_name(part: &Path, folder: &Path, shown_folder: &str) -> String {
    let mut name = shown_folder.to_owned();
    for step in part.strip_prefix(folder).unwrap_or(part) {
        name.push('/');
        name.push_str(&step.to_string_lossy());
    }
    name
}
