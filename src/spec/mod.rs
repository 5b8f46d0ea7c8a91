//! The spec: which files to read, and what to report on them.
//!
//! `top_level` holds [`Spec`] itself, and `data`, `questions`, `check` and `presentation` hold its parts. The doc
//! comments on these types are also the descriptions in the JSON Schema. `parse` leads from text to a valid spec.

mod check;
mod classes;
mod data;
mod decision;
mod defaults;
pub mod limits;
mod parse;
mod position;
mod presentation;
mod questions;
mod schema;
mod shorthand;
mod text;
mod top_level;
mod unknown_keys;
mod validate;
mod yaml_faults;
mod yaml_tree;

pub use check::{Allowed, Check, CheckedMeasure};
pub use classes::Classes;
pub use data::{
    Counts, Decimal, Direction, Join, LineValue, Model, Others, Outcome, Repeats, Source,
    Treatment, Unmatched,
};
pub use decision::{Costs, Per, Protected};
pub use parse::SpecFile;
pub use presentation::{Audience, Format, MarkdownCharts, SectionId};
pub use questions::{Bins, Campaign, Share, Ties};
pub use schema::schema;
pub use top_level::{DEFAULT_CONFIDENCE, Spec};
