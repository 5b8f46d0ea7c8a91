//! Parquet files, decoded one row group to a thread.

mod pass;
mod values;

use std::fs::File;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use parquet::column::reader::get_column_reader;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData};
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;

use super::{Grid, Loaded, Request, Spot, changed, guarded, unreadable};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::read::columns::value::{Cell, trimmed};
use crate::read::columns::{Column, Kind};
use crate::read::file::header::Header;
use crate::read::{InputFile, parallel};
use pass::{Excerpt, Pass};
use values::Sink;

pub struct ParquetFile {
    input: InputFile,
    /// The bytes that `metadata` was parsed from, up to the end of the file.
    footer: Excerpt,
    metadata: ParquetMetaData,
    header: Header,
}

#[derive(Default)]
struct Job {
    group: usize,
    /// One for each column that is needed, in the order of the file.
    chunks: Vec<(usize, Excerpt)>,
    piece: Loaded,
    failure: Option<Diagnostic>,
}

impl ParquetFile {
    pub fn open(input: &InputFile, file: &File) -> Result<Self> {
        let read = || -> Result<_, ParquetError> {
            let footer = footer(file)?;
            Ok((
                ParquetMetaDataReader::decode_metadata(&footer.bytes[..footer.bytes.len() - 8])?,
                footer,
            ))
        };
        let (metadata, footer) =
            guarded(input, read)?.map_err(|error| unreadable(input, &error))?;
        let columns = metadata.file_metadata().schema_descr().columns().iter();
        // A list goes by its own name, and not by that of its elements.
        let names = columns.map(|column| match column.max_rep_level() {
            0 => trimmed(&column.path().string()).to_owned(),
            _ => column.path().parts()[0].clone(),
        });
        let header = Header {
            names: names.collect(),
            place: Place::file(&input.shown),
            hint: None,
        };
        Ok(Self {
            input: input.clone(),
            footer,
            metadata,
            header,
        })
    }

    fn chunk_range(&self, group: usize, column: usize) -> std::io::Result<Range<u64>> {
        let chunk = self.metadata.row_group(group).columns().get(column);
        let range = chunk.and_then(|chunk| {
            let start = chunk
                .dictionary_page_offset()
                .unwrap_or(chunk.data_page_offset());
            Some(
                u64::try_from(start).ok()?
                    ..u64::try_from(start.checked_add(chunk.compressed_size())?).ok()?,
            )
        });
        let range =
            range.filter(|range| range.start <= range.end && range.end <= self.footer.start);
        range.ok_or_else(|| std::io::Error::other("a column chunk lies outside the file"))
    }

    /// The row groups that hold rows, with their numbers.
    fn groups(&self) -> impl Iterator<Item = (usize, &RowGroupMetaData)> {
        self.metadata
            .row_groups()
            .iter()
            .enumerate()
            .filter(|(_, group)| group.num_rows() > 0)
    }

    fn fetch(&self, pass: &mut Pass, job: &mut Job, columns: &[usize]) -> std::io::Result<()> {
        let ranges = columns
            .iter()
            .map(|&column| Ok((self.chunk_range(job.group, column)?, column)));
        let mut ranges = ranges.collect::<std::io::Result<Vec<_>>>()?;
        ranges.sort_by_key(|(range, _)| range.start);
        job.chunks.resize_with(ranges.len(), Default::default);
        for ((range, column), chunk) in ranges.into_iter().zip(&mut job.chunks) {
            chunk.0 = column;
            pass.keep(range, &mut chunk.1)?;
        }
        Ok(())
    }

    fn decode(
        &self,
        bytes: impl ChunkReader + 'static,
        at: (usize, usize),
        kind: Kind,
        sink: &mut impl Sink,
    ) -> Result<usize, Diagnostic> {
        let group = self.metadata.row_group(at.0);
        let (chunk, expected) = (group.column(at.1), group.num_rows() as usize);
        let decode = || {
            let pages = SerializedPageReader::new(Arc::new(bytes), chunk, expected, None)?;
            let reader = get_column_reader(chunk.column_descr_ptr(), Box::new(pages));
            values::decode(reader, chunk.column_descr(), kind == Kind::Dates, sink)
        };
        match guarded(&self.input, decode)? {
            Ok(rows) if rows == expected => Ok(rows),
            Ok(rows) => Err(unreadable(
                &self.input,
                &format!("a column has {rows} rows where {expected} are declared"),
            )),
            Err(error) => Err(unreadable(&self.input, &error)),
        }
    }

    fn decode_job(&self, job: &mut Job, request: &Request) -> Result<(), Diagnostic> {
        job.piece.reset(request);
        job.piece.rows = self.metadata.row_group(job.group).num_rows() as usize;
        job.piece.reserve(job.piece.rows);
        for (column, &(index, kind)) in job.piece.columns.iter_mut().zip(request.columns) {
            let (_, excerpt) = job
                .chunks
                .iter()
                .find(|(fetched, _)| *fetched == index)
                .expect("each column was fetched");
            self.decode(excerpt.clone(), (job.group, index), kind, column)?;
        }
        Ok(())
    }
}

fn footer(file: &File) -> Result<Excerpt, ParquetError> {
    let cut_short =
        || ParquetError::EOF("it does not end as Parquet does; it may be cut short".to_owned());
    let tail_start = file.len().checked_sub(8).ok_or_else(cut_short)?;
    let [a, b, c, d, b'P', b'A', b'R', b'1'] = file.get_bytes(tail_start, 8)?[..] else {
        return Err(cut_short());
    };
    let length = u32::from_le_bytes([a, b, c, d]);
    let start = tail_start
        .checked_sub(length.into())
        .ok_or_else(cut_short)?;
    Ok(Excerpt {
        start,
        bytes: file.get_bytes(start, length as usize + 8)?,
    })
}

impl Grid for ParquetFile {
    fn header(&self) -> &Header {
        &self.header
    }

    fn load(&mut self, request: &Request) -> Result<Loaded> {
        let io_fault = |error: std::io::Error| unreadable(&self.input, &error);
        let mut pass = Pass::new(File::open(&self.input.path).map_err(io_fault)?);
        let mut columns: Vec<usize> = request.columns.iter().map(|(index, _)| *index).collect();
        columns.sort_unstable();
        columns.dedup();
        let mut loaded = Loaded::new(request);
        loaded.reserve(
            usize::try_from(self.metadata.file_metadata().num_rows())
                .unwrap_or(0)
                .min(request.enough_rows),
        );
        let (mut groups, mut failure) = (self.groups(), None);
        parallel::pipeline(
            request.threads.min(self.metadata.num_row_groups()),
            |job: &mut Job| {
                let Some((group, _)) = groups.next() else {
                    return false;
                };
                let before = pass.digest.bytes();
                job.group = group;
                job.failure = self.fetch(&mut pass, job, &columns).map_err(io_fault).err();
                (request.progress)(pass.digest.bytes() - before);
                true
            },
            |job| {
                job.failure = job
                    .failure
                    .take()
                    .or_else(|| self.decode_job(job, request).err())
            },
            |job| {
                failure = job.failure.take();
                if failure.is_none() {
                    loaded.append(&job.piece);
                }
                let stop = failure.is_some() || loaded.rows >= request.enough_rows;
                if stop {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        if let Some(fault) = failure {
            return Err(fault.into());
        }
        if loaded.rows < request.enough_rows {
            let (before, mut footer) = (pass.digest.bytes(), Excerpt::default());
            pass.keep(self.footer.start..self.footer.len(), &mut footer)
                .map_err(io_fault)?;
            (request.progress)(pass.digest.bytes() - before);
            if footer != self.footer {
                return Err(changed(&self.input.shown).into());
            }
            loaded.inputs.push(pass.digest.finish(&self.input));
        }
        Ok(loaded)
    }

    fn may_lack_header(&self) -> bool {
        false
    }

    fn is_plain(&self, column: usize) -> bool {
        let columns = self.metadata.file_metadata().schema_descr().columns();
        columns
            .get(column)
            .is_none_or(|column| values::is_plain(column))
    }

    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<Spot> {
        let text = |mut row: usize| {
            let mut groups = self.groups();
            let (group, _) = groups.find(|(_, group)| {
                row.checked_sub(group.num_rows() as usize)
                    .map(|rest| row = rest)
                    .is_none()
            })?;
            let mut pick = Pick {
                ahead: row,
                text: None,
            };
            self.decode(
                File::open(&self.input.path).ok()?,
                (group, column),
                Kind::Labels,
                &mut pick,
            )
            .ok()?;
            pick.text
        };
        let spot = |&row: &usize| {
            (
                Place::part(&self.input.shown, format!("row {}", row + 1)),
                text(row).unwrap_or_default(),
            )
        };
        rows.iter().map(spot).collect()
    }
}

impl Sink for Column {
    fn cells<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) {
        self.extend(cells);
    }

    fn numbers(&mut self, numbers: &[f64]) {
        self.extend_numbers(numbers);
    }
}

/// Keeps the text of one row.
struct Pick {
    ahead: usize,
    text: Option<String>,
}

impl Sink for Pick {
    fn cells<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) {
        for cell in cells {
            if self.ahead == 0 {
                self.text.get_or_insert_with(|| cell.text().into_owned());
            }
            self.ahead = self.ahead.saturating_sub(1);
        }
    }
}
