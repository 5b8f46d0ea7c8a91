//! The file formats, behind one interface. They know cells and places, and nothing of what columns mean.

mod digest;
pub mod header;
pub mod input_table;
pub mod locate;
mod memory;
mod parquet;
mod text;
mod workbook;

use std::fs::File;
use std::io::{self, Read, Seek};

pub use memory::Columns;

use super::InputFile;
use super::columns::{Column, Kind};
use super::file::header::{Header, Sought};
use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::spec::Decimal;

/// A table whose header has been found.
pub trait Grid: Send + Sync {
    fn header(&self) -> &Header;

    /// Reads the rows. This is called once.
    fn load(&mut self, request: &Request) -> Result<Loaded>;

    /// Finds cells of the loaded rows again, for a message. `rows` ascend.
    ///
    /// It may be slow. In return, loading keeps no line numbers and no text.
    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<Spot>;

    fn sheet(&self) -> Option<&str> {
        None
    }

    fn visible_sheets(&self) -> Vec<String> {
        Vec::new()
    }

    /// False where names are stored apart from the rows.
    fn may_lack_header(&self) -> bool {
        true
    }

    /// False for a column that cannot be loaded, such as one of lists.
    fn is_plain(&self, _column: usize) -> bool {
        true
    }

    /// Whether the file comes from where `1.234` may well be above a thousand.
    fn suggests_decimal_comma(&self) -> bool {
        false
    }
}

/// A cell's place and its text.
pub type Spot = (Place, String);

/// What the spec says about a file.
#[derive(Debug, Clone, Default)]
pub struct Options<'a> {
    pub sheet: Option<&'a str>,
    pub range: Option<&'a str>,
    pub encoding: Option<&'a str>,
    pub headerless: bool,
    pub sought: Sought,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Positions in the header.
    pub columns: &'a [(usize, Kind)],
    pub decimal: Option<Decimal>,
    /// Reading may stop once it has this many rows.
    pub enough_rows: usize,
    pub threads: usize,
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Request<'_> {
    /// A preview asks for every column, so it passes over faults that matter only in a column that is used.
    pub fn is_preview(&self) -> bool {
        self.enough_rows < usize::MAX
    }

    pub fn empty_columns(&self) -> Vec<Column> {
        self.columns
            .iter()
            .map(|&(_, kind)| Column::new(kind, self.decimal))
            .collect()
    }
}

#[derive(Debug, Default)]
pub struct Loaded {
    /// In the order of the request.
    pub columns: Vec<Column>,
    pub rows: usize,
    pub totals_rows: u64,
    /// Of no use if reading stopped early.
    pub inputs: Vec<Input>,
}

impl Loaded {
    pub fn new(request: &Request) -> Self {
        Self {
            columns: request.empty_columns(),
            ..Self::default()
        }
    }

    /// Empties a piece for its next use.
    pub fn reset(&mut self, request: &Request) {
        if self.columns.len() != request.columns.len() {
            self.columns = request.empty_columns();
        }
        self.columns.iter_mut().for_each(Column::clear);
        self.rows = 0;
    }

    pub fn reserve(&mut self, rows: usize) {
        self.columns
            .iter_mut()
            .for_each(|column| column.reserve(rows));
    }

    pub fn append(&mut self, piece: &Self) {
        self.columns
            .iter_mut()
            .zip(&piece.columns)
            .for_each(|(column, more)| column.append(more));
        self.rows += piece.rows;
        self.totals_rows += piece.totals_rows;
        self.inputs.extend_from_slice(&piece.inputs);
    }
}

/// Opens a file of any format, which is told by its first bytes.
pub fn open(input: &InputFile, options: &Options) -> Result<Box<dyn Grid>> {
    let (file, magic) = open_with_magic(input).map_err(|error| unreadable(input, &error))?;
    let refuse = |what: &str, remedy: &str| {
        Err(Diagnostic::new(format!("this is {what}"))
            .at(Place::file(&input.shown))
            .remedy(remedy)
            .into())
    };
    match magic.as_slice() {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Ok(Box::new(workbook::Workbook::open(input, file, options)?))
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', ..] => refuse(
            "compressed with zstd, xz or bzip2",
            "unpack it, or compress it with gzip",
        ),
        [b'%', b'P', b'D', b'F', ..] => refuse(
            "a PDF file",
            "export the table as CSV, a workbook or Parquet",
        ),
        _ if options.sheet.or(options.range).is_some() => {
            refuse("not a workbook", "remove `sheet` and `range`")
        }
        [b'P', b'A', b'R', b'1', ..] => Ok(Box::new(parquet::ParquetFile::open(input, &file)?)),
        [b'A', b'R', b'R', b'O', b'W', b'1', ..] => {
            refuse("an Arrow or Feather file", "write it as Parquet")
        }
        _ => Ok(Box::new(text::TextFile::open(
            input,
            file,
            magic.starts_with(&[0x1f, 0x8b]),
            options,
        )?)),
    }
}

fn open_with_magic(input: &InputFile) -> io::Result<(File, Vec<u8>)> {
    // Opening a named pipe could wait for ever.
    if !input.path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut file = File::open(&input.path)?;
    let mut magic = Vec::new();
    file.by_ref().take(8).read_to_end(&mut magic)?;
    file.rewind()?;
    Ok((file, magic))
}

/// Runs a decoder that may panic on a damaged file.
fn guarded<T>(input: &InputFile, decode: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode))
        .map_err(|_| unreadable(input, &"it is damaged"))
}

fn unreadable(input: &InputFile, error: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("cannot read the file: {error}"))
        .at(Place::file(&input.shown))
        .remedy("check that it is whole and may be read, or export it again")
}

pub fn changed(file: &str) -> Diagnostic {
    Diagnostic::new("the file changed while it was read")
        .at(Place::file(file))
        .remedy("run again when it has been written in full")
}
