//! A scratch folder in which to run the binary.
#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod tamper;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const THREE_LINES: &str = "sources: [data.csv]\noutcome: outcome\nmodels: [score]\n";
/// Five of its six pairs of a positive and a negative are in order, so its AUC is 5/6.
pub const FIVE_ROWS: &str = "score,outcome\n0.9,1\n0.6,0\n0.45,1\n0.3,0\n0.1,0\n";

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with report.yaml and data.csv.
    pub fn with(spec: &str, data: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write("report.yaml", spec).write("data.csv", data);
        folder
    }

    /// A copy of one of the examples.
    pub fn example(name: &str) -> Self {
        let folder = Self::new();
        for entry in fs::read_dir(repository().join("examples").join(name))
            .unwrap()
            .flatten()
        {
            if entry.path().is_file() {
                fs::copy(entry.path(), folder.path("").join(entry.file_name())).unwrap();
            }
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The text of report.md, with the words of each link in its place.
    pub fn words(&self) -> String {
        let page = self.read("report/report.md");
        let mut parts = page.split("](#");
        let mut words = parts.next().unwrap().to_owned();
        for part in parts {
            words.remove(words.rfind('[').unwrap());
            words += part.split_once(')').unwrap().1;
        }
        words.replace('\u{a0}', " ")
    }

    /// Rewrites every text file of the report, as a checkout may.
    pub fn end_report_lines_with(&self, line_end: &str) {
        for entry in walkdir::WalkDir::new(self.path("report")) {
            let path = entry.unwrap().into_path();
            if let Ok(text) = fs::read_to_string(&path) {
                fs::write(path, text.replace("\r\n", "\n").replace('\n', line_end)).unwrap();
            }
        }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_liftreport"));
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let output = self.command(arguments).output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        Run {
            code: output.status.code().unwrap(),
            stdout,
            stderr,
        }
    }

    /// Builds report.yaml into report/, which must succeed, and gives its results.
    pub fn build(&self) -> Value {
        let run = self.run(&["build", "report.yaml"]);
        assert_eq!(run.code, 0, "{}", run.stderr);
        self.results()
    }

    pub fn results(&self) -> Value {
        serde_json::from_str(&self.read("report/results.json")).unwrap()
    }

    /// Builds report.yaml, which must be refused with nothing written, and gives the message.
    pub fn refusal(&self) -> String {
        let run = self.run(&["build", "report.yaml"]);
        assert_eq!(run.code, 2, "{run:?}");
        assert!(!self.path("report").exists(), "a failed build wrote files");
        run.stderr
    }
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[track_caller]
pub fn assert_close(found: &Value, expected: f64, tolerance: f64) {
    let number = found
        .as_f64()
        .unwrap_or_else(|| panic!("expected {expected}, found {found}"));
    assert!(
        (number - expected).abs() <= tolerance * expected.abs().max(1.0),
        "expected {expected}, found {number}"
    );
}
