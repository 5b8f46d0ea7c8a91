//! The strongest sign that a worse bin has a higher rate than a better one.
//!
//! Every pair of bins gets a one-sided test of two proportions with a continuity correction, and the p-value is
//! multiplied by the number of pairs (Bonferroni).

use serde::Serialize;

use super::design::Design;
use super::distributions::upper_tail;
use super::rates::rise_z_under;
use super::significance::bonferroni;
use crate::ranking::{Edge, Ranking, Selection};

/// Slices of one tie have rates that differ by less than this, through rounding alone.
const SAME_RATE: f64 = 1e-9;

/// Two bins, by their index, whose rates are in the wrong order.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct RankBreak {
    pub better: usize,
    pub worse: usize,
    pub p: f64,
}

pub fn strongest(ranking: &Ranking, edges: &[Edge]) -> Option<RankBreak> {
    let bins: Vec<Selection> = edges
        .windows(2)
        .map(|pair| ranking.between(pair[0], pair[1]))
        .collect();
    let design = Design::of(ranking);
    let rise = |better: usize, worse: usize| rise_z_under(design, bins[better], bins[worse]);
    let pairs = (0..bins.len()).flat_map(|worse| (0..worse).map(move |better| (better, worse)));
    let tests = pairs.clone().count();
    let (z, better, worse) = pairs
        .filter(|&(better, worse)| bins[worse].rate() > bins[better].rate() + SAME_RATE)
        .map(|(better, worse)| (rise(better, worse), better, worse))
        .max_by(|(a, ..), (b, ..)| a.total_cmp(b))?;
    Some(RankBreak {
        better,
        worse,
        p: bonferroni(upper_tail(z), tests),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn its_test_is_scipys_chi_squared_with_yates_correction() {
        let rows = counted(&[(2.0, 500, 20), (1.0, 500, 35)]);
        close(
            strongest(&rows, &equal_bins(&rows, 2)).unwrap().p,
            upper_tail(1.9419175500117842),
        );
    }

    #[test]
    fn a_sample_of_the_negatives_does_not_hide_a_break() {
        // Unweighted, this is 40 against 100 in 500 rows each, whose p is under 1e-7.
        let rows = weighted(&[
            (2.0, 1, 1.0, 40),
            (2.0, 0, 50.0, 460),
            (1.0, 1, 1.0, 100),
            (1.0, 0, 50.0, 400),
        ]);
        let edges: Vec<Edge> = [Edge::start()]
            .into_iter()
            .chain(rows.cuts().map(Edge::from))
            .collect();
        assert!(strongest(&rows, &edges).unwrap().p < 1e-6);
    }

    #[test]
    fn falling_rates_have_none() {
        let rows = counted(&[(2.0, 500, 35), (1.0, 500, 20)]);
        assert!(strongest(&rows, &equal_bins(&rows, 10)).is_none());
    }
}
