//! Turns the bytes of a user's templates and logo into the report's texts and look.

use super::theme_files::{ThemeFile, ThemeFiles, shown_name};
use crate::diagnostic::{Diagnostic, Place, Result, quoted_list};
use crate::render::{self, Logo, Theme};
use crate::report::templates::{self, Override};
use crate::spec::SpecFile;

impl ThemeFiles {
    /// The user's templates, as text.
    pub fn overrides(&self, spec: &SpecFile) -> Result<Vec<Override>> {
        let mut overrides = Vec::new();
        if let Some(folder) = &spec.spec.templates {
            let prefix = shown_name(folder) + "/";
            for file in &self.files {
                if let Some(path) = file.shown.strip_prefix(&prefix) {
                    overrides.push(Override {
                        path: path.to_owned(),
                        shown: file.shown.clone(),
                        text: decode(file)?,
                    });
                }
            }
        }
        check_language(spec, &overrides)?;
        Ok(overrides)
    }

    pub fn theme(&self, spec: &SpecFile, overrides: &[Override]) -> Result<Theme> {
        Ok(Theme {
            page: templates::frame("page.html", overrides),
            print: templates::frame(render::PRINT_TEMPLATE, overrides),
            style: templates::frame("style.css", overrides),
            chart_style: render::chart_style(overrides),
            accent: spec.spec.accent.clone(),
            logo: self.logo(spec)?,
        })
    }

    fn logo(&self, spec: &SpecFile) -> Result<Option<Logo>, Diagnostic> {
        let Some(name) = spec.spec.logo.as_deref().map(shown_name) else {
            return Ok(None);
        };
        let Some(file) = self.files.iter().find(|file| file.shown == name) else {
            return Ok(None);
        };
        let Some(media_type) = media_type(&name) else {
            return Err(
                Diagnostic::new(format!("{name} is not a PNG, JPEG or SVG file"))
                    .at(spec.place("logo"))
                    .remedy("name a file that ends in .png, .jpg or .svg"),
            );
        };
        Ok(Some(Logo {
            media_type: media_type.to_owned(),
            bytes: file.bytes.clone(),
        }))
    }
}

fn decode(template: &ThemeFile) -> Result<String, Diagnostic> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&template.bytes);
    if is_malformed {
        return Err(Diagnostic::new("this template is not UTF-8")
            .at(Place::file(&template.shown))
            .remedy("save it as UTF-8"));
    }
    Ok(text.into_owned())
}

/// A language that is not built in needs texts of the user's own.
fn check_language(spec: &SpecFile, overrides: &[Override]) -> Result<(), Diagnostic> {
    let language = spec.spec.language.as_str();
    let has_own_texts = overrides.iter().any(|own| own.path.ends_with(".md"));
    if has_own_texts || templates::languages().contains(&language) {
        return Ok(());
    }
    let observation = format!("there are no texts in the language \"{language}\"");
    let remedy = format!(
        "choose from {}, or put your own texts in a folder \"{language}\" under `templates`",
        quoted_list(templates::languages())
    );
    Err(Diagnostic::new(observation)
        .at(spec.place("language"))
        .remedy(remedy))
}

fn media_type(name: &str) -> Option<&'static str> {
    let ending = name.rsplit('.').next().unwrap_or_default();
    match ending.to_lowercase().as_str() {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
