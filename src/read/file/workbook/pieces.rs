//! Reads a long xlsx sheet on several threads.
//!
//! calamine reads a sheet from its start, and only out of a workbook. So the sheet's XML is cut between rows, and each
//! thread opens a copy of the workbook in which one piece after another stands for the sheet.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use memchr::memmem;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::book::Book;
use super::bulk::{self, Archive};
use super::markup;
use crate::read::file::input_file::InputFile;
use crate::read::limits;
use crate::read::parallel::{self, lock};

/// The most bytes in a piece, with the XML around its rows.
const PIECE_BYTES: usize = limits::READ_BYTES;
/// A shorter sheet is read before the copies would be open.
const LONG_FROM_BYTES: u64 = 4 * PIECE_BYTES as u64;
/// The sheet is unpacked on one thread, which can feed no more than these.
const MOST_THREADS: u64 = 6;

const ROWS_START: &[u8] = b"<sheetData>";
const ROWS_END: &[u8] = b"</sheetData>";
/// A piece starts only at a row that says which it is.
const NUMBERED_ROW: &[u8] = b"<row r=\"";

pub struct LongSheet<'a> {
    input: &'a InputFile,
    archive: Archive,
    path: String,
    threads: usize,
}

#[derive(Default)]
struct PieceTask<T> {
    xml: Vec<u8>,
    read: Option<T>,
}

impl<'a> LongSheet<'a> {
    /// None if the sheet is read as soon in one piece.
    pub fn find(input: &'a InputFile, bytes: &Bytes, sheet: &str, threads: usize) -> Option<Self> {
        let mut archive = Archive::new(Cursor::new(bytes.clone())).ok()?;
        let path = markup::sheet_path(&mut archive, sheet).ok()??;
        let size = archive.by_name(&path).ok()?.size();
        // Each thread reads the shared strings again, and holds them.
        let held = bulk::held(&mut archive).ok()?.max(1);
        let worth_reading = size / held;
        let room_to_hold = input.budget.spare_bytes() / held.saturating_mul(bulk::HELD_GROWTH);
        let threads = MOST_THREADS
            .min(worth_reading)
            .min(room_to_hold)
            .min(threads as u64);
        let found = Self {
            input,
            archive,
            path,
            threads: threads as usize,
        };
        (size >= LONG_FROM_BYTES && threads > 1).then_some(found)
    }

    /// Has `read` take each piece as the sheet of a book, and gives its results to `append` in order.
    ///
    /// None if either gives None, or if the XML is not laid out as is usual. The sheet must then be read whole.
    pub fn read<T: Default + Send>(
        &self,
        read: impl Fn(&mut Book) -> Option<T> + Sync,
        mut append: impl FnMut(T) -> Option<()> + Send,
    ) -> Option<()> {
        let blank = BlankCopy::of(self.archive.clone(), &self.path).ok()?;
        let mut archive = self.archive.clone();
        let mut cutter = Cutter::new(archive.by_name(&self.path).ok()?)?;
        let idle_copies = Mutex::new(Vec::new());
        let read_piece = |xml: &[u8]| {
            let idle = lock(&idle_copies).pop();
            let mut copy = idle.or_else(|| blank.open(self.input))?;
            let piece = read(copy.with_sheet(xml));
            lock(&idle_copies).push(copy);
            piece
        };

        let mut appended = Some(());
        parallel::pipeline(
            self.threads,
            |task: &mut PieceTask<T>| cutter.next(&mut task.xml),
            |task| task.read = read_piece(&task.xml),
            |task| {
                appended = task.read.take().and_then(&mut append);
                parallel::break_if(appended.is_none())
            },
        );
        appended
    }
}

/// Cuts a sheet's XML into pieces that each read as a sheet.
struct Cutter<R> {
    xml: R,
    /// All that stands before the first row.
    head: Vec<u8>,
    /// What was read and is in no piece yet. None after the last piece.
    rest: Option<Vec<u8>>,
}

impl<R: Read> Cutter<R> {
    fn new(mut xml: R) -> Option<Self> {
        let mut head = vec![0; PIECE_BYTES / 2];
        xml.read_exact(&mut head).ok()?;
        let rows_start = memmem::find(&head, ROWS_START)? + ROWS_START.len();
        let rest = Some(head.split_off(rows_start));
        Some(Self { xml, head, rest })
    }

    /// False after the last piece.
    ///
    /// A piece that cannot be cut is the last. It reads as a sheet only if it holds the true end of the rows.
    fn next(&mut self, piece: &mut Vec<u8>) -> bool {
        let Some(rest) = self.rest.take() else {
            return false;
        };
        piece.clear();
        piece.extend_from_slice(&self.head);
        piece.extend_from_slice(&rest);
        let room = PIECE_BYTES - ROWS_END.len() - piece.len();
        let filled = (&mut self.xml).take(room as u64).read_to_end(piece);

        let cut = memmem::rfind(piece, NUMBERED_ROW).filter(|&cut| cut > self.head.len());
        if let (Ok(_), Some(cut)) = (filled, cut) {
            self.rest = Some(piece.split_off(cut));
            piece.extend_from_slice(ROWS_END);
        }
        true
    }
}

/// The workbook without its other sheets, and with room for a piece in place of this one.
struct BlankCopy {
    bytes: Vec<u8>,
    room: Range<usize>,
}

impl BlankCopy {
    fn of(mut archive: Archive, path: &str) -> io::Result<Self> {
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        copy.start_file(path, stored)?;
        // calamine stops at the end of the rows. One byte more keeps it from the checksum, which no piece would match.
        copy.write_all(&vec![b' '; PIECE_BYTES + 1])?;
        for index in 0..archive.len() {
            let part = archive.by_index_raw(index)?;
            let name = part.name()?;
            if name != path && !name.contains("/worksheets/") && !name.contains("/media/") {
                copy.raw_copy_file(part)?;
            }
        }
        let mut copy = copy.finish_into_readable()?;
        let start = copy
            .by_name(path)?
            .data_start()
            .ok_or(io::ErrorKind::InvalidData)? as usize;
        Ok(Self {
            bytes: copy.into_inner().into_inner(),
            room: start..start + PIECE_BYTES,
        })
    }

    fn open(&self, input: &InputFile) -> Option<OpenCopy> {
        let file = SharedFile(Arc::new(Mutex::new(Cursor::new(self.bytes.clone()))));
        let book = Book::of_piece(input, Box::new(file.clone()))?;
        Some(OpenCopy {
            book,
            file,
            room: self.room.clone(),
        })
    }
}

struct OpenCopy {
    book: Book,
    file: SharedFile,
    room: Range<usize>,
}

impl OpenCopy {
    fn with_sheet(&mut self, xml: &[u8]) -> &mut Book {
        let mut file = lock(&self.file.0);
        let (piece, padding) = file.get_mut()[self.room.clone()].split_at_mut(xml.len());
        piece.copy_from_slice(xml);
        padding.fill(b' ');
        &mut self.book
    }
}

/// A file in memory that can be changed while a book has it open.
#[derive(Clone)]
struct SharedFile(Arc<Mutex<Cursor<Vec<u8>>>>);

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        lock(&self.0).read(buffer)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        lock(&self.0).seek(position)
    }
}
