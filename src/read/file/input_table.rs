//! One table, whether it lies in a file, in a folder of parts or in memory.

use std::collections::BTreeSet;

use super::errors::{changed, file_fault, no_rows};
use super::header::Header;
use super::input_file::InputFile;
use super::location::Location;
use super::part::TablePart;
use super::reader::{ColumnRequest, FileOptions, FoundCell, LoadRequest, Loaded, TableReader};
use crate::dataset::Input;
use crate::diagnostic::Result;
use crate::read::columns::{Column, ColumnKind};
use crate::read::{limits, parallel};

/// Parts with fewer rows can be alike by chance.
const FEWEST_ROWS_OF_A_COPY: usize = 3;

pub struct InputTable<'a> {
    /// The first part's, with the columns that folder names add.
    pub header: Header,
    options: FileOptions<'a>,
    /// The first part, and after loading the others too.
    parts: Vec<TablePart>,
    later_files: &'a [InputFile],
    location: &'a Location,
    /// What was loaded.
    requested: Vec<ColumnRequest>,
}

/// A file to read, and then what came of it.
#[derive(Default)]
struct PartTask<'a> {
    file: Option<&'a InputFile>,
    result: Option<Result<(TablePart, Loaded)>>,
}

impl<'a> InputTable<'a> {
    /// `name` is the path as the spec has it.
    pub fn open(name: &str, location: &'a Location, options: FileOptions<'a>) -> Result<Self> {
        let first = match location {
            Location::Columns { shown, columns } => TablePart::whole(columns.open(shown)?),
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
            location,
            requested: Vec::new(),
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
        self.requested = request.columns.to_vec();
        let mut loaded = self.parts[0].load(&self.header, request)?;
        if !self.later_files.is_empty() {
            self.load_later_files(&mut loaded, request)?;
            if !request.is_preview() {
                self.refuse_copies(&loaded.inputs)?;
            }
        }
        if loaded.rows > limits::ROWS {
            let observation = format!("the data is past the limit of {} rows", limits::ROWS);
            let remedy = "count the rows where they are stored, with `liftreport sql`";
            return Err(file_fault(self.file(), &observation, remedy).into());
        }
        Ok(loaded)
    }

    /// Of the columns at `positions`, those whose first rows are mostly text.
    pub fn columns_of_text(&self, positions: &[usize]) -> Vec<usize> {
        const TOP_ROWS: usize = 1000;
        let as_numbers = |&position| ColumnRequest {
            position,
            kind: ColumnKind::Numbers,
        };
        let columns: Vec<ColumnRequest> = positions.iter().map(as_numbers).collect();
        let request = LoadRequest {
            columns: &columns,
            decimal: None,
            enough_rows: TOP_ROWS,
            threads: 1,
            progress: &|_| {},
        };
        // Any fault is met again when the table is loaded.
        let again = Self::open(self.file(), self.location, self.options.clone());
        let Ok(top) = again.and_then(|mut again| again.load(&request)) else {
            return Vec::new();
        };
        let is_text = |column: &Column| match column {
            Column::Numbers(numbers) => numbers.unreadable_count * 2 > top.rows,
            _ => false,
        };
        let text = positions
            .iter()
            .zip(&top.columns)
            .filter(|(_, column)| is_text(column));
        text.map(|(&position, _)| position).collect()
    }

    /// Reads a column of a loaded table once more, as another kind.
    pub fn reload(&self, column: ColumnRequest) -> Result<Column> {
        let mut again = Self::open(self.file(), self.location, self.options.clone())?;
        if again.header.names != self.header.names {
            return Err(changed(self.file()).into());
        }
        // Where a table on a sheet ends depends on the columns that are read.
        let others = if self.first_reader().sheet().is_some() {
            &self.requested[..]
        } else {
            &[]
        };
        let mut loaded = again.load(&LoadRequest {
            columns: &[&[column], others].concat(),
            decimal: None,
            enough_rows: usize::MAX,
            threads: rayon::current_num_threads(),
            progress: &|_| {},
        })?;
        if loaded.rows != self.parts.iter().map(TablePart::rows).sum::<usize>() {
            return Err(changed(self.file()).into());
        }
        Ok(loaded.columns.remove(0))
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

    /// Fails if a part is a copy of another. `inputs` has one entry for each part.
    fn refuse_copies(&self, inputs: &[Input]) -> Result<()> {
        let mut by_content: Vec<(&Input, &TablePart)> = inputs.iter().zip(&self.parts).collect();
        by_content.retain(|(_, part)| part.rows() >= FEWEST_ROWS_OF_A_COPY);
        by_content.sort_by_key(|(input, _)| &input.sha256);
        for &[(first, first_part), (second, second_part)] in by_content.array_windows() {
            if first.sha256 == second.sha256 && first_part.is_in_partition_of(second_part) {
                let observation = format!(
                    "this part is a copy of {}, so its rows would count twice",
                    first.path
                );
                return Err(file_fault(
                    &second.path,
                    &observation,
                    "remove one of the two from the folder",
                )
                .into());
            }
        }
        Ok(())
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
