//! `liftreport verify`

use std::path::PathBuf;

use clap::Args;
use liftreport::{Difference, Result};

use super::Outcome;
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
        let outcome = if found.differences.is_empty() {
            Outcome::Done
        } else {
            Outcome::Failed
        };
        if let Some(release) = &found.other_release {
            let notice = format!(
                "{CAUTION}Not compared:{CAUTION:#} prose, charts, findings and formats other than HTML, because the report \
                 says it was made by liftreport {release} and this is {}. Recomputed checks that are red or grey: {}.",
                env!("CARGO_PKG_VERSION"),
                found.failed_checks
            );
            // Even a quiet run must not pass for a full one.
            if self.quiet {
                complain(notice)
            } else {
                say(notice)
            }
        }
        if self.quiet {
            return Ok(outcome);
        }
        for kind in found
            .differences
            .chunk_by(|a, b| std::mem::discriminant(a) == std::mem::discriminant(b))
        {
            kind.iter()
                .take(SHOWN_OF_A_KIND)
                .for_each(|difference| say(format!("{BAD}Differs:{BAD:#} {difference}")));
            if kind.len() > SHOWN_OF_A_KIND {
                say(format!(
                    "         and {} more like these",
                    kind.len() - SHOWN_OF_A_KIND
                ));
            }
        }
        let only_saved_again = found.differences.iter().all(|difference| {
            matches!(
                difference,
                Difference::Input {
                    same_figures: true,
                    ..
                }
            )
        });
        let inputs = match (found.inputs, found.attached) {
            (1, _) => "the input".to_owned(),
            (all, 0) => format!("all {all} inputs"),
            (all, attached) => {
                format!("all {all} inputs ({attached} from the copies inside the report)")
            }
        };
        say(match outcome {
            Outcome::Done if found.other_release.is_some() => format!(
                "{CAUTION}Verified in part:{CAUTION:#} {inputs}, every figure and {} numbers on the page agree.",
                found.numbers
            ),
            Outcome::Done => {
                format!("{GOOD}Verified:{GOOD:#} {inputs}, every figure and every page agree.")
            }
            Outcome::Failed if only_saved_again => {
                format!(
                    "{BAD}Not verified:{BAD:#} the figures agree, but not the bytes of the inputs."
                )
            }
            Outcome::Failed => {
                format!("{BAD}Not verified:{BAD:#} the report does not follow from this data.")
            }
        });
        Ok(outcome)
    }
}
