//! Permissions, pipes, full disks and the limits that a system sets on files.
#![cfg(unix)]

mod common;

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Output};

use common::{FIVE_ROWS, Folder, THREE_LINES};

const FROM_PARTS: &str = "sources: [parts]\noutcome: outcome\nmodels: [score]\n";
/// With this, a write fails as on a full disk.
const NO_SPACE: &str = "trap '' XFSZ; ulimit -f 0";

/// Runs liftreport in a shell, after `setting`.
fn run_after(folder: &Folder, setting: &str, arguments: &str) -> Output {
    Command::new("sh")
        .args(["-c", &format!("{setting}; \"$0\" {arguments}")])
        .arg(env!("CARGO_BIN_EXE_liftreport"))
        .current_dir(folder.path(""))
        .output()
        .unwrap()
}

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().permissions().mode() & 0o777
}

fn files_in(folder: &Folder, name: &str) -> usize {
    let entries = folder.path(name).read_dir().unwrap().flatten();
    entries.filter(|entry| entry.path().is_file()).count()
}

#[test]
fn a_rebuild_keeps_the_permissions_of_each_file() {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    folder.build();
    let modes = [
        ("report/report.html", 0o600),
        ("report/results.json", 0o440),
        ("report/report.md", 0o666),
    ];
    for (name, mode) in modes {
        fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
    }
    folder.build();
    for (name, expected) in modes {
        assert_eq!(mode(&folder, name), expected, "{name}");
    }
}

#[test]
fn a_pipe_is_refused_wherever_a_file_is_named() {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    folder.write("logo.yaml", format!("{THREE_LINES}logo: pipe.png"));
    folder.write("own.yaml", format!("{THREE_LINES}templates: own"));
    folder.write("own/style.css", "");
    let pipes = [folder.path("pipe.png"), folder.path("own/page.html")];
    assert!(
        Command::new("mkfifo")
            .args(pipes)
            .status()
            .unwrap()
            .success()
    );
    for arguments in [
        "build pipe.png",
        "build logo.yaml",
        "build own.yaml --out out",
        "init pipe.png --spec new.yaml",
        "sql pipe.png --dialect postgres --table t --out out",
        "verify pipe.png --data .",
    ] {
        let run = folder.run(&arguments.split(' ').collect::<Vec<_>>());
        assert_eq!(run.code, 2, "{arguments}");
        assert!(run.stderr.contains("not an ordinary file"), "{run:?}");
    }
}

#[test]
fn a_report_is_not_written_into_its_source() {
    let folder = Folder::new();
    folder.write("parts.yaml", FROM_PARTS);
    folder.write("parts/a.csv", FIVE_ROWS);
    folder.write("elsewhere/b.csv", format!("{FIVE_ROWS}0.2,0\n"));
    symlink("../elsewhere", folder.path("parts/linked")).unwrap();
    for out in ["parts", "parts/new/report", "elsewhere"] {
        let run = folder.run(&["build", "parts.yaml", "--out", out]);
        assert_eq!(run.code, 2, "{out}");
        assert!(run.stderr.contains("one of its sources"), "{run:?}");
    }
    assert_eq!(folder.path("parts").read_dir().unwrap().count(), 2);
    assert_eq!(folder.run(&["build", "parts.yaml", "--out", "."]).code, 0);
}

#[test]
fn a_rebuild_reads_more_parts_than_may_be_open() {
    let folder = Folder::new();
    folder.write("report.yaml", FROM_PARTS);
    for part in 0..300 {
        folder.write(
            &format!("parts/{part}.csv"),
            format!("{FIVE_ROWS}{part},0\n"),
        );
    }
    for _ in 0..2 {
        let output = run_after(&folder, "ulimit -n 256", "build report.yaml");
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn a_full_disk_leaves_no_empty_file_and_keeps_the_old_one() {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    let sql = "sql report.yaml --dialect postgres --table t --out counted";
    assert!(run_after(&folder, "true", sql).status.success());
    let query = folder.read("counted/counts.sql");

    for arguments in [sql, "init data.csv --spec new.yaml", "templates own"] {
        let output = run_after(&folder, NO_SPACE, arguments);
        assert_eq!(output.status.code(), Some(2), "{output:?}");
    }
    assert_eq!(folder.read("counted/counts.sql"), query);
    assert_eq!(files_in(&folder, "counted"), 2);
    assert_eq!(files_in(&folder, ""), 2);
    assert_eq!(files_in(&folder, "own"), 0);

    for arguments in ["schema > out", "completions bash > out"] {
        let output = run_after(&folder, NO_SPACE, arguments);
        assert_eq!(output.status.code(), Some(2), "{output:?}");
    }
}
