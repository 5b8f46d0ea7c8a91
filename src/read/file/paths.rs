//! The paths in a spec, and names for them that hold nothing of the machine.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use crate::spec::Spec;

pub struct SpecPath<'a> {
    pub path: &'a str,
    /// Where the spec first names it.
    pub key: String,
}

/// Each path once, in the order of the spec.
pub fn spec_paths(spec: &Spec) -> Vec<SpecPath<'_>> {
    let mut paths: Vec<SpecPath> = Vec::new();
    let mut add = |path, key| {
        if paths.iter().all(|known| known.path != path) {
            paths.push(SpecPath { path, key });
        }
    };
    for (index, source) in spec.sources.iter().enumerate() {
        add(source.path.as_str(), format!("sources.{index}.path"));
        for (number, join) in source.join.iter().enumerate() {
            add(&join.path, format!("sources.{index}.join.{number}.path"));
        }
    }
    if let Some(previous) = &spec.previous {
        add(previous, "previous".to_owned());
    }
    paths
}

/// What the report calls each path of the spec.
pub fn shown_paths(spec: &Spec) -> BTreeMap<String, String> {
    let mut shown = BTreeMap::new();
    let mut outside = Vec::new();
    for SpecPath { path, .. } in spec_paths(spec) {
        if let Some(name) = as_written(path) {
            shown.insert(path.to_owned(), name);
        } else {
            outside.push(path);
        }
    }
    // These come last, so that a path that is shown as written never gets a prefix.
    for path in outside {
        // Under its own name, it could be taken for the results of the report itself.
        let is_previous = spec.previous.as_deref() == Some(path);
        let name = unused_name(
            if is_previous {
                "previous-results.json"
            } else {
                path
            },
            &shown,
        );
        shown.insert(path.to_owned(), name);
    }
    shown
}

/// The file's name, with a number before it if another path is shown so: `a.csv`, `2/a.csv`.
fn unused_name(path: &str, shown: &BTreeMap<String, String>) -> String {
    let file_name = match Path::new(&with_forward_slashes(path)).file_name() {
        Some(name) => name.to_string_lossy().into_owned(),
        None => "data".to_owned(),
    };
    let mut name = file_name.clone();
    let mut number = 1;
    while shown.values().any(|taken| *taken == name) {
        number += 1;
        name = format!("{number}/{file_name}");
    }
    name
}

/// The path, if it stays under the spec's folder.
fn as_written(path: &str) -> Option<String> {
    let path = with_forward_slashes(path);
    let mut steps = Vec::new();
    for step in Path::new(&path).components() {
        match step {
            Component::CurDir => {}
            Component::Normal(name) => steps.push(name.to_str()?),
            _ => return None,
        }
    }
    // Away from Windows, `C:` looks like any other folder.
    let names_drive = steps.iter().any(|step| step.ends_with(':'));
    if steps.is_empty() || names_drive {
        return None;
    }
    Some(steps.join("/"))
}

/// How a spec in `folder` names `target`.
pub fn path_from(folder: &Path, target: &Path) -> String {
    // `..` leads out of the folder that a link points to, so links to folders are resolved first.
    let target = match (target.parent(), target.file_name()) {
        (Some(parent), Some(name)) => resolved(parent).join(name),
        _ => resolved(target),
    };
    let path = pathdiff::diff_paths(&target, resolved(folder)).unwrap_or(target);
    if path.as_os_str().is_empty() {
        return ".".to_owned();
    }
    with_forward_slashes(&path.to_string_lossy())
}

/// Absolute, and without links in as much of it as exists.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    for above in path.ancestors() {
        if let Ok(existing) = above.canonicalize()
            && let Ok(rest) = path.strip_prefix(above)
        {
            return existing.join(rest);
        }
    }
    path
}

/// A spec written on Windows works everywhere.
pub fn with_forward_slashes(path: &str) -> String {
    path.replace('\\', "/")
}
