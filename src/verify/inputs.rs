//! Finds a report's inputs under the data folder, and nowhere else: by hash, and then by file name.

use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Error, Place, Result};
use crate::read::{self, InputFile, Location, Locations};
use crate::spec::Spec;

/// Every plain file under the data folder, with its size. Links are not followed, since they may lead out of it.
pub struct DataFolder {
    root: PathBuf,
    files: Vec<(PathBuf, u64)>,
}

impl DataFolder {
    pub fn open(root: &Path) -> Result<Self> {
        if !root.is_dir() {
            let place = Place::file(root.display().to_string());
            return Err(Diagnostic::new("the data folder is not a folder")
                .at(place)
                .remedy("name the folder that holds the data with --data")
                .into());
        }
        let entries = WalkDir::new(root)
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let files = entries
            .filter_map(|entry| Some((entry.path().to_owned(), entry.metadata().ok()?.len())));
        Ok(Self {
            root: root.to_owned(),
            files: files.collect(),
        })
    }

    /// The files with the input's name: first those that also lie in folders of the same names, then the shallowest.
    fn named(&self, input: &Input) -> Vec<&(PathBuf, u64)> {
        let wanted = Path::new(&input.path);
        let shared = |path: &Path| {
            path.iter()
                .rev()
                .zip(wanted.iter().rev())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let mut named: Vec<_> = self
            .files
            .iter()
            .filter(|(path, _)| shared(path) > 0)
            .collect();
        named.sort_by_key(|(path, _)| (std::cmp::Reverse(shared(path)), path.iter().count()));
        named
    }

    /// The files that may have the input's hash.
    fn of_same_size(&self, input: &Input) -> impl Iterator<Item = &PathBuf> {
        self.files
            .iter()
            .filter(|(_, bytes)| *bytes == input.bytes)
            .map(|(path, _)| path)
    }

    fn by_hash(&self, input: &Input) -> Option<&PathBuf> {
        self.of_same_size(input).find(|path| has_hash(path, input))
    }

    fn find(&self, input: &Input) -> Option<&PathBuf> {
        let named = self.named(input).first().map(|(path, _)| path);
        // Reading hashes the file anyway, so a lone candidate need not be read twice.
        let lone = self
            .files
            .iter()
            .all(|(path, bytes)| *bytes != input.bytes || Some(path) == named);
        if lone {
            named
        } else {
            self.by_hash(input).or(named)
        }
    }

    /// An attached file's hash where it lies, if it is still in its place and no file has the attached bytes.
    pub fn changed_attachment(&self, input: &Input) -> Option<String> {
        let (path, _) = self
            .files
            .iter()
            .find(|(path, _)| *path == self.root.join(&input.path))?;
        let in_place = sha256(path)?;
        let mut others = self.of_same_size(input).filter(|other| *other != path);
        if in_place == input.sha256 || others.any(|other| has_hash(other, input)) {
            return None;
        }
        Some(in_place)
    }

    pub fn locate(&self, spec: &Spec, inputs: &[Input]) -> Result<Locations> {
        let (mut locations, mut faults) = (Locations::new(), Vec::new());
        let mut not_found = |name: &str| {
            faults.push(
                Diagnostic::new(format!("cannot find the input \"{name}\" by its hash or by its name"))
                    .at(Place::file(self.root.display().to_string()))
                    .remedy("name the folder that holds it with --data; links in that folder are not followed"),
            );
        };
        for path in read::shown_paths(spec).into_keys() {
            let whole = inputs
                .iter()
                .find(|input| input.path == path)
                .map(|input| vec![input]);
            let parts = whole.unwrap_or_else(|| {
                inputs
                    .iter()
                    .filter(|input| input.path.starts_with(&format!("{path}/")))
                    .collect()
            });
            if parts.is_empty() {
                not_found(&path);
            }
            let mut files = Vec::new();
            for input in parts {
                match self.find(input) {
                    Some(found) => files.push(InputFile {
                        shown: input.path.clone(),
                        path: found.clone(),
                    }),
                    None => not_found(&input.path),
                }
            }
            locations.insert(path, Location::Files(files));
        }
        Error::check(faults).map(|()| locations)
    }
}

fn has_hash(path: &Path, input: &Input) -> bool {
    sha256(path).is_some_and(|hash| hash == input.sha256)
}

fn sha256(path: &Path) -> Option<String> {
    Some(Input::of("", File::open(path).ok()?).ok()?.sha256)
}
