//! Typed columns, one table per sample: what `read` fills, and all that the later stages know of the files.

pub mod stage;
mod verbatim;

use serde::{Deserialize, Serialize};

pub use verbatim::Verbatim;

use crate::spec::Model;

/// The columns that a mailing list adds. Programs read these, so they are the same in every language.
pub const LIST_HEADINGS: [&str; 6] = ["score", "rank", "bin", "selected", "offer", "treated"];

/// Whether a file with these headings is a list that `select` wrote.
pub fn is_mailing_list<'a>(headings: impl Iterator<Item = &'a String> + Clone) -> bool {
    let [always @ .., _offer, _treated] = LIST_HEADINGS;
    always
        .iter()
        .all(|own| headings.clone().any(|heading| heading == own))
}

/// The rows of every source.
#[derive(Debug, Default)]
pub struct Dataset {
    /// In the order of the samples. Two tables share a sample's name only if they hold different models.
    pub tables: Vec<Table>,
    /// The names of all tables' periods, in time order.
    pub timeline: Vec<String>,
    /// Each file once, in the order of the spec.
    pub inputs: Vec<Input>,
    /// One for each source of the spec, in order.
    pub readings: Vec<Reading>,
}

/// A file that the report rests on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// Its name, with nothing of the machine.
    pub path: String,
    /// Its size.
    pub bytes: u64,
    /// The SHA-256 of the bytes that were parsed, in lower-case hex.
    pub sha256: String,
}

/// What reading one source found out. Nothing here depends on the order of the rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The sheet that held the table.
    pub sheet: Option<String>,
    /// Each sheet that was read, once. The parts of a folder may name theirs differently.
    pub sheets: Vec<String>,
    /// Whether a number in its files has a decimal comma.
    pub decimal_comma: bool,
    /// The positive label, as given or inferred.
    pub positive: Option<String>,
    /// Rows under the header, with counts expanded and a totals row included.
    pub rows: u64,
    /// Totals rows that were dropped.
    pub totals_rows: u64,
    /// Rows that belong to no sample, because `split_by` is blank in them.
    pub blank_sample: u64,
    /// Rows of a mailing list that it did not select, and that so were no part of its test.
    pub not_selected: u64,
    /// Rows of joined files whose key the source lacks.
    pub unused_join_rows: u64,
    /// Rows that a spreadsheet's filter hides, in the source and in the files joined to it. They are used.
    pub filtered_rows: u64,
    /// How many different outcomes are negative through `others: negative`.
    pub other_outcomes: u64,
    /// The first few of them.
    pub commonest_other_outcomes: Vec<String>,
    /// Positive rows that have no amount at all. They count as worth 0.
    pub blank_amounts: u64,
    /// Positive rows of which only some orders have an amount.
    pub partly_blank_amounts: u64,
    /// Positive rows whose orders were refunded in full.
    pub zero_sums: u64,
    /// Positive rows whose refunds come to more than their orders. They count as worth 0.
    pub negative_sums: u64,
    /// One for each of the source's joins, in order.
    pub joins: Vec<JoinReading>,
}

/// How a joined file met its source. A line of `counts` is one row here.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct JoinReading {
    pub sheets: Vec<String>,
    /// Rows of the joined file.
    pub rows: u64,
    /// Rows of the source whose key the joined file has.
    pub matched: u64,
    /// The source's other rows.
    pub unmatched: u64,
    /// Rows of the joined file whose key the source lacks.
    pub unused: u64,
    /// Rows of the joined file that were added to an earlier one of the same key.
    pub summed: u64,
    /// Keys that have nothing but refunds, and so are no responders.
    pub only_refunds: u64,
}

/// The rows of one sample, as columns of equal length. There are at most `u32::MAX` of them.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub sample: String,
    /// False for an `unlabelled` source, whose rows are all `Status::Negative`.
    pub labelled: bool,
    /// True if a column made this sample, and its name tells nothing of its place among the others.
    pub unordered: bool,
    /// The real share of positives, if its source gives its own.
    pub own_rate: Option<SourceRate>,
    pub status: Vec<Status>,
    pub models: Vec<Scores>,
    /// How many rows each one stands for, at least 1. A `counts` line makes up to two: positives and negatives.
    pub repeats: Option<Vec<u64>>,
    /// Finite, and above 0 in every row that is used. It is 0 where a row with no outcome has no valid weight.
    pub weight: Option<Vec<f64>>,
    /// Finite and not negative in positive rows, and 0 in all others. With `repeats`, it is each repeat's amount.
    pub amount: Option<Vec<f64>>,
    /// True if each amount is only the mean of its line, since the file gives totals.
    pub amounts_are_means: bool,
    pub treated: Option<Vec<bool>>,
    /// With `treatment.control`: the arm of each row.
    pub arm: Option<Categories>,
    /// In the table of one offer: the weight of the rows of all offers and the control group.
    pub all_arms: Option<f64>,
    /// One for each of the columns that a mailing list copies.
    pub copied: Vec<Verbatim>,
    /// A 64-bit hash of each id's text, the same in every table and every run; 0 for a blank.
    pub id: Option<Vec<u64>>,
    /// A hash of each cluster's name, as for `id`.
    pub cluster: Option<Vec<u64>>,
    /// With names in time order.
    pub period: Option<Categories>,
    /// With `decision.top`: the day, week or month of each row, as a running number of the calendar.
    pub slot: Option<Vec<u32>>,
    pub fold: Option<Categories>,
    /// One for each of the spec's `segments`.
    pub segments: Vec<Categories>,
    /// One for each of the spec's `features`.
    pub features: Vec<Feature>,
    /// Every row's `amount`, where there are grades and negative rows have one too. Finite, and not negative.
    pub exposure: Option<Vec<f64>>,
    /// With `classes`: the index of each row's own, where it has one.
    pub class: Option<Vec<u16>>,
}

/// An input column.
#[derive(Debug, Clone)]
pub enum Feature {
    /// NaN for a blank.
    Numbers(Vec<f64>),
    Names(Categories),
}

impl Table {
    /// Rows, with counts expanded.
    pub fn row_count(&self) -> u64 {
        match &self.repeats {
            Some(repeats) => repeats.iter().sum(),
            None => self.status.len() as u64,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct SourceRate {
    /// An index into the spec's sources.
    pub source: usize,
    pub rate: f64,
}

/// A row's class, or why no model can use it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Status {
    Negative = 0,
    Positive = 1,
    BlankOutcome,
    /// A third label, with `others: exclude`.
    OtherOutcome,
    /// No partner in a joined file, with `unmatched: exclude`.
    Unmatched,
    BlankTreatment,
    ZeroWeight,
}

impl Status {
    /// Whether the row is positive or negative.
    #[inline]
    pub fn is_class(self) -> bool {
        matches!(self, Self::Positive | Self::Negative)
    }
}

/// One model's column.
#[derive(Debug, Clone, Default)]
pub struct Scores {
    pub model: Model,
    /// Finite, or NaN for a blank.
    pub values: Vec<f64>,
    pub grade: Option<Categories>,
    /// Empty unless the file names bands in place of scores.
    pub bands: Vec<Band>,
}

/// A range of scores that a table of counts names, such as `500-549`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Band {
    /// What stands for it among the scores: its worse end, so that a cut-off there selects all of it.
    pub score: f64,
    pub name: String,
}

/// A column of names, at most `limits::GROUPS` of them.
#[derive(Debug, Clone, Default)]
pub struct Categories {
    /// In natural or declared order, the same in every table of a source. A blank is the empty name, and comes last.
    pub names: Vec<String>,
    /// Each row's index into `names`.
    pub codes: Vec<u16>,
    pub has_declared_order: bool,
}
