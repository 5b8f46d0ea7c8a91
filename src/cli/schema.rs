//! `liftreport schema`

use clap::Args;
use liftreport::Result;

use super::outcome::Outcome;
use super::terminal::deliver;

/// Print the spec's JSON Schema, for completion in editors
#[derive(Args)]
#[command(after_help = "\
Example:
  liftreport schema > liftreport.schema.json

Then start a spec with this line:
  # yaml-language-server: $schema=liftreport.schema.json")]
pub struct Schema;

impl Schema {
    pub(super) fn run(self) -> Result<Outcome> {
        deliver(format!("{:#}", liftreport::schema()))?;
        Ok(Outcome::Done)
    }
}
