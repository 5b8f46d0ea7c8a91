//! The figures that this release computes differently from 0.1, so that they are not taken for tampering.
//!
//! No old formula is kept, so an old value cannot be confirmed. A listed figure is shown with both values, and its
//! report is never called verified. List a figure as narrowly as its correction allows.

use serde_json::Value;

/// One reason for which figures differ from those of 0.1.
pub struct Correction {
    pub reason: &'static str,
    /// Places in the results, with `*` for any record of a list. Each covers all that lies under it.
    places: &'static [&'static str],
    can_differ: fn(&Case) -> bool,
}

/// What decides whether a correction can have moved a figure. All of it is recomputed, and none taken on trust.
pub struct Case<'a> {
    pub results: &'a Value,
}

const CORRECTIONS: &[Correction] = &[Correction {
    reason: "the PSI and the shares of blank scores now count every scored row, with an outcome or not",
    places: &[
        "/stability/*/psi",
        "/stability/*/psi_critical",
        "/stability/*/psi_p",
        "/stability/*/bins",
        "/stability/*/reference_blank_share",
        "/stability/*/blank_share",
        "/stability/*/blank_p",
        "/stability/*/periods",
        "/evaluations/*/groups/*/psi",
        "/evaluations/*/groups/*/psi_critical",
    ],
    can_differ: leaves_rows_out,
}];

/// The correction that explains why a report of `version` has another value at `place`.
pub fn explain(version: &str, place: &str, case: &Case) -> Option<&'static Correction> {
    if !version.starts_with("0.1.") {
        return None;
    }
    CORRECTIONS
        .iter()
        .find(|correction| correction.covers(place) && (correction.can_differ)(case))
}

impl Correction {
    fn covers(&self, place: &str) -> bool {
        self.places.iter().any(|listed| {
            place
                .strip_prefix(listed)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        })
    }
}

fn leaves_rows_out(case: &Case) -> bool {
    let mut tallies = case.results["reconciliation"]
        .as_array()
        .into_iter()
        .flatten();
    tallies.any(|tally| tally["used"] != tally["read"])
}
