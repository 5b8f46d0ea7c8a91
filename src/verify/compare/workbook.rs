//! Names the cells in which two workbooks differ.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::utility::row_col_to_cell;
use zip::ZipArchive;

use super::text::excerpts;
use crate::verify::outcome::Difference;
use crate::verify::spot::{Spot, label};

/// A report's workbook unpacks to a few megabytes. A larger one is not opened.
const MOST_UNPACKED_BYTES: u64 = 64 << 20;
/// Many cells or sheets can point to one long text, so what they hold is limited too.
const MOST_TEXT_BYTES: usize = 64 << 20;
const MOST_SHEETS: usize = 1000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Address {
    sheet: String,
    row: u32,
    column: u16,
}

/// None are named if `found` cannot be read as a workbook.
pub fn compare(file: &str, found: &[u8], expected: &[u8]) -> Vec<Difference> {
    let Some((found, expected)) = cells(found).zip(cells(expected)) else {
        return Vec::new();
    };
    let addresses: BTreeSet<&Address> = found.keys().chain(expected.keys()).collect();
    let difference = |address: &Address| {
        let text =
            |cells: &BTreeMap<Address, String>| cells.get(address).cloned().unwrap_or_default();
        let (found, expected) = excerpts(&text(&found), &text(&expected));
        let spot = Spot {
            section: address.sheet.clone(),
            cell: row_col_to_cell(address.row, address.column),
            ..Spot::default()
        };
        (found != expected).then(|| Difference::Passage {
            file: file.to_owned(),
            spot: Box::new(spot),
            found,
            expected,
        })
    };
    addresses.into_iter().filter_map(difference).collect()
}

fn cells(workbook: &[u8]) -> Option<BTreeMap<Address, String>> {
    check_size(workbook).ok()?;
    let mut workbook = Xlsx::new(Cursor::new(workbook)).ok()?;
    let mut cells = BTreeMap::new();
    let mut text_bytes = 0;
    for sheet in workbook.sheet_names().iter().take(MOST_SHEETS) {
        let mut reader = workbook.worksheet_cells_reader(sheet).ok()?;
        while let Some(cell) = reader.next_cell().ok()? {
            let (row, column) = cell.get_position();
            let text = Data::from(cell.get_value().clone()).to_string();
            text_bytes += text.len() + size_of::<Address>();
            if text_bytes > MOST_TEXT_BYTES || row == u32::MAX {
                return None;
            }
            let address = Address {
                sheet: label(sheet),
                row,
                column: u16::try_from(column)
                    .ok()
                    .filter(|&column| column < u16::MAX)?,
            };
            cells.insert(address, text);
        }
    }
    Some(cells)
}

/// Fails past the limit. The sizes that an archive states may be false, so its files are unpacked to count them.
fn check_size(workbook: &[u8]) -> io::Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(workbook))?;
    let mut allowed = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        allowed -= io::copy(&mut archive.by_index(index)?.take(allowed), &mut io::sink())?;
        if allowed == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
    }
    Ok(())
}
