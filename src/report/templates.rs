//! The built-in templates, and a user's own in their place.

use std::collections::BTreeMap;

use include_dir::{Dir, File, include_dir};
use tera::{Kwargs, State, Tera, TeraResult};

use crate::diagnostic::{Diagnostic, Error, Place, Result, suggestion};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
/// Its texts stand in for any that a user's own language lacks.
pub const FIRST_LANGUAGE: &str = "en";
/// The templates of `verify`, which are no part of a report and which no user replaces.
const RECORD_FOLDER: &str = "record";

/// A user's template: its path within their folder, what messages call it, and its text.
#[derive(Debug, Clone)]
pub struct Override {
    pub path: String,
    pub shown: String,
    pub text: String,
}

/// One named text of a wording file.
#[derive(Debug, Clone)]
pub struct Wording {
    pub source: String,
    pub place: Place,
    /// True if a user wrote it.
    pub is_custom: bool,
}

/// Texts by their keys, which are `file.name`.
pub type Wordings = BTreeMap<String, Wording>;

/// Each built-in file's path and text.
pub fn built_in() -> Vec<(String, &'static str)> {
    let files = BUILT_IN
        .files()
        .chain(language_folders().flat_map(Dir::files));
    files.map(path_and_text).collect()
}

fn path_and_text(file: &'static File) -> (String, &'static str) {
    let path = file.path().to_string_lossy().replace('\\', "/");
    (path, file.contents_utf8().unwrap_or_default())
}

fn language_folders() -> impl Iterator<Item = &'static Dir<'static>> {
    BUILT_IN
        .dirs()
        .filter(|folder| folder.path() != RECORD_FOLDER)
}

pub fn languages() -> Vec<&'static str> {
    language_folders()
        .filter_map(|folder| folder.path().to_str())
        .collect()
}

/// The paths that a folder of templates may hold for `language`.
pub fn paths(language: &str) -> Vec<String> {
    let for_language = |(path, _): (String, _)| match path.split_once('/') {
        Some((FIRST_LANGUAGE, file)) => Some(format!("{language}/{file}")),
        Some(_) => None,
        None => Some(path),
    };
    built_in().into_iter().filter_map(for_language).collect()
}

/// Tera without `range`, which makes long lists where no meter sees them.
pub fn engine() -> Tera {
    let mut engine = Tera::new();
    engine.register_function("range", |_: Kwargs, _: &State| -> TeraResult<bool> {
        Err(tera::Error::message("`range` is not available"))
    });
    engine
}

/// The text of page.html or a style sheet.
pub fn frame(path: &str, overrides: &[Override]) -> String {
    let text = match overrides.iter().find(|own| own.path == path) {
        Some(own) => Some(own.text.as_str()),
        None => BUILT_IN.get_file(path).and_then(File::contents_utf8),
    };
    text.unwrap_or_default().replace("\r\n", "\n")
}

/// Every text of `language`, with a user's own in place of the built-in ones.
pub fn wordings(language: &str, overrides: &[Override]) -> Result<Wordings> {
    let mut texts = if languages().contains(&language) {
        built_in_wordings(language)
    } else {
        built_in_wordings(FIRST_LANGUAGE)
    };
    let mut faults = Vec::new();
    for own in overrides.iter().filter(|own| own.path.ends_with(".md")) {
        let found = split(&own.path, &own.shown, &own.text);
        if found.is_empty() {
            faults.push(holds_no_text(own));
        }
        for (key, text) in found {
            match texts.get_mut(&key) {
                Some(known) => {
                    *known = Wording {
                        is_custom: true,
                        ..text
                    }
                }
                None => faults.push(unknown_text(&key, text.place, &texts)),
            }
        }
    }
    Error::check(faults)?;
    Ok(texts)
}

pub fn built_in_wordings(language: &str) -> Wordings {
    let files = BUILT_IN.get_dir(language).into_iter().flat_map(Dir::files);
    files
        .map(path_and_text)
        .flat_map(|(path, text)| split(&path, &path, text))
        .collect()
}

fn holds_no_text(own: &Override) -> Diagnostic {
    Diagnostic::new("this template holds no text")
        .at(Place::file(&own.shown))
        .remedy("start each text with a line `## NAME`, as in the files that `liftreport templates DIR` writes")
}

fn unknown_text(key: &str, place: Place, known: &Wordings) -> Diagnostic {
    let (file, name) = key.split_once('.').unwrap_or_default();
    let names_in_file = known
        .keys()
        .filter_map(|key| key.strip_prefix(file)?.strip_prefix('.'));
    Diagnostic::new(format!("no text is named \"{name}\""))
        .at(place)
        .remedy(suggestion(name, names_in_file))
}

/// The texts of one file, with their keys. A line `## name` starts a text.
pub fn split(path: &str, shown: &str, text: &str) -> Vec<(String, Wording)> {
    let file_name = path.rsplit('/').next().unwrap_or(path);
    let file = file_name.trim_end_matches(".md");
    let mut texts: Vec<(String, Wording)> = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        if let Some(name) = line.strip_prefix("## ") {
            let wording = Wording {
                source: String::new(),
                place: Place {
                    line: Some(number),
                    ..Place::file(shown)
                },
                is_custom: false,
            };
            texts.push((format!("{file}.{}", name.trim()), wording));
        } else if let Some((_, wording)) = texts.last_mut() {
            wording.source.push_str(line);
            if !is_lone_tag(line) {
                wording.source.push('\n');
            }
        }
    }
    texts
}

/// Such a line adds no line break, so that conditions can be laid out.
fn is_lone_tag(line: &str) -> bool {
    line.starts_with("{%") && line.ends_with("%}") && line.matches("{%").count() == 1
}
