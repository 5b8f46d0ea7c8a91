//! Findings on the rows themselves: those left out, and ids that repeat. They are facts, and need no test.

use super::log::{Log, warning_if};
use crate::dataset::stage::{Stage, is_training, stage};
use crate::results::{Code, Evidence};
use crate::results::{Overlap, Results};

/// Leaving out more than this share of the rows is a warning.
const MANY_EXCLUDED: f64 = 0.05;

pub fn raise(log: &mut Log) {
    let results = log.results;
    let positives = results.evaluations[results.lead].positives;
    for (index, tally) in results.reconciliation.iter().enumerate() {
        if tally.excluded > 0 {
            let many = tally.excluded as f64 > MANY_EXCLUDED * tally.read as f64;
            log.raise(Code::ExcludedRows, warning_if(many), Evidence::Tally(index));
        }
    }
    for (index, reading) in results.sources.iter().enumerate() {
        if reading.totals_rows + reading.blank_sample + reading.unused_join_rows > 0 {
            let many = reading.blank_sample as f64 > MANY_EXCLUDED * reading.rows as f64;
            log.raise(
                Code::DroppedRows,
                warning_if(many),
                Evidence::Reading(index),
            );
        }
        let only_refunds = reading.joins.iter().any(|join| join.only_refunds > 0);
        let blanks = reading.blank_amounts + reading.partly_blank_amounts;
        if blanks + reading.negative_sums + reading.zero_sums > 0 || only_refunds {
            let many = blanks as f64 > MANY_EXCLUDED * positives as f64;
            log.raise(
                Code::AmountsAsZero,
                warning_if(many),
                Evidence::Reading(index),
            );
        }
        if reading.filtered_rows > 0 {
            log.warn(Code::FilteredRows, Evidence::Reading(index));
        }
        if reading.other_outcomes > 0 {
            log.note(Code::OtherOutcomes, Evidence::Reading(index));
        }
    }
    for (index, sample) in results.samples.iter().enumerate() {
        if sample.repeated_ids.is_some_and(|repeated| repeated > 0) {
            log.warn(Code::RepeatedIds, Evidence::Sample(index));
        }
    }
    for (index, overlap) in results.overlaps.iter().enumerate() {
        if overlap.shared_ids > 0 && !is_one_book_over_time(results, overlap) {
            log.warn(Code::SharedIds, Evidence::Overlap(index));
        }
    }
}

/// Graded accounts are meant to recur from year to year, but not between the two halves of a split.
fn is_one_book_over_time(results: &Results, overlap: &Overlap) -> bool {
    let is_held_out = matches!(
        stage(&overlap.sample),
        Some(Stage::Validation | Stage::Test | Stage::Holdout)
    );
    let is_split = is_training(&overlap.reference) && is_held_out;
    !is_split
        && results
            .grade_moves
            .iter()
            .any(|moves| moves.sample == overlap.sample)
}
