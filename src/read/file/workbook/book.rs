//! Opens a workbook of any kind, and streams the cells of a sheet.

use std::io::{self, Cursor};
use std::ops::ControlFlow;

use bytes::Bytes;
use calamine::{
    Data, DataRef, Dimensions, Error, ExcelDateTime, Ods, OdsError, Reader, SheetType,
    SheetVisible, Sheets, Xls, XlsError, XlsOptions, Xlsb, XlsbError, Xlsx, XlsxError,
};
use zip::ZipArchive;

use super::bulk::{self, Archive};
use super::markup::{self, Markup};
use crate::diagnostic::Diagnostic;
use crate::read::columns::value::RawValue;
use crate::read::file::budget::{Budget, Overdrawn};
use crate::read::file::errors::{failed, file_fault, guarded, unreadable};
use crate::read::file::input_file::{InputFile, OpenFile};
use crate::read::limits;

pub struct Book {
    sheets: Sheets<OpenFile>,
    budget: Budget,
    /// The bytes that the budget was charged for opening it.
    bulk: u64,
}

/// A cell that holds something. Rows and columns count from 0.
pub struct SheetCell<'a> {
    pub row: u32,
    pub column: u32,
    /// Blank only for a formula whose value was never stored.
    pub value: RawValue<'a>,
    pub is_formula: bool,
}

pub struct SheetTab {
    pub name: String,
    pub visible: bool,
}

#[derive(Clone, Copy)]
enum BookFormat {
    Xlsx,
    Xlsb,
    Ods,
    /// An xls workbook, or a newer one that a password has wrapped in the same container.
    CompoundFile,
}

impl Book {
    pub fn open(input: &InputFile, bytes: &Bytes) -> Result<Self, Diagnostic> {
        let format = BookFormat::of(input, bytes)?;
        let bulk = format
            .draw_on_budget(bytes, &input.budget)
            .map_err(|error| failed(input, &error))?;
        match guarded(input, || format.open(bytes))? {
            Ok(sheets) => Ok(Self {
                sheets,
                budget: input.budget.clone(),
                bulk,
            }),
            Err(
                Error::Xlsx(XlsxError::Password)
                | Error::Xlsb(XlsbError::Password)
                | Error::Xls(XlsError::Password)
                | Error::Ods(OdsError::Password),
            ) => Err(file_fault(
                &input.shown,
                "the workbook is protected by a password",
                "save a copy without the password",
            )),
            Err(error) => Err(unreadable(input, &error)),
        }
    }

    /// Opens a copy of the xlsx workbook `input`, which is open and paid for.
    pub fn of_piece(input: &InputFile, copy: OpenFile) -> Option<Self> {
        Some(Self {
            sheets: Sheets::Xlsx(Xlsx::new(copy).ok()?),
            budget: input.budget.clone(),
            bulk: 0,
        })
    }

    pub fn is_xlsx(&self) -> bool {
        matches!(self.sheets, Sheets::Xlsx(_))
    }

    /// The worksheets, without sheets of charts or macros.
    pub fn sheets(&self) -> Vec<SheetTab> {
        let sheets = self.sheets.sheets_metadata().iter();
        sheets
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .map(|sheet| SheetTab {
                name: sheet.name.clone(),
                visible: sheet.visible == SheetVisible::Visible,
            })
            .collect()
    }

    /// Gives a function that charges for the bytes of cells that are held beside the workbook.
    pub fn holder(&self) -> impl Fn(u64) -> Result<(), Overdrawn> + use<> {
        let budget = self.budget.clone();
        let bulk = self.bulk;
        move |bytes| budget.unpack_to(bulk + bytes)
    }

    /// Visits the cells row by row.
    pub fn visit(
        &mut self,
        sheet: &str,
        mut visitor: impl FnMut(SheetCell) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        match &mut self.sheets {
            Sheets::Xlsx(book) => {
                let mut cells = book.worksheet_cells_reader(sheet)?;
                while let Some(cell) = cells.next_cell_with_formula_metadata()? {
                    let is_formula = cell.formula.is_some();
                    if visit_cell(&mut visitor, cell.pos, &cell.value, is_formula).is_break() {
                        break;
                    }
                }
            }
            Sheets::Xlsb(book) => {
                let mut cells = book.worksheet_cells_reader(sheet)?;
                while let Some(cell) = cells.next_cell()? {
                    if visit_cell(&mut visitor, cell.get_position(), cell.get_value(), false)
                        .is_break()
                    {
                        break;
                    }
                }
            }
            held_whole => {
                let values = held_whole.worksheet_range(sheet)?;
                let formulas = held_whole.worksheet_formula(sheet)?;
                let (top, left) = values.start().unwrap_or_default();
                for (row, column, value) in values.cells() {
                    let position = (top + row as u32, left + column as u32);
                    let is_formula = formulas
                        .get_value(position)
                        .is_some_and(|text| !text.is_empty());
                    if visit_cell(&mut visitor, position, &borrowed(value), is_formula).is_break() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// How to read a sheet's markup from the workbook's bytes. The binary formats have none.
    pub fn markup_reader(&self) -> fn(&Bytes, &str) -> io::Result<Markup> {
        match self.sheets {
            Sheets::Xlsx(_) => markup::of_xlsx,
            Sheets::Ods(_) => markup::of_ods,
            Sheets::Xlsb(_) | Sheets::Xls(_) => |_, _| Ok(Markup::default()),
        }
    }

    /// The merged areas, which in ods only the markup has. Finding them takes another pass over the sheet.
    pub fn merged(&mut self, bytes: &Bytes, sheet: &str) -> Result<Vec<Dimensions>, Error> {
        Ok(match &mut self.sheets {
            Sheets::Xlsx(_) if !markup::may_have_merges(bytes, sheet)? => Vec::new(),
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(sheet)?,
            Sheets::Xlsb(book) => book.merge_cells_by_sheet_name(sheet)?,
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(sheet)?,
            Sheets::Ods(_) => Vec::new(),
        })
    }
}

impl BookFormat {
    fn of(input: &InputFile, bytes: &Bytes) -> Result<Self, Diagnostic> {
        let is_zip = bytes.starts_with(b"PK");
        if !is_zip {
            return Ok(Self::CompoundFile);
        }
        let zip = ZipArchive::new(Cursor::new(bytes.clone()))
            .map_err(|error| unreadable(input, &error))?;
        if zip
            .decompressed_size()
            .is_some_and(|size| size > limits::WORKBOOK_BYTES.into())
        {
            let observation = format!(
                "unpacked, the workbook is past the limit of {} bytes",
                limits::WORKBOOK_BYTES
            );
            return Err(file_fault(
                &input.shown,
                &observation,
                "export the table as CSV or Parquet",
            ));
        }
        let has = |ending: &str| {
            zip.file_names()
                .flatten()
                .any(|name| name.to_lowercase().ends_with(ending))
        };
        if has("workbook.bin") {
            Ok(Self::Xlsb)
        } else if has("content.xml") && has("mimetype") {
            Ok(Self::Ods)
        } else if has("[content_types].xml") {
            Ok(Self::Xlsx)
        } else {
            Err(file_fault(
                &input.shown,
                "this is a zip archive, and not a workbook",
                "unpack it, and name the file inside",
            ))
        }
    }

    /// Gives the bytes that opening the workbook will take.
    fn draw_on_budget(self, bytes: &Bytes, budget: &Budget) -> io::Result<u64> {
        if let Self::CompoundFile = self {
            return Ok(0);
        }
        let mut zip = Archive::new(Cursor::new(bytes.clone()))?;
        let mut bulk = bulk::declared(&mut zip)?;
        budget.unpack_to(bulk)?;
        if let Self::Ods = self {
            bulk = bulk.saturating_add(bulk::ods_grids(&mut zip)?);
            budget.unpack_to(bulk)?;
        }
        Ok(bulk)
    }

    fn open(self, bytes: &Bytes) -> Result<Sheets<OpenFile>, Error> {
        let file = || -> OpenFile { Box::new(Cursor::new(bytes.clone())) };
        match self {
            Self::Xlsx => Ok(Sheets::Xlsx(Xlsx::new(file())?)),
            Self::Xlsb => Ok(Sheets::Xlsb(Xlsb::new(file())?)),
            Self::Ods => Ok(Sheets::Ods(Ods::new(file())?)),
            Self::CompoundFile => {
                if let Err(XlsxError::Password) = Xlsx::new(file()) {
                    return Err(XlsxError::Password.into());
                }
                let mut options = XlsOptions::default();
                options.max_cells = limits::XLS_CELLS;
                Ok(Sheets::Xls(Xls::new_with_options(file(), options)?))
            }
        }
    }
}

/// Shows `visitor` a cell, unless it holds nothing.
fn visit_cell(
    visitor: &mut impl FnMut(SheetCell) -> ControlFlow<()>,
    (row, column): (u32, u32),
    data: &DataRef,
    is_formula: bool,
) -> ControlFlow<()> {
    let date;
    let value = match data {
        DataRef::Empty if !is_formula => return ControlFlow::Continue(()),
        DataRef::Empty => RawValue::Blank,
        DataRef::Int(integer) => RawValue::Integer(*integer),
        DataRef::Float(number) => RawValue::Number(*number),
        DataRef::Bool(truth) => RawValue::Boolean(*truth),
        DataRef::SharedString(text) => RawValue::Text(text.as_bytes()),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            RawValue::Text(text.as_bytes())
        }
        DataRef::Error(_) => RawValue::Text(b"#N/A"),
        DataRef::DateTime(time) if time.is_duration() => RawValue::Number(time.as_f64()),
        DataRef::DateTime(time) => {
            date = date_text(time);
            RawValue::Text(date.as_bytes())
        }
    };
    visitor(SheetCell {
        row,
        column,
        value,
        is_formula,
    })
}

/// A date, with its time of day unless that is midnight.
fn date_text(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    if hour == 0 && minute == 0 && second == 0 {
        return date;
    }
    format!("{date} {hour:02}:{minute:02}:{second:02}")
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
