//! `liftreport select`

use std::path::PathBuf;

use clap::Args;
use liftreport::{Basis, Job, ListOptions, MailingList, Result};

use super::outcome::Outcome;
use super::terminal::{CAUTION, GOOD, complain, say};

/// Write the mailing list: the advice, or the decision, applied to the spec's unlabelled source
#[derive(Args)]
#[command(after_help = "\
Examples:
  liftreport select report.yaml --out list.xlsx
  liftreport select report.yaml --out list.csv --control 10% --columns name,email")]
pub struct Select {
    /// The YAML spec
    spec: PathBuf,
    /// The file to write, ending in .csv or .xlsx
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// The column of ids [default: the spec's id, or the key of a join]
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
    /// Further columns to copy into the list, separated by commas
    #[arg(short, long, value_name = "COLUMNS", value_delimiter = ',')]
    columns: Vec<String>,
    /// Write only the rows to contact
    #[arg(long)]
    only_selected: bool,
    /// Set this share of the chosen rows aside at random, as a control group
    #[arg(long, value_name = "SHARE", value_parser = share)]
    control: Option<f64>,
    /// Another seed draws another control group
    #[arg(long, value_name = "NUMBER", default_value_t = 0, requires = "control")]
    seed: u64,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Print nothing but errors and warnings
    #[arg(short, long)]
    quiet: bool,
}

fn share(text: &str) -> Result<f64, String> {
    let (digits, whole) = text
        .strip_suffix('%')
        .map_or((text, 1.0), |digits| (digits, 100.0));
    let number = digits.trim().parse::<f64>();
    number
        .map(|number| number / whole)
        .map_err(|_| "write a share such as 10% or 0.1".to_owned())
}

impl Select {
    pub(super) fn run(self) -> Result<Outcome> {
        let list = Job::from_file(&self.spec)?.select(&ListOptions {
            id: self.id,
            columns: self.columns,
            only_selected: self.only_selected,
            control: self.control,
            seed: self.seed,
        })?;
        let defused = list.write(&self.out, self.force)?;
        if !self.quiet {
            summarise(&list, self.only_selected);
            say(format!("{GOOD}Wrote{GOOD:#} {}", self.out.display()));
        }
        if defused > 0 {
            complain(format!(
                "{CAUTION}warning{CAUTION:#}: cells that a spreadsheet would run as formulas got a leading apostrophe ({defused} in all); an .xlsx list keeps them as typed"
            ));
        }
        Ok(if list.report().passes_checks() {
            Outcome::Done
        } else {
            Outcome::Failed
        })
    }
}

fn summarise(list: &MailingList, only_selected: bool) {
    super::build::tell_verdict(list.report());
    let basis = match list.basis() {
        Basis::Advice(model) => format!("the advice for \"{model}\""),
        Basis::Decision(model) => format!("the spec's decision on \"{model}\""),
        _ => "the offer that suits each best".to_owned(),
    };
    say(format!(
        "Selected {} of {} rows, by {basis}.",
        list.selected(),
        list.rows()
    ));
    if list.control() > 0 {
        say(format!(
            "Set aside {} more as a control group; do not contact them.",
            list.control()
        ));
        if only_selected {
            say(
                "This file leaves them out. For the next report, write the list once more without --only-selected.",
            );
        }
    }
    if list.unranked() > 0 {
        say(format!(
            "Not ranked, for lack of a score or a match: {}.",
            list.unranked()
        ));
    }
}
