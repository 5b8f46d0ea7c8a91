//! Tells a file's format by its first bytes, and opens it with the reader for that.

use std::io::{self, Read, Seek};

use super::errors::{file_fault, unreadable};
use super::input_file::{InputFile, OpenFile};
use super::parquet::ParquetFile;
use super::reader::{FileOptions, TableReader};
use super::text;
use super::workbook::Workbook;
use crate::diagnostic::Result;

/// Enough for the longest signature below.
const SIGNATURE_BYTES: u64 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Signature {
    /// The container of xlsx, xlsb and ods.
    Zip,
    /// The container of xls, and of any workbook with a password.
    CompoundFile,
    Parquet,
    Gzip,
    Zstd,
    Xz,
    Bzip2,
    Pdf,
    Arrow,
    /// Text has no signature.
    Unknown,
}

pub fn open(input: &InputFile, options: &FileOptions) -> Result<Box<dyn TableReader>> {
    let mut file = input.open().map_err(|error| unreadable(input, &error))?;
    let signature = signature(&mut file).map_err(|error| unreadable(input, &error))?;
    let refuse = |what: &str, remedy: &str| {
        Err(file_fault(&input.shown, &format!("this is {what}"), remedy).into())
    };
    let expects_workbook = options.sheet.is_some() || options.range.is_some();
    match signature {
        Signature::Zip | Signature::CompoundFile => {
            Ok(Box::new(Workbook::open(input, file, options)?))
        }
        Signature::Zstd | Signature::Xz | Signature::Bzip2 => refuse(
            "compressed with zstd, xz or bzip2",
            "unpack it, or compress it with gzip",
        ),
        Signature::Pdf => refuse(
            "a PDF file",
            "export the table as CSV, a workbook or Parquet",
        ),
        _ if expects_workbook => refuse("not a workbook", "remove `sheet` and `range`"),
        Signature::Parquet => Ok(Box::new(ParquetFile::open(input, file)?)),
        Signature::Arrow => refuse("an Arrow or Feather file", "write it as Parquet"),
        Signature::Gzip | Signature::Unknown => {
            let gzip = signature == Signature::Gzip;
            text::open(input, file, gzip, options)
        }
    }
}

/// Leaves the file at its first byte.
fn signature(file: &mut OpenFile) -> io::Result<Signature> {
    let mut start = Vec::new();
    file.by_ref()
        .take(SIGNATURE_BYTES)
        .read_to_end(&mut start)?;
    file.rewind()?;
    Ok(match start[..] {
        [b'P', b'K', 3, 4, ..] => Signature::Zip,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Signature::CompoundFile,
        [b'P', b'A', b'R', b'1', ..] => Signature::Parquet,
        [0x1f, 0x8b, ..] => Signature::Gzip,
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Signature::Zstd,
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Signature::Xz,
        [b'B', b'Z', b'h', _, b'1', b'A', ..] => Signature::Bzip2,
        [b'%', b'P', b'D', b'F', ..] => Signature::Pdf,
        [b'A', b'R', b'R', b'O', b'W', b'1', ..] => Signature::Arrow,
        _ => Signature::Unknown,
    })
}
