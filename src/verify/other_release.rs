//! Checks a report of another release, whose words and charts cannot be made again.
//!
//! Its stored figures are compared with the recomputed ones, and the numbers on its page with those stored figures.

use std::collections::BTreeMap;

use serde_json::Value;

use super::case::Case;
use super::compare::figures::{self, Mismatch, Strictness, quote};
use super::compare::page;
use super::corrections;
use super::outcome::{CorrectedFigure, Difference, Gap, Verification};
use super::spot::label;
use super::stored::{RESULTS_FILE, ResultsCopy, Stored};
use super::visible;

/// What a release is free to choose: the points that it draws, and what it draws attention to.
const CHOICES: [&str; 18] = [
    "/version",
    "/excerpt",
    "/focus",
    "/lead",
    "/headline",
    "/answers",
    "/findings",
    "/evaluations/*/curve",
    "/evaluations/*/histogram/edges",
    "/evaluations/*/histogram/positives",
    "/evaluations/*/histogram/negatives",
    "/evaluations/*/ks/at/landmark",
    "/evaluations/*/cutoffs/*/landmark",
    "/evaluations/*/folds/curve",
    "/evaluations/*/profit/curve",
    "/evaluations/*/uplift/curve",
    "/evaluations/*/verdicts",
    // The inputs are compared as files.
    "/inputs",
];

pub fn compare(stored: &Stored, recomputed: &Value, found: &mut Verification) {
    let mut corrected: BTreeMap<&str, Vec<CorrectedFigure>> = BTreeMap::new();
    for copy in &stored.copies {
        for mismatch in mismatches(stored, copy, recomputed) {
            let case = Case {
                mismatch: &mismatch,
                reported: &copy.results,
                recomputed,
            };
            match corrections::explain(&stored.header.version, &mismatch.pointer(), &case) {
                Some(correction) => corrected
                    .entry(correction)
                    .or_default()
                    .push(corrected_figure(&case)),
                None => found.differences.push(mismatch.into_difference(copy.file)),
            }
        }
    }
    // Only the first are shown, so a PSI comes before the bins that it is made of.
    for figures in corrected.values_mut() {
        figures.sort_by_key(|figure| figure.pointer.matches('/').count());
    }
    let gap = |(correction, figures)| Gap::Corrected {
        correction,
        figures,
    };
    found.gaps.extend(corrected.into_iter().map(gap));
    if let Some(html) = &stored.html {
        compare_numbers(html, stored, found);
    }
}

fn mismatches<'a>(
    stored: &Stored,
    copy: &'a ResultsCopy,
    recomputed: &'a Value,
) -> Vec<Mismatch<'a>> {
    // Since 0.2, a page holds only the results that it shows.
    let is_whole =
        copy.file == RESULTS_FILE || corrections::is_first_release(&stored.header.version);
    let mut mismatches = figures::compare(&copy.results, recomputed, Strictness::OtherRelease);
    mismatches.retain(|mismatch| {
        !is_choice(&mismatch.pointer()) && (is_whole || !mismatch.reported.is_null())
    });
    mismatches
}

fn is_choice(pointer: &str) -> bool {
    CHOICES
        .iter()
        .any(|choice| corrections::lies_in(pointer, choice))
}

/// The results hold the weakest group as an index, which would tell a reader nothing.
fn weakest_groups(case: &Case) -> Option<(String, String)> {
    let mismatch = case.mismatch;
    let pointer = mismatch.pointer();
    let (place, _) = pointer
        .strip_suffix("/weakest/group")?
        .split_once("/groupings/")?;
    let name = |evaluation: &Value, index: &Value| {
        evaluation
            .pointer(&format!("/groups/{index}/group"))
            .map(quote)
    };
    let reported = name(case.reported.pointer(place)?, mismatch.reported);
    reported.zip(name(mismatch.record(), mismatch.recomputed))
}

fn corrected_figure(case: &Case) -> CorrectedFigure {
    let mismatch = case.mismatch;
    let (reported, recomputed) = weakest_groups(case).unwrap_or_else(|| mismatch.quoted());
    CorrectedFigure {
        pointer: mismatch.pointer(),
        name: mismatch.name(),
        reported,
        recomputed,
    }
}

fn compare_numbers(html: &str, stored: &Stored, found: &mut Verification) {
    let results = &stored.copies[0].results;
    for passage in page::passages(html) {
        for citation in passage.citations {
            let value = results.pointer(&citation.pointer).unwrap_or(&Value::Null);
            if !visible::shows(&citation, value, &stored.header.version) {
                found.differences.push(Difference::Shown {
                    pointer: citation.pointer,
                    spot: Box::new(passage.spot.clone()),
                    shown: label(&citation.shown),
                    stored: quote(value),
                });
            } else if !is_choice(&citation.pointer) {
                found.numbers += 1;
            }
        }
    }
    if found.numbers == 0 {
        found.differences.push(Difference::Untied);
    }
}
