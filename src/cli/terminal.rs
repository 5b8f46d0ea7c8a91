//! Printing. Colour goes only to a terminal and obeys NO_COLOR, and a closed pipe is no error.

use std::fmt::Display;
use std::io::Write;

use clap::builder::styling::{AnsiColor, Style};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Writes a line to standard output.
pub fn say(line: impl Display) {
    _ = writeln!(anstream::stdout(), "{line}");
}

/// Writes a line to standard error.
pub fn complain(line: impl Display) {
    _ = writeln!(anstream::stderr(), "{line}");
}
