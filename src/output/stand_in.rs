//! Shows a whole report under the output folder's name while the folder itself is being changed.
//!
//! Files can only be renamed one by one, but two folders can be exchanged in one step. So a copy of the new report takes
//! the folder's name for that moment, and gives it back afterwards, so that the folder stays the one that shells and
//! servers have open.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::disk::{make_parent, unless_absent};
use super::lock::{LOCK, WORKSPACE};
use super::manifest;

/// The output folder under another name. Dropping this gives it its own back.
pub struct StandIn {
    name: PathBuf,
    aside: PathBuf,
}

impl StandIn {
    /// `files` are the new report's paths, each with where it is staged; `replaced` tells the folder's own files.
    ///
    /// None if the folder holds anything else, which would vanish for the moment, or cannot be exchanged.
    pub fn new(
        dir: &Path,
        files: &[(&str, PathBuf)],
        replaced: impl Fn(&Path) -> bool,
    ) -> Option<Self> {
        let name = dir.canonicalize().ok()?;
        let mut hidden = OsString::from(".");
        hidden.push(name.file_name()?);
        hidden.push(".liftreport-swap");
        let aside = name.with_file_name(hidden);
        // A killed build may have left one.
        let is_clear = unless_absent(fs::remove_dir_all(&aside)).is_ok();
        if !is_clear || !holds_only(&name, replaced) || fs::create_dir(&aside).is_err() {
            return None;
        }
        let exchanged = fill(&aside, &name, files).and_then(|()| exchange(&aside, &name));
        if exchanged.is_err() {
            _ = fs::remove_dir_all(&aside);
            return None;
        }
        Some(Self { name, aside })
    }

    /// Where the output folder is meanwhile.
    pub fn folder(&self) -> &Path {
        &self.aside
    }
}

/// Whether every file in `dir` is the workspace's, the manifest, or one of the `replaced`.
fn holds_only(dir: &Path, replaced: impl Fn(&Path) -> bool) -> bool {
    let is_ours = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(dir).unwrap_or(entry.path());
        entry.file_type().is_dir() || path == Path::new(manifest::NAME) || replaced(path)
    };
    WalkDir::new(dir)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| entry.file_name() != WORKSPACE)
        .all(|entry| entry.is_ok_and(is_ours))
}

fn fill(copy: &Path, dir: &Path, files: &[(&str, PathBuf)]) -> io::Result<()> {
    fs::set_permissions(copy, dir.metadata()?.permissions())?;
    // With the same lock file, another build goes on waiting.
    let lock = format!("{WORKSPACE}/{LOCK}");
    for (path, staged) in [(lock.as_str(), dir.join(&lock))].iter().chain(files) {
        let link = copy.join(path);
        make_parent(&link)?;
        fs::hard_link(staged, link)?;
    }
    Ok(())
}

impl Drop for StandIn {
    fn drop(&mut self) {
        if exchange(&self.aside, &self.name).is_ok() {
            _ = fs::remove_dir_all(&self.aside);
        }
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};

    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(all(test, any(target_os = "linux", target_os = "macos")))]
mod tests {
    use super::*;
    use crate::output::lock::FolderLock;
    use crate::output::tests::{EARLIER, entries};

    #[test]
    fn a_build_that_is_killed_meanwhile_leaves_the_new_report_and_the_next_clears_up() {
        let parent = tempfile::tempdir().unwrap();
        let dir = parent.path().join("report");
        let staged = parent.path().join("staged");
        crate::output::write(&dir, entries(EARLIER), &[]).unwrap();
        fs::write(&staged, "new").unwrap();

        let lock = FolderLock::acquire(&dir).unwrap();
        assert!(
            StandIn::new(&dir, &[], |_| false).is_none(),
            "other files must stay in sight"
        );
        std::mem::forget(StandIn::new(&dir, &[("report.html", staged)], |_| true).unwrap());
        drop(lock);
        assert_eq!(fs::read_to_string(dir.join("report.html")).unwrap(), "new");
        assert_eq!(dir.read_dir().unwrap().count(), 1);

        crate::output::write(&dir, entries(&[("report.html", "new")]), &[]).unwrap();
        assert_eq!(parent.path().read_dir().unwrap().count(), 2);
    }
}
