//! Each format, as the binary writes it.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use calamine::{Reader, Xlsx};
use common::{FIVE_ROWS, Folder, THREE_LINES, assert_close};
use pulldown_cmark::{Event, Options, Parser, Tag};
use walkdir::WalkDir;

const EVERY_FORMAT: [&str; 4] = [
    "build",
    "report.yaml",
    "--format",
    "html,md,xlsx,csv,docx,pptx",
];

fn built(folder: Folder) -> Folder {
    let run = folder.run(&EVERY_FORMAT);
    assert_eq!(run.code, 0, "{}", run.stderr);
    folder
}

fn files(folder: &Folder) -> BTreeMap<PathBuf, Vec<u8>> {
    let out = folder.path("report");
    let paths = WalkDir::new(&out)
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file());
    paths
        .map(|path| {
            (
                path.strip_prefix(&out).unwrap().to_owned(),
                fs::read(path).unwrap(),
            )
        })
        .collect()
}

#[test]
fn every_format_has_the_same_bytes_on_any_number_of_threads() {
    let build = |threads: &str, zone: &str| {
        let folder = Folder::example("titanic");
        let output = folder
            .command(&EVERY_FORMAT)
            .env("RAYON_NUM_THREADS", threads)
            .env("TZ", zone)
            .output()
            .unwrap();
        assert!(output.status.success());
        files(&folder)
    };
    let one = build("1", "UTC");
    let several = build("5", "Asia/Tokyo");
    assert!(one.len() > 10 && one.keys().eq(several.keys()));
    for (path, bytes) in &one {
        assert!(*bytes == several[path], "{} differs", path.display());
    }
}

#[test]
fn markdown_shows_every_chart_file_and_no_other_image() {
    let folder = built(Folder::with(THREE_LINES, FIVE_ROWS));
    let markdown = folder.read("report/report.md");
    let image = |event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(PathBuf::from(&*dest_url)),
        _ => None,
    };
    let mut shown: Vec<PathBuf> = Parser::new_ext(&markdown, Options::ENABLE_TABLES)
        .filter_map(image)
        .collect();
    shown.sort();
    assert!(!shown.is_empty());
    assert_eq!(
        shown,
        files(&folder)
            .into_keys()
            .filter(|path| path.starts_with("charts"))
            .collect::<Vec<_>>()
    );
}

#[test]
fn inline_charts_need_no_files() {
    let folder = built(Folder::with(
        &format!("{THREE_LINES}markdown_charts: inline\n"),
        FIVE_ROWS,
    ));
    assert!(folder.read("report/report.md").contains("<div><svg "));
    assert!(!folder.path("report/charts").exists());
}

#[test]
fn the_full_cut_off_table_has_a_line_for_each_score() {
    let folder = built(Folder::with(THREE_LINES, FIVE_ROWS));
    let table = folder.read("report/tables/all-cutoffs.csv");
    let lines: Vec<Vec<&str>> = table
        .lines()
        .map(|line| line.split(',').collect())
        .collect();
    assert!(lines.iter().all(|fields| fields.len() == lines[0].len()));
    let counts: Vec<String> = lines[1..]
        .iter()
        .map(|fields| fields[2..5].join(" "))
        .collect();
    assert_eq!(
        counts,
        ["0.9 1 0", "0.6 1 1", "0.45 2 1", "0.3 2 2", "0.1 2 3"]
    );
    assert_close(
        &folder.results()["evaluations"][0]["cutoffs"][2]["lift"],
        lines[3].last().unwrap().parse().unwrap(),
        0.0,
    );
}

#[test]
fn a_name_is_neither_formula_nor_markup_in_any_format() {
    const NAME: &str = "=SUM(1,2)<img src=x>";
    let spec = THREE_LINES.replace("[score]", &format!("[{{column: score, name: '{NAME}'}}]"));
    let folder = built(Folder::with(&format!("{spec}title: '{NAME}'\n"), FIVE_ROWS));
    for (path, bytes) in files(&folder) {
        match path.extension().and_then(|ending| ending.to_str()) {
            Some("csv") => {
                let mut reader = csv::ReaderBuilder::new()
                    .has_headers(false)
                    .from_reader(&bytes[..]);
                assert!(
                    reader
                        .records()
                        .all(|line| line.unwrap().iter().all(|field| !field.starts_with('=')))
                );
            }
            Some("html" | "svg") => assert!(
                !String::from_utf8(bytes).unwrap().contains("<img"),
                "{}",
                path.display()
            ),
            _ => {}
        }
    }
    assert!(
        folder
            .read("report/tables/all-cutoffs.csv")
            .contains(&format!("\"'{NAME}\""))
    );

    let markdown = folder.read("report/report.md");
    let is_image = |event| matches!(event, Event::Html(html) | Event::InlineHtml(html) if html.contains("<img"));
    assert!(!Parser::new_ext(&markdown, Options::ENABLE_TABLES).any(is_image));

    let mut workbook: Xlsx<_> = calamine::open_workbook(folder.path("report/report.xlsx")).unwrap();
    assert_eq!(
        workbook.worksheet_range_at(0).unwrap().unwrap()[(0, 0)],
        NAME
    );
    for sheet in workbook.sheet_names() {
        assert_eq!(
            workbook
                .worksheet_formula(&sheet)
                .unwrap()
                .used_cells()
                .count(),
            0,
            "{sheet}"
        );
    }
}

#[test]
fn the_library_gives_in_memory_what_it_writes() {
    use liftreport::{Format, Job};

    let formats = [Format::Html, Format::Md, Format::Xlsx, Format::Csv];
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    let job = || Job::from_file(folder.path("report.yaml")).unwrap();
    let report = job().formats(formats).build().unwrap();
    let written = report.write(folder.path("report")).unwrap();

    let mut in_memory =
        BTreeMap::from([("results.json".to_owned(), report.results_json().to_vec())]);
    for format in formats {
        let files = report.render(format).unwrap();
        in_memory.extend(files.into_iter().map(|file| (file.path, file.bytes)));
    }
    assert_eq!(in_memory.len(), written.len());
    for (path, bytes) in &in_memory {
        assert!(
            fs::read(folder.path("report").join(path)).unwrap() == *bytes,
            "{path}"
        );
    }

    // A spec that does not list csv still gives every cut-off: a heading and five distinct scores.
    let tables = job()
        .formats([Format::Html])
        .build()
        .unwrap()
        .render(Format::Csv)
        .unwrap();
    let cutoffs = tables.last().unwrap();
    assert_eq!(cutoffs.bytes, in_memory["tables/all-cutoffs.csv"]);
    assert_eq!(str::from_utf8(&cutoffs.bytes).unwrap().lines().count(), 6);
}
