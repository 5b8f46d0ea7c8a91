//! A spec and its data, before anything is read.

use std::path::{Path, PathBuf};

use super::theme_files::ThemeFiles;
use super::{Analysis, Report};
use crate::diagnostic::{Diagnostic, Result, suggestion};
use crate::read::{self, Columns, Location, Locations};
use crate::report::Texts;
use crate::spec::{Format, SpecFile};

/// A report to be built: a valid spec, and where its data is.
///
/// ```
/// # fn main() -> liftreport::Result<()> {
/// use liftreport::{Columns, Job};
///
/// let scores = Columns::new()
///     .numbers("score", vec![0.9, 0.6, 0.45, 0.3, 0.1])
///     .booleans("churn", [true, false, true, false, false]);
/// let report = Job::from_yaml("{sources: [test], outcome: churn, models: [score]}", ".")?
///     .columns("test", scores)
///     .build()?;
///
/// assert_eq!(report.results()["evaluations"][0]["auc"]["value"], 5.0 / 6.0);
/// assert!(report.html()?.starts_with("<!DOCTYPE html>"));
/// # Ok(())
/// # }
/// ```
#[derive(Debug)]
pub struct Job {
    file: SpecFile,
    base: PathBuf,
    in_memory: Locations,
}

impl Job {
    /// Reads the spec at `path`. Its own paths are relative to its folder.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self {
            file: SpecFile::load(path)?,
            base: path.parent().unwrap_or(path).to_owned(),
            in_memory: Locations::new(),
        })
    }

    /// Takes a spec as text, YAML or JSON. Its paths are relative to the folder `base`.
    pub fn from_yaml(yaml: &str, base: impl AsRef<Path>) -> Result<Self> {
        Ok(Self {
            file: SpecFile::parse("spec", yaml)?,
            base: base.as_ref().to_owned(),
            in_memory: Locations::new(),
        })
    }

    /// Uses `columns` in place of the file that the spec calls `path`.
    pub fn columns(mut self, path: &str, columns: Columns) -> Self {
        self.in_memory
            .insert(path.to_owned(), Location::Memory(columns));
        self
    }

    /// Replaces the spec's `formats`.
    pub fn formats(mut self, formats: impl IntoIterator<Item = Format>) -> Self {
        self.file.spec.formats = formats.into_iter().collect();
        self.file.spec.formats.sort();
        self.file.spec.formats.dedup();
        self
    }

    /// Reads the data and computes the report. Nothing is written.
    pub fn build(self) -> Result<Report> {
        self.build_with_progress(|_, _| {})
    }

    /// The same, calling `progress` with the bytes just read and the bytes of all inputs, from any thread.
    pub fn build_with_progress(self, progress: impl Fn(u64, u64) + Sync) -> Result<Report> {
        let (custom, mut inputs) = ThemeFiles::load(&self.file, &self.base)?;
        let overrides = custom.overrides(&self.file)?;
        let texts = Texts::load(&self.file.spec.language, &overrides)?;
        let theme = custom.theme(&self.file, &overrides)?;
        let mut locations = read::locate(&self.on_disk()?, &self.base)?;
        locations.extend(self.in_memory);
        let data_files: Vec<PathBuf> = locations
            .values()
            .flat_map(Location::files)
            .map(|file| file.path.clone())
            .collect();
        let total = data_files
            .iter()
            .filter_map(|path| path.metadata().ok())
            .map(|file| file.len())
            .sum();
        inputs.extend(data_files);
        inputs.extend(self.file.path.clone());
        let analysis = Analysis::new(&self.file, &locations, &custom, &|bytes| {
            progress(bytes, total)
        })?;
        Report::new(analysis, texts, theme, inputs)
    }

    /// The spec with only the files that are not in memory.
    fn on_disk(&self) -> Result<SpecFile> {
        let mut file = self.file.clone();
        let named = read::shown_paths(&file.spec);
        if let Some(path) = self
            .in_memory
            .keys()
            .find(|path| !named.contains_key(*path))
        {
            let remedy = suggestion(path, named.keys().map(String::as_str));
            return Err(Diagnostic::new(format!(
                "the spec has no source \"{path}\" for these columns"
            ))
            .remedy(remedy)
            .into());
        }
        if !self.in_memory.is_empty() {
            let on_disk = named
                .into_keys()
                .filter(|path| !self.in_memory.contains_key(path));
            file.spec.sources = on_disk
                .map(|path| crate::spec::Source {
                    path,
                    ..Default::default()
                })
                .collect();
        }
        Ok(file)
    }
}
