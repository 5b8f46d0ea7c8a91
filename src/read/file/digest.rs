//! The size and SHA-256 of the very bytes that a parser was given.

use std::io::{self, BufReader, Read};
use std::sync::{Arc, Mutex};

use sha2::{Digest as _, Sha256};

use crate::dataset::Input;
use crate::read::limits;
use crate::read::parallel::lock;

/// Clones share one state, so it stays in reach under any layers of unpacking and decoding.
#[derive(Clone, Default)]
pub struct Digest(Arc<Mutex<Hashed>>);

#[derive(Clone, Default)]
struct Hashed {
    hasher: Sha256,
    bytes: u64,
}

impl Digest {
    pub fn update(&self, bytes: &[u8]) {
        let mut hashed = lock(&self.0);
        hashed.hasher.update(bytes);
        hashed.bytes += bytes.len() as u64;
    }

    pub fn bytes(&self) -> u64 {
        lock(&self.0).bytes
    }

    /// The evidence for the file that the report calls `shown`.
    pub fn finish(&self, shown: &str) -> Input {
        let Hashed { hasher, bytes } = lock(&self.0).clone();
        let sha256 = hasher
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        Input {
            path: shown.to_owned(),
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
        let mut watched = BufReader::with_capacity(limits::READ_BYTES, digest.watch(reader));
        io::copy(&mut watched, &mut io::sink())?;
        Ok(digest.finish(name))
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
