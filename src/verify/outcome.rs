//! What verifying found. Each variant is worded by the text of its name in templates/record.

use std::fmt;

use serde::Serialize;

use super::spot::{FigureName, Spot};
use super::voice::Voice;

/// The outcome of [`verify`](crate::verify).
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Verification {
    /// The inputs first, and then each file of the report. That there are none does not make a report verified: ask
    /// for the [`status`](Self::status).
    pub differences: Vec<Difference>,
    /// What a reader may see, but could not be compared.
    pub gaps: Vec<Gap>,
    /// What an auditor should know, whatever the status.
    pub remarks: Vec<Remark>,
    /// Each input that the report lists, and the file that was used for it.
    pub used: Vec<UsedInput>,
    /// The report's files that were compared whole.
    pub compared: Vec<String>,
    /// How many inputs were checked.
    pub inputs: usize,
    /// How many of them are templates or a logo, which the report itself holds.
    pub attached: usize,
    /// How many of the spec's checks are red or grey, as recomputed.
    pub failed_checks: usize,
    /// How many numbers on the HTML page were checked.
    pub numbers: usize,
    /// The release that made the report, if it is not this one. Prose, charts and other formats are then not compared.
    pub other_release: Option<String>,
}

/// What a [`Verification`] comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// All that a reader sees was compared, and follows from the data.
    Verified,
    /// Nothing differs, but there are gaps.
    Incomplete,
    /// There are differences.
    Differs,
}

impl Verification {
    /// Whether the report is verified.
    pub fn status(&self) -> Status {
        if !self.differences.is_empty() {
            Status::Differs
        } else if !self.gaps.is_empty() {
            Status::Incomplete
        } else {
            Status::Verified
        }
    }

    pub(super) fn corrected_figures(&self) -> impl Iterator<Item = &CorrectedFigure> {
        self.gaps.iter().flat_map(|gap| match gap {
            Gap::Corrected { figures, .. } => figures.as_slice(),
            _ => &[],
        })
    }

    /// The reason for the status, in a sentence or two.
    pub fn conclusion(&self) -> String {
        self.conclusion_in(Voice::english())
    }

    pub(super) fn conclusion_in(&self, voice: &Voice) -> String {
        let is_only_saved_again = |difference: &Difference| matches!(difference, Difference::Input { same_figures, .. } if *same_figures);
        let is_added_part =
            |difference: &Difference| matches!(difference, Difference::AddedPart { .. });
        let is_lost = |difference: &Difference| {
            matches!(
                difference,
                Difference::Missing { .. } | Difference::CutShort { .. }
            )
        };
        let variables = serde_json::json!({
            "status": self.status(),
            "only_saved_again": self.differences.iter().all(is_only_saved_again),
            "only_added_parts": self.differences.iter().all(is_added_part),
            "only_lost_files": self.differences.iter().all(is_lost),
            "changed_inputs": self.used.iter().any(|input| input.found != input.reported),
            "inputs": self.inputs,
            "attached": self.attached,
            "files": self.compared.len(),
            "numbers": self.numbers,
        });
        voice.fill("conclusion", variables)
    }
}

/// An input that the report lists. `Display` says which file was used for it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename = "used_input")]
#[non_exhaustive]
pub struct UsedInput {
    /// What the report calls it.
    pub path: String,
    /// The file that was read, starting with the data folder. None for a template or logo that the report holds.
    pub file: Option<String>,
    /// The SHA-256 that the report lists.
    pub reported: String,
    /// The SHA-256 of what was read.
    pub found: String,
}

/// One way in which a report and its data disagree. `Display` says it in words.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' own docs name their fields")]
pub enum Difference {
    /// The input `path` has the hash `found`, not `reported`. With `same_figures` it was only saved again.
    Input {
        path: String,
        reported: String,
        found: String,
        same_figures: bool,
    },
    /// The folder of parts `path` also holds `file`, which the report does not list.
    AddedPart { path: String, file: String },
    /// The report lists the input `path`, but its spec does not use it, or not that often.
    UnusedInput { path: String },
    /// The data that was found can no longer be read with the report's spec, for this `reason`.
    Unreadable { reason: String },
    /// The page shows another spec than the report stores; these are the lines that differ.
    Spec { shown: String, stored: String },
    /// The results in `file` hold another value at the JSON Pointer `pointer`. A missing value is empty, and
    /// those of a group under ten rows are `†`.
    Figure {
        file: String,
        pointer: String,
        name: FigureName,
        reported: String,
        recomputed: String,
    },
    /// The page of another release has `shown` at `spot`, for the figure at `pointer` whose value is `stored`.
    Shown {
        pointer: String,
        spot: Box<Spot>,
        shown: String,
        stored: String,
    },
    /// No number on the page cites the results, so nothing on it could be checked.
    Untied,
    /// A sentence or cell of `file` differs. One that is missing is empty.
    Passage {
        file: String,
        spot: Box<Spot>,
        found: String,
        expected: String,
    },
    /// The words at `spot` are the same, but not how they are shown; or a chart or image differs.
    Look { file: String, spot: Box<Spot> },
    /// `file` has other bytes, in a place that cannot be named.
    File { file: String },
    /// The report's folder lacks `file`.
    Missing { file: String },
    /// `file` is as it should be as far as it goes, but lacks its end.
    CutShort { file: String },
}

/// Something that a reader may see, but that could not be compared. `Display` says it in words.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' own docs name their fields")]
pub enum Gap {
    /// The report says that `release` made it, so only its inputs and figures are compared.
    OtherRelease { release: String },
    /// This release computes these `figures` differently, because of the `correction` so named.
    Corrected {
        correction: &'static str,
        figures: Vec<CorrectedFigure>,
    },
    /// The inputs are those of another release's report, but this release refuses them for `reason`.
    Refused { reason: String },
    /// The author's templates have these `changes`. Giving `fingerprint` to
    /// [`Verifier::accept_templates`](crate::Verifier::accept_templates) accepts them.
    Templates {
        fingerprint: String,
        changes: Vec<TemplateChange>,
    },
    /// The PDF was not compared, since it is typeset by a template of the author's that is not accepted yet.
    PdfTemplate,
    /// The PDF was not compared, since it says that it is set in other fonts than this machine has.
    PdfFonts,
    /// The report's folder also holds these `files` and folders.
    OtherFiles { files: Vec<String> },
    /// These `files` have other bytes than the input `path`, and could as well be meant by it.
    Namesakes { path: String, files: Vec<String> },
}

/// A figure of an earlier release's report, which this release corrects.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename = "corrected_figure")]
#[non_exhaustive]
pub struct CorrectedFigure {
    /// A JSON Pointer into the report's results.
    pub pointer: String,
    pub(super) name: FigureName,
    /// Empty if the report has none.
    pub reported: String,
    /// Empty if this release has none.
    pub recomputed: String,
}

/// A text, or some lines of the page or a style sheet, that the author replaced.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TemplateChange {
    /// The template, as the report lists it.
    pub file: String,
    /// The text's name. Empty in the page or a style sheet.
    pub text: String,
    /// What liftreport has.
    pub built_in: String,
    /// What the author has.
    pub custom: String,
}

/// Something to know about a report that does not count against it. `Display` says it in words.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' own docs name their fields")]
pub enum Remark {
    /// The cover, the notes and any `logo` are the author's own. With `chose_sections`, some may be left out.
    AuthorsOwn { logo: bool, chose_sections: bool },
    /// The report is of 0.1, which took the amount on a line of counts for that of each positive without asking.
    AmountOfEach,
    /// `count` checks are red or grey, as recomputed.
    FailedChecks { count: usize },
    /// The auditor accepted these `changes` to the templates.
    AcceptedTemplates {
        fingerprint: String,
        changes: Vec<TemplateChange>,
    },
    /// The fingerprint that the auditor gave is not that of this report's templates.
    OtherFingerprint,
    /// Some figures that differ are of a group under ten rows, so `†` stands for their values.
    Withheld,
    /// Only the page was named, so these `files` beside it were not compared.
    Beside { files: Vec<String> },
    /// The input `path` lies in its own place, so these `files` of its name and other bytes were not used.
    UnusedNamesakes { path: String, files: Vec<String> },
}

macro_rules! display_in_english {
    ($($statement:ty),*) => {$(
        impl fmt::Display for $statement {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&Voice::english().say(self))
            }
        }
    )*};
}

display_in_english!(UsedInput, Difference, Gap, Remark);
