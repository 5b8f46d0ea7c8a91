//! One pass over a Parquet file that hashes all of it and keeps only the column chunks that are needed.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

use bytes::buf::Reader;
use bytes::{Buf, Bytes, BytesMut};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use crate::read::file::digest::{Digest, Watched};

const STEP_BYTES: usize = 256 << 10;

pub struct Pass {
    file: Watched<File>,
    pub digest: Digest,
    skipped: Vec<u8>,
}

impl Pass {
    pub fn new(file: File) -> Self {
        let digest = Digest::default();
        Self {
            file: digest.watch(file),
            digest,
            skipped: Vec::new(),
        }
    }

    /// Reads on to the end of `range`, and keeps that range in `excerpt`.
    pub fn keep(&mut self, range: Range<u64>, excerpt: &mut Excerpt) -> io::Result<()> {
        let mut gap = range
            .start
            .checked_sub(self.digest.bytes())
            .ok_or_else(|| io::Error::other("its column chunks overlap"))?;
        while gap > 0 {
            self.skipped.resize(gap.min(STEP_BYTES as u64) as usize, 0);
            self.file.read_exact(&mut self.skipped)?;
            gap -= self.skipped.len() as u64;
        }
        // The memory of the excerpt's last use is taken again.
        let mut bytes = std::mem::take(&mut excerpt.bytes)
            .try_into_mut()
            .unwrap_or_else(|_| BytesMut::new());
        bytes.resize((range.end - range.start) as usize, 0);
        bytes
            .chunks_mut(STEP_BYTES)
            .try_for_each(|step| self.file.read_exact(step))?;
        *excerpt = Excerpt {
            start: range.start,
            bytes: bytes.freeze(),
        };
        Ok(())
    }
}

/// Bytes from the middle of a file, addressed by their offsets in the file.
#[derive(Clone, Default, PartialEq)]
pub struct Excerpt {
    pub start: u64,
    pub bytes: Bytes,
}

impl Excerpt {
    fn starting_at(&self, start: u64) -> Result<Bytes> {
        let offset = start
            .checked_sub(self.start)
            .filter(|&offset| offset <= self.bytes.len() as u64);
        Ok(self.bytes.slice(offset.ok_or_else(outside)? as usize..))
    }
}

fn outside() -> ParquetError {
    ParquetError::EOF("a page lies outside its column chunk".to_owned())
}

impl Length for Excerpt {
    fn len(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }
}

impl ChunkReader for Excerpt {
    type T = Reader<Bytes>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(self.starting_at(start)?.reader())
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        let rest = self.starting_at(start)?;
        if length <= rest.len() {
            Ok(rest.slice(..length))
        } else {
            Err(outside())
        }
    }
}
