//! The command line: one file per command. Only this module prints.

mod build;
mod completions;
mod init;
mod schema;
mod sql;
mod templates;
mod terminal;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  liftreport init scores.csv              Write report.yaml for a data file
  liftreport build report.yaml --open     Build the report and show it
  liftreport verify report --data .       Check a report against its data

Exit status:
  0  Done
  1  A check is red or grey (the report is written), or verify found a difference
  2  Bad usage, spec or data; nothing is written";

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
    Verify(verify::Verify),
    Sql(sql::Sql),
    Templates(templates::Templates),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

/// How a command that did its work ends.
enum Outcome {
    Done,
    /// A check failed, or a report differs from its data.
    Failed,
}

pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Init(command) => command.run(),
        Command::Build(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Sql(command) => command.run(),
        Command::Templates(command) => command.run(),
        Command::Schema(command) => command.run(),
        Command::Completions(command) => command.run(),
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Err(error) => {
            let messages: Vec<String> = error
                .diagnostics
                .iter()
                .map(|fault| fault.render(true))
                .collect();
            terminal::complain(messages.join("\n\n"));
            ExitCode::from(2)
        }
    }
}
