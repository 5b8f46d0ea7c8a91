//! Gives one build at a time an output folder, and a workspace inside it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// On the same file system as the report, so that a file moves from one to the other in one step.
pub const WORKSPACE: &str = ".liftreport-work";
pub const LOCK: &str = "lock";
/// Far more races than any queue of builds loses, so that only a lasting error uses them up.
const ATTEMPTS: usize = 1000;

/// When dropped, it leaves no trace: no lock file, and no empty folder of its making.
pub struct FolderLock {
    workspace: PathBuf,
    /// Innermost first.
    created: Vec<PathBuf>,
    held: Option<Handle>,
}

impl FolderLock {
    /// Creates `dir` if need be, and waits for any other build into it.
    pub fn acquire(dir: &Path) -> io::Result<Self> {
        let created = dir
            .ancestors()
            .take_while(|folder| !folder.exists())
            .map(Path::to_owned)
            .collect();
        let mut lock = Self {
            workspace: dir.join(WORKSPACE),
            created,
            held: None,
        };
        let mut attempt = 0;
        while lock.held.is_none() {
            attempt += 1;
            // The build before removes the workspace as it leaves, which can undo any step here.
            lock.held = match lock_file(&lock.workspace) {
                Err(error) if is_race(&error) && attempt < ATTEMPTS => None,
                outcome => outcome?,
            };
        }
        Ok(lock)
    }
}

fn is_race(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::AlreadyExists
    )
}

/// None if the file that was locked has been removed meanwhile.
fn lock_file(workspace: &Path) -> io::Result<Option<Handle>> {
    let path = workspace.join(LOCK);
    fs::create_dir_all(workspace)?;
    if workspace.is_symlink() || path.is_symlink() {
        return Err(io::Error::other(format!(
            "{WORKSPACE} is a link, or holds one"
        )));
    }
    let file = File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(&path)?;
    match file.lock() {
        // A file system without locks still gets its report.
        Err(error) if error.kind() == io::ErrorKind::Unsupported => {}
        outcome => outcome?,
    }
    let held = Handle::from_file(file)?;
    let is_in_place = Handle::from_path(&path).is_ok_and(|named| named == held);
    if is_in_place {
        Ok(Some(held))
    } else {
        Ok(None)
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // The file is removed while it is still locked, so that no other build can hold it by then.
        if let Some(_held) = self.held.take() {
            let _ = fs::remove_file(self.workspace.join(LOCK));
        }
        // Only an empty folder can be removed this way.
        for folder in std::iter::once(&self.workspace).chain(&self.created) {
            let _ = fs::remove_dir(folder);
        }
    }
}
