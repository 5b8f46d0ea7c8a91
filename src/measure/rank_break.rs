//! The strongest sign that a worse bin has a higher rate than a better one.
//!
//! Every pair of bins gets a one-sided test of two proportions with a continuity correction, and the p-value is
//! multiplied by the number of pairs (Bonferroni).

use serde::Serialize;

use super::distributions::upper_tail;
use crate::ranking::{Edge, Ranking, Selection};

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
    let pairs = (0..bins.len()).flat_map(|worse| (0..worse).map(move |better| (better, worse)));
    let count = pairs.clone().count() as f64;
    pairs
        .filter(|&(better, worse)| bins[worse].rate() > bins[better].rate() + 1e-9)
        .map(|(better, worse)| (rise_z(bins[better], bins[worse]), better, worse))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(z, better, worse)| RankBreak {
            better,
            worse,
            p: (upper_tail(z) * count).min(1.0),
        })
}

/// The z of the rise in rate from one set of rows to another, were both to have the same rate.
pub fn rise_z(from: Selection, to: Selection) -> f64 {
    let (positives, negatives) = (from.positives + to.positives, from.negatives + to.negatives);
    let pooled = Selection {
        positives,
        negatives,
    };
    let inverse_sizes = 1.0 / from.all().effective() + 1.0 / to.all().effective();
    let binomial = pooled.rate() * (1.0 - pooled.rate()) * inverse_sizes;
    // A few heavy rows among rare positives vary more than Kish's size allows for.
    let seen = |rows: Selection| {
        (rows.positives.square * (1.0 - rows.rate()).powi(2)
            + rows.negatives.square * rows.rate().powi(2))
            / rows.all().weight.powi(2)
    };
    let variance = binomial.max(seen(from) + seen(to));
    if variance > 0.0 {
        (to.rate() - from.rate() - inverse_sizes / 2.0) / variance.sqrt()
    } else {
        0.0
    }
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
    fn falling_rates_have_none() {
        let rows = counted(&[(2.0, 500, 35), (1.0, 500, 20)]);
        assert!(strongest(&rows, &equal_bins(&rows, 10)).is_none());
    }
}
