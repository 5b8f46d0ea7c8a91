//! Whether a number goes with a class.

use crate::dataset::Status;
use crate::measure::auc::{RANDOM, pairs};
use crate::ranking::Ranking;
use crate::spec::Direction;

/// Standard errors that chance exceeds about once in 400 tries. Many pairs of columns are tried.
const BEYOND_CHANCE: f64 = 3.0;
/// In a large file, a Gini below this is beyond chance and still means nothing.
const LEAST_GINI: f64 = 0.06;
/// With fewer rows, even a good model cannot be told from chance.
const FEWEST_TELLING_ROWS: usize = 30;

#[derive(Debug, Clone, Copy)]
pub struct Association {
    pub auc: f64,
    /// The AUC's standard error if there were no association. Infinite without both classes.
    pub error: f64,
    rows: usize,
}

impl Association {
    /// `marks` says of each row whether it is of the class.
    pub fn of(numbers: &[f64], marks: &[Option<bool>]) -> Self {
        let mut scores = Vec::new();
        let mut status = Vec::new();
        for (number, is_marked) in filled(numbers, marks) {
            scores.push(number);
            status.push(if is_marked {
                Status::Positive
            } else {
                Status::Negative
            });
        }
        let rows = scores.len();
        let marked = status
            .iter()
            .filter(|&&status| status == Status::Positive)
            .count();
        let ranking = Ranking::of_scores(scores, &status, Direction::MoreLikely);
        // Mann and Whitney's variance, without ties.
        let variance = (rows + 1) as f64 / (12.0 * marked as f64 * (rows - marked) as f64);
        Self {
            auc: pairs(&ranking).map_or(RANDOM, |pairs| pairs.area),
            error: variance.sqrt(),
            rows,
        }
    }

    /// From 0 to 1, in either direction.
    pub fn strength(self) -> f64 {
        (2.0 * self.auc - 1.0).abs()
    }

    /// Standard errors above chance, or below it if negative.
    pub fn z(self) -> f64 {
        (self.auc - RANDOM) / self.error
    }

    pub fn is_real(self) -> bool {
        self.z().abs() > BEYOND_CHANCE && self.strength() > LEAST_GINI
    }

    pub fn has_too_few_rows(self) -> bool {
        self.rows < FEWEST_TELLING_ROWS
    }
}

/// Marks the other rows.
pub fn opposite(marks: &[Option<bool>]) -> Vec<Option<bool>> {
    marks
        .iter()
        .map(|mark| mark.map(|is_marked| !is_marked))
        .collect()
}

/// The rows that have both a number and a mark.
pub fn filled<'a>(
    numbers: &'a [f64],
    marks: &'a [Option<bool>],
) -> impl Iterator<Item = (f64, bool)> + 'a {
    let rows = numbers.iter().zip(marks);
    rows.filter_map(|(&number, &mark)| Some((number, mark?)).filter(|_| !number.is_nan()))
}
