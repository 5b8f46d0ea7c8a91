//! The size and SHA-256 of the very bytes that a parser was given.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use sha2::{Digest as _, Sha256};

use crate::dataset::Input;
use crate::read::InputFile;
use crate::read::parallel::lock;

/// Clones share one state, so it stays in reach under any layers of unpacking and decoding.
#[derive(Clone, Default)]
pub struct Digest(Arc<Mutex<(Sha256, u64)>>);

impl Digest {
    pub fn update(&self, bytes: &[u8]) {
        let (hasher, size) = &mut *lock(&self.0);
        hasher.update(bytes);
        *size += bytes.len() as u64;
    }

    pub fn bytes(&self) -> u64 {
        lock(&self.0).1
    }

    pub fn finish(&self, file: &InputFile) -> Input {
        let (hasher, bytes) = lock(&self.0).clone();
        let sha256 = hasher
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        Input {
            path: file.shown.clone(),
            bytes,
            sha256,
        }
    }

    pub fn watch<R: Read>(&self, reader: R) -> Watched<R> {
        Watched {
            reader,
            digest: self.clone(),
        }
    }
}

impl Input {
    /// The size and hash of everything in `reader`, which nothing parses.
    pub fn of(name: &str, reader: impl Read) -> io::Result<Self> {
        let digest = Digest::default();
        io::copy(
            &mut io::BufReader::with_capacity(1 << 18, digest.watch(reader)),
            &mut io::sink(),
        )?;
        Ok(digest.finish(&InputFile {
            shown: name.to_owned(),
            path: name.into(),
        }))
    }
}

pub struct Watched<R> {
    reader: R,
    digest: Digest,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.digest.update(&buffer[..length]);
        Ok(length)
    }
}
