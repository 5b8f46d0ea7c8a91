use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};

use super::*;

/// A sheet from lines of cells between bars. A leading apostrophe keeps a number as text, as in Excel.
fn sheet(name: &str, lines: &str) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    for (line, row) in lines.lines().zip(0..) {
        for (text, column) in line.split('|').zip(0..) {
            if !text.is_empty() {
                write_cell(&mut sheet, row, column, text);
            }
        }
    }
    sheet
}

fn write_cell(sheet: &mut Worksheet, row: u32, column: u16, text: &str) {
    let written = if let Ok(number) = text.parse::<f64>() {
        sheet.write(row, column, number)
    } else if text == "TRUE" {
        sheet.write(row, column, true)
    } else if text.starts_with('#') {
        sheet.write(row, column, Formula::new("=NA()").set_result(text))
    } else if text.starts_with('=') {
        sheet.write(row, column, Formula::new(text))
    } else {
        sheet.write(row, column, text.trim_start_matches('\''))
    };
    written.unwrap();
}

fn workbook(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for sheet in sheets {
        workbook.push_worksheet(sheet);
    }
    workbook.save_to_buffer().unwrap()
}

pub fn one_sheet(lines: &str) -> Vec<u8> {
    workbook([sheet("Data", lines)])
}

const TABLE: &str = "score|outcome\n0.9|1\n0.1|0";

#[test]
fn a_table_is_found_among_titles_side_tables_and_notes() {
    let lines = "Q3\n\n|score|outcome||cut-off\n|0.9|TRUE||0.5\n|'0,6|'0\n\n|#N/A|1\n|0.1|0\n||||7\nTotal|1.6|2\n\nSource: CRM";
    let dataset = read_one(
        SPEC,
        workbook([sheet("Cover", "Read me"), sheet("Data", lines)]),
    )
    .unwrap();
    let reading = &dataset.readings[0];
    assert_eq!(rows(&dataset.tables[0]), "+0.9 -0.6 +NaN -0.1");
    assert_eq!(reading.sheet.as_deref(), Some("Data"));
    assert_eq!(reading.rows, 5);
    assert_eq!(reading.totals_rows, 1);
}

#[test]
fn the_sheet_must_be_clear() {
    let both = || {
        workbook([
            sheet("Train", TABLE),
            sheet("Test", "outcome|score\n1|5\n0|4"),
        ])
    };
    assert_refused(read_one(SPEC, both()), &["\"Train\", \"Test\"", "sheet:"]);
    assert_eq!(
        first_rows(read_one(&with_source("sheet: test"), both())),
        "+5 -4"
    );
    assert_refused(
        read_one(&with_source("sheet: Tests"), both()),
        &["did you mean \"Test\""],
    );
    let mut hidden = sheet("Old", TABLE);
    hidden.set_hidden(true);
    assert_refused(
        read_one(SPEC, workbook([sheet("Cover", "Read me"), hidden])),
        &["hidden sheets (\"Old\")"],
    );
}

#[test]
fn a_second_table_needs_a_range() {
    let bytes = one_sheet(&format!("{TABLE}\n\nb0|b1\n0.3|1"));
    assert_refused(
        read_one(SPEC, &bytes),
        &["second table", "cell A5", "range: A1:B3"],
    );
    assert_eq!(
        first_rows(read_one(&with_source("range: A1:B3"), &bytes)),
        "+0.9 -0.1"
    );
}

#[test]
fn formulas_that_were_never_computed_are_not_zeros() {
    assert_refused(
        read_one(SPEC, one_sheet("score|outcome\n=1/2|1\n=1/3|0")),
        &["formula", "cell A2"],
    );
}

#[test]
fn a_fault_names_its_cell() {
    assert_refused(
        read_one(SPEC, one_sheet("\n|score|outcome\n|0.9|1\n|high|0")),
        &["\"high\"", "sheet \"Data\", cell B4"],
    );
}

#[test]
fn a_merged_cell_holds_for_all_its_rows() {
    let mut merged = sheet("Data", "score|outcome|region\n3|1\n2|0\n1|0");
    merged
        .merge_range(1, 2, 2, 2, "north", &Format::new())
        .unwrap();
    let dataset = read_one(&format!("{SPEC}segments: [region]"), workbook([merged])).unwrap();
    assert_eq!(
        names(&dataset.tables[0].segments[0]),
        ["north", "north", ""]
    );
}

#[test]
fn without_a_header_columns_count_from_the_first_of_the_table() {
    let spec = "sources: [{path: data, header: false}]\noutcome: 2\nmodels: [1]";
    assert_eq!(
        first_rows(read_one(spec, one_sheet("\n|0.9|1\n|0.1|0"))),
        "+0.9 -0.1"
    );
}

/// The fixtures are written by LibreOffice, in tests/fixtures/input/make.py.
#[test]
fn older_formats_give_the_same_rows_and_dates() {
    for file in ["scores.xls", "scores.ods"] {
        let dataset = read_one(&format!("{SPEC}period: day"), fixture(file)).unwrap();
        assert_eq!(rows(&dataset.tables[0]), "+0.9 -0.6 +NaN -0.3 -0.1");
        assert_eq!(
            dataset.tables[0].period.as_ref().unwrap().names,
            ["2023-12-31", "2024-01-15", "2024-02-01", ""]
        );
    }
}

#[test]
fn rows_that_a_filter_hides_are_used_and_counted() {
    let mut filtered = sheet("R&D", "score|outcome\n3|1\n2|0\n1|1");
    filtered.autofilter(0, 0, 3, 1).unwrap();
    filtered.set_row_hidden(2).unwrap();
    let dataset = read_one(SPEC, workbook([sheet("Notes", "a"), filtered])).unwrap();
    assert_eq!(rows(&dataset.tables[0]), "+3 -2 +1");
    assert_eq!(dataset.readings[0].filtered_rows, 1);
}

#[test]
fn ods_has_merged_cells_and_filters_too() {
    let cell = |text: &str, more: &str| {
        format!(
            r#"<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let row = |texts: [&str; 2], last: &str, more: &str| {
        let cells = texts.map(|text| cell(text, "")).concat();
        format!("<table:table-row {more}>{cells}{last}</table:table-row>")
    };
    let content = [
        r#"<office:document-content><table:table table:name="Data">"#,
        r#"<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>"#,
        &row(["score", "outcome"], &cell("x", ""), ""),
        &row(
            ["3", "1"],
            &cell("north", r#"table:number-rows-spanned="2""#),
            "",
        ),
        &row(["2", "0"], "<table:covered-table-cell/>", ""),
        &row(
            ["1", "0"],
            "<table:table-cell/>",
            r#"table:visibility="filter""#,
        ),
        "</table:table></office:document-content>",
    ];
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content.concat()),
    ] {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    let dataset = read_one(
        &format!("{SPEC}segments: [x]"),
        archive.finish().unwrap().into_inner(),
    )
    .unwrap();
    assert_eq!(
        names(&dataset.tables[0].segments[0]),
        ["north", "north", ""]
    );
    assert_eq!(dataset.readings[0].filtered_rows, 1);
}

#[test]
fn cells_that_only_look_like_scores_are_refused_by_their_address() {
    for (last_row, cell, flaw) in [
        ("TRUE|0", "cell A4", "true or false among numbers"),
        ("=A2/2|0", "cell A4", "never calculated"),
        ("\n|see the notes", "cell B5", "a note starts here"),
    ] {
        let fault = read_one(SPEC, one_sheet(&format!("{TABLE}\n{last_row}")));
        let message = fault.unwrap_err().to_string();
        assert!(
            message.contains(cell) && message.contains(flaw),
            "{message}"
        );
    }
    let flags = read_one(SPEC, one_sheet("score|outcome\nTRUE|1\n0|0")).unwrap();
    assert_eq!(rows(&flags.tables[0]), "+1 -0");
}
