//! Small inputs that stand for far more than memory holds, or for work without end.

mod common;

use std::io::{Cursor, Write};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::data_type::DoubleType;
use parquet::file::metadata::{ParquetMetaDataBuilder, ParquetMetaDataWriter};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use sha2::{Digest, Sha256};
use zip::write::{SimpleFileOptions, ZipWriter};

use common::{FIVE_ROWS, Folder, THREE_LINES};

#[track_caller]
fn assert_past_a_limit(spec: &str, data: impl AsRef<[u8]>) {
    let refusal = Folder::with(spec, data).refusal();
    assert!(refusal.contains("past the limit"), "{refusal}");
}

fn ods_cell(text: &str) -> String {
    format!(
        "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
    )
}

fn ods_row(repeats: usize, cells: &str) -> String {
    format!("<table:table-row table:number-rows-repeated=\"{repeats}\">{cells}</table:table-row>")
}

/// [`FIVE_ROWS`], and then `more` rows.
fn ods(more: &str) -> Vec<u8> {
    let row = |line: &str| ods_row(1, &line.split(',').map(ods_cell).collect::<String>());
    let rows: String = FIVE_ROWS.lines().map(row).collect();
    let content = format!("<table:table table:name=\"S\">{rows}{more}</table:table>");
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_ods_sheet_is_weighed_by_its_values_and_not_by_its_empty_cells() {
    let blanks = "<table:table-cell table:number-columns-repeated=\"1000\"/>";
    let empty_rows = ods_row(999_000, blanks);
    Folder::with(THREE_LINES, ods(&empty_rows)).build();

    let far_cell = ods_row(1, &format!("{blanks}{}", ods_cell("x")));
    assert_past_a_limit(THREE_LINES, ods(&(empty_rows + &far_cell)));
    let long_text = ods_cell(&"x".repeat(30_000));
    assert_past_a_limit(THREE_LINES, ods(&ods_row(999_000, &long_text)));
}

fn xlsx(rows: u32, outcome: &str) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["score", "outcome"]).unwrap();
    for row in 1..=rows {
        sheet.write(row, 0, 0.5).unwrap();
        sheet.write(row, 1, outcome).unwrap();
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn shared_strings_are_weighed_before_they_are_read() {
    // In the zip's directory, a part's unpacked size stands this far before its name.
    const SIZE_BEFORE_NAME: usize = 22;
    let mut file = xlsx(1, "yes");
    let name = memchr::memmem::rfind(&file, b"xl/sharedStrings.xml").unwrap();
    file[name - SIZE_BEFORE_NAME..][..4].copy_from_slice(&500_000_000_u32.to_le_bytes());
    assert_past_a_limit(THREE_LINES, file);
}

#[test]
fn a_shared_string_counts_each_time_that_it_is_used() {
    assert_past_a_limit(THREE_LINES, xlsx(10_000, &"x".repeat(32_000)));
}

#[test]
fn parquet_rows_are_counted_before_they_are_read() {
    let schema = "message m { required double score; required double outcome; }";
    let schema = Arc::new(parse_message_type(schema).unwrap());
    let mut file = Vec::new();
    let mut writer = SerializedFileWriter::new(&mut file, schema, Arc::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    while let Some(mut column) = group.next_column().unwrap() {
        let values = column.typed::<DoubleType>();
        values.write_batch(&[0.0, 1.0], None, None).unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    let metadata = writer.close().unwrap();

    // A reader goes by the last footer.
    let group = metadata.row_group(0).clone().into_builder();
    let huge = ParquetMetaDataBuilder::new(metadata.file_metadata().clone())
        .add_row_group(group.set_num_rows(500_000_000).build().unwrap())
        .build();
    ParquetMetaDataWriter::new(&mut file, &huge)
        .finish()
        .unwrap();
    assert_past_a_limit(THREE_LINES, file);
}

#[test]
fn yaml_that_nests_or_expands_without_bound_is_refused() {
    let doubling = |level| format!(" a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1);
    let aliases: String = (1..60).map(doubling).collect();
    for (more, message) in [
        (
            format!("title: {}", "[ \"]\", ".repeat(6000)),
            "past the limit",
        ),
        (
            format!("cover:\n a0: &a0 [x, x]\n{aliases}"),
            "past the limit",
        ),
        (format!("title:\n{}a", "- ".repeat(3000)), "recursion limit"),
    ] {
        let refusal = Folder::with(&format!("{THREE_LINES}{more}"), FIVE_ROWS).refusal();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_note_of_any_nesting_builds() {
    for opener in [">", "- ", "1. ", "*a ", "> - "] {
        let note = format!("{}innermost{}", opener.repeat(3000), " a*".repeat(3000));
        let spec = format!("{THREE_LINES}notes: {{summary: '{note}'}}");
        let folder = Folder::with(&spec, FIVE_ROWS);
        folder.build();
        assert!(folder.read("report/report.md").contains("innermost"));
    }
}

fn nested_loops() -> String {
    let start = format!("{{% for c in '{}' %}}", "x".repeat(1000));
    format!("## title\n{}{}", start.repeat(6), "{% endfor %}".repeat(6))
}

#[test]
fn nested_loops_stop_a_build() {
    for name in ["own/en/front.md", "own/page.html"] {
        let folder = Folder::with(&format!("{THREE_LINES}templates: own"), FIVE_ROWS);
        folder.write(name, nested_loops());
        assert!(folder.refusal().contains("limit on a template's work"));
    }
}

#[test]
fn nested_loops_in_a_received_report_stop_verify() {
    let spec = format!("{THREE_LINES}templates: own\nformats: [md]");
    let folder = Folder::with(&spec, FIVE_ROWS);
    folder.write("own/en/front.md", "## title\nA title");
    let mut results = folder.build();
    let loops = nested_loops();
    let hash: String = Sha256::digest(&loops)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    results["attachments"][0]["base64"] = BASE64_STANDARD.encode(&loops).into();
    results["inputs"][1]["sha256"] = hash.into();
    results["inputs"][1]["bytes"] = loops.len().into();
    folder.write("report/results.json", results.to_string());
    folder.write("own/en/front.md", loops);

    let run = folder.run(&["verify", "report", "--data", "."]);
    assert_eq!(run.code, 2, "{run:?}");
    assert!(run.stderr.contains("limit on a template's work"), "{run:?}");
}
