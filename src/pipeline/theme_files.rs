//! A user's own templates and logo: read from beside the spec, or from a report's attachments.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::template_folder;
use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Result};
use crate::plain_file;
use crate::results::Attachment;
use crate::spec::{SpecFile, limits};

/// The templates in the order of their paths, and then the logo.
#[derive(Debug, Clone, Default)]
pub struct ThemeFiles {
    pub(super) files: Vec<ThemeFile>,
}

#[derive(Debug, Clone)]
pub(super) struct ThemeFile {
    /// Its name in the report.
    pub shown: String,
    pub bytes: Vec<u8>,
}

/// What the report calls the templates' folder or the logo: its own name, with nothing of the machine.
pub fn shown_name(path: &str) -> String {
    match Path::new(path).file_name() {
        Some(name) => name.to_string_lossy().into_owned(),
        None => "templates".to_owned(),
    }
}

impl ThemeFiles {
    /// The files, and where they lie.
    pub fn load(file: &SpecFile, base: &Path) -> Result<(Self, Vec<PathBuf>)> {
        let mut files = Vec::new();
        let mut paths = Vec::new();
        if let Some(written) = &file.spec.templates {
            let folder = base.join(written);
            for name in template_folder::list(file, &folder, written)? {
                let shown = format!("{}/{name}", shown_name(written));
                let path = folder.join(name);
                files.push(ThemeFile::read(&path, shown, file, "templates")?);
                paths.push(path);
            }
        }
        if let Some(logo) = &file.spec.logo {
            let path = base.join(logo);
            files.push(ThemeFile::read(&path, shown_name(logo), file, "logo")?);
            paths.push(path);
        }
        Ok((Self { files }, paths))
    }

    /// An attachment that is not base64 counts as empty, and so fails its hash.
    pub fn attached(attachments: &[Attachment]) -> Self {
        let files = attachments.iter().map(|attachment| ThemeFile {
            shown: attachment.path.clone(),
            bytes: BASE64_STANDARD
                .decode(&attachment.base64)
                .unwrap_or_default(),
        });
        Self {
            files: files.collect(),
        }
    }

    pub fn attachments(&self) -> Vec<Attachment> {
        let attachments = self.files.iter().map(|file| Attachment {
            path: file.shown.clone(),
            base64: BASE64_STANDARD.encode(&file.bytes),
        });
        attachments.collect()
    }

    /// The bytes of each, in the order of `inputs`.
    pub fn contents(&self) -> impl Iterator<Item = &[u8]> {
        self.files.iter().map(|file| file.bytes.as_slice())
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.files
            .iter()
            .filter_map(|file| Input::of(&file.shown, file.bytes.as_slice()).ok())
    }
}

impl ThemeFile {
    /// A fault points to `key`, under which the spec names the file.
    fn read(path: &Path, shown: String, spec: &SpecFile, key: &str) -> Result<Self, Diagnostic> {
        let bytes = read_bounded(path).map_err(|error| {
            Diagnostic::new(format!("cannot read {shown}: {error}"))
                .at(spec.place(key))
                .remedy("give its path relative to the spec, and keep it under 1 MiB")
        })?;
        Ok(Self { shown, bytes })
    }
}

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    plain_file::open(path)?
        .take(limits::THEME_FILE_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::THEME_FILE_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}
