//! `liftreport verify`

use std::mem::discriminant;
use std::path::PathBuf;

use clap::Args;
use liftreport::{Difference, Gap, Remark, Result, Status, Verification, Verifier};

use super::outcome::Outcome;
use super::terminal::{BAD, CAUTION, GOOD, complain, say};

/// One changed value moves hundreds of figures; the first few of each kind tell the story.
const SHOWN_OF_A_KIND: usize = 10;

/// Recompute a report from its data, and say what differs
#[derive(Args)]
#[command(after_help = "\
Examples:
  liftreport verify report.html --data received/
  liftreport verify report --out audit

Exit status:
  0  All that a reader sees was compared, and follows from the data
  1  Something differs
  2  The file is no report, or an input cannot be found
  3  Nothing differs, but not everything could be compared")]
pub struct Verify {
    /// The report's folder, or its HTML, PDF, Word, PowerPoint or Excel file
    report: PathBuf,
    /// The folder under which to look for the inputs
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    data: PathBuf,
    /// Write a printable record there, and the report as this version makes it from the data
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Accept the author's own templates; a run without this shows their changes and their fingerprint
    #[arg(long, value_name = "FINGERPRINT")]
    accept_templates: Option<String>,
    /// Print nothing but errors, and what was not compared or not used
    #[arg(short, long)]
    quiet: bool,
}

impl Verify {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut verifier = Verifier::new(&self.report, &self.data);
        if let Some(fingerprint) = &self.accept_templates {
            verifier = verifier.accept_templates(fingerprint);
        }
        if let Some(out) = &self.out {
            verifier = verifier.record_in(out);
        }
        let found = verifier.run()?;
        if self.quiet {
            warn(&found);
        } else {
            tell(&found);
            if let Some(out) = &self.out {
                say(format!(
                    "{GOOD}Wrote{GOOD:#} the record in {}",
                    out.display()
                ));
            }
        }
        Ok(match found.status() {
            Status::Verified => Outcome::Done,
            Status::Incomplete => Outcome::Incomplete,
            Status::Differs => Outcome::Failed,
        })
    }
}

/// Even a quiet run passes over no file in silence.
fn warn(found: &Verification) {
    for gap in &found.gaps {
        complain(gap_line(gap));
    }
    for remark in &found.remarks {
        if matches!(
            remark,
            Remark::UnusedNamesakes { .. } | Remark::Beside { .. }
        ) {
            complain(format!("Note: {remark}"));
        }
    }
}

fn tell(found: &Verification) {
    for input in &found.used {
        say(format!("Used: {input}"));
    }
    list(&found.differences);
    for gap in &found.gaps {
        say(gap_line(gap));
    }
    for remark in &found.remarks {
        say(format!("Note: {remark}"));
    }
    let (style, verdict) = match found.status() {
        Status::Verified => (GOOD, "Verified"),
        Status::Incomplete => (CAUTION, "Checked in part"),
        Status::Differs => (BAD, "Not verified"),
    };
    say(format!("{style}{verdict}:{style:#} {}", found.conclusion()));
}

fn gap_line(gap: &Gap) -> String {
    let label = match gap {
        Gap::Corrected { .. } => "Corrected",
        _ => "Not compared",
    };
    format!("{CAUTION}{label}:{CAUTION:#} {gap}")
}

/// Each kind in the order in which it first occurs.
fn list(differences: &[Difference]) {
    let mut kinds = Vec::new();
    for kind in differences.iter().map(discriminant) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    for kind in kinds {
        let mut alike = differences
            .iter()
            .filter(|difference| discriminant(*difference) == kind);
        for difference in alike.by_ref().take(SHOWN_OF_A_KIND) {
            say(format!("{BAD}Differs:{BAD:#} {difference}"));
        }
        let more = alike.count();
        if more > 0 {
            say(format!("         and {more} more like these"));
        }
    }
}
