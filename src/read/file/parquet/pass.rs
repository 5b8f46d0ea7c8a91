//! One pass over a Parquet file that hashes all of it and keeps only the column chunks that are needed.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use bytes::buf::Reader;
use bytes::{Buf, Bytes, BytesMut};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use crate::read::file::digest::{Digest, Watched};
use crate::read::file::input_file::OpenFile;
use crate::read::limits;

pub struct Pass {
    file: Watched<OpenFile>,
    pub digest: Digest,
    skipped: Vec<u8>,
}

impl Pass {
    pub fn new(file: OpenFile) -> Self {
        let digest = Digest::default();
        Self {
            file: digest.watch(file),
            digest,
            skipped: Vec::new(),
        }
    }

    /// Reads on to the end of `range`, and keeps that range in `excerpt`.
    pub fn keep(&mut self, range: Range<u64>, excerpt: &mut Excerpt) -> io::Result<()> {
        self.skip_to(range.start)?;
        // The memory of the excerpt's last use is taken again.
        let last_use = std::mem::take(&mut excerpt.bytes);
        let mut bytes = last_use.try_into_mut().unwrap_or_else(|_| BytesMut::new());
        bytes.resize((range.end - range.start) as usize, 0);
        for step in bytes.chunks_mut(limits::READ_BYTES) {
            self.file.read_exact(step)?;
        }
        *excerpt = Excerpt {
            start: range.start,
            bytes: bytes.freeze(),
        };
        Ok(())
    }

    /// The bytes on the way are read, so that they are hashed.
    fn skip_to(&mut self, offset: u64) -> io::Result<()> {
        let Some(mut gap) = offset.checked_sub(self.digest.bytes()) else {
            return Err(io::Error::other("its column chunks overlap"));
        };
        while gap > 0 {
            let step = gap.min(limits::READ_BYTES as u64);
            self.skipped.resize(step as usize, 0);
            self.file.read_exact(&mut self.skipped)?;
            gap -= step;
        }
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
    /// Reads `range` alone, without hashing it.
    pub fn read(file: &mut OpenFile, range: Range<u64>) -> io::Result<Self> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        file.seek(SeekFrom::Start(range.start))?;
        file.read_exact(&mut bytes)?;
        Ok(Self {
            start: range.start,
            bytes: bytes.into(),
        })
    }

    fn starting_at(&self, start: u64) -> Result<Bytes> {
        if !(self.start..=self.len()).contains(&start) {
            return Err(outside());
        }
        Ok(self.bytes.slice((start - self.start) as usize..))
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
