//! Swaps the old report for the new one, and can always swap it back.
//!
//! New files are written in full to `new/`, and the old ones are linked into `old/`. Then the new manifest is put down
//! as a journal, each file is renamed into place, and the journal is renamed last. As long as there is a journal, the
//! swap is unfinished, and whoever holds the lock next undoes it.

use std::fs;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use super::access::create_like;
use super::disk::{check_not_held, failure, folders_of, make_parent, stays_inside, unless_absent};
use super::entry::{Content, Entry};
use super::lock::WORKSPACE;
use super::manifest::{self, Fingerprint, Manifest};
use super::stand_in::StandIn;
use crate::diagnostic::Result;

pub struct Transaction<'a> {
    dir: &'a Path,
    new: PathBuf,
    old: PathBuf,
    journal: PathBuf,
}

/// Gives the file `from` a second path: a link where the file system has them, else a copy.
fn duplicate(from: &Path, to: &Path) -> io::Result<()> {
    make_parent(to)?;
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

fn relocate(from: &Path, to: &Path) -> io::Result<()> {
    make_parent(to)?;
    fs::rename(from, to)
}

/// `earlier` is the file whose place it is to take.
fn write_file(path: &Path, earlier: &Path, content: Content<'_>) -> io::Result<Fingerprint> {
    make_parent(path)?;
    let file = BufWriter::new(create_like(path, earlier)?);
    Fingerprint::of(file, |out| match content {
        Content::Bytes(bytes) => out.write_all(&bytes),
        Content::Stream(stream) => stream(out),
    })
}

impl<'a> Transaction<'a> {
    fn at(dir: &'a Path) -> Self {
        let workspace = dir.join(WORKSPACE);
        Self {
            dir,
            new: workspace.join("new"),
            old: workspace.join("old"),
            journal: workspace.join("journal"),
        }
    }

    /// First undoes whatever a killed build left in the workspace.
    pub fn begin(dir: &'a Path) -> io::Result<Self> {
        let transaction = Self::at(dir);
        transaction.clear()?;
        Ok(transaction)
    }

    /// Puts `files` in place and removes `stale`.
    pub fn commit(self, files: Vec<Entry<'_>>, stale: &[String]) -> Result<()> {
        let manifest = self.stage(files, stale)?;
        let mut staged: Vec<(&str, PathBuf)> = manifest
            .paths()
            .map(|path| (path.as_str(), self.new.join(path)))
            .collect();
        staged.push((manifest::NAME, self.journal.clone()));
        let replaced = |file: &Path| {
            manifest
                .paths()
                .chain(stale)
                .any(|path| Path::new(path) == file)
        };
        let stand_in = StandIn::new(self.dir, &staged, replaced);
        let folder = stand_in.as_ref().map_or(self.dir, StandIn::folder);
        Transaction::at(folder).swap(&manifest, stale)
    }

    /// Does all that takes time or space, while the earlier report stands.
    fn stage(&self, files: Vec<Entry<'_>>, stale: &[String]) -> Result<Manifest> {
        let mut manifest = Manifest::default();
        for Entry { path, content } in files {
            let target = self.dir.join(&path);
            let fingerprint =
                write_file(&self.new.join(&path), &target, content).map_err(failure(&target))?;
            manifest.files.insert(path, fingerprint);
        }
        for path in manifest.paths().chain(stale) {
            let file = self.dir.join(path);
            if file.exists() {
                check_not_held(&file).map_err(failure(&file))?;
                duplicate(&file, &self.old.join(path)).map_err(failure(&file))?;
            }
        }
        let draft = self.new.join(manifest::NAME);
        let earlier = self.dir.join(manifest::NAME);
        write_file(
            &draft,
            &earlier,
            Content::Bytes(manifest.text().into_bytes()),
        )
        .and_then(|_| fs::rename(&draft, &self.journal))
        .map_err(failure(self.dir))?;
        Ok(manifest)
    }

    fn swap(self, manifest: &Manifest, stale: &[String]) -> Result<()> {
        // What people open comes last, and together.
        let (nested, top): (Vec<_>, Vec<_>) = manifest.paths().partition(|path| path.contains('/'));
        for path in nested.into_iter().chain(top) {
            let target = self.dir.join(path);
            relocate(&self.new.join(path), &target).map_err(failure(&target))?;
        }
        for path in stale {
            self.remove(path).map_err(failure(&self.dir.join(path)))?;
        }
        fs::rename(&self.journal, self.dir.join(manifest::NAME)).map_err(failure(self.dir))
    }

    /// Removes a file of the report, and the folders that this leaves empty.
    fn remove(&self, path: &str) -> io::Result<()> {
        fs::remove_file(self.dir.join(path))?;
        for folder in folders_of(path) {
            let _ = fs::remove_dir(self.dir.join(folder));
        }
        Ok(())
    }

    /// Undoes an unfinished swap, and empties the workspace.
    fn clear(&self) -> io::Result<()> {
        if let Some(journal) = Manifest::read(&self.journal)
            && !journal.files.is_empty()
        {
            self.undo(&journal)?;
        }
        unless_absent(fs::remove_file(&self.journal))?;
        unless_absent(fs::remove_dir_all(&self.new))?;
        unless_absent(fs::remove_dir_all(&self.old))
    }

    fn undo(&self, journal: &Manifest) -> io::Result<()> {
        for (path, written) in &journal.files {
            let moved_in = !self.new.join(path).exists() && written.matches(&self.dir.join(path));
            if moved_in && stays_inside(self.dir, path) {
                self.remove(path)?;
            }
        }
        let earlier = Manifest::read(&self.dir.join(manifest::NAME)).unwrap_or_default();
        for (path, written) in earlier.files.iter().chain(&journal.files) {
            let kept = self.old.join(path);
            let target = self.dir.join(path);
            if stays_inside(self.dir, path)
                && target.symlink_metadata().is_err()
                && written.matches(&kept)
            {
                make_parent(&target)?;
                // A copy stays behind, in case this build is killed as well.
                fs::hard_link(&kept, &target).or_else(|_| fs::rename(&kept, &target))?;
            }
        }
        Ok(())
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        // If this fails, the journal stays and the next build tries again.
        let _ = self.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::lock::FolderLock;
    use crate::output::tests::{EARLIER, contents, entries};

    #[test]
    fn a_swap_that_stops_at_any_file_is_undone_by_the_next_build() {
        let later = [
            ("charts/b.svg", "new"),
            ("report.html", "new"),
            ("tables/a.csv", "new"),
        ];
        let stale = ["charts/a.svg".to_owned(), "report.md".to_owned()];
        for steps in 0..=later.len() + stale.len() {
            let folder = tempfile::tempdir().unwrap();
            let dir = folder.path();
            crate::output::write(dir, entries(EARLIER), &[]).unwrap();
            let before = contents(dir);

            let lock = FolderLock::acquire(dir).unwrap();
            let killed = Transaction::begin(dir).unwrap();
            killed.stage(entries(&later), &stale).unwrap();
            for (path, _) in later.iter().take(steps) {
                relocate(&killed.new.join(path), &dir.join(path)).unwrap();
            }
            for path in stale.iter().take(steps.saturating_sub(later.len())) {
                killed.remove(path).unwrap();
            }
            std::mem::forget(killed);

            drop(Transaction::begin(dir).unwrap());
            drop(lock);
            assert_eq!(contents(dir), before, "after {steps} steps");
        }
    }
}
