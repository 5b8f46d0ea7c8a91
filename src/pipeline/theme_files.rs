//! A user's own templates and logo: read from beside the spec, or from a report's attachments.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Error, Place, Result, quoted_list, suggestion};
use crate::render::{self, Logo, Theme};
use crate::report::templates::{self, Override};
use crate::results::Attachment;
use crate::spec::{Spec, SpecFile, limits};

/// Each file's name in the report, and its bytes.
#[derive(Debug, Clone, Default)]
pub struct ThemeFiles(Vec<(String, Vec<u8>)>);

/// What the report calls the templates' folder or the logo: its own name, with nothing of the machine.
pub fn shown_name(path: &str) -> String {
    Path::new(path).file_name().map_or_else(
        || "templates".to_owned(),
        |name| name.to_string_lossy().into_owned(),
    )
}

impl ThemeFiles {
    /// The files, and where they lie.
    pub fn load(file: &SpecFile, base: &Path) -> Result<(Self, Vec<PathBuf>)> {
        let mut found: Vec<(String, PathBuf, &str)> = Vec::new();
        if let Some(folder) = &file.spec.templates {
            let paths = template_paths(file, &base.join(folder), folder)?.into_iter();
            found.extend(paths.map(|path| {
                (
                    format!("{}/{path}", shown_name(folder)),
                    base.join(folder).join(path),
                    "templates",
                )
            }));
        }
        found.extend(
            file.spec
                .logo
                .iter()
                .map(|logo| (shown_name(logo), base.join(logo), "logo")),
        );
        let read = |(shown, path, key): &(String, PathBuf, &str)| match read_bounded(path) {
            Ok(bytes) => Ok((shown.clone(), bytes)),
            Err(error) => Err(Diagnostic::new(format!("cannot read {shown}: {error}"))
                .at(file.place(key))
                .remedy("give its path relative to the spec, and keep it under 1 MiB")),
        };
        let files = found.iter().map(read).collect::<Result<_, _>>()?;
        Ok((
            Self(files),
            found.into_iter().map(|(_, path, _)| path).collect(),
        ))
    }

    /// An attachment that is not base64 counts as empty, and so fails its hash.
    pub fn attached(attachments: &[Attachment]) -> Self {
        Self(
            attachments
                .iter()
                .map(|file| {
                    (
                        file.path.clone(),
                        BASE64_STANDARD.decode(&file.base64).unwrap_or_default(),
                    )
                })
                .collect(),
        )
    }

    pub fn attachments(&self) -> Vec<Attachment> {
        self.0
            .iter()
            .map(|(path, bytes)| Attachment {
                path: path.clone(),
                base64: BASE64_STANDARD.encode(bytes),
            })
            .collect()
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.0
            .iter()
            .filter_map(|(path, bytes)| Input::of(path, bytes.as_slice()).ok())
    }

    pub fn overrides(&self, file: &SpecFile) -> Result<Vec<Override>> {
        let folder = file
            .spec
            .templates
            .as_deref()
            .map(|folder| shown_name(folder) + "/");
        let own = self.0.iter().filter_map(|(shown, bytes)| {
            Some((shown, shown.strip_prefix(folder.as_ref()?)?, bytes))
        });
        let decode = |(shown, path, bytes): (&String, &str, &Vec<u8>)| match encoding_rs::UTF_8
            .decode(bytes)
        {
            (text, _, false) => Ok(Override {
                path: path.to_owned(),
                shown: shown.clone(),
                text: text.into_owned(),
            }),
            _ => Err(Diagnostic::new("this template is not UTF-8")
                .at(Place::file(shown))
                .remedy("save it as UTF-8")),
        };
        let overrides: Vec<Override> = own.map(decode).collect::<Result<_, _>>()?;
        let language = file.spec.language.as_str();
        if !templates::languages().contains(&language)
            && !overrides.iter().any(|own| own.path.ends_with(".md"))
        {
            let remedy = format!(
                "choose from {}, or put your own texts in a folder \"{language}\" under `templates`",
                quoted_list(templates::languages())
            );
            return Err(Diagnostic::new(format!(
                "there are no texts in the language \"{language}\""
            ))
            .at(file.place("language"))
            .remedy(remedy)
            .into());
        }
        Ok(overrides)
    }

    pub fn theme(&self, file: &SpecFile, overrides: &[Override]) -> Result<Theme> {
        let Spec { logo, accent, .. } = &file.spec;
        let logo = self
            .0
            .iter()
            .find(|(shown, _)| {
                logo.as_deref()
                    .is_some_and(|logo| shown_name(logo) == *shown)
            })
            .map(|(shown, bytes)| {
                let media_type = match shown
                    .rsplit('.')
                    .next()
                    .unwrap_or_default()
                    .to_lowercase()
                    .as_str()
                {
                    "png" => "image/png",
                    "jpg" | "jpeg" => "image/jpeg",
                    "svg" => "image/svg+xml",
                    _ => {
                        return Err(Diagnostic::new(format!(
                            "{shown} is not a PNG, JPEG or SVG file"
                        ))
                        .at(file.place("logo"))
                        .remedy("name a file that ends in .png, .jpg or .svg"));
                    }
                };
                Ok(Logo {
                    media_type: media_type.to_owned(),
                    bytes: bytes.clone(),
                })
            });
        let [page, style] =
            ["page.html", "style.css"].map(|path| templates::frame(path, overrides));
        Ok(Theme {
            page,
            style,
            chart_style: render::chart_style(overrides),
            accent: accent.clone(),
            logo: logo.transpose()?,
        })
    }
}

/// The templates in `folder` that the spec's language uses. A misnamed one would be ignored unseen, so it is a fault.
fn template_paths(file: &SpecFile, folder: &Path, shown: &str) -> Result<Vec<String>> {
    let language = &file.spec.language;
    let known = templates::paths(language);
    let list = |folder: &Path, prefix: &str| -> io::Result<Vec<String>> {
        folder
            .read_dir()?
            .map(|entry| Ok(format!("{prefix}{}", entry?.file_name().to_string_lossy())))
            .collect()
    };
    let mut paths = list(folder, "").map_err(|error| {
        Diagnostic::new(format!("cannot read the folder \"{shown}\": {error}"))
            .at(file.place("templates"))
            .remedy("give its path relative to the spec; `liftreport templates DIR` writes one to start from")
    })?;
    paths.extend(list(&folder.join(language), &format!("{language}/")).unwrap_or_default());
    paths.retain(|path| {
        let is_hidden = path
            .rsplit('/')
            .next()
            .is_some_and(|name| name.starts_with('.'));
        [".md", ".html", ".css"]
            .iter()
            .any(|ending| path.ends_with(ending))
            && !is_hidden
            && path != "README.md"
    });
    paths.sort();
    let unknown = paths
        .iter()
        .filter(|path| !known.contains(path))
        .map(|path| {
            let remedy = match known
                .iter()
                .find(|known| known.ends_with(&format!("/{path}")))
            {
                Some(known) => format!("move it to \"{known}\""),
                None => suggestion(path, known.iter().map(String::as_str)),
            };
            Diagnostic::new(format!("no built-in template is named \"{path}\""))
                .at(Place::file(format!("{shown}/{path}")))
                .remedy(remedy)
        });
    Error::check(unknown.collect()).map(|()| paths)
}

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limits::THEME_FILE_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::THEME_FILE_BYTES {
        Err(io::ErrorKind::FileTooLarge.into())
    } else {
        Ok(bytes)
    }
}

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
    let fault = |path: &Path, observation: String| {
        Diagnostic::new(observation)
            .at(Place::file(path.display().to_string()))
            .remedy("name a new folder")
    };
    if let Some((path, _)) = files
        .iter()
        .find(|(path, _)| path.symlink_metadata().is_ok())
    {
        return Err(fault(
            path,
            "this file exists, and is never overwritten".to_owned(),
        )
        .into());
    }
    for (path, text) in &files {
        let written = std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| std::fs::write(path, text));
        written.map_err(|error| fault(path, format!("cannot write the template: {error}")))?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}
