//! A long sheet that is read in pieces must give what it gives whole. Expected values are those written into it.

use std::io::{Cursor, Read, Write};

use bytes::Bytes;
use rust_xlsxwriter::{ExcelDateTime, Format};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::*;
use crate::read::columns::Column;
use crate::read::file::reader::ColumnRequest;

const ROWS: u32 = 12_000;

/// Every seventh score is blank, and each region is merged over three rows.
fn long_workbook() -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["score", "region", "day"]).unwrap();
    let day = Format::new().set_num_format("yyyy-mm-dd");
    for row in 1..=ROWS {
        if row % 7 != 0 {
            sheet.write(row, 0, row).unwrap();
        }
        if row % 3 == 1 {
            sheet
                .merge_range(row, 1, row + 2, 1, &region(row), &Format::new())
                .unwrap();
        }
        let date = ExcelDateTime::from_ymd(2025, 1, day_of(row)).unwrap();
        sheet
            .write_datetime_with_format(row, 2, date, &day)
            .unwrap();
    }
    book.save_to_buffer().unwrap()
}

fn region(row: u32) -> String {
    format!("region {}", (row - 1) / 3 % 5)
}

fn day_of(row: u32) -> u8 {
    (row % 28 + 1) as u8
}

fn with_sheet_changed(workbook: &[u8], change: fn(String) -> String) -> Vec<u8> {
    let mut old = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let mut part = old.by_index(index).unwrap();
        let name = part.name().unwrap().into_owned();
        let mut xml = String::new();
        part.read_to_string(&mut xml).unwrap();
        if name.ends_with("sheet1.xml") {
            xml = change(xml);
        }
        new.start_file(name, SimpleFileOptions::default()).unwrap();
        new.write_all(xml.as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}

/// Checks every cell, and tells whether the sheet could be read in pieces.
fn check_cells(bytes: Vec<u8>) -> bool {
    let input = InputFile::in_memory("long.xlsx", Bytes::from(bytes));
    let mut workbook =
        Workbook::open(&input, input.open().unwrap(), &FileOptions::default()).unwrap();
    let kinds = [ColumnKind::Numbers, ColumnKind::Labels, ColumnKind::Labels];
    let columns: Vec<_> = (0..)
        .zip(kinds)
        .map(|(position, kind)| ColumnRequest { position, kind })
        .collect();
    let request = LoadRequest {
        columns: &columns,
        decimal: None,
        enough_rows: usize::MAX,
        threads: 3,
        progress: &|_| {},
    };
    let in_pieces = workbook.cells_in_pieces(workbook.book.as_ref().unwrap(), &request);

    let loaded = workbook.load(&request).unwrap();
    let texts = |column: &Column| {
        let labels = column.clone().into_labels();
        let texts = labels.texts();
        labels
            .codes
            .iter()
            .map(|&code| texts[usize::from(code)].clone())
            .collect::<Vec<_>>()
    };
    let scores = loaded.columns[0]
        .numbers()
        .iter()
        .map(|&score| (!score.is_nan()).then_some(score));
    assert!(scores.eq((1..=ROWS).map(|row| (row % 7 != 0).then_some(f64::from(row)))));
    assert!(
        texts(&loaded.columns[1])
            .into_iter()
            .eq((1..=ROWS).map(region))
    );
    let day = |row| format!("2025-01-{:02}", day_of(row));
    assert!(
        texts(&loaded.columns[2])
            .into_iter()
            .eq((1..=ROWS).map(day))
    );
    in_pieces.is_some()
}

#[test]
fn a_long_sheet_is_read_in_pieces_with_its_strings_dates_blanks_and_merges() {
    assert!(check_cells(long_workbook()));
}

#[test]
fn a_sheet_that_cannot_be_cut_between_rows_is_read_whole() {
    let workbook = long_workbook();
    let changes: [fn(String) -> String; 3] = [
        |xml| xml.replace("<row r=", "<row  r="),
        |xml| xml.replace("<sheetData>", "<sheetData >"),
        |xml| {
            let comment = format!("<!--{}--><row r=\"6000\"", "<row r=\"1\"/>".repeat(40_000));
            xml.replace("<row r=\"6000\"", &comment)
        },
    ];
    for change in changes {
        assert!(!check_cells(with_sheet_changed(&workbook, change)));
    }
}
