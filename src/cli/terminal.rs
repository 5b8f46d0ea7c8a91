//! Printing. Colour goes only to a terminal and obeys NO_COLOR, and a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use clap::builder::styling::{AnsiColor, Style};
use liftreport::{Diagnostic, Result};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Writes a line to standard output.
pub fn say(line: impl Display) {
    _ = writeln!(anstream::stdout(), "{line}");
}

/// Writes what a command was run for to standard output. That is often a file, which must not be left short unseen.
pub fn deliver(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Diagnostic {
            observation: format!("the output cannot be written: {error}"),
            place: None,
            remedy: Some("free some space, or send it to another file".to_owned()),
        }
        .into()),
        _ => Ok(()),
    }
}

/// Writes a line to standard error.
pub fn complain(line: impl Display) {
    _ = writeln!(anstream::stderr(), "{line}");
}
