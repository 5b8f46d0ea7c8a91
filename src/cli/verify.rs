//! `liftreport verify`

use std::path::PathBuf;

use clap::Args;
use liftreport::{Difference, Result};

use super::Outcome;
use super::terminal::{BAD, CAUTION, GOOD, say};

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
        let outcome = if found.differences.is_empty() { Outcome::Done } else { Outcome::Failed };
        if self.quiet {
            return Ok(outcome);
        }
        for kind in found.differences.chunk_by(|a, b| std::mem::discriminant(a) == std::mem::discriminant(b)) {
            kind.iter().take(SHOWN_OF_A_KIND).for_each(|difference| say(format!("{BAD}Differs:{BAD:#} {difference}")));
            if kind.len() > SHOWN_OF_A_KIND {
                say(format!("         and {} more like these", kind.len() - SHOWN_OF_A_KIND));
            }
        }
        if let Some(release) = &found.other_release {
            say(format!(
                "{CAUTION}Not compared:{CAUTION:#} prose, charts, findings and formats other than HTML, because the report \
                 says it was made by liftreport {release} and this is {}.",
                env!("CARGO_PKG_VERSION")
            ));
        }
        let only_saved_again = found
            .differences
            .iter()
            .all(|difference| matches!(difference, Difference::Input { same_figures: true, .. }));
        let inputs = if found.inputs == 1 { "the input".to_owned() } else { format!("all {} inputs", found.inputs) };
        let pages = match (&found.other_release, found.numbers) {
            (None, _) => " and every page".to_owned(),
            (Some(_), 0) => String::new(),
            (Some(_), numbers) => format!(" and the {numbers} numbers tied to them on the page"),
        };
        say(match outcome {
            Outcome::Done => format!("{GOOD}Verified:{GOOD:#} {inputs}, every figure{pages} agree."),
            Outcome::Failed if only_saved_again => {
                format!("{BAD}Not verified:{BAD:#} the figures agree, but not the bytes of the inputs.")
            }
            Outcome::Failed => format!("{BAD}Not verified:{BAD:#} the report does not follow from this data."),
        });
        Ok(outcome)
    }
}
