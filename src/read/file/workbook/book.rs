//! Opens a workbook of any kind, and streams the cells of a sheet.

use std::io::Cursor;
use std::ops::ControlFlow;

use bytes::Bytes;
use calamine::{
    Data, DataRef, Dimensions, Error, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets, Xls,
    XlsError, XlsOptions, Xlsb, XlsbError, Xlsx, XlsxError,
};
use zip::ZipArchive;

use crate::diagnostic::{Diagnostic, Place};
use crate::read::columns::value::Cell;
use crate::read::file::{guarded, unreadable};
use crate::read::{InputFile, limits};

pub struct Book(Sheets<Cursor<Bytes>>);

/// A cell that holds something. Rows and columns count from 0.
pub struct Entry<'a> {
    pub row: u32,
    pub column: u32,
    /// Blank only for a formula whose value was never stored.
    pub cell: Cell<'a>,
    pub formula: bool,
}

impl Book {
    pub fn open(input: &InputFile, bytes: &Bytes) -> Result<Self, Diagnostic> {
        let refuse = |observation: &str, remedy: &str| {
            Diagnostic::new(observation)
                .at(Place::file(&input.shown))
                .remedy(remedy)
        };
        let data = || Cursor::new(bytes.clone());
        let open: fn(Cursor<Bytes>) -> Result<Sheets<_>, Error> = if bytes.starts_with(b"PK") {
            let zip = ZipArchive::new(data()).map_err(|error| unreadable(input, &error))?;
            if zip
                .decompressed_size()
                .is_some_and(|size| size > limits::WORKBOOK_BYTES.into())
            {
                let observation = format!(
                    "unpacked, the workbook is past the limit of {} bytes",
                    limits::WORKBOOK_BYTES
                );
                return Err(refuse(&observation, "export the table as CSV or Parquet"));
            }
            let has = |ending: &str| {
                zip.file_names()
                    .flatten()
                    .any(|name| name.to_lowercase().ends_with(ending))
            };
            match () {
                () if has("workbook.bin") => |data| Ok(Sheets::Xlsb(Xlsb::new(data)?)),
                () if has("content.xml") && has("mimetype") => {
                    |data| Ok(Sheets::Ods(Ods::new(data)?))
                }
                () if has("[content_types].xml") => |data| Ok(Sheets::Xlsx(Xlsx::new(data)?)),
                () => {
                    return Err(refuse(
                        "this is a zip archive, and not a workbook",
                        "unpack it, and name the file inside",
                    ));
                }
            }
        } else {
            open_compound_file
        };
        match guarded(input, || open(data()))? {
            Ok(sheets) => Ok(Self(sheets)),
            Err(
                Error::Xlsx(XlsxError::Password)
                | Error::Xlsb(XlsbError::Password)
                | Error::Xls(XlsError::Password)
                | Error::Ods(OdsError::Password),
            ) => Err(refuse(
                "the workbook is protected by a password",
                "save a copy without the password",
            )),
            Err(error) => Err(unreadable(input, &error)),
        }
    }

    /// The name of each worksheet, and whether it is visible.
    pub fn sheets(&self) -> Vec<(String, bool)> {
        let worksheets = self
            .0
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet);
        worksheets
            .map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible))
            .collect()
    }

    /// Visits the cells row by row.
    pub fn visit(
        &mut self,
        sheet: &str,
        mut visitor: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut stops = |(row, column): (u32, u32), value: &DataRef, formula: bool| {
            let written;
            let cell = match value {
                DataRef::Empty if !formula => return false,
                DataRef::Empty => Cell::Blank,
                DataRef::Int(integer) => Cell::Integer(*integer),
                DataRef::Float(number) => Cell::Number(*number),
                DataRef::Bool(truth) => Cell::Boolean(*truth),
                DataRef::SharedString(text) => Cell::Text(text.as_bytes()),
                DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                    Cell::Text(text.as_bytes())
                }
                DataRef::Error(_) => Cell::Text(b"#N/A"),
                DataRef::DateTime(time) if time.is_duration() => Cell::Number(time.as_f64()),
                DataRef::DateTime(time) => {
                    written = match time.to_ymd_hms_milli() {
                        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
                        (year, month, day, h, m, s, _) => {
                            format!("{year}-{month:02}-{day:02} {h:02}:{m:02}:{s:02}")
                        }
                    };
                    Cell::Text(written.as_bytes())
                }
            };
            visitor(Entry {
                row,
                column,
                cell,
                formula,
            })
            .is_break()
        };
        match &mut self.0 {
            Sheets::Xlsx(book) => {
                let mut cells = book.worksheet_cells_reader(sheet)?;
                while let Some(cell) = cells.next_cell_with_formula_metadata()?
                    && !stops(cell.pos, &cell.value, cell.formula.is_some())
                {}
            }
            Sheets::Xlsb(book) => {
                let mut cells = book.worksheet_cells_reader(sheet)?;
                while let Some(cell) = cells.next_cell()?
                    && !stops(cell.get_position(), cell.get_value(), false)
                {}
            }
            held_whole => {
                let (values, formulas) = (
                    held_whole.worksheet_range(sheet)?,
                    held_whole.worksheet_formula(sheet)?,
                );
                let (top, left) = values.start().unwrap_or_default();
                values.cells().any(|(row, column, value)| {
                    let position = (top + row as u32, left + column as u32);
                    stops(
                        position,
                        &borrowed(value),
                        formulas
                            .get_value(position)
                            .is_some_and(|text| !text.is_empty()),
                    )
                });
            }
        }
        Ok(())
    }

    /// The merged areas. Finding them takes another pass over the sheet.
    pub fn merged(&mut self, sheet: &str) -> Result<Vec<Dimensions>, Error> {
        Ok(match &mut self.0 {
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(sheet)?,
            Sheets::Xlsb(book) => book.merge_cells_by_sheet_name(sheet)?,
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(sheet)?,
            Sheets::Ods(_) => Vec::new(),
        })
    }
}

/// An xls workbook, or a newer one that a password has wrapped in the same container.
fn open_compound_file(data: Cursor<Bytes>) -> Result<Sheets<Cursor<Bytes>>, Error> {
    if let Err(XlsxError::Password) = Xlsx::new(data.clone()) {
        return Err(XlsxError::Password.into());
    }
    let mut options = XlsOptions::default();
    options.max_cells = limits::XLS_CELLS;
    Ok(Sheets::Xls(Xls::new_with_options(data, options)?))
}

fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::Int(integer) => DataRef::Int(*integer),
        Data::Float(number) => DataRef::Float(*number),
        Data::Bool(truth) => DataRef::Bool(*truth),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
        Data::DateTime(time) => DataRef::DateTime(*time),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}
