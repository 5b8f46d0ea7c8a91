//! One table, whether it lies in a file, in a folder of parts or in memory.

use std::collections::BTreeSet;

use super::errors::{file_fault, no_rows};
use super::header::Header;
use super::input_file::InputFile;
use super::location::Location;
use super::part::TablePart;
use super::reader::{FileOptions, FoundCell, LoadRequest, Loaded, TableReader};
use crate::diagnostic::Result;
use crate::read::{limits, parallel};

pub struct InputTable<'a> {
    /// The first part's, with the columns that folder names add.
    pub header: Header,
    options: FileOptions<'a>,
    /// The first part, and after loading the others too.
    parts: Vec<TablePart>,
    later_files: &'a [InputFile],
}

/// A file to read, and then what came of it.
#[derive(Default)]
struct PartTask<'a> {
    file: Option<&'a InputFile>,
    result: Option<Result<(TablePart, Loaded)>>,
}

impl<'a> InputTable<'a> {
    /// `name` is what messages call columns in memory.
    pub fn open(name: &str, location: &'a Location, options: FileOptions<'a>) -> Result<Self> {
        let first = match location {
            Location::Columns(columns) => TablePart::whole(columns.open(name)?),
            Location::Files(files) => {
                let file = files.first().ok_or_else(|| no_rows(name))?;
                TablePart::open_first(file, &options)?
            }
        };
        Ok(Self {
            header: first.header_with_folder_columns(),
            options,
            parts: vec![first],
            later_files: location.files().get(1..).unwrap_or_default(),
        })
    }

    pub fn file(&self) -> &str {
        &self.header.place.file
    }

    pub fn first_reader(&self) -> &dyn TableReader {
        self.parts[0].reader()
    }

    /// The sheets of the parts that are loaded, each once.
    pub fn sheets(&self) -> Vec<String> {
        let sheets = self.parts.iter().filter_map(|part| part.reader().sheet());
        let distinct: BTreeSet<&str> = sheets.collect();
        distinct.into_iter().map(str::to_owned).collect()
    }

    pub fn load(&mut self, request: &LoadRequest) -> Result<Loaded> {
        let mut loaded = self.parts[0].load(&self.header, request)?;
        if !self.later_files.is_empty() {
            self.load_later_files(&mut loaded, request)?;
        }
        if loaded.rows > limits::ROWS {
            let observation = format!("the data is past the limit of {} rows", limits::ROWS);
            let remedy = "count the rows where they are stored, with `liftreport sql`";
            return Err(file_fault(self.file(), &observation, remedy).into());
        }
        Ok(loaded)
    }

    fn load_later_files(&mut self, loaded: &mut Loaded, request: &LoadRequest) -> Result<()> {
        let expected_rows = loaded.rows.saturating_mul(self.later_files.len());
        loaded.reserve(expected_rows.min(request.enough_rows));
        let part_request = LoadRequest {
            threads: (request.threads / self.later_files.len()).max(1),
            ..*request
        };
        let mut files = self.later_files.iter();
        let mut outcome = Ok(());
        parallel::pipeline(
            request.threads,
            |task: &mut PartTask| {
                task.file = files.next();
                task.file.is_some()
            },
            |task| {
                task.result = task.file.map(|file| {
                    let mut part = TablePart::open(file, &self.options)?;
                    let piece = part.load(&self.header, &part_request)?;
                    Ok((part, piece))
                });
            },
            |task| {
                match task.result.take().expect("each task has a file") {
                    Ok((part, piece)) => {
                        loaded.append(&piece);
                        self.parts.push(part);
                    }
                    Err(error) => outcome = Err(error),
                }
                parallel::break_if(outcome.is_err() || loaded.rows >= request.enough_rows)
            },
        );
        outcome
    }

    /// The places and texts of loaded cells. `rows` ascend.
    pub fn look_up(&self, column: usize, rows: &[usize]) -> Vec<FoundCell> {
        let mut cells = Vec::new();
        let mut start = 0;
        for part in &self.parts {
            let span = start..start + part.rows();
            let in_part: Vec<usize> = rows
                .iter()
                .filter(|row| span.contains(row))
                .map(|row| row - start)
                .collect();
            if !in_part.is_empty() {
                cells.extend(part.look_up(&self.header, column, &in_part));
            }
            start = span.end;
        }
        cells
    }
}
