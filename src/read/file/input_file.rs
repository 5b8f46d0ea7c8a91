//! The bytes of one input, on disk or in memory.

use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use bytes::Bytes;

use super::budget::Budget;
use crate::dataset::Input;
use crate::plain_file;

/// A file, and what the report calls it.
#[derive(Debug, Clone)]
pub struct InputFile {
    pub shown: String,
    storage: Storage,
    /// Its own, until it is put with the other files of a report.
    pub(super) budget: Budget,
}

#[derive(Debug, Clone)]
enum Storage {
    Disk(PathBuf),
    Memory(Bytes),
}

/// An input that is open for reading.
pub type OpenFile = Box<dyn ReadSeek>;

pub trait ReadSeek: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> ReadSeek for T {}

impl InputFile {
    pub fn on_disk(shown: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self {
            shown: shown.into(),
            budget: Budget::new(path.metadata().map_or(0, |found| found.len())),
            storage: Storage::Disk(path),
        }
    }

    pub fn in_memory(shown: impl Into<String>, bytes: Bytes) -> Self {
        Self {
            shown: shown.into(),
            budget: Budget::new(bytes.len() as u64),
            storage: Storage::Memory(bytes),
        }
    }

    /// None for bytes in memory.
    pub fn path(&self) -> Option<&Path> {
        match &self.storage {
            Storage::Disk(path) => Some(path),
            Storage::Memory(_) => None,
        }
    }

    pub fn size(&self) -> io::Result<u64> {
        match &self.storage {
            Storage::Disk(path) => Ok(path.metadata()?.len()),
            Storage::Memory(bytes) => Ok(bytes.len() as u64),
        }
    }

    /// A reader at the first byte.
    pub fn open(&self) -> io::Result<OpenFile> {
        match &self.storage {
            Storage::Disk(path) => Ok(Box::new(plain_file::open(path)?)),
            Storage::Memory(bytes) => Ok(Box::new(Cursor::new(bytes.clone()))),
        }
    }

    /// Its size and hash, without parsing it.
    pub fn hashed(&self) -> io::Result<Input> {
        Input::of(&self.shown, self.open()?)
    }
}
