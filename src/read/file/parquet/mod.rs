//! Parquet files, decoded one row group to a thread.
//!
//! The `footer` says where each column's chunks are. One `pass` hashes the file and keeps the chunks that are
//! needed, and `values` decodes them by their `meaning` into a `Sink`.

pub(super) mod float32;
mod footer;
pub(super) mod lists;
pub(super) mod meaning;
mod pass;
mod values;

use std::io;
use std::ops::Range;
use std::sync::Arc;

use parquet::column::reader::get_column_reader;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};
use parquet::file::reader::Length;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescriptor;

use super::budget::Overdrawn;
use super::errors::{changed, guarded, too_large, unreadable};
use super::header::Header;
use super::input_file::{InputFile, OpenFile};
use super::reader::{ColumnRequest, FoundCell, LoadRequest, Loaded, TableReader};
use super::sink::{RowPicker, Sink};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::read::columns::ColumnKind;
use crate::read::columns::value::trimmed;
use crate::read::parallel;
use footer::Footer;
use meaning::Meaning;
use pass::{Excerpt, Pass};

/// Longer lists are a model's inputs, and not its probabilities of the classes.
const LONGEST_PLAIN_LIST: usize = 30;

pub struct ParquetFile {
    input: InputFile,
    footer: Excerpt,
    metadata: ParquetMetaData,
    header: Header,
}

#[derive(Default)]
struct RowGroupTask {
    group: usize,
    /// One for each column that is needed, in the order of the file.
    chunks: Vec<FetchedChunk>,
    piece: Loaded,
    failure: Option<Diagnostic>,
}

#[derive(Default)]
struct FetchedChunk {
    column: usize,
    excerpt: Excerpt,
}

impl ParquetFile {
    pub fn open(input: &InputFile, mut file: OpenFile) -> Result<Self> {
        let footer = guarded(input, || Footer::read(&mut file))?;
        let Footer { excerpt, metadata } = footer.map_err(|error| unreadable(input, &error))?;
        let columns = metadata.file_metadata().schema_descr().columns();
        let names = columns.iter().map(|column| column_name(column)).collect();
        Ok(Self {
            input: input.clone(),
            footer: excerpt,
            metadata,
            header: Header::new(names, Place::file(&input.shown)),
        })
    }

    fn io_fault(&self, error: &io::Error) -> Diagnostic {
        unreadable(&self.input, error)
    }

    /// The numbers of the row groups that hold rows.
    fn filled_groups(&self) -> impl Iterator<Item = usize> {
        (0..self.metadata.num_row_groups())
            .filter(|&group| self.metadata.row_group(group).num_rows() > 0)
    }

    fn rows_in(&self, group: usize) -> usize {
        self.metadata.row_group(group).num_rows() as usize
    }

    fn chunk_range(&self, group: usize, column: usize) -> io::Result<Range<u64>> {
        let chunk = self.metadata.row_group(group).columns().get(column);
        match chunk.and_then(declared_range) {
            Some(range) if range.end <= self.footer.start => Ok(range),
            _ => Err(io::Error::other("a column chunk lies outside the file")),
        }
    }

    /// Charges for the row groups that `request` will have decoded, before any is.
    fn draw_on_budget(&self, request: &LoadRequest) -> Result<(), Overdrawn> {
        let mut rows = 0;
        let mut bytes: u64 = 0;
        for group in self.filled_groups() {
            if rows >= request.enough_rows {
                break;
            }
            self.input
                .budget
                .keep(self.rows_in(group), request.columns.len())?;
            rows = rows.saturating_add(self.rows_in(group));
            let chunks = self.metadata.row_group(group).columns();
            for chunk in request
                .columns
                .iter()
                .filter_map(|column| chunks.get(column.position))
            {
                self.input.budget.keep(lists::declared_elements(chunk), 1)?;
                bytes = bytes.saturating_add(chunk.uncompressed_size().unsigned_abs());
            }
        }
        self.input.budget.unpack_to(bytes)
    }

    fn load_groups(&self, pass: &mut Pass, request: &LoadRequest) -> Result<Loaded, Diagnostic> {
        let mut columns = request.positions();
        columns.sort_unstable();
        columns.dedup();
        let declared_rows = usize::try_from(self.metadata.file_metadata().num_rows()).unwrap_or(0);
        let mut loaded = Loaded::new(request);
        loaded.reserve(declared_rows.min(request.enough_rows));
        let mut groups = self.filled_groups();
        let mut failure = None;
        parallel::pipeline(
            request.threads.min(self.metadata.num_row_groups()),
            |task: &mut RowGroupTask| {
                let Some(group) = groups.next() else {
                    return false;
                };
                let before = pass.digest.bytes();
                task.group = group;
                let fetched = self.fetch(pass, task, &columns);
                task.failure = fetched.err().map(|error| self.io_fault(&error));
                (request.progress)(pass.digest.bytes() - before);
                true
            },
            |task| {
                if task.failure.is_none() {
                    task.failure = self.decode_group(task, request).err();
                }
            },
            |task| {
                failure = task.failure.take();
                if failure.is_none() {
                    loaded.append(&task.piece);
                }
                parallel::break_if(failure.is_some() || loaded.rows >= request.enough_rows)
            },
        );
        match failure {
            Some(fault) => Err(fault),
            None => Ok(loaded),
        }
    }

    fn fetch(&self, pass: &mut Pass, task: &mut RowGroupTask, columns: &[usize]) -> io::Result<()> {
        let mut ranges = Vec::new();
        for &column in columns {
            ranges.push((self.chunk_range(task.group, column)?, column));
        }
        ranges.sort_by_key(|(range, _)| range.start);
        task.chunks.resize_with(ranges.len(), FetchedChunk::default);
        for ((range, column), chunk) in ranges.into_iter().zip(&mut task.chunks) {
            chunk.column = column;
            pass.keep(range, &mut chunk.excerpt)?;
        }
        Ok(())
    }

    fn decode_group(
        &self,
        task: &mut RowGroupTask,
        request: &LoadRequest,
    ) -> Result<(), Diagnostic> {
        task.piece.reset(request);
        task.piece.rows = self.rows_in(task.group);
        task.piece.reserve(task.piece.rows);
        for (column, &wanted) in task.piece.columns.iter_mut().zip(request.columns) {
            let chunk = task
                .chunks
                .iter()
                .find(|chunk| chunk.column == wanted.position);
            let chunk = chunk.expect("each column was fetched");
            self.decode_chunk(chunk.excerpt.clone(), task.group, wanted, column)?;
        }
        Ok(())
    }

    fn decode_chunk(
        &self,
        excerpt: Excerpt,
        group: usize,
        column: ColumnRequest,
        sink: &mut impl Sink,
    ) -> Result<(), Diagnostic> {
        let chunk = self.metadata.row_group(group).column(column.position);
        let expected = self.rows_in(group);
        let days_only = column.kind == ColumnKind::Dates;
        let decoded = guarded(&self.input, || {
            let excerpt = Arc::new(excerpt);
            let pages = || SerializedPageReader::new(Arc::clone(&excerpt), chunk, expected, None);
            if lists::own_path(chunk.column_descr()).is_some() {
                lists::check_size(pages()?, lists::declared_elements(chunk))?;
            }
            let reader = get_column_reader(chunk.column_descr_ptr(), Box::new(pages()?));
            values::decode(reader, chunk.column_descr(), days_only, expected, sink)
        })?;
        let rows = decoded.map_err(|error| unreadable(&self.input, &error))?;
        if rows != expected {
            let cause = format!("a column does not have the {expected} rows that are declared");
            return Err(unreadable(&self.input, &cause));
        }
        Ok(())
    }

    /// Hashes the rest of the file, which must end in the footer that the rows were read by.
    fn finish_pass(&self, pass: &mut Pass, request: &LoadRequest) -> Result<(), Diagnostic> {
        let before = pass.digest.bytes();
        let mut footer = Excerpt::default();
        pass.keep(self.footer.start..self.footer.len(), &mut footer)
            .map_err(|error| self.io_fault(&error))?;
        (request.progress)(pass.digest.bytes() - before);
        if footer != self.footer {
            return Err(changed(&self.input.shown));
        }
        Ok(())
    }

    /// None if the file cannot be read again.
    fn text_at(&self, column: usize, row: usize) -> Option<String> {
        let mut first_row = 0;
        for group in self.filled_groups() {
            if row < first_row + self.rows_in(group) {
                return self.text_in_group(group, column, row - first_row);
            }
            first_row += self.rows_in(group);
        }
        None
    }

    fn text_in_group(&self, group: usize, position: usize, row: usize) -> Option<String> {
        let range = self.chunk_range(group, position).ok()?;
        let mut file = self.input.open().ok()?;
        let excerpt = Excerpt::read(&mut file, range).ok()?;
        let column = ColumnRequest {
            position,
            kind: ColumnKind::Labels,
        };
        let mut picker = RowPicker::new(row);
        self.decode_chunk(excerpt, group, column, &mut picker)
            .ok()?;
        picker.text
    }
}

/// A list goes by its own name, and not by that of its elements.
fn column_name(column: &ColumnDescriptor) -> String {
    if let Some(path) = lists::own_path(column) {
        trimmed(&path.join(".")).to_owned()
    } else if column.max_rep_level() > 0 {
        column.path().parts()[0].clone()
    } else {
        trimmed(&column.path().string()).to_owned()
    }
}

/// None if a damaged footer gives a negative offset or size.
fn declared_range(chunk: &ColumnChunkMetaData) -> Option<Range<u64>> {
    let offset = chunk
        .dictionary_page_offset()
        .unwrap_or(chunk.data_page_offset());
    let start = u64::try_from(offset).ok()?;
    let size = u64::try_from(chunk.compressed_size()).ok()?;
    Some(start..start + size)
}

impl TableReader for ParquetFile {
    fn header(&self) -> &Header {
        &self.header
    }

    fn load(&mut self, request: &LoadRequest) -> Result<Loaded> {
        self.draw_on_budget(request)
            .map_err(|overdrawn| too_large(&self.input, &overdrawn))?;
        let file = self.input.open().map_err(|error| self.io_fault(&error))?;
        let mut pass = Pass::new(file);
        let mut loaded = self.load_groups(&mut pass, request)?;
        if loaded.rows < request.enough_rows {
            self.finish_pass(&mut pass, request)?;
            loaded.inputs.push(pass.digest.finish(&self.input.shown));
        }
        Ok(loaded)
    }

    fn may_lack_header(&self) -> bool {
        false
    }

    fn is_nested(&self, column: usize) -> bool {
        let columns = self.metadata.file_metadata().schema_descr().columns();
        columns.get(column).is_some_and(|column| {
            lists::own_path(column)
                .unwrap_or(column.path().parts())
                .len()
                > 1
        })
    }

    fn is_plain(&self, column: usize) -> bool {
        let columns = self.metadata.file_metadata().schema_descr().columns();
        let has_long_lists = self.filled_groups().any(|group| {
            let chunk = self.metadata.row_group(group).columns().get(column);
            chunk.map_or(0, lists::declared_elements) / self.rows_in(group) > LONGEST_PLAIN_LIST
        });
        !has_long_lists
            && columns
                .get(column)
                .is_none_or(|column| Meaning::of(column).is_ok())
    }

    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<FoundCell> {
        rows.iter()
            .map(|&row| FoundCell {
                place: Place::part(&self.input.shown, format!("row {}", row + 1)),
                text: self.text_at(column, row).unwrap_or_default(),
            })
            .collect()
    }
}
