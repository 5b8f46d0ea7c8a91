//! Chooses the file for each input of a report, and notices the files that could be taken for one.
//!
//! The file in the input's own place is used whatever its bytes, so that no copy elsewhere can cover for it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::data_folder::DataFolder;
use super::outcome::{Difference, Gap, Remark, Verification};
use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Error, Place, Result, quoted_list};
use crate::read::{self, Columns, InputFile, Location, Locations};
use crate::spec::Spec;

/// The files behind each path of a spec.
pub struct FoundInputs<'a> {
    folder: &'a DataFolder,
    sources: Vec<FoundSource<'a>>,
    /// What the caller gave in place of files, by path.
    columns: &'a BTreeMap<String, Columns>,
    /// The inputs that are among those columns.
    column_inputs: Vec<&'a str>,
}

/// A file or a folder of parts that the spec names.
struct FoundSource<'a> {
    path: String,
    files: Vec<FoundFile<'a>>,
}

struct FoundFile<'a> {
    input: &'a Input,
    /// Relative to the data folder.
    place: &'a Path,
}

impl<'a> FoundInputs<'a> {
    /// `inputs` are those that the report lists.
    pub fn find(
        folder: &'a DataFolder,
        spec: &Spec,
        inputs: &'a [Input],
        columns: &'a BTreeMap<String, Columns>,
    ) -> Result<Self> {
        let paths = read::shown_paths(spec);
        // A file would be verified, and the caller would take it that the columns were.
        if let Some(stray) = columns.keys().find(|path| !paths.contains_key(*path)) {
            let observation = format!("the report has no source \"{stray}\" for these columns");
            let remedy = if inputs
                .iter()
                .any(|input| paths.keys().any(|path| input.is_column_of(path)))
            {
                format!(
                    "give each under its name: {}",
                    quoted_list(paths.keys().map(String::as_str))
                )
            } else {
                "it was built from files; name the folder that holds them instead".to_owned()
            };
            return Err(Diagnostic::new(observation).remedy(remedy).into());
        }
        let mut sources = Vec::new();
        let mut column_inputs = Vec::new();
        let mut faults = Vec::new();
        for path in paths.into_keys() {
            let mut own_columns = inputs.iter().filter(|input| input.is_column_of(&path));
            if columns.contains_key(&path) {
                column_inputs.extend(own_columns.map(|input| input.path.as_str()));
                continue;
            }
            if own_columns.next().is_some() {
                faults.push(not_a_file(&path));
                continue;
            }
            let parts = inputs_at(&path, inputs);
            if parts.is_empty() {
                faults.push(not_found(folder, &path));
            }
            let mut search = Search::new(folder, &path, &parts);
            let mut files = Vec::new();
            for input in parts {
                match search.file_for(input) {
                    Some(place) => files.push(FoundFile { input, place }),
                    None => faults.push(not_found(folder, &input.path)),
                }
            }
            sources.push(FoundSource { path, files });
        }
        Error::check(faults)?;
        Ok(Self {
            folder,
            sources,
            columns,
            column_inputs,
        })
    }

    pub fn is_column(&self, input: &str) -> bool {
        self.column_inputs.contains(&input)
    }

    pub fn locations(&self) -> Locations {
        let on_disk =
            |file: &FoundFile| InputFile::on_disk(&file.input.path, self.folder.path(file.place));
        let location = |source: &FoundSource| {
            let files = source.files.iter().map(on_disk).collect();
            (source.path.clone(), Location::Files(files))
        };
        let in_memory = self.columns.iter().map(|(path, columns)| {
            let shown = path.clone();
            let columns = columns.clone();
            (path.clone(), Location::Columns { shown, columns })
        });
        self.sources.iter().map(location).chain(in_memory).collect()
    }

    /// Where each input lies, by the report's name for it. A column has no other place than that name.
    pub fn paths(&self) -> HashMap<&'a str, PathBuf> {
        let path = |file: &FoundFile<'a>| (file.input.path.as_str(), self.folder.path(file.place));
        let columns = self.column_inputs.iter().map(|&name| (name, name.into()));
        self.files().map(path).chain(columns).collect()
    }

    fn files(&self) -> impl Iterator<Item = &FoundFile<'a>> {
        self.sources.iter().flat_map(|source| &source.files)
    }

    /// Adds the parts that the report does not list, and the other files that could be meant by an input.
    pub fn note_unused(&self, found: &mut Verification) -> Result<()> {
        let users: Users = self.files().map(|file| (file.place, file.input)).collect();
        for source in &self.sources {
            let mut rivals = Vec::new();
            let homes = source.homes();
            for home in &homes {
                if self.folder.is_named_as(home, &source.path) {
                    found
                        .differences
                        .extend(self.added_parts(source, home, &users)?);
                } else {
                    rivals.extend(self.like_parts(source, home, &users));
                }
            }
            for namesake in self.folder.named_as(&source.path) {
                if !homes.contains(&namesake) {
                    rivals.extend(self.rivals_at(source, namesake, &users));
                }
            }
            if rivals.is_empty() {
                continue;
            }
            let path = source.path.clone();
            let files = rivals
                .iter()
                .map(|place| self.folder.shown(place))
                .collect();
            if source.is_in_its_own_place() {
                found.remarks.push(Remark::UnusedNamesakes { path, files });
            } else {
                found.gaps.push(Gap::Namesakes { path, files });
            }
        }
        Ok(())
    }

    fn added_parts(
        &self,
        source: &FoundSource,
        home: &Path,
        users: &Users,
    ) -> Result<Vec<Difference>> {
        let mut parts = self.folder.parts_at(home)?;
        let listed: HashSet<&Path> = source.files.iter().map(|file| file.place).collect();
        // A source that lies in another's folder is one of its parts too, but a data folder may be flat.
        let is_flat = home.as_os_str().is_empty();
        parts.retain(|part| {
            !(listed.contains(part.as_path()) || is_flat && users.contains_key(part.as_path()))
        });
        let added = parts.iter().map(|part| Difference::AddedPart {
            path: source.path.clone(),
            file: self.folder.shown(part),
        });
        Ok(added.collect())
    }

    /// In a folder of another name, only a file of the parts' kind and depth can be taken for one.
    fn like_parts(&self, source: &FoundSource, home: &Path, users: &Users) -> Vec<PathBuf> {
        let kind = |place: &Path| {
            (
                place.extension().map(ToOwned::to_owned),
                place.iter().count(),
            )
        };
        let kinds: HashSet<_> = source.files.iter().map(|file| kind(file.place)).collect();
        let others = self.folder.files_under(home);
        others
            .filter(|place| kinds.contains(&kind(place)) && !users.contains_key(place))
            .map(Path::to_owned)
            .collect()
    }

    /// The files at `namesake` that neither have the bytes of `source`, nor belong as clearly to another input.
    fn rivals_at(&self, source: &FoundSource, namesake: &Path, users: &Users) -> Vec<PathBuf> {
        let likeness = shared_last_steps(namesake, Path::new(&source.path));
        let hashes: HashSet<&str> = source
            .files
            .iter()
            .map(|file| file.input.sha256.as_str())
            .collect();
        let sizes: HashSet<u64> = source.files.iter().map(|file| file.input.bytes).collect();
        let is_copy = |place: &Path| {
            self.folder
                .size(place)
                .is_some_and(|size| sizes.contains(&size))
                && self
                    .folder
                    .hash(place)
                    .is_some_and(|hash| hashes.contains(hash))
        };
        let is_anothers = |place: &Path| {
            let depth = place.iter().count().saturating_sub(namesake.iter().count());
            users.get(place).is_some_and(|user| {
                shared_last_steps(place, Path::new(&user.path)) >= likeness + depth
            })
        };
        let mut files = self
            .folder
            .parts_at(namesake)
            .unwrap_or_else(|_| vec![namesake.to_owned()]);
        files.retain(|place| !is_anothers(place) && !is_copy(&self.folder.behind_links(place)));
        files
    }
}

/// The input for which each file is used.
type Users<'a> = HashMap<&'a Path, &'a Input>;

impl<'a> FoundSource<'a> {
    fn is_in_its_own_place(&self) -> bool {
        self.files
            .iter()
            .all(|file| file.place == Path::new(&file.input.path))
    }

    /// The folders in which its parts were found. None if it is one file.
    fn homes(&self) -> Vec<&'a Path> {
        let home = |file: &FoundFile<'a>| {
            let within = Path::new(&file.input.path).strip_prefix(&self.path).ok()?;
            let depth = within.iter().count();
            let depth = shared_last_steps(file.place, within).max(1).min(depth);
            file.place.ancestors().nth(depth).filter(|_| depth > 0)
        };
        let mut homes: Vec<&Path> = self.files.iter().filter_map(home).collect();
        homes.sort();
        homes.dedup_by(|inner, outer| inner.starts_with(outer));
        homes
    }
}

/// Looks for the files of one source.
struct Search<'a> {
    folder: &'a DataFolder,
    /// The source's own folder, if that is there. No part may then come from elsewhere.
    within: PathBuf,
    /// No file can stand for two parts.
    taken: HashSet<&'a Path>,
}

impl<'a> Search<'a> {
    fn new(folder: &'a DataFolder, path: &str, parts: &[&Input]) -> Self {
        let has_parts = parts.iter().any(|part| part.path != path);
        let own_places = parts
            .iter()
            .filter_map(|part| folder.file_at(Path::new(&part.path)));
        Self {
            folder,
            within: if has_parts && folder.is_folder(Path::new(path)) {
                path.into()
            } else {
                PathBuf::new()
            },
            taken: own_places.collect(),
        }
    }

    fn file_for(&mut self, input: &Input) -> Option<&'a Path> {
        let own_place = self.folder.file_at(Path::new(&input.path));
        let place = own_place.or_else(|| self.elsewhere(input))?;
        self.taken.insert(place);
        Some(place)
    }

    /// By name and hash, then by hash, and then by name.
    fn elsewhere(&self, input: &Input) -> Option<&'a Path> {
        let wanted = Path::new(&input.path);
        let may_stand_in = |place: &&Path| {
            !self.taken.contains(place)
                && place.starts_with(&self.within)
                && has_partitions_of(place, wanted)
        };
        let named = || self.folder.most_like(wanted).filter(may_stand_in);
        // Reading hashes the file anyway, so a lone candidate need not be read twice.
        if let [only] = self.folder.of_size(input.bytes)
            && let Some(place) = named().find(|place| place == only)
        {
            return Some(place);
        }
        named()
            .find(|place| self.folder.holds(place, input))
            .or_else(|| self.folder.holding(input).find(may_stand_in))
            .or_else(|| named().next())
    }
}

/// A folder such as `sample=test` gives its rows a column, so the same bytes in another mean something else.
fn has_partitions_of(place: &Path, wanted: &Path) -> bool {
    let folders = wanted.parent().into_iter().flatten();
    let mut partitions = folders.filter(|name| name.as_encoded_bytes().contains(&b'='));
    partitions.all(|partition| place.iter().any(|step| step == partition))
}

fn not_found(folder: &DataFolder, name: &str) -> Diagnostic {
    let observation = format!("cannot find the input \"{name}\" by its hash or by its name");
    let remedy = "name the folder that holds it with --data; links in that folder are not followed";
    Diagnostic::new(observation)
        .at(Place::path(folder.root()))
        .remedy(remedy)
}

fn not_a_file(path: &str) -> Diagnostic {
    Diagnostic::new(format!("the source \"{path}\" was not a file, but columns in memory")).remedy(
        "give the same columns again: in Python `liftreport.verify(report, frame)`, in Rust `Verifier::columns`",
    )
}

/// The input of that name, or else the parts in the folder of that name, each once.
fn inputs_at<'a>(path: &str, inputs: &'a [Input]) -> Vec<&'a Input> {
    if let Some(whole) = inputs.iter().find(|input| input.path == path) {
        return vec![whole];
    }
    let folder = format!("{path}/");
    let mut seen = HashSet::new();
    inputs
        .iter()
        .filter(|input| input.path.starts_with(&folder) && seen.insert(Path::new(&input.path)))
        .collect()
}

/// In how many steps two paths agree, counted back from the file's name.
fn shared_last_steps(a: &Path, b: &Path) -> usize {
    let steps = a.iter().rev().zip(b.iter().rev());
    steps.take_while(|(a, b)| a == b).count()
}
