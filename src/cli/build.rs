//! `liftreport build`

use std::path::{Path, PathBuf};

use clap::Args;
use liftreport::{Format, Job, Report, Result};

use super::outcome::Outcome;
use super::progress::Progress;
use super::terminal::{BAD, CAUTION, GOOD, complain, say};

/// What `--open` shows: the first of these that was written.
const OPENED_FORMATS: [Format; 6] = [
    Format::Html,
    Format::Pdf,
    Format::Docx,
    Format::Pptx,
    Format::Xlsx,
    Format::Md,
];

/// Build the report that a spec describes
#[derive(Args)]
#[command(after_help = "\
Examples:
  liftreport build report.yaml
  liftreport build report.yaml --out q3 --format html,xlsx --open")]
pub struct Build {
    /// The YAML spec; `liftreport init` writes one
    spec: PathBuf,
    /// The folder to write to [default: one named after the spec, beside it]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// What to write beside results.json, separated by commas [default: the spec's formats, or html,md]
    #[arg(short, long, value_delimiter = ',')]
    format: Vec<Format>,
    /// Open the report when it is written
    #[arg(long)]
    open: bool,
    /// Print nothing but errors
    #[arg(short, long)]
    quiet: bool,
}

impl Build {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut job = Job::from_file(&self.spec)?;
        if !self.format.is_empty() {
            job = job.formats(self.format.iter().copied());
        }
        let folder = self.out.clone().unwrap_or_else(|| beside(&self.spec));

        let progress = Progress::new(self.quiet);
        let report = job.build_with_progress(|bytes, total| progress.advance(bytes, total))?;
        progress.start_writing();
        let written = report.write(&folder)?;
        drop(progress);

        if !self.quiet {
            summarise(&report, &folder, &written);
        }
        if self.open {
            open_report(&folder, &written);
        }
        Ok(if report.passes_checks() {
            Outcome::Done
        } else {
            Outcome::Failed
        })
    }
}

fn beside(spec: &Path) -> PathBuf {
    if spec.extension().is_some() {
        spec.with_extension("")
    } else {
        spec.with_extension("report")
    }
}

fn open_report(folder: &Path, written: &[PathBuf]) {
    let mut files = OPENED_FORMATS
        .iter()
        .map(|format| folder.join(format.file_name()));
    let main = files.find(|file| written.contains(file));
    if let Err(error) = open::that_detached(main.as_deref().unwrap_or(folder)) {
        complain(format!(
            "{CAUTION}warning{CAUTION:#}: the report is written, but could not be opened: {error}"
        ));
    }
}

pub(super) fn tell_verdict(report: &Report) {
    let verdict = report.verdict();
    if !verdict.is_empty() {
        say(format!("{verdict}\n"));
    }
    for finding in report.findings() {
        say(format!("{CAUTION}Finding:{CAUTION:#} {finding}"));
    }
    if !report.passes_checks() {
        say(format!(
            "{BAD}Failed:{BAD:#} a check is red or cannot be judged"
        ));
    }
}

fn summarise(report: &Report, folder: &Path, written: &[PathBuf]) {
    tell_verdict(report);
    for place in places(folder, written) {
        say(format!("{GOOD}Wrote{GOOD:#} {}", place.display()));
    }
}

/// The files in `folder` itself, and then each subfolder in place of its files.
fn places<'a>(folder: &Path, written: &'a [PathBuf]) -> Vec<&'a Path> {
    let mut places = Vec::new();
    for file in written {
        match file.parent() {
            Some(parent) if parent != folder => places.push(parent),
            _ => places.push(file),
        }
    }
    places.sort_by_key(|place| (place.is_dir(), *place));
    places.dedup();
    places
}
