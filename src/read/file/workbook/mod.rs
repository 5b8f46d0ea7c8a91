//! Workbooks: xlsx, xlsm, xlsb, xls and ods.

mod area;
mod body;
mod book;
mod survey;

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;

use bytes::Bytes;

use super::digest::Digest;
use super::{Grid, Loaded, Options, Request, Spot, guarded, unreadable};
use crate::diagnostic::{Diagnostic, Error, Place, Result};
use crate::read::columns::Kind;
use crate::read::file::header::Header;
use crate::read::{InputFile, limits};
use area::address;
use body::Body;
use book::Book;
use survey::Site;

pub struct Workbook {
    input: InputFile,
    /// The workbook and its bytes, until they are loaded.
    unread: Option<(Book, Bytes)>,
    site: Site,
    body: Body,
}

impl Workbook {
    pub fn open(input: &InputFile, file: File, options: &Options) -> Result<Self> {
        let mut bytes = Vec::new();
        file.take(limits::WORKBOOK_BYTES)
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(input, &error))?;
        let bytes = Bytes::from(bytes);
        let mut book = Book::open(input, &bytes)?;
        let site = survey::find(&mut book, input, options)?;
        Ok(Self {
            input: input.clone(),
            unread: Some((book, bytes)),
            site,
            body: Body::default(),
        })
    }

    fn place(&self, row: u32, column: u32) -> Place {
        Place::part(
            &self.input.shown,
            format!(
                "sheet \"{}\", cell {}",
                self.site.sheet,
                address(row, column)
            ),
        )
    }

    /// Fills `body`, and says whether a totals row was dropped.
    fn read_body(&mut self, book: &mut Book, request: &Request) -> Result<bool, calamine::Error> {
        let (site, mut overflow) = (&self.site, ControlFlow::Continue(()));
        let positions: Vec<usize> = request
            .columns
            .iter()
            .map(|(position, _)| *position)
            .collect();
        let table = site.table_columns(&positions);
        let mut body = Body::new(positions.iter().map(|&position| site.column(position)));
        book.visit(&site.sheet, |entry| match entry.row {
            row if row > *site.body.rows.end() || body.rows.len() > request.enough_rows => {
                ControlFlow::Break(())
            }
            row if row < *site.body.rows.start()
                || site.bounded && !site.body.columns.contains(&entry.column) =>
            {
                ControlFlow::Continue(())
            }
            _ => {
                overflow = body.add(&entry, &table);
                overflow
            }
        })?;
        if overflow.is_break() {
            return Err(calamine::Error::Msg(
                "its text is past the limit on a workbook's unpacked size",
            ));
        }
        if request.is_preview() {
            body.rows
                .truncate(body.second_table().unwrap_or(usize::MAX));
        }
        let had_totals = body.trim_end();
        if body.has_blank() && body.rows.len() <= request.enough_rows {
            body.fill_merged(&book.merged(&site.sheet)?);
        }
        self.body = body;
        Ok(had_totals)
    }

    fn faults(&self, request: &Request) -> Vec<Diagnostic> {
        let kinds = || request.columns.iter().map(|(_, kind)| *kind);
        let uncomputed =
            self.body
                .columns
                .iter()
                .zip(kinds())
                .filter_map(|(kept, kind)| {
                    let fault = Diagnostic::new(
                    "this formula has no stored value, because the workbook was never calculated",
                )
                .at(self.place(
                    kept.uncomputed_row(kind == Kind::Numbers && !request.is_preview())?,
                    kept.column,
                ));
                    Some(fault.remedy(
                        "open the workbook in Excel or LibreOffice, recalculate and save it",
                    ))
                });
        // Only a table of numbers can be told from words under it.
        let is_doubted = !self.site.bounded && kinds().any(|kind| kind == Kind::Numbers);
        let second_table = self
            .body
            .second_table()
            .filter(|_| is_doubted)
            .map(|index| {
                let (site, rows) = (&self.site, &self.body.rows);
                let first = address(site.body.rows.start().saturating_sub(1), site.column(0));
                let last = address(
                    rows[index - 1].number,
                    site.column(site.header.names.len() - 1),
                );
                Diagnostic::new("a second table or a note starts here, under the first")
                    .at(self.place(rows[index].number, site.column(0)))
                    .remedy(format!(
                        "say which cells to read: add `range: {first}:{last}` to the source"
                    ))
            });
        uncomputed.chain(second_table).collect()
    }
}

impl Grid for Workbook {
    fn header(&self) -> &Header {
        &self.site.header
    }

    fn load(&mut self, request: &Request) -> Result<Loaded> {
        let (mut book, bytes) = self.unread.take().expect("a file is loaded once");
        let (input, digest) = (self.input.clone(), Digest::default());
        let (read, ()) = rayon::join(
            || guarded(&input, || self.read_body(&mut book, request)),
            || digest.update(&bytes),
        );
        let had_totals = read?.map_err(|error| unreadable(&input, &error))?;
        (request.progress)(digest.bytes());
        Error::check(self.faults(request))?;
        let (mut columns, rows) = (request.empty_columns(), self.body.rows.len());
        for (column, kept) in columns.iter_mut().zip(&self.body.columns) {
            column.extend((0..rows).map(|row| self.body.cell(kept, row)));
        }
        Ok(Loaded {
            columns,
            rows,
            totals_rows: had_totals.into(),
            inputs: vec![digest.finish(&input)],
        })
    }

    fn look_up(&self, column: usize, rows: &[usize]) -> Vec<Spot> {
        let Some(kept) = self
            .body
            .columns
            .iter()
            .find(|kept| kept.column == self.site.column(column))
        else {
            return Vec::new();
        };
        let spot = |&row: &usize| {
            (
                self.place(self.body.rows[row].number, kept.column),
                self.body.cell(kept, row).text().into_owned(),
            )
        };
        rows.iter().map(spot).collect()
    }

    fn visible_sheets(&self) -> Vec<String> {
        let sheets = self.unread.iter().flat_map(|(book, _)| book.sheets());
        sheets
            .filter(|(_, visible)| *visible)
            .map(|(name, _)| name)
            .collect()
    }

    fn sheet(&self) -> Option<&str> {
        Some(&self.site.sheet)
    }
}
