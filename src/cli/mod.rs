//! The command line: one file per command. Only this module prints.

mod build;
mod completions;
mod init;
mod outcome;
mod progress;
mod schema;
mod select;
mod sql;
mod templates;
mod terminal;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use outcome::Outcome;

const EXIT_DONE: u8 = 0;
const EXIT_FAILED: u8 = 1;
/// The same as clap gives for bad usage.
const EXIT_BAD_INPUT: u8 = 2;
const EXIT_INCOMPLETE: u8 = 3;

const EXAMPLES: &str = "\
Examples:
  liftreport init scores.csv                  Write report.yaml for a data file
  liftreport build report.yaml --open         Build the report and show it
  liftreport select report.yaml -o list.csv   Write a campaign's mailing list
  liftreport verify report --data .           Check a report against its data

Exit status:
  0  Done
  1  A check is red or grey (the report is written), or verify found a difference
  2  Bad usage, spec or data; nothing is written
  3  verify found no difference, but could not compare everything";

/// Gain, lift, ROC and decile reports from score files.
#[derive(Parser)]
#[command(name = "liftreport", version, after_help = EXAMPLES, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    Build(build::Build),
    Select(select::Select),
    Verify(verify::Verify),
    Sql(sql::Sql),
    Templates(templates::Templates),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

/// Gives the exit status. The first of the `arguments` is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = match Cli::parse_from(arguments).command {
        Command::Init(command) => command.run(),
        Command::Build(command) => command.run(),
        Command::Select(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Sql(command) => command.run(),
        Command::Templates(command) => command.run(),
        Command::Schema(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
    };
    match outcome {
        Ok(Outcome::Done) => EXIT_DONE,
        Ok(Outcome::Failed) => EXIT_FAILED,
        Ok(Outcome::Incomplete) => EXIT_INCOMPLETE,
        Err(error) => {
            let messages: Vec<String> = error
                .diagnostics
                .iter()
                .map(|fault| fault.render(true))
                .collect();
            terminal::complain(messages.join("\n\n"));
            EXIT_BAD_INPUT
        }
    }
}
