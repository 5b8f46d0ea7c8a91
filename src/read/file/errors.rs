//! What can be wrong with a file of any format.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::budget::Overdrawn;
use super::input_file::InputFile;
use crate::diagnostic::{Diagnostic, Place};

pub const ENCODING_REMEDY: &str =
    "name the source's `encoding`, such as windows-1252 or shift_jis, or save it as UTF-8";

/// A fault of the file as a whole.
pub fn file_fault(file: &str, observation: &str, remedy: &str) -> Diagnostic {
    Diagnostic::new(observation)
        .at(Place::file(file))
        .remedy(remedy)
}

/// Runs a decoder that may panic on a damaged file.
pub fn guarded<T>(input: &InputFile, decode: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(decode)).map_err(|_| unreadable(input, &"it is damaged"))
}

pub fn unreadable(input: &InputFile, error: &dyn Display) -> Diagnostic {
    let observation = format!("cannot read the file: {error}");
    file_fault(
        &input.shown,
        &observation,
        "check that it is whole and may be read, or export it again",
    )
}

pub fn too_large(input: &InputFile, overdrawn: &Overdrawn) -> Diagnostic {
    file_fault(
        &input.shown,
        &overdrawn.to_string(),
        "if it is really so large, save it as plain CSV or count it with `liftreport sql`; in a workbook, delete stray cells far from the table",
    )
}

/// A fault from a reader, which may be that the budget has run out.
pub fn failed(input: &InputFile, error: &io::Error) -> Diagnostic {
    match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(overdrawn) => too_large(input, overdrawn),
        None => unreadable(input, error),
    }
}

pub fn changed(file: &str) -> Diagnostic {
    file_fault(
        file,
        "the file changed while it was read",
        "run again when it has been written in full",
    )
}

pub fn no_rows(file: &str) -> Diagnostic {
    file_fault(
        file,
        "the table has no rows",
        "export the data again, with its rows",
    )
}
