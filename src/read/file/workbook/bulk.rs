//! The memory that a zipped workbook will take, found before the library takes it.

use std::io::{self, BufRead, BufReader, Cursor};

use bytes::Bytes;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

/// The parts of an xlsx or xlsb file that are held whole. Sheets are streamed.
const HELD_PARTS: [&str; 4] = ["sharedstrings.", "styles.", "workbook.", ".rels"];
/// A short shared string takes up to this many times its bytes in the file.
pub const HELD_GROWTH: u64 = 8;
/// An ods sheet is held as a full grid, and copied to be read.
const GRID_CELL_BYTES: u64 = 64;
const GRID_TEXT_COPIES: u64 = 2;

pub type Archive = ZipArchive<Cursor<Bytes>>;

/// What the parts unpack to, with those that are held weighed by the memory that they take.
///
/// The zip library stops at a part that is larger than it says.
pub fn declared(zip: &mut Archive) -> io::Result<u64> {
    let streamed = unpacked(zip, |name| !is_held(name))?;
    Ok(streamed.saturating_add(held(zip)?.saturating_mul(HELD_GROWTH)))
}

/// What the parts that are held whole unpack to.
pub fn held(zip: &mut Archive) -> io::Result<u64> {
    unpacked(zip, is_held)
}

fn unpacked(zip: &mut Archive, counts: fn(&str) -> bool) -> io::Result<u64> {
    let mut bytes: u64 = 0;
    for index in 0..zip.len() {
        let part = zip.by_index_raw(index)?;
        if counts(&part.name()?) {
            bytes = bytes.saturating_add(part.size());
        }
    }
    Ok(bytes)
}

fn is_held(name: &str) -> bool {
    let name = name.to_lowercase();
    HELD_PARTS.iter().any(|held| name.contains(held))
}

/// The bytes of an ods file's sheets as grids, in which one element can stand for a million rows.
pub fn ods_grids(zip: &mut Archive) -> io::Result<u64> {
    let content = zip.by_name("content.xml")?;
    Grids::measure(BufReader::new(content))
}

/// Sizes are floating-point, since the repeats that a file declares can multiply past any integer.
#[derive(Default)]
struct Grids {
    /// Of the sheets that have ended, and of all text.
    bytes: f64,
    /// The rows and columns from A1 that hold all the values of this sheet so far.
    used_rows: f64,
    used_columns: f64,
    /// Where the row and the cell that are being read end.
    row_end: f64,
    column_end: f64,
    row_repeats: f64,
    /// How many cells the one that is being read stands for.
    cell_repeats: f64,
}

impl Grids {
    fn measure(xml: impl BufRead) -> io::Result<u64> {
        let mut reader = Reader::from_reader(xml);
        reader.config_mut().check_end_names = false;
        let mut grids = Self::default();
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            match reader
                .read_event_into(&mut buffer)
                .map_err(io::Error::other)?
            {
                Event::Start(element) | Event::Empty(element) => grids.start(&element),
                Event::Text(text) => grids.add_text(text.len() as f64),
                Event::End(element) => match element.name().as_ref() {
                    "table:table-cell" | "table:covered-table-cell" => grids.cell_repeats = 0.0,
                    "table:table" => grids.end_sheet(),
                    _ => {}
                },
                Event::Eof => return Ok(grids.total() as u64),
                _ => {}
            }
        }
    }

    fn start(&mut self, element: &BytesStart) {
        match element.name().as_ref() {
            "table:table-row" => {
                self.row_repeats = count(element, "table:number-rows-repeated");
                self.row_end += self.row_repeats;
                self.column_end = 0.0;
                self.cell_repeats = 0.0;
            }
            "table:table-cell" | "table:covered-table-cell" => self.start_cell(element),
            "text:s" => self.add_text(count(element, "text:c")),
            _ => {}
        }
    }

    fn start_cell(&mut self, cell: &BytesStart) {
        let columns = count(cell, "table:number-columns-repeated");
        self.column_end += columns;
        self.cell_repeats = 0.0;
        let attributes = cell.attributes_raw();
        if attributes.contains("value") || attributes.contains("table:formula") {
            self.used_rows = self.row_end;
            self.used_columns = self.used_columns.max(self.column_end);
            self.cell_repeats = columns * self.row_repeats;
            // Any text or formula in the attributes is counted once in the part's size, and here for each repeat.
            self.bytes += attributes.len() as f64 * (self.cell_repeats - 1.0);
        }
    }

    fn add_text(&mut self, bytes: f64) {
        self.bytes += bytes * self.cell_repeats * GRID_TEXT_COPIES as f64;
    }

    fn total(&self) -> f64 {
        self.bytes + self.used_rows * self.used_columns * GRID_CELL_BYTES as f64
    }

    fn end_sheet(&mut self) {
        *self = Self {
            bytes: self.total(),
            ..Self::default()
        };
    }
}

/// An attribute that counts repeats, and is 1 where it is left out.
fn count(element: &BytesStart, name: &str) -> f64 {
    let Ok(Some(attribute)) = element.try_get_attribute(name) else {
        return 1.0;
    };
    let value = html_escape::decode_html_entities(&attribute.value);
    value.parse::<u64>().unwrap_or(1).max(1) as f64
}
