//! How much single amounts differ, where a table gives only their total for each line.
//!
//! The mean of n amounts has 1 / n of their variance, so the means of neighbouring lines tell it by how far they lie
//! apart. A true difference between the lines adds to it.

use crate::ranking::Class;

/// The variance of one amount over its squared mean. `worth` is `positives`, each weighing the mean amount of its line.
///
/// It is 0 with fewer than two scores, which show no spread.
pub fn hidden(positives: &Class, worth: &Class) -> f64 {
    let all = 0..positives.len();
    let ties = positives.ties(all.clone()).zip(worth.ties(all));
    let lines: Vec<Line> = ties
        .map(|((_, rows), (_, worth))| Line {
            size: rows.effective(),
            mean: worth.weight / rows.weight,
        })
        .filter(|line| line.mean > 0.0)
        .collect();
    let estimates = lines
        .array_windows()
        .map(|&[upper, lower]| upper.spread_with(lower));
    estimates.sum::<f64>() / (lines.len().max(2) - 1) as f64
}

/// The positives of one score.
#[derive(Clone, Copy)]
struct Line {
    size: f64,
    mean: f64,
}

impl Line {
    fn spread_with(self, other: Self) -> f64 {
        let pooled = (self.size * self.mean + other.size * other.mean) / (self.size + other.size);
        let gap = (self.mean - other.mean) / pooled;
        gap * gap / (1.0 / self.size + 1.0 / other.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::Status;
    use crate::measure::capture::weighing_amounts;
    use crate::measure::fixture::close;
    use crate::ranking::{Ranking, Weighing};
    use crate::spec::Direction;

    /// Each line has a score, a number of orders and their mean.
    fn of_lines(lines: &[(f64, u64, f64)]) -> f64 {
        let repeats: Vec<u64> = lines.iter().map(|line| line.1).collect();
        let means: Vec<f64> = lines.iter().map(|line| line.2).collect();
        let weighing = Weighing::new(Some(&repeats), None);
        let scores = lines.iter().map(|line| line.0).collect();
        let status = vec![Status::Positive; lines.len()];
        let ranking = Ranking::of_rows(scores, &status, Direction::default(), &weighing);
        let worth = weighing_amounts(&ranking.positives, &weighing, &means);
        hidden(&ranking.positives, &worth)
    }

    /// By hand: means of 110 and 90 lie 0.2 of 100 apart, and 0.04 / (1/50 + 1/50) is 1. The next pair adds 0.
    #[test]
    fn neighbouring_means_tell_the_spread() {
        close(of_lines(&[(3.0, 50, 110.0), (2.0, 50, 90.0)]), 1.0);
        close(
            of_lines(&[(1.0, 7, 90.0), (3.0, 50, 110.0), (2.0, 50, 90.0)]),
            0.5,
        );
    }

    #[test]
    fn one_price_or_one_line_has_none() {
        close(of_lines(&[(3.0, 50, 49.0), (2.0, 20, 49.0)]), 0.0);
        close(of_lines(&[(3.0, 50, 49.0), (2.0, 20, 0.0)]), 0.0);
    }
}
