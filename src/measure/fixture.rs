//! Small rankings for the measures' tests.

use crate::dataset::Status;
use crate::ranking::{Edge, Ranking, Weighing};
use crate::spec::{Bins, Direction, Ties};

pub const Z: f64 = 1.959963984540054;
const SCORES: [f64; 10] = [0.95, 0.9, 0.8, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2];
const OUTCOMES: [u8; 10] = [1, 1, 0, 1, 1, 0, 1, 0, 0, 0];
const WEIGHTS: [f64; 10] = [1.0, 2.0, 0.5, 3.0, 1.0, 4.0, 2.0, 1.0, 1.0, 2.5];

pub fn statuses(outcomes: &[u8]) -> Vec<Status> {
    outcomes
        .iter()
        .map(|&outcome| {
            if outcome == 1 {
                Status::Positive
            } else {
                Status::Negative
            }
        })
        .collect()
}

pub fn ranking(scores: &[f64], outcomes: &[u8]) -> Ranking {
    Ranking::of_rows(
        scores.to_vec(),
        &statuses(outcomes),
        Direction::MoreLikely,
        &Weighing::plain(),
    )
}

/// Five positives and five negatives, with one tie.
pub fn ten_rows() -> Ranking {
    ranking(&SCORES, &OUTCOMES)
}

pub fn ten_weighted_rows() -> Ranking {
    Ranking::of_rows(
        SCORES.to_vec(),
        &statuses(&OUTCOMES),
        Direction::MoreLikely,
        &Weighing::new(None, Some(&WEIGHTS)),
    )
}

/// For each score: its rows, and the positives among them.
pub fn counted(lines: &[(f64, usize, usize)]) -> Ranking {
    let rows = lines.iter().flat_map(|&(score, rows, positives)| {
        (0..rows).map(move |row| (score, u8::from(row < positives)))
    });
    let (scores, outcomes): (Vec<f64>, Vec<u8>) = rows.unzip();
    ranking(&scores, &outcomes)
}

/// Each line is a score, an outcome, a weight, and how many rows have them.
pub fn weighted(lines: &[(f64, u8, f64, usize)]) -> Ranking {
    let rows: Vec<_> = lines
        .iter()
        .flat_map(|line| std::iter::repeat_n(line, line.3))
        .collect();
    let outcomes: Vec<u8> = rows.iter().map(|row| row.1).collect();
    let weights: Vec<f64> = rows.iter().map(|row| row.2).collect();
    Ranking::of_rows(
        rows.iter().map(|row| row.0).collect(),
        &statuses(&outcomes),
        Direction::MoreLikely,
        &Weighing::new(None, Some(&weights)),
    )
}

pub fn equal_bins(ranking: &Ranking, bins: u32) -> Vec<Edge> {
    super::bins::edges(ranking, &Bins::Count(bins), Ties::Share).unwrap()
}

#[track_caller]
pub fn close(found: impl Into<Option<f64>>, expected: f64) {
    let found = found.into().expect("a figure");
    assert!(
        (found - expected).abs() < 1e-7 * expected.abs().max(1e-3),
        "expected {expected}, found {found}"
    );
}
