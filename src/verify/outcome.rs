//! What verifying found.

use std::fmt;

use crate::diagnostic::printable;

/// The outcome of [`verify`](crate::verify).
#[derive(Debug, Clone, PartialEq)]
pub struct Verification {
    /// The spec first, then inputs, then figures, then pages. Empty if the report follows from the data.
    pub differences: Vec<Difference>,
    /// The figures that this release corrects, each with both values and the reason.
    pub corrected: Vec<String>,
    /// How many inputs were checked.
    pub inputs: usize,
    /// How many of them are templates or a logo, which the report itself holds.
    pub attached: usize,
    /// How many of the spec's checks are red or grey, as recomputed.
    pub failed_checks: usize,
    /// How many numbers on the HTML page were checked against the recomputed figures.
    pub numbers: usize,
    /// The release that made the report, if it is not this one. Prose, charts and other formats are then not compared.
    pub other_release: Option<String>,
}

/// One way in which a report and its data disagree. `Display` says it in words.
#[derive(Debug, Clone, PartialEq)]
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
    /// The data that was found can no longer be read with the report's spec, for this `reason`.
    Unreadable { reason: String },
    /// The page shows another spec than the report stores; these are the first lines that differ.
    Spec { shown: String, stored: String },
    /// The results in `file` hold another value at the JSON Pointer `pointer`.
    Figure {
        file: String,
        pointer: String,
        reported: String,
        recomputed: String,
    },
    /// The page has `shown` for the figure at `pointer`.
    Shown {
        pointer: String,
        shown: String,
        recomputed: String,
    },
    /// No number on the page cites the results, so nothing on it could be checked.
    Untied,
    /// The first text that differs in `file`, within the section, table or figure whose id is `part`.
    Passage {
        file: String,
        line: usize,
        part: Option<String>,
        found: String,
        expected: String,
    },
    /// A workbook or a full cut-off table has other bytes.
    File { file: String },
    /// The report's folder lacks `file`.
    Missing { file: String },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Input {
                path,
                reported,
                found,
                same_figures,
            } => {
                let how = if *same_figures {
                    "has other bytes but the same figures: it was only saved again, or changed where no figure shows it"
                } else {
                    "has changed"
                };
                format!(
                    "the input {path} {how}\n  reported SHA-256: {reported}\n  found SHA-256:    {found}"
                )
            }
            Self::Unreadable { reason } => {
                format!("the data no longer fits the report's spec:\n{reason}")
            }
            Self::Figure {
                file,
                pointer,
                reported,
                recomputed,
            } => {
                format!(
                    "the figure {pointer} in {file} differs: reported {reported}, recomputed {recomputed}"
                )
            }
            Self::Shown {
                pointer,
                shown,
                recomputed,
            } => {
                format!("the page shows {shown} for the figure {pointer}, recomputed {recomputed}")
            }
            Self::Spec { shown, stored } => {
                format!("the spec on the page has `{shown}`, but the stored one has `{stored}`")
            }
            Self::Untied => "no number on the page cites its place in the results".to_owned(),
            Self::Passage {
                file,
                line,
                part,
                found,
                expected,
            } => {
                let part = part
                    .as_ref()
                    .map(|part| format!(", in {part}"))
                    .unwrap_or_default();
                format!(
                    "a passage of {file} differs at line {line}{part}\n  found:    {found}\n  expected: {expected}"
                )
            }
            Self::File { file } => format!("{file} is not the file that these results give"),
            Self::Missing { file } => format!("{file} is missing from the report's folder"),
        };
        f.write_str(&printable(&text))
    }
}
