//! Finds a report's inputs under the data folder, and nowhere else: by hash, and then by file name.

use std::cmp::Reverse;
use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Error, Place, Result};
use crate::read::{self, InputFile, Location, Locations};
use crate::spec::Spec;

/// Every plain file under the data folder. Links are not followed, since they may lead out of it.
pub struct DataFolder {
    root: PathBuf,
    files: Vec<DataFile>,
}

struct DataFile {
    path: PathBuf,
    bytes: u64,
}

impl DataFolder {
    pub fn open(root: &Path) -> Result<Self> {
        if !root.is_dir() {
            let fault = Diagnostic::new("the data folder is not a folder")
                .at(Place::file(root.display().to_string()))
                .remedy("name the folder that holds the data with --data");
            return Err(fault.into());
        }
        let mut files = Vec::new();
        for entry in WalkDir::new(root).sort_by_file_name().into_iter().flatten() {
            if entry.file_type().is_file()
                && let Ok(metadata) = entry.metadata()
            {
                files.push(DataFile {
                    path: entry.into_path(),
                    bytes: metadata.len(),
                });
            }
        }
        Ok(Self {
            root: root.to_owned(),
            files,
        })
    }

    /// The files behind each path of `spec`, which the report lists as `inputs`.
    pub fn locate(&self, spec: &Spec, inputs: &[Input]) -> Result<Locations> {
        let mut locations = Locations::new();
        let mut faults = Vec::new();
        for path in read::shown_paths(spec).into_keys() {
            let parts = inputs_at(&path, inputs);
            if parts.is_empty() {
                faults.push(self.not_found(&path));
            }
            let mut files = Vec::new();
            for input in parts {
                match self.find(input) {
                    Some(found) => files.push(InputFile::on_disk(&input.path, found)),
                    None => faults.push(self.not_found(&input.path)),
                }
            }
            locations.insert(path, Location::Files(files));
        }
        Error::check(faults)?;
        Ok(locations)
    }

    /// An attached file's hash where it lies, if it is still in its place and no file has the attached bytes.
    pub fn changed_attachment(&self, input: &Input) -> Option<String> {
        let place = self.root.join(&input.path);
        let file = self.files.iter().find(|file| file.path == place)?;
        let hash_in_place = sha256(&file.path)?;
        let mut others = self.of_same_size(input).filter(|other| *other != place);
        if hash_in_place == input.sha256 || others.any(|other| has_hash(other, input)) {
            return None;
        }
        Some(hash_in_place)
    }

    fn find(&self, input: &Input) -> Option<&Path> {
        let named = self.by_name(input);
        // Reading hashes the file anyway, so a lone candidate need not be read twice.
        if self.of_same_size(input).all(|path| Some(path) == named) {
            return named;
        }
        let by_hash = self.of_same_size(input).find(|path| has_hash(path, input));
        by_hash.or(named)
    }

    /// The file with the input's name: the one in the most folders of the same names, and then the shallowest.
    fn by_name(&self, input: &Input) -> Option<&Path> {
        let wanted = Path::new(&input.path);
        self.files
            .iter()
            .map(|file| file.path.as_path())
            .filter(|path| shared_last_steps(path, wanted) > 0)
            .min_by_key(|path| {
                let depth = path.iter().count();
                (Reverse(shared_last_steps(path, wanted)), depth)
            })
    }

    /// The files that may have the input's hash.
    fn of_same_size(&self, input: &Input) -> impl Iterator<Item = &Path> + use<'_> {
        let bytes = input.bytes;
        self.files
            .iter()
            .filter(move |file| file.bytes == bytes)
            .map(|file| file.path.as_path())
    }

    fn not_found(&self, name: &str) -> Diagnostic {
        let observation = format!("cannot find the input \"{name}\" by its hash or by its name");
        let remedy =
            "name the folder that holds it with --data; links in that folder are not followed";
        Diagnostic::new(observation)
            .at(Place::file(self.root.display().to_string()))
            .remedy(remedy)
    }
}

/// The input of that name, or else the parts in the folder of that name.
fn inputs_at<'a>(path: &str, inputs: &'a [Input]) -> Vec<&'a Input> {
    if let Some(whole) = inputs.iter().find(|input| input.path == path) {
        return vec![whole];
    }
    let folder = format!("{path}/");
    inputs
        .iter()
        .filter(|input| input.path.starts_with(&folder))
        .collect()
}

/// In how many steps two paths agree, counted back from the file's name.
fn shared_last_steps(a: &Path, b: &Path) -> usize {
    let steps = a.iter().rev().zip(b.iter().rev());
    steps.take_while(|(a, b)| a == b).count()
}

fn has_hash(path: &Path, input: &Input) -> bool {
    sha256(path).is_some_and(|hash| hash == input.sha256)
}

/// None if the file cannot be read.
fn sha256(path: &Path) -> Option<String> {
    let hashed = File::open(path).and_then(|file| Input::of("", file));
    hashed.ok().map(|input| input.sha256)
}
