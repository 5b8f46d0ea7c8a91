//! The built-in templates, and a user's own in their place.

use std::collections::BTreeMap;

use include_dir::{Dir, File, include_dir};
use tera::{Kwargs, State, Tera, TeraResult};

use crate::diagnostic::{Diagnostic, Error, Place, Result, suggestion};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
/// Its texts stand in for any that a user's own language lacks.
const FIRST_LANGUAGE: &str = "en";

/// Each built-in file's path and text.
pub fn built_in() -> Vec<(String, &'static str)> {
    let files = BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files));
    let entry = |file: &'static File| {
        (
            file.path().to_string_lossy().replace('\\', "/"),
            file.contents_utf8().unwrap_or_default(),
        )
    };
    files.map(entry).collect()
}

/// The paths that a folder of templates may hold for `language`.
pub fn paths(language: &str) -> Vec<String> {
    let for_language = |(path, _): (String, _)| match path.split_once('/') {
        Some((folder, file)) => (folder == FIRST_LANGUAGE).then(|| format!("{language}/{file}")),
        None => Some(path),
    };
    built_in().into_iter().filter_map(for_language).collect()
}

/// Tera without `range`, with which a template in someone else's report could keep `verify` busy for ever.
pub fn engine() -> Tera {
    let mut engine = Tera::new();
    engine.register_function("range", |_: Kwargs, _: &State| -> TeraResult<bool> {
        Err(tera::Error::message("`range` is not available"))
    });
    engine
}

/// One named text of a wording file.
#[derive(Debug, Clone)]
pub struct Wording {
    pub source: String,
    pub place: Place,
}

/// A user's template: its path within their folder, what messages call it, and its text.
#[derive(Debug, Clone)]
pub struct Override {
    pub path: String,
    pub shown: String,
    pub text: String,
}

/// The text of page.html or a style sheet.
pub fn frame(path: &str, overrides: &[Override]) -> String {
    let own = overrides
        .iter()
        .find(|own| own.path == path)
        .map(|own| own.text.as_str());
    own.or_else(|| BUILT_IN.get_file(path)?.contents_utf8())
        .unwrap_or_default()
        .replace("\r\n", "\n")
}

pub fn languages() -> Vec<&'static str> {
    BUILT_IN
        .dirs()
        .filter_map(|folder| folder.path().to_str())
        .collect()
}

/// Every text of `language`, by `file.name`.
pub fn wording(language: &str, overrides: &[Override]) -> Result<BTreeMap<String, Wording>> {
    let mut texts = BTreeMap::new();
    let folders = if language == FIRST_LANGUAGE {
        vec![language]
    } else {
        vec![FIRST_LANGUAGE, language]
    };
    let files = built_in();
    for folder in folders {
        for (path, text) in files
            .iter()
            .filter(|(path, _)| path.split('/').next() == Some(folder))
        {
            texts.extend(split(path, path, text));
        }
    }
    let mut faults = Vec::new();
    for own in overrides.iter().filter(|own| own.path.ends_with(".md")) {
        let found = split(&own.path, &own.shown, &own.text);
        if found.is_empty() {
            let remedy = "start each text with a line `## NAME`, as in the files that `liftreport templates DIR` writes";
            faults.push(
                Diagnostic::new("this template holds no text")
                    .at(Place::file(&own.shown))
                    .remedy(remedy),
            );
        }
        for (key, text) in found {
            if let Some(known) = texts.get_mut(&key) {
                *known = text;
            } else if let Some((file, name)) = key.split_once('.') {
                let names = texts
                    .keys()
                    .filter_map(|known: &String| known.strip_prefix(file)?.strip_prefix('.'));
                faults.push(
                    Diagnostic::new(format!("no text is named \"{name}\""))
                        .at(text.place)
                        .remedy(suggestion(name, names)),
                );
            }
        }
    }
    Error::check(faults).map(|()| texts)
}

/// A line `## name` starts a text. A line that holds only a tag adds no line break, so that conditions can be laid out.
fn split(path: &str, shown: &str, text: &str) -> Vec<(String, Wording)> {
    let file = path
        .rsplit('/')
        .next()
        .unwrap_or(path)
        .trim_end_matches(".md");
    let mut texts: Vec<(String, Wording)> = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        if let Some(name) = line.strip_prefix("## ") {
            let place = Place {
                line: Some(number),
                ..Place::file(shown)
            };
            texts.push((
                format!("{file}.{}", name.trim()),
                Wording {
                    source: String::new(),
                    place,
                },
            ));
        } else if let Some((_, Wording { source, .. })) = texts.last_mut() {
            source.push_str(line);
            if !(line.starts_with("{%") && line.ends_with("%}") && line.matches("{%").count() == 1)
            {
                source.push('\n');
            }
        }
    }
    texts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts_of(language: &str) -> BTreeMap<String, Wording> {
        let files = built_in()
            .into_iter()
            .filter(|(path, _)| path.starts_with(&format!("{language}/")));
        files
            .flat_map(|(path, text)| split(&path, &path, text))
            .collect()
    }

    #[test]
    fn every_language_has_every_text() {
        let wanted = texts_of(FIRST_LANGUAGE);
        for language in languages() {
            let found = texts_of(language);
            let missing: Vec<_> = wanted
                .keys()
                .filter(|key| !found.contains_key(*key))
                .collect();
            let extra: Vec<_> = found
                .keys()
                .filter(|key| !wanted.contains_key(*key))
                .collect();
            assert!(
                missing.is_empty() && extra.is_empty(),
                "{language} lacks {missing:?} and has {extra:?} too many"
            );
        }
    }
}
