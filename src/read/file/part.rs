//! One file of a table, with the columns that its folders' names give it.

use percent_encoding::percent_decode_str;

use super::format;
use super::header::Header;
use super::input_file::InputFile;
use super::reader::{ColumnRequest, FileOptions, FoundCell, LoadRequest, Loaded, TableReader};
use crate::diagnostic::{Diagnostic, Result};
use crate::read::columns::Column;
use crate::read::columns::value::RawValue;

/// What Hive and Spark write into a folder's name for a blank.
const BLANK_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";

pub struct TablePart {
    reader: Box<dyn TableReader>,
    folder_columns: Vec<FolderColumn>,
    /// The first part's header is the table's.
    is_first: bool,
    rows: usize,
}

/// The column that a folder such as `region=north` gives to all the rows under it.
#[derive(PartialEq)]
struct FolderColumn {
    name: String,
    value: String,
}

/// Where a part has a column of the table.
enum ColumnSite<'a> {
    InFile { position: usize },
    InFolderName { value: &'a str },
}

impl TablePart {
    /// The only part of a table that is no file.
    pub fn whole(reader: Box<dyn TableReader>) -> Self {
        Self {
            reader,
            folder_columns: Vec::new(),
            is_first: true,
            rows: 0,
        }
    }

    pub fn open_first(file: &InputFile, options: &FileOptions) -> Result<Self> {
        let part = Self::open(file, options)?;
        Ok(Self {
            is_first: true,
            ..part
        })
    }

    pub fn open(file: &InputFile, options: &FileOptions) -> Result<Self> {
        let reader = format::open(file, options)?;
        let mut folder_columns = folder_columns(&file.shown);
        folder_columns.retain(|column| reader.header().find(&column.name).is_empty());
        Ok(Self {
            reader,
            folder_columns,
            is_first: false,
            rows: 0,
        })
    }

    pub fn reader(&self) -> &dyn TableReader {
        &*self.reader
    }

    /// 0 until it is loaded.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Whether the folders' names give the rows of both parts the same values.
    pub fn is_in_partition_of(&self, other: &Self) -> bool {
        self.folder_columns == other.folder_columns
    }

    pub fn header_with_folder_columns(&self) -> Header {
        let mut header = self.reader.header().clone();
        header
            .names
            .extend(self.folder_columns.iter().map(|column| column.name.clone()));
        header
    }

    /// `request` counts columns in the header of the `table`.
    pub fn load(&mut self, table: &Header, request: &LoadRequest) -> Result<Loaded> {
        let mut in_file = Vec::new();
        for column in request.columns {
            if let ColumnSite::InFile { position } = self.site(table, column.position)? {
                in_file.push(ColumnRequest {
                    position,
                    ..*column
                });
            }
        }
        let mut loaded = self.reader.load(&LoadRequest {
            columns: &in_file,
            ..*request
        })?;
        for (slot, column) in request.columns.iter().enumerate() {
            if let Some(value) = self.folder_value(&table.names[column.position]) {
                let mut constant = Column::new(column.kind, request.decimal);
                constant.extend(std::iter::repeat_n(
                    RawValue::Text(value.as_bytes()),
                    loaded.rows,
                ));
                loaded.columns.insert(slot, constant);
            }
        }
        self.rows = loaded.rows;
        Ok(loaded)
    }

    /// `column` counts in the header of the `table`, and `rows` in this part.
    pub fn look_up(&self, table: &Header, column: usize, rows: &[usize]) -> Vec<FoundCell> {
        match self.site(table, column) {
            Ok(ColumnSite::InFile { position }) => self.reader.look_up(position, rows),
            Ok(ColumnSite::InFolderName { value }) => {
                let cell = FoundCell {
                    place: self.reader.header().place.clone(),
                    text: value.to_owned(),
                };
                vec![cell; rows.len()]
            }
            Err(_) => Vec::new(),
        }
    }

    fn folder_value(&self, name: &str) -> Option<&str> {
        let column = self
            .folder_columns
            .iter()
            .find(|column| column.name == name)?;
        Some(&column.value)
    }

    /// Later parts may have their columns in another order, so they are searched by name.
    fn site(&self, table: &Header, column: usize) -> Result<ColumnSite<'_>, Diagnostic> {
        let name = &table.names[column];
        if let Some(value) = self.folder_value(name) {
            return Ok(ColumnSite::InFolderName { value });
        }
        if self.is_first {
            return Ok(ColumnSite::InFile { position: column });
        }
        let own = self.reader.header();
        if let [position] = own.find(name)[..] {
            return Ok(ColumnSite::InFile { position });
        }
        let observation = format!(
            "this part does not have one column \"{name}\", as {} has",
            table.place.file
        );
        Err(Diagnostic::new(observation)
            .at(own.place.clone())
            .remedy("keep only the parts of one table in the folder"))
    }
}

/// From the innermost folder outwards.
fn folder_columns(shown_path: &str) -> Vec<FolderColumn> {
    let folders = shown_path.rsplit('/').skip(1);
    folders
        .filter_map(|folder| folder.split_once('='))
        .map(|(name, value)| FolderColumn {
            name: decoded(name),
            value: decoded(value),
        })
        .collect()
}

fn decoded(text: &str) -> String {
    percent_decode_str(text)
        .decode_utf8_lossy()
        .replace(BLANK_PARTITION, "")
}
