//! The rows of a column of numbers that have a percent sign, and whether the others are on their scale.

use std::ops::Range;

/// Half way, in logarithms, between a plain number being a share and being a percentage that lacks its sign.
const TIMES_TOO_LARGE: f64 = 10.0;

#[derive(Debug, Clone, Default)]
pub struct PercentRows {
    /// In order. A column of nothing but percentages is one run.
    runs: Vec<Range<usize>>,
}

/// Two rows that show the mix.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MixedScales {
    pub percent_row: usize,
    pub plain_row: usize,
}

impl PercentRows {
    pub fn add(&mut self, rows: Range<usize>) {
        match self.runs.last_mut() {
            Some(last) if last.end == rows.start => last.end = rows.end,
            _ => self.runs.push(rows),
        }
    }

    pub fn append(&mut self, other: &Self, offset: usize) {
        for run in &other.runs {
            self.add(run.start + offset..run.end + offset);
        }
    }

    /// `0.45` fits beside `45.2%`, and `45.2` does not.
    pub fn mixed_scales(&self, values: &[f64]) -> Option<MixedScales> {
        let percent_row = self.runs.first()?.start;
        let size = |row: usize| values[row].abs();
        let plain_rows: Vec<usize> = self
            .rows_between(values.len())
            .filter(|&row| size(row) > 0.0)
            .collect();
        let plain_row = *plain_rows
            .iter()
            .max_by(|&&a, &&b| size(a).total_cmp(&size(b)))?;

        let percents = || self.runs.iter().cloned().flatten().map(size);
        let largest_share = percents().fold(1.0, f64::max);
        let mean_plain = mean(plain_rows.iter().map(|&row| size(row)));
        let is_mixed =
            size(plain_row) > largest_share || mean_plain > TIMES_TOO_LARGE * mean(percents());
        is_mixed.then_some(MixedScales {
            percent_row,
            plain_row,
        })
    }

    /// The rows before, between and after the runs.
    fn rows_between(&self, row_count: usize) -> impl Iterator<Item = usize> {
        let starts = [0].into_iter().chain(self.runs.iter().map(|run| run.end));
        let ends = self.runs.iter().map(|run| run.start).chain([row_count]);
        starts.zip(ends).flat_map(|(start, end)| start..end)
    }
}

fn mean(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().sum::<f64>() / values.count() as f64
}
