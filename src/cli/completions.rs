//! `liftreport completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use liftreport::Result;

use super::terminal::say;
use super::{Cli, Outcome};

/// Print a script that completes commands in a shell
#[derive(Args)]
#[command(
    after_help = "Example:\n  liftreport completions bash > ~/.local/share/bash-completion/completions/liftreport"
)]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "liftreport", &mut script);
        say(String::from_utf8_lossy(&script).trim_end());
        Ok(Outcome::Done)
    }
}
