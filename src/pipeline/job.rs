//! A spec and its data, before anything is read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::theme_files::ThemeFiles;
use super::{Analysis, Report, periods, shared_score};
use crate::dataset::Dataset;
use crate::diagnostic::Result;
use crate::read::{self, Columns, InMemory, InputFile, Location, Locations};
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
    pub(crate) file: SpecFile,
    base: PathBuf,
    /// By the path that each stands in for.
    in_memory: BTreeMap<String, InMemory>,
}

impl Job {
    /// Reads the spec at `path`. Its own paths are relative to its folder.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self {
            file: SpecFile::load(path)?,
            base: path.parent().unwrap_or(path).to_owned(),
            in_memory: BTreeMap::new(),
        })
    }

    /// Takes a spec as text, YAML or JSON. Its paths are relative to the folder `base`.
    pub fn from_yaml(yaml: &str, base: impl AsRef<Path>) -> Result<Self> {
        Ok(Self {
            file: SpecFile::parse("spec", yaml)?,
            base: base.as_ref().to_owned(),
            in_memory: BTreeMap::new(),
        })
    }

    /// Uses `columns` in place of the file that the spec calls `path`.
    pub fn columns(mut self, path: &str, columns: Columns) -> Self {
        self.in_memory
            .insert(path.to_owned(), InMemory::Columns(columns));
        self
    }

    /// Uses `bytes` as the content of the file that the spec calls `path`, which need not exist.
    ///
    /// They may be in any format that a file may be in. They are hashed and listed as that file would be, so the
    /// report is the same, and it can be verified against a file that holds them.
    ///
    /// ```
    /// # fn main() -> liftreport::Result<()> {
    /// let spec = "{sources: [test.csv], outcome: churn, models: [score]}";
    /// let report = liftreport::Job::from_yaml(spec, ".")?
    ///     .bytes("test.csv", "score,churn\n0.9,1\n0.1,0\n")
    ///     .build()?;
    ///
    /// assert_eq!(report.results()["inputs"][0]["path"], "test.csv");
    /// # Ok(())
    /// # }
    /// ```
    pub fn bytes(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes: Vec<u8> = bytes.into();
        self.in_memory
            .insert(path.to_owned(), InMemory::Bytes(bytes.into()));
        self
    }

    /// Replaces the spec's `formats`.
    pub fn formats(mut self, formats: impl IntoIterator<Item = Format>) -> Self {
        self.file.spec.set_formats(formats.into_iter().collect());
        self
    }

    /// Reads the data and computes the report. Nothing is written.
    pub fn build(self) -> Result<Report> {
        self.build_with_progress(|_, _| {})
    }

    /// The same, calling `progress` with the bytes just read and the bytes of all inputs, from any thread.
    pub fn build_with_progress(self, progress: impl Fn(u64, u64) + Sync) -> Result<Report> {
        self.build_taking(progress, |_| ())
            .map(|(report, ())| report)
    }

    /// The same, with what `take` gets of the rows before they are ranked.
    pub(crate) fn build_taking<T>(
        self,
        progress: impl Fn(u64, u64) + Sync,
        take: impl FnOnce(&mut Dataset) -> T,
    ) -> Result<(Report, T)> {
        let (theme_files, mut paths_read) = ThemeFiles::load(&self.file, &self.base)?;
        let overrides = theme_files.overrides(&self.file)?;
        let texts = Texts::load(&self.file.spec.language, &overrides)?;
        let theme = theme_files.theme(&self.file, &overrides)?;

        let locations = read::locate(&self.file, &self.base, &self.in_memory)?;
        let data_files: Vec<&InputFile> = locations.values().flat_map(Location::files).collect();
        let total_bytes = data_files.iter().filter_map(|file| file.size().ok()).sum();
        paths_read.extend(
            data_files
                .iter()
                .filter_map(|file| file.path())
                .map(Path::to_owned),
        );
        paths_read.extend(source_folders(&self.base, &locations));
        paths_read.extend(self.file.path.clone());

        let on_bytes_read = |bytes| progress(bytes, total_bytes);
        let mut data = read::read(&self.file, &locations, &on_bytes_read)?;
        periods::check(&self.file, &data)?;
        let file = shared_score::for_each_offer(&self.file, &mut data)?;
        let taken = take(&mut data);
        let analysis = Analysis::of(&file, &locations, &theme_files, data)?;
        Ok((
            Report::new(analysis, texts, overrides, theme, paths_read)?,
            taken,
        ))
    }
}

/// The folders that the spec names as data, and those in them that hold parts, since a link may lead to one.
fn source_folders(base: &Path, locations: &Locations) -> BTreeSet<PathBuf> {
    let mut folders = BTreeSet::new();
    for (written, location) in locations {
        let named = base.join(read::with_forward_slashes(written));
        if named.is_dir() {
            let parts = location.files().iter().filter_map(InputFile::path);
            folders.extend(parts.filter_map(Path::parent).map(Path::to_owned));
            folders.insert(named);
        }
    }
    folders
}
