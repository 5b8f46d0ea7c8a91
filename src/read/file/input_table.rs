//! One table, whether it lies in a file, in a folder of parts or in memory.

use std::ops::ControlFlow;

use percent_encoding::percent_decode_str;

use super::header::Header;
use super::{self as format, Grid, Loaded, Options, Request, Spot};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::read::columns::value::Cell;
use crate::read::columns::{Column, Kind};
use crate::read::{InputFile, Location, limits, parallel};

pub struct Origin<'a> {
    /// The first part's, with the columns that folder names add.
    pub header: Header,
    options: Options<'a>,
    parts: Vec<Part>,
    unopened: &'a [InputFile],
}

struct Part {
    grid: Box<dyn Grid>,
    /// The columns that folders such as `region=north` give to all its rows.
    constants: Vec<(String, String)>,
    rows: usize,
}

/// A file to read, and then what came of it.
type PartJob<'a> = (Option<&'a InputFile>, Option<Result<(Part, Loaded)>>);

/// Where a part has a column.
enum Position<'a> {
    InFile(usize),
    Constant(&'a str),
}

impl<'a> Origin<'a> {
    /// `name` is what messages call data in memory.
    pub fn open(name: &str, location: &'a Location, options: Options<'a>) -> Result<Self> {
        let (first, unopened) = match location {
            Location::Memory(columns) => (
                Part {
                    grid: columns.open(name)?,
                    constants: Vec::new(),
                    rows: 0,
                },
                &[][..],
            ),
            Location::Files(files) => {
                let (first, others) = files.split_first().ok_or_else(|| no_rows(name))?;
                (Part::open(first, &options)?, others)
            }
        };
        let mut header = first.grid.header().clone();
        header
            .names
            .extend(first.constants.iter().map(|(name, _)| name.clone()));
        Ok(Self {
            header,
            options,
            parts: vec![first],
            unopened,
        })
    }

    pub fn file(&self) -> &str {
        &self.header.place.file
    }

    pub fn first_grid(&self) -> &dyn Grid {
        &*self.parts[0].grid
    }

    pub fn load(&mut self, request: &Request) -> Result<Loaded> {
        let first = self.parts[0].load(&self.header, request, true)?;
        let loaded = if self.unopened.is_empty() {
            first
        } else {
            self.load_others(first, request)?
        };
        if loaded.rows > limits::ROWS {
            let observation = format!("the data is past the limit of {} rows", limits::ROWS);
            let remedy = "count the rows where they are stored, with `liftreport sql`";
            return Err(Diagnostic::new(observation)
                .at(Place::file(self.file()))
                .remedy(remedy)
                .into());
        }
        Ok(loaded)
    }

    fn load_others(&mut self, mut loaded: Loaded, request: &Request) -> Result<Loaded> {
        loaded.reserve(
            loaded
                .rows
                .saturating_mul(self.unopened.len())
                .min(request.enough_rows),
        );
        let each = Request {
            threads: (request.threads / self.unopened.len()).max(1),
            ..*request
        };
        let (mut files, mut failure) = (self.unopened.iter(), None);
        parallel::pipeline(
            request.threads,
            |(file, _): &mut PartJob| {
                *file = files.next();
                file.is_some()
            },
            |(file, done)| {
                *done = file.map(|file| {
                    let mut part = Part::open(file, &self.options)?;
                    part.load(&self.header, &each, false)
                        .map(|piece| (part, piece))
                });
            },
            |(_, done)| {
                match done.take() {
                    Some(Ok((part, piece))) => {
                        loaded.append(&piece);
                        self.parts.push(part);
                    }
                    other => failure = other.and_then(Result::err),
                }
                let stop = failure.is_some() || loaded.rows >= request.enough_rows;
                if stop {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        failure.map_or(Ok(loaded), Err)
    }

    /// The places and texts of loaded cells. `rows` ascend.
    pub fn look_up(&self, column: usize, rows: &[usize]) -> Vec<Spot> {
        let (mut spots, mut start) = (Vec::new(), 0);
        for (number, part) in self.parts.iter().enumerate() {
            let own: Vec<usize> = rows
                .iter()
                .filter_map(|row| row.checked_sub(start))
                .filter(|&row| row < part.rows)
                .collect();
            start += part.rows;
            match part.position(&self.header, column, number == 0) {
                Ok(Position::InFile(index)) if !own.is_empty() => {
                    spots.extend(part.grid.look_up(index, &own))
                }
                Ok(Position::Constant(value)) => {
                    spots.extend(
                        own.iter()
                            .map(|_| (part.grid.header().place.clone(), value.to_owned())),
                    );
                }
                _ => {}
            }
        }
        spots
    }
}

impl Part {
    fn open(file: &InputFile, options: &Options) -> Result<Self> {
        let grid = format::open(file, options)?;
        let decoded = |text: &str| {
            percent_decode_str(text)
                .decode_utf8_lossy()
                .replace("__HIVE_DEFAULT_PARTITION__", "")
        };
        let folders = file
            .shown
            .rsplit('/')
            .skip(1)
            .filter_map(|folder| folder.split_once('='));
        let mut constants: Vec<_> = folders
            .map(|(name, value)| (decoded(name), decoded(value)))
            .collect();
        constants.retain(|(name, _)| grid.header().find(name).is_empty());
        Ok(Self {
            grid,
            constants,
            rows: 0,
        })
    }

    /// Later parts may have their columns in another order, so they are searched by name.
    fn position(
        &self,
        first: &Header,
        column: usize,
        is_first: bool,
    ) -> Result<Position<'_>, Diagnostic> {
        let (name, own) = (&first.names[column], self.grid.header());
        if let Some((_, value)) = self.constants.iter().find(|(constant, _)| constant == name) {
            return Ok(Position::Constant(value));
        }
        match own.find(name)[..] {
            _ if is_first => Ok(Position::InFile(column)),
            [index] => Ok(Position::InFile(index)),
            _ => Err(Diagnostic::new(format!(
                "this part does not have one column \"{name}\", as {} has",
                first.place.file
            ))
            .at(own.place.clone())
            .remedy("keep only the parts of one table in the folder")),
        }
    }

    fn load(&mut self, first: &Header, request: &Request, is_first: bool) -> Result<Loaded> {
        let mut in_file: Vec<(usize, Kind)> = Vec::new();
        let mut constants = Vec::new();
        for (slot, &(column, kind)) in request.columns.iter().enumerate() {
            match self.position(first, column, is_first)? {
                Position::InFile(index) => in_file.push((index, kind)),
                Position::Constant(value) => constants.push((slot, kind, value.to_owned())),
            }
        }
        let mut loaded = self.grid.load(&Request {
            columns: &in_file,
            ..*request
        })?;
        for (slot, kind, value) in constants {
            let mut column = Column::new(kind, request.decimal);
            column.extend(std::iter::repeat_n(
                Cell::Text(value.as_bytes()),
                loaded.rows,
            ));
            loaded.columns.insert(slot, column);
        }
        self.rows = loaded.rows;
        Ok(loaded)
    }
}

pub fn no_rows(file: &str) -> Diagnostic {
    Diagnostic::new("the table has no rows")
        .at(Place::file(file))
        .remedy("export the data again, with its rows")
}
