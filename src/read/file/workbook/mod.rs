//! Workbooks: xlsx, xlsm, xlsb, xls and ods.
//!
//! `book` streams the cells of any of them. `survey` picks the sheet by the `top` rows of each, which gives the
//! table's `site`, and `body` keeps the cells under its header. `bulk` weighs a file before it is opened, and
//! a long sheet is read in `pieces`.

mod area;
mod body;
mod book;
mod bulk;
mod markup;
mod pieces;
mod site;
mod survey;
#[cfg(test)]
mod tests;
mod top;

use std::io::{self, Read};
use std::ops::ControlFlow;

use bytes::Bytes;

use super::digest::Digest;
use super::errors::{failed, guarded, unreadable};
use super::header::Header;
use super::input_file::{InputFile, OpenFile};
use super::reader::{FileOptions, FoundCell, LoadRequest, Loaded, TableReader};
use crate::diagnostic::{Diagnostic, Error, Place, Result};
use crate::read::columns::ColumnKind;
use crate::read::{limits, parallel};
use area::address;
use body::TableBody;
use book::Book;
use markup::Markup;
use pieces::LongSheet;
use site::TableSite;

pub struct Workbook {
    input: InputFile,
    /// None once it is loaded.
    book: Option<Book>,
    /// The file, until it is loaded.
    bytes: Bytes,
    site: TableSite,
    body: TableBody,
}

impl Workbook {
    pub fn open(input: &InputFile, file: OpenFile, options: &FileOptions) -> Result<Self> {
        let mut bytes = Vec::new();
        file.take(limits::WORKBOOK_BYTES)
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(input, &error))?;
        let bytes = Bytes::from(bytes);
        let mut book = Book::open(input, &bytes)?;
        let site = survey::find(&mut book, input, options)?;
        Ok(Self {
            input: input.clone(),
            book: Some(book),
            bytes,
            site,
            body: TableBody::default(),
        })
    }

    fn place(&self, row: u32, column: u32) -> Place {
        let cell = format!(
            "sheet \"{}\", cell {}",
            self.site.sheet,
            address(row, column)
        );
        Place::part(&self.input.shown, cell)
    }

    /// The table's rows, without what stands under them.
    fn read_body(
        &self,
        book: &mut Book,
        request: &LoadRequest,
    ) -> Result<TableBody, calamine::Error> {
        let mut body = match self.cells_in_pieces(book, request) {
            Some(body) => body,
            None => self.cells_under_header(book, request)?,
        };
        if request.is_preview()
            && let Some(start) = body.second_table()
        {
            body.rows.truncate(start);
        }
        body.trim_end();
        if body.has_blank() && body.rows.len() <= request.enough_rows {
            body.fill_merged(&book.merged(&self.bytes, &self.site.sheet)?);
        }
        Ok(body)
    }

    /// The same as `cells_under_header`. None for a sheet that is short, unusual or faulty.
    fn cells_in_pieces(&self, book: &Book, request: &LoadRequest) -> Option<TableBody> {
        if request.is_preview() || !book.is_xlsx() {
            return None;
        }
        let sheet = LongSheet::find(&self.input, &self.bytes, &self.site.sheet, request.threads)?;
        let hold = book.holder();
        let mut body = self.empty_body(request);
        sheet.read(
            |piece| {
                guarded(&self.input, || self.cells_under_header(piece, request))
                    .ok()?
                    .ok()
            },
            |piece| {
                body.append(piece)?;
                hold(body.bytes()).ok()
            },
        )?;
        Some(body)
    }

    fn empty_body(&self, request: &LoadRequest) -> TableBody {
        let positions = request.positions().into_iter();
        TableBody::new(positions.map(|position| self.site.column(position)))
    }

    fn cells_under_header(
        &self,
        book: &mut Book,
        request: &LoadRequest,
    ) -> Result<TableBody, calamine::Error> {
        let site = &self.site;
        let table_columns = site.table_columns(&request.positions());
        let mut body = self.empty_body(request);
        let hold = book.holder();
        let mut held = Ok(());
        let mut charged = 0;
        book.visit(&site.sheet, |cell| {
            if cell.row > *site.body.rows.end() || body.rows.len() > request.enough_rows {
                return ControlFlow::Break(());
            }
            let is_above = cell.row < *site.body.rows.start();
            let is_beside = site.bounded && !site.body.columns.contains(&cell.column);
            if !is_above && !is_beside {
                body.add(&cell, &table_columns);
            }
            if body.bytes() > charged + limits::READ_BYTES as u64 {
                charged = body.bytes();
                held = hold(charged);
            }
            parallel::break_if(held.is_err())
        })?;
        held.map_err(io::Error::from)?;
        Ok(body)
    }

    fn uncomputed_formulas(&self, request: &LoadRequest, markup: &Markup) -> Vec<Diagnostic> {
        let observation =
            "this formula has no stored value, because the workbook was never calculated";
        let remedy = "open the workbook in Excel or LibreOffice, recalculate and save it";
        let mut faults = Vec::new();
        for (kept, wanted) in self.body.columns.iter().zip(request.columns) {
            let doubt_zeros = wanted.kind == ColumnKind::Numbers && !request.is_preview();
            if let Some(row) = kept.uncomputed_row(doubt_zeros, markup.awaits_calculation) {
                faults.push(
                    Diagnostic::new(observation)
                        .at(self.place(row, kept.column))
                        .remedy(remedy),
                );
            }
        }
        faults
    }

    fn second_table(&self, request: &LoadRequest) -> Option<Diagnostic> {
        let site = &self.site;
        // Only a table of numbers can be told from words under it.
        let has_numbers = request
            .columns
            .iter()
            .any(|column| column.kind == ColumnKind::Numbers);
        if site.bounded || !has_numbers {
            return None;
        }
        let start = self.body.second_table()?;
        let header_row = site.body.rows.start().saturating_sub(1);
        let last_row = self.body.rows[start - 1].number;
        let first = address(header_row, site.column(0));
        let last = address(last_row, site.column(site.header.names.len() - 1));
        let fault = Diagnostic::new("a second table or a note starts here, under the first")
            .at(self.place(self.body.rows[start].number, self.body.rows[start].start))
            .remedy(format!(
                "say which cells to read: add `range: {first}:{last}` to the source"
            ));
        Some(fault)
    }
}

impl TableReader for Workbook {
    fn header(&self) -> &Header {
        &self.site.header
    }

    fn load(&mut self, request: &LoadRequest) -> Result<Loaded> {
        let mut book = self.book.take().expect("a file is loaded once");
        let digest = Digest::default();
        let read_markup = book.markup_reader();
        let (body, markup) = rayon::join(
            || guarded(&self.input, || self.read_body(&mut book, request)),
            || {
                digest.update(&self.bytes);
                read_markup(&self.bytes, &self.site.sheet)
            },
        );
        self.bytes = Bytes::new();
        self.body = body?.map_err(|error| match error {
            calamine::Error::Io(error) => failed(&self.input, &error),
            error => unreadable(&self.input, &error),
        })?;
        let markup = markup.map_err(|error| unreadable(&self.input, &error))?;
        if !markup.merged.is_empty() {
            self.body.fill_merged(&markup.merged);
        }
        (request.progress)(digest.bytes());

        let mut faults = self.uncomputed_formulas(request, &markup);
        faults.extend(self.second_table(request));
        Error::check(faults)?;

        let rows = self.body.rows.len();
        let mut columns = request.empty_columns();
        for (column, kept) in columns.iter_mut().zip(&self.body.columns) {
            column.extend((0..rows).map(|row| self.body.value(kept, row)));
        }
        let filtered = self
            .body
            .rows
            .iter()
            .filter(|row| markup.is_filtered(row.number));
        Ok(Loaded {
            columns,
            rows,
            totals_rows: self.body.had_totals.into(),
            filtered_rows: filtered.count() as u64,
            inputs: vec![digest.finish(&self.input.shown)],
        })
    }

    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<FoundCell> {
        let column = self.site.column(column);
        let Some(kept) = self.body.columns.iter().find(|kept| kept.column == column) else {
            return Vec::new();
        };
        rows.iter()
            .map(|&row| FoundCell {
                place: self.place(self.body.rows[row].number, column),
                text: self.body.value(kept, row).text().into_owned(),
            })
            .collect()
    }

    fn visible_sheets(&self) -> Vec<String> {
        let sheets = self.book.iter().flat_map(Book::sheets);
        sheets
            .filter(|sheet| sheet.visible)
            .map(|sheet| sheet.name)
            .collect()
    }

    fn sheet(&self) -> Option<&str> {
        Some(&self.site.sheet)
    }
}
