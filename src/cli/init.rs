//! `liftreport init`

use std::path::PathBuf;

use clap::Args;
use liftreport::{ChosenModel, Draft, Result};

use super::Outcome;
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
        for (role, choice) in choices(&draft) {
            say(format!("{role:9}{}", printable(&choice)));
        }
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

fn choices(draft: &Draft) -> Vec<(&'static str, String)> {
    let outcome = match &draft.positive {
        Some(positive) => format!("{}, positive when {positive}", draft.outcome),
        None => "positive when listed in the joined file".to_owned(),
    };
    let mut choices = vec![("Outcome:", outcome)];
    choices.extend(draft.models.iter().map(|model| ("Model:", describe(model))));
    choices.push(("Samples:", draft.samples.join(", ")));
    choices.extend(draft.id.clone().map(|id| ("Id:", id)));
    choices.extend(draft.weight.clone().map(|weight| ("Weight:", weight)));
    choices
}

fn describe(model: &ChosenModel) -> String {
    let meaning = match (model.probability, model.reversed) {
        (true, _) => "a probability",
        (false, true) => "higher means less likely",
        (false, false) => "higher means more likely",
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
