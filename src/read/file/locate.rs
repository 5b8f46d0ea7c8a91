//! From the paths in a spec to files, and to names that hold nothing of the machine.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::diagnostic::{Diagnostic, Error, Result, nearest};
use crate::read::{Columns, limits};
use crate::spec::{Spec, SpecFile};

/// A file on disk, and what the report calls it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputFile {
    pub shown: String,
    pub path: PathBuf,
}

/// Where the data behind one path of a spec is.
#[derive(Debug, Clone)]
pub enum Location {
    /// One file, or the parts in a folder.
    Files(Vec<InputFile>),
    Memory(Columns),
}

impl Location {
    pub fn files(&self) -> &[InputFile] {
        if let Self::Files(files) = self {
            files
        } else {
            &[]
        }
    }
}

/// By each `path` as the spec has it.
pub type Locations = BTreeMap<String, Location>;

/// Finds every file that the spec names. Relative paths start at `base`.
pub fn locate(spec: &SpecFile, base: &Path) -> Result<Locations> {
    let shown = shown_paths(&spec.spec);
    let (mut locations, mut faults) = (Locations::new(), Vec::new());
    for (path, key) in paths(&spec.spec) {
        match files_at(&base.join(with_forward_slashes(path)), &shown[path]) {
            Ok(files) => _ = locations.insert(path.to_owned(), Location::Files(files)),
            Err(fault) => faults.push(fault.at(spec.place(&key))),
        }
    }
    Error::check(faults).map(|()| locations)
}

/// What the report calls each path of the spec.
pub fn shown_paths(spec: &Spec) -> BTreeMap<String, String> {
    let mut paths: Vec<&str> = paths(spec).into_iter().map(|(path, _)| path).collect();
    // Paths that are shown as written go first, so that they never get a prefix.
    paths.sort_by_key(|path| as_written(path).is_none());
    let mut shown = BTreeMap::<String, String>::new();
    for path in paths {
        let name = as_written(path).unwrap_or_else(|| {
            let path = with_forward_slashes(path);
            let name = Path::new(&path)
                .file_name()
                .map_or("data".into(), |name| name.to_string_lossy());
            let mut names = (1..).map(|n| {
                if n == 1 {
                    name.to_string()
                } else {
                    format!("{n}/{name}")
                }
            });
            names
                .find(|name| !shown.values().any(|taken| taken == name))
                .unwrap_or_default()
        });
        shown.insert(path.to_owned(), name);
    }
    shown
}

/// How a spec in `folder` names `target`.
pub fn path_from(folder: &Path, target: &Path) -> String {
    // `..` leads out of the folder that a link points to, so links are resolved first.
    fn resolved(path: &Path) -> PathBuf {
        let path =
            std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
        let existing = path.ancestors().find_map(|above| {
            Some(
                above
                    .canonicalize()
                    .ok()?
                    .join(path.strip_prefix(above).ok()?),
            )
        });
        existing.unwrap_or(path)
    }
    let target = match (target.parent(), target.file_name()) {
        (Some(parent), Some(name)) => resolved(parent).join(name),
        _ => resolved(target),
    };
    let path = pathdiff::diff_paths(&target, resolved(folder)).unwrap_or(target);
    with_forward_slashes(&if path.as_os_str().is_empty() {
        ".".into()
    } else {
        path.to_string_lossy()
    })
}

/// Each path once, with its key in the spec.
fn paths(spec: &Spec) -> Vec<(&str, String)> {
    let mut paths: Vec<(&str, String)> = Vec::new();
    for (index, source) in spec.sources.iter().enumerate() {
        let joins = source
            .join
            .iter()
            .enumerate()
            .map(|(n, join)| (&join.path, format!("sources.{index}.join.{n}.path")));
        for (path, key) in
            std::iter::once((&source.path, format!("sources.{index}.path"))).chain(joins)
        {
            if paths.iter().all(|(known, _)| known != path) {
                paths.push((path, key));
            }
        }
    }
    paths
}

/// A spec written on Windows works everywhere.
fn with_forward_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

/// The path, if it stays under the spec's folder.
fn as_written(path: &str) -> Option<String> {
    let path = with_forward_slashes(path);
    let steps = Path::new(&path)
        .components()
        .filter(|step| *step != Component::CurDir)
        .map(|step| match step {
            Component::Normal(name) => name.to_str().filter(|name| !name.ends_with(':')),
            _ => None,
        });
    Some(steps.collect::<Option<Vec<_>>>()?.join("/")).filter(|path| !path.is_empty())
}

/// The file at `path`, or the parts under it.
pub fn files_at(path: &Path, shown: &str) -> Result<Vec<InputFile>, Diagnostic> {
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => parts(path, shown),
        Ok(_) => Ok(vec![InputFile {
            shown: shown.to_owned(),
            path: path.to_owned(),
        }]),
        Err(error) => {
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(Path::new("."));
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let mut names: Vec<String> = entries
                .map(|entry| entry.file_name().to_string_lossy().into_owned())
                .collect();
            names.sort();
            let wanted = path.file_name().unwrap_or_default().to_string_lossy();
            let remedy = match nearest(&wanted, names.iter().map(String::as_str)) {
                Some(name) => format!("did you mean \"{name}\"?"),
                None => "check the name; a path in a spec starts at the spec's folder".to_owned(),
            };
            Err(
                Diagnostic::new(format!("cannot find \"{}\": {error}", path.display()))
                    .remedy(remedy),
            )
        }
    }
}

fn parts(folder: &Path, shown: &str) -> Result<Vec<InputFile>, Diagnostic> {
    let fault = |observation: &str, remedy: &str| {
        Diagnostic::new(format!("the folder \"{shown}\" {observation}")).remedy(remedy)
    };
    if folder.join("_delta_log").is_dir() {
        let remedy =
            "write its current rows out as plain Parquet, or count them with `liftreport sql`";
        return Err(fault(
            "is a Delta table, whose files may hold deleted rows",
            remedy,
        ));
    }
    let is_data = |name: &str| {
        !(name.starts_with('.')
            || name.starts_with('_') && !name.contains('=')
            || name.ends_with(".crc"))
    };
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(|entry| is_data(&entry.file_name().to_string_lossy())) {
        let entry = entry
            .map_err(|error| fault(&format!("cannot be read: {error}"), "check its permissions"))?;
        if !entry
            .metadata()
            .is_ok_and(|found| found.is_file() && found.len() > 0)
        {
            continue;
        }
        if files.len() == limits::PARTS {
            return Err(fault(
                &format!("is past the limit of {} files", limits::PARTS),
                "write fewer, larger parts",
            ));
        }
        let steps = entry
            .path()
            .strip_prefix(folder)
            .unwrap_or(entry.path())
            .iter();
        let shown = steps.fold(shown.to_owned(), |shown, step| {
            format!("{shown}/{}", step.to_string_lossy())
        });
        files.push(InputFile {
            shown,
            path: entry.into_path(),
        });
    }
    if files.is_empty() {
        Err(fault(
            "holds no data file",
            "name a file, or a folder of Parquet parts",
        ))
    } else {
        Ok(files)
    }
}
