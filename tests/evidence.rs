//! What the evidence section says was read, and that a checkout of a report does not block the next build.

mod common;

use common::{FIVE_ROWS, Folder, THREE_LINES};
use rust_xlsxwriter::Workbook;
use serde_json::json;

/// A workbook with a sheet for each name and its comma-separated lines.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, lines) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (line, row) in lines.lines().zip(0..) {
            sheet.write_row(row, 0, line.split(',')).unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

/// The cells of the first row of a Markdown table that has `passage`.
fn row_with(folder: &Folder, passage: &str) -> Vec<String> {
    let markdown = folder.read("report/report.md").replace('\\', "");
    let evidence = markdown.rsplit("Evidence").next().unwrap();
    let mut rows = evidence.lines().filter(|line| line.starts_with('|'));
    let row = rows.find(|row| row.contains(passage)).unwrap();
    let cells = row.trim_matches('|').split('|');
    cells.map(|cell| cell.trim().replace('*', "")).collect()
}

#[test]
fn a_join_has_its_sheet_and_its_matches() {
    let spec = "sources: [{path: book.xlsx, sheet: Scores, join: \
                [{path: book.xlsx, sheet: Buyers, on: key, unmatched: negative}]}]\n\
                outcome: bought\nmodels: score";
    let book = workbook(&[
        ("Scores", "key,score\na,0.9\nb,0.6\nc,0.45\nd,0.3\ne,0.1"),
        ("Buyers", "key,bought\na,1\nc,1\ny,1\nz,1\nx,1\nw,1"),
    ]);
    let folder = Folder::new();
    folder.write("report.yaml", spec).write("book.xlsx", book);
    assert_eq!(
        folder.build()["sources"][0]["joins"],
        json!([{"sheets": ["Buyers"], "rows": 6, "matched": 2, "unmatched": 3, "unused": 4, "summed": 0, "only_refunds": 0}])
    );
    assert_eq!(
        row_with(&folder, "Buyers"),
        ["book.xlsx", "Buyers", "2", "3", "book.xlsx", "6", "4"]
    );
}

#[test]
fn each_sheet_of_a_folder_of_workbooks_is_listed() {
    let folder = Folder::new();
    folder
        .write("report.yaml", THREE_LINES.replace("data.csv", "parts"))
        .write("parts/1.xlsx", workbook(&[("North", FIVE_ROWS)]))
        .write(
            "parts/2.xlsx",
            workbook(&[("South", "score,outcome\n0.2,0")]),
        );
    folder.build();
    assert_eq!(row_with(&folder, "North")[1], "“North” and “South”");
}

#[test]
fn control_rows_count_as_used() {
    let data = "score,outcome,mailed\n0.9,1,1\n0.6,0,1\n0.4,1,1\n0.2,0,1\n0.8,1,0\n0.3,0,0\n,0,0\n";
    let folder = Folder::with(&format!("{THREE_LINES}treatment: mailed"), data);
    folder.build();
    // Used, and of those the treated and the control; then read, no outcome and no score.
    assert_eq!(
        row_with(&folder, "| score")[1..],
        ["6", "4", "2", "7", "0", "1"]
    );
}

#[test]
fn other_line_ends_do_not_block_the_next_build() {
    for line_end in ["\r\n", "\n"] {
        let spec = format!("{THREE_LINES}formats: [html, md, csv]");
        let folder = Folder::with(&spec, FIVE_ROWS);
        folder.build();
        folder.end_report_lines_with(line_end);

        folder.write("report.yaml", format!("{THREE_LINES}title: Again"));
        folder.build();
        assert!(!folder.path("report/tables/all-cutoffs.csv").exists());

        let edited = folder.read("report/report.md").replace('\n', line_end) + "Mine";
        folder.write("report/report.md", edited);
        assert_eq!(folder.run(&["build", "report.yaml"]).code, 2);
    }
}
