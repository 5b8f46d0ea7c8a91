//! A user's folder of templates: writes one to start from, and lists what one holds.

use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Error, Place, Result, suggestion};
use crate::output::{Unwritten, write_whole};
use crate::render;
use crate::report::templates;
use crate::spec::SpecFile;

/// Writes the built-in templates into `folder`, to start one's own from, and gives their paths.
///
/// # Errors
/// If any of them is there already; then none is written.
pub fn write_templates(folder: &Path) -> Result<Vec<PathBuf>> {
    let chart_style = render::chart_style(&[]);
    let files: Vec<(PathBuf, &str)> = templates::built_in()
        .into_iter()
        .map(|(path, text)| match path.as_str() {
            render::CHART_STYLE => (folder.join(path), chart_style.as_str()),
            _ => (folder.join(path), text),
        })
        .collect();
    for (path, _) in &files {
        if path.symlink_metadata().is_ok() {
            return Err(unwritable(path, "this file exists, and is never overwritten").into());
        }
    }
    write_whole(&files).map_err(|Unwritten { path, error }| {
        unwritable(&path, &format!("cannot write the template: {error}"))
    })?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

fn unwritable(path: &Path, observation: &str) -> Diagnostic {
    Diagnostic::new(observation)
        .at(Place::path(path))
        .remedy("name a new folder")
}

/// The templates in `folder` that the spec's language uses. `written` is how the spec names the folder.
///
/// A misnamed one would be ignored unseen, so it is a fault.
pub fn list(file: &SpecFile, folder: &Path, written: &str) -> Result<Vec<String>> {
    let language = &file.spec.language;
    let mut paths = names_in(folder).map_err(|error| {
        let remedy = "give its path relative to the spec; `liftreport templates DIR` writes one to start from";
        Diagnostic::new(format!("cannot read the folder \"{written}\": {error}")).at(file.place("templates")).remedy(remedy)
    })?;
    // A folder that only restyles the report has no texts.
    let texts = names_in(&folder.join(language)).unwrap_or_default();
    paths.extend(texts.iter().map(|name| format!("{language}/{name}")));
    paths.retain(|path| is_template(path));
    paths.sort();

    let known = templates::paths(language);
    let unknown = paths.iter().filter(|path| !known.contains(path));
    Error::check(
        unknown
            .map(|path| misnamed(path, written, &known))
            .collect(),
    )?;
    Ok(paths)
}

fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in folder.read_dir()? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    Ok(names)
}

fn is_template(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let has_ending = [".md", ".html", ".css", ".typ"]
        .iter()
        .any(|ending| name.ends_with(ending));
    has_ending && !name.starts_with('.') && path != "README.md"
}

fn misnamed(path: &str, folder: &str, known: &[String]) -> Diagnostic {
    let in_a_subfolder = format!("/{path}");
    let remedy = match known.iter().find(|known| known.ends_with(&in_a_subfolder)) {
        Some(known) => format!("move it to \"{known}\""),
        None => suggestion(path, known.iter().map(String::as_str)),
    };
    Diagnostic::new(format!("no built-in template is named \"{path}\""))
        .at(Place::file(format!("{folder}/{path}")))
        .remedy(remedy)
}
