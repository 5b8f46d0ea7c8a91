//! Cuts the list into stretches within which rows are equally likely to have an outcome.
//!
//! This is binary segmentation by the likelihood ratio of two binomials. In the ranking that it is given, the positives
//! are the rows that have an outcome.

use crate::measure::significance::FEW;
use crate::ranking::{Cut, Ranking};

/// The log likelihood ratio that a split needs. The best of all splits passes it by chance about once in a thousand.
const LEAST_EVIDENCE: f64 = 10.0;
/// A stretch has at least this many rows for each outcome in the list, so that a few stray blanks make no gap.
const SHORTEST: f64 = 0.01;
/// Coverage counts as even where its lowest is at least this share of its highest.
const ABOUT_EVEN: f64 = 0.8;
/// The cuts that are tried at once, before the search closes in on the best of them.
const TRIED: u32 = 64;
/// Each round narrows the search 32-fold, so this many tell a billion rows apart.
const ROUNDS: usize = 6;

#[derive(Debug, Clone, Copy)]
pub struct Stretch {
    pub from: Cut,
    pub to: Cut,
    rows: f64,
    with_outcome: f64,
}

impl Stretch {
    fn between(scored: &Ranking, from: Cut, to: Cut) -> Self {
        let rows = scored.between(from.into(), to.into());
        Self {
            from,
            to,
            rows: rows.all().count,
            with_outcome: rows.positives.count,
        }
    }

    /// The share of its rows that have an outcome.
    pub fn coverage(&self) -> f64 {
        self.with_outcome / self.rows
    }

    /// Whether its outcomes can stand for all its rows: they are most of them, or enough for a rate.
    pub fn can_be_estimated(&self) -> bool {
        self.with_outcome >= (self.rows / 2.0).min(FEW as f64)
    }

    fn log_likelihood(&self) -> f64 {
        let term = |count: f64| {
            if count > 0.0 {
                count * libm::log(count / self.rows)
            } else {
                0.0
            }
        };
        term(self.with_outcome) + term(self.rows - self.with_outcome)
    }
}

/// From the top down. One stretch holds the whole list where coverage is about even.
pub fn of_even_coverage(scored: &Ranking) -> Vec<Stretch> {
    let whole = Stretch::between(scored, Cut::default(), scored.end());
    let shortest = (SHORTEST * whole.with_outcome).max(1.0);
    let mut stretches = Vec::new();
    let mut pending = vec![whole];
    while let Some(stretch) = pending.pop() {
        match best_split(scored, stretch, shortest) {
            Some(split) => pending.extend([split.lower, split.upper]),
            None => stretches.push(stretch),
        }
    }
    let coverages = || stretches.iter().map(Stretch::coverage);
    if coverages().fold(1.0, f64::min) >= ABOUT_EVEN * coverages().fold(0.0, f64::max) {
        return vec![whole];
    }
    stretches
}

#[derive(Debug, Clone, Copy)]
struct Split {
    upper: Stretch,
    lower: Stretch,
    /// The weight above it.
    depth: f64,
    evidence: f64,
}

/// None unless chance does not explain it.
fn best_split(scored: &Ranking, stretch: Stretch, shortest: f64) -> Option<Split> {
    let depth_of = |cut: Cut| scored.above(cut).all().weight;
    let split_at = |cut: Cut| {
        let upper = Stretch::between(scored, stretch.from, cut);
        let lower = Stretch::between(scored, cut, stretch.to);
        (upper.rows.min(lower.rows) >= shortest).then(|| Split {
            upper,
            lower,
            depth: depth_of(cut),
            evidence: upper.log_likelihood() + lower.log_likelihood() - stretch.log_likelihood(),
        })
    };
    let mut from = depth_of(stretch.from);
    let mut to = depth_of(stretch.to);
    let mut best = None;
    for _ in 0..ROUNDS {
        let step = (to - from) / f64::from(TRIED);
        let found = (0..=TRIED)
            .map(|index| scored.edge_at(from + step * f64::from(index)))
            .flat_map(|edge| [edge.before, edge.after])
            .filter_map(split_at)
            .chain(best)
            .max_by(|a, b| a.evidence.total_cmp(&b.evidence))?;
        from = found.depth - step;
        to = found.depth + step;
        best = Some(found);
    }
    best.filter(|split| split.evidence >= LEAST_EVIDENCE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::ranking;

    /// The rows of each stretch in a list of 10,000, of which those that `has_outcome` admits have one.
    fn lengths(has_outcome: impl Fn(usize) -> bool) -> Vec<f64> {
        let scores: Vec<f64> = (0..10_000).map(|row| -f64::from(row)).collect();
        let known: Vec<u8> = (0..10_000).map(|row| u8::from(has_outcome(row))).collect();
        let stretches = of_even_coverage(&ranking(&scores, &known));
        stretches.iter().map(|stretch| stretch.rows).collect()
    }

    #[test]
    fn a_stretch_ends_at_the_very_row_where_coverage_changes() {
        assert_eq!(lengths(|row| row < 2537), [2537.0, 7463.0]);
        assert_eq!(lengths(|row| row < 41), [41.0, 9959.0]);
        assert_eq!(
            lengths(|row| !(4001..4500).contains(&row)),
            [4001.0, 499.0, 5500.0]
        );
    }

    #[test]
    fn scattered_blanks_and_a_few_at_one_end_make_one_stretch() {
        assert_eq!(lengths(|row| row % 3 == 0), [10_000.0]);
        assert_eq!(lengths(|row| row >= 10), [10_000.0]);
    }
}
