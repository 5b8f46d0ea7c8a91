//! `liftreport verify`

use std::mem::discriminant;
use std::path::PathBuf;

use clap::Args;
use liftreport::{Difference, Result, Verification};

use super::outcome::Outcome;
use super::terminal::{BAD, CAUTION, GOOD, complain, say};

/// One changed value moves hundreds of figures; the first few of each kind tell the story.
const SHOWN_OF_A_KIND: usize = 10;

/// Recompute a report from its data, and say what differs
#[derive(Args)]
#[command(after_help = "\
Examples:
  liftreport verify report.html --data received/
  liftreport verify report")]
pub struct Verify {
    /// The report's HTML file, or its folder
    report: PathBuf,
    /// The folder under which to look for the inputs
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    data: PathBuf,
    /// Print nothing but errors
    #[arg(short, long)]
    quiet: bool,
}

impl Verify {
    pub(super) fn run(self) -> Result<Outcome> {
        let found = liftreport::verify(&self.report, &self.data)?;
        if let Some(release) = &found.other_release {
            let notice = not_compared(release, found.failed_checks);
            // Even a quiet run must not pass for a full one.
            if self.quiet {
                complain(notice);
            } else {
                say(notice);
            }
        }
        if !self.quiet {
            list(&found.differences);
            for figure in &found.corrected {
                say(format!("{CAUTION}Corrected:{CAUTION:#} {figure}"));
            }
            say(verdict(&found));
        }
        if !found.differences.is_empty() {
            Ok(Outcome::Failed)
        } else if found.other_release.is_some() {
            Ok(Outcome::Incomplete)
        } else {
            Ok(Outcome::Done)
        }
    }
}

fn not_compared(release: &str, failed_checks: usize) -> String {
    let this_release = env!("CARGO_PKG_VERSION");
    format!(
        "{CAUTION}Not compared:{CAUTION:#} prose, charts, findings and formats other than HTML, because the report \
         says it was made by liftreport {release} and this is {this_release}. Recomputed checks that are red or \
         grey: {failed_checks}."
    )
}

fn list(differences: &[Difference]) {
    for kind in differences.chunk_by(|a, b| discriminant(a) == discriminant(b)) {
        for difference in kind.iter().take(SHOWN_OF_A_KIND) {
            say(format!("{BAD}Differs:{BAD:#} {difference}"));
        }
        if kind.len() > SHOWN_OF_A_KIND {
            let more = kind.len() - SHOWN_OF_A_KIND;
            say(format!("         and {more} more like these"));
        }
    }
}

fn verdict(found: &Verification) -> String {
    if !found.differences.is_empty() {
        let reason = if found.differences.iter().all(is_only_saved_again) {
            "the figures agree, but not the bytes of the inputs"
        } else {
            "the report does not follow from this data"
        };
        return format!("{BAD}Not verified:{BAD:#} {reason}.");
    }
    let inputs = describe_inputs(found);
    if found.other_release.is_some() {
        let numbers = found.numbers;
        format!(
            "{CAUTION}Checked in part:{CAUTION:#} {inputs}, the figures not named above and {numbers} numbers on the page agree."
        )
    } else {
        format!("{GOOD}Verified:{GOOD:#} {inputs}, every figure and every page agree.")
    }
}

fn is_only_saved_again(difference: &Difference) -> bool {
    matches!(difference, Difference::Input { same_figures, .. } if *same_figures)
}

fn describe_inputs(found: &Verification) -> String {
    match (found.inputs, found.attached) {
        (1, _) => "the input".to_owned(),
        (all, 0) => format!("all {all} inputs"),
        (all, attached) => {
            format!("all {all} inputs ({attached} from the copies inside the report)")
        }
    }
}
