//! `liftreport init`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use dialoguer::console::Term;
use dialoguer::{MultiSelect, Select};
use liftreport::{ChosenModel, Draft, Question, Result, Role};

use super::outcome::Outcome;
use super::terminal::{CAUTION, GOOD, complain, say};

/// What a shell reports for a command that Ctrl-C ended.
const EXIT_INTERRUPTED: i32 = 130;
/// Candidates on the screen at once.
const LINES_SHOWN: usize = 12;

/// Look at data files and write a first spec for them
#[derive(Args)]
#[command(after_help = "\
Examples:
  liftreport init scores.csv
  liftreport init train.csv test.csv --spec churn.yaml
  liftreport init scores.csv --outcome status --positive late --model p1 --model p2

Where the data leaves a question open, a terminal asks it. Elsewhere the options answer it.")]
pub struct Init {
    /// CSV files, workbooks, Parquet files or folders of parts
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The spec to write; it must not exist yet
    #[arg(short, long, value_name = "PATH", default_value = "report.yaml")]
    spec: PathBuf,
    /// The encoding of text files that are not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The column that says what happened
    #[arg(long, value_name = "COLUMN")]
    outcome: Vec<String>,
    /// The outcome's value that the models predict
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    positive: Vec<String>,
    /// A score column; repeat it for several
    #[arg(long, value_name = "COLUMN")]
    model: Vec<String>,
    /// The column of samples, such as training and test
    #[arg(long, value_name = "COLUMN")]
    split_by: Option<String>,
    /// The column that names each row's model
    #[arg(long, value_name = "COLUMN")]
    model_by: Option<String>,
    /// The column that tells treated rows from the control group
    #[arg(long, value_name = "COLUMN")]
    treatment: Option<String>,
    /// That column's value for treated rows
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    treated: Option<String>,
    /// A column to pass over; repeat it for several
    #[arg(long, value_name = "COLUMN")]
    ignore: Vec<String>,
}

impl Init {
    pub(super) fn run(self) -> Result<Outcome> {
        let draft = self.request().write_asking(&self.spec, ask)?;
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

    fn request(&self) -> liftreport::Init {
        let mut request = liftreport::Init::new(&self.files);
        request = self
            .encoding
            .iter()
            .fold(request, liftreport::Init::encoding);
        request = self.outcome.iter().fold(request, liftreport::Init::outcome);
        request = self
            .positive
            .iter()
            .fold(request, liftreport::Init::positive);
        request = self.model.iter().fold(request, liftreport::Init::model);
        request = self.treated.iter().fold(request, liftreport::Init::treated);
        for (columns, role) in [
            (self.split_by.as_slice(), Role::Samples),
            (self.model_by.as_slice(), Role::Models),
            (self.treatment.as_slice(), Role::Arms),
            (self.ignore.as_slice(), Role::Ignored),
        ] {
            for column in columns {
                request = request.role(column, role);
            }
        }
        request
    }
}

/// Picks nothing without a terminal, or if the user leaves. Nothing is picked beforehand, so Enter alone is no guess.
fn ask(question: &Question) -> Vec<usize> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Vec::new();
    }
    complain(printable(&format!(
        "In {}, {}.",
        question.file(),
        question.observation()
    )));
    // A menu hides the cursor, and Ctrl-C would leave it hidden. The handler can be set only once.
    _ = ctrlc::set_handler(|| {
        _ = Term::stderr().show_cursor();
        std::process::exit(EXIT_INTERRUPTED);
    });
    let candidates = question.candidates().iter();
    let items = candidates
        .map(|candidate| printable(&format!("{}  ({})", candidate.name, candidate.detail)));
    let prompt = question.prompt();
    let picks = if question.takes_several() {
        let menu = MultiSelect::new()
            .with_prompt(format!("{prompt} (Space marks, Enter ends, Esc leaves)"));
        menu.items(items).max_length(LINES_SHOWN).interact_opt()
    } else {
        let menu =
            Select::new().with_prompt(format!("{prompt} (arrows move, Enter picks, Esc leaves)"));
        let pick = menu.items(items).max_length(LINES_SHOWN).interact_opt();
        pick.map(|pick| pick.map(|index| vec![index]))
    };
    picks.ok().flatten().unwrap_or_default()
}

fn show_choices(draft: &Draft) {
    let outcome = match &draft.positive {
        Some(positive) => format!("{}, positive when {positive}", draft.outcome),
        None if draft.has_classes => {
            format!("{}, with {} classes", draft.outcome, draft.models.len())
        }
        None if draft.negatives.is_some() => {
            let negatives = draft.negatives.as_deref().unwrap_or_default();
            format!(
                "{} counts the positives, and {negatives} the negatives",
                draft.outcome
            )
        }
        None if draft.counts.is_some() => format!("{} counts the positives", draft.outcome),
        None => "positive when listed in the joined file".to_owned(),
    };
    show("Outcome:", &outcome);
    for model in &draft.models {
        show(
            if draft.has_classes {
                "Class:"
            } else {
                "Model:"
            },
            &describe(model),
        );
    }
    show("Samples:", &draft.samples.join(", "));
    for (heading, column) in [
        ("Rows:", &draft.counts),
        ("Arms:", &draft.treatment),
        ("Id:", &draft.id),
        ("Weight:", &draft.weight),
        ("Amount:", &draft.amount),
        ("Period:", &draft.period),
        ("Folds:", &draft.fold),
    ] {
        if let Some(column) = column {
            show(heading, column);
        }
    }
}

fn show(heading: &str, choice: &str) {
    say(format!("{heading:9}{}", printable(choice)));
}

fn describe(model: &ChosenModel) -> String {
    let name = match model.element {
        Some(element) => format!("{}, element {element}", model.name),
        None => model.name.clone(),
    };
    let meaning = if let Some(predicted) = &model.predicted {
        &format!("the confidence in {predicted}")
    } else if model.probability {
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
    format!("{name}, {meaning}{auc}")
}

/// Names come from the data, and must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
