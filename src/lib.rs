//! Gain, lift, ROC and decile reports from score files.
//!
//! | To | Use |
//! |---|---|
//! | build a report from a spec, with files or [`Columns`] in memory | [`Job`], which gives a [`Report`] |
//! | take just the measures from two slices | [`Ranked`] |
//! | apply a campaign's advice to a list | [`Job::select`], which gives a [`MailingList`] |
//! | check a stored report against its data | [`verify`] |
//!
//! Nothing here prints or exits. Bad input gives an [`Error`] that lists each fault with its place and remedy.

#![warn(missing_docs)]

// The command uses the library by its public names, as any other program would.
#[cfg(feature = "cli")]
extern crate self as liftreport;

// The program and the Python package both start it. It is no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod dataset;
mod diagnostic;
mod evaluate;
mod findings;
mod init;
mod measure;
mod output;
mod pipeline;
mod plain_file;
#[cfg(feature = "python")]
mod python;
mod ranking;
mod read;
mod render;
mod report;
mod results;
mod scores;
mod select;
#[cfg(test)]
mod simulation;
mod spec;
mod sql;
mod verify;

pub use diagnostic::{Diagnostic, Error, Place, Result};
pub use init::{Candidate, ChosenModel, Draft, Init, Question, Role, init};
pub use measure::auc::Auc;
pub use measure::bins::Bin;
pub use measure::cutoffs::{Cutoff, Rule};
pub use measure::depth::Depth;
pub use measure::interval::Estimate;
pub use measure::ks::Ks;
pub use pipeline::{Job, Report, write_templates};
pub use read::Columns;
pub use render::OutputFile;
pub use scores::Ranked;
pub use select::{Basis, ListOptions, MailingList};
pub use spec::{Direction, Format, schema};
pub use sql::{Dialect, sql};
pub use verify::{
    CorrectedFigure, Difference, FigureName, Gap, Remark, Spot, Status, TemplateChange, UsedInput,
    Verification, Verifier, verify,
};
