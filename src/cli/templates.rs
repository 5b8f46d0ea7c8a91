//! `liftreport templates`

use std::path::PathBuf;

use clap::Args;
use liftreport::Result;

use super::outcome::Outcome;
use super::terminal::{GOOD, say};

/// Write the built-in templates to a folder, to reword or restyle
#[derive(Args)]
#[command(after_help = "Example:\n  liftreport templates house-style")]
pub struct Templates {
    /// The folder to write to; no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Templates {
    pub(super) fn run(self) -> Result<Outcome> {
        let written = liftreport::write_templates(&self.folder)?;
        say(format!(
            "{GOOD}Wrote{GOOD:#} {} templates to {}",
            written.len(),
            self.folder.display()
        ));
        say(
            "Keep the files that you change, delete the rest, and name the folder under `templates` in your spec.",
        );
        Ok(Outcome::Done)
    }
}
