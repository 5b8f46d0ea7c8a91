//! The files under the data folder, by place, name, size and hash. Each is hashed at most once.
//!
//! A place is a path relative to that folder. Links are not followed, since they may lead out of it.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::{plain_file, read};

#[derive(Default)]
pub struct DataFolder {
    root: PathBuf,
    files: BTreeMap<PathBuf, DataFile>,
    folders: HashSet<PathBuf>,
    /// Files, folders and links.
    by_name: HashMap<OsString, Vec<PathBuf>>,
    /// Files with the name of an input, under each of their places' endings. The shallowest come first.
    by_ending: HashMap<PathBuf, Vec<PathBuf>>,
    by_size: HashMap<u64, SameSize>,
}

struct DataFile {
    bytes: u64,
    /// None if it cannot be read.
    sha256: OnceCell<Option<String>>,
}

#[derive(Default)]
struct SameSize {
    places: Vec<PathBuf>,
    by_hash: OnceCell<HashMap<String, Vec<PathBuf>>>,
}

impl DataFolder {
    /// `inputs` are those that will be looked for.
    pub fn open(root: &Path, inputs: &[Input]) -> Result<Self> {
        if !root.is_dir() {
            let fault = Diagnostic::new("the data folder is not a folder")
                .at(Place::path(root))
                .remedy("name the folder that holds the data with --data");
            return Err(fault.into());
        }
        let wanted: HashSet<_> = inputs
            .iter()
            .filter_map(|input| Path::new(&input.path).file_name())
            .collect();
        let mut folder = Self {
            root: root.to_owned(),
            ..Self::default()
        };
        for entry in WalkDir::new(root)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter()
            .flatten()
        {
            let place = entry.path().strip_prefix(root).unwrap_or(entry.path());
            let namesakes = folder.by_name.entry(entry.file_name().to_owned());
            namesakes.or_default().push(place.to_owned());
            match entry.metadata() {
                Ok(found) if found.is_file() => {
                    folder.add_file(place, found.len(), wanted.contains(entry.file_name()));
                }
                Ok(found) if found.is_dir() => _ = folder.folders.insert(place.to_owned()),
                _ => {}
            }
        }
        for places in folder.by_ending.values_mut() {
            places.sort_by_key(|place| place.iter().count());
        }
        Ok(folder)
    }

    fn add_file(&mut self, place: &Path, bytes: u64, is_wanted: bool) {
        let sha256 = OnceCell::new();
        self.files
            .insert(place.to_owned(), DataFile { bytes, sha256 });
        self.by_size
            .entry(bytes)
            .or_default()
            .places
            .push(place.to_owned());
        if is_wanted {
            for ending in endings(place) {
                self.by_ending
                    .entry(ending)
                    .or_default()
                    .push(place.to_owned());
            }
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, place: &Path) -> PathBuf {
        self.root.join(place)
    }

    pub fn shown(&self, place: &Path) -> String {
        shown(&self.path(place))
    }

    /// `place` itself, if a plain file is there.
    pub fn file_at(&self, place: &Path) -> Option<&Path> {
        Some(self.files.get_key_value(place)?.0)
    }

    pub fn is_folder(&self, place: &Path) -> bool {
        self.folders.contains(place)
    }

    pub fn files_under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let places = self
            .files
            .range(folder.to_owned()..)
            .map(|(place, _)| place.as_path());
        places.take_while(move |place| place.starts_with(folder))
    }

    /// The files that a build would read if its spec named `place`.
    pub fn parts_at(&self, place: &Path) -> Result<Vec<PathBuf>> {
        let files = read::files_at(&self.path(place), &self.shown(place))?;
        let paths = files
            .iter()
            .filter_map(|file| file.path()?.strip_prefix(&self.root).ok());
        Ok(paths.map(Path::to_owned).collect())
    }

    /// Where `place` leads, if that is in the data folder.
    pub fn behind_links(&self, place: &Path) -> PathBuf {
        let target = || {
            let root = self.root.canonicalize().ok()?;
            let target = self.path(place).canonicalize().ok()?;
            Some(target.strip_prefix(root).ok()?.to_owned())
        };
        target().unwrap_or_else(|| place.to_owned())
    }

    /// Whether the folder at `place`, which may be the data folder itself, has the last name of `path`.
    pub fn is_named_as(&self, place: &Path, path: &str) -> bool {
        let real = self.path(place).canonicalize();
        real.is_ok_and(|real| real.file_name() == Path::new(path).file_name())
    }

    /// Whatever has the last name of `path`.
    pub fn named_as(&self, path: &str) -> impl Iterator<Item = &Path> {
        let places = Path::new(path)
            .file_name()
            .and_then(|name| self.by_name.get(name));
        places.into_iter().flatten().map(PathBuf::as_path)
    }

    /// The files that end in the most steps of `path`.
    pub fn most_like<'a>(&'a self, path: &Path) -> impl Iterator<Item = &'a Path> + use<'a> {
        let places = endings(path).find_map(|ending| self.by_ending.get(&ending));
        places.into_iter().flatten().map(PathBuf::as_path)
    }

    pub fn size(&self, place: &Path) -> Option<u64> {
        Some(self.files.get(place)?.bytes)
    }

    pub fn of_size(&self, bytes: u64) -> &[PathBuf] {
        self.by_size.get(&bytes).map_or(&[], |same| &same.places)
    }

    pub fn hash(&self, place: &Path) -> Option<&str> {
        let hash = || {
            let file = plain_file::open(&self.path(place)).ok()?;
            Some(Input::of("", file).ok()?.sha256)
        };
        self.files.get(place)?.sha256.get_or_init(hash).as_deref()
    }

    /// Whether the file at `place` has the bytes of `input`.
    pub fn holds(&self, place: &Path, input: &Input) -> bool {
        self.size(place) == Some(input.bytes) && self.hash(place) == Some(&input.sha256)
    }

    /// The files that have the bytes of `input`.
    pub fn holding<'a>(&'a self, input: &Input) -> impl Iterator<Item = &'a Path> + use<'a> {
        let places = self.by_size.get(&input.bytes).and_then(|same| {
            let by_hash = same
                .by_hash
                .get_or_init(|| self.group_by_hash(&same.places));
            by_hash.get(&input.sha256)
        });
        places.into_iter().flatten().map(PathBuf::as_path)
    }

    fn group_by_hash(&self, places: &[PathBuf]) -> HashMap<String, Vec<PathBuf>> {
        let mut groups: HashMap<_, Vec<_>> = HashMap::new();
        for place in places {
            if let Some(hash) = self.hash(place) {
                groups
                    .entry(hash.to_owned())
                    .or_default()
                    .push(place.clone());
            }
        }
        groups
    }
}

/// `a/b/c`, `b/c` and `c`.
fn endings(path: &Path) -> impl Iterator<Item = PathBuf> {
    // No real path is as deep, and a report's list of inputs could claim any depth.
    const MOST_STEPS: usize = 64;
    let steps: Vec<_> = path.iter().collect();
    let first = steps.len().saturating_sub(MOST_STEPS);
    (first..steps.len()).map(move |from| steps[from..].iter().collect())
}

/// A path as messages give it.
pub fn shown(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path);
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}
