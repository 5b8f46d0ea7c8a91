//! `liftreport build`

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use liftreport::{Format, Job, Report, Result};

use super::Outcome;
use super::terminal::{BAD, CAUTION, GOOD, complain, say};

/// Less data than this is read before a bar could be seen.
const BAR_FROM_BYTES: u64 = 20 << 20;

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
        let (bar, shown) = (ProgressBar::hidden(), Once::new());
        let progress = |bytes, total| {
            if total >= BAR_FROM_BYTES && !self.quiet {
                shown.call_once(|| show(&bar, total));
                bar.inc(bytes);
                if bar.position() >= total {
                    bar.set_message("Measuring");
                }
            }
        };
        let built = job.build_with_progress(progress).and_then(|report| {
            bar.set_message("Writing");
            Ok((report.write(&folder)?, report))
        });
        bar.finish_and_clear();
        let (written, report) = built?;
        if !self.quiet {
            summarise(&report, &folder, &written);
        }
        if self.open {
            let main = ["html", "xlsx", "md"]
                .into_iter()
                .map(|ending| folder.join(format!("report.{ending}")))
                .find(|file| written.contains(file));
            if let Err(error) = open::that_detached(main.unwrap_or(folder)) {
                complain(format!(
                    "{CAUTION}warning{CAUTION:#}: the report is written, but could not be opened: {error}"
                ));
            }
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

/// indicatif draws nothing unless standard error is a terminal.
fn show(bar: &ProgressBar, total: u64) {
    bar.set_length(total);
    bar.set_style(
        ProgressStyle::with_template("{msg:9} [{bar:30}] {bytes} of {total_bytes}, {elapsed}")
            .expect("a valid template")
            .progress_chars("=> "),
    );
    bar.set_message("Reading");
    bar.set_draw_target(ProgressDrawTarget::stderr());
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
}

fn summarise(report: &Report, folder: &Path, written: &[PathBuf]) {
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
    let mut places: Vec<&Path> = written
        .iter()
        .filter_map(|file| {
            file.parent()
                .filter(|parent| *parent != folder)
                .or(Some(file))
        })
        .collect();
    places.sort_by_key(|place| (place.is_dir(), *place));
    places.dedup();
    for place in places {
        say(format!("{GOOD}Wrote{GOOD:#} {}", place.display()));
    }
}
