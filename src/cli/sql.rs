//! `liftreport sql`

use std::path::PathBuf;

use clap::Args;
use liftreport::{Dialect, Result};

use super::outcome::Outcome;
use super::terminal::{GOOD, say};

/// Write a query that counts the rows in a database, and a spec for its result
#[derive(Args)]
#[command(
    after_help = "Example:\n  liftreport sql report.yaml --dialect postgres --table risk.scores --out counted"
)]
pub struct Sql {
    /// The YAML spec, whose columns are the table's
    spec: PathBuf,
    /// The engine that will run the query
    #[arg(short, long)]
    dialect: Dialect,
    /// The table or view; for several sources, one each, separated by commas
    #[arg(short, long, value_name = "NAME")]
    table: String,
    /// Round scores to this many decimals, so that the result stays small; probabilities keep at least 3 significant digits
    #[arg(long, value_name = "DECIMALS")]
    round: Option<u8>,
    /// The folder for counts.sql and counts.yaml
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
}

impl Sql {
    pub(super) fn run(self) -> Result<Outcome> {
        for path in liftreport::sql(&self.spec, self.dialect, &self.table, self.round, &self.out)? {
            say(format!("{GOOD}Wrote{GOOD:#} {}", path.display()));
        }
        say(format!(
            "Next: run the query, and save its result with a header as {}",
            self.out.join("counts.csv").display()
        ));
        say(format!(
            "Then: liftreport build {}",
            self.out.join("counts.yaml").display()
        ));
        Ok(Outcome::Done)
    }
}
