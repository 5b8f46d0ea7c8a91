//! `liftreport init`

use std::path::PathBuf;

use clap::Args;
use liftreport::{ChosenModel, Draft, Result};

use super::outcome::Outcome;
use super::terminal::{CAUTION, GOOD, say};

/// Look at data files and write a first spec for them
#[derive(Args)]
#[command(after_help = "\
Examples:
  liftreport init scores.csv
  liftreport init train.csv test.csv --spec churn.yaml")]
pub struct Init {
    /// CSV files, workbooks, Parquet files or folders of parts
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The spec to write; it must not exist yet
    #[arg(short, long, value_name = "PATH", default_value = "report.yaml")]
    spec: PathBuf,
}

impl Init {
    pub(super) fn run(self) -> Result<Outcome> {
        let draft = liftreport::init(&self.files, &self.spec)?;
        show_choices(&draft);
        for doubt in &draft.doubts {
            say(format!("{CAUTION}Check:{CAUTION:#}   {}", printable(doubt)));
        }
        let spec = self.spec.display();
        say(format!(
            "\n{GOOD}Wrote{GOOD:#} {spec}\nNext: liftreport build {spec}"
        ));
        Ok(Outcome::Done)
    }
}

fn show_choices(draft: &Draft) {
    let outcome = match &draft.positive {
        Some(positive) => format!("{}, positive when {positive}", draft.outcome),
        None => "positive when listed in the joined file".to_owned(),
    };
    show("Outcome:", &outcome);
    for model in &draft.models {
        show("Model:", &describe(model));
    }
    show("Samples:", &draft.samples.join(", "));
    if let Some(id) = &draft.id {
        show("Id:", id);
    }
    if let Some(weight) = &draft.weight {
        show("Weight:", weight);
    }
}

fn show(heading: &str, choice: &str) {
    say(format!("{heading:9}{}", printable(choice)));
}

fn describe(model: &ChosenModel) -> String {
    let meaning = if model.probability {
        "a probability"
    } else if model.reversed {
        "higher means less likely"
    } else {
        "higher means more likely"
    };
    let auc = model
        .auc
        .map(|auc| format!(", AUC about {auc:.2}"))
        .unwrap_or_default();
    format!("{}, {meaning}{auc}", model.name)
}

/// Names come from the data, and must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
