//! Compares a CSV file with what is written to it, line by line, since the table of every cut-off can run to gigabytes.

use std::io::{self, BufRead, Read, Write};

use super::page::row_name;
use crate::verify::outcome::Difference;
use crate::verify::spot::{Spot, label};

/// How much longer than the expected line a line is read, to quote it.
const EXTRA_BYTES: u64 = 4096;

/// The first cell in which `found` differs from what `write` writes. Line ends may differ.
pub fn compare(
    file: &str,
    found: impl BufRead + Send,
    write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Option<Difference> {
    let mut lines = SameLines {
        found,
        found_line: Vec::new(),
        expected_line: Vec::new(),
        headings: Vec::new(),
        row: 0,
    };
    // The last line is empty on both sides, unless the file goes on.
    let outcome = write(&mut lines).and_then(|()| lines.compare_line());
    outcome.is_err().then(|| lines.difference(file))
}

/// Fails at the first line written that is not the reader's next.
struct SameLines<R> {
    found: R,
    found_line: Vec<u8>,
    expected_line: Vec<u8>,
    headings: Vec<String>,
    /// The headings are row 0.
    row: usize,
}

impl<R: BufRead> SameLines<R> {
    fn compare_line(&mut self) -> io::Result<()> {
        self.found_line.clear();
        let longest = self.expected_line.len() as u64 + EXTRA_BYTES;
        (&mut self.found)
            .take(longest)
            .read_until(b'\n', &mut self.found_line)?;
        if content(&self.found_line) != content(&self.expected_line) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        if self.row == 0 {
            self.headings = cells(&self.expected_line);
        }
        self.row += 1;
        self.expected_line.clear();
        Ok(())
    }

    fn difference(&self, file: &str) -> Difference {
        let file = file.to_owned();
        let found = cells(&self.found_line);
        let expected = cells(&self.expected_line);
        let mut columns = 0..found.len().max(expected.len());
        let Some(column) = columns.find(|&column| found.get(column) != expected.get(column)) else {
            return Difference::File { file };
        };
        let cell = |cells: &[String]| {
            cells
                .get(column)
                .map(|cell| label(cell))
                .unwrap_or_default()
        };
        let spot = Spot {
            row: (self.row > 0).then_some(self.row),
            row_name: row_name(&expected[..column]),
            column: cell(&self.headings),
            ..Spot::default()
        };
        Difference::Passage {
            file,
            spot: Box::new(spot),
            found: cell(&found),
            expected: cell(&expected),
        }
    }
}

impl<R: BufRead> Write for SameLines<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line_end = memchr::memchr(b'\n', bytes);
        let taken = line_end.map_or(bytes.len(), |end| end + 1);
        self.expected_line.extend_from_slice(&bytes[..taken]);
        if line_end.is_some() {
            self.compare_line()?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The line without its end, and whether it has one.
fn content(line: &[u8]) -> (&[u8], bool) {
    match line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")) {
        Some(text) => (text, true),
        None => (line, false),
    }
}

fn cells(line: &[u8]) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(line);
    let record = reader.byte_records().flatten().next().unwrap_or_default();
    record
        .iter()
        .map(|cell| String::from_utf8_lossy(cell).into_owned())
        .collect()
}
