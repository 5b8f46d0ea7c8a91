//! `liftreport completions`

use clap::{Args, Command};
use clap_complete::Shell;
use liftreport::Result;

use super::outcome::Outcome;
use super::terminal::deliver;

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
    pub(super) fn run(self, mut command: Command) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "liftreport", &mut script);
        deliver(String::from_utf8_lossy(&script).trim_end())?;
        Ok(Outcome::Done)
    }
}
