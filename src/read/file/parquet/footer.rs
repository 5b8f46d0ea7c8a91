//! The end of a Parquet file, which says where everything else is.

use std::io::{Read, Seek, SeekFrom};

use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};

use super::pass::Excerpt;
use crate::read::file::input_file::OpenFile;

/// The file ends with the metadata's length in four bytes, and then "PAR1".
const TAIL_BYTES: usize = 8;

pub struct Footer {
    /// The bytes that `metadata` was parsed from, up to the end of the file.
    pub excerpt: Excerpt,
    pub metadata: ParquetMetaData,
}

impl Footer {
    pub fn read(file: &mut OpenFile) -> Result<Self> {
        let size = file.seek(SeekFrom::End(0))?;
        let tail_start = size.checked_sub(TAIL_BYTES as u64).ok_or_else(cut_short)?;
        let mut tail = [0; TAIL_BYTES];
        file.seek(SeekFrom::Start(tail_start))?;
        file.read_exact(&mut tail)?;
        let [length @ .., b'P', b'A', b'R', b'1'] = tail else {
            return Err(cut_short());
        };
        let length = u32::from_le_bytes(length);
        let start = tail_start
            .checked_sub(length.into())
            .ok_or_else(cut_short)?;
        let excerpt = Excerpt::read(file, start..size)?;
        let metadata = ParquetMetaDataReader::decode_metadata(&excerpt.bytes[..length as usize])?;
        Ok(Self { excerpt, metadata })
    }
}

fn cut_short() -> ParquetError {
    ParquetError::EOF("it does not end as Parquet does; it may be cut short".to_owned())
}
