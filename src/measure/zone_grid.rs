//! The rows of any block of zones of two rankings, in a few steps however many zones there are: a summed-area table.

use std::ops::Range;

use crate::ranking::{MassSum, PerClass};

pub struct ZoneGrid {
    /// Each cell has the rows of itself and of all cells above it and to its left.
    sums: Vec<PerClass<MassSum>>,
    width: usize,
}

impl ZoneGrid {
    /// `sums` has a line for each zone of one ranking, and `width` columns for those of the other.
    pub fn new(mut sums: Vec<PerClass<MassSum>>, width: usize) -> Self {
        let add = |a: PerClass<MassSum>, b: PerClass<MassSum>| PerClass {
            positives: a.positives + b.positives,
            negatives: a.negatives + b.negatives,
        };
        for start in (0..sums.len()).step_by(width) {
            let mut in_line = PerClass::default();
            for cell in start..start + width {
                in_line = add(in_line, sums[cell]);
                let above = cell.checked_sub(width).map(|above| sums[above]);
                sums[cell] = add(in_line, above.unwrap_or_default());
            }
        }
        Self { sums, width }
    }

    pub fn sum(&self, lines: &Range<usize>, columns: &Range<usize>, positive: bool) -> MassSum {
        let before = |line: usize, column: usize| {
            if line == 0 || column == 0 {
                return MassSum::default();
            }
            *self.sums[(line - 1) * self.width + column - 1].of(positive)
        };
        let left_of = |column| before(lines.end, column) - before(lines.start, column);
        left_of(columns.end) - left_of(columns.start)
    }
}
