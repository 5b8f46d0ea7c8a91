//! What a build does to its output folder.

mod common;

use std::fmt::Write;
use std::fs;
use std::process::Stdio;

use common::{FIVE_ROWS, Folder, THREE_LINES};

fn names_in(folder: &Folder, path: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(path)).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn build(folder: &Folder, options: &[&str]) {
    let run = folder.run(&[&["build", "report.yaml"], options].concat());
    assert_eq!(run.code, 0, "{}", run.stderr);
}

/// Distinct scores, so that the full cut-off table takes a while to write.
fn many_rows() -> String {
    (0..100_000).fold("score,outcome\n".to_owned(), |mut data, row| {
        writeln!(data, "{row},{}", u8::from(row % 7 == 0)).unwrap();
        data
    })
}

#[test]
fn a_build_beside_the_data_removes_only_its_own_stale_formats() {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    folder.write("charts/mine.svg", "mine");
    build(&folder, &["--out", ".", "--format", "html,md,xlsx,csv"]);
    build(&folder, &["--out", ".", "--format", "html"]);
    let expected = [
        ".liftreport-files",
        "charts",
        "data.csv",
        "report.html",
        "report.yaml",
        "results.json",
    ];
    assert_eq!(names_in(&folder, ""), expected);
    assert_eq!(names_in(&folder, "charts"), ["mine.svg"]);
}

#[test]
fn someone_elses_file_stops_the_build() {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    folder.write("report/report.html", "mine");
    let run = folder.run(&["build", "report.yaml"]);
    assert_eq!(run.code, 2);
    assert!(
        run.stderr
            .contains("would replace report.html, which liftreport did not write"),
        "{}",
        run.stderr
    );
    assert_eq!(names_in(&folder, "report"), ["report.html"]);
    assert_eq!(folder.read("report/report.html"), "mine");
}

#[test]
fn an_input_is_never_replaced() {
    let folder = Folder::new();
    folder.write(
        "report.yaml",
        THREE_LINES.replace("data.csv", "tables/all-cutoffs.csv"),
    );
    folder.write("tables/all-cutoffs.csv", FIVE_ROWS);
    let run = folder.run(&["build", "report.yaml", "--out", ".", "--format", "csv"]);
    assert_eq!(run.code, 2);
    assert!(
        run.stderr.contains("is one of its inputs"),
        "{}",
        run.stderr
    );
    assert_eq!(folder.read("tables/all-cutoffs.csv"), FIVE_ROWS);
}

#[test]
fn a_build_that_is_killed_while_it_writes_leaves_the_earlier_report() {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    build(&folder, &["--format", "html"]);
    let report = || ["report/report.html", "report/results.json"].map(|name| folder.read(name));
    let earlier = report();

    folder.write("data.csv", many_rows());
    let mut child = folder
        .command(&["build", "report.yaml", "--format", "html,csv"])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let staged = folder.path("report/.liftreport-work/new/tables/all-cutoffs.csv");
    while !staged.exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    // On a busy machine the build may get past this file before it is stopped.
    assert!(!staged.exists() || report() == earlier);

    build(&folder, &["--format", "html"]);
    assert_eq!(
        names_in(&folder, "report"),
        [".liftreport-files", "report.html", "results.json"]
    );
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_leaves_the_earlier_report() {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    build(&folder, &["--format", "html"]);
    let earlier = folder.read("report/report.html");

    folder.write("report.yaml", format!("{THREE_LINES}title: Later\n"));
    let script = "trap '' XFSZ; ulimit -f 40; exec \"$0\" build report.yaml";
    let mut limited = std::process::Command::new("sh");
    let output = limited
        .args(["-c", script, env!("CARGO_BIN_EXE_liftreport")])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("free some space")
    );
    assert!(folder.read("report/report.html") == earlier);
    assert_eq!(
        names_in(&folder, "report"),
        [".liftreport-files", "report.html", "results.json"]
    );
}

#[cfg(windows)]
#[test]
fn a_report_that_is_held_open_stays_whole_until_it_is_closed() {
    use std::os::windows::fs::OpenOptionsExt;

    /// Others may read the file, but neither replace nor remove it.
    const FILE_SHARE_READ: u32 = 1;
    let out = "報告 書";
    let options = ["--out", out, "--format", "html,md,xlsx"];
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    let contents = || {
        let entries = walkdir::WalkDir::new(folder.path(out)).sort_by_file_name();
        let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
        paths
            .map(|path| (fs::read(&path).ok(), path))
            .collect::<Vec<_>>()
    };
    build(&folder, &options);
    let earlier = contents();

    folder.write("data.csv", format!("{FIVE_ROWS}0.05,1\n"));
    let workbook = folder.path(out).join("report.xlsx");
    let held = fs::File::options()
        .read(true)
        .share_mode(FILE_SHARE_READ)
        .open(workbook)
        .unwrap();
    let run = folder.run(&[&["build", "report.yaml"], &options[..]].concat());
    assert_eq!(run.code, 2, "{run:?}");
    assert!(run.stderr.contains("close any program"), "{run:?}");
    assert!(contents() == earlier, "{:?}", names_in(&folder, out));

    drop(held);
    build(&folder, &options);
    assert_eq!(folder.run(&["verify", out]).code, 0);
}
