//! Writes the record of a verification, and the report as this release makes it from the data.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;
use tera::{Context, Tera};

use super::data_folder::shown;
use super::outcome::Verification;
use super::stored::{PAGE_FILE, RESULTS_FILE, Stored};
use super::voice::Voice;
use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Place, Result, printable};
use crate::output::{self, Content, Entry};
use crate::pipeline::Report;
use crate::plain_file;
use crate::report::templates;

const PAGE: &str = include_str!("../../templates/record/page.html");
const RECORD_FILE: &str = "verification.html";
const REPORT_FOLDER: &str = "recomputed";
/// One changed row can move thousands of cells, and the record is for printing.
const MOST_DIFFERENCES: usize = 200;

/// Refuses a folder whose files the record would replace, or pass for.
pub fn check_folder(out: &Path, stored: &Stored) -> Result<(), Diagnostic> {
    let holds_a_report = [PAGE_FILE, RESULTS_FILE]
        .iter()
        .any(|file| out.join(file).exists());
    let is_in_the_report = stored.is_folder() && real(out).starts_with(real(&stored.path));
    if holds_a_report || is_in_the_report {
        return Err(
            Diagnostic::new("the record would be written into the folder of a report")
                .at(Place::path(out))
                .remedy("name a new folder with --out"),
        );
    }
    Ok(())
}

/// Without links, as far as it exists.
fn real(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let mut existing = path
        .ancestors()
        .filter_map(|above| above.canonicalize().ok());
    existing.next().unwrap_or_default()
}

pub struct Record<'a> {
    pub stored: &'a Stored,
    pub data: &'a Path,
    pub found: &'a Verification,
    /// None if the data cannot be read.
    pub recomputed: Option<&'a Report>,
}

impl Record<'_> {
    /// None of `inputs` is replaced.
    pub fn write(&self, out: &Path, inputs: &[PathBuf]) -> Result<()> {
        let mut entries = vec![Entry {
            path: RECORD_FILE.to_owned(),
            content: Content::Bytes(self.html().into_bytes()),
        }];
        if let Some(report) = self.recomputed {
            entries.extend(
                report
                    .files(&report.analysis.results.spec.formats)?
                    .into_iter()
                    .map(|entry| Entry {
                        path: format!("{REPORT_FOLDER}/{}", entry.path),
                        ..entry
                    }),
            );
        }
        let mut kept = inputs.to_vec();
        kept.extend(
            self.report_files()
                .iter()
                .map(|file| self.stored.path_of(file)),
        );
        output::write(out, entries, &kept).map(drop)
    }

    fn html(&self) -> String {
        let found = self.found;
        let voice = Voice::of(&self.stored.spec.spec.language);
        let listed = found.differences.len().min(MOST_DIFFERENCES);
        let facts = json!({
            "status": found.status(),
            "release": printable(&self.stored.header.version),
            "more": found.differences.len() - listed,
            "recomputed": self.recomputed.is_some(),
            "whole": !found.compared.is_empty(),
            "numbers": found.numbers,
        });
        let variables = json!({
            "language": voice.language,
            "style": templates::frame("style.css", &[]),
            "words": words(voice, &facts),
            "facts": facts,
            "this_release": env!("CARGO_PKG_VERSION"),
            "title": self.stored.spec.spec.title,
            "report": shown(&self.stored.path),
            "data": self.data.to_string_lossy(),
            "conclusion": found.conclusion_in(voice),
            "files": self.hashed_files(),
            "inputs": found.used,
            "differences": said(voice, &found.differences[..listed]),
            "gaps": said(voice, &found.gaps),
            "corrected": said(voice, &found.corrected_figures().collect::<Vec<_>>()),
            "remarks": said(voice, &found.remarks),
        });
        Context::from_serialize(&variables)
            .and_then(|context| Tera::one_off(PAGE, &context, true))
            .expect("the record's page is sound")
    }

    /// Those that were looked at, whole or in part.
    fn report_files(&self) -> Vec<String> {
        if self.found.compared.is_empty() {
            self.stored.files()
        } else {
            self.found.compared.clone()
        }
    }

    fn hashed_files(&self) -> Vec<Input> {
        let hashed = |file: &String| {
            let path = self.stored.path_of(file);
            Input::of(&shown(&path), plain_file::open(&path).ok()?).ok()
        };
        self.report_files().iter().filter_map(hashed).collect()
    }
}

/// The texts that the page names as `words.NAME`.
fn words(voice: &Voice, facts: &serde_json::Value) -> serde_json::Value {
    let names = PAGE
        .split("{{ words.")
        .skip(1)
        .filter_map(|rest| rest.split(' ').next());
    names
        .map(|name| (name, voice.fill(&format!("page_{name}"), facts.clone())))
        .collect()
}

fn said(voice: &Voice, statements: &[impl Serialize]) -> Vec<String> {
    statements
        .iter()
        .map(|statement| voice.say(statement))
        .collect()
}
