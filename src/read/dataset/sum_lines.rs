//! Finds the lines of a table of counts that add up other lines, wherever they stand and whatever they are called.

use std::ops::{Add, Range};

/// A sum of fewer lines than this may be a coincidence, as in a table of bands of 200, 100 and 100 rows.
const FEWEST_LINES_TO_BE_SURE: usize = 4;
/// Smaller counts add up by chance too often.
const FEWEST_ROWS_TO_BE_SURE: f64 = 20.0;

/// The columns that tell a sum. Each has one value for each line, and NaN where that is no number.
pub struct CountedLines<'a> {
    pub rows: &'a [f64],
    pub positives: Option<&'a [f64]>,
    /// Of the first model.
    pub scores: &'a [f64],
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Counts {
    rows: f64,
    positives: f64,
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            rows: self.rows + other.rows,
            positives: self.positives + other.positives,
        }
    }
}

impl CountedLines<'_> {
    /// In order: a total of the whole table, the totals of all its blocks, or both.
    pub fn sums(&self) -> Vec<usize> {
        let mut lines: Vec<usize> = self.all().collect();
        let whole = lines
            .iter()
            .fold(Counts::default(), |sum, &line| sum + self.counts(line));
        // Beside the totals of blocks, every row is counted three times.
        for times in [3, 2] {
            let is_total = |&line: &usize| {
                (1..times).fold(self.counts(line), |sum, _| sum + self.counts(line)) == whole
            };
            // Of a block's total and a grand total that are equal, either will do.
            let Some(total) = lines.iter().copied().rfind(is_total) else {
                continue;
            };
            lines.remove(total);
            let mut sums = self.totals_of_blocks(&lines);
            let is_explained = sums.is_empty() == (times == 2);
            sums.push(total);
            sums.sort_unstable();
            if is_explained && self.are_credible(&sums) {
                return sums;
            }
            lines.insert(total, total);
        }
        let sums = self.totals_of_blocks(&lines);
        if self.are_credible(&sums) {
            sums
        } else {
            Vec::new()
        }
    }

    fn all(&self) -> Range<usize> {
        0..self.rows.len()
    }

    fn counts(&self, line: usize) -> Counts {
        Counts {
            rows: self.rows[line],
            positives: self.positives.map_or(0.0, |positives| positives[line]),
        }
    }

    /// Empty unless all `lines` fall into blocks that each end with their total, or each start with it.
    fn totals_of_blocks(&self, lines: &[usize]) -> Vec<usize> {
        let below = self.closing_totals(lines.iter().copied());
        let mut totals = below
            .or_else(|| self.closing_totals(lines.iter().rev().copied()))
            .unwrap_or_default();
        totals.sort_unstable();
        totals
    }

    fn closing_totals(&self, lines: impl Iterator<Item = usize>) -> Option<Vec<usize>> {
        let mut totals = Vec::new();
        let mut block = Counts::default();
        let mut block_lines = 0;
        for line in lines {
            if block_lines > 1 && self.counts(line) == block {
                totals.push(line);
                block = Counts::default();
                block_lines = 0;
            } else {
                block = block + self.counts(line);
                block_lines += 1;
            }
        }
        (block_lines == 0).then_some(totals)
    }

    /// Whether it is no coincidence that these lines add up.
    fn are_credible(&self, sums: &[usize]) -> bool {
        let other_lines = self.rows.len() - sums.len();
        if other_lines < 2 {
            return false;
        }
        if sums.iter().all(|&line| self.scores[line].is_nan()) {
            return true;
        }
        // One count alone is too weak a sign to drop a line that has a score.
        let is_telling = |&line: &usize| {
            let Counts { rows, positives } = self.counts(line);
            rows >= FEWEST_ROWS_TO_BE_SURE && positives > 0.0
        };
        let is_in_order = self.scores.is_sorted() || self.scores.iter().rev().is_sorted();
        sums.iter().all(is_telling) && (other_lines >= FEWEST_LINES_TO_BE_SURE || !is_in_order)
    }
}
